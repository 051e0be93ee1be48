package board

// This file draws the parts of the end screen that concern the campaign and the player's profile.

import (
	"fmt"
	"math"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

func countStars(goals []Goal) int {
	stars := 0
	for _, goal := range goals {
		if goal.HasStar {
			stars++
		}
	}
	return stars
}

// drawStarRow draws the stars of a stop, large and in an arch, if the picture has room for them.
func drawStarRow(gui *widget.GUI, r scene.Rect, goals []Goal) {
	const minSide = 40
	if r.H < minSide {
		return
	}
	for i := range goals {
		isEarned := i < countStars(goals)
		offset := float64(i) - float64(len(goals)-1)/2
		star := r.Centre().Add(offset*r.H*0.9, math.Abs(offset)*r.H*0.08).Square(r.H * (1 - 0.2*math.Abs(offset)))
		if isEarned {
			gui.Shape(scene.Glow, star.Inset(-star.W*0.4, -star.H*0.4), scene.Fade(gui.Colours.Accent, 0.7))
		}
		gameui.DrawStar(gui, star, isEarned)
	}
}

// drawGoalsPanel draws each goal with its star, and says how it fared.
func drawGoalsPanel(gui *widget.GUI, layout *endLayout, goals []Goal) {
	area := drawEndPanel(gui, layout, layout.goals, fmt.Sprintf("Stars: %d of %d", countStars(goals), len(goals)))
	height := min(layout.size(56), math.Floor(area.H/float64(len(goals))))
	for _, goal := range goals {
		row := area.CutTop(height)
		gameui.DrawStar(gui, row.CutLeft(layout.size(36)).Centre().Square(layout.size(36)), goal.HasStar)
		row.CutLeft(layout.size(10))
		row = row.Centre().Around(row.W, min(row.H, layout.fontSize(15)*2.7))
		drawFittedPhrase(gui, row.CutTop(row.H*0.54), goal.Text, layout.fontSize(15))
		colour := gui.Colours.Quiet
		if goal.IsMet {
			colour = gui.Colours.Good
		}
		font := widget.ShrinkToFit(gui, goal.Detail, scene.Regular.At(layout.fontSize(13)), row.W, 10)
		gui.Text(row, goal.Detail, font, colour, widget.Left)
	}
}

// drawUnlockedPanel lists the spells that the next duel adds, each with its picture and its gestures.
func drawUnlockedPanel(gui *widget.GUI, layout *endLayout, unlocked []UnlockedSpell) {
	area := drawEndPanel(gui, layout, layout.notes, "Spells unlocked")
	gui.OutlineBox(layout.notes, widget.PanelShape, 1.4, gui.Colours.Accent)
	height := min(layout.size(56), math.Floor(area.H/float64(len(unlocked))))
	for _, added := range unlocked {
		drawUnlockedSpell(gui, layout, area.CutTop(height).Inset(0, 1), added)
	}
}

// drawUnlockedSpell draws a spell's picture, name, summary and gestures. In a landscape layout, a narrow row
// has no summary, and has the gestures under the name if it is high enough.
func drawUnlockedSpell(gui *widget.GUI, layout *endLayout, row scene.Rect, added UnlockedSpell) {
	const minFullWidth = 310
	isNarrow := row.W < minFullWidth && !layout.isPortrait
	gameui.AddSpellTooltip(gui, row, added.Spell)
	drawSpellMedal(gui, row.CutLeft(layout.size(42)).Centre().Square(min(row.H, layout.size(40))), added.Spell)
	row.CutLeft(layout.size(8))
	row = row.Centre().Around(row.W, min(row.H, layout.fontSize(15)*2.5))

	steps := rulesets.Classic.Matcher().Sequences(added.Spell)[0]
	side := max(14, layout.size(18))
	var tiles scene.Rect
	if isNarrow && row.H >= 2*side+2 {
		tiles = row.CutBottom(side)
	} else {
		tiles = row.CutRight(gameui.StepsWidth(len(steps), side) + 3)
		row.CutRight(4)
	}
	gameui.DrawSteps(gui, tiles, side, steps, 0, gui.Colours.Panel)
	if !isNarrow {
		font := widget.ShrinkToFit(gui, added.Summary, scene.Regular.At(layout.fontSize(13)), row.W, 10)
		gui.Text(row.CutBottom(row.H*0.46), added.Summary, font, gui.Colours.Quiet, widget.Left)
	}
	name := spells.Name(added.Spell)
	font := widget.ShrinkToFit(gui, name, scene.Bold.At(layout.fontSize(15)), row.W, 10)
	gui.Text(row, name, font, gui.Colours.Text, widget.Left)
}

// drawSpellMedal draws a spell's picture on a ringed disc that fills the square r.
func drawSpellMedal(gui *widget.GUI, r scene.Rect, spell duel.Spell) {
	gameui.DrawMedal(gui, r, narrate.SpellPicture(spell), true)
}

// drawTowerWonPanel congratulates the player who has beaten the last opponent.
func drawTowerWonPanel(gui *widget.GUI, layout *endLayout) {
	const text = "You have beaten the Archmage, with all forty spells in play. " +
		"Any stars and challenges that you passed by are still on the map, and there is a new puzzle every day."
	area := drawEndPanel(gui, layout, layout.notes, "The tower is yours")
	gui.OutlineBox(layout.notes, widget.PanelShape, 1.4, gui.Colours.Accent)
	drawPanelText(gui, layout, area, text)
}

// drawTipPanel advises the player who has not won, and says how far his review has got.
func drawTipPanel(gui *widget.GUI, layout *endLayout, m *model, tip string) {
	area := drawEndPanel(gui, layout, layout.notes, "For next time")
	drawReviewProgress(gui, &area, m, layout.fontSize(14))
	drawPanelText(gui, layout, area, tip)
}

// drawPanelText draws a paragraph as large as it fits in an area.
func drawPanelText(gui *widget.GUI, layout *endLayout, area scene.Rect, text string) {
	wrapped, size := gameui.WrapToFit(gui, area, layout.fontSize(16), narrate.Text(text))
	widget.DrawLines(gui, &area, wrapped[0], size, gui.Colours.Text, widget.Left)
}

// drawAwards stacks the awards in the top right corner of the picture, and returns the area that they cover. If there
// are too many, the last plate stands for the rest.
func drawAwards(gui *widget.GUI, layout *endLayout, awards []Award) (covered scene.Rect) {
	const maxPlates = 3
	width := max(264, layout.size(300))
	plate := scene.Rect{Y: layout.size(12), W: width, H: max(36, layout.size(44))}
	plate.X = layout.picture.Right() - layout.size(12) - width
	for i, award := range awards[:min(len(awards), maxPlates)] {
		described := awards[i : i+1]
		if i == maxPlates-1 && len(awards) > maxPlates {
			described = awards[i:]
			award.Title = fmt.Sprintf("%d more achievements", len(described))
			award.Detail = "They are in your profile."
		}
		drawAward(gui, layout, plate, award)
		var paragraphs []widget.RichText
		for _, each := range described {
			paragraphs = append(paragraphs, widget.Plain(each.Title+". "+each.Detail))
		}
		widget.AddTooltip(gui, plate, paragraphs...)
		covered = covered.Union(plate)
		plate.Y += plate.H + 4
	}
	return covered
}

func drawAward(gui *widget.GUI, layout *endLayout, r scene.Rect, award Award) {
	widget.FillPanel(gui, r)
	gui.OutlineBox(r, widget.PanelShape, 1, gui.Shades.Brass)
	inside := r.Inset(8, 3)
	if award.Icon != duel.NoSpell {
		drawSpellMedal(gui, inside.CutLeft(inside.H).Inset(1, 1), award.Icon)
	}
	inside.CutLeft(6)
	font := widget.ShrinkToFit(gui, award.Title, scene.Bold.At(layout.fontSize(15)), inside.W, 10)
	gui.Text(inside.CutTop(inside.H*0.54), award.Title, font, gui.Colours.Accent, widget.Left)
	font = widget.ShrinkToFit(gui, award.Detail, scene.Regular.At(12), inside.W, 10)
	gui.Text(inside, award.Detail, font, gui.Colours.Text, widget.Left)
}

package board

import (
	"fmt"
	"image/color"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// endScreen is the component that covers the board with the result of the duel, and offers the ways on from it.
type endScreen struct {
	model *model
}

// open brings the end screen up at once, without waiting for the last turn to play out.
func (e *endScreen) open() {
	e.model.timeline.Skip()
	e.model.endScreenDismissed = false
}

func (e *endScreen) dismiss() { e.model.endScreenDismissed = true }

// build builds the end screen if the mode calls for it, and puts the rest of the board out of reach.
func (e *endScreen) build(gui *widget.GUI) {
	m := e.model
	if m.mode() != modeEndScreen {
		return
	}
	widget.DimBackground(gui)
	box := gui.Bounds.Centre().Around(640, 420)
	widget.DrawPopup(gui, box)
	area := box.Inset(28, 22)

	title, colour := e.title(gui)
	gui.Text(area.CutTop(56), title, scene.Caps.At(46), colour, widget.Centre)
	e.drawPortraits(gui, area.CutTop(140), colour)

	buttons := area.CutBottom(48)
	area.CutTop(10)
	e.drawResult(gui, &area)
	gui.Text(area.CutTop(28), e.summary(), scene.Regular.At(14), gui.Colours.Quiet, widget.Centre)
	gui.Text(area.CutTop(24), rematchText(m), scene.Regular.At(14), gui.Colours.Good, widget.Centre)
	e.drawReviewProgress(gui, area.CutBottom(24).Centre().Around(380, 24).Add(0, -6))
	e.buildButtons(gui, buttons)
}

// title returns the heading and its colour. To a spectator, any win is a victory.
func (e *endScreen) title(gui *widget.GUI) (string, color.NRGBA) {
	view := &e.model.view
	switch {
	case len(view.Winners) == 0:
		return "A draw", gui.Colours.Text
	case view.You == duel.Nobody || slices.Contains(view.Winners, view.You):
		return "Victory", gui.Colours.Accent
	default:
		return "Defeat", gui.Colours.Danger
	}
}

// drawPortraits draws the winners in a row, or every wizard after a draw.
func (e *endScreen) drawPortraits(gui *widget.GUI, area scene.Rect, glow color.NRGBA) {
	wizards := e.model.view.Winners
	if len(wizards) == 0 {
		for _, wizard := range e.model.view.Wizards() {
			wizards = append(wizards, wizard.ID)
		}
	}
	gui.Shape(scene.Glow, area.Centre().Around(480, 230), scene.Fade(glow, 0.22))
	side := min(128, float64(int(area.W)/len(wizards)))
	row := area.Centre().Around(side*float64(len(wizards)), side)
	for _, wizard := range wizards {
		gui.Picture(narrate.BeingPicture(wizard, duel.Wizard), row.CutLeft(side), scene.White)
	}
}

// drawResult draws the sentence that says who won, and cuts its lines from the top of the area.
func (e *endScreen) drawResult(gui *widget.GUI, area *scene.Rect) {
	result := e.model.narrator().Result(e.model.view.Winners)
	fontSize := 17.0
	if gameui.PhraseWidth(gui, result, fontSize) > area.W {
		fontSize = 12
	}
	lines := gameui.WrapPhrase(gui, result, fontSize, area.W)
	widget.DrawLines(gui, area, lines, fontSize, gui.Colours.Text, widget.Centre)
}

// summary says how long the duel was and, except to a spectator, how the player fared.
func (e *endScreen) summary() string {
	turns := narrate.Count(e.model.view.Now().Turn, "turn")
	player := e.model.player()
	if player == nil {
		return turns
	}
	cast := narrate.Count(countSpellsCast(player), "spell")
	return fmt.Sprintf("%s  ·  you cast %s, and have %s left", turns, cast, narrate.Count(player.HP, "hit point"))
}

// countSpellsCast counts a wizard's spells. A two-handed spell counts once, and a stab does not count.
func countSpellsCast(wizard *duel.Being) int {
	count := 0
	for _, move := range wizard.Moves {
		for hand := duel.Left; hand <= duel.Right; hand++ {
			if spells.CastingHands(move.Spells, hand) != duel.NoHand && move.Spells.Of(hand) != duel.Stab {
				count++
			}
		}
	}
	return count
}

// drawReviewProgress says how far the archmage has got with the player's review, if there is to be one.
func (e *endScreen) drawReviewProgress(gui *widget.GUI, line scene.Rect) {
	review := e.model.options.Review
	if review == nil || review.Open == nil || e.model.view.You == duel.Nobody {
		return
	}
	font := scene.Regular.At(13)
	if review.Progress == 1 {
		gui.Text(line, "Review shows where the duel turned.", font, gui.Colours.Quiet, widget.Centre)
		return
	}
	gui.Text(line.CutLeft(260), "The archmage is going through the duel", font, gui.Colours.Quiet, widget.Left)
	widget.DrawProgressBar(gui, line.Inset(0, 10), review.Progress)
}

// buildButtons builds the row of buttons, which Tab visits from right to left.
func (e *endScreen) buildButtons(gui *widget.GUI, row scene.Rect) {
	buttons := []widget.Button{
		{Label: "Main menu", Click: e.model.actions.Leave, TabOrder: 4},
		{Label: "See the board", Click: e.dismiss, TabOrder: 3},
		reviewButton(e.model, 2),
		rematchButton(e.model, widget.ID{Name: "Rematch"}, 1),
	}
	for i, button := range buttons {
		widget.DrawButton(gui, row.Column(i, len(buttons), 10), button)
	}
}

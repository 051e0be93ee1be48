package board

import (
	"fmt"
	"math"
	"strconv"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// A role is what a wizard is to the viewer.
type role uint8

const (
	roleOpponent role = iota
	roleAlly
	rolePlayer
	// roleNeutral is the role of every living wizard when the viewer is a spectator.
	roleNeutral
	roleDead
	roleSurrendered
	roleForfeited
)

// wizardInfo builds the left part of a lane: a wizard's portrait, name, role, health and chips.
// It lasts for one build.
type wizardInfo struct {
	model  *model
	gui    *widget.GUI
	wizard *duel.Being
}

func (w wizardInfo) build(lane *Lane) {
	if lane.isPortrait {
		w.buildHead(lane.Info)
		return
	}
	if lane.Roomy {
		w.buildRoomy(lane.Info.Inset(0, math.Round(lane.Rect.H/16)))
		return
	}
	area := lane.Info.Inset(0, math.Floor(lane.Rect.H/14))
	if lane.Rect.W >= minPortraitLaneWidth {
		side := min(area.H-2, math.Round(area.W/4.2))
		w.drawPortrait(area.CutLeft(side).Centre().Square(side))
		area.CutLeft(math.Round(side / 6))
	}
	area.CutRight(4)
	w.buildCompact(area)
}

func (w wizardInfo) drawPortrait(square scene.Rect) {
	if w.wizard.State == duel.Alive {
		w.model.options.Lineup.DrawPortrait(w.gui, square, w.wizard.ID)
	} else {
		w.model.options.Lineup.DrawFallenPortrait(w.gui, square, w.wizard.ID)
	}
}

// drawMarkedPortrait is like drawPortrait, but adds a check mark once the wizard has sent his gestures.
func (w wizardInfo) drawMarkedPortrait(square scene.Rect) {
	w.drawPortrait(square)
	if w.model.looksReady(w.wizard.ID) {
		widget.DrawCheckMark(w.gui, scene.Point{X: square.Right() - 3, Y: square.Bottom() - 6}.Square(14))
	}
}

// buildHead fills the band along the top of a portrait layout's lane: the portrait, the name above the bar, the hit
// points, and then the chips.
func (w wizardInfo) buildHead(band scene.Rect) {
	const hpWidth, chipHeight = 58, 16
	gui, area := w.gui, band.Inset(8, 0)
	side := band.H - 7
	w.drawMarkedPortrait(area.CutLeft(side).Centre().Add(0, 1).Square(side))
	area.CutLeft(7)
	chips := area.CutRight(math.Round(area.W * 0.34))
	area.CutRight(4)
	area = area.Inset(0, math.Round(band.H/10))
	barHeight := math.Round(band.H / 4.4)
	name := area
	hp := area.CutRight(hpWidth)
	hpSize := math.Round(band.H / 2)
	font := widget.ShrinkToFit(gui, w.wizard.Name, scene.Caps.At(hpSize-3), area.W, 14)
	if gui.Width(w.wizard.Name, font) > area.W { // A long name runs on above the hit points.
		_, font = fitName(gui, w.wizard.Name, 13, name.W, false)
		hpSize = 14
		hp = hp.CutBottom(barHeight)
	}
	w.drawHP(hp.Inset(4, 0), hpSize, widget.Left)
	w.drawName(&name, []string{w.wizard.Name}, font, area.H-barHeight-2)
	w.drawHealth(area.CutBottom(barHeight))

	rows := 1.0
	hasCaption := w.atRisk() > 0 || w.role() != roleOpponent && w.role() != rolePlayer
	if count := len(chipsOf(w.model, w.wizard)); count > 1 || count == 1 && hasCaption {
		rows = 2
	}
	chips = chips.Centre().Add(0, 1).Around(chips.W, rows*(chipHeight+chipRowGap)-chipRowGap)
	w.buildChips(chips, chipHeight, true)
}

// buildRoomy puts the name, the role and the hit points beside the portrait, and the bar and the chips below it.
func (w wizardInfo) buildRoomy(area scene.Rect) {
	gui := w.gui
	isHigh := area.H >= 125
	side, chipHeight, hpSize := 58.0, 18.0, 21.0
	if isHigh {
		side, chipHeight, hpSize = 76, 21, 27
	}
	top := area.CutTop(side)
	w.drawPortrait(top.CutLeft(side))
	top.CutLeft(9)
	w.drawHP(top.CutBottom(hpSize), hpSize, widget.Left)
	role := w.roleLabel()
	if w.model.looksReady(w.wizard.ID) {
		role += " · ready"
	}
	roleFont := widget.ShrinkToFit(gui, role, scene.Regular.At(12), top.W, 10)
	gui.Text(top.CutBottom(math.Round(side/4.4)), role, roleFont, gui.Colours.Quiet, widget.Left)
	lines := []string{w.wizard.Name}
	font := widget.ShrinkToFit(gui, w.wizard.Name, scene.Caps.At(hpSize-2), top.W, 15)
	if gui.Width(w.wizard.Name, font) > top.W {
		lines, font = fitName(gui, w.wizard.Name, 14, top.W, true)
	}
	w.drawName(&top, lines, font, top.H/float64(len(lines)))

	area.CutLeft(2)
	area.CutRight(12)
	gap := math.Floor(side / 10)
	area.CutTop(gap + 1)
	w.drawHealth(area.CutTop(math.Round(side / 6)))
	area.CutTop(gap + 1)
	area.H += 4
	w.buildChips(area, chipHeight, false)
}

// buildCompact uses three low rows: the name, the health and the chips. A name that needs two lines makes that four.
func (w wizardInfo) buildCompact(area scene.Rect) {
	const hpWidth = 54
	gui := w.gui
	rowHeight := min(24, math.Floor(area.H/3))
	area = area.Centre().Around(area.W, min(area.H, 3*rowHeight+18))
	font := widget.ShrinkToFit(gui, w.wizard.Name, scene.Caps.At(min(20, rowHeight)), area.W-hpWidth, 15)
	if gui.Width(w.wizard.Name, font) <= area.W-hpWidth {
		w.drawHP(scene.Rect{X: area.X, Y: area.Y, W: area.W, H: rowHeight + 2}, min(21, rowHeight), widget.Right)
		w.drawName(&area, []string{w.wizard.Name}, font, rowHeight+2)
		w.drawHealth(area.CutTop(rowHeight-4).Inset(0, math.Floor(rowHeight/6)))
		area.CutTop(2)
		w.buildChips(area, min(18, rowHeight), true)
		return
	}

	nameHeight := rowHeight
	lines, font := fitName(gui, w.wizard.Name, min(15, rowHeight-2), area.W, true)
	if len(lines) > 1 {
		rowHeight = min(rowHeight, math.Floor(area.H/4)+1)
		font.Size = min(font.Size, rowHeight-3)
		nameHeight = font.Size + 1
	}
	w.drawName(&area, lines, font, nameHeight)
	line := area.CutTop(rowHeight)
	hp, hpFont := strconv.Itoa(w.model.timeline.HP(w.wizard)), scene.Bold.At(max(11, rowHeight-3))
	gui.Text(line.CutLeft(rowHeight+4), hp, hpFont, gui.Colours.Text, widget.Left)
	w.drawHealth(line.Inset(0, math.Floor(rowHeight*0.26)))
	w.buildChips(area, min(17, rowHeight), true)
}

// drawHP writes the wizard's hit points in figures of the given size, and then those that he started with.
func (w wizardInfo) drawHP(line scene.Rect, size float64, align widget.Align) {
	gui := w.gui
	hp, font := strconv.Itoa(w.model.timeline.HP(w.wizard)), scene.Bold.At(size)
	limit, limitFont := fmt.Sprint("/ ", w.fullHP()), scene.Regular.At(max(11, math.Round(size/2)))
	hpWidth := gui.Width(hp, font) + 4
	line.CutLeft((line.W - hpWidth - gui.Width(limit, limitFont)) * float64(align))
	gui.Text(line.CutLeft(hpWidth), hp, font, gui.Colours.Text, widget.Left)
	toBaseline := (size - limitFont.Size) * 0.36
	gui.Text(line.Add(0, toBaseline), limit, limitFont, gui.Colours.Quiet, widget.Left)
}

// fullHP returns the hit points that the wizard started with.
func (w wizardInfo) fullHP() int { return rulesets.Of(&w.model.view).StartingHP(duel.Wizard) }

// atRisk returns how many hit points the player's plan puts at risk. It is 0 for any other wizard.
func (w wizardInfo) atRisk() int {
	if w.wizard.ID != w.model.view.You || w.model.timeline.IsPlaying() {
		return 0
	}
	return w.model.forecast.current().Worst
}

func (w wizardInfo) drawHealth(area scene.Rect) {
	gameui.DrawHealthBar(w.gui, area, gameui.HealthBar{
		HP:     w.model.timeline.HP(w.wizard),
		FullHP: w.fullHP(),
		AtRisk: w.atRisk(),
		Colour: gameui.SideColour(w.gui, w.wizard.ID),
	})
}

// drawAtRisk explains the hatching of the health bar.
func (w wizardInfo) drawAtRisk(line scene.Rect) {
	gui := w.gui
	size := min(13, line.H-4)
	gameui.DrawAtRisk(gui, line.CutLeft(size+2).Centre().Around(size+2, size-1), 0)
	line.CutLeft(6)
	width := gui.Text(line, fmt.Sprint(w.atRisk(), " at risk"), scene.Bold.At(size), gui.Colours.Danger, widget.Left)
	line.CutLeft(width)
	if rest, font := " this turn", scene.Regular.At(size); gui.Width(rest, font) <= line.W {
		gui.Text(line, rest, font, gui.Colours.Text, widget.Left)
	}
}

// drawName draws the lines of the wizard's name, and cuts them from the top of the area.
func (w wizardInfo) drawName(area *scene.Rect, lines []string, font scene.Font, lineHeight float64) {
	font.IsHeavy = font.Face == scene.Caps
	for _, line := range lines {
		w.gui.Text(area.CutTop(lineHeight), line, font, gameui.SideColour(w.gui, w.wizard.ID), widget.Left)
	}
}

// buildChips fills the area with the wizard's chips. If withRole is true, the role comes before them,
// except that an opponent's goes without saying, and the player's own gives way to any chip.
// The hit points at risk get the last row, if the chips can do without it.
func (w wizardInfo) buildChips(area scene.Rect, rowHeight float64, withRole bool) {
	gui := w.gui
	chips := chipsOf(w.model, w.wizard)
	hasSpareRow := len(chips) == 0 || area.H >= 2*rowHeight+chipRowGap
	if w.atRisk() > 0 && hasSpareRow {
		if len(chips) == 0 {
			w.drawAtRisk(area.CutTop(rowHeight))
			return
		}
		w.drawAtRisk(area.CutBottom(rowHeight))
	}
	if len(chips) > 0 {
		gui.AddZone(widget.Zone{
			ID:       widget.ID{Name: "effects", N: int(w.wizard.ID)},
			Rect:     area,
			TabOrder: tabLanes,
			Tooltip:  func() { gameui.DrawPhraseTooltip(gui, area, chipDescriptions(chips)...) },
		})
	}
	flow := newChipFlow(gui, area, rowHeight, len(chips))
	role := w.role()
	isRoleWorthRoom := role != roleOpponent && (role != rolePlayer || len(chips) == 0)
	if withRole && isRoleWorthRoom {
		flow.addCaption(w.roleLabel())
	}
	flow.addChips(chips)
}

// role returns what the wizard is to the viewer.
func (w wizardInfo) role() role {
	view := w.model.shownView()
	switch {
	case w.wizard.State == duel.Dead:
		return roleDead
	case w.wizard.State == duel.Surrendered && w.model.hasForfeited[w.wizard.ID]:
		return roleForfeited
	case w.wizard.State == duel.Surrendered:
		return roleSurrendered
	case w.wizard.ID == view.You:
		return rolePlayer
	case view.You == duel.Nobody:
		return roleNeutral
	case spells.AreAllies(spells.RosterOf(view), w.wizard.ID, view.You):
		return roleAlly
	default:
		return roleOpponent
	}
}

// roleLabel words the wizard's role. A spectator is told the team, if the wizard has one.
func (w wizardInfo) roleLabel() string {
	switch w.role() {
	case roleDead:
		return "Dead"
	case roleSurrendered:
		return "Surrendered"
	case roleForfeited:
		return "Forfeited"
	case rolePlayer:
		return "You"
	case roleAlly:
		return "Ally"
	case roleNeutral:
		if w.wizard.Team != 0 {
			return fmt.Sprint("Team ", w.wizard.Team)
		}
		return "Wizard"
	default:
		return "Opponent"
	}
}

package board

import (
	"fmt"
	"math"
	"strconv"

	"spellcast/duel"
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

// wizardInfo builds the left part of a lane: a wizard's name, role, health and chips. It lasts for one build.
type wizardInfo struct {
	model  *model
	gui    *widget.GUI
	wizard *duel.Being
}

func (w wizardInfo) build(lane *Lane) {
	if lane.Roomy {
		w.buildRoomy(lane.Info.Inset(0, 10))
	} else {
		w.buildCompact(lane.Info.Inset(0, math.Floor(min(6, lane.Rect.H/20))))
	}
}

// buildRoomy uses large type, and gives the role a line of its own if the area is high enough.
func (w wizardInfo) buildRoomy(area scene.Rect) {
	gui, name := w.gui, w.wizard.Name
	lines := []string{name}
	font := widget.ShrinkToFit(gui, name, scene.Caps.At(24), area.W, 16)
	if gui.Width(name, font) > area.W {
		lines, font = fitName(gui, name, 15, area.W, true)
	}
	w.drawName(&area, lines, font, 32/float64(len(lines)))

	hasRoleLine := area.H >= 120
	if hasRoleLine {
		text := w.roleLabel()
		if w.model.presence.isReady(w.wizard.ID) {
			text += " · ready"
		}
		gui.Text(area.CutTop(20), text, scene.Regular.At(13), gui.Colours.Quiet, widget.Left)
		area.CutTop(4)
	}

	hp, maxHP := w.model.timeline.HP(w.wizard), w.wizard.Kind.MaxHP()
	line := area.CutTop(36)
	hpWidth := gui.Text(line, strconv.Itoa(hp), scene.Bold.At(28), gui.Colours.Text, widget.Left)
	line.CutLeft(hpWidth + 6)
	gui.Text(line.Add(0, 4), fmt.Sprint("/ ", maxHP), scene.Regular.At(14), gui.Colours.Quiet, widget.Left)
	w.drawHealth(scene.Rect{X: area.X, Y: area.Y + 3, W: 142, H: 12}, hp)
	area.CutTop(21)

	area.H += 6
	w.buildChips(area, 18, !hasRoleLine)
}

// buildCompact uses three low rows, or four if the name needs two.
func (w wizardInfo) buildCompact(area scene.Rect) {
	gui := w.gui
	area.W -= 4
	rowHeight := min(22, math.Floor(area.H/3))
	nameHeight := rowHeight
	lines, font := fitName(gui, w.wizard.Name, min(15, rowHeight-2), area.W, true)
	if len(lines) > 1 {
		rowHeight = min(rowHeight, math.Floor(area.H/4)+1)
		font.Size = min(font.Size, rowHeight-3)
		nameHeight = font.Size + 1
	}
	w.drawName(&area, lines, font, nameHeight)

	hp := w.model.timeline.HP(w.wizard)
	line := area.CutTop(rowHeight)
	hpFont := scene.Bold.At(max(11, rowHeight-3))
	gui.Text(line.CutLeft(rowHeight+4), strconv.Itoa(hp), hpFont, gui.Colours.Text, widget.Left)
	w.drawHealth(line.Inset(0, math.Floor(rowHeight*0.28)), hp)

	w.buildChips(area, min(17, rowHeight), true)
}

// drawHealth draws the wizard's bar of hit points. On the player's own, it hatches those that his plan puts at risk,
// unless the bar is still behind the duel.
func (w wizardInfo) drawHealth(area scene.Rect, hp int) {
	maxHP := w.wizard.Kind.MaxHP()
	drawHealthBar(w.gui, area, hp, maxHP, w.wizard.ID)
	if w.wizard.ID != w.model.view.You || hp != w.wizard.HP {
		return
	}
	for i := hp - w.model.forecast.current().Worst; i < hp; i++ {
		drawHatch(w.gui, healthSegment(area, i, maxHP))
	}
}

// drawName draws the lines of the wizard's name, and cuts them from the top of the area.
func (w wizardInfo) drawName(area *scene.Rect, lines []string, font scene.Font, lineHeight float64) {
	for _, line := range lines {
		w.gui.Text(area.CutTop(lineHeight), line, font, gameui.SideColour(w.gui, w.wizard.ID), widget.Left)
	}
}

// buildChips fills the area with the wizard's chips. If withRole is true, the role comes before them,
// except that an opponent's goes without saying, and the player's own gives way to any chip.
func (w wizardInfo) buildChips(area scene.Rect, rowHeight float64, withRole bool) {
	gui := w.gui
	chips := chipsOf(w.model, w.wizard)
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

// role returns what the wizard is to the viewer. A fallen wizard keeps the old role until the fall has been animated.
func (w wizardInfo) role() role {
	view := &w.model.view
	life, _ := w.model.timeline.Life(w.wizard)
	switch {
	case w.wizard.State == duel.Dead && life == 0:
		return roleDead
	case w.wizard.State == duel.Surrendered && life == 0 && w.model.hasForfeited[w.wizard.ID]:
		return roleForfeited
	case w.wizard.State == duel.Surrendered && life == 0:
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

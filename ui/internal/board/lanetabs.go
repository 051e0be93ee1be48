package board

import (
	"slices"
	"strconv"

	"spellcast/duel"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/threats"
	"spellcast/ui/internal/anim"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// laneTabs is the row with which a portrait layout chooses whose lane is in sight, where there is no room for them all.
// Each tab has a wizard's face and hit points, and marks a spell with which he can hurt the player in this turn.
type laneTabs struct {
	model *model
	// chosen is the wizard whose tab the player has pressed, or Nobody.
	chosen duel.ID
	cache  widget.Cache[[duel.MaxWizards]anim.LaneState]
}

// others returns the wizards who have tabs.
func (t *laneTabs) others() []*duel.Being {
	return wizardsFromViewer(t.model.shownView())[1:]
}

// selected returns the wizard whose lane is in sight. Until the player chooses, that is his first enemy who is still in
// the duel. It is Nobody if there is none.
func (t *laneTabs) selected() duel.ID {
	if t.chosen != duel.Nobody {
		return t.chosen
	}
	for _, wizard := range t.others() {
		if !t.model.hasLeft(wizard.ID) && !t.isAlly(wizard.ID) {
			return wizard.ID
		}
	}
	return duel.Nobody
}

func (t *laneTabs) isAlly(wizard duel.ID) bool {
	view := t.model.shownView()
	return view.You != duel.Nobody && spells.AreAllies(spells.RosterOf(view), wizard, view.You)
}

func (t *laneTabs) build(gui *widget.GUI, layout *Layout) {
	if layout.Tabs.Empty() {
		return
	}
	others := t.others()
	var states [duel.MaxWizards]anim.LaneState
	for i, wizard := range others {
		states[i] = t.model.timeline.LaneState(wizard)
	}
	t.cache.Build(gui, states, func() {
		for i, wizard := range others {
			t.buildTab(gui, layout.Tabs.Column(i, len(others), 2), wizard, wizard.ID == layout.Lanes[0].Wizard)
		}
	})
}

func (t *laneTabs) buildTab(gui *widget.GUI, tab scene.Rect, wizard *duel.Being, isSelected bool) {
	const minNamedWidth = 100
	m, id := t.model, widget.ID{Name: "lane tab", N: int(wizard.ID)}
	gui.AddZone(widget.Zone{
		ID:       id,
		Rect:     tab,
		TabOrder: tabLanes,
		Click:    func() { t.chosen = wizard.ID },
		Tooltip:  func() { gameui.DrawPhraseTooltip(gui, tab, describeBeing(m, wizard)...) },
	})
	if isSelected {
		gui.FillBox(tab, widget.ControlShape, gui.Shades.WizardWashes[wizard.ID-1])
		gui.OutlineBox(tab, widget.ControlShape, 1.4, gui.Colours.Accent)
	} else {
		widget.DrawWell(gui, tab, widget.HoverColour(gui, id, gui.Shades.PanelFoot))
	}
	inside, align := tab.Inset(3, 3), widget.Centre
	var face, mark scene.Rect
	if tab.W < minNamedWidth {
		face = inside.CutTop(28).Centre().Square(27)
		mark = scene.Point{X: face.Right(), Y: face.Y + 7}.Square(18)
	} else {
		face, align = inside.CutLeft(40).Centre().Square(34), widget.Left
		inside = inside.Inset(2, 3)
		mark = scene.Point{X: inside.Right() - 10, Y: inside.Bottom() - 8}.Square(19)
		font := widget.ShrinkToFit(gui, wizard.Name, scene.Bold.At(13), inside.W, 11)
		gui.Text(inside.CutTop(18), wizard.Name, font, gameui.SideColour(gui, wizard.ID), align)
	}
	wizardInfo{model: m, gui: gui, wizard: wizard}.drawMarkedPortrait(face)
	label := t.label(wizard)
	gui.Text(inside, label, widget.ShrinkToFit(gui, label, scene.Bold.At(12), inside.W, 10), gui.Colours.Text, align)
	t.drawThreatMark(gui, mark, wizard)
}

// label gives a wizard's hit points, after whatever sets him apart from an enemy who is present.
func (t *laneTabs) label(wizard *duel.Being) string {
	hp := strconv.Itoa(t.model.timeline.HP(wizard))
	switch {
	case wizard.State != duel.Alive:
		return "out"
	case t.model.presence.isAway(wizard):
		return "away"
	case t.isAlly(wizard.ID):
		return "ally " + hp
	default:
		return hp
	}
}

// drawThreatMark gives the damage of the worst spell that an enemy can finish in this turn, or an exclamation mark if
// that spell kills without damage.
func (t *laneTabs) drawThreatMark(gui *widget.GUI, square scene.Rect, wizard *duel.Being) {
	view := t.model.shownView()
	if wizard.State != duel.Alive || view.Over || t.isAlly(wizard.ID) {
		return
	}
	left, right := threats.Of(view, wizard.ID, duel.Left), threats.Of(view, wizard.ID, duel.Right)
	worst := 0
	for _, threat := range threats.WithBank(view, wizard.ID, slices.Concat(left, right)) {
		switch {
		case threat.Harmless || threat.Sets > 1:
		case threats.Kills(threat.Spell):
			drawAlarmMark(gui, square.Inset(1, 1))
			return
		default:
			worst = max(worst, threats.Damage(threat.Spell))
		}
	}
	if worst > 0 {
		gameui.DrawDamageBurst(gui, square, worst)
	}
}

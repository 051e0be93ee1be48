package board

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/plan"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// coachPointer is the component that rings the control that a lesson wants pressed next, and labels it.
// It finds controls by their IDs, so it must be built after them.
type coachPointer struct {
	model *model
}

// A pointerTarget is a control to point at.
type pointerTarget struct {
	id    widget.ID
	label string
	// labelBelow puts the label below the control instead of above it, or beside it if it would cover a remark.
	labelBelow bool
	// labelInStrip puts the label in the plan bar's strip, where it covers no lane.
	labelInStrip bool
	// fallback, unless it is nil, is pointed at instead if the control is not on the screen.
	fallback *pointerTarget
}

// build draws the ring and its label, if the lesson points at a control that is on the screen.
func (p *coachPointer) build(gui *widget.GUI, layout *Layout) {
	target, ok := p.target(gui)
	if !ok || p.isObscured(gui, layout) {
		return
	}
	target, zone := target.onScreen(gui)
	if zone == nil {
		return
	}
	if layout.IsPortrait { // The plan bar has the label.
		gui.OutlineBox(zone.Rect.Inset(-2, -2), scene.Cut(7), 3, gui.Colours.Good)
		return
	}
	ring := zone.Rect.Inset(-4, -4)
	gui.OutlineBox(ring, scene.Cut(7), 3, gui.Colours.Good)
	if target.label == "" {
		return
	}

	font := scene.Bold.At(13)
	label := ring.Centre().Around(gui.Width(target.label, font)+28, 26)
	// A short stem joins the label to the ring.
	labelEdge, ringEdge := ring.Y-12, ring.Y
	label.Y = labelEdge - label.H
	if target.labelBelow {
		labelEdge, ringEdge = ring.Bottom()+8, ring.Bottom()
		label.Y = labelEdge
	}
	label = label.Within(layout.PlanBar.Union(layout.Header))
	if target.labelInStrip {
		label.H = min(label.H, ring.Y-layout.PlanBar.Y)
		label.Y = layout.PlanBar.Y
		labelEdge = label.Bottom()
	}
	x := ring.Centre().X
	stem := []scene.Point{{X: x, Y: labelEdge}, {X: x, Y: ringEdge}}
	if target.labelBelow && overlaps(label, p.remarksArea(gui, layout)) {
		y := ring.Centre().Y
		label.X, label.Y = ring.Right()+8, y-label.H/2
		stem = []scene.Point{{X: label.X, Y: y}, {X: ring.Right(), Y: y}}
	}
	gui.Line(3, gui.Colours.Good, stem...)
	widget.DrawPlate(gui, label, gui.Colours.Good, gui.Colours.Good)
	gui.Text(label, target.label, font, gui.Colours.OnAccent, widget.Centre)
}

// onScreen returns the target, or the first of its fallbacks that can be pressed, with its zone. If none can, it
// returns the last of them and nil.
func (t pointerTarget) onScreen(gui *widget.GUI) (pointerTarget, *widget.Zone) {
	if zone := gui.Find(t.id); zone != nil && (zone.Click != nil || zone.Menu != nil) {
		return t, zone
	}
	if t.fallback == nil {
		return t, nil
	}
	return t.fallback.onScreen(gui)
}

// portraitLabel returns the pointer's label, or "" if it has none. Every control but the commit button must have been
// built.
func (p *coachPointer) portraitLabel(gui *widget.GUI) string {
	target, _ := p.target(gui)
	target, _ = target.onScreen(gui)
	return target.label
}

// remarksArea returns the part of the plan bar's strip that the remarks on the plan may take.
func (p *coachPointer) remarksArea(gui *widget.GUI, layout *Layout) scene.Rect {
	line := newPlanBarAreas(layout.PlanBar, true).remarkLine()
	return line.CutLeft(remarksWidth(gui, remarksOf(gui, p.model), usualRemarkFontSize(line)) - remarkGap)
}

// isObscured reports whether something is open that the pointer would be in the way of.
func (p *coachPointer) isObscured(gui *widget.GUI, layout *Layout) bool {
	m := p.model
	return gui.Menu() != nil ||
		m.mode() == modeConfirmingSurrender ||
		m.isHintVisible() ||
		m.logDrawerOpen && layout.HasDrawer
}

// target returns the control to point at, and reports whether there is one.
func (p *coachPointer) target(gui *widget.GUI) (pointerTarget, bool) {
	coach := p.model.options.coach()
	switch {
	case coach == nil:
		return pointerTarget{}, false
	case coach.Solution != nil:
		return p.nextStep(gui, coach.Solution), true
	default:
		// The header has no room for a label, and the coach's message names the button.
		return pointerTarget{id: hintButtonID}, coach.PointAtHint
	}
}

// nextStep returns the control that brings the plan nearer to the solution, or the commit button if they agree.
func (p *coachPointer) nextStep(gui *widget.GUI, solution *spells.PlannedTurn) pointerTarget {
	if target, ok := p.gestureStep(gui, solution.Gestures); ok {
		return target
	}
	if step := p.model.nextOrderStep(); step.Key != "" {
		return p.choiceStep(gui, step)
	}
	button := "the button in the ring"
	if gui.IsPortrait() {
		button = portraitCommitLabel(p.model)
	}
	return pointerTarget{
		id:           commitButtonID(p.model.plan.QuestionID()),
		label:        gameui.ByDevice(gui, "Click, or press Enter", "Tap "+button),
		labelInStrip: p.model.plan.TakesOrders(),
	}
}

// gestureStep returns the tile, or else the slot, for the first wanted gesture that has yet to be picked, if any.
func (p *coachPointer) gestureStep(gui *widget.GUI, wanted duel.Gestures) (pointerTarget, bool) {
	m := p.model
	hand, ok := m.nextUnpickedHand(wanted)
	if !ok {
		return pointerTarget{}, false
	}
	gesture := m.plan.AsPicked(wanted).Of(hand)
	label := "Pick " + narrate.GestureName(gesture)
	if gui.IsPortrait() {
		label += " for your " + hand.String() + " hand"
	}
	if m.plan.NextHand() == hand && !gui.IsTouch() {
		label += ", or type " + gesture.String()
	}
	// A label above the right hand's slot would hide the left hand's.
	slot := pointerTarget{id: slotID(hand, m.plan.QuestionID()), label: label, labelBelow: hand == duel.Right}
	return pointerTarget{id: gestureTileID(hand, gesture, m.plan.QuestionID()), label: label, fallback: &slot}, true
}

// nextUnpickedHand returns the first hand whose wanted gesture has yet to be picked, and reports whether there is one.
// A hand that a mind spell moves needs no gesture.
func (m *model) nextUnpickedHand(wanted duel.Gestures) (duel.Hand, bool) {
	if !m.plan.AwaitsGestures() {
		return duel.NoHand, false
	}
	for hand := duel.Left; hand <= duel.Right; hand++ {
		isPicked := m.plan.FilledHands().Includes(hand) && m.plan.Picked().Of(hand) == m.plan.AsPicked(wanted).Of(hand)
		if !isPicked && !m.plan.BoundHands().Includes(hand) {
			return hand, true
		}
	}
	return duel.NoHand, false
}

// nextOrderStep returns the next choice in a field that a lesson's solution needs. It returns the zero Step if there is
// none, or if the gestures are not yet those of the solution.
func (m *model) nextOrderStep() plan.Step {
	solution := m.options.solution()
	if solution == nil || !m.plan.CanCommit() {
		return plan.Step{}
	}
	if _, isUnpicked := m.nextUnpickedHand(solution.Gestures); isUnpicked {
		return plan.Step{}
	}
	return m.plan.StepTowards(solution)
}

// choiceStep returns the control with which to make a choice: its own button, or its target in the arena if a click
// there would make it, and otherwise its field, or the control that lists the fields which are not in the bar.
func (p *coachPointer) choiceStep(gui *widget.GUI, step plan.Step) pointerTarget {
	m, target := p.model, step.Option.Target
	isInStrip := m.plan.TakesOrders()
	if field := m.fields.soleBinaryChoice(); field != nil && !isInStrip {
		index := slices.IndexFunc(field.Groups[0].Options, func(option plan.Option) bool { return !option.Current })
		label := "Choose this one"
		if gui.IsPortrait() {
			label = "Choose the one in the ring"
		}
		return pointerTarget{id: optionButtonID(field.Key, index), label: label}
	}
	moreID := fieldID(moreKey, m.plan.QuestionID())
	more := &pointerTarget{id: moreID, label: "One more order is in here", labelInStrip: isInStrip}
	if gui.IsPortrait() {
		more.label = "One more order is in the ring"
	}
	field := pointerTarget{
		id:           fieldID(step.Key, m.plan.QuestionID()),
		label:        "Choose “" + step.Option.Label.String() + "”",
		labelInStrip: isInStrip,
		fallback:     more,
	}
	if aimed := m.fields.aimedByClickOn(target); aimed != nil && aimed.Key == step.Key && target != (duel.Target{}) {
		label := gameui.ByDevice(gui, "Click", "Tap") + " to aim here"
		if gui.IsPortrait() {
			label = gameui.ByDevice(gui, "Click", "Tap") + " in the ring on the stage, to aim there"
		}
		return pointerTarget{id: targetID(target), label: label, fallback: &field}
	}
	return field
}

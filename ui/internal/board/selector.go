package board

import (
	"image/color"
	"math"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rulesets"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/plan"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// gestureSelector is the component with which the player picks gestures:
// a slot for each hand at the right end of the player's lane, and the menu of gestures that a slot opens.
type gestureSelector struct {
	model *model
}

// buildSlot builds the place where the player puts a hand's next gesture.
func (s *gestureSelector) buildSlot(gui *widget.GUI, slot scene.Rect, hand duel.Hand) {
	m := s.model
	pinnedNext := s.nextPinnedGesture(hand)
	s.drawSlot(gui, slot, hand, pinnedNext)
	if !m.plan.AwaitsGestures() {
		return
	}
	isBright := m.plan.NextHand() == hand || m.plan.FilledHands().Includes(hand)
	if gui.IsPortrait() { // The slots lie too close for two bright rings.
		isBright = hand == m.currentHand() && !m.plan.CanCommit()
	}
	drawSlotRing(gui, slot, isBright)
	zone := widget.Zone{
		ID:            slotID(hand, m.plan.QuestionID()),
		Rect:          slot,
		TabOrder:      tabSlots,
		BlocksPointer: true,
		Menu:          func() *widget.Menu { return s.menu(gui, hand) },
	}
	if gui.IsPortrait() {
		zone.Rect = enlargedForFinger(slot)
	}
	if pinnedNext != duel.Nothing {
		zone.Tooltip = func() {
			remark := "Pinned to this hand. Next: " + narrate.GestureName(pinnedNext) + "."
			gameui.DrawSpellTooltip(gui, slot, m.options.Pins.Of(hand), remark)
		}
	}
	gui.AddZone(zone)
}

// drawSlot draws the hand's planned gesture, or else a faint copy of its pinned spell's next gesture, or else a plus.
func (s *gestureSelector) drawSlot(gui *widget.GUI, slot scene.Rect, hand duel.Hand, pinnedNext duel.Gesture) {
	m := s.model
	background := widget.HoverColour(gui, slotID(hand, m.plan.QuestionID()), gui.Colours.Field)
	isFilled := m.plan.FilledHands().Includes(hand)
	// A player who comes back to a duel may have sent gestures, which an older server does not send back.
	isWithServer := !isFilled && !m.plan.AwaitsGestures() && m.presence.isReady(m.view.You)
	switch {
	case isFilled && m.privacy.hidesPlan(), isWithServer:
		drawReadyTile(gui, slot)
	case isFilled:
		gameui.DrawTile(gui, slot, m.plan.Expected().Of(hand), hand)
		if m.plan.BoundHands().Includes(hand) {
			drawForcedBadge(gui, slot)
		}
	case pinnedNext != duel.Nothing:
		gameui.DrawTile(gui, slot, pinnedNext, hand)
		gameui.DimTile(gui, slot, background, 0.6)
	default:
		drawEmptySlot(gui, slot, background)
	}
}

// drawEmptySlot draws a slot with a plus.
func drawEmptySlot(gui *widget.GUI, slot scene.Rect, background color.NRGBA) {
	arm := 2 * math.Round(slot.H/5)
	gui.Fill(slot, gameui.TileRadius(slot.H), background)
	gui.Fill(slot.Centre().Around(arm, 2), 1, gui.Colours.Accent)
	gui.Fill(slot.Centre().Around(2, arm), 1, gui.Colours.Accent)
}

// drawSlotRing rings a slot that takes a gesture. The ring of a slot that is waiting for its turn is not bright.
func drawSlotRing(gui *widget.GUI, slot scene.Rect, isBright bool) {
	radius := gameui.TileRadius(slot.H)
	if !isBright {
		gui.Outline(slot.Inset(-2, -2), radius+2, 1, gui.Shades.Brass)
		return
	}
	gui.Outline(slot.Inset(-5, -5), radius+5, 3, scene.Fade(gui.Colours.Accent, 0.18))
	gui.Outline(slot.Inset(-3, -3), radius+3, 2, gui.Colours.Accent)
}

// nextPinnedGesture returns the next gesture of the spell that is pinned to a hand.
// It returns Nothing if no spell is pinned, if the hand cannot make the spell, or if the plan is hidden.
func (s *gestureSelector) nextPinnedGesture(hand duel.Hand) duel.Gesture {
	m := s.model
	pinned := m.options.Pins.Of(hand)
	if pinned == duel.NoSpell || m.privacy.hidesPlan() {
		return duel.Nothing
	}
	prospect, ok := rulesets.HandState(&m.view, m.view.You).WithoutSurrender().Progress(hand, pinned)
	if !ok {
		return duel.Nothing
	}
	return prospect.Needs()[0].Gesture
}

// menu returns the menu of a hand's gestures, each with a note of what it would do.
func (s *gestureSelector) menu(gui *widget.GUI, hand duel.Hand) *widget.Menu {
	m := s.model
	menu := &widget.Menu{Title: selectorTitle(m.plan, hand), Width: 440, Beside: true}
	showsCurrent := m.plan.FilledHands().Includes(hand) && !m.privacy.hidesPlan()
	solution := m.options.solution()
	for _, gesture := range plan.Gestures {
		note := noteOnGesture(m, hand, gesture)
		menu.Rows = append(menu.Rows, widget.MenuRow{
			Key:       gestureKey(gesture),
			Current:   showsCurrent && m.plan.Expected().Of(hand) == gesture,
			Suggested: solution != nil && m.plan.AsPicked(solution.Gestures).Of(hand) == gesture,
			Choose:    func() { m.pickGesture(hand, gesture) },
			Draw:      gestureRowDrawer(gui, hand, gesture, note),
		})
	}
	return menu
}

// selectorTitle names the hands that a menu of gestures sets, and says what Paralysis may make of the hand.
func selectorTitle(p *plan.Plan, hand duel.Hand) string {
	title := narrate.Text(hand.String() + " hand").Capitalised().String()
	switch binding := p.Binding(); {
	case p.MovesHandsTogether():
		return "Both hands"
	case binding.Spell == duel.Paralysis && p.IsBoundHandUnknown():
		return title + " (" + narrate.GestureName(binding.Rules.Paralysed(binding.Last.Of(hand))) + " if paralysed)"
	default:
		return title
	}
}

// gestureRowDrawer returns a function that draws a row of the menu: a gesture's icon, letter and name, and its note.
func gestureRowDrawer(gui *widget.GUI, hand duel.Hand, gesture duel.Gesture, note gestureNote) func(scene.Rect) {
	noteFace, noteColour := gestureNoteStyle(gui, note.kind)
	return func(row scene.Rect) {
		icon := row.CutLeft(36).Centre().Square(36).Add(-4, 0)
		gameui.DrawGestureIcon(gui, icon, gesture, hand)
		nameColour := gui.Colours.Text
		if note.kind == noteRuledOut {
			gameui.DimTile(gui, icon, gui.Colours.Popup, 0.65)
			nameColour = gui.Colours.Quiet
		}
		gui.Text(row.CutLeft(26), gesture.String(), scene.Bold.At(15), gui.Colours.Accent, widget.Centre)
		name, noteAlign := row, widget.Left
		switch {
		case !gui.IsPortrait():
			name, noteAlign = row.CutLeft(66), widget.Right
		case note.text != "": // The note goes under the name.
			row = row.Inset(0, 3)
			name = row.CutTop(20)
		}
		gui.Text(name, narrate.GestureName(gesture), scene.Regular.At(16), nameColour, widget.Left)
		font := widget.ShrinkToFit(gui, note.text, noteFace.At(13), row.W, 11)
		gui.Text(row, note.text, font, noteColour, noteAlign)
	}
}

// gestureNoteStyle returns the typeface and the colour for a kind of note.
func gestureNoteStyle(gui *widget.GUI, kind gestureNoteKind) (scene.Face, color.NRGBA) {
	switch kind {
	case noteSurrenders:
		return scene.Bold, gui.Colours.Danger
	case noteCasts:
		return scene.Bold, gui.Colours.Good
	case noteAdvancesPin:
		return scene.Regular, gui.Colours.Accent
	default:
		return scene.Regular, gui.Colours.Quiet
	}
}

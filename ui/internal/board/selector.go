package board

import (
	"fmt"
	"image/color"
	"slices"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/plan"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// slotID names the slot of a hand, for one question. It goes when the question does, and an open selector with it.
func slotID(hand duel.Hand, question int) widget.ID {
	return widget.ID{Name: "slot " + hand.String(), N: question}
}

// buildSlot draws the place where the player puts one hand's next gesture.
func (t track) buildSlot(slot scene.Rect) {
	s, id, radius := t.s, slotID(t.hand, t.plan.QuestionID()), gameui.TileRadius(slot.H)
	step, pinned := t.pinnedStep(t.hand)
	pinned = pinned && !t.covered()
	switch filled := t.plan.FilledHands().Includes(t.hand); {
	case filled && t.covered(), !filled && !t.plan.AwaitsGestures() && t.ready(t.wizard.ID): // or he has come back, and his plan is with the server
		gameui.DrawUnseenTile(s, slot)
		markReady(s, slot)
	case filled:
		if gameui.DrawTile(s, slot, t.plan.Expected().Of(t.hand), t.hand); t.plan.BoundHands().Includes(t.hand) {
			markForced(s, slot)
		}
	case pinned:
		gameui.DrawTile(s, slot, step.Gesture, t.hand)
		gameui.DimTile(s, slot, widget.HoverColour(s, id, s.Colours.Field), 0.6)
	default:
		s.Fill(slot, radius, widget.HoverColour(s, id, s.Colours.Field))
		s.Fill(slot.Centre().Around(slot.H/4, 2), 0, s.Colours.Accent)
		s.Fill(slot.Centre().Around(2, slot.H/4), 0, s.Colours.Accent)
	}
	if t.plan.AwaitsGestures() {
		s.Outline(slot.Inset(-3, -3), radius+3, 2, s.Colours.Accent)
		zone := widget.Zone{ID: id, Rect: slot, TabOrder: tabSlots, BlocksPointer: true, Menu: func() *widget.Menu { return t.selector(s, t.hand) }}
		if pinned {
			zone.Tooltip = func() {
				gameui.DrawSpellTooltip(s, slot, t.Pins.Of(t.hand), "Pinned to this hand. Next: "+narrate.GestureName(step.Gesture)+".")
			}
		}
		s.AddZone(zone)
	}
}

// pinnedStep returns the next gesture of the spell that is pinned to a hand, if one is and the hand can make it.
func (b *Board) pinnedStep(hand duel.Hand) (hands.Step, bool) {
	if b.Pins.Of(hand) == duel.NoSpell {
		return hands.Step{}, false
	}
	p, ok := hands.StateOf(&b.view, b.view.You).Progress(hand, b.Pins.Of(hand))
	return p.Needs()[0], ok
}

func (b *Board) selector(s *widget.GUI, hand duel.Hand) *widget.Menu {
	m := &widget.Menu{Title: narrate.Text(hand.String() + " hand").Capitalised().String(), Width: 440, Beside: true}
	for _, g := range plan.Gestures {
		note := b.noteOn(s, hand, g)
		m.Rows = append(m.Rows, widget.MenuRow{
			Key:       rune(g.String()[0]),
			Current:   b.plan.FilledHands().Includes(hand) && b.plan.Expected().Of(hand) == g && !b.covered(),
			Suggested: b.cue() != nil && b.cue().Gestures.Of(hand) == g,
			Choose: func() {
				b.plan.Pick(hand, g)
				b.picked()
				b.aiming = plan.HandKey(hand)
			},
			Draw: func(r scene.Rect) {
				icon, ink := r.CutLeft(36).Centre().Square(36).Add(-4, 0), s.Colours.Text
				if gameui.DrawGestureIcon(s, icon, g, hand); note.ruledOut {
					gameui.DimTile(s, icon, s.Colours.Popup, 0.65)
					ink = s.Colours.Quiet
				}
				s.Text(r.CutLeft(26), g.String(), scene.Bold.At(15), s.Colours.Accent, widget.Centre)
				s.Text(r.CutLeft(66), narrate.GestureName(g), scene.Regular.At(16), ink, widget.Left)
				s.Text(r, note.text, widget.ShrinkToFit(s, note.text, note.face.At(13), r.W, 11), note.colour, widget.Right)
			},
		})
	}
	return m
}

// A note is what the selector says of one gesture.
type note struct {
	text     string
	face     scene.Face
	colour   color.NRGBA
	ruledOut bool
}

func (b *Board) noteOn(s *widget.GUI, hand duel.Hand, g duel.Gesture) note {
	binding, picked := b.plan.Binding(), b.plan.WithPick(hand, g)
	made, _ := binding.Apply(picked)
	if why := ruledOut(binding, picked, made, hand); why != "" {
		return note{text: why, colour: s.Colours.Quiet, ruledOut: true}
	}
	if hands.Surrenders(made) {
		return note{text: "Both palms: surrender", face: scene.Bold, colour: s.Colours.Danger}
	}

	after := hands.StateOf(&b.view, b.view.You).After(made)
	if finished := after.Completed().Of(hand).List(); len(finished) > 0 {
		slices.SortStableFunc(finished, func(a, b duel.Spell) int { return spells.Length(b) - spells.Length(a) })
		if n := len(finished); n > 1 && finished[n-1] == duel.Shield {
			finished = finished[:n-1]
		}
		if finished[0] == duel.Stab {
			return note{text: "Stab for 1", face: scene.Bold, colour: s.Colours.Good}
		}
		return note{text: either(finished[:min(2, len(finished))]), face: scene.Bold, colour: s.Colours.Good}
	}

	n, prospects := note{colour: s.Colours.Quiet}, after.Prospects(hand)
	if i := slices.IndexFunc(prospects, func(p hands.Prospect) bool { return p.Spell == b.Pins.Of(hand) }); i >= 0 {
		n.text, n.colour, prospects = "Pinned: ", s.Colours.Accent, prospects[i:i+1]
	} else if g == duel.Clap {
		n.text = "Sets both hands. "
	}
	if best := hands.MostUrgent(prospects, 2); len(best) > 0 {
		spells := []duel.Spell{best[0].Spell}
		if len(best) == 2 && len(best[1].Needs()) == len(best[0].Needs()) && g != duel.Clap {
			spells = append(spells, best[1].Spell)
		} else {
			best = hands.MostUrgent(best, 1)
			spells[0] = best[0].Spell
		}
		n.text += fmt.Sprintf("%s in %d more", either(spells), len(best[0].Needs()))
	}
	return n
}

func either(chosen []duel.Spell) string {
	var names []string
	for _, s := range chosen {
		names = append(names, spells.Name(s))
	}
	return strings.Join(names, " or ")
}

// ruledOut says why a hand will not make the gesture picked for it, if it will not.
func ruledOut(binding hands.Binding, picked, made duel.Gestures, hand duel.Hand) string {
	instead := strings.ToLower(narrate.GestureName(made.Of(hand)))
	switch {
	case picked.Of(hand) == made.Of(hand):
		return ""
	case binding.Spell == duel.Fear && hands.BlockedByFear(picked.Of(hand)):
		return "Fear forbids it"
	case binding.Spell == duel.Amnesia:
		return "Amnesia: this hand repeats " + instead
	case binding.Hand != hand:
		return "The other hand has the one knife"
	case made.Of(hand) == duel.Unseen:
		return spells.Name(binding.Spell) + ": it is not yours to pick"
	default:
		return spells.Name(binding.Spell) + ": this hand makes " + instead
	}
}

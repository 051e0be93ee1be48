package plan

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
)

type gesturesForm struct{ *Plan }

func (gesturesForm) prompt() narrate.Phrase { return narrate.Text("Choose your gestures") }

func (f gesturesForm) answer() duel.Answer { return duel.Answer{Gestures: f.picked} }

func (gesturesForm) settled() bool { return false }

// fields keeps a place for each hand, which its spell takes over.
func (f gesturesForm) fields() (fields []Field) {
	for hand := duel.Left; hand <= duel.Right; hand++ {
		remark := "No spell yet"
		if !f.FilledHands().Includes(hand) {
			remark = "Choose a gesture"
		} else if f.Expected().Of(hand) == duel.Unseen {
			remark = "Its charmer decides"
		}
		fields = append(fields, Field{Key: HandKey(hand), Label: handLabel(hand), Value: narrate.Text(remark)})
	}
	return fields
}

// AwaitsGestures reports whether the player is asked for his gestures.
func (p *Plan) AwaitsGestures() bool {
	return slices.ContainsFunc(p.open, func(q question) bool {
		_, ok := q.Ask.(duel.AskGestures)
		return ok
	})
}

// Binding returns the hold that a mind spell has on the gestures being planned.
func (p *Plan) Binding() hands.Binding {
	if p.view.You == duel.Nobody { // a spectator has no hands
		return hands.Binding{}
	}
	return hands.StateOf(p.view, p.view.You).Next()
}

// BoundHands returns the hands whose gesture is not the player's to pick.
func (p *Plan) BoundHands() duel.Hand {
	switch b := p.Binding(); b.Spell {
	case duel.Amnesia:
		return duel.BothHands
	case duel.Fear:
		return duel.NoHand
	default:
		return b.Hand
	}
}

// FilledHands returns the hands that need no more thought: those picked for, and those bound.
func (p *Plan) FilledHands() duel.Hand { return p.set | p.BoundHands() }

// Picked returns the gestures as the player picked them.
func (p *Plan) Picked() duel.Gestures { return p.picked }

// Expected returns what the hands will really do, as far as that can be known. A charmed hand's is Unseen.
func (p *Plan) Expected() duel.Gestures {
	made, _ := p.Binding().Apply(p.picked)
	return made
}

// WithPick returns the picks as they would be after Pick.
func (p *Plan) WithPick(hand duel.Hand, g duel.Gesture) duel.Gestures {
	return p.picked.With(handsFor(hand, g), g)
}

func handsFor(hand duel.Hand, g duel.Gesture) duel.Hand {
	if g == duel.Clap {
		return duel.BothHands
	}
	return hand
}

// Pick sets a hand's gesture. A clap sets both.
func (p *Plan) Pick(hand duel.Hand, g duel.Gesture) {
	if p.AwaitsGestures() {
		p.picked, p.set, p.typing = p.WithPick(hand, g), p.set|handsFor(hand, g), hand.Other()
	}
}

// Adopt plans both gestures at once, with the spells that they are to cast.
func (p *Plan) Adopt(g duel.Gestures, shots []spells.AimedSpell) {
	p.picked, p.set, p.typing = g, duel.BothHands, duel.Left
	p.spells, p.release = spells.Pair{}, false
	for _, shot := range shots {
		p.spells, p.release = p.spells.With(shot.Hand, shot.Spell), p.release || shot.Hand == duel.NoHand
		p.subjects[aimKey{shot.Hand, shot.Spell}] = shot.Subject
	}
}

// NextHand returns the hand that the next letter goes to.
func (p *Plan) NextHand() duel.Hand { return p.typing }

// PickNext sets the left hand, then the right, and so on round.
func (p *Plan) PickNext(g duel.Gesture) { p.Pick(p.typing, g) }

// UndoPick unsets the hand that was set last.
func (p *Plan) UndoPick() {
	hand := p.typing.Other()
	if !p.set.Includes(hand) {
		hand = hand.Other()
	}
	if p.AwaitsGestures() && p.set.Includes(hand) {
		p.picked, p.set, p.typing = p.picked.With(hand, duel.Nothing), p.set&^hand, hand
		if p.set == duel.NoHand {
			p.typing = duel.Left
		}
	}
}

// Surrenders reports whether committing now would show both palms. That includes
// a paralysed hand that may be the one to make a palm, when the server does not say which is held.
func (p *Plan) Surrenders() bool {
	if !p.AwaitsGestures() {
		return false
	}
	b := p.Binding()
	return hands.Surrenders(p.Expected()) || b.Spell == duel.Paralysis && b.MightSurrender(p.picked)
}

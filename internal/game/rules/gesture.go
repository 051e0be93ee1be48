package rules

import (
	"math/bits"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
)

// askGestures is step 1: each wizard picks two gestures, and each charmer his victim's.
func (g *Game) askGestures() {
	g.gesturers = 0
	for b := range g.gesturing {
		g.gesturers |= only(b.id)
	}
	g.promptGestures(everyone)
}

// promptGestures opens those wizards' questions of step 1, where they are not open.
func (g *Game) promptGestures(wizards Audience) {
	wanted := func(p Prompt) bool { return wizards.has(p.Wizard) && !slices.Contains(g.open, p) }
	for b, w := range g.gesturing {
		if p := (Prompt{b.id, onGestures, 0}); wanted(p) {
			w.choice, g.open = choice{}, append(g.open, p)
		}
	}
	for b := range g.gesturing {
		if m := g.binding(b); m != nil && m.spell == duel.CharmPerson && !m.fixed {
			if p := (Prompt{m.caster, onCharmedGesture, int(b.id)}); wanted(p) {
				m.gesture, g.open = duel.Nothing, append(g.open, p)
			}
		}
	}
}

// AwaitsGestures reports whether anyone has yet to answer a question of step 1.
func (g *Game) AwaitsGestures() bool { return slices.ContainsFunc(g.open, Prompt.IsForGestures) }

// TakeBack forgets a wizard's answers in step 1, and asks him again. It does nothing once all are in.
func (g *Game) TakeBack(wizard duel.ID) {
	if g.AwaitsGestures() {
		g.promptGestures(only(wizard))
	}
}

// makeGestures lets mind spells rewrite the gestures, and opens step 2: each
// wizard is shown what his own hands did, and chooses in secret.
func (g *Game) makeGestures() {
	for b, w := range g.gesturing {
		c := &w.choice
		c.gestures, c.forced = g.swayHands(b, w).Apply(c.gestures)
		c.witnesses = g.witnesses(b)
		w.last = c.gestures
		w.hands, c.offer = w.hands.After(c.gestures, w.spentLightning)
		w.surrendering = w.surrendering || hands.Surrenders(c.gestures)
		confide(g, duel.Gestured{Wizard: b.id, Gestures: c.gestures, Forced: c.forced}, only(b.id), everyone)
		g.askChoice(b.id, onSpells)
	}
}

// swayHands settles what a mind spell does to this set of a wizard's gestures.
func (g *Game) swayHands(b *being, w *wizard) hands.Binding {
	m := g.binding(b)
	if m == nil {
		return hands.Binding{}
	}
	if m.spell == duel.Confusion && !m.fixed {
		m.hand = duel.Left + duel.Hand(g.roll(2))
		m.gesture = hands.ConfusedGestures[g.roll(len(hands.ConfusedGestures))]
		if g.dice != nil {
			m.hand, m.gesture = g.dice.Gesture(b.id, m.hand, m.gesture)
		}
	}
	if m.spell == duel.Paralysis {
		w.paralysed = m.hand
	}
	m.fixed = m.permanent
	return hands.Binding{Spell: m.spell, Hand: m.hand, Gesture: m.gesture, Last: w.last}
}

// roll returns a number below n. It is worked out here, and not by rand.Rand,
// so that a seed gives the same duel with every version of Go.
func (g *Game) roll(n int) int {
	scaled, _ := bits.Mul64(g.rng.Uint64(), uint64(n))
	return int(scaled)
}

// revealGestures is step 3.
func (g *Game) revealGestures() {
	for b, w := range g.gesturing {
		c := &w.choice
		confide(g, duel.Gestured{Wizard: b.id, Gestures: c.gestures, Forced: c.forced}, everyone&^only(b.id), c.witnesses)
	}
	for b, w := range g.gesturing {
		g.commitChoice(b, w)
	}
}

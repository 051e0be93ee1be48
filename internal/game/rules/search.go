package rules

import (
	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// Players answers for every wizard in a search, where spelling questions out would cost
// too much. Its answers must be legal: they are not checked.
type Players interface {
	Gestures(wizard duel.ID) duel.Gestures
	// Confusion rolls the dice for a wizard whom it binds.
	Confusion(wizard duel.ID) (duel.Hand, duel.Gesture)
	CharmedGesture(charmer duel.ID) duel.Gesture
	Spells(wizard duel.ID, offer spells.Offer) spells.Pair
	Release(wizard duel.ID) bool
	// Claim picks the hand whose spell Delayed Effect or Permanency takes.
	Claim(claim spells.Claim) duel.Hand
	Subject(caster duel.ID, s duel.Spell, hand duel.Hand) duel.ID
	Element(wizard duel.ID) duel.Kind
	Hand(caster duel.ID, s duel.Spell, subject duel.ID) duel.Hand
	Victim(master, monster duel.ID) duel.ID
}

// PlaySet plays a set of gestures whose first questions are open, and goes on until the next set's are, or the duel is over.
func (g *Game) PlaySet(players Players) {
	for !g.BetweenSets() {
		for len(g.open) > 0 {
			p := g.open[len(g.open)-1]
			g.open = g.open[:len(g.open)-1]
			g.consult(players, p)
			g.followUp(p)
		}
		g.Advance()
	}
	g.Advance()
}

func (g *Game) consult(players Players, p Prompt) {
	switch choice := &g.wizard(p.Wizard).choice; p.topic {
	case onGestures:
		choice.gestures = players.Gestures(p.Wizard)
		if m := g.binding(g.being(p.Wizard)); m != nil && m.spell == duel.Confusion && !m.fixed {
			m.hand, m.gesture = players.Confusion(p.Wizard)
			m.fixed = true
		}
	case onCharmedGesture:
		g.binding(g.being(duel.ID(p.about))).gesture = players.CharmedGesture(p.Wizard)
	case onSpells:
		choice.spells = players.Spells(p.Wizard, choice.offer)
	case onRelease:
		choice.release = players.Release(p.Wizard)
	case onBank:
		choice.banked = players.Claim(g.bankClaim(p.Wizard))
	case onExtend:
		choice.extended = players.Claim(g.extendClaim(p.Wizard))
	case onSubjects:
		for c := range g.pending {
			if g.aimedNow(c, p.Wizard) {
				c.subject = players.Subject(p.Wizard, c.spell, c.hand)
			}
		}
	case onElement:
		g.casts[p.about].element = players.Element(p.Wizard)
	case onHand:
		c := &g.casts[p.about]
		c.binds = players.Hand(p.Wizard, c.spell, c.subject)
	case onVictims:
		for i := range g.attacks {
			if a := &g.attacks[i]; a.master == p.Wizard {
				a.victim = players.Victim(p.Wizard, a.monster)
			}
		}
	}
}

// Won reports whether a wizard is among the winners.
func (g *Game) Won(wizard duel.ID) bool { return g.winners.has(wizard) }

// Drawn reports whether the duel has ended with no winners.
func (g *Game) Drawn() bool { return g.over && g.winners == 0 }

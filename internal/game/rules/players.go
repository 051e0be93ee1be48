package rules

import (
	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// Players answers for every wizard in a search, where building a [duel.Question] would cost
// too much. Its answers must be legal, since they are not checked.
type Players interface {
	// Gestures returns the gestures that a wizard picks.
	Gestures(wizard duel.ID) duel.Gestures
	// Confusion returns the hand and gesture that Confusion forces on a wizard, in place of a random roll.
	Confusion(wizard duel.ID) (duel.Hand, duel.Gesture)
	// Orders returns a wizard's orders, under rules that take them at once. They must not change until the set of
	// gestures is over. The remaining methods are for the classic rules.
	Orders(wizard duel.ID) *duel.Orders

	// CharmedGesture returns the gesture that a charmer picks for the hand that he has charmed.
	CharmedGesture(charmer duel.ID) duel.Gesture
	// Spells returns which of the completed spells a wizard casts.
	Spells(wizard duel.ID, offer spells.Offer) spells.Pair
	// Release reports whether a wizard releases his banked spell.
	Release(wizard duel.ID) bool
	// Claim returns the hand whose spell Delayed Effect or Permanency takes.
	Claim(claim spells.Claim) duel.Hand
	// Subject returns the subject of the spell that a hand casts.
	Subject(caster duel.ID, s duel.Spell, hand duel.Hand) duel.ID
	// Element returns the kind of elemental that is summoned for a wizard.
	Element(wizard duel.ID) duel.Kind
	// Hand returns which of the subject's hands Charm Person or Paralysis binds.
	Hand(caster duel.ID, s duel.Spell, subject duel.ID) duel.Hand
	// Victim returns whom a monster attacks.
	Victim(master, monster duel.ID) duel.ID
}

// PlaySet plays one set of gestures, taking every answer from players. The set's first questions
// must be open. It returns when the next set's first questions are open, or the duel is over.
func (g *Game) PlaySet(players Players) {
	for !g.BetweenSets() {
		for len(g.prompts) > 0 {
			p := g.prompts.pop()
			askPlayers(g, players, p)
			g.promptAfter(p)
		}
		g.Advance()
	}
	g.Advance()
}

// askPlayers writes the players' answer to a prompt into the game's state, as [Game.Answer] does with a duel.Answer.
func askPlayers(g *Game, players Players, p Prompt) {
	switch p.topic {
	case topicGestures:
		g.roster.wizard(p.Wizard).move.gestures = players.Gestures(p.Wizard)
		b := g.roster.being(p.Wizard)
		m := b.activeMindSpell(g.now)
		if g.rules.TakesOrders() {
			recordOrders(g, p.Wizard, players.Orders(p.Wizard))
			m = b.bindingMindSpell(g.now)
		}
		if m.isUnfixed(duel.Confusion) {
			m.hand, m.gesture = players.Confusion(p.Wizard)
			m.fixed = true // This stops the referee from rolling again.
		}
	case topicCharmedGesture:
		g.roster.beings[p.index].activeMindSpell(g.now).gesture = players.CharmedGesture(p.Wizard)
	case topicChoice:
		switch choice := &g.roster.wizard(p.Wizard).move.choice; p.decision {
		case spells.DecideSpells:
			choice.Spells = players.Spells(p.Wizard, choice.Offer)
		case spells.DecideRelease:
			choice.Release = players.Release(p.Wizard)
		case spells.DecideBank:
			choice.BankedHand = players.Claim(choice.BankClaim())
		case spells.DecideExtend:
			choice.ExtendedHand = players.Claim(choice.ExtendClaim())
		default:
			for c := range g.casts.pending {
				if c.isFrom(p.Wizard, g.now.phase) {
					c.subject = players.Subject(p.Wizard, c.spell, c.hand)
				}
			}
		}
	case topicElement:
		g.casts[p.index].element = players.Element(p.Wizard)
	case topicHand:
		c := &g.casts[p.index]
		c.boundHand = players.Hand(p.Wizard, c.spell, c.subject)
	case topicVictims:
		for i := range g.attacks {
			if a := &g.attacks[i]; a.orderedBy == p.Wizard {
				a.victim = players.Victim(p.Wizard, a.monster)
			}
		}
	}
}

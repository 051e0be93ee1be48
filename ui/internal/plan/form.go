package plan

import (
	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
)

// A form presents one question to the player, and works out its answer from the plan's
// choices. It keeps no state of its own, and so is made afresh whenever it is needed.
type form interface {
	// instruction tells the player what he is asked.
	instruction() narrate.Phrase
	// fields returns the controls with which the player changes the answer.
	fields() []Field
	// answer returns the answer as it is planned at present.
	answer() duel.Answer
	// addTo writes the answer into a plan, if the question is of a kind that a plan can answer.
	addTo(plan *duel.Plan)
}

// newForm returns the form for a question.
func newForm(p *Plan, q duel.Question) form {
	switch ask := q.Ask.(type) {
	case duel.AskGestures:
		if ask.Orders != nil {
			return newOrdersForm(p, ask.Orders)
		}
		return gesturesForm{plan: p}
	case duel.AskCharmedGesture:
		return charmForm{plan: p, ask: ask}
	case duel.AskSpells:
		return spellsForm{plan: p, offer: spells.OfferIn(ask)}
	case duel.AskRelease:
		return releaseForm{plan: p, ask: ask}
	case duel.AskBank:
		return bankForm{plan: p, ask: ask, usual: q.Usual}
	case duel.AskExtend:
		return extendForm{plan: p, ask: ask}
	case duel.AskSubjects:
		return subjectsForm{plan: p, ask: ask, usual: q.Usual}
	case duel.AskElement:
		return elementForm{plan: p, question: q}
	case duel.AskHand:
		return handForm{plan: p, ask: ask}
	case duel.AskVictims:
		return victimsForm{plan: p, ask: ask, usual: q.Usual}
	default:
		return gesturesForm{plan: p}
	}
}

// handOrLeft returns the hand that the player chose, or the left, which is the usual answer, if he chose none.
func handOrLeft(chosen duel.Hand) duel.Hand {
	if chosen == duel.NoHand {
		return duel.Left
	}
	return chosen
}

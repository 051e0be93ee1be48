package damage

import (
	"slices"

	"spellcast/duel"
)

// A Dealer is one wizard, with the damage that his spells, stabs and monsters did to wizards.
type Dealer struct {
	// Wizard is Nobody for the elementals, the monsters that served nobody, and the casters who were not seen.
	Wizard duel.ID
	// Dealt holds the damage to other wizards, and SelfInflicted that to the dealer himself. Each has the greatest
	// first.
	Dealt, SelfInflicted []Total
}

// DealtBy returns the damage that a wizard has done or, for Nobody, the damage that no wizard is known to have done.
func (l *Ledger) DealtBy(wizard duel.ID) Dealer {
	var dealt, selfInflicted []Total
	for victim := range l.accounts {
		for _, total := range l.accounts[victim].totals {
			switch {
			case total.Wizard != wizard:
			case duel.ID(victim) == wizard:
				selfInflicted = addTo(selfInflicted, total)
			default:
				dealt = addTo(dealt, total)
			}
		}
	}
	return Dealer{Wizard: wizard, Dealt: greatestFirst(dealt), SelfInflicted: greatestFirst(selfInflicted)}
}

// Sum returns the amounts of the totals, added up.
func Sum(totals []Total) int {
	sum := 0
	for _, total := range totals {
		sum += total.Amount
	}
	return sum
}

// DecidingFall returns the fall that ended a finished duel, which is the latest among the losers. Of several in one
// set of gestures, it prefers a death, and then the viewer's own. It returns false if the duel ran out of turns.
func (l *Ledger) DecidingFall(view *duel.View) (deciding Fall, ok bool) {
	isAlive := func(wizard duel.Being) bool { return wizard.State == duel.Alive }
	if len(view.Winners) == 0 && slices.ContainsFunc(view.Wizards(), isAlive) {
		return Fall{}, false
	}
	rank := func(fall Fall) []int {
		return []int{fall.Set, oneIf(fall.State == duel.Dead), oneIf(fall.Wizard == view.You)}
	}
	for _, fall := range l.falls {
		if !slices.Contains(view.Winners, fall.Wizard) && (!ok || slices.Compare(rank(fall), rank(deciding)) >= 0) {
			deciding, ok = fall, true
		}
	}
	return deciding, ok
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// Package forecast describes the most that a wizard can lose in the coming set of gestures. Package worstcase works
// that out with the referee, which the board must not import.
package forecast

import (
	"cmp"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
)

// A Move is what the viewer means to do in the coming set of gestures.
type Move struct {
	Gestures duel.Gestures
	// Plan decides the questions that follow. Any that it leaves open get the usual answer.
	Plan duel.Plan
	// Charmed holds the gesture that the viewer picks for each wizard whom he has charmed.
	Charmed map[duel.ID]duel.Gesture
	// Orders holds all his other decisions under rules that take them at once, and is nil under the classic rules.
	// Plan then only describes the spells that he expects to cast, and the beings that they are aimed at.
	Orders *duel.Orders
}

// With returns a move with other gestures and spells, which go to their usual subjects. It releases nothing, and keeps
// what the move decides for monsters and for bound hands.
func (m Move) With(picked duel.Gestures, pair spells.Pair) Move {
	other := Move{Gestures: picked, Plan: duel.Plan{Spells: pair, Victims: m.Plan.Victims}, Charmed: m.Charmed}
	if m.Orders != nil {
		other.Orders = &duel.Orders{Spells: pair, Victims: m.Orders.Victims, Bindings: m.Orders.Bindings}
	}
	return other
}

// OrderedMove returns the move in which the viewer picks some gestures and gives some orders, under rules that take
// them at once. Nil orders leave everything to the usual answers.
func OrderedMove(view *duel.View, picked duel.Gestures, orders *duel.Orders) Move {
	move := Move{Gestures: picked, Orders: cmp.Or(orders, &duel.Orders{})}
	state := rulesets.HandState(view, view.You)
	state = rulesets.OrderedHandState(view, view.You, state, orders)
	made, _ := state.Next().Apply(picked)
	move.Plan.Spells = state.After(made).Completed().Fill(move.Orders.Spells)
	for hand := duel.Left; hand <= duel.Right; hand++ {
		spell, casting := move.Plan.Spells.Of(hand), spells.CastingHandsAfter(made, move.Plan.Spells, hand)
		target := OrderedTarget(view, move.Orders, spell, hand)
		if casting != duel.NoHand && move.Orders.Bank != hand && target.Hand == duel.NoHand {
			planned := duel.PlannedSubject{Spell: spell, Hand: casting, Subject: target.Being}
			move.Plan.Subjects = append(move.Plan.Subjects, planned)
		}
	}
	return move
}

// OrderedTarget returns the target that the viewer's orders give to a spell of one of his hands.
func OrderedTarget(view *duel.View, orders *duel.Orders, spell duel.Spell, hand duel.Hand) duel.Target {
	if ordered := orders.Subjects.Of(hand); ordered != nil && !spells.IsStorm(spell) {
		return *ordered
	}
	return duel.Target{Being: spells.UsualSubject(spells.RosterOf(view), view.You, spell)}
}

// A Forecast says how badly a move can turn out.
type Forecast struct {
	// Worst is the most hit points that the viewer can lose. It is all that he has if he can die.
	Worst int
	// Lethal is true if the viewer can die.
	Lethal bool
	// Exact is true if the worst can really happen. Otherwise Worst and Lethal are only upper bounds.
	Exact bool
	// Safer is the move with the smallest worst case, or nil if none has a smaller one than Worst.
	Safer *Alternative

	// Under rules whose haste turns follow the normal turn, Worst also covers one haste turn or stopped turn that other
	// wizards take before the viewer gestures again.

	// CountsExtraTurn is true if that extra turn has added to Worst.
	CountsExtraTurn bool
	// OmitsExtraTurns is true if other wizards may take extra turns that Worst does not cover.
	OmitsExtraTurns bool
}

// An Alternative is another move, whose spells go to their usual subjects.
type Alternative struct {
	Gestures duel.Gestures
	Spells   spells.Pair
	// Worst is as in [Forecast].
	Worst int
}

// IsPossible reports whether there is anything to forecast: the viewer is about to gesture, in a set whose spells land.
func IsPossible(view *duel.View) bool {
	holdsSpells := rulesets.Of(view).HoldsSpellsIn(view.Now().Phase)
	return view.You != duel.Nobody && views.AwaitsGestures(view, view.You) && !holdsSpells
}

// Added returns the spells that one pair has and an earlier pair lacks.
func Added(before, after spells.Pair) []duel.Spell {
	added := spells.SetOf(after.Left, after.Right) &^ spells.SetOf(duel.NoSpell, before.Left, before.Right)
	return added.List()
}

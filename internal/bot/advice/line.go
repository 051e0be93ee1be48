package advice

import (
	"maps"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
)

// A Move is what one wizard decides in one set of gestures.
type Move struct {
	// Gestures are those that the wizard picks. A mind spell may change them.
	Gestures duel.Gestures
	// Spells lists the spells that the wizard casts or releases, with their subjects.
	Spells []spells.AimedSpell
	// Charmed holds the gesture that the wizard picks for each wizard whom he has charmed.
	Charmed map[duel.ID]duel.Gesture
	// Victims holds the victims of the wizard's monsters.
	Victims []duel.PlannedVictim
	// BoundHand is the hand that the wizard names for his Paralysis or Charm Person, or NoHand.
	BoundHand duel.Hand
	// Orders is all of the move but its gestures, under rules that take all orders at once. Spells then only describes
	// it. If Orders is nil under those rules, the wizard gives the orders that the other fields call for.
	Orders *duel.Orders
}

// A Line is one way in which a duel can go on from a view. It ends once every living wizard has made his moves, and
// their spells have landed. Whatever the moves leave open is settled as follows:
//
//   - a wizard who has no move left picks no gestures;
//   - a spell that no move lists is banked if it can be, and is otherwise aimed at nobody;
//   - a charmed hand does what its owner picks, and Confusion changes nothing that matters;
//   - enemy monsters and confused monsters attack the viewer, and the monsters of team-mates attack nobody;
//   - the viewer's monsters attack their usual victims, or nobody if that would be the viewer;
//   - any other question gets its usual answer.
//
// Under rules that take all orders at once, these differ:
//
//   - a move that has Orders gives exactly those, and any other move banks nothing;
//   - the viewer's monsters, and those whose master is out, keep their standing victims;
//   - the hand that a wizard's first move binds is named with his later moves. Any other hand that has to be named is
//     the BoundHand of its owner's Secrets, or else the left;
//   - a maladroit wizard who picks nothing for his right hand makes the gesture of his left.
type Line struct {
	View *duel.View
	// Secrets holds what the line supposes of each wizard, in seat order.
	Secrets []rules.Secrets
	// InMidSet says that the line begins with the monsters' attacks in the view's current set, and not with gestures.
	// The viewer's first move then belongs to that set, and the other wizards' first moves to their next.
	InMidSet bool
	// Moves holds each wizard's moves in order. The victims and the bound hand of a wizard's first move last for
	// the whole line.
	Moves map[duel.ID][]Move
}

// with returns a copy of the line in which a wizard makes those moves.
func (l Line) with(wizard duel.ID, moves ...Move) Line {
	l.Moves = maps.Clone(l.Moves)
	if l.Moves == nil {
		l.Moves = map[duel.ID][]Move{}
	}
	l.Moves[wizard] = moves
	return l
}

// then returns a copy of the line in which a wizard makes those moves after the moves that he already has.
func (l Line) then(wizard duel.ID, moves ...Move) Line {
	return l.with(wizard, slices.Concat(l.Moves[wizard], moves)...)
}

// firstMove returns a wizard's first move, or the zero Move if he has none.
func (l Line) firstMove(wizard duel.ID) Move {
	if len(l.Moves[wizard]) == 0 {
		return Move{}
	}
	return l.Moves[wizard][0]
}

// newGame returns the game at the beginning of the line.
func (l Line) newGame() *rules.Game {
	if l.InMidSet {
		return rules.FromViewAtAttacks(l.View, l.Secrets)
	}
	return rules.FromView(l.View, l.Secrets)
}

// planned returns the move in the form that the search weighs.
func (m Move) planned() spells.PlannedTurn {
	return spells.PlannedTurn{Gestures: m.Gestures, Spells: m.Spells, Orders: m.Orders}
}

// holdsSpellsNow reports whether the spells of the current set of a view are held, to land in the next set.
func holdsSpellsNow(view *duel.View) bool { return rulesets.Of(view).HoldsSpellsIn(view.Now().Phase) }

// pair returns the spells that the move's hands cast.
func (m Move) pair() spells.Pair {
	var pair spells.Pair
	for _, aimed := range m.Spells {
		pair = pair.With(aimed.Hand, aimed.Spell)
	}
	return pair
}

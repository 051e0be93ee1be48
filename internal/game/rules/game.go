// Package rules is the referee: a pure state machine that says which questions
// are open, takes their answers and reports events. The same setup and answers
// always give the same duel, in whatever order the answers arrive.
//
//	game, err := rules.New(setup)
//	for !game.Over() {
//		game.Advance()
//		for len(game.Open()) > 0 {
//			game.Pass(game.Open()[0]) // or Answer
//		}
//	}
package rules

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"spellcast/duel"
)

// Version goes up whenever the same answers could give another duel than before.
const Version = 1

// DefaultLimit is the turn after which a duel is drawn, unless its setup says otherwise.
const DefaultLimit = 200

// A Setup is all that is settled before a duel begins.
type Setup struct {
	Seats []duel.Seat
	// Limit is the turn after which the duel is drawn; 0 means DefaultLimit.
	Limit int
	Seed  uint64
	// Dice, if not nil, may overrule the rolls that come from the seed.
	Dice Dice
	// Silent switches events off, as they are in a copy.
	Silent bool
}

// Dice lets a script or a record dictate Confusion's rolls, and note them. Each method is given what
// the seed rolled, and returns what is to count.
type Dice interface {
	Gesture(wizard duel.ID, hand duel.Hand, gesture duel.Gesture) (duel.Hand, duel.Gesture)
	Victim(monster duel.ID, legal []duel.ID, victim duel.ID) duel.ID
}

// A Game is the whole state of one duel. It is not safe for concurrent use.
type Game struct {
	scalars
	// beings holds the wizards in seat order, then the monsters. wizards runs beside its start.
	beings  []being
	wizards []wizard
	// casts and attacks are those of the turn in progress.
	casts   []cast
	attacks []attack
	open    []Prompt
	log     *log // nil when events are off
}

// scalars is the part of a Game that assignment copies.
type scalars struct {
	limit int
	dice  Dice
	rng   rand.PCG

	turn  int
	phase duel.Phase
	// steps is what remains of the schedule of the current set of gestures.
	steps []step
	// gesturers are the wizards who make that set.
	gesturers Audience
	// storm is the one that rages in this turn.
	storm duel.Spell

	forfeited Audience
	over      bool
	winners   Audience
}

// New returns a duel that is about to begin, or says why there can be none.
func New(setup Setup) (*Game, error) {
	if err := setup.check(); err != nil {
		return nil, err
	}
	g := &Game{scalars: scalars{limit: setup.Limit, dice: setup.Dice}}
	if g.limit == 0 {
		g.limit = DefaultLimit
	}
	g.rng.Seed(setup.Seed, 0x5be11ca57)
	for i, seat := range setup.Seats {
		g.beings = append(g.beings, being{id: duel.ID(i + 1), hp: duel.Wizard.MaxHP()})
		g.wizards = append(g.wizards, wizard{team: seat.Team})
	}
	if !setup.Silent {
		g.log = &log{}
	}
	tell(g, duel.Started{Seats: slices.Clone(setup.Seats), Limit: g.limit})
	return g, nil
}

func (s Setup) check() error {
	if n := len(s.Seats); n < 2 || n > duel.MaxWizards {
		return fmt.Errorf("a duel needs 2 to %d wizards, not %d", duel.MaxWizards, n)
	}
	if !slices.ContainsFunc(s.Seats, func(seat duel.Seat) bool { return seat.Team == 0 || seat.Team != s.Seats[0].Team }) {
		return errors.New("every wizard is on the same team")
	}
	if s.Limit < 0 {
		return errors.New("the turn limit is negative")
	}
	return nil
}

// CopyFrom makes g a copy of another game, with events off. It reuses g's
// memory, so that a search which keeps its copies allocates nothing.
func (g *Game) CopyFrom(from *Game) {
	g.scalars = from.scalars
	g.beings = append(g.beings[:0], from.beings...)
	g.wizards = append(g.wizards[:0], from.wizards...)
	g.casts = append(g.casts[:0], from.casts...)
	g.attacks = append(g.attacks[:0], from.attacks...)
	g.open = append(g.open[:0], from.open...)
	g.log = nil
}

// Advance plays on until a question is open or a set of gestures is finished.
// Between two sets it begins the next.
func (g *Game) Advance() {
	if g.BetweenSets() && !g.over {
		g.steps = g.scheduleNext()
	}
	for g.passForForfeited(); len(g.open) == 0 && len(g.steps) > 0; g.passForForfeited() {
		next := g.steps[0]
		g.steps = g.steps[1:]
		next(g)
	}
}

// BetweenSets reports whether no set of gestures is in progress.
func (g *Game) BetweenSets() bool { return len(g.steps) == 0 }

// Over reports whether the duel has ended.
func (g *Game) Over() bool { return g.over }

// Winners returns the wizards who won. It is empty for a draw, and until the duel is over.
func (g *Game) Winners() []duel.ID {
	winners := []duel.ID{}
	for i := range g.wizards {
		if id := duel.ID(i + 1); g.winners.has(id) {
			winners = append(winners, id)
		}
	}
	return winners
}

// Turn returns the number and phase of the latest set of gestures.
func (g *Game) Turn() (int, duel.Phase) { return g.turn, g.phase }

// MakesGestures reports whether a wizard makes the latest set of gestures.
func (g *Game) MakesGestures(wizard duel.ID) bool { return g.gesturers.has(wizard) }

// Forfeited reports whether a wizard has given up his seat.
func (g *Game) Forfeited(wizard duel.ID) bool { return g.forfeited.has(wizard) }

// Forfeit gives up a wizard's seat. From the next Advance he gives the usual
// answers, and he leaves in the next reckoning.
func (g *Game) Forfeit(wizard duel.ID) {
	if !g.Forfeited(wizard) && !g.over {
		g.forfeited |= only(wizard)
		tell(g, duel.Forfeited{Wizard: wizard})
	}
}

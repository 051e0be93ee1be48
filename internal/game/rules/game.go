package rules

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
)

// Version goes up whenever a change to the rules could make the same answers give a different duel.
const Version = 1

// DefaultLimit is the turn after which a duel is drawn, unless its setup says otherwise.
const DefaultLimit = 200

// A Setup is everything that is decided before a duel begins.
type Setup struct {
	Seats []duel.Seat
	// Rules is nil for the classic rules.
	Rules *rulesets.Ruleset
	// Limit is the turn after which the duel is drawn; 0 means DefaultLimit.
	Limit int
	// Seed decides the duel's random rolls.
	Seed uint64
	// Dice, if not nil, may overrule the rolls that come from the seed.
	Dice Dice
	// Silent switches events off, as [Game.CopyFrom] does.
	Silent bool
}

// validate returns an error if no duel can be played with the setup.
func (s Setup) validate() error {
	if n := len(s.Seats); n < 2 || n > duel.MaxWizards {
		return fmt.Errorf("a duel needs 2 to %d wizards, not %d", duel.MaxWizards, n)
	}
	isOffFirstTeam := func(seat duel.Seat) bool { return seat.Team == 0 || seat.Team != s.Seats[0].Team }
	if !slices.ContainsFunc(s.Seats, isOffFirstTeam) {
		return errors.New("every wizard is on the same team")
	}
	if s.Limit < 0 {
		return errors.New("the turn limit is negative")
	}
	return nil
}

// A Game is the whole state of one duel. It is not safe for concurrent use.
type Game struct {
	progress

	// CopyFrom must copy each of these by hand, since they hold slices that the steps change.
	roster  roster
	casts   castList
	attacks []attack
	prompts promptList
	// orders has an element for each wizard under rules that take [duel.Orders], and is empty otherwise.
	orders []givenOrders

	// log is nil when events are off.
	log *eventLog
}

// progress is the part of a Game that a plain assignment copies.
type progress struct {
	rules   *rulesets.Ruleset
	variant *variant
	// limit is the turn after which the duel is drawn.
	limit  int
	roller roller

	now moment
	// steps is the steps of the current set of gestures that have yet to run. It is a tail of
	// one of the lists in schedule.go, which nothing changes.
	steps []step
	// gesturers are the wizards who make the current set of gestures.
	gesturers ViewerSet
	// storm is the storm that rages in this set of gestures, or NoSpell.
	storm duel.Spell

	// hasHadHasteTurn is true once a haste turn has followed the normal turn, under the Warlocks rules.
	hasHadHasteTurn bool

	forfeited ViewerSet
	over      bool
	winners   ViewerSet
}

// New returns a duel that is about to begin, or an error if the setup is invalid.
func New(setup Setup) (*Game, error) {
	if err := setup.validate(); err != nil {
		return nil, err
	}
	g := newGame(cmp.Or(setup.Rules, rulesets.Classic), len(setup.Seats))
	g.limit = limitOrDefault(setup.Limit)
	g.roller = newRoller(setup.Seed, setup.Dice)
	for i, seat := range setup.Seats {
		g.roster.beings = append(g.roster.beings, being{id: duel.ID(i + 1), hp: g.rules.StartingHP(duel.Wizard)})
		g.roster.wizards = append(g.roster.wizards, wizard{team: seat.Team})
	}
	if !setup.Silent {
		g.log = &eventLog{}
	}
	emit(g.log, duel.Started{Seats: slices.Clone(setup.Seats), Limit: g.limit, Rules: g.rules.Name()})
	return g, nil
}

// newGame returns a game with no beings yet, and with room for the orders of so many wizards if the rules take any.
func newGame(ruleset *rulesets.Ruleset, wizards int) *Game {
	g := &Game{progress: progress{rules: ruleset, variant: variants[ruleset.Variant()]}}
	if ruleset.TakesOrders() {
		g.orders = make([]givenOrders, wizards)
	}
	return g
}

func limitOrDefault(limit int) int {
	if limit == 0 {
		return DefaultLimit
	}
	return limit
}

// CopyFrom makes g a copy of another game, with events off. It reuses g's
// memory, so a search that keeps its copies allocates nothing.
func (g *Game) CopyFrom(from *Game) {
	g.progress = from.progress
	g.roster.beings = append(g.roster.beings[:0], from.roster.beings...)
	g.roster.wizards = append(g.roster.wizards[:0], from.roster.wizards...)
	g.casts = append(g.casts[:0], from.casts...)
	g.attacks = append(g.attacks[:0], from.attacks...)
	g.prompts = append(g.prompts[:0], from.prompts...)
	g.orders = append(g.orders[:0], from.orders...)
	g.log = nil
}

// Advance plays on until a question is open or a set of gestures is finished.
// If it is called between two sets, it begins the next set.
func (g *Game) Advance() {
	if g.BetweenSets() && !g.over {
		beginSet(g)
	}
	for {
		if g.forfeited != 0 {
			g.passForForfeited()
		}
		if len(g.prompts) > 0 || len(g.steps) == 0 {
			return
		}
		runStep := g.steps[0]
		g.steps = g.steps[1:]
		runStep(g)
	}
}

// BetweenSets reports whether no set of gestures is in progress.
func (g *Game) BetweenSets() bool { return len(g.steps) == 0 }

// Turn returns the turn number and phase of the latest set of gestures.
func (g *Game) Turn() (int, duel.Phase) { return g.now.turn, g.now.phase }

// MakesGestures reports whether a wizard takes part in the latest set of gestures.
func (g *Game) MakesGestures(wizard duel.ID) bool { return g.gesturers.has(wizard) }

// TakeEntries returns the entries that have been logged since it was last called. It returns nil if events are off.
func (g *Game) TakeEntries() []Entry { return g.log.take() }

// Over reports whether the duel has ended.
func (g *Game) Over() bool { return g.over }

// Drawn reports whether the duel has ended with no winners.
func (g *Game) Drawn() bool { return g.over && g.winners == 0 }

// Won reports whether a wizard is among the winners.
func (g *Game) Won(wizard duel.ID) bool { return g.winners.has(wizard) }

// Winners returns the wizards who won. The slice is empty, but not nil, for a draw and until the duel is over.
func (g *Game) Winners() []duel.ID {
	winners := []duel.ID{}
	for id := range g.roster.wizardIDs {
		if g.Won(id) {
			winners = append(winners, id)
		}
	}
	return winners
}

// Forfeited reports whether a wizard has given up his seat.
func (g *Game) Forfeited(wizard duel.ID) bool { return g.forfeited.has(wizard) }

// Forfeit gives up a wizard's seat. From the next Advance his questions get their usual
// answers, and he leaves the duel in the next reckoning.
func (g *Game) Forfeit(wizard duel.ID) {
	if g.Forfeited(wizard) || g.over {
		return
	}
	g.forfeited |= only(wizard)
	emit(g.log, duel.Forfeited{Wizard: wizard})
}

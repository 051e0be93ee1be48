// Package referee plays whole duels for the tests of packages above the rules.
package referee

import (
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/rules"
)

// An Answerer answers for one wizard from his view.
type Answerer interface {
	Answer(*duel.View, duel.Question) duel.Answer
}

// Play referees a whole duel, in which every answer must be legal, and returns
// each wizard's last view. Watch, if not nil, sees each event just before a view does.
func Play(tb testing.TB, setup rules.Setup, players []Answerer, watch func(*duel.View, duel.Event)) []duel.View {
	tb.Helper()
	game, err := rules.New(setup)
	if err != nil {
		tb.Fatal(err)
	}
	views := make([]duel.View, len(players))
	for !game.Over() || !game.BetweenSets() {
		game.Advance()
		for _, entry := range game.TakeEntries() {
			for i := range views {
				if e := entry.SeenBy(duel.ID(i + 1)); e != nil && err == nil {
					if watch != nil {
						watch(&views[i], e)
					}
					err = views[i].Apply(e)
				}
			}
		}
		for len(game.OpenPrompts()) > 0 && err == nil {
			p := game.OpenPrompts()[0]
			err = game.Answer(p, players[p.Wizard-1].Answer(&views[p.Wizard-1], game.Question(p)))
		}
		if err != nil {
			tb.Fatalf("seed %d: %v", setup.Seed, err)
		}
	}
	return views
}

package prover_test

import (
	"context"
	"errors"
	"reflect"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/record"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/solo/puzzle/prover"
	"spellcast/internal/testutil/referee"
)

// The random matches have take-backs, plans, passes and forfeits.
func TestAHistoryRepeatsItsDuel(t *testing.T) {
	checked := 0
	for seed := range uint64(30) {
		m, _ := referee.RandomMatch(t, seed)
		r, err := record.ParseNamed("the match", m.Record().Bytes())
		if err != nil {
			t.Fatal(err)
		}
		history, err := prover.HistoryOf(r, m.Turn()/2)
		if err != nil {
			continue
		}
		checked++
		game, entries := history.Game()
		if turn, _ := game.Turn(); turn != m.Turn()/2 || !reflect.DeepEqual(entries, m.Entries()[:len(entries)]) {
			t.Errorf("seed %d: the history differs from the duel", seed)
		}
	}
	if checked < 5 {
		t.Errorf("only %d duels were of two wizards", checked)
	}
}

func TestASearchStopsAtItsLimitOrWhenItIsCancelled(t *testing.T) {
	ruleset, err := rulesets.Parse("classic,hp=2")
	if err != nil {
		t.Fatal(err)
	}
	game, err := rules.New(rules.Setup{Seats: []duel.Seat{{Name: "A"}, {Name: "B"}}, Rules: ruleset})
	if err != nil {
		t.Fatal(err)
	}
	game.Advance()
	goal := prover.Goal{Player: 1, Survive: true, Turns: 3}
	p := prover.New(ruleset)
	p.MaxSets = 100
	if _, err := p.Prove(t.Context(), game, goal); !errors.Is(err, prover.ErrTooLarge) || p.Sets() > p.MaxSets+1 {
		t.Errorf("got %v after %d sets", err, p.Sets())
	}
	p.MaxSets = 0
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := p.Prove(cancelled, game, goal); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

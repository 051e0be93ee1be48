package referee

import (
	"math/rand/v2"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/match"
	"spellcast/internal/game/record"
	"spellcast/internal/testutil/dueltest"
)

// RandomMatch plays a whole duel with every kind of move in it, and returns those.
func RandomMatch(tb testing.TB, seed uint64) (m *match.Match, moves []record.Move) {
	tb.Helper()
	rng := rand.New(rand.NewPCG(seed, 2))
	header := record.Header{Began: time.Date(2026, 12, 25, 9, 30, 0, 0, time.UTC), Seed: seed<<60 + 1, Limit: 30}
	var players []*dueltest.Player
	for _, seat := range dueltest.Seats(rng) {
		header.Seats = append(header.Seats, record.Seat{Name: "Zoë " + seat.Name, Place: duel.Place{Team: seat.Team}})
		players = append(players, dueltest.NewPlayer(rng.Uint64()))
	}
	m, err := match.New(tb.TempDir(), header)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(m.Record().Close)
	for !m.Over() {
		q := m.OpenQuestions()[rng.IntN(len(m.OpenQuestions()))]
		move := record.Move{Kind: record.Answer, Wizard: q.Wizard, Question: q.ID}
		switch n := rng.IntN(200); {
		case n == 0:
			move = record.Move{Kind: record.Forfeit, Wizard: q.Wizard}
		case n < 20:
			move = record.Move{Kind: record.TakeBack, Wizard: duel.ID(1 + rng.IntN(len(players)))}
		case n < 25:
			move.Late = true
		default:
			move.Answer = new(players[q.Wizard-1].Answer(nil, q.Question))
		}
		if err := m.Play(move); err == nil {
			moves = append(moves, move)
		} else if move.Kind != record.TakeBack {
			tb.Fatalf("seed %d: %v", seed, err)
		}
	}
	return m, moves
}

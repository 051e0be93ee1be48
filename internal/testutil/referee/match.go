package referee

import (
	"math/rand/v2"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/match"
	"spellcast/internal/game/record"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/testutil/dueltest"
)

// RandomMatch plays a whole duel of random moves of every kind, with its record in a temporary directory.
// It returns the finished match and the moves that were accepted.
func RandomMatch(tb testing.TB, seed uint64) (*match.Match, []record.Input) {
	tb.Helper()
	return RandomMatchBy(tb, rulesets.Classic, seed)
}

// RandomMatchBy is like [RandomMatch], for any rule set.
func RandomMatchBy(tb testing.TB, ruleset *rulesets.Ruleset, seed uint64) (*match.Match, []record.Input) {
	tb.Helper()
	rng := rand.New(rand.NewPCG(seed, 2))
	header := record.Header{Began: time.Date(2026, 12, 25, 9, 30, 0, 0, time.UTC), Seed: seed<<60 + 1, Limit: 30}
	header.Ruleset = ruleset.Name()
	var players []*dueltest.Player
	for _, seat := range dueltest.Seats(rng) {
		header.Seats = append(header.Seats, record.Seat{Name: "Zoë " + seat.Name, Place: duel.Place{Team: seat.Team}})
		players = append(players, dueltest.NewPlayerOf(ruleset.Spells(), rng.Uint64()))
	}
	m, err := match.New(tb.TempDir(), header)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(m.Record().Close)

	var moves []record.Input
	for !m.Over() {
		move := randomMove(rng, m.OpenQuestions(), players)
		err := m.Play(move)
		if err == nil {
			moves = append(moves, move)
		} else if move.Kind != record.TakeBack { // a wizard who is picked at random often has nothing to take back
			tb.Fatalf("seed %d: %v", seed, err)
		}
	}
	return m, moves
}

// randomMove picks one of the open questions and returns a move. Of 200 moves, about 1 is a forfeit,
// 19 take back some wizard's gestures, 5 let the question's time run out, and the rest are the player's answers.
func randomMove(rng *rand.Rand, open []match.Question, players []*dueltest.Player) record.Input {
	q := open[rng.IntN(len(open))]
	switch roll := rng.IntN(200); {
	case roll == 0:
		return record.Input{Kind: record.Forfeit, Wizard: q.Wizard}
	case roll < 20:
		return record.Input{Kind: record.TakeBack, Wizard: duel.ID(1 + rng.IntN(len(players)))}
	case roll < 25:
		return record.Input{Kind: record.Answer, Wizard: q.Wizard, Question: q.ID, Late: true}
	default:
		answer := players[q.Wizard-1].Answer(nil, q.Question)
		return record.Input{Kind: record.Answer, Wizard: q.Wizard, Question: q.ID, Answer: &answer}
	}
}

package bot_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/dueltest"
	"spellcast/internal/dueltest/referee"
	"spellcast/internal/reading"
	"spellcast/internal/rules"
)

// A trickster plays at random, but gives every hand that it charms a palm.
type trickster struct{ *dueltest.Player }

func (p trickster) Answer(v *duel.View, q duel.Question) duel.Answer {
	if _, charm := q.Ask.(duel.AskCharmedGesture); charm {
		return duel.Answer{Gesture: duel.Palm}
	}
	return p.Player.Answer(v, q)
}

func TestItAnswersLegallyAndNeverSurrenders(t *testing.T) {
	forced := 0
	for seed := range uint64(150) {
		seats := dueltest.Seats(rand.New(rand.NewPCG(seed, 0)))
		players := []referee.Answerer{bot.Apprentice.New(seed)}
		for i := range seats[1:] {
			players = append(players, trickster{dueltest.NewPlayer(seed*8 + uint64(i))})
		}
		referee.Play(t, rules.Setup{Seats: seats, Seed: seed}, players, func(v *duel.View, e duel.Event) {
			if made, ok := e.(duel.Gestured); ok && v.You == 1 && made.Wizard == 1 {
				if reading.Surrenders(made.Gestures) {
					t.Fatalf("seed %d: it surrenders in turn %d", seed, v.Now().Turn)
				}
				if made.Forced != duel.NoHand {
					forced++
				}
			}
		})
	}
	if forced < 50 {
		t.Errorf("its hands were forced only %d times", forced)
	}
}

func TestItBuildsRealSpellsAndWins(t *testing.T) {
	const duels = 100
	wins, long := 0, map[duel.Spell]bool{}
	for seed := range uint64(duels) {
		players := []referee.Answerer{bot.Apprentice.New(seed), dueltest.NewPlayer(seed)}
		views := referee.Play(t, rules.Setup{Seats: make([]duel.Seat, 2), Seed: seed}, players, func(_ *duel.View, e duel.Event) {
			if cast, ok := e.(duel.Cast); ok && cast.Caster == 1 && reading.Length(cast.Spell) >= 4 {
				long[cast.Spell] = true
			}
		})
		if slices.Contains(views[0].Winners, 1) {
			wins++
		}
	}
	if t.Logf("%d wins in %d; %d spells of four gestures or more", wins, duels, len(long)); wins < 85 || len(long) < 8 {
		t.Fail()
	}
}

func TestTwoApprenticesFinishTheirDuels(t *testing.T) {
	const duels = 60
	turns, draws := 0, 0
	for seed := range uint64(duels) {
		players := []referee.Answerer{bot.Apprentice.New(2 * seed), bot.Apprentice.New(2*seed + 1)}
		view := referee.Play(t, rules.Setup{Seats: make([]duel.Seat, 2), Seed: seed}, players, nil)[0]
		if turns += view.Now().Turn; view.Now().Turn == rules.DefaultLimit {
			draws++
		}
	}
	if t.Logf("%d turns on average; %d reach the limit", turns/duels, draws); turns/duels > 45 || draws > 1 {
		t.Fail()
	}
}

// A rota makes the same sets of gestures over and over, with the usual answer to all else.
type rota []string

func (r rota) Answer(v *duel.View, q duel.Question) duel.Answer {
	if _, ok := q.Ask.(duel.AskGestures); ok {
		return duel.Answer{Gestures: dueltest.Gestures(r[(v.Now().Turn-1)%len(r)])}
	}
	return q.Usual
}

func TestItShieldsAgainstWhatItSeesComing(t *testing.T) {
	shields := func(opponent rota) (share int) {
		turns := 0
		for seed := range uint64(40) {
			players := []referee.Answerer{bot.Apprentice.New(seed), opponent}
			view := referee.Play(t, rules.Setup{Seats: make([]duel.Seat, 2), Limit: 2}, players, nil)[0]
			if last := view.Beings[0].Moves[1].Gestures; last.Left == duel.Palm || last.Right == duel.Palm {
				turns++
			}
		}
		return turns * 100 / 40
	}
	threatened, safe := shields(rota{"SS", "DD"}), shields(rota{"--"})
	if t.Logf("it shields %d%% of the time against two Missiles, and %d%% against nothing", threatened, safe); threatened < 80 || threatened < safe+40 {
		t.Fail()
	}
}

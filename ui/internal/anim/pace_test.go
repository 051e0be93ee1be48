package anim_test

import (
	"context"
	"slices"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/game/rules"
	"spellcast/internal/testutil/referee"
)

// A botPlayer lets a bot answer the referee.
type botPlayer struct{ bot.Bot }

func (p botPlayer) Answer(view *duel.View, q duel.Question) duel.Answer {
	answer, _ := p.Bot.Answer(context.Background(), view, q) // A built-in bot fails only if its context ends.
	return answer
}

// turnLengths returns how long each turn takes to play in some duels among so many bots, the shortest first. The clock
// is the test's own, so the lengths do not depend on the machine.
func turnLengths(t *testing.T, wizards int, duels uint64) []time.Duration {
	t.Helper()
	var lengths []time.Duration
	for seed := range duels {
		setup := rules.Setup{Seed: seed, Limit: 40}
		var players []referee.Answerer
		for i := range wizards {
			setup.Seats = append(setup.Seats, duel.Seat{Name: string(rune('A' + i))})
			player := bot.FixedArchmage(100).New(bot.Options{Seed: seed*8 + uint64(i)})
			players = append(players, botPlayer{player})
		}
		v, sets := newViewer(1), setsOf(t, setup, players)
		v.add(sets[0]...)
		for _, set := range sets[1:] {
			v.add(set...)
			lengths = append(lengths, v.playOut(nil))
		}
	}
	slices.Sort(lengths)
	return lengths
}

func TestAUsualTurnPlaysInUnderThreeSeconds(t *testing.T) {
	for _, c := range []struct {
		wizards int
		duels   uint64
		// share is the least share of the turns that must take under three seconds.
		share float64
	}{{wizards: 2, duels: 20, share: 0.9}, {wizards: 4, duels: 4, share: 0.5}, {wizards: 8, duels: 1}} {
		lengths := turnLengths(t, c.wizards, c.duels)
		quick, _ := slices.BinarySearch(lengths, 3*time.Second)
		share, longest := float64(quick)/float64(len(lengths)), lengths[len(lengths)-1]
		t.Logf("%d wizards, %d turns: median %v, %.0f%% under 3 s, longest %v",
			c.wizards, len(lengths), lengths[len(lengths)/2], 100*share, longest)
		if share < c.share || longest > 8*time.Second {
			t.Errorf("turns among %d wizards take too long", c.wizards)
		}
	}
}

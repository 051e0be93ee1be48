package search_test

import (
	"context"
	"flag"
	"fmt"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/bot/search"
	"spellcast/internal/bot/tournament"
	"spellcast/internal/game/hands"
)

var games = flag.Int("games", 200, "games for each pair in BenchmarkStrength")

// effort is the positions for a move at which the goals are set.
const effort = 6000

func archmage(positions int) bot.Spec {
	entry, _ := bot.ParseLevel(fmt.Sprint("archmage:", positions))
	return entry
}

func entry(name string, play func(bot.Options) bot.Func) bot.Spec {
	return bot.Spec{Level: name, New: func(t bot.Options) bot.Bot { return play(t) }}
}

func searcher(name string, e search.Options) bot.Spec {
	return entry(name, func(t bot.Options) bot.Func {
		mind := search.Player{Options: e}
		mind.Seed = t.Seed
		return func(v *duel.View, q duel.Question) duel.Answer { return mind.Answer(context.Background(), v, q) }
	})
}

// trick has each hand make the first of its spells that it can, again and again, by the
// shortest way from wherever it stands. What comes after the gestures is left to the adept.
func trick(name string, left, right []duel.Spell) bot.Spec {
	return entry(name, func(t bot.Options) bot.Func {
		adept := bot.Adept.New(t)
		return func(v *duel.View, q duel.Question) duel.Answer {
			if _, ok := q.Ask.(duel.AskGestures); !ok {
				answer, _ := adept.Answer(context.Background(), v, q)
				return answer
			}
			hands := hands.StateOf(v, v.You)
			var g duel.Gestures
			for hand := duel.Right; hand >= duel.Left; hand-- {
				g = pursue(hands, g, hand, map[duel.Hand][]duel.Spell{duel.Left: left, duel.Right: right}[hand])
			}
			for hand := duel.Right; hand >= duel.Left && hands.Next().MightSurrender(g); hand-- {
				g = g.With(hand, duel.Nothing)
			}
			return duel.Answer{Gestures: g}
		}
	})
}

func pursue(hands hands.State, g duel.Gestures, hand duel.Hand, spells []duel.Spell) duel.Gestures {
	for _, spell := range spells {
		if p, ok := hands.Progress(hand, spell); ok && p.Needs()[0].Both {
			return g.With(duel.BothHands, p.Needs()[0].Gesture)
		} else if ok {
			return g.With(hand, p.Needs()[0].Gesture)
		}
	}
	return g
}

var tricks = []bot.Spec{
	trick("endless-paralysis", []duel.Spell{duel.Paralysis}, []duel.Spell{duel.LightningBolt}),
	trick("goblins-and-stabs", []duel.Spell{duel.SummonGoblin}, []duel.Spell{duel.Stab}),
	trick("finger-rush", []duel.Spell{duel.FingerOfDeath}, []duel.Spell{duel.Paralysis}),
	trick("lightning-rush", []duel.Spell{duel.QuickLightning, duel.LightningBolt}, []duel.Spell{duel.Fireball}),
}

// score returns how the first does against the second.
func score(tb testing.TB, first, second bot.Spec, games int) tournament.Score {
	tb.Helper()
	t := tournament.Tournament{Bots: []bot.Spec{first, second}, Games: games, MoveTime: time.Hour, Seed: 1}
	if err := t.Validate(); err != nil {
		tb.Fatal(err)
	}
	results, err := t.Run(tb.Context(), func() {})
	if err != nil {
		tb.Fatal(err)
	}
	for _, s := range results.Standings {
		if s.Crashes > 0 {
			tb.Fatalf("%s gave an illegal answer", s.Name)
		}
	}
	if results.Standings[0].Name == t.Bots[0].Name {
		return results.Standings[0].Score
	}
	return results.Standings[1].Score
}

// BenchmarkStrength gives the figures in docs/performance.md.
func BenchmarkStrength(b *testing.B) {
	// Both sides search in the second pair, so it has a quarter of the effort. Of 0.03, 0.1 and 0.3, the baseline does best with 0.1.
	baseline := searcher("decoupled-uct", search.Options{Positions: effort / 4, Method: search.DecoupledUCT(0.1)})
	pairs := [][2]bot.Spec{{bot.Adept, bot.Apprentice}, {archmage(effort / 4), baseline}}
	for _, rival := range append([]bot.Spec{bot.Random, bot.Greedy, bot.Adept, archmage(effort / 10)}, tricks...) {
		pairs = append(pairs, [2]bot.Spec{archmage(effort), rival})
	}
	for _, pair := range pairs {
		b.Run(pair[0].Level+"/"+pair[1].Level, func(b *testing.B) {
			for b.Loop() {
				s := score(b, pair[0], pair[1], *games)
				b.ReportMetric(100*s.Share, "%score")
				b.ReportMetric(100*s.Low, "%low")
				b.ReportMetric(100*s.High, "%high")
			}
		})
	}
}

func TestALittleSearchBeatsEveryTrick(t *testing.T) {
	for _, trick := range tricks {
		if s := score(t, trick, bot.Random, 10); s.Share < 0.8 {
			t.Errorf("%s scores only %s against random play, so it is no test", trick.Level, s.Percent())
		}
		if s := score(t, archmage(300), trick, 10); s.Share < 0.8 {
			t.Errorf("it scores %s against %s", s.Percent(), trick.Level)
		}
	}
}

func TestMoreSearchIsStronger(t *testing.T) {
	if s := score(t, archmage(400), archmage(40), 24); s.Share < 0.65 {
		t.Errorf("ten times the search scores %s", s.Percent())
	}
}

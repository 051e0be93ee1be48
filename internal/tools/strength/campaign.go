package main

// This file watches the opponents play a middling player, to measure their temperaments and the campaign's difficulty.

import (
	"context"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"slices"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/bot/search"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/solo/campaign"
	"spellcast/internal/testutil/referee"
)

// middlingPlayer stands in for a person. It searches as little as the adept does, and often overlooks something.
var middlingPlayer = searchingBot("middling", search.Options{
	Positions: 30,
	Character: &search.Character{Oversights: search.Oversights{Hand: 0.3, LongSpells: 0.3, Monsters: 0.3}},
})

// A tally sums up the duels of one bot.
type tally struct {
	duels  int
	points float64
	// turns is the length of all the duels together, and longest is that of the longest.
	turns, longest int
	// casts counts the bot's casts of each spell, whether or not they worked.
	casts [spells.Count]int
}

// castsPerDuel returns how many spells of a set the bot cast in an average duel.
func (t *tally) castsPerDuel(set spells.Set) float64 {
	total := 0
	for spell := range set.All {
		total += t.casts[spell]
	}
	return float64(total) / float64(t.duels)
}

// watch plays a bot against the middling player, and sums up its duels.
func (c *config) watch(ctx context.Context, spec bot.Spec, ruleset *rulesets.Ruleset) tally {
	const watched duel.ID = 1
	result := tally{duels: c.games}
	countCasts := func(view *duel.View, event duel.Event) {
		if cast, isCast := event.(duel.Cast); isCast && view.You == watched && cast.Caster == watched {
			result.casts[cast.Spell]++
		}
	}
	seeds := rand.NewPCG(c.seed, 0)
	for range c.games {
		setup := rules.Setup{Seats: make([]duel.Seat, 2), Rules: ruleset, Seed: seeds.Uint64()}
		players := []referee.Answerer{
			newAnswerer(ctx, spec, seeds.Uint64()),
			newAnswerer(ctx, middlingPlayer, seeds.Uint64()),
		}
		view := referee.Play(exitOnFailure{}, setup, players, countCasts)[0]
		if len(view.Winners) == 0 {
			result.points += 0.5
		} else if slices.Contains(view.Winners, watched) {
			result.points++
		}
		result.turns += view.Now().Turn
		result.longest = max(result.longest, view.Now().Turn)
	}
	return result
}

// An answerer adapts a function to [referee.Answerer].
type answerer func(*duel.View, duel.Question) duel.Answer

func (a answerer) Answer(view *duel.View, q duel.Question) duel.Answer { return a(view, q) }

// newAnswerer returns a bot for one duel. The program ends if the bot fails.
func newAnswerer(ctx context.Context, spec bot.Spec, seed uint64) answerer {
	player := spec.New(bot.Options{Seed: seed, AllCores: true})
	return func(view *duel.View, q duel.Question) duel.Answer {
		answer, err := player.Answer(ctx, view, q)
		if err != nil {
			log.Fatal(err)
		}
		return answer
	}
}

// exitOnFailure is a [referee.TB] that ends the program.
type exitOnFailure struct{}

func (exitOnFailure) Helper()                           {}
func (exitOnFailure) Fatal(args ...any)                 { log.Fatal(args...) }
func (exitOnFailure) Fatalf(format string, args ...any) { log.Fatalf(format, args...) }

// printCampaign prints how the middling player fares at each stop of the campaign, with that stop's spells.
func (c *config) printCampaign(ctx context.Context, out io.Writer) {
	_, _ = fmt.Fprintf(out, "%-14s %12s %6s %8s %11s\n", "stop", "player score", "turns", "longest", "favourites")
	for i, opponent := range c.opponents() {
		t := c.watch(ctx, opponent, campaign.Stops()[i].Rules())
		duels := float64(t.duels)
		playerPercent := 100 * (1 - t.points/duels)
		_, _ = fmt.Fprintf(out, "%-14s %11.0f%% %6.0f %8d %11.1f\n",
			opponent.Level, playerPercent, float64(t.turns)/duels, t.longest, t.castsPerDuel(opponent.Favourites))
	}
}

// A temperament says how many of its favourite spells an opponent casts in a duel, and how many of those spells the
// other opponents cast on average.
type temperament struct {
	opponent    bot.Spec
	own, others float64
}

// measureTemperaments returns the temperament of each opponent that has favourite spells.
func (c *config) measureTemperaments(ctx context.Context) []temperament {
	opponents := c.opponents()
	var tallies []tally
	for _, opponent := range opponents {
		tallies = append(tallies, c.watch(ctx, opponent, c.ruleset))
	}
	var temperaments []temperament
	for i, opponent := range opponents {
		if opponent.Favourites == 0 {
			continue
		}
		var total float64
		for _, t := range tallies {
			total += t.castsPerDuel(opponent.Favourites)
		}
		own := tallies[i].castsPerDuel(opponent.Favourites)
		others := (total - own) / float64(len(opponents)-1)
		temperaments = append(temperaments, temperament{opponent: opponent, own: own, others: others})
	}
	return temperaments
}

// printTemperaments prints how often each opponent casts its favourite spells, beside how often the others do.
func (c *config) printTemperaments(ctx context.Context, out io.Writer) {
	_, _ = fmt.Fprintf(out, "%-14s %5s %7s   %s\n", "opponent", "own", "others", "casts in a duel of")
	for _, t := range c.measureTemperaments(ctx) {
		favourites := t.opponent.Favourites & c.ruleset.Spells().Set()
		_, _ = fmt.Fprintf(out, "%-14s %5.1f %7.2f   %v\n", t.opponent.Level, t.own, t.others, favourites.List())
	}
}

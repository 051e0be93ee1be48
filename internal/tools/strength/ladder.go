package main

import (
	"context"
	"fmt"
	"io"
	"math"
	"slices"

	"spellcast/internal/bot"
	"spellcast/internal/bot/tournament"
)

// opponents returns the opponents of the campaign, with an archmage that searches a fixed number of positions.
func (c *config) opponents() []bot.Spec {
	all := bot.Opponents()
	all[len(all)-1].New = bot.FixedArchmage(c.positions).New
	return all
}

// printLadder plays each opponent against the one before, and each other level against its neighbours among the
// opponents. It prints every score, with the rating that follows from it. It plays only the pairs whose name contains
// some text, and an opponent whose step is skipped keeps the rating in its file.
func (c *config) printLadder(ctx context.Context, only string, out io.Writer) error {
	opponents := c.opponents()
	pairs, err := pairsNamed(slices.Concat(ladderSteps(opponents), neighbourPairs(opponents)), only)
	if err != nil {
		return err
	}
	ratings := map[string]float64{}
	for _, opponent := range opponents {
		ratings[opponent.Level] = float64(opponent.Rating)
	}
	for _, p := range pairs {
		score, err := tournament.Match(ctx, c.ruleset.Name(), p.player, p.opponent, c.games, c.seed)
		if err != nil {
			return err
		}
		rating := ratings[p.opponent.Level] + ratingDifference(score)
		ratings[p.player.Level] = rating
		_, _ = fmt.Fprintf(out, "%-44s %6s   %-12s rating %4.0f\n", p.name(), score.Percent(), score.Interval(), rating)
	}
	return nil
}

// ladderSteps pairs each opponent with the one before.
func ladderSteps(opponents []bot.Spec) []pair {
	var pairs []pair
	for i := 1; i < len(opponents); i++ {
		pairs = append(pairs, pair{player: opponents[i], opponent: opponents[i-1]})
	}
	return pairs
}

// neighbourPairs pairs each level that is not in the campaign with the opponents that are rated next below and next
// above it.
func neighbourPairs(opponents []bot.Spec) []pair {
	var pairs []pair
	for _, level := range bot.All() {
		if level.Stop > 0 {
			continue
		}
		above, _ := slices.BinarySearchFunc(opponents, level.Rating, func(opponent bot.Spec, rating int) int {
			return opponent.Rating - rating
		})
		for _, neighbour := range opponents[max(0, above-1):min(above+1, len(opponents))] {
			pairs = append(pairs, pair{player: level, opponent: neighbour})
		}
	}
	return pairs
}

// ratingDifference returns the lead on the Elo scale that a score stands for. Like the arena, it adds one drawn game,
// so that the result is finite.
func ratingDifference(score tournament.Score) float64 {
	const pointsPerTenfoldOdds = 400
	won := score.Points + 0.5
	lost := float64(score.Games) - score.Points + 0.5
	return pointsPerTenfoldOdds * math.Log10(won/lost)
}

package tournament

import (
	"context"
	"fmt"
	"time"

	"spellcast/duel"
	"spellcast/internal/bot"
)

// Match plays that many games between two bots, with no limit on their time, and returns the score of the first.
// It is an error if either bot forfeits a game or gives a bad answer.
func Match(
	ctx context.Context, ruleset duel.Rules, player, opponent bot.Spec, games int, seed uint64,
) (Score, error) {
	t := Tournament{Bots: []bot.Spec{player, opponent}, Games: games, MoveTime: time.Hour, Seed: seed, Rules: ruleset}
	if err := t.Validate(); err != nil {
		return Score{}, err
	}
	results, err := t.Run(ctx, func() {})
	if err != nil {
		return Score{}, err
	}
	var score Score
	for _, standing := range results.Standings {
		if standing.Crashes > 0 || standing.BadAnswers != (bot.BadAnswers{}) {
			return Score{}, fmt.Errorf("%s failed, or gave an illegal answer", standing.Name)
		}
		if standing.Name == t.Bots[0].Name {
			score = standing.Score
		}
	}
	return score, nil
}

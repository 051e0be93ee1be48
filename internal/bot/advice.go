package bot

import (
	"context"

	"spellcast/duel"
	"spellcast/internal/bot/search"
	"spellcast/internal/game/spells"
)

// Advise returns the archmage's mixed strategy for the viewer's current set of gestures. It waits for a core, and then
// searches that many positions, however long they take. If positions is 0, it searches for under a second.
func Advise(ctx context.Context, view *duel.View, positions int) (search.Advice, error) {
	limits := searchLimits{waitForCore: true}
	if positions == 0 {
		limits.timeout = maxSearchTime
		positions = positionsWithin(maxSearchTime)
	}
	return runSearch(ctx, limits, func(ctx context.Context) search.Advice {
		return search.Advise(ctx, view, search.Options{Positions: positions})
	})
}

// Assess weighs a move that the viewer played in his current set.
// It waits for a core, and then searches that many positions, however long they take.
func Assess(ctx context.Context, view *duel.View, positions int, played spells.PlannedTurn) (search.Assessment, error) {
	return runSearch(ctx, searchLimits{waitForCore: true}, func(ctx context.Context) search.Assessment {
		return search.Assess(ctx, view, search.Options{Positions: positions}, played)
	})
}

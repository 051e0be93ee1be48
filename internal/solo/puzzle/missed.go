package puzzle

import (
	"context"
	"errors"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/record"
	"spellcast/internal/solo/puzzle/prover"
)

// These bound the search for a missed win.
const (
	// maxTurnsSearched is how many of a duel's last turns are searched.
	maxTurnsSearched = 40
	// maxSetsPerPosition and maxSetsPerDuel limit the sets of gestures that are played.
	maxSetsPerPosition = 200_000
	maxSetsPerDuel     = 2_000_000
)

// FindMissedWin looks for a turn of a duel in which a wizard could force a win, within at most MaxTurns, and did not
// win in that time. It prefers the shortest win, and then the latest. It reports false if its bounded search finds
// none, if the duel is not one that the prover can search, or if the context ends.
func FindMissedWin(ctx context.Context, r *record.Record, wizard duel.ID) (Position, bool) {
	if !prover.Supports(r.Header.Setup()) {
		return Position{}, false
	}
	lastTurn, hasWon := resultOf(r, wizard)
	var positions []Position
	for turn := lastTurn; turn > max(r.Header.Inherited, lastTurn-maxTurnsSearched) && ctx.Err() == nil; turn-- {
		if history, err := prover.HistoryOf(r, turn); err == nil {
			positions = append(positions, Position{History: history, Turn: turn, Player: wizard})
		}
	}
	var p *prover.Prover
	setsLeft := maxSetsPerDuel
	for turns := 1; turns <= MaxTurns; turns++ {
		for _, position := range positions {
			// A duel that stops before the turns are up shows a miss only if the wizard has lost or drawn it.
			dueTurn := position.Turn + turns - 1
			game, _ := position.History.Game()
			_, phase := game.Turn()
			if hasWon && dueTurn >= lastTurn || !r.Over() && dueTurn > lastTurn || phase != duel.NormalTurn {
				continue
			}
			if p == nil {
				p = prover.New(game.Rules())
			}
			position.Goal = Goal{Turns: turns}
			p.MaxSets = min(maxSetsPerPosition, setsLeft)
			verdict, err := p.Prove(ctx, game, position.proverGoal())
			if verdict == prover.Proved && position.winsWithoutSurrender(ctx) {
				return position, true
			}
			setsLeft -= p.Sets()
			if setsLeft <= 0 || err != nil && !errors.Is(err, prover.ErrTooLarge) {
				return Position{}, false
			}
		}
	}
	return Position{}, false
}

// winsWithoutSurrender reports whether the position's main line leaves the player in the duel. A wizard who kills his
// enemy as he surrenders does win, but nobody should be told that he has missed such a win.
func (p Position) winsWithoutSurrender(ctx context.Context) bool {
	line, err := p.MainLine(ctx)
	if err != nil {
		return false
	}
	game, _ := line.Game()
	return game.Being(p.Player).State() == duel.Alive
}

// resultOf returns the turn of the last set of gestures that a duel finished, and whether a wizard won the duel.
func resultOf(r *record.Record, wizard duel.ID) (lastTurn int, hasWon bool) {
	turn := 0
	for _, entry := range r.Entries {
		switch event := entry.Event.(type) {
		case duel.TurnBegan:
			turn = event.Turn
		case duel.TurnEnded:
			lastTurn = turn
		case duel.Ended:
			hasWon = slices.Contains(event.Winners, wizard)
		}
	}
	return lastTurn, hasWon
}

package main

import (
	"context"
	"errors"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/duelscript"
	"spellcast/internal/game/record"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/solo/puzzle"
	"spellcast/internal/solo/puzzle/prover"
)

const (
	// playerName is the name in a puzzle's script of the wizard whom the player plays.
	playerName = "Player"
	// turnLimit ends a duel of self-play, so that no puzzle has a very long opening.
	turnLimit = 45
	// lastTurns is how many turns before the end of a duel are searched for puzzles.
	lastTurns = 10
)

// A candidate is a proved puzzle that has yet to be graded and chosen.
type candidate struct {
	// Seed is that of the duel which the position comes from.
	Seed uint64
	Goal puzzle.Goal
	Turn int
	// Script holds the opening and the main line, without notes.
	Script string
	// Working counts the pairs of gestures that work as the first move.
	Working int
	// Sets counts the sets of gestures that the proof plays.
	Sets int
	// WasFound says that the bot made one of the first moves that work.
	WasFound bool
}

// A miner finds candidates in duels between built-in bots.
type miner struct {
	prover *prover.Prover
	// setsPerTurn limits a proof to this many sets of gestures, times the square of the goal's turns.
	setsPerTurn int
	// minTurns is the fewest turns that a candidate's goal may have.
	minTurns int
}

func newMiner(c config) *miner {
	return &miner{prover: prover.New(rulesets.Classic), setsPerTurn: c.setsPerTurn, minTurns: c.minTurns}
}

// mine plays the duel with a seed, and returns the candidates among its last positions.
func (m *miner) mine(ctx context.Context, seed uint64) ([]candidate, error) {
	played, lastTurn, err := selfPlay(ctx, seed)
	if err != nil || lastTurn >= turnLimit {
		return nil, err
	}
	var found []candidate
	// The search goes backwards, and looks deep only where the position one turn later was critical.
	var criticalTurns [3][2]int
	for turn := lastTurn; turn > max(0, lastTurn-lastTurns); turn-- {
		history, err := prover.HistoryOf(played, turn)
		if err != nil {
			return nil, err
		}
		for player := duel.ID(1); player <= 2; player++ {
			for kind, survive := range []bool{false, true} {
				position := puzzle.Position{History: history, Turn: turn, Player: player}
				position.Goal.Survive = survive
				proof, isPuzzle := m.settleGoal(ctx, &position, criticalTurns[player][kind]+1)
				criticalTurns[player][kind] = position.Goal.Turns
				if !isPuzzle {
					continue
				}
				c, err := newCandidate(ctx, played, position, proof)
				if err != nil {
					return nil, err
				}
				found = append(found, c)
			}
		}
	}
	return found, ctx.Err()
}

// settleGoal gives a position's goal the fewest turns, up to a limit, in which the position is critical: the player can
// force a win, or few of his moves survive. If there are no such turns it gives the goal 0. It reports whether the
// position is then a candidate.
func (m *miner) settleGoal(ctx context.Context, position *puzzle.Position, maxTurns int) (puzzle.Proof, bool) {
	notCritical := puzzle.ErrManySolutions
	if !position.Goal.Survive {
		notCritical = puzzle.ErrNoSolution
	}
	if !position.Goal.Survive && m.minTurns <= 2 {
		maxTurns = max(maxTurns, 2) // Such a search is cheap, and finds the wins that the bots missed.
	}
	for turns := 1; turns <= min(maxTurns, puzzle.MaxTurns); turns++ {
		position.Goal.Turns = turns
		m.prover.MaxSets = m.setsPerTurn * turns * turns
		proof, err := position.Prove(ctx, m.prover)
		if errors.Is(err, prover.ErrTooLarge) || errors.Is(err, puzzle.ErrUndecided) {
			break
		}
		if !errors.Is(err, notCritical) {
			return proof, err == nil && turns >= m.minTurns && !m.isDoomed(ctx, *position)
		}
	}
	position.Goal.Turns = 0
	return puzzle.Proof{}, false
}

// isDoomed reports whether a player who is to survive is shown to die one turn after his goal, whatever he does.
func (m *miner) isDoomed(ctx context.Context, position puzzle.Position) bool {
	if !position.Goal.Survive {
		return false
	}
	game, _ := position.History.Game()
	longer := prover.Goal{Player: position.Player, Survive: true, Turns: position.Goal.Turns + 1}
	verdict, _ := m.prover.Prove(ctx, game, longer) // A search that ends early is undecided.
	return verdict == prover.Refuted
}

// newCandidate returns the candidate for a proved position of a duel.
func newCandidate(
	ctx context.Context, played *record.Record, position puzzle.Position, proof puzzle.Proof,
) (candidate, error) {
	mainLine, err := position.MainLine(ctx)
	if err != nil {
		return candidate{}, err
	}
	mainLine.Header.Limit = 0
	mainLine.Header.Seats = slices.Clone(mainLine.Header.Seats)
	mainLine.Header.Seats[position.Player-1].Name = playerName
	r, err := mainLine.Record()
	if err != nil {
		return candidate{}, err
	}
	script, err := duelscript.Export(r)
	return candidate{
		Seed:     played.Header.Seed,
		Goal:     position.Goal,
		Turn:     position.Turn,
		Script:   string(script),
		Working:  len(proof.Working),
		Sets:     proof.Sets,
		WasFound: slices.Contains(proof.Working, gesturesIn(played, position.Turn, position.Player)),
	}, err
}

// gesturesIn returns the first gestures that a wizard made in a turn of a duel.
func gesturesIn(played *record.Record, turn int, wizard duel.ID) duel.Gestures {
	now := 0
	for _, entry := range played.Entries {
		switch event := entry.Event.(type) {
		case duel.TurnBegan:
			now = event.Turn
		case duel.Gestured:
			if now == turn && event.Wizard == wizard {
				return event.Gestures
			}
		}
	}
	return duel.Gestures{}
}

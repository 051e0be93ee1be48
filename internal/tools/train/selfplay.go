package main

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"spellcast/duel"
	"spellcast/internal/bot/nnet"
	"spellcast/internal/bot/search"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/rulesets"
)

const (
	// lambda is how much of what later searches find is carried back across each set of gestures, as in TD(λ).
	lambda = 0.8
	// hiddenLambda is the same in fog and in crowds, where a search knows less of what the others will do.
	hiddenLambda = 0.9
	// targetTemperature is the loss of payoff that divides a move's nearness to the best move by e.
	targetTemperature = 0.03
	// minTarget is the probability below which a move is left out of an example.
	minTarget = 0.001
)

// playDuels plays duels on all cores, each by one of the rule sets, and returns their examples.
// The result does not depend on the number of cores.
func playDuels(network *nnet.Network, mix []*rulesets.Ruleset, duels, positions int, seed uint64) batch {
	batches := make([]batch, duels)
	var begun atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			w := &worker{network: network, positions: positions}
			w.search = search.NewSelfPlay(network, w.boostRandomMoves)
			for i := begun.Add(1) - 1; i < int64(duels); i = begun.Add(1) - 1 {
				w.rng = rand.New(rand.NewPCG(seed, uint64(i)))
				batches[i] = w.playDuel(pick(w.rng, mix))
			}
		})
	}
	workers.Wait()
	var all batch
	for _, b := range batches {
		all.add(b)
	}
	return all
}

// A worker plays duels of the network against itself, on one goroutine.
type worker struct {
	network   *nnet.Network
	search    *search.SelfPlay
	generator nnet.MoveGenerator
	// positions is how many positions are searched for each move.
	positions int

	// The rest belongs to the current duel.

	rng          *rand.Rand
	game         *rules.Game
	explorations [duel.MaxWizards + 1]exploration
	moveExamples []moveExample

	// The rest belongs to the current set of gestures.

	living   []duel.ID
	features [duel.MaxWizards + 1]nnet.Features
	moves    [duel.MaxWizards + 1]nnet.Move
	// explored says that exploration has replaced a move of the search.
	explored bool
}

// An estimate is a wizard's value of a position by search, with what is needed to correct it with hindsight.
type estimate struct {
	valueExample
	wizard duel.ID
	// opposite is the wizard whose value is minus this one, in a duel of two, and otherwise Nobody.
	opposite duel.ID
	// expected is the value that the search expected of the moves that were then played.
	expected float32
	// lambda is the part of any surprise that corrects the value. It is 0 if nothing was expected of those moves.
	lambda float32
	// after is the network's value of the next position, which counts if that position is not searched.
	after float32
}

// playDuel plays one duel, and returns its examples.
func (w *worker) playDuel(ruleset *rulesets.Ruleset) batch {
	game, maxSets := randomOpening(w.rng, ruleset)
	w.game = game
	w.explorations = [duel.MaxWizards + 1]exploration{}
	w.moveExamples = nil
	var sets [][]estimate
	for !game.Over() && len(sets) < maxSets {
		sets = append(sets, w.playSet())
	}
	return batch{values: correctValues(sets), moves: w.moveExamples}
}

// playSet advances the game by one set of gestures, and returns the estimates of the position before.
func (w *worker) playSet() []estimate {
	w.living = w.living[:0]
	for id := duel.ID(1); int(id) <= w.game.WizardCount(); id++ {
		if w.game.Being(id).State() == duel.Alive {
			w.living = append(w.living, id)
			w.features[id].Read(w.game, id)
		}
	}
	w.explored = false

	var estimates []estimate
	if len(w.living) == 2 && !slices.ContainsFunc(w.living, w.isHidden) {
		estimates = []estimate{w.searchTogether()}
	} else {
		estimates = w.searchApart()
	}
	w.search.Play(w.game, &w.moves, w.rng)
	for i := range estimates {
		e := &estimates[i]
		e.after = w.search.Evaluate(w.game, e.wizard)
		if w.explored {
			e.lambda = 0
		}
	}
	return estimates
}

// isHidden reports whether a wizard's enemies cannot be sure of his hands.
func (w *worker) isHidden(wizard duel.ID) bool { return w.features[wizard].IsHidden() }

// searchTogether picks the moves of two wizards who know the same, from one search.
func (w *worker) searchTogether() estimate {
	solution := w.search.Search(w.game, w.living[0], w.positions, w.rng)
	own := w.pickMove(solution.Own, solution.Rival.Wizard)
	rival := w.pickMove(solution.Rival, solution.Own.Wizard)
	e := w.estimateOf(solution)
	expected, evaluated := solution.ValueOf(own, rival)
	if evaluated {
		e.expected = expected
		e.lambda = lambda
	}
	return e
}

// searchApart has each wizard pick his move by a search of his own, from what he has seen.
func (w *worker) searchApart() []estimate {
	var estimates []estimate
	for _, wizard := range w.living {
		solution := w.search.Search(w.game, wizard, w.positions, w.rng)
		w.pickMove(solution.Own, solution.Rival.Wizard)
		e := w.estimateOf(solution)
		e.expected = solution.Value
		e.lambda = hiddenLambda
		estimates = append(estimates, e)
	}
	if len(w.living) > 2 {
		return estimates
	}
	// Of two wizards, the one who is hidden knows more of the true position.
	if w.isHidden(w.living[0]) {
		return estimates[:1]
	}
	return estimates[1:]
}

// estimateOf returns the searcher's estimate of the current position.
func (w *worker) estimateOf(solution search.Solution) estimate {
	e := estimate{wizard: solution.Own.Wizard}
	e.value = solution.Value
	if len(w.living) == 2 {
		e.opposite = solution.Rival.Wizard
	}
	team := []nnet.Features{w.features[e.wizard]}
	var enemies []nnet.Features
	for _, id := range w.living {
		if !w.game.AreAllies(e.wizard, id) {
			enemies = append(enemies, w.features[id])
		} else if id != e.wizard {
			team = append(team, w.features[id])
		}
	}
	e.teamSize = len(team)
	e.wizards = slices.Concat(team, enemies)
	return e
}

// pickMove settles a wizard's move, and keeps an example of his strategy. It returns the index of the move that it
// drew from the strategy, which exploration may have replaced.
func (w *worker) pickMove(strategy search.Strategy, rival duel.ID) int {
	wizard := strategy.Wizard
	probabilities := targetProbabilities(strategy)
	picked := nnet.Sample(probabilities, w.rng.Float32())
	w.moves[wizard] = strategy.Moves[picked]

	// The network weighs moves against one foe, so an example is about the enemy at whom the move is aimed.
	foe := rival
	if seat := strategy.Moves[picked].FoeSeat; seat != 0 {
		foe = duel.ID(seat)
	}
	e := moveExample{own: w.features[wizard], foe: *w.features[foe].AsSeen()}
	e.targets = w.targetsAgainst(foe, strategy, probabilities)
	if len(w.generator.Moves(&e.own).Candidates) > 1 && len(e.targets) > 0 {
		w.moveExamples = append(w.moveExamples, e)
	}

	if move, ok := w.explore(&w.explorations[wizard], &e.own, &e.foe); ok {
		w.moves[wizard] = move
		w.explored = true
	}
	return picked
}

// targetsAgainst returns the probabilities of those moves of a strategy that are not aimed at another enemy than foe.
func (w *worker) targetsAgainst(foe duel.ID, strategy search.Strategy, probabilities []float32) []moveTarget {
	candidates := w.generator.Moves(&w.features[strategy.Wizard]).Candidates
	var targets []moveTarget
	var total float32
	for i, move := range strategy.Moves {
		if move.FoeSeat != 0 && duel.ID(move.FoeSeat) != foe || probabilities[i] < minTarget {
			continue
		}
		move.FoeSeat = 0
		index := slices.IndexFunc(candidates, func(c nnet.Candidate) bool { return c.Move == move })
		if index < 0 {
			continue // The move is aimed at a summons that the wizard has wrongly guessed from unseen gestures.
		}
		targets = append(targets, moveTarget{index: int32(index), probability: probabilities[i]})
		total += probabilities[i]
	}
	for i := range targets {
		targets[i].probability /= total
	}
	return slices.Clone(targets) // The clone has no spare capacity, which counts in millions of examples.
}

// targetProbabilities returns the move probabilities that the network is to learn from a search. They are half the
// search's own strategy, and half a measure of how near each move's payoff came to the best.
func targetProbabilities(strategy search.Strategy) []float32 {
	best := slices.Max(strategy.Payoffs)
	nearness := make([]float32, len(strategy.Moves))
	for i, payoff := range strategy.Payoffs {
		nearness[i] = float32(math.Exp(float64(payoff-best)/targetTemperature) * math.Sqrt(float64(strategy.Prior[i])))
	}
	nnet.Normalise(nearness)
	targets := make([]float32, len(strategy.Moves))
	for i := range targets {
		targets[i] = (strategy.Shares[i] + nearness[i]) / 2
	}
	return targets
}

// correctValues improves the estimates of a duel's sets with hindsight, from the last set to the first, and returns
// them as examples. Each value moves by how far the next position's value turned out from what was expected.
func correctValues(sets [][]estimate) []valueExample {
	var examples []valueExample
	later := map[duel.ID]float32{}
	for _, estimates := range slices.Backward(sets) {
		current := map[duel.ID]float32{}
		for _, e := range estimates {
			next, searched := later[e.wizard]
			if !searched {
				next = e.after
			}
			e.value = max(-1, min(1, e.value+e.lambda*(search.Discount*next-e.expected)))
			current[e.wizard] = e.value
			current[e.opposite] = -e.value
			examples = append(examples, e.valueExample)
		}
		later = current
	}
	return examples
}

package main

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/bot/nnet"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/spells"
)

// This file has self-play try moves that the network would not, so that it learns what they are worth.

const (
	// explorationRate is the probability, in each set, that a wizard begins a random spell.
	explorationRate = 0.025
	// hiddenExplorationRate is the same just after a set that his enemies missed, since a long spell is safest then.
	hiddenExplorationRate = 0.08
	// boostedMoves is how many random moves at the root have their logit raised to within boostedGap of the highest.
	// That lets the search correct a network that never thinks of them.
	boostedMoves, boostedGap = 2, 2.5
)

// rareSpells are those that a network seldom casts unless it is made to. Half of all explorations make one of them.
var rareSpells = spells.SetOf(
	duel.SummonElemental, duel.SummonFireElemental, duel.SummonIceElemental,
	duel.ResistHeat, duel.ResistCold, duel.Blindness, duel.Invisibility, duel.DelayedEffect,
	duel.Permanency, duel.RaiseDead, duel.Haste, duel.TimeStop, duel.Disease, duel.Poison, duel.FingerOfDeath,
)

// boostRandomMoves raises the logits of a few random candidates, so that they are likely to be searched.
func (w *worker) boostRandomMoves(candidates []nnet.Candidate) {
	floor := nnet.MaxLogit(candidates) - boostedGap
	for range boostedMoves {
		c := &candidates[w.rng.IntN(len(candidates))]
		c.Logit = max(c.Logit, floor)
	}
}

// An exploration is a random spell that one hand of a wizard makes, whatever the search says.
type exploration struct {
	hand duel.Hand
	// steps holds the gestures that remain. It is empty while the wizard is not exploring.
	steps []hands.Step
}

// explore may begin an exploration, and returns a move that continues the current one. It reports false if there is
// none, or if the wizard cannot continue it in this set.
func (w *worker) explore(x *exploration, own, foe *nnet.Features) (nnet.Move, bool) {
	rate := explorationRate
	if own.Seen.At(0) == hands.UnseenGestures {
		rate = hiddenExplorationRate
	}
	if len(x.steps) == 0 && w.rng.Float64() < rate {
		candidates := spells.Every
		if oneIn(w.rng, 2) {
			candidates = rareSpells
		}
		spell := randomSpell(w.rng, own.Rules, candidates)
		*x = exploration{hand: randomHand(w.rng), steps: pick(w.rng, own.Rules.Matcher().Sequences(spell))}
	}
	if len(x.steps) == 0 || !own.Acts {
		return nnet.Move{}, false
	}
	step := x.steps[0]
	candidates := slices.Clone(w.network.Score(own, foe, w.generator.Moves(own)))
	candidates = slices.DeleteFunc(candidates, func(c nnet.Candidate) bool {
		return c.Gestures.Of(x.hand) != step.Gesture || step.Both && c.Gestures.Left != c.Gestures.Right
	})
	if len(candidates) == 0 {
		x.steps = nil
		return nnet.Move{}, false
	}
	x.steps = x.steps[1:]
	return candidates[nnet.Sample(nnet.Softmax(nil, candidates), w.rng.Float32())].Move, true
}

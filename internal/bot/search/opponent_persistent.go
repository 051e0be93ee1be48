package search

import (
	"spellcast/duel"
	"spellcast/internal/bot/nnet"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rulesets"
)

// This file models a foe who persists with the spells that he has begun.
//
// A perfect foe gives up a spell that can be stopped, so a perfect defence stops it only just often enough. People and
// simple bots carry on regardless. So every shortlist includes the persistent move, which continues the longest spell
// that each hand has begun, and at the root the search expects the foe to play that move with some probability.

const (
	// minPersistence and maxPersistence bound the probability of the persistent move.
	minPersistence, maxPersistence = 0.1, 0.9
	// goodPlayerRate is about the highest rate at which a good player continues his spells.
	goodPlayerRate = 0.8
	// priorContinued out of priorOpportunities is the rate that is assumed of a wizard before he has shown anything.
	priorContinued, priorOpportunities = 2, 3
	// minBegunLength is how many gestures of a spell a hand must have made before it counts as having begun the spell.
	minBegunLength = 2
)

// persistentMove returns the index of the candidate whose hands make the most progress.
// The logit decides between close candidates.
func persistentMove(candidates []nnet.Candidate) int {
	var best int
	var bestScore float32
	for i := range candidates {
		c := &candidates[i]
		if score := 2*float32(c.Progress) + c.Logit; i == 0 || score > bestScore {
			best, bestScore = i, score
		}
	}
	return best
}

// estimatePersistence returns the probability that a wizard plays his persistent move. It grows with the rate at which
// his hands have continued their spells when they were free to, beyond the rate of a good player.
func estimatePersistence(ruleset *rulesets.Ruleset, wizard *duel.Being) float32 {
	var continued, opportunities float32 = priorContinued, priorOpportunities
	var before hands.Prefixes
	for _, move := range wizard.Moves {
		after, offer := ruleset.Matcher().After(before, hands.VisibleGestures(move.Gestures), false)
		count := func(hand duel.Hand, from, to hands.Prefix) {
			if from.Len() < minBegunLength || move.Forced.Includes(hand) || hands.IsUnseen(move.Gestures) {
				return
			}
			opportunities++
			if nnet.Progress(ruleset.Spells(), to, offer.Of(hand).Longest()) > from.Len() {
				continued++
			}
		}
		count(duel.Left, before.Left, after.Left)
		count(duel.Right, before.Right, after.Right)
		before = after
		if move.Broken {
			before = hands.Prefixes{}
		}
	}
	excess := (continued/opportunities - goodPlayerRate) / (1 - goodPlayerRate)
	return max(minPersistence, min(maxPersistence, excess))
}

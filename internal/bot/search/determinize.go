package search

import (
	"cmp"
	"maps"
	"slices"

	"spellcast/duel"
	"spellcast/internal/bot/nnet"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rules"
)

// This file deals with unseen gestures by determinization: it guesses what they were, so that each guess is a game
// that the referee can play. Some guesses are the likeliest that fit what was seen, and the rest are the deadliest.

const (
	// likelyGuesses is how many guesses are drawn by their likelihood.
	likelyGuesses = 3
	// deadlyGuesses is how many guesses are picked because the network fears them most.
	deadlyGuesses = 2
	// deadlyLikelihood is the likelihood of a deadly guess, beside 1 for the likely guesses together. Each seen gesture
	// that fits the guessed spell doubles it, up to maxDeadlyLikelihood.
	deadlyLikelihood, maxDeadlyLikelihood = 0.05, 0.8
	// fingerLikelihood takes the place of deadlyLikelihood for Finger of Death, which gains the most from being hidden.
	fingerLikelihood = 0.1
	// deadlyPersistence is the least probability that a wizard who has begun a deadly spell unseen goes on with it.
	deadlyPersistence = 0.6
	// minFingerSteps is how many gestures of Finger of Death must fit for it to be guessed, whatever the network says.
	minFingerSteps = 3
	// historySamples is how many histories of a wizard's unseen gestures the likely guesses are drawn from.
	historySamples = 30
	// minLikelihood is added to the probability of each seen pair of gestures, so that no history is ruled out.
	minLikelihood = 0.01
)

// A guess is a game in which whatever is hidden from the searcher has been filled in.
type guess struct {
	game       *rules.Game
	likelihood float32
	// persistence is the least probability that each other wizard plays his persistent move, if the guess is right.
	persistence float32
	// histories holds the guessed gestures of each wizard whose hands are uncertain.
	histories map[duel.ID]hands.History
}

// determinize returns guesses at the gestures that the searcher has missed in a game, whose Secrets.Seen must say
// which those are. If he has missed none that matter, the game itself is the only guess.
func (t *tree) determinize(g *rules.Game) []guess {
	matcher := g.Rules().Matcher()
	var hidden []duel.ID
	for id := range livingWizards(g) {
		if id != t.searcher && matcher.IsUncertain(g.Being(id).Secrets().Seen) {
			hidden = append(hidden, id)
		}
	}
	if len(hidden) == 0 {
		return []guess{{game: g, likelihood: 1}}
	}

	guesses := make([]guess, likelyGuesses)
	for i := range guesses {
		guesses[i] = guess{likelihood: 1.0 / likelyGuesses, histories: map[duel.ID]hands.History{}}
	}
	for _, wizard := range hidden {
		samples, probabilities := t.sampleHistories(g, wizard)
		for i := range guesses {
			// Stratified sampling spreads the guesses over the histories.
			uniform := (float32(i) + t.rng.Float32()) / likelyGuesses
			guesses[i].histories[wizard] = samples[nnet.Sample(probabilities, uniform)]
		}
	}
	guesses = mergeEqualGuesses(matcher, append(guesses, t.guessDeadliest(g, hidden, guesses[0])...))

	var total float32
	for i := range guesses {
		guesses[i].game = &rules.Game{}
		guesses[i].fillIn(guesses[i].game, g)
		total += guesses[i].likelihood
	}
	for i := range guesses {
		guesses[i].likelihood /= total
	}
	return guesses
}

// fillIn overwrites dst with a game, and gives its wizards the guessed gestures.
func (gs guess) fillIn(dst, g *rules.Game) {
	dst.CopyFrom(g)
	for wizard, history := range gs.histories {
		dst.AssumeGestures(wizard, history)
	}
}

// mergeEqualGuesses keeps the first of the guesses that leave all hands at the same prefixes, with their likelihoods.
func mergeEqualGuesses(matcher *hands.Matcher, guesses []guess) []guess {
	var merged []guess
	for _, g := range guesses {
		at := slices.IndexFunc(merged, func(kept guess) bool {
			return maps.EqualFunc(g.histories, kept.histories, func(a, b hands.History) bool {
				return matcher.Prefixes(a) == matcher.Prefixes(b)
			})
		})
		if at < 0 {
			merged = append(merged, g)
		} else {
			merged[at].likelihood += g.likelihood
			merged[at].persistence = max(merged[at].persistence, g.persistence)
		}
	}
	return merged
}

// A suspicion is a prefix that one hand of an enemy may have reached unseen.
type suspicion struct {
	wizard duel.ID
	hand   duel.Hand
	prefix hands.Prefix
	// beginsFinger says that the prefix is the start of Finger of Death.
	beginsFinger bool
	// seenSteps is how many of the prefix's gestures were seen.
	seenSteps int
	// value is the value of the position to the searcher if the suspicion is right.
	value float32
}

// applyTo returns a copy of a guess in which the suspicion is right.
func (s suspicion) applyTo(base guess) guess {
	histories := maps.Clone(base.histories)
	histories[s.wizard] = histories[s.wizard].WithPrefix(s.hand, s.prefix)
	likelihood := float32(deadlyLikelihood)
	if s.prefix.Len() >= minFingerSteps && s.beginsFinger {
		likelihood = fingerLikelihood
	}
	likelihood = min(maxDeadlyLikelihood, likelihood*float32(int(1)<<s.seenSteps))
	return guess{likelihood: likelihood, persistence: deadlyPersistence, histories: histories}
}

// countSeen returns how many of the latest sets of a history were seen.
func countSeen(history hands.History, sets int) int {
	count := 0
	for setsAgo := range sets {
		if !hands.IsUnseen(history.At(setsAgo)) {
			count++
		}
	}
	return count
}

// guessDeadliest tries every prefix that fits each uncertain hand of an enemy, and returns a variation of the base
// guess for each of the worst. It adds one for the most advanced Finger of Death that fits.
func (t *tree) guessDeadliest(g *rules.Game, hidden []duel.ID, base guess) []guess {
	t.crowded = isCrowded(g)
	matcher := g.Rules().Matcher()
	var suspicions []suspicion
	var finger suspicion
	for _, wizard := range hidden {
		if g.AreAllies(t.searcher, wizard) {
			continue
		}
		seen := g.Being(wizard).Secrets().Seen
		for hand := duel.Left; hand <= duel.Right; hand++ {
			for prefix, usesUnseen := range matcher.FittingPrefixes(seen, hand) {
				if !usesUnseen {
					break
				}
				s := suspicion{wizard: wizard, hand: hand, prefix: prefix, seenSteps: countSeen(seen, prefix.Len())}
				s.beginsFinger = matcher.Begins(prefix, duel.FingerOfDeath)
				base.fillIn(&t.scratch, g)
				t.scratch.AssumeGestures(wizard, base.histories[wizard].WithPrefix(hand, prefix))
				s.value, _ = t.evaluate(&t.scratch)
				suspicions = append(suspicions, s)
				if s.beginsFinger && prefix.Len() > finger.prefix.Len() {
					finger = s
				}
			}
		}
	}

	var picked []suspicion
	if finger.prefix.Len() >= minFingerSteps {
		picked = append(picked, finger)
	}
	wanted := len(picked) + deadlyGuesses
	slices.SortStableFunc(suspicions, func(a, b suspicion) int { return cmp.Compare(a.value, b.value) })
	for _, s := range suspicions {
		// The same spell from the other hand mostly needs the same answer.
		isSameSpell := func(p suspicion) bool { return p.wizard == s.wizard && p.prefix == s.prefix }
		if !slices.ContainsFunc(picked, isSameSpell) && len(picked) < wanted {
			picked = append(picked, s)
		}
	}

	var guesses []guess
	for _, s := range picked {
		guesses = append(guesses, s.applyTo(base))
	}
	return guesses
}

// sampleHistories has the network make up the unseen gestures of a wizard, historySamples times. It returns each
// history, and a probability for each by how well it explains the gestures that were seen afterwards.
func (t *tree) sampleHistories(g *rules.Game, wizard duel.ID) (samples []hands.History, probabilities []float32) {
	var own, foe nnet.Features
	own.Read(g, wizard)
	foe.Read(g, foeOf(g, wizard))
	// The wizard is assumed to have been free in each of the past sets.
	own.Binding = hands.Binding{}
	own.NamesHand = false
	own.Acts = true
	own.Charms = false
	own.Bank = duel.NoSpell

	for range historySamples {
		history, likelihood := t.sampleHistory(own, foe.AsSeen())
		samples = append(samples, history)
		probabilities = append(probabilities, likelihood)
	}
	nnet.Normalise(probabilities)
	return samples, probabilities
}

// sampleHistory goes through own.Seen, and draws each unseen pair of gestures from the network's probabilities.
// It returns the history that results, and the likelihood of the gestures that were seen after the first unseen pair.
func (t *tree) sampleHistory(own nnet.Features, foe *nnet.Features) (history hands.History, likelihood float32) {
	likelihood = 1
	seen := own.Seen
	own.Seen = hands.History{}
	own.Prefixes = hands.Prefixes{}
	var buf [128]float32
	for shown := range seen.Sets {
		made := shown
		if hands.IsUnseen(shown) || own.Seen.HasUnseen() {
			candidates := t.policy.network.Score(&own, foe, t.generator.Moves(&own))
			probabilities := nnet.Softmax(buf[:], candidates)
			if hands.IsUnseen(shown) {
				drawn := candidates[nnet.Sample(probabilities, t.rng.Float32())].Move
				made = mirrorAtRandom(drawn, &own, t.rng).Gestures
			} else {
				likelihood *= probabilityOf(shown, candidates, probabilities) + minLikelihood
			}
		}
		history = history.After(made)
		own.Seen = own.Seen.After(shown)
		own.Prefixes, _ = own.After(made)
	}
	return history, likelihood
}

// probabilityOf returns the total probability of the candidates that make those gestures.
func probabilityOf(made duel.Gestures, candidates []nnet.Candidate, probabilities []float32) float32 {
	var total float32
	for i := range candidates {
		if candidates[i].Gestures == made {
			total += probabilities[i]
		}
	}
	return total
}

package search

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/bot/nnet"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/spells"
)

// This file deals with hidden information by determinization: it guesses what the view hides, so that each guess can
// be searched as a game in which nothing is hidden.

const (
	// guessCount is how many guesses are searched when something is hidden.
	guessCount = 5
	// historySamples is how many histories of a wizard's unseen gestures those guesses are drawn from.
	historySamples = 30
	// minLikelihood is added to the probability of each seen pair of gestures, so that no history is ruled out.
	minLikelihood = 0.01
)

// determinize returns guesses at the secrets of all the wizards, each in seat order. There is one guess if the view
// hides nothing that matters, and otherwise there are guessCount.
func (t *tree) determinize(view *duel.View) [][]rules.Secrets {
	first := allKnownSecrets(view)
	guesses := [][]rules.Secrets{first}
	for i := range view.Wizards() {
		wizard := &view.Beings[i]
		mindSpell := hands.MindSpellIn(wizard, view.Now().Turn)
		boundHandUnknown := mindSpell.Hand == duel.NoHand && spells.BindsHand(mindSpell.Spell)
		gesturesUnknown := slices.ContainsFunc(hands.RecentMoves(wizard.Moves), func(move duel.Move) bool {
			return isUnseen(move.Gestures)
		})
		if wizard.State != duel.Alive || !boundHandUnknown && !gesturesUnknown {
			continue
		}

		if !gesturesUnknown && len(first) == 2 {
			// The viewer would know the hand if he had named it. So the foe has bound a hand of his own, and he will
			// not have picked the hand that he needs.
			p := policy{network: t.policy.network, game: rules.FromView(view, first)}
			p.foes[wizard.ID] = foeOf(p.game, wizard.ID)
			first[i].BoundHand = p.Hand(wizard.ID, mindSpell.Spell, wizard.ID)
			continue
		}

		for len(guesses) < guessCount {
			guesses = append(guesses, slices.Clone(first))
		}
		samples, probabilities := t.sampleHistories(view, wizard, first)
		for n, guess := range guesses {
			// Stratified sampling spreads the guesses over the histories, and over the two hands.
			guess[i] = samples[nnet.Sample(probabilities, (float32(n)+t.rng.Float32())/guessCount)]
			guess[i].BoundHand = duel.Left + duel.Hand(n%2)
		}
	}
	return guesses
}

// sampleHistories has the network make up the unseen gestures of a wizard, historySamples times. It returns the
// secrets to which each history leads, and a probability for each by how well it explains the gestures seen since.
func (t *tree) sampleHistories(
	view *duel.View, wizard *duel.Being, allSecrets []rules.Secrets,
) (samples []rules.Secrets, probabilities []float32) {
	g := rules.FromView(view, allSecrets)
	var own, foe nnet.Features
	own.Read(g, wizard.ID)
	foe.Read(g, foeOf(g, wizard.ID))
	// The wizard is assumed to have been free in each of the past sets.
	own.Binding = hands.Binding{}
	own.Acts = true
	own.Charms = false

	known := allSecrets[wizard.ID-1]
	for range historySamples {
		own.Secrets = rules.Secrets{Last: known.Last, SpentLightning: wizard.SpentLightning}
		likelihood := t.sampleHistory(view, hands.RecentMoves(wizard.Moves), &own, &foe)
		own.Bank = known.Bank
		samples = append(samples, own.Secrets)
		probabilities = append(probabilities, likelihood)
	}
	nnet.Normalise(probabilities)
	return samples, probabilities
}

// sampleHistory advances own.Secrets through a wizard's moves, and draws each unseen pair of gestures from the
// network's probabilities. It returns the likelihood of the gestures that were seen after the first unseen pair.
func (t *tree) sampleHistory(view *duel.View, moves []duel.Move, own, foe *nnet.Features) (likelihood float32) {
	likelihood = 1
	guessing := false
	for _, move := range moves {
		made := move.Gestures
		if isUnseen(made) {
			guessing = true
		}
		if guessing {
			candidates := t.generator.Moves(own)
			t.policy.network.SetLogits(own, foe, candidates)
			probabilities := nnet.Softmax(nil, candidates)
			if isUnseen(made) {
				drawn := candidates[nnet.Sample(probabilities, t.rng.Float32())].Move
				made = mirrorAtRandom(drawn, own, t.rng).Gestures
			} else {
				likelihood *= probabilityOf(made, candidates, probabilities) + minLikelihood
			}
		}
		own.Secrets = secretsAfter(view, own.Secrets, move.Set, made)
	}
	return likelihood
}

// probabilityOf returns the total probability of the candidates that make those gestures.
func probabilityOf(made duel.Gestures, candidates []nnet.Candidate, probabilities []float32) float32 {
	var sum float32
	for i, c := range candidates {
		if c.Gestures == made {
			sum += probabilities[i]
		}
	}
	return sum
}

// allKnownSecrets returns knownSecrets for each wizard, in seat order.
func allKnownSecrets(view *duel.View) []rules.Secrets {
	var all []rules.Secrets
	for i := range view.Wizards() {
		all = append(all, knownSecrets(view, &view.Beings[i]))
	}
	return all
}

// knownSecrets returns a wizard's secrets as far as a view shows them.
// It takes unseen gestures to be nothing, and guesses a hidden banked spell.
func knownSecrets(view *duel.View, wizard *duel.Being) rules.Secrets {
	secrets := rules.Secrets{Bank: wizard.Bank, SpentLightning: wizard.SpentLightning}
	if wizard.HasBank && wizard.Bank == duel.NoSpell {
		secrets.Bank = guessBank(wizard.Moves)
	}
	for _, move := range hands.RecentMoves(wizard.Moves) {
		secrets = secretsAfter(view, secrets, move.Set, visibleGestures(move.Gestures))
	}
	if n := len(wizard.Moves); n > 0 && !wizard.Moves[n-1].Forgotten {
		secrets.Last = visibleGestures(wizard.Moves[n-1].Gestures)
	}
	return secrets
}

// secretsAfter returns a wizard's secrets once he has made those gestures in the set with that index in view.Turns.
func secretsAfter(view *duel.View, secrets rules.Secrets, set int, made duel.Gestures) rules.Secrets {
	prefixes, offer := secrets.Prefixes.After(made, secrets.SpentLightning)
	secrets.Prefixes = prefixes
	secrets.Last = made
	isPreviousSet := set == len(view.Turns)-2
	if isPreviousSet && view.Turns[set].Phase == duel.HasteTurn {
		secrets.Held = offer.Usual()
	}
	return secrets
}

// guessBank returns the latest spell that a wizard was seen to complete but not to cast, or else Lightning Bolt.
func guessBank(moves []duel.Move) duel.Spell {
	for i, move := range slices.Backward(moves) {
		completed := hands.HistoryOf(moves[:i+1]).Completed(false).Usual()
		for hand := duel.Left; hand <= duel.Right; hand++ {
			spell := completed.Of(hand)
			if spell != duel.NoSpell && spell != duel.Stab && move.Spells.Of(hand) == duel.NoSpell {
				return spell
			}
		}
	}
	return duel.LightningBolt
}

// isUnseen reports whether the viewer missed either of a pair of gestures.
func isUnseen(pair duel.Gestures) bool { return pair.Left == duel.Unseen || pair.Right == duel.Unseen }

// visibleGestures returns a pair of gestures that was seen, and two empty gestures for a pair that was not.
func visibleGestures(pair duel.Gestures) duel.Gestures {
	if isUnseen(pair) {
		return duel.Gestures{}
	}
	return pair
}

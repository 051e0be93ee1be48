package search

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
)

// This file turns a View into games that the referee can play, by filling in the secrets that the view lacks.

// guessGames returns the guesses that are searched for a view, which must be at the start of its set of gestures.
func (t *tree) guessGames(view *duel.View) []guess {
	secrets := rules.KnownSecrets(view)
	known := rules.FromView(view, secrets)
	guesses := t.determinize(known)
	unbound := wizardsWithUnknownBoundHand(view)
	if len(unbound) > 0 && len(guesses) == 1 {
		if len(secrets) == 2 {
			// The viewer would know the hand if he had named it. So the foe has bound a hand of his own, and he will
			// not have picked the hand that he needs.
			p := policy{network: t.policy.network, game: known}
			for _, foe := range unbound {
				p.foes[foe] = foeOf(known, foe)
				binding, _ := known.Being(foe).Binding()
				secrets[foe-1].BoundHand = p.Hand(foe, binding.Spell, foe)
			}
			unbound = nil
		} else {
			guesses[0].likelihood /= 2
			guesses = append(guesses, guesses[0])
		}
	}

	// The bound hands and the held spells can only be given to a game as it is made, so each game is made afresh.
	for i := range guesses {
		guessed := slices.Clone(secrets)
		for _, wizard := range unbound {
			guessed[wizard-1].BoundHand = duel.Left + duel.Hand(i%2)
		}
		for wizard, history := range guesses[i].histories {
			guessed[wizard-1] = guessed[wizard-1].WithHistory(view, view.Being(wizard), history)
		}
		guesses[i].game = rules.FromView(view, guessed)
	}
	return guesses
}

// wizardsWithUnknownBoundHand lists the living wizards who have a hand bound, without the viewer knowing which.
func wizardsWithUnknownBoundHand(view *duel.View) []duel.ID {
	if rulesets.Of(view).TakesOrders() {
		return nil // The hand has yet to be named, and that is part of a move.
	}
	var wizards []duel.ID
	for i := range view.Wizards() {
		wizard := &view.Beings[i]
		mindSpell := hands.MindSpellIn(wizard, view.Now().Turn)
		if wizard.State == duel.Alive && mindSpell.Hand == duel.NoHand && spells.BindsHand(mindSpell.Spell) {
			wizards = append(wizards, wizard.ID)
		}
	}
	return wizards
}

// suspectedSecrets is like [rules.KnownSecrets], but gives each hand that the viewer cannot be sure of its longest
// prefix.
func suspectedSecrets(view *duel.View) []rules.Secrets {
	matcher := rulesets.Of(view).Matcher()
	all := rules.KnownSecrets(view)
	for i := range all {
		history := hands.HistoryOf(view.Beings[i].Moves)
		all[i].Prefixes.Left, _ = matcher.LongestPrefix(history, duel.Left)
		all[i].Prefixes.Right, _ = matcher.LongestPrefix(history, duel.Right)
	}
	return all
}

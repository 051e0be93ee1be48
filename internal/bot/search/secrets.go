package search

import (
	"cmp"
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
	secrets := KnownSecrets(view)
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
			guessed[wizard-1] = withHistory(view, view.Being(wizard), guessed[wizard-1], history)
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

// KnownSecrets returns each wizard's secrets as far as a view shows them, in seat order.
// It takes unseen gestures to be nothing, and guesses a hidden banked spell.
func KnownSecrets(view *duel.View) []rules.Secrets {
	var all []rules.Secrets
	for i := range view.Wizards() {
		all = append(all, secretsKnownOf(view, &view.Beings[i]))
	}
	return all
}

// secretsKnownOf returns a wizard's secrets as far as a view shows them.
// It takes unseen gestures to be nothing, and guesses a hidden banked spell. Seen is what the viewer saw of another
// wizard, and what the viewer's enemies saw of him.
func secretsKnownOf(view *duel.View, wizard *duel.Being) rules.Secrets {
	ruleset := rulesets.Of(view)
	secrets := rules.Secrets{Bank: wizard.Bank, BankSubject: wizard.BankSubject, SpentLightning: wizard.SpentLightning}
	if wizard.HasBank && wizard.Bank == duel.NoSpell {
		secrets.Bank = cmp.Or(ruleset.Matcher().LikelyBank(wizard.Moves), duel.LightningBolt)
	}
	if wizard.HasBank && wizard.ID != view.You {
		secrets.BankSubject = spells.UsualSubject(spells.RosterOf(view), wizard.ID, secrets.Bank)
	}
	var visible hands.History
	for _, move := range hands.RecentMoves(wizard.Moves) {
		visible = visible.After(visibleGestures(move.Gestures))
		if isUnseen(move.Gestures) || move.Hidden && wizard.ID == view.You {
			secrets.Seen = secrets.Seen.After(hands.UnseenGestures)
		} else {
			secrets.Seen = secrets.Seen.After(move.Gestures)
		}
	}
	secrets = withHistory(view, wizard, secrets, visible)
	secrets.Last = visibleGestures(ruleset.RepeatedGestures(wizard))
	return secrets
}

// withHistory returns a wizard's secrets as they are if his latest gestures were those of a history.
func withHistory(view *duel.View, wizard *duel.Being, secrets rules.Secrets, history hands.History) rules.Secrets {
	ruleset := rulesets.Of(view)
	secrets.Prefixes = ruleset.Matcher().Prefixes(history)
	secrets.Last = history.At(0)
	if n := len(wizard.Moves); n > 0 && !ruleset.TakesOrders() {
		set := wizard.Moves[n-1].Set
		if set == len(view.Turns)-2 && view.Turns[set].Phase == duel.HasteTurn {
			secrets.Held = ruleset.Matcher().Completed(history, secrets.SpentLightning).Usual()
		}
	}
	return secrets
}

// suspectedSecrets is like KnownSecrets, but gives each hand that the viewer cannot be sure of its longest prefix.
func suspectedSecrets(view *duel.View) []rules.Secrets {
	matcher := rulesets.Of(view).Matcher()
	all := KnownSecrets(view)
	for i := range all {
		history := hands.HistoryOf(view.Beings[i].Moves)
		all[i].Prefixes.Left, _ = matcher.LongestPrefix(history, duel.Left)
		all[i].Prefixes.Right, _ = matcher.LongestPrefix(history, duel.Right)
	}
	return all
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

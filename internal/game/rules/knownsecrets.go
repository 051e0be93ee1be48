package rules

// This file works out from a view the secrets that FromView needs.

import (
	"cmp"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
)

// KnownSecrets returns each wizard's secrets as far as a view shows them, in seat order.
// It takes unseen gestures to be nothing, and guesses a hidden banked spell.
func KnownSecrets(view *duel.View) []Secrets {
	var all []Secrets
	for i := range view.Wizards() {
		all = append(all, KnownSecretsOf(view, &view.Beings[i]))
	}
	return all
}

// KnownSecretsOf returns a wizard's secrets as far as a view shows them.
// It takes unseen gestures to be nothing, and guesses a hidden banked spell. Seen is what the viewer saw of another
// wizard, and what the viewer's enemies saw of him.
func KnownSecretsOf(view *duel.View, wizard *duel.Being) Secrets {
	ruleset := rulesets.Of(view)
	secrets := Secrets{Bank: wizard.Bank, BankSubject: wizard.BankSubject, SpentLightning: wizard.SpentLightning}
	if wizard.HasBank && wizard.Bank == duel.NoSpell {
		secrets.Bank = cmp.Or(ruleset.Matcher().LikelyBank(wizard.Moves), duel.LightningBolt)
	}
	if wizard.HasBank && wizard.ID != view.You {
		secrets.BankSubject = spells.UsualSubject(spells.RosterOf(view), wizard.ID, secrets.Bank)
	}
	var visible hands.History
	for _, move := range hands.RecentMoves(wizard.Moves) {
		visible = visible.After(hands.VisibleGestures(move.Gestures))
		if hands.IsUnseen(move.Gestures) || move.Hidden && wizard.ID == view.You {
			secrets.Seen = secrets.Seen.After(hands.UnseenGestures)
		} else {
			secrets.Seen = secrets.Seen.After(move.Gestures)
		}
	}
	secrets = secrets.WithHistory(view, wizard, visible)
	secrets.Last = hands.VisibleGestures(ruleset.RepeatedGestures(wizard))
	return secrets
}

// WithHistory returns a wizard's secrets as they are if his latest gestures were those of a history.
func (s Secrets) WithHistory(view *duel.View, wizard *duel.Being, history hands.History) Secrets {
	ruleset := rulesets.Of(view)
	s.Prefixes = ruleset.Matcher().Prefixes(history)
	s.Last = history.At(0)
	if n := len(wizard.Moves); n > 0 && !ruleset.TakesOrders() {
		set := wizard.Moves[n-1].Set
		if set == len(view.Turns)-2 && view.Turns[set].Phase == duel.HasteTurn {
			s.Held = ruleset.Matcher().Completed(history, s.SpentLightning).Usual()
		}
	}
	return s
}

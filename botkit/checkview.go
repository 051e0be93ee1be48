package botkit

// This file refuses the views that the referee cannot read. A bot may have built or changed its view by hand.

import (
	"errors"
	"fmt"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
)

func isWizard(view *duel.View, id duel.ID) bool { return id.IsWizard() && view.Being(id) != nil }

func isWizardOrNobody(view *duel.View, id duel.ID) bool {
	return id == duel.Nobody || isWizard(view, id)
}

func isBeingOrNobody(view *duel.View, id duel.ID) bool {
	return id == duel.Nobody || view.Being(id) != nil
}

func isSpell(s duel.Spell) bool { return int(s) < spells.Count }

// checkView returns an error if a view names a being, a set of gestures or a value that does not exist.
func checkView(view *duel.View) error {
	if view == nil {
		return errors.New("the view is nil")
	}
	if _, err := rulesets.Parse(view.Rules); err != nil {
		return err
	}
	if err := checkIDs(view); err != nil {
		return err
	}
	if !isWizardOrNobody(view, view.You) {
		return fmt.Errorf("the view belongs to %v, who is not one of its wizards", view.You)
	}
	if view.Now().Phase > duel.StoppedTurn {
		return errors.New("the view's current set of gestures has a phase that does not exist")
	}
	for i := range view.Beings {
		if err := checkBeing(view, &view.Beings[i]); err != nil {
			return fmt.Errorf("in the view, %v %w", view.Beings[i].ID, err)
		}
	}
	return nil
}

// checkIDs returns an error unless a view lists its wizards and then its monsters, each numbered in order.
func checkIDs(view *duel.View) error {
	wizards := len(view.Wizards())
	if wizards < 2 || wizards > duel.MaxWizards {
		return fmt.Errorf("a view begins with 2 to %d wizards, not %d", duel.MaxWizards, wizards)
	}
	for i := range view.Beings {
		b, want := &view.Beings[i], duel.ID(i+1)
		if i >= wizards {
			want = duel.FirstMonster + duel.ID(i-wizards)
		}
		if b.ID != want || i >= wizards && b.Kind == duel.Wizard {
			return fmt.Errorf("the view has the %v %v in the place of %v", b.Kind, b.ID, want)
		}
	}
	return nil
}

// checkBeing returns an error that says what is wrong with a being, in words that follow its ID.
func checkBeing(view *duel.View, b *duel.Being) error {
	switch {
	case b.Kind > duel.IceElemental || b.State > duel.Gone:
		return errors.New("has a kind or a state that does not exist")
	case !isSpell(b.Bank) || !isSpell(b.Shield) || b.HeldHand > duel.Right:
		return errors.New("has a banked spell, a shield or a held hand that does not exist")
	case !isWizardOrNobody(view, b.Master):
		return errors.New("has a master who is not one of the wizards")
	case !isBeingOrNobody(view, b.Victim) || !isBeingOrNobody(view, b.StandingVictim):
		return errors.New("has a victim who does not exist")
	case !isBeingOrNobody(view, b.BankSubject):
		return errors.New("has banked a spell at a being that does not exist")
	}
	for _, e := range b.Effects {
		if !isSpell(e.Spell) || e.Hand > duel.Right || !isWizardOrNobody(view, e.Caster) {
			return errors.New("has an effect whose spell, hand or caster does not exist")
		}
	}
	for _, move := range b.Moves {
		if move.Set < 0 || move.Set >= len(view.Turns) {
			return fmt.Errorf("has a move in set %d, which has not begun", move.Set)
		}
		if max(move.Gestures.Left, move.Gestures.Right) > duel.Unseen {
			return errors.New("has made a gesture that does not exist")
		}
	}
	return nil
}

package narrate

import (
	"slices"
	"strconv"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/threats"
	"spellcast/internal/game/views"
)

// This file words the warnings that the window and the advise command both give.

// SurrenderWarning warns that the gestures which a wizard picks under a binding are, or may become, a surrender.
// It returns nil if they cannot.
func SurrenderWarning(binding hands.Binding, picked duel.Gestures) Phrase {
	switch {
	case binding.Spell == duel.Maladroitness && binding.WouldSurrender(picked):
		return Text("Maladroitness makes both hands palms, and that is surrender.")
	case binding.WouldSurrender(picked):
		return Text("Both palms at once is surrender.")
	case binding.MightSurrender(picked):
		return Text(spells.Name(binding.Spell) + " may make your other hand a palm too, and that is surrender.")
	default:
		return nil
	}
}

// CureWarning warns that this is the viewer's last turn to head for a cure, and that the gestures which he has picked
// do not. It returns nil if he is not sick, has time to spare, or cannot be sure of any cure. His orders may be nil.
func (n Narrator) CureWarning(picked duel.Gestures, orders *duel.Orders) Phrase {
	sickness, isSick := threats.SicknessOf(n.View)
	if !isSick || !threats.CanTimeAnswers(n.View, n.View.You) || sickness.IsCurableAfter(n.View, picked, orders) {
		return nil
	}
	cure, found := sickness.LatestCure(n.View)
	if !found || cure.Wait > 0 {
		return nil
	}
	var letters []string
	for _, step := range cure.Steps {
		letters = append(letters, step.Gesture.String())
	}
	return Format("Last chance to cure your {}: {}, with "+strings.Join(letters, " ")+".",
		Spell(sickness.Spell), Spell(cure.Spell))
}

// SicknessNotice says when the viewer's Disease or Poison will kill him. It returns nil if he has neither.
func (n Narrator) SicknessNotice() Phrase {
	sickness, isSick := threats.SicknessOf(n.View)
	if !isSick {
		return nil
	}
	return Format("{} kills you at the end of turn "+strconv.Itoa(sickness.FatalTurn)+", unless it is cured.",
		Spell(sickness.Spell))
}

// BankContents says what is in a wizard's bank, as far as the viewer knows: "Fireball", "a spell, probably Fireball",
// or "a spell".
func BankContents(view *duel.View, wizard *duel.Being) string {
	if wizard.Bank != duel.NoSpell {
		return spells.Name(wizard.Bank)
	}
	if likely := rulesets.Of(view).Matcher().LikelyBank(wizard.Moves); likely != duel.NoSpell {
		return "a spell, probably " + spells.Name(likely)
	}
	return "a spell"
}

// DefenceWarnings returns a sentence for each planned spell or stab at an enemy wizard who can finish a defence against
// it with his next gestures, as far as the viewer's orders leave his hands free. The orders may be nil. It leaves out a
// spell that will miss in any case.
func (n Narrator) DefenceWarnings(subjects []duel.PlannedSubject, orders *duel.Orders) []Phrase {
	view, ruleset, now := n.View, rulesets.Of(n.View), n.View.Now()
	var sentences []Phrase
	enemies := spells.Enemies(spells.RosterOf(view), view.You)
	for _, planned := range subjects {
		enemy := planned.Subject
		isAttack := planned.Spell == duel.Stab || spells.IsHostile(planned.Spell)
		if !isAttack || !enemy.IsWizard() || !slices.Contains(enemies, enemy) || !views.AwaitsGestures(view, enemy) {
			continue
		}
		isBlind := view.Being(view.You).Under(duel.Blindness, now.Turn)
		misses := isBlind || view.Being(enemy).Under(duel.Invisibility, now.Turn)
		if misses && !ruleset.SuspendsEffects(now.Phase) {
			continue
		}
		state := rulesets.OrderedHandState(view, enemy, rulesets.FreestHandState(view, enemy), orders)
		for _, defence := range byNotability(threats.AnswersTo(ruleset, planned.Spell)) {
			if isSure, isPossible := canFinishNow(state, defence); isPossible {
				verb := "can"
				if !isSure {
					verb = "may be able to"
				}
				name, attack := n.Name(enemy), Spell(planned.Spell)
				sentences = append(sentences, Format("{} "+verb+" meet your {} with {}.", name, attack, Spell(defence)))
				break
			}
		}
	}
	return sentences
}

// byNotability reorders the answers to a spell, with those most worth knowing of first. Those are the rarer defences,
// which are listed later. A mind spell only cancels, and so stays last.
func byNotability(answers []duel.Spell) []duel.Spell {
	guards := answers
	if i := slices.IndexFunc(answers, spells.IsMind); i >= 0 {
		guards = answers[:i]
	}
	slices.Reverse(guards)
	return answers
}

// canFinishNow reports whether either hand is known to be one gesture from a spell, and whether it may be.
func canFinishNow(state hands.State, spell duel.Spell) (isSure, isPossible bool) {
	for hand := duel.Left; hand <= duel.Right; hand++ {
		if prospect, ok := state.Progress(hand, spell); ok && len(prospect.Needs()) == 1 {
			isPossible = true
			isSure = isSure || !prospect.Uncertain
		}
	}
	return isSure, isPossible
}

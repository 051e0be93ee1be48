package board

// This file words the answer to a threat.

import (
	"fmt"
	"slices"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/threats"
)

// answerTo says how the player can answer a threat, or returns "" if there is nothing to say.
// It also reports whether the threat is grave or lethal, and this turn is the last in which an answer can begin.
func (l threatList) answerTo(threat threats.Threat) (remark string, isLastChance bool) {
	view, wizard := l.model.shownView(), l.wizard.ID
	var sentences []string
	if threat.Surrenders {
		sentences = append(sentences, "Its last gesture makes two palms, and that is surrender.")
	}
	if threat.IsBanked {
		sentences = append(sentences, "It is banked, and can be released with any gestures.")
	}
	coach := l.model.options.coach()
	isWithheld := l.model.timeline.IsPlaying() || coach != nil && coach.HidesDefences
	if isWithheld || threat.Harmless || !threats.CanTimeAnswers(view, wizard) {
		return strings.Join(sentences, " "), false
	}
	if spell := threats.SpoilingSpell(view, wizard, l.hand, threat.Prospect); spell != duel.NoSpell {
		sentences = append(sentences, "Your "+spells.Name(spell)+" stops it, if you name this hand.")
	}
	if threats.AnswersTo(rulesets.Of(view), threat.Spell) == nil {
		return strings.Join(sentences, " "), false
	}
	defence := threats.DefenceAgainst(view, wizard, threat.Prospect)
	if defence.IsAhead {
		sentences = append(sentences, "It can land in a haste turn, in which you do not gesture.")
	}
	answer, found := defence.LatestAnswer(view)
	switch {
	case found && threat.IsBanked && answer.Wait == 0:
		sentences = append(sentences, "To stop it in this turn: "+describeAnswer(answer)+".")
	case found:
		sentences = append(sentences, describeDeadline(answer)+": "+describeAnswer(answer)+".")
	case len(defence.Spells) > 0:
		sentences = append(sentences, "You cannot be sure to have "+listAnswers(defence.Spells)+" ready in time.")
	}
	matters := threat.Lethal || threats.IsGrave(threat.Spell)
	return strings.Join(sentences, " "), found && matters && answer.Wait == 0
}

// describeDeadline says when an answer must begin.
func describeDeadline(answer threats.Answer) string {
	switch {
	case answer.Wait == 0:
		return "This is the last turn to begin an answer"
	case answer.Begins.Phase == duel.HasteTurn:
		return fmt.Sprintf("You can begin an answer as late as your haste turn after turn %d", answer.Begins.Turn)
	default:
		return fmt.Sprintf("You can begin an answer as late as turn %d", answer.Begins.Turn)
	}
}

// describeAnswer words an answer, as in "Counter-spell, by Palm, then Palm with your left hand".
func describeAnswer(answer threats.Answer) string {
	var steps []string
	needsOneHand := false
	for _, step := range answer.Steps {
		name := narrate.GestureName(step.Gesture)
		if !step.Both {
			needsOneHand = true
		} else if step.Gesture != duel.Clap {
			name += " with both hands"
		}
		steps = append(steps, name)
	}
	text := spells.Name(answer.Spell)
	if spells.IsMind(answer.Spell) {
		text += " on yourself to cancel it"
	}
	text += ", by " + strings.Join(steps, ", then ")
	if needsOneHand {
		text += " with your " + answer.Hand.String() + " hand"
	}
	if answer.BindsOtherHand {
		text += ", if you bind your " + answer.Hand.Other().String()
	}
	return text
}

// listAnswers joins the names of one or more spells, as in "Counter-spell or Dispel Magic". Mind spells share a name.
func listAnswers(answers []duel.Spell) string {
	var names []string
	for _, spell := range answers {
		if spells.IsMind(spell) {
			names = append(names, "a mind spell")
		} else {
			names = append(names, spells.Name(spell))
		}
	}
	names = slices.Compact(names)
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

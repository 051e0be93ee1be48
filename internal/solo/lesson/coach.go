package lesson

// This file words what the coach says where a lesson's notes would not be true: after the player has left the script,
// and when he fails. Every sentence comes from the events of the attempt, or from a solution that was played out.

import (
	"slices"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
)

// Instruction returns what the coach says about the player's open question. Unless showsSolution is true, the words do
// not give away a solution that the lesson's notes would have kept secret.
func (a *Attempt) Instruction(showsSolution bool) narrate.Phrase {
	step, now := a.lesson.Steps[a.Step()], a.now()
	isFollowUp := !isFirstStepOfSet(now.position.question())
	switch {
	case now.isAsWritten && !isFollowUp:
		return step.Instruction
	case now.isAsWritten && step.FollowUp != nil:
		return step.FollowUp
	case now.solution() == nil:
		return narrate.Text("The goal has slipped out of reach. Finish the turn, and see what happens.")
	case isFollowUp:
		return narrate.Format("Now {}.", describeFirstDecision(a.narrator(), now.position, now.solution()))
	case !showsSolution:
		return narrate.Text("You are on a path of your own, and the goal is still within reach. " +
			"Read the lists beside the hands, and find your next move.")
	default:
		return narrate.Format("You are on a path of your own, and the goal is still within reach. One way on is to {}.",
			describeFirstDecision(a.narrator(), now.position, now.solution()))
	}
}

// isFirstStepOfSet reports whether a question is one of those that are asked before any gesture is made.
func isFirstStepOfSet(question duel.Question) bool {
	switch question.Ask.(type) {
	case duel.AskGestures, duel.AskCharmedGesture:
		return true
	default:
		return false
	}
}

// surrenderExplanation is what the coach says to a player who has shown both palms.
var surrenderExplanation = narrate.Text(
	"Two Palms at once is surrender, whatever spells they finish. Let one hand do something else.")

// hasSurrendered reports whether the viewer's latest gestures were a surrender.
func hasSurrendered(view *duel.View) bool {
	moves := view.Being(view.You).Moves
	return len(moves) > 0 && hands.IsSurrender(moves[len(moves)-1].Gestures)
}

// explainFailure says what went wrong in the set of gestures that has just ended, and what would have worked.
func (a *Attempt) explainFailure() narrate.Phrase {
	if hasSurrendered(&a.view) {
		return surrenderExplanation
	}
	sentences := []narrate.Phrase{a.describeMiss(), a.describeRemedy()}
	if len(a.points) > 0 && a.points[0].isAsWritten {
		sentences = append(sentences, a.lesson.Steps[a.Step()].OnFailure)
	}
	return joinSentences(sentences...)
}

// joinSentences joins the sentences that are not nil.
func joinSentences(sentences ...narrate.Phrase) narrate.Phrase {
	return narrate.Join(slices.DeleteFunc(sentences, func(s narrate.Phrase) bool { return s == nil }), " ")
}

// describeMiss says which part of the goal the player has missed.
func (a *Attempt) describeMiss() narrate.Phrase {
	p, goal := a.position, a.lesson.goal
	if p.progress.hasBrokenCondition {
		return a.sentenceAbout(goal.isAgainstConditions)
	}
	missed := p.taskOutOfReach()
	switch {
	case missed == nil && goal.areTasksDone(p.progress):
		return narrate.Text("Now no move can save you from what is coming.")
	case missed == nil:
		return narrate.Text("Now no way of playing meets the whole goal in time.")
	}
	wastedCast := a.sentenceAbout(func(event duel.Event) bool {
		cast, isCast := event.(duel.Cast)
		return isCast && cast.Caster == missed.Being && cast.Spell == missed.Spell
	})
	template := "Too few turns are left to {}."
	if p.isLast() {
		template = "You did not {}."
	}
	return joinSentences(wastedCast, narrate.Format(template, describeTask(a.narrator(), missed)))
}

// sentenceAbout returns the sentence about the first matching event of the current set of gestures, or nil.
func (a *Attempt) sentenceAbout(matches func(duel.Event) bool) narrate.Phrase {
	for _, seen := range a.seen {
		if seen.sentence != nil && matches(seen.event) {
			return withoutHitPoints(seen.sentence)
		}
	}
	return nil
}

// withoutHitPoints returns a sentence of the log without the figure that follows its full stop.
func withoutHitPoints(sentence narrate.Phrase) narrate.Phrase {
	for i, span := range slices.Backward(sentence) {
		if end := strings.LastIndex(span.Text, "."); end >= 0 {
			span.Text = span.Text[:end+1]
			return append(slices.Clone(sentence[:i]), span)
		}
	}
	return sentence
}

// describeRemedy says what the player could have done in place of the answer that put the goal out of reach.
func (a *Attempt) describeRemedy() narrate.Phrase {
	lost := slices.IndexFunc(a.points, func(d *decisionPoint) bool { return d.solution() == nil })
	if lost < 0 {
		lost = len(a.points)
	}
	if lost == 0 {
		return nil
	}
	mistake := a.points[lost-1]
	better := mistake.solution()[0]
	_, isForGestures := better.question.Ask.(duel.AskGestures)
	action := describeFirstDecision(a.narrator(), mistake.position, mistake.solution())
	switch {
	case !isForGestures:
		return narrate.Format("Your gestures were good, and the way on was to {}.", action)
	case better.answer.Gestures == mistake.answer.Gestures:
		return narrate.Text("Your gestures were good, but they needed other orders.")
	default:
		return narrate.Format("One way on was to {}.", action)
	}
}

// describeTask returns a task as a verb phrase, such as "hit Tutor with Missile".
func describeTask(narrator narrate.Narrator, t *task) narrate.Phrase {
	spell := narrate.Spell(t.Spell)
	switch {
	case t.IsAboutState() && t.IsNegated:
		return narrate.Format("get rid of {}", nameOf(narrator, t.Being))
	case t.IsAboutState() && t.State == duel.Surrendered:
		return narrate.Format("make {} surrender", nameOf(narrator, t.Being))
	case t.IsAboutState():
		return narrate.Format("kill {}", nameOf(narrator, t.Being))
	case t.Subject == nil:
		return narrate.Format("cast {}", spell)
	case t.Spell == duel.Stab:
		return narrate.Format("stab {}", nameOf(narrator, *t.Subject))
	case spells.IsOffensive(t.Spell) && *t.Subject != playerWizard:
		return narrate.Format("hit {} with {}", nameOf(narrator, *t.Subject), spell)
	case spells.IsSummons(t.Spell):
		return narrate.Format("cast {} for {}", spell, nameOf(narrator, *t.Subject))
	default:
		return narrate.Format("cast {} on {}", spell, nameOf(narrator, *t.Subject))
	}
}

// nameOf names a being as the object of something that the player does. The being need not have appeared.
func nameOf(narrator narrate.Narrator, being duel.ID) narrate.Phrase {
	switch {
	case being == playerWizard:
		return narrate.Text("yourself")
	case being != duel.Nobody && narrator.View.Being(being) == nil:
		return narrate.Text("the monster")
	default:
		return narrator.Name(being)
	}
}

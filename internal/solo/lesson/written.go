package lesson

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/duelscript"
	"spellcast/internal/game/rules"
)

// A story holds the events of a lesson's duel on which the coach's notes may rely: the opponent's gestures, and every
// spell, attack and fall. It leaves out which of his hands the player uses.
type story []storyEvent

// A storyEvent is an event, with the index of the set of gestures in which it happens.
type storyEvent struct {
	set   int
	event duel.Event
}

// add adds an entry to the story, if its event belongs there.
func (s *story) add(set int, entry rules.Entry) {
	event := entry.Unredacted()
	switch e := event.(type) {
	case duel.Gestured:
		if e.Wizard == playerWizard {
			return
		}
	case duel.Cast:
		if e.Caster == playerWizard {
			e.Hand = duel.NoHand
		}
		event = e
	case duel.Attacked, duel.StormHit, duel.Fell:
	default:
		return
	}
	*s = append(*s, storyEvent{set: set, event: event})
}

// from returns the part of the story that begins with a set of gestures.
func (s story) from(set int) story {
	isEarlier := func(e storyEvent) bool { return e.set < set }
	return slices.DeleteFunc(slices.Clone(s), isEarlier)
}

// playScript plays a position on with a script's answers for the player. It returns those answers and the story that
// they make. The line is nil unless it meets the goal.
func playScript(p *position, script *duelscript.Script) (line, story) {
	var played line
	var told story
	for {
		switch p.advanceToQuestion(func(entry rules.Entry) { told.add(p.finishedSets, entry) }) {
		case statusMet:
			return played, told
		case statusMissed:
			return nil, told
		default:
		}
		question := p.question()
		answer := script.Answer(p.finishedSets, playerWizard, question)
		played = append(played, decision{set: p.finishedSets, question: question, answer: answer})
		_ = p.answer(answer) // Script.Answer returns only legal answers.
	}
}

// writtenLine returns a script's line from a position in which the player is asked a question, if the current set and
// the rest of the lesson then go just as the lesson was written. Otherwise it returns nil. The past is the story so far.
func writtenLine(p *position, script *duelscript.Script, past story) line {
	written, future := playScript(p.clone(), script)
	if !slices.Equal(append(past.from(p.finishedSets), future...), p.lesson.story.from(p.finishedSets)) {
		return nil
	}
	return written
}

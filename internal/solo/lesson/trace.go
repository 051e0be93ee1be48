package lesson

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/duelscript"
	"spellcast/internal/game/rules"
)

// A trace holds the events of a lesson's duel on which the coach's notes may rely: the opponent's gestures, and every
// spell, attack and fall. It leaves out which of his hands the player uses.
type trace []tracedEvent

// A tracedEvent is an event, with the index of the set of gestures in which it happens.
type tracedEvent struct {
	set   int
	event duel.Event
}

// add adds an entry to the trace, if its event belongs there.
func (t *trace) add(set int, entry rules.Entry) {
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
	*t = append(*t, tracedEvent{set: set, event: event})
}

// from returns the part of the trace that begins with a set of gestures.
func (t trace) from(set int) trace {
	isEarlier := func(e tracedEvent) bool { return e.set < set }
	return slices.DeleteFunc(slices.Clone(t), isEarlier)
}

// playScript plays a position on with a script's answers for the player. It returns those answers and the trace that
// they make. The line is nil unless it meets the goal.
func playScript(p *position, script *duelscript.Script) (line, trace) {
	var played line
	var traced trace
	for {
		switch p.advanceToQuestion(func(entry rules.Entry) { traced.add(p.finishedSets, entry) }) {
		case statusMet:
			return played, traced
		case statusMissed:
			return nil, traced
		default:
		}
		question := p.question()
		answer := script.Answer(p.finishedSets, playerWizard, question)
		played = append(played, decision{set: p.finishedSets, question: question, answer: answer})
		_ = p.answer(answer) // Script.Answer returns only legal answers.
	}
}

// writtenLine returns a script's line from a position in which the player is asked a question, if the current set and
// the rest of the lesson then go just as the lesson was written. Otherwise it returns nil.
// The past is the trace so far.
func writtenLine(p *position, script *duelscript.Script, past trace) line {
	written, future := playScript(p.clone(), script)
	if !slices.Equal(append(past.from(p.finishedSets), future...), p.lesson.trace.from(p.finishedSets)) {
		return nil
	}
	return written
}

package board

import "spellcast/duel"

// A mode says what the board is doing. The board is always in exactly one mode.
//
// Whether the link is down or catching up is not a mode, because the board goes on showing its mode meanwhile.
type mode uint8

const (
	// modeWaiting means that the player has nothing to answer, because others are deciding or the player is dead.
	modeWaiting mode = iota
	// modePlanning means that the player is choosing gestures, and the spells and subjects that follow from them.
	modePlanning
	// modeConfirmingSurrender means that the player has tried to end the turn with both palms, and must confirm it.
	modeConfirmingSurrender
	// modeAnswering means that the player is answering a question that the plan did not settle.
	modeAnswering
	// modeSpectating means that the viewer is watching a live duel, and has no seat in it.
	modeSpectating
	// modeOver means that the duel is over, and the board is in sight.
	modeOver
	// modeEndScreen means that the duel is over, and the end screen covers the board.
	modeEndScreen
	// modeReplaying means that the duel is a recording, which an overlay controls.
	modeReplaying
)

// mode derives the board's mode from the model's state.
func (m *model) mode() mode {
	switch {
	case m.options.isReplay():
		return modeReplaying
	case m.view.Over && m.isEndScreenDue():
		return modeEndScreen
	case m.view.Over:
		return modeOver
	case m.view.You == duel.Nobody:
		return modeSpectating
	case m.surrenderRequested:
		return modeConfirmingSurrender
	case m.plan.AwaitsGestures():
		return modePlanning
	case m.plan.QuestionID() != 0:
		return modeAnswering
	default:
		return modeWaiting
	}
}

// isEndScreenDue reports whether a finished duel should show its end screen. The last turn plays out first, and
// the player finishes any line of chat, since the end screen takes the keyboard.
// A lesson has no end screen, and neither has a table that is filling its seats for another duel.
func (m *model) isEndScreenDue() bool {
	return !m.endScreenDismissed &&
		!m.timeline.IsPlaying() &&
		!m.isTypingChat &&
		m.options.Overlay == nil &&
		m.presence.table.Stage != duel.Filling
}

// showsResult reports whether the duel is over, and its last turn has played out.
func (m *model) showsResult() bool {
	return (m.mode() == modeOver || m.mode() == modeEndScreen) && !m.withholdsPlan()
}

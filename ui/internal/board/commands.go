package board

// This file holds the player's commands that change several parts of the model at once.
// A click and a key that mean the same thing call the same command.

import (
	"time"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/views"
	"spellcast/ui/internal/plan"
)

// pickGesture sets one hand's gesture, and lets a click in the arena aim that hand's spell.
func (m *model) pickGesture(hand duel.Hand, gesture duel.Gesture) {
	m.plan.Pick(hand, gesture)
	m.actions.PlaySound(cuePick, false)
	m.fields.selectField(plan.HandKey(hand))
}

// typeGesture sets the gesture of the hand that is next to be typed, and scrolls the lanes back to the present.
func (m *model) typeGesture(gesture duel.Gesture) {
	if m.plan.AwaitsGestures() {
		m.plan.PickNext(gesture)
		m.actions.PlaySound(cuePick, false)
	}
	m.fields.deselect()
	m.scrollback = 0
}

// undo unsets the gesture that was picked last, or takes back both gestures if they have been sent.
func (m *model) undo() {
	m.plan.UndoPick()
	if m.canTakeBack() {
		m.actions.TakeBack()
	}
}

// withholdsPlan reports whether the plan or a question stays out of sight, because it would give away how the turn
// that is playing out goes on. The next turn's plan comes into sight as soon as the player picks a gesture.
func (m *model) withholdsPlan() bool {
	hasPicked := m.plan.AwaitsGestures() && m.plan.FilledHands() != m.plan.BoundHands()
	return m.timeline.IsPlaying() && !hasPicked && m.mode() != modeConfirmingSurrender
}

// canTakeBack reports whether the player has sent gestures that can still be withdrawn.
func (m *model) canTakeBack() bool {
	return m.isFighting() && m.presence.isReady(m.view.You) && !m.plan.AwaitsGestures()
}

// commit ends the turn, or answers the open question. If the plan is a surrender, the first call only asks the
// player to confirm it, and the second sends it. If the question is still waiting for the stage, it brings it up.
func (m *model) commit() {
	if m.mode() == modeAnswering && m.withholdsPlan() { // The player has not seen the question yet.
		m.timeline.Skip()
		return
	}
	if !m.plan.CanCommit() {
		return
	}
	if m.mustConfirmSurrender() && !m.surrenderRequested {
		m.surrenderRequested = true
		return
	}
	if m.plan.AwaitsGestures() {
		m.timeline.Skip()
	}
	m.plan.Commit()
	m.fields.deselect()
	m.privacy.conceal()
	m.hint.close()
	m.rejection = ""
	m.surrenderRequested = false
	m.scrollback = 0
}

// mustConfirmSurrender reports whether the plan is a surrender, or may become one while its warning is hidden.
func (m *model) mustConfirmSurrender() bool {
	isUnwarned := m.privacy.hidesPlan() && m.plan.AwaitsGestures()
	return m.plan.WouldSurrender() || isUnwarned && m.plan.SurrenderRisk(m.plan.Picked()) == plan.Possible
}

// cancelSurrender goes back from confirming a surrender to planning.
func (m *model) cancelSurrender() { m.surrenderRequested = false }

// areHintsAllowed reports whether the viewer may ask the archmage for hints.
func (m *model) areHintsAllowed() bool { return m.presence.table.Hints && m.view.You != duel.Nobody }

// isHintVisible reports whether the hint is on the screen.
func (m *model) isHintVisible() bool {
	return m.hint.open && m.canHint() && !m.privacy.hidesPlan()
}

// canHint reports whether a question is open on which the archmage can advise.
func (m *model) canHint() bool {
	_, found := m.plan.QuestionForHint()
	return found
}

// toggleHint opens or closes the hint. In a lesson that has no hints, it asks the coach for the solution instead.
func (m *model) toggleHint(now time.Time) {
	if !m.canHint() {
		return
	}
	coach := m.options.coach()
	switch {
	case m.areHintsAllowed() && m.isHintVisible():
		m.hint.close()
	case m.areHintsAllowed():
		m.openHint()
	case coach == nil:
		m.toast = newToast(narrate.Text("This table does not allow hints."), now)
	case coach.ShowSolution != nil:
		coach.ShowSolution()
	}
}

// openHint shows the hint, and clears away whatever would hide it.
// The archmage is asked only once for each question, unless it gives no suggestions.
func (m *model) openHint() {
	m.logDrawerOpen = false
	m.privacy.reveal()
	m.timeline.Skip()

	current := m.hint
	current.open = true
	if current.requested {
		return
	}
	current.requested = true
	question, _ := m.plan.QuestionForHint()
	m.actions.RequestHint(views.Clone(&m.view), question, func(suggestions []Suggestion) {
		if m.hint == current { // Otherwise the reply is about a question that has passed.
			current.receive(suggestions)
		}
	})
}

// adoptSuggestion makes the hint's suggestion at that index the plan, which the player can still change.
// It reports false, and does nothing, if no such suggestion is on the screen.
func (m *model) adoptSuggestion(index int) bool {
	if !m.isHintVisible() || index >= len(m.hint.suggestions) {
		return false
	}
	m.plan.Adopt(m.hint.suggestions[index].Suggested)
	m.actions.PlaySound(cuePick, false)
	m.hint.close()
	m.fields.deselect()
	m.scrollback = 0
	return true
}

// showEndScreen brings the end screen up at once, without waiting for the last turn to play out.
func (m *model) showEndScreen() {
	m.timeline.Skip()
	m.endScreenDismissed = false
}

// toggleReviewAdvice closes a review's advice until the next comes, or opens it again.
func (m *model) toggleReviewAdvice() {
	if title := m.advice().Title; m.dismissedAdvice != title {
		m.dismissedAdvice = title
	} else {
		m.dismissedAdvice = ""
	}
}

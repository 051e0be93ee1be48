package board

import (
	"slices"
	"time"

	"spellcast/duel"
)

// The sound cues that the board plays itself. The cues for spells and attacks come from the timeline.
const (
	cueVictory  = "victory"
	cueDefeat   = "defeat"
	cueYourTurn = "your-turn"
	cueClockLow = "clock-low"
	cueChat     = "chat"
	// cuePick is the same for every gesture, so that other people in the room learn nothing from it.
	cuePick = "pick"
)

// clockWarningTime is how much time is left when the clock is heard, unless that is more than half of the turn.
const clockWarningTime = 10 * time.Second

// sounds is the component that plays the cues that come with time: those of the animation, a new turn,
// a low clock and the result. It remembers which it has played or skipped, so that none is heard twice.
type sounds struct {
	model *model
	// announcedSets is the number of sets of gestures whose start has been announced.
	announcedSets int
	// announcedResult is true once the end of the duel has been announced.
	announcedResult bool
	// warnedDeadline is the latest deadline that the player has been warned of.
	warnedDeadline time.Time
}

func (s *sounds) reset() { *s = sounds{model: s.model} }

// rewind lets the result be heard again when a replay next reaches it.
func (s *sounds) rewind() { s.announcedResult = false }

// skipPast treats all that has happened as announced, unless the duel has only just started.
func (s *sounds) skipPast() {
	view := &s.model.view
	if len(view.Turns) > 1 || view.Over {
		s.announcedSets = len(view.Turns)
		s.announcedResult = view.Over
	}
}

// play plays the animation's cues that are due. Once the animation has ended, it plays at most one announcement.
func (s *sounds) play(now time.Time) {
	m := s.model
	for _, cue := range m.timeline.TakeDueCues() {
		m.actions.PlaySound(cue, true)
	}
	if m.link.catchingUp || m.timeline.IsPlaying() {
		return
	}
	switch {
	case m.view.Over && !s.announcedResult:
		m.actions.PlaySound(s.resultCue(), true)
		s.announcedResult = true
	case s.isNewSetDue():
		m.actions.PlaySound(cueYourTurn, true)
		s.announcedSets = len(m.view.Turns)
	case s.isClockWarningDue(now):
		m.actions.PlaySound(cueClockLow, false)
		s.warnedDeadline = m.plan.Deadline()
	}
}

// resultCue returns the cue for the end of the duel. A spectator hears a victory if anyone has won, and so does
// a shared desktop, where the winner is somebody in the room.
func (s *sounds) resultCue() string {
	view := &s.model.view
	cheersAnyWinner := s.model.options.SharedDesktop || view.You == duel.Nobody
	if slices.Contains(view.Winners, view.You) || cheersAnyWinner && len(view.Winners) > 0 {
		return cueVictory
	}
	return cueDefeat
}

// isNewSetDue reports whether a set of gestures has begun that should be announced. At a shared desktop every set
// is announced, and elsewhere only a set in which the player is asked for gestures.
func (s *sounds) isNewSetDue() bool {
	m := s.model
	if m.view.Over || s.announcedSets >= len(m.view.Turns) {
		return false
	}
	return m.plan.AwaitsGestures() || m.options.SharedDesktop
}

func (s *sounds) isClockWarningDue(now time.Time) bool {
	deadline, running := s.model.runningDeadline()
	if !running || deadline.Equal(s.warnedDeadline) {
		return false
	}
	halfTurn := time.Duration(s.model.view.TurnSeconds / 2 * float64(time.Second))
	return deadline.Sub(now) <= min(clockWarningTime, halfTurn)
}

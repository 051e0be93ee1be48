// Package anim decides when the events of a duel are seen and heard. The player's view of the duel is always up to
// date, so that the next turn can be planned at once. A [Timeline] runs behind that view: it plays the events one
// after another as [Beat] values, and keeps a second view that holds only what has been seen so far. Package stage
// draws a timeline.
package anim

import (
	"time"

	"spellcast/duel"
	"spellcast/internal/game/damage"
	"spellcast/ui/internal/puppet"
)

// These times are in seconds at normal speed.
const (
	// usualTurnTime is the longest that a turn takes to play, unless it would have to be sped up by more than
	// usualSpeedUp to fit.
	usualTurnTime = 2.7
	usualSpeedUp  = 1.75
	// longTurnTime is the longest that a crowded turn takes to play, unless it would have to be sped up by more than
	// maxSpeedUp to fit.
	longTurnTime = 6.0
	maxSpeedUp   = 3.0
	// hitStopTime is how long everything freezes when a heavy blow lands.
	hitStopTime = 0.08
)

// A Timeline schedules the latest events of a duel. Its own time is in seconds, and starts from 0 whenever it has been
// idle. The zero value is a timeline with animation switched off.
type Timeline struct {
	// Speed is 1 for normal speed, more for faster, and 0 for no animation.
	Speed float64
	// OnShown is called, unless it is nil, for each event at the moment when it is seen. The view is the shown view,
	// which does not include the event yet.
	OnShown func(event duel.Event, view *duel.View)

	// shown is the duel as far as it has been seen, and tally holds the damage that shown has not reckoned yet.
	shown duel.View
	tally damage.Tally
	// laneVersions counts the events that have changed each wizard's effects or state in shown.
	laneVersions [duel.MaxWizards + 1]int
	// hasLeft is true for each wizard who was out of the duel when the timeline was last idle.
	hasLeft [duel.MaxWizards + 1]bool

	schedule schedule
	// backlog holds the events from the reveal of a later set of gestures on, until the set that is playing has ended.
	backlog []duel.Event
	// now is the timeline's own time, and advancedAt is the real time of the latest Advance.
	now        float64
	advancedAt time.Time
	// speedUp multiplies the speed, so that a turn with many events does not take too long.
	speedUp float64
	// frozenFor is how much is left of a hit-stop.
	frozenFor float64
}

// IsPlaying reports whether anything has yet to be seen.
func (t *Timeline) IsPlaying() bool { return t.now < t.schedule.end }

// Now returns the timeline's own time.
func (t *Timeline) Now() float64 { return t.now }

// Beats returns the beats since the timeline was last idle, in order. Some may be over, and some may not have begun.
func (t *Timeline) Beats() []Beat { return t.schedule.beats }

// Track returns the poses of a wizard.
func (t *Timeline) Track(wizard duel.ID) puppet.Track { return t.schedule.trackWriters[wizard].track }

// Add schedules an event. The view must be the up-to-date view, and must not include the event yet. If isAnimated is
// false, the event and all before it are shown at once and in silence.
func (t *Timeline) Add(event duel.Event, view *duel.View, isAnimated bool, now time.Time) {
	t.Advance(now)
	if _, isStart := event.(duel.Started); isStart {
		t.Skip()
	}
	t.enqueue(event, view)
	if isAnimated {
		t.Advance(now)
	} else {
		t.Skip()
	}
}

// speedUpFor returns how much faster than usual to play events that would take so many seconds.
func speedUpFor(seconds float64) float64 {
	return max(1, min(seconds/usualTurnTime, max(usualSpeedUp, min(seconds/longTurnTime, maxSpeedUp))))
}

// Advance moves the timeline on to a real time, and shows the events that are due by then.
func (t *Timeline) Advance(now time.Time) {
	seconds := max(0, now.Sub(t.advancedAt).Seconds()) * t.Speed
	t.advancedAt = now
	if t.Speed == 0 {
		t.finishAll() // The cues remain, for TakeDueCues to return.
		return
	}
	for seconds > 0 && t.IsPlaying() {
		seconds = t.run(seconds)
	}
	t.showDueEvents()
	if t.IsPlaying() {
		return
	}
	t.finish()
	if len(t.backlog) > 0 {
		t.playBacklog()
	}
}

// run plays for a number of seconds, or until a hit-stop begins or ends. It returns the seconds that are left.
func (t *Timeline) run(seconds float64) float64 {
	if t.frozenFor > 0 {
		frozen := min(seconds, t.frozenFor)
		t.frozenFor -= frozen
		return seconds - frozen
	}
	target := t.now + seconds*t.speedUp
	if stops := t.schedule.hitStops; len(stops) > 0 && stops[0] <= target {
		t.now = stops[0]
		t.schedule.hitStops = stops[1:]
		t.frozenFor = hitStopTime
		return (target - t.now) / t.speedUp
	}
	t.now = target
	return 0
}

// Hold freezes a timeline that is playing for a number of seconds.
func (t *Timeline) Hold(seconds float64) {
	if t.IsPlaying() {
		t.frozenFor = seconds
	}
}

// ShortenHold makes the timeline go on in at most a number of seconds.
func (t *Timeline) ShortenHold(seconds float64) { t.frozenFor = min(t.frozenFor, seconds) }

// Skip shows everything at once, and drops the sounds that have not been played.
func (t *Timeline) Skip() {
	t.finishAll()
	t.schedule.cues = nil
}

// finishAll shows every event, those in the backlog too.
func (t *Timeline) finishAll() {
	t.finish()
	t.showAtOnce(t.backlog)
	t.backlog = nil
}

// finish shows every event that has been scheduled, and leaves the timeline idle.
func (t *Timeline) finish() {
	t.now = max(t.now, t.schedule.end)
	t.showDueEvents()
	t.schedule.clear()
	t.now = 0
	t.frozenFor = 0
	for _, wizard := range t.shown.Wizards() {
		t.hasLeft[wizard.ID] = wizard.State != duel.Alive
	}
}

// showDueEvents applies the events whose time has come to the shown view.
func (t *Timeline) showDueEvents() {
	for len(t.schedule.waiting) > 0 && t.schedule.waiting[0].due <= t.now {
		event := t.schedule.waiting[0].event
		t.schedule.waiting = t.schedule.waiting[1:]
		if t.OnShown != nil {
			t.OnShown(event, &t.shown)
		}
		t.tally.Add(event, &t.shown)
		if being := changedBeing(event); being.IsWizard() {
			t.laneVersions[being]++
		}
		_ = t.shown.Apply(event) // It cannot fail: the up-to-date view has taken the same events.
	}
}

// changedBeing returns the being whose effects, bank or state an event changes, or Nobody.
func changedBeing(event duel.Event) duel.ID {
	switch e := event.(type) {
	case duel.Enchanted:
		return e.Subject
	case duel.Disenchanted:
		return e.Subject
	case duel.Banked:
		return e.Wizard
	case duel.BankEmptied:
		return e.Wizard
	case duel.CarriedOver:
		return e.Being
	case duel.HistoryBroken:
		return e.Wizard
	case duel.Fell:
		return e.Being
	case duel.Rose:
		return e.Being
	default:
		return duel.Nobody
	}
}

// Package anim animates the events of a duel. The duel's view is always up to date, so that the player can plan the
// next turn at once. A [Timeline] runs behind the view: it says how each being should look until the animation has
// caught up, draws spells and attacks, and says when their sounds are due.
package anim

import (
	"slices"
	"time"

	"spellcast/duel"
)

// These times are in seconds at normal speed. The longest turn takes
// flipTime + returnFlightTime + lungeTime + 2×(maxStagger + groupPause) + landingTime.
const (
	// flipTime is how long another wizard's gesture tiles take to turn over.
	flipTime = 0.26
	// flightTime is how long a spell takes to reach its subject.
	flightTime = 0.38
	// returnFlightTime is how long a reflected spell takes to reach the mirror and come back.
	returnFlightTime = 0.52
	// lungeTime is how long a monster takes to reach its victim.
	lungeTime = 0.18
	// landingTime is how long an animation goes on after its impact.
	landingTime = 0.6
	// stagger is the delay between the starts of consecutive animations in one group.
	stagger = 0.08
	// maxStagger is the longest that an animation starts after the first of its group.
	maxStagger = 0.16
	// groupPause is the time between the last impact of one group and the start of the next.
	groupPause = 0.05
	// maxBacklog is how far the timeline may fall behind the duel before it skips to the end.
	maxBacklog = 3.0
)

// An animation is one event, with its place on the timeline.
type animation struct {
	event duel.Event
	// start is when the animation begins.
	start float64
	// impact is when the event appears to take effect, as when a spell arrives.
	impact float64
	// set is the index in the view's Turns of the event's set of gestures.
	set int
	// hpBefore is the being's hit points before the event, if that is a [duel.HealthChanged].
	hpBefore int
	// labelIndex counts the labels that rise from the same being just before this event's label does.
	labelIndex int
}

// A groupKind says which part of a turn a group animates.
type groupKind uint8

const (
	noGroup groupKind = iota
	gestureGroup
	spellGroup
	attackGroup
)

// A group is a run of animations that start almost together: the gestures, the spells or the attacks of one set.
type group struct {
	kind groupKind
	set  int
	// start is when the first animation of the group begins.
	start float64
	// size is how many animations have joined the group.
	size int
}

// A Timeline schedules the animations of the latest events. Its own times are seconds at normal speed, counted from
// when it was last idle. The zero value is a timeline with animation switched off.
type Timeline struct {
	// Speed is 1 for normal speed, more for faster, and 0 for no animation.
	Speed float64

	animations []animation
	// cues holds the sounds that have not been played yet.
	cues []timedCue
	// origin is the real time that corresponds to 0 on the timeline.
	origin time.Time
	// elapsed is the time of the latest Advance.
	elapsed float64
	// lastImpact is the latest impact of any of the animations.
	lastImpact float64
	// group is the latest group.
	group group
	// interimHP holds what [Timeline.SetInterimHP] has set in the current set of gestures.
	interimHP map[duel.ID]int
}

// Advance moves the timeline on to the given time, and drops the animations once all of them have ended.
func (t *Timeline) Advance(now time.Time) {
	t.elapsed = now.Sub(t.origin).Seconds() * t.Speed
	if t.Speed == 0 {
		t.dropAnimations() // The cues remain, for Sounds to return.
	} else if t.elapsed >= t.lastImpact+landingTime {
		t.Skip()
	}
	if !t.IsPlaying() {
		t.origin = now
		t.elapsed = 0
	}
}

// IsPlaying reports whether any animation has yet to end.
func (t *Timeline) IsPlaying() bool { return len(t.animations) > 0 }

// Skip ends every animation at once, and drops the sounds that have not been played.
func (t *Timeline) Skip() {
	t.dropAnimations()
	t.cues = t.cues[:0]
}

func (t *Timeline) dropAnimations() {
	t.animations = t.animations[:0]
	t.group = group{kind: noGroup}
	t.lastImpact = 0
}

// Add schedules the animation and the sounds of an event, if it has any. The view must not include the event yet.
// If the animations have fallen more than maxBacklog behind the events, Add skips those that are waiting.
func (t *Timeline) Add(event duel.Event, view *duel.View, now time.Time) {
	if t.lastImpact-t.elapsed > maxBacklog {
		t.Skip()
	}
	t.Advance(now)
	if !t.isAnimated(event, view) {
		return
	}
	a := t.schedule(event, view)
	t.cues = append(t.cues, cuesOf(a, view)...)
	if t.Speed == 0 {
		return
	}
	a.labelIndex = t.countLabelsBefore(a)
	t.animations = append(t.animations, a)
	t.lastImpact = max(t.lastImpact, a.impact)
}

// isAnimated reports whether an event gets a place on the timeline.
func (t *Timeline) isAnimated(event duel.Event, view *duel.View) bool {
	switch e := event.(type) {
	case duel.Gestured:
		return e.Wizard != view.You
	case duel.Attacked:
		return e.Victim != duel.Nobody
	case duel.Enchanted, duel.Disenchanted:
		return t.IsPlaying() // These draw nothing, and only wait for other animations.
	case duel.Fell:
		return view.Being(e.Being).State == duel.Alive // A corpse just vanishes.
	case duel.Cast, duel.HealthChanged, duel.StormHit, duel.Summoned, duel.Rose:
		return true
	default:
		return false
	}
}

// schedule chooses the start and the impact of an event that is animated.
func (t *Timeline) schedule(event duel.Event, view *duel.View) animation {
	a := animation{event: event, set: len(view.Turns) - 1}
	switch e := event.(type) {
	case duel.Gestured:
		t.joinGroup(gestureGroup, a.set)
		a.start = t.group.start // All the wizards' tiles turn over together, with no stagger.
		a.impact = a.start + flipTime
	case duel.Cast:
		a.start = t.joinGroup(spellGroup, a.set)
		if e.Returned {
			a.impact = a.start + returnFlightTime
		} else {
			a.impact = a.start + flightTime
		}
	case duel.Attacked:
		a.start = t.joinGroup(attackGroup, a.set)
		a.impact = a.start + lungeTime
	case duel.HealthChanged:
		a.hpBefore = t.unreckonedHP(view.Being(e.Being))
		a.impact = t.lastHitOn(e.Being)
	case duel.Enchanted, duel.Disenchanted:
		a.impact = t.lastImpact
	case duel.StormHit, duel.Summoned, duel.Rose, duel.Fell:
		a.start = max(t.elapsed, t.lastImpact)
		a.impact = a.start
	}
	return a
}

// joinGroup counts one more animation in the latest group, and returns when that animation starts. If the latest
// group is of another kind or set, joinGroup first begins a new one after all the impacts so far.
func (t *Timeline) joinGroup(kind groupKind, set int) (start float64) {
	if kind != t.group.kind || set != t.group.set {
		t.group = group{kind: kind, set: set, start: t.elapsed}
		if t.IsPlaying() {
			t.group.start = max(t.elapsed, t.lastImpact+groupPause)
		}
	}
	delay := min(maxStagger, stagger*float64(t.group.size))
	t.group.size++
	return max(t.elapsed, t.group.start+delay)
}

// lastHitOn returns the impact of the last animation that harms or heals a being. If there is none, it returns the
// latest impact of all.
func (t *Timeline) lastHitOn(being duel.ID) float64 {
	for _, a := range slices.Backward(t.animations) {
		if result := outcomeOf(a.event); result.being == being && result.hpChange != 0 {
			return a.impact
		}
	}
	return t.lastImpact
}

// countLabelsBefore returns how many scheduled animations have an outcome for the same being as a new animation,
// recently enough for their labels to overlap.
func (t *Timeline) countLabelsBefore(a animation) int {
	being := outcomeOf(a.event).being
	count := 0
	for _, earlier := range t.animations {
		if outcomeOf(earlier.event).being == being && earlier.impact > a.impact-landingTime/2 {
			count++
		}
	}
	return count
}

// progress returns how much of an interval has passed at the time now: 0 before its start, and 1 after its end.
func progress(now, start, duration float64) float64 { return max(0, min(1, (now-start)/duration)) }

package anim

import "spellcast/duel"

// celebrationTime is how long the winners are seen to celebrate before the duel counts as played out, in seconds.
const celebrationTime = 0.9

// A waitingEvent is an event that has not been seen yet.
type waitingEvent struct {
	event duel.Event
	due   float64
}

// A schedule gives each event its time on the timeline, with the beat, the poses and the sounds that go with it.
type schedule struct {
	// waiting is in the order of the events, which is also the order of their times.
	waiting []waitingEvent
	beats   []Beat
	cues    []timedCue
	// hitStops holds the times at which the timeline has yet to freeze, in order.
	hitStops []float64
	// trackWriters holds the writer of each wizard's poses, by ID.
	trackWriters [duel.MaxWizards + 1]trackWriter

	// lastDue is when the latest event is seen, nextStart is when another beat may start, and end is when all is still.
	lastDue, nextStart, end float64

	// reveal is the beat that reveals the current set of gestures. It is nil until that has been scheduled.
	reveal *Beat
	// ownGestures holds the player's gestures until the reveal. The server may send them back long before the others'.
	ownGestures *duel.Gestured
}

// clear forgets everything that has a time, once all of it has been seen. The cues remain, and become due.
func (s *schedule) clear() {
	s.beats = s.beats[:0]
	s.hitStops = nil
	s.lastDue, s.nextStart, s.end = 0, 0, 0
	if s.reveal != nil {
		*s.reveal = Beat{}
	}
	for i := range s.cues {
		s.cues[i].due = 0
	}
	for i := range s.trackWriters {
		s.trackWriters[i].settle()
	}
}

// startsReveal reports whether an event is the first sign that the current set of gestures has been revealed.
func (s *schedule) startsReveal(event duel.Event, view *duel.View) bool {
	if s.reveal != nil {
		return false
	}
	switch e := event.(type) {
	case duel.Gestured:
		return e.Wizard != view.You
	case duel.Cast, duel.Banked, duel.BankEmptied, duel.Attacked, duel.TurnEnded:
		return s.ownGestures != nil // The player has gestured alone, in an extra turn.
	default:
		return false
	}
}

// add schedules an event, no earlier than the time now. The view must not include the event yet.
func (s *schedule) add(event duel.Event, view *duel.View, now float64) {
	s.lastDue = max(s.lastDue, now)
	s.nextStart = max(s.nextStart, now)
	if s.startsReveal(event, view) {
		s.addReveal(view)
	}
	switch e := event.(type) {
	case duel.Started:
		*s = schedule{}
	case duel.TurnBegan:
		s.beginSet()
	case duel.Gestured:
		s.addGestures(e)
	case duel.TurnEnded:
		s.endSet()
	case duel.Ended:
		s.addCelebration(e.Winners, view)
	default:
		if beat, ok := beatOf(event, view); ok {
			s.addEventBeat(beat, event, view)
		}
	}
	s.waiting = append(s.waiting, waitingEvent{event: event, due: s.lastDue})
}

// addBeat gives a beat its times after the beats so far, and appends it.
func (s *schedule) addBeat(beat Beat, view *duel.View) Beat {
	timing := beat.timing()
	beat.Set = len(view.Turns) - 1
	beat.Start = s.nextStart
	beat.Launch = beat.Start + timing.windUp
	beat.Impact = beat.Launch + timing.flight
	beat.End = beat.Impact + timing.linger
	s.beats = append(s.beats, beat)

	s.lastDue = beat.Impact
	s.nextStart = beat.Impact + timing.pause
	s.end = max(s.end, beat.End)
	return beat
}

// addEventBeat schedules the beat of an event, with its poses and its sounds.
func (s *schedule) addEventBeat(beat Beat, event duel.Event, view *duel.View) {
	const afterFlash = 0.02 // A hit-stop shows the instant just after the impact.
	beat = s.addBeat(beat, view)
	if beat.Kind == Arrival || beat.Kind == Rise {
		s.lastDue = beat.Start // The being must be on the stage to be seen arriving.
	}
	if beat.IsHeavy() {
		s.hitStops = append(s.hitStops, beat.Impact+afterFlash)
	}
	s.cues = append(s.cues, cuesOf(&beat, event, view)...)
	s.addPoses(&beat, event)
}

// addPoses has the wizards in a beat act it out.
func (s *schedule) addPoses(beat *Beat, event duel.Event) {
	if beat.Kind == Cast && beat.Actor.IsWizard() {
		s.trackWriters[beat.Actor].cast(beat)
	}
	if victim := beat.Outcome.Being; victim.IsWizard() && isPainful(beat) {
		s.trackWriters[victim].recoil(beat)
	}
	if !beat.Target.IsWizard() {
		return
	}
	switch e := event.(type) {
	case duel.Fell:
		s.trackWriters[beat.Target].fall(beat, e.State)
	case duel.Rose:
		s.trackWriters[beat.Target].rise(beat)
	}
}

func (s *schedule) addReveal(view *duel.View) {
	s.reveal = new(s.addBeat(Beat{Kind: Reveal}, view))
	if own := s.ownGestures; own != nil {
		s.ownGestures = nil
		s.addGestures(*own)
	}
}

// addGestures has a wizard show his gestures in the reveal, or keeps them until there is one.
func (s *schedule) addGestures(e duel.Gestured) {
	switch {
	case s.reveal == nil:
		s.ownGestures = &e
	case e.Wizard.IsWizard():
		s.trackWriters[e.Wizard].show(e.Gestures, s.reveal)
	}
}

// beginSet makes a new set of gestures wait until the previous one has played to its end.
func (s *schedule) beginSet() {
	s.lastDue = max(s.lastDue, s.end)
	s.nextStart = max(s.nextStart, s.end)
	s.reveal = nil
	s.ownGestures = nil
}

// endSet has the wizards lower their hands.
func (s *schedule) endSet() {
	s.lastDue = s.nextStart
	for i := range s.trackWriters {
		s.end = max(s.end, s.trackWriters[i].lowerHands(s.nextStart))
	}
	s.end = max(s.end, s.lastDue)
}

// addCelebration has the winners who are alive celebrate.
func (s *schedule) addCelebration(winners []duel.ID, view *duel.View) {
	s.lastDue = s.nextStart
	s.end = max(s.end, s.lastDue)
	for _, winner := range winners {
		if wizard := view.Being(winner); winner.IsWizard() && wizard != nil && wizard.State == duel.Alive {
			s.trackWriters[winner].celebrate(s.nextStart)
			s.end = max(s.end, s.nextStart+celebrationTime)
		}
	}
}

package anim

import (
	"spellcast/duel"
	"spellcast/internal/game/narrate"
)

// A timedCue is one of a theme's sounds, with the time at which to play it.
type timedCue struct {
	name string
	due  float64
}

// cuesOf returns the sounds of an event and its beat. Others may hear them, so they reveal nothing that the event does
// not tell everyone.
func cuesOf(beat *Beat, event duel.Event, view *duel.View) []timedCue {
	var cues []timedCue
	add := func(name string, due float64) { cues = append(cues, timedCue{name: name, due: due}) }
	switch e := event.(type) {
	case duel.Cast:
		if e.Failure != duel.CauseUsed {
			add(string(narrate.FamilyOf(e.Spell)), beat.Launch)
		}
		if e.Returned {
			add("reflection", (beat.Launch+beat.Impact)/2)
		}
	case duel.Attacked:
		add(view.Being(e.Monster).Kind.String(), beat.Start)
	case duel.Summoned:
		add(e.Kind.String(), beat.Start)
	case duel.Fell:
		if e.State != duel.Surrendered {
			add("death", beat.Start)
		}
	}
	if result := beat.Outcome; result.HPChange < 0 {
		add("hit", beat.Impact)
	} else if result.Failure != "" && result.Being != duel.Nobody {
		add("block", beat.Impact)
	}
	return cues
}

// TakeDueCues removes the cues that are due, and returns their names. With animation off, every cue is due at once.
func (t *Timeline) TakeDueCues() []string {
	var due []string
	waiting := t.schedule.cues[:0]
	for _, cue := range t.schedule.cues {
		if cue.due <= t.now {
			due = append(due, cue.name)
		} else {
			waiting = append(waiting, cue)
		}
	}
	t.schedule.cues = waiting
	return due
}

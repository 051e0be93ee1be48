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

// cuesOf returns the sounds of an animation. Others may hear them, so they reveal nothing that the event does not
// tell everyone.
func cuesOf(a animation, view *duel.View) []timedCue {
	var cues []timedCue
	add := func(name string, due float64) { cues = append(cues, timedCue{name: name, due: due}) }
	switch e := a.event.(type) {
	case duel.Cast:
		add(string(narrate.FamilyOf(e.Spell)), a.start)
		if e.Returned {
			add("reflection", (a.start+a.impact)/2)
		}
	case duel.Attacked:
		add(view.Being(e.Monster).Kind.String(), a.start)
	case duel.Summoned:
		add(e.Kind.String(), a.start)
	case duel.Fell:
		if e.State != duel.Surrendered {
			add("death", a.start)
		}
	}
	if result := outcomeOf(a.event); result.hpChange < 0 {
		add("hit", a.impact)
	} else if result.failure != "" && result.being != duel.Nobody {
		add("block", a.impact)
	}
	return cues
}

// TakeDueCues removes the cues that are due, and returns their names. With animation off, every cue is due at once.
func (t *Timeline) TakeDueCues() []string {
	var due []string
	waiting := t.cues[:0]
	for _, cue := range t.cues {
		if cue.due <= t.elapsed || t.Speed == 0 {
			due = append(due, cue.name)
		} else {
			waiting = append(waiting, cue)
		}
	}
	t.cues = waiting
	return due
}

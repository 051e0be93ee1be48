package anim

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
)

// A sound is a theme's cue, and when it is due.
type sound struct {
	cue string
	at  float64
}

// soundsOf tells nothing that the event does not tell everyone.
func soundsOf(c cue, view *duel.View) (sounds []sound) {
	switch e := c.event.(type) {
	case duel.Cast:
		if sounds = append(sounds, sound{string(narrate.FamilyOf(e.Spell)), c.start}); e.Returned {
			sounds = append(sounds, sound{"reflection", (c.start + c.impact) / 2})
		}
	case duel.Attacked:
		sounds = append(sounds, sound{view.Being(e.Monster).Kind.String(), c.start})
	case duel.Summoned:
		sounds = append(sounds, sound{e.Kind.String(), c.start})
	case duel.Fell:
		if e.State != duel.Surrendered {
			sounds = append(sounds, sound{"death", c.start})
		}
	}
	if f := figureOf(c.event); f.amount < 0 {
		sounds = append(sounds, sound{"hit", c.impact})
	} else if f.failure != "" && f.on != duel.Nobody {
		sounds = append(sounds, sound{"block", c.impact})
	}
	return sounds
}

// Sounds returns the cues that have come due since it was last called. With animation off, all are due at once.
func (s *Timeline) Sounds() (cues []string) {
	s.sounds = slices.DeleteFunc(s.sounds, func(sound sound) bool {
		due := sound.at <= s.now || s.Speed == 0
		if due {
			cues = append(cues, sound.cue)
		}
		return due
	})
	return cues
}

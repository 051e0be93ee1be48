// Package anim plays a turn out. The view is always up to date, so that the
// player can plan at once; a Show only says what should not be seen quite yet,
// and draws what flies.
package anim

import (
	"slices"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// These times are in seconds at normal speed. The longest turn takes flip +
// returnFlight + lunge + 2×(mostStagger + breath) + linger.
const (
	flip         = 0.26
	flight       = 0.38
	returnFlight = 0.52
	lunge        = 0.18
	stagger      = 0.08
	mostStagger  = 0.16
	breath       = 0.05
	linger       = 0.6
	// backlog is how far behind the duel a show may fall before it jumps ahead.
	backlog = 3.0
)

// An act is one part of a turn. Everything in one act begins almost together.
type act uint8

const (
	reveal act = iota + 1
	chosen
	attacks
)

// A cue is one event, with when it sets out and when it lands.
type cue struct {
	event         duel.Event
	start, impact float64
	// set is its index in the view's turns, and hp the hit points before a HealthChanged.
	set, hp int
	// nth counts the figures that have already risen from the same being in this act.
	nth int
}

// A Timeline is the animation of the latest events. The zero Show is switched off.
type Timeline struct {
	// Speed is 1 for normal, more for faster, and 0 for none at all.
	Speed float64

	cues   []cue
	sounds []sound
	origin time.Time
	// now is the time of the latest Advance, in the cues' seconds.
	now float64

	set, count int
	act        act
	// begins is when the current act does, and landed the latest impact so far.
	begins, landed float64
}

// Advance moves the show on to that time.
func (s *Timeline) Advance(now time.Time) {
	if s.now = now.Sub(s.origin).Seconds() * s.Speed; s.Speed == 0 {
		s.cues, s.act, s.landed = s.cues[:0], 0, 0 // the sounds are left to be taken
	} else if s.now >= s.landed+linger {
		s.Skip()
	}
	if !s.Playing() {
		s.origin, s.now = now, 0
	}
}

// Playing reports whether anything is still to be seen.
func (s *Timeline) Playing() bool { return len(s.cues) > 0 }

// Skip jumps to the end.
func (s *Timeline) Skip() { s.cues, s.sounds, s.act, s.landed = s.cues[:0], s.sounds[:0], 0, 0 }

// Add schedules an event, given the view as it was just before.
func (s *Timeline) Add(event duel.Event, view *duel.View, now time.Time) {
	if s.landed-s.now > backlog {
		s.Skip()
	}
	s.Advance(now)
	c := cue{event: event, set: len(view.Turns) - 1}
	switch e := event.(type) {
	case duel.Gestured:
		if e.Wizard == view.You {
			return
		}
		s.enter(reveal, c.set)
		c.start, c.impact = s.begins, s.begins+flip
	case duel.Cast:
		c.start = s.enter(chosen, c.set)
		if c.impact = c.start + flight; e.Returned {
			c.impact = c.start + returnFlight
		}
	case duel.Attacked:
		if e.Victim == duel.Nobody {
			return
		}
		c.start = s.enter(attacks, c.set)
		c.impact = c.start + lunge
	case duel.HealthChanged:
		c.hp, c.impact = view.Being(e.Being).HP, s.lastHit(e.Being)
	case duel.Enchanted, duel.Disenchanted:
		if c.impact = s.landed; !s.Playing() {
			return
		}
	case duel.StormHit, duel.Summoned, duel.Rose, duel.Fell:
		if fell, ok := e.(duel.Fell); ok && view.Being(fell.Being).State != duel.Alive {
			return // a corpse vanishes
		}
		c.start = max(s.now, s.landed)
		c.impact = c.start
	default:
		return
	}
	if s.sounds = append(s.sounds, soundsOf(c, view)...); s.Speed == 0 {
		return
	}
	for _, earlier := range s.cues {
		if figureOf(earlier.event).on == figureOf(event).on && earlier.impact > c.impact-linger/2 {
			c.nth++
		}
	}
	s.cues, s.landed = append(s.cues, c), max(s.landed, c.impact)
}

// enter returns when the next cue of an act sets out, and begins the act if need be.
func (s *Timeline) enter(a act, set int) float64 {
	if a != s.act || set != s.set {
		s.begins = s.now
		if s.Playing() {
			s.begins = max(s.now, s.landed+breath)
		}
		s.act, s.set, s.count = a, set, 0
	}
	s.count++
	return max(s.now, s.begins+min(mostStagger, stagger*float64(s.count-1)))
}

// lastHit returns when the last harm or healing reaches a being.
func (s *Timeline) lastHit(id duel.ID) float64 {
	for _, c := range slices.Backward(s.cues) {
		if f := figureOf(c.event); f.on == id && f.amount != 0 {
			return c.impact
		}
	}
	return s.landed
}

// A Moment is all that the show changes in a wizard's lane.
type Moment struct {
	hp     int
	fallen bool
	// flipped is below 0 by as much as his gestures have still to turn over.
	flipped float64
}

// Moment returns how a wizard's lane looks now.
func (s *Timeline) Moment(wizard *duel.Being) Moment {
	life, _ := s.Life(wizard)
	m := Moment{hp: s.HP(wizard), fallen: life == 0}
	for _, c := range s.cues {
		if made, ok := c.event.(duel.Gestured); ok && made.Wizard == wizard.ID {
			m.flipped += share(s.now, c.start, flip) - 1
		}
	}
	return m
}

// Flip returns how far a wizard's gestures in one set have turned over, from 0 to 1.
func (s *Timeline) Flip(wizard duel.ID, set int) float64 {
	for _, c := range s.cues {
		if made, ok := c.event.(duel.Gestured); ok && made.Wizard == wizard && c.set == set {
			return share(s.now, c.start, flip)
		}
	}
	return 1
}

// HP returns the hit points that a being should seem to have.
func (s *Timeline) HP(b *duel.Being) int {
	for _, c := range s.cues {
		if change, ok := c.event.(duel.HealthChanged); ok && change.Being == b.ID && s.now < c.impact {
			return c.hp
		}
	}
	return b.HP
}

// Effects returns the effects that a being should seem to have.
func (s *Timeline) Effects(b *duel.Being) []duel.Effect {
	effects := slices.Clone(b.Effects)
	for _, c := range slices.Backward(s.cues) {
		switch e := c.event.(type) {
		case duel.Enchanted:
			if e.Subject == b.ID && s.now < c.impact {
				effects = slices.DeleteFunc(effects, func(had duel.Effect) bool { return had == e.Effect })
			}
		case duel.Disenchanted:
			if e.Subject == b.ID && s.now < c.impact+linger/2 {
				effects = append(effects, e.Effect)
			}
		}
	}
	return effects
}

// Life returns how fully a being should seem to be alive, from 0 to 1, and whether it has any part in the show.
func (s *Timeline) Life(b *duel.Being) (life float64, changing bool) {
	if b.State == duel.Alive {
		life = 1
	}
	for _, c := range slices.Backward(s.cues) {
		t := share(s.now, c.start, linger*0.7)
		switch e := c.event.(type) {
		case duel.Summoned:
			if e.Monster == b.ID && t < 1 {
				life, changing = t, true
			}
		case duel.Rose:
			if e.Being == b.ID && t < 1 {
				life, changing = t, true
			}
		case duel.Fell:
			if e.Being == b.ID {
				life, changing = 1-t, true
			}
		}
	}
	return life, changing
}

// share returns how much of a stretch of time has passed, from 0 to 1.
func share(now, start, length float64) float64 { return max(0, min(1, (now-start)/length)) }

// A figure is the number, or the word, that rises from a being when something lands on it.
type figure struct {
	on duel.ID
	// amount is below 0 for damage, and above for healing.
	amount  int
	failure duel.Cause
}

func figureOf(event duel.Event) figure {
	var f figure
	switch e := event.(type) {
	case duel.Cast:
		if f = (figure{e.Subject, e.Healing - e.Damage, e.Failure}); e.Returned {
			f.on = e.Caster
		}
		if e.Text != "" && e.Failure == "" && !spells.IsStorm(e.Spell) {
			f.amount = spells.Healing(e.Spell) - spells.Damage(e.Spell) // such a server gives no figure
		}
	case duel.Attacked:
		f = figure{e.Victim, -e.Damage, e.Failure}
	case duel.StormHit:
		f = figure{e.Victim, -e.Damage, e.Failure}
	}
	if f.amount == 0 && f.failure == "" {
		return figure{}
	}
	return f
}

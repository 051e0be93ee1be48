package anim

import (
	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
)

// A BeatKind says what happens in a beat.
type BeatKind uint8

// The kinds of beat.
const (
	// Reveal is all the wizards showing their gestures together.
	Reveal BeatKind = iota
	// Cast is a spell or a stab, from its Actor to its Target. The Actor is Nobody if the caster was not seen.
	Cast
	// Bank is the Actor putting a spell away with Delayed Effect.
	Bank
	// StormHit is a storm reaching the Target.
	StormHit
	// Attack is the Actor, a monster, lunging at the Target.
	Attack
	// Arrival is the Target, a monster, coming through a summoning circle.
	Arrival
	// Fall is the Target dying, surrendering or vanishing.
	Fall
	// Rise is the Target returning to life.
	Rise
)

// A Beat is one thing that the stage shows, with its place on the timeline. Beats follow each other: one starts only
// after the impact of the one before, though the sparks and labels of that one may linger.
type Beat struct {
	Kind BeatKind
	// Set is the index of the beat's set of gestures in the view's turns.
	Set           int
	Actor, Target duel.ID
	// Monster is the kind of the monster in an Arrival.
	Monster duel.Kind
	// Spell is the spell of a Cast, or the storm of a StormHit.
	Spell duel.Spell
	// Hand is the hand that a Cast comes from.
	Hand duel.Hand
	// IsReturned is true if the Target's mirror sends a Cast back to its Actor.
	IsReturned bool
	Outcome    Outcome
	// Caption says in a few words what is happening, without giving away the outcome.
	Caption narrate.Phrase

	// Start is when the actor begins to wind up, Launch is when the spell or the monster sets out, Impact is when it
	// takes effect, and End is when the last trace of it has gone.
	Start, Launch, Impact, End float64
}

// IsHeavy reports whether the beat is a blow that freezes the stage for a moment, and shakes it.
func (b *Beat) IsHeavy() bool {
	const heavyDamage = 3
	return b.Outcome.HPChange <= -heavyDamage || b.Spell == duel.FingerOfDeath && b.Outcome.Failure == ""
}

// A beatTiming holds the lengths of the parts of a beat, in seconds.
type beatTiming struct {
	windUp, flight float64
	// pause is the time from the impact until the next beat may start.
	pause float64
	// linger is the time from the impact until the end.
	linger float64
}

var beatTimings = map[BeatKind]beatTiming{
	Reveal:   {windUp: 0.2, flight: 0.16, pause: 0.5, linger: 0.5},
	Cast:     {windUp: 0.18, flight: 0.32, pause: 0.26, linger: 0.7},
	Bank:     {flight: 0.1, pause: 0.4, linger: 0.6},
	StormHit: {flight: 0.14, pause: 0.16, linger: 0.7},
	Attack:   {windUp: 0.14, flight: 0.2, pause: 0.26, linger: 0.7},
	Arrival:  {windUp: 0.12, flight: 0.3, pause: 0.1, linger: 0.45},
	Fall:     {windUp: 0.32, flight: 0.28, pause: 0.15, linger: 0.5},
	Rise:     {flight: 0.45, pause: 0.2, linger: 0.5},
}

// timing returns the lengths of the beat's parts.
func (b *Beat) timing() beatTiming {
	timing := beatTimings[b.Kind]
	switch {
	case b.Kind == Fall && !b.Target.IsWizard():
		timing.windUp = 0
		timing.pause = 0
	case b.Kind != Cast:
	case b.IsReturned:
		timing.flight *= 2.2
	case b.Spell == duel.FingerOfDeath:
		timing.windUp *= 2
		timing.flight *= 1.5
		timing.pause *= 2
	case spells.IsStorm(b.Spell):
		timing.linger = 1.1
	case b.Actor == b.Target:
		timing.flight = 0.1
		timing.pause = 0.32
	}
	return timing
}

// beatOf returns the beat of an event, with no times yet. It returns false if there is nothing to see. The view must
// not include the event yet.
func beatOf(event duel.Event, view *duel.View) (beat Beat, ok bool) {
	switch e := event.(type) {
	case duel.Cast:
		return castBeat(e, view)
	case duel.Banked:
		beat = Beat{Kind: Bank, Actor: e.Wizard, Target: e.Wizard}
	case duel.StormHit:
		beat = Beat{Kind: StormHit, Target: e.Victim, Spell: e.Storm}
	case duel.Attacked:
		if e.Victim == duel.Nobody {
			return Beat{}, false
		}
		beat = Beat{Kind: Attack, Actor: e.Monster, Target: e.Victim}
	case duel.Summoned:
		beat = Beat{Kind: Arrival, Target: e.Monster, Monster: e.Kind}
	case duel.Fell:
		if view.Being(e.Being).State != duel.Alive { // A corpse just vanishes.
			return Beat{}, false
		}
		beat = Beat{Kind: Fall, Target: e.Being}
	case duel.Rose:
		beat = Beat{Kind: Rise, Target: e.Being}
	default:
		return Beat{}, false
	}
	beat.Outcome = outcomeOf(event)
	beat.Caption = narrate.Narrator{View: view}.Caption(event)
	return beat, true
}

// castBeat is [beatOf] for a spell or a stab.
func castBeat(cast duel.Cast, view *duel.View) (beat Beat, ok bool) {
	caption := narrate.Narrator{View: view}.Caption(cast)
	isAtNobody := cast.Subject == duel.Nobody
	switch {
	case isAtNobody && cast.Failure == "" && spells.IsSummons(cast.Spell), cast.Failure == duel.CauseUsed:
		// An elemental needs no subject, and a spent Quick Lightning never leaves the hand.
		cast.Subject = cast.Caster
	case isAtNobody && cast.Spell == duel.DispelMagic: // It spreads from its caster, and works all the same.
		cast.Subject = cast.Caster
		cast.Failure = ""
	}
	beat = Beat{
		Kind:       Cast,
		Actor:      cast.Caster,
		Target:     cast.Subject,
		Spell:      cast.Spell,
		Hand:       cast.Hand,
		IsReturned: cast.Returned,
		Outcome:    castOutcome(cast),
		Caption:    caption,
	}
	return beat, beat.Actor != duel.Nobody || beat.Target != duel.Nobody || spells.IsStorm(cast.Spell)
}

package campaign

import (
	"slices"

	"spellcast/internal/settings"
	"spellcast/internal/solo/profile"
)

// Progress answers questions about how far a player has come.
type Progress struct {
	*profile.Campaign
}

// At returns what the player has done at a stop.
func (p Progress) At(stop *Stop) profile.Stop { return p.Stops[stop.ID()] }

// HasDuelled reports whether the player has finished a duel or a challenge at a stop, with any result.
func (p Progress) HasDuelled(stop *Stop) bool {
	_, found := p.Stops[stop.ID()]
	return found
}

// IsBeaten reports whether the player has won a stop's duel, with or without hints.
func (p Progress) IsBeaten(stop *Stop) bool { return p.At(stop).Duel != profile.NotWon }

// Stars returns how many of a stop's goals have earned their stars.
func (p Progress) Stars(stop *Stop) int {
	stars := 0
	for _, goal := range stop.Goals {
		if p.At(stop).HasStar(goal.ID()) {
			stars++
		}
	}
	return stars
}

// Totals returns the stars that the player has earned, and how many stops he has beaten.
func (p Progress) Totals() (stars, beaten int) {
	for _, stop := range Stops() {
		stars += p.Stars(stop)
		if p.IsBeaten(stop) {
			beaten++
		}
	}
	return stars, beaten
}

// furthestOpen returns the index of the last stop at which the player may duel.
func (p Progress) furthestOpen() int {
	furthest := 0
	for _, stop := range Stops() {
		if stop.ID() == p.SkippedTo {
			furthest = max(furthest, stop.Index)
		}
		if p.IsBeaten(stop) {
			furthest = min(stop.Index+1, len(Stops())-1)
		}
	}
	return furthest
}

// IsOpen reports whether the player may duel at a stop. That is so once he has beaten the stop before it, or has
// beaten or skipped to any stop from there on.
func (p Progress) IsOpen(stop *Stop) bool { return stop.Index <= p.furthestOpen() }

// SkipTo opens a stop, and all the stops before it.
func (p Progress) SkipTo(stop *Stop) {
	if !p.IsOpen(stop) {
		p.SkippedTo = stop.ID()
	}
	p.Current = stop.ID()
}

// HasBegun reports whether the player has done anything in the campaign.
func (p Progress) HasBegun() bool {
	return len(p.Stops) > 0 || len(p.Examples) > 0 || p.SkippedTo != ""
}

// NextStop returns the stop that the player should try next, or nil if he has beaten them all. That is the first
// unbeaten stop from the one at which he last was, or else the lowest that he has skipped.
func (p Progress) NextStop() *Stop {
	current := 0
	if stop := Find(p.Current); stop != nil && p.IsOpen(stop) {
		current = stop.Index
	}
	for _, stop := range slices.Concat(Stops()[current:], Stops()[:current]) {
		if !p.IsBeaten(stop) {
			return stop
		}
	}
	return nil
}

// FirstUnfinished returns the first stop that still has a star or a challenge to win, or nil if there is none.
func (p Progress) FirstUnfinished() *Stop {
	for _, stop := range Stops() {
		if p.Stars(stop) < GoalsPerStop || p.At(stop).Challenge == profile.NotWon {
			return stop
		}
	}
	return nil
}

// Knows reports whether the player has been taught a spell, by its example or by a lesson of the tutorial.
func (p Progress) Knows(spell NewSpell, prefs *settings.Settings) bool {
	return p.HasPassedExample(spell.Spell) || spell.Lesson != "" && prefs.HasPassed(spell.Lesson)
}

// SpellsToLearn returns those of a stop's new spells that the player has not been taught.
func (p Progress) SpellsToLearn(stop *Stop, prefs *settings.Settings) []NewSpell {
	return slices.DeleteFunc(slices.Clone(stop.NewSpells), func(spell NewSpell) bool { return p.Knows(spell, prefs) })
}

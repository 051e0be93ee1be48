// Package profile holds what the game remembers of its player from one duel to the next: his figure, his rating, his
// record, and his progress in the campaign and the puzzles. His name and the lessons that he has passed are in the
// settings.
//
// Package progress decides what a finished duel changes, and package profilefile reads and writes the file.
package profile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/record"
)

// A Profile is one player's progress. The zero Profile is that of a new player.
//
// Opponents, spells, stops, goals and achievements are stored by their IDs as text, so that any which a later version
// adds are kept.
type Profile struct {
	// Figure names the figure that the player has picked. It is empty if he has picked none.
	Figure string `json:"figure,omitzero"`
	Rating Rating `json:"rating,omitzero"`
	// Opponents holds the player's record in duels of two against each bot, by the bot's ID.
	Opponents map[string]Record `json:"opponents,omitempty"`
	// Spells counts how often the player has cast each spell.
	Spells map[string]int `json:"spells,omitempty"`
	// Achievements holds the date on which each achievement was earned.
	Achievements map[string]Date `json:"achievements,omitempty"`
	Campaign     Campaign        `json:"campaign,omitzero"`
	Puzzles      Puzzles         `json:"puzzles,omitzero"`

	// HintedWins identifies the duels that the player won with hints.
	HintedWins []string `json:"hintedWins,omitempty"`
	// Counted identifies the latest duels that have been counted, so that none is counted twice.
	Counted []string `json:"counted,omitempty"`
	// Attempts describes the duels in progress, by the IDs of their tickets.
	Attempts map[string]Attempt `json:"attempts,omitempty"`
}

// A Change modifies a profile. A window applies it to its own copy, and again to the stored profile, which another
// window may have changed meanwhile. So it must use nothing but the profile and values that never change.
type Change func(*Profile)

// A Record counts the results against one opponent.
type Record struct {
	// Wins includes HintedWins.
	Wins       int `json:"wins,omitzero"`
	HintedWins int `json:"hintedWins,omitzero"`
	Draws      int `json:"draws,omitzero"`
	Losses     int `json:"losses,omitzero"`
}

// Duels returns how many duels the record counts.
func (r Record) Duels() int { return r.Wins + r.Draws + r.Losses }

// An Attempt holds what must be remembered of a duel in progress, even if it is left and continued.
type Attempt struct {
	// Stop is the ID of the campaign's stop at which the duel is fought. It is empty outside the campaign.
	Stop string `json:"stop,omitzero"`
	// IsChallenge is true if the duel is that stop's challenge.
	IsChallenge bool `json:"challenge,omitzero"`
	// UsedHints is true once the player has asked for a hint.
	UsedHints bool `json:"hints,omitzero"`
}

const (
	// maxAttempts limits the attempts that are kept, since a duel that is abandoned leaves its attempt behind.
	maxAttempts = 500
	// maxCounted is how many of the latest duels are remembered as counted.
	maxCounted = 50
)

// Clone returns a copy that shares no memory with the profile.
func (p *Profile) Clone() Profile {
	clone := *p
	clone.Rating.History = slices.Clone(p.Rating.History)
	clone.Opponents = maps.Clone(p.Opponents)
	clone.Spells = maps.Clone(p.Spells)
	clone.Achievements = maps.Clone(p.Achievements)
	clone.Campaign = p.Campaign.clone()
	clone.Puzzles = p.Puzzles.clone()
	clone.HintedWins = slices.Clone(p.HintedWins)
	clone.Counted = slices.Clone(p.Counted)
	clone.Attempts = maps.Clone(p.Attempts)
	return clone
}

// SetAttempt stores the attempt of the duel that has that ticket. The zero Attempt removes it.
func (p *Profile) SetAttempt(ticketID string, attempt Attempt) {
	if attempt == (Attempt{}) {
		delete(p.Attempts, ticketID)
		return
	}
	set(&p.Attempts, ticketID, attempt)
	if len(p.Attempts) > maxAttempts {
		oldest := slices.Min(slices.Collect(maps.Keys(p.Attempts))) // A ticket's ID begins with its time.
		delete(p.Attempts, oldest)
	}
}

// duelID returns the text by which the profile knows the duel with that header: its time, its seed and its bots.
func duelID(header record.Header) string {
	parts := []string{fmt.Sprint(header.Began.Unix()), fmt.Sprint(header.Seed)}
	for _, seat := range header.Seats {
		if seat.Bot != "" {
			parts = append(parts, seat.Bot)
		}
	}
	return strings.Join(parts, "-")
}

// MarkCounted records that a duel is being counted. It reports false if the duel has been counted before.
func (p *Profile) MarkCounted(header record.Header) bool {
	id := duelID(header)
	if slices.Contains(p.Counted, id) {
		return false
	}
	p.Counted = latest(append(p.Counted, id), maxCounted)
	return true
}

// MarkWonWithHints records that the player won a duel with hints.
func (p *Profile) MarkWonWithHints(header record.Header) {
	p.HintedWins = append(p.HintedWins, duelID(header))
}

// WonWithHints reports whether the player won the duel with that header, and asked for a hint in it.
func (p *Profile) WonWithHints(header record.Header) bool {
	return slices.Contains(p.HintedWins, duelID(header))
}

// SetRecord replaces the player's record against the bot with that ID.
func (p *Profile) SetRecord(botID string, r Record) { set(&p.Opponents, botID, r) }

// AddCast counts one casting of a spell.
func (p *Profile) AddCast(spell duel.Spell) { set(&p.Spells, spell.String(), p.Casts(spell)+1) }

// Casts returns how often the player has cast a spell.
func (p *Profile) Casts(spell duel.Spell) int { return p.Spells[spell.String()] }

// FavouriteSpells returns the spells that the player has cast, the most often cast first. It leaves out
// Shield, which nearly every Palm casts.
func (p *Profile) FavouriteSpells() []duel.Spell {
	var favourites []duel.Spell
	for id, count := range p.Spells {
		var spell duel.Spell
		if spell.UnmarshalText([]byte(id)) == nil && spell != duel.NoSpell && spell != duel.Shield && count > 0 {
			favourites = append(favourites, spell)
		}
	}
	slices.SortFunc(favourites, func(a, b duel.Spell) int {
		return cmp.Or(cmp.Compare(p.Casts(b), p.Casts(a)), cmp.Compare(a, b))
	})
	return favourites
}

// HasAchieved reports whether the player has the achievement with that ID.
func (p *Profile) HasAchieved(id string) bool {
	_, found := p.Achievements[id]
	return found
}

// Award gives the player an achievement on a date, unless he has it already.
func (p *Profile) Award(id string, date Date) {
	if !p.HasAchieved(id) {
		set(&p.Achievements, id, date)
	}
}

// set stores a value in a map, and first makes the map if it is nil.
func set[V any](m *map[string]V, key string, value V) {
	if *m == nil {
		*m = map[string]V{}
	}
	(*m)[key] = value
}

// latest returns the last n elements of a slice, or all of them if it has fewer.
func latest[E any](all []E, n int) []E { return all[max(0, len(all)-n):] }

// appendNew appends a value to a slice, unless the slice has it already.
func appendNew[E comparable](all []E, value E) []E {
	if slices.Contains(all, value) {
		return all
	}
	return append(all, value)
}

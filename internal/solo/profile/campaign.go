package profile

import (
	"slices"

	"spellcast/duel"
)

// Campaign is the player's progress in the campaign. Package campaign says what that progress opens.
type Campaign struct {
	// Stops holds what the player has done at each stop, by the stop's ID.
	Stops map[string]Stop `json:"stops,omitempty"`
	// SkippedTo is the ID of the furthest stop to which the player has skipped ahead, if any.
	SkippedTo string `json:"skippedTo,omitzero"`
	// Current is the ID of the stop at which the player last duelled, or to which he last skipped.
	Current string `json:"current,omitzero"`
	// Examples holds the IDs of the spells whose examples the player has passed.
	Examples []string `json:"examples,omitempty"`
}

// Stop is the player's progress at one stop of the campaign.
type Stop struct {
	// Goals holds the IDs of the goals that have earned their stars.
	Goals []string `json:"goals,omitempty"`
	// Duel and Challenge hold the player's best results in the stop's duel and in its challenge.
	Duel      Win `json:"duel,omitzero"`
	Challenge Win `json:"challenge,omitzero"`
}

// A Win says whether a duel has been won, and how.
type Win string

// The kinds of win, from the worst to the best.
const (
	NotWon       Win = ""
	WonWithHints Win = "won-with-hints"
	Won          Win = "won"
)

// Best returns the better of two wins.
func (w Win) Best(other Win) Win {
	if w == Won || other == NotWon {
		return w
	}
	return other
}

func (c Campaign) clone() Campaign {
	clone := Campaign{SkippedTo: c.SkippedTo, Current: c.Current, Examples: slices.Clone(c.Examples)}
	for id, stop := range c.Stops {
		stop.Goals = slices.Clone(stop.Goals)
		clone.SetStop(id, stop)
	}
	return clone
}

// SetStop replaces the progress at the stop with that ID.
func (c *Campaign) SetStop(id string, stop Stop) { set(&c.Stops, id, stop) }

// HasPassedExample reports whether the player has passed a spell's example.
func (c *Campaign) HasPassedExample(spell duel.Spell) bool {
	return slices.Contains(c.Examples, spell.String())
}

// MarkExamplePassed records that the player has passed a spell's example.
func (c *Campaign) MarkExamplePassed(spell duel.Spell) {
	c.Examples = appendNew(c.Examples, spell.String())
}

// HasStar reports whether the goal with that ID has earned its star.
func (s Stop) HasStar(goalID string) bool { return slices.Contains(s.Goals, goalID) }

// AddStar records that the goal with that ID has earned its star.
func (s *Stop) AddStar(goalID string) { s.Goals = appendNew(s.Goals, goalID) }

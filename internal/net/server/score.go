package server

import (
	"slices"

	"spellcast/internal/sys/safetext"
)

// A score holds one player's results at a table. It goes by his name, which is all that stays the same when he moves
// to another seat, or leaves and comes back.
type score struct {
	Name  string `json:"name"`
	Wins  int    `json:"wins,omitzero"`
	Draws int    `json:"draws,omitzero"`
}

// scoreOf returns the score of the player with a name. It is zero if he has finished no duel at the table.
func (s *TableState) scoreOf(name string) score {
	for _, existing := range s.Scores {
		if safetext.SameName(existing.Name, name) {
			return existing
		}
	}
	return score{Name: name}
}

// setScore replaces a player's score. It goes last in the list, so that the list drops only players who are long gone.
func (s *TableState) setScore(latest score) {
	s.Scores = slices.DeleteFunc(s.Scores, func(old score) bool { return safetext.SameName(old.Name, latest.Name) })
	s.Scores = appendAndTrim(s.Scores, latest)
}

// scoreDuel adds the result of the finished duel to the scores, unless that has been done. A duel that nobody has won
// is a draw for all of its wizards.
func (t *table) scoreDuel() {
	if t.file.state.IsScored {
		return
	}
	// This asks for no write, which would delay the result. A table that is restored before the next write scores the
	// duel again.
	state := &t.file.state
	state.IsScored = true
	winners := t.match.Winners()
	for _, s := range t.seating.seats {
		result := state.scoreOf(s.Name)
		if slices.Contains(winners, s.id) {
			result.Wins++
		} else if len(winners) == 0 {
			result.Draws++
		}
		state.setScore(result)
	}
}

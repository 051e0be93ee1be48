package profile

import "math"

const (
	// InitialRating is the rating of a player who has had no rated duel. It is that of the weakest opponent.
	InitialRating = 800
	// minRating is the lowest that a rating can fall.
	minRating = 100

	// The most that one duel can move a rating starts at firstStep, so that a strong newcomer soon finds his level.
	// It falls by stepDecay with each duel, down to settledStep.
	firstStep, stepDecay, settledStep = 120, 4, 32

	// maxHistory is how many of the latest rated duels are kept for the graph.
	maxHistory = 1000
)

// A Rating is the player's strength on the Elo scale, measured against the bots, whose own ratings are fixed.
type Rating struct {
	// History holds the latest rated duels, the oldest first.
	History []RatedDuel `json:"history,omitempty"`
	// Duels counts all the rated duels, including any that History no longer holds.
	Duels int `json:"duels,omitzero"`
}

// A RatedDuel is one point of a rating's history.
type RatedDuel struct {
	Date Date `json:"date"`
	// Opponent is the bot's ID.
	Opponent string `json:"opponent"`
	// Score is 1 for a win, 0.5 for a draw and 0 for a loss.
	Score float64 `json:"score"`
	// Rating is the player's rating after the duel.
	Rating int `json:"rating"`
}

// Value returns the current rating.
func (r *Rating) Value() int {
	if len(r.History) == 0 {
		return InitialRating
	}
	return r.History[len(r.History)-1].Rating
}

// After returns what the rating would be after a duel with that score, against an opponent with that rating. A win
// always gains at least a point, and a loss costs at least one.
func (r *Rating) After(score float64, opponentRating int) int {
	expected := 1 / (1 + math.Pow(10, float64(opponentRating-r.Value())/400))
	step := max(settledStep, firstStep-stepDecay*r.Duels)
	change := int(math.Round(float64(step) * (score - expected)))
	switch score {
	case 1:
		change = max(1, change)
	case 0:
		change = min(-1, change)
	}
	return max(minRating, r.Value()+change)
}

// Add appends a rated duel to the history.
func (r *Rating) Add(rated RatedDuel) {
	r.History = latest(append(r.History, rated), maxHistory)
	r.Duels++
}

package profile

import (
	"slices"
)

// Puzzles is the player's progress with the puzzles.
type Puzzles struct {
	// Solved holds the IDs of the puzzles that the player has solved.
	Solved []string `json:"solved,omitempty"`
	// Daily holds the dates whose daily puzzle the player solved on the day.
	Daily []Date `json:"daily,omitempty"`
}

func (p Puzzles) clone() Puzzles {
	return Puzzles{Solved: slices.Clone(p.Solved), Daily: slices.Clone(p.Daily)}
}

// IsSolved reports whether the player has solved the puzzle with that ID.
func (p *Puzzles) IsSolved(id string) bool { return slices.Contains(p.Solved, id) }

// MarkSolved records that the player has solved the puzzle with that ID.
func (p *Puzzles) MarkSolved(id string) { p.Solved = appendNew(p.Solved, id) }

// IsDailySolved reports whether the player solved the daily puzzle of a date.
func (p *Puzzles) IsDailySolved(date Date) bool { return slices.Contains(p.Daily, date) }

// MarkDailySolved records that the player has solved the daily puzzle of a date.
func (p *Puzzles) MarkDailySolved(date Date) { p.Daily = appendNew(p.Daily, date) }

// Streak returns on how many days in a row the player has solved the daily puzzle. A streak that reaches yesterday
// still counts, since today's puzzle can yet extend it.
func (p *Puzzles) Streak(today Date) int {
	streaks := p.streaksByLastDay()
	return max(streaks[today], streaks[today.AddDays(-1)])
}

// LongestStreak returns the longest streak that the player has ever had.
func (p *Puzzles) LongestStreak() int {
	longest := 0
	for _, streak := range p.streaksByLastDay() {
		longest = max(longest, streak)
	}
	return longest
}

// streaksByLastDay returns, for each date whose puzzle is solved, the length of the streak up to that date.
func (p *Puzzles) streaksByLastDay() map[Date]int {
	streaks := map[Date]int{}
	for _, date := range slices.Sorted(slices.Values(p.Daily)) {
		streaks[date] = streaks[date.AddDays(-1)] + 1
	}
	return streaks
}

package store

import (
	"time"

	"spellcast/duel"
	"spellcast/internal/club/glicko"
)

// provisionalDeviation is the deviation above which a rating is provisional. The index ratings_rank, and the query
// that uses it, hold the same number.
const provisionalDeviation = 110

// A Rating is a member's strength under one rule set, as it was after his latest rated duel.
type Rating struct {
	Member MemberID
	Rules  duel.Rules
	glicko.Rating
	Wins, Draws, Losses int
	RatedAt             time.Time
}

// Duels returns how many duels the rating rests on.
func (r Rating) Duels() int { return r.Wins + r.Draws + r.Losses }

// IsProvisional reports whether the rating is still very uncertain.
func (r Rating) IsProvisional() bool { return r.Deviation > provisionalDeviation }

const ratingColumns = `r.member, r.rules, r.rating, r.deviation, r.volatility, r.wins, r.draws, r.losses, r.rated_at`

func (r *Rating) columns() []any {
	return []any{
		&r.Member, &r.Rules, &r.Value, &r.Deviation, &r.Volatility, &r.Wins, &r.Draws, &r.Losses,
		timeColumn{&r.RatedAt},
	}
}

// Rating returns a member's rating under a rule set.
func (q Queries) Rating(member MemberID, rules duel.Rules) (Rating, error) {
	return queryOne(q, (*Rating).columns, `SELECT `+ratingColumns+` FROM ratings r WHERE member = ? AND rules = ?`,
		member, rules)
}

// RatingsOf returns all of a member's ratings, in the order of their rule sets' names.
func (q Queries) RatingsOf(member MemberID) ([]Rating, error) {
	return queryAll(q, (*Rating).columns, `SELECT `+ratingColumns+` FROM ratings r WHERE member = ? ORDER BY rules`,
		member)
}

// SetRating stores a rating. It removes one that rests on no duel.
func (q Queries) SetRating(r Rating) error {
	if r.Duels() == 0 {
		return q.exec(`DELETE FROM ratings WHERE member = ? AND rules = ?`, r.Member, r.Rules)
	}
	return q.exec(`INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		r.Member, r.Rules, r.Value, r.Deviation, r.Volatility, r.Wins, r.Draws, r.Losses, r.RatedAt.UnixMilli())
}

// AddRatingChange stores what a duel has done to a member's rating. It fails if that has been stored before.
func (q Queries) AddRatingChange(duelID int, member MemberID, oldRating, newRating float64) error {
	return q.exec(`INSERT INTO rating_changes VALUES (?, ?, ?, ?)`, duelID, member, oldRating, newRating)
}

// DeleteRatingChanges forgets what a duel has done to its players' ratings.
func (q Queries) DeleteRatingChanges(duelID int) error {
	return q.exec(`DELETE FROM rating_changes WHERE duel = ?`, duelID)
}

// A Ranked is one line of a leaderboard.
type Ranked struct {
	Name, Figure string
	Rating       Rating
}

// Leaderboard returns a page of the ratings under a rule set, the highest first, and the provisional ones after all the
// others. It leaves out banned members.
func (q Queries) Leaderboard(rules duel.Rules, skip, limit int) ([]Ranked, error) {
	columns := func(r *Ranked) []any { return append([]any{&r.Name, &r.Figure}, r.Rating.columns()...) }
	return queryAll(q, columns, `SELECT m.name, m.figure, `+ratingColumns+`
		FROM ratings r CROSS JOIN members m ON m.id = r.member WHERE r.rules = ? AND NOT m.is_banned
		ORDER BY r.deviation > 110, r.rating DESC LIMIT ? OFFSET ?`, rules, limit, skip)
}

// RatedRules returns the names of the rule sets under which anybody has a rating, in order.
func (q Queries) RatedRules() ([]duel.Rules, error) {
	// Each step looks up the next name in the index, where SELECT DISTINCT would read every rating.
	return queryAll(q, oneColumn[duel.Rules], `WITH RECURSIVE names(name) AS (
			SELECT min(rules) FROM ratings UNION ALL
			SELECT (SELECT min(rules) FROM ratings WHERE rules > name) FROM names WHERE name IS NOT NULL)
		SELECT name FROM names WHERE name IS NOT NULL`)
}

// A RatingPoint is a member's rating before and after one duel.
type RatingPoint struct {
	Duel                 int
	Time                 time.Time
	OldRating, NewRating float64
}

// RatingHistory returns the latest changes of a member's rating under a rule set, the latest first.
func (q Queries) RatingHistory(member MemberID, rules duel.Rules, limit int) ([]RatingPoint, error) {
	columns := func(p *RatingPoint) []any { return []any{&p.Duel, timeColumn{&p.Time}, &p.OldRating, &p.NewRating} }
	return queryAll(q, columns, `SELECT d.id, d.ended_at, c.old_rating, c.new_rating
		FROM rating_changes c CROSS JOIN duels d ON d.id = c.duel WHERE c.member = ? AND d.rules = ?
		ORDER BY d.ended_at DESC, d.id DESC LIMIT ?`, member, rules, limit)
}

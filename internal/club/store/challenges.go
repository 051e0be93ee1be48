package store

import (
	"time"

	"spellcast/internal/net/clubwire"
)

// A Challenge is an offer of a duel.
type Challenge struct {
	ID    int
	Maker MemberID
	// Target is 0 for an open challenge.
	Target MemberID
	Terms  clubwire.Terms
}

const selectChallenges = `SELECT id, maker, coalesce(target, 0), rules, is_rated, turn_seconds, days_per_turn
	FROM challenges `

func (c *Challenge) columns() []any {
	return append([]any{&c.ID, &c.Maker, &c.Target}, termsColumns(&c.Terms)...)
}

func termsColumns(t *clubwire.Terms) []any {
	return []any{&t.Rules, &t.Rated, &t.TurnSeconds, &t.DaysPerTurn}
}

// Challenge returns the challenge with an ID.
func (q Queries) Challenge(id int) (Challenge, error) {
	return queryOne(q, (*Challenge).columns, selectChallenges+`WHERE id = ?`, id)
}

// ChallengesOf returns the challenges that a member has made or been sent, the latest first.
func (q Queries) ChallengesOf(member MemberID) ([]Challenge, error) {
	return queryAll(q, (*Challenge).columns,
		selectChallenges+`WHERE maker = ?1 OR target = ?1 ORDER BY id DESC`, member)
}

// OpenChallenges returns the latest challenges that anybody may accept, of those that one kind of person has made.
func (q Queries) OpenChallenges(makers Kind, limit int) ([]Challenge, error) {
	return queryAll(q, (*Challenge).columns, selectChallenges+`WHERE target IS NULL
		AND (SELECT kind FROM members WHERE members.id = maker) = ? ORDER BY id DESC LIMIT ?`, makers, limit)
}

// ChallengesMadeBefore returns the challenges that are older than a time.
func (q Queries) ChallengesMadeBefore(t time.Time) ([]Challenge, error) {
	return queryAll(q, (*Challenge).columns, selectChallenges+`WHERE made_at < ?`, t.UnixMilli())
}

// AddChallenge stores a challenge, whose ID it ignores.
func (q Queries) AddChallenge(c Challenge, now time.Time) error {
	return q.exec(`INSERT INTO challenges (maker, target, rules, is_rated, turn_seconds, days_per_turn, made_at)
		VALUES (?, nullif(?, 0), ?, ?, ?, ?, ?)`,
		c.Maker, c.Target, c.Terms.Rules, c.Terms.Rated, c.Terms.TurnSeconds, c.Terms.DaysPerTurn, now.UnixMilli())
}

// DeleteChallenge removes a challenge.
func (q Queries) DeleteChallenge(id int) error {
	return q.exec(`DELETE FROM challenges WHERE id = ?`, id)
}

// DeleteChallengesOf removes the challenges that a member has made or been sent.
func (q Queries) DeleteChallengesOf(member MemberID) error {
	return q.exec(`DELETE FROM challenges WHERE maker = ?1 OR target = ?1`, member)
}

// DeleteChallengesBetween removes the challenges that either of two people has sent to the other.
func (q Queries) DeleteChallengesBetween(a, b MemberID) error {
	return q.exec(`DELETE FROM challenges WHERE maker = ?1 AND target = ?2 OR maker = ?2 AND target = ?1`, a, b)
}

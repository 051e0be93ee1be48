package store

import (
	"database/sql"
	"strings"
	"time"

	"spellcast/duel"
	"spellcast/internal/net/clubwire"
)

// A Duel is all that is stored of a duel but its moves and its chat.
type Duel struct {
	ID    int
	State clubwire.DuelState
	Terms clubwire.Terms
	// Players holds the first wizard's player and the second's.
	Players      [2]Player
	RulesVersion int
	// Seed is a secret until the duel has been played.
	Seed      int64
	TurnLimit int
	BeganAt   time.Time
	Turn      int
	// Deadline is by the club's clock.
	Deadline time.Time
	// Winner is Nobody unless the duel has been played and won.
	Winner  duel.ID
	EndedAt time.Time
}

// A Player is one side of a [Duel].
type Player struct {
	ID MemberID
	// Name, Kind and IsBanned are the member's present ones.
	Name     string
	Kind     Kind
	IsBanned bool
	Figure   string
	// ToMove is true if a running slow duel waits for the player.
	ToMove bool
	// OldRating and NewRating are valid only if the duel has changed the player's rating.
	OldRating, NewRating sql.Null[float64]
}

// WizardOf returns the wizard that a member plays in the duel, or Nobody.
func (d Duel) WizardOf(member MemberID) duel.ID {
	for i, player := range d.Players {
		if player.ID == member {
			return duel.ID(i + 1)
		}
	}
	return duel.Nobody
}

const selectDuels = `SELECT d.id, d.state, d.rules_version, d.seed, d.turn_limit, d.began_at, d.turn, d.deadline,
		d.winner, d.ended_at, d.rules, d.is_rated, d.turn_seconds, d.days_per_turn,
		a.id, a.name, a.kind, a.is_banned, d.first_figure, d.first_to_move, ac.old_rating, ac.new_rating,
		b.id, b.name, b.kind, b.is_banned, d.second_figure, d.second_to_move, bc.old_rating, bc.new_rating
	FROM duels d CROSS JOIN members a ON a.id = d.first CROSS JOIN members b ON b.id = d.second
	LEFT JOIN rating_changes ac ON ac.duel = d.id AND ac.member = d.first
	LEFT JOIN rating_changes bc ON bc.duel = d.id AND bc.member = d.second `

func (d *Duel) columns() []any {
	columns := []any{
		&d.ID, &d.State, &d.RulesVersion, &d.Seed, &d.TurnLimit, timeColumn{&d.BeganAt}, &d.Turn,
		timeColumn{&d.Deadline}, &d.Winner, timeColumn{&d.EndedAt},
	}
	columns = append(columns, termsColumns(&d.Terms)...)
	for i := range d.Players {
		p := &d.Players[i]
		columns = append(columns,
			&p.ID, &p.Name, &p.Kind, &p.IsBanned, &p.Figure, &p.ToMove, &p.OldRating, &p.NewRating)
	}
	return columns
}

// Duel returns the duel with an ID.
func (q Queries) Duel(id int) (Duel, error) {
	return queryOne(q, (*Duel).columns, selectDuels+`WHERE d.id = ?`, id)
}

// RunningDuelsOf returns a member's running duels, the earliest deadline first.
func (q Queries) RunningDuelsOf(member MemberID) ([]Duel, error) {
	return queryAll(q, (*Duel).columns, selectDuels+`WHERE d.id IN (
			SELECT id FROM duels WHERE first = ?1 AND ended_at IS NULL UNION ALL
			SELECT id FROM duels WHERE second = ?1 AND ended_at IS NULL)
		ORDER BY d.deadline`, member)
}

// EndedDuelsOf returns a page of the duels of a member that are no longer running, the latest first.
func (q Queries) EndedDuelsOf(member MemberID, skip, limit int) ([]Duel, error) {
	return queryAll(q, (*Duel).columns, selectDuels+`WHERE d.id IN (SELECT id FROM (
			SELECT id, ended_at FROM duels WHERE first = ?1 AND ended_at IS NOT NULL UNION ALL
			SELECT id, ended_at FROM duels WHERE second = ?1 AND ended_at IS NOT NULL
			ORDER BY ended_at DESC, id DESC LIMIT ?2 OFFSET ?3))
		ORDER BY d.ended_at DESC, d.id DESC`, member, limit, skip)
}

// PlayedDuels returns a page of everybody's duels that have been played to their end, the latest first.
func (q Queries) PlayedDuels(skip, limit int) ([]Duel, error) {
	return queryAll(q, (*Duel).columns, selectDuels+`WHERE d.id IN (
			SELECT id FROM duels WHERE state = 'played' ORDER BY ended_at DESC, id DESC LIMIT ? OFFSET ?)
		ORDER BY d.ended_at DESC, d.id DESC`, limit, skip)
}

// DuelsToWatch returns running duels: the live ones and then the slow ones, each group the latest first.
func (q Queries) DuelsToWatch(limit int) ([]Duel, error) {
	return queryAll(q, (*Duel).columns,
		selectDuels+`WHERE d.ended_at IS NULL ORDER BY d.days_per_turn > 0, d.id DESC LIMIT ?`, limit)
}

// OverdueDuels returns the IDs of running duels whose deadline has passed, the longest overdue first.
func (q Queries) OverdueDuels(clubTime time.Time, limit int) ([]int, error) {
	return queryAll(q, oneColumn[int],
		`SELECT id FROM duels WHERE ended_at IS NULL AND deadline <= ? ORDER BY deadline LIMIT ?`,
		clubTime.UnixMilli(), limit)
}

// AddDuel stores a new duel in its first turn, and returns its ID.
func (q Queries) AddDuel(d Duel) (int, error) {
	return queryOne(q, oneColumn[int], `INSERT INTO duels (state, first, second, first_figure, second_figure, rules,
			is_rated, turn_seconds, days_per_turn, rules_version, seed, turn_limit, began_at, deadline)
		VALUES ('running', ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id`,
		d.Players[0].ID, d.Players[1].ID, d.Players[0].Figure, d.Players[1].Figure, d.Terms.Rules, d.Terms.Rated,
		d.Terms.TurnSeconds, d.Terms.DaysPerTurn, d.RulesVersion, d.Seed, d.TurnLimit, d.BeganAt.UnixMilli(),
		d.Deadline.UnixMilli())
}

// SetProgress stores how far a duel has come, unless it has ended.
func (q Queries) SetProgress(id, turn int, toMove [2]bool, deadline time.Time) error {
	return q.exec(`UPDATE duels SET turn = ?, first_to_move = ?, second_to_move = ?, deadline = ?
		WHERE id = ? AND ended_at IS NULL`, turn, toMove[0], toMove[1], deadline.UnixMilli(), id)
}

// SetDeadline moves a duel's deadline.
func (q Queries) SetDeadline(id int, deadline time.Time) error {
	return q.exec(`UPDATE duels SET deadline = ? WHERE id = ?`, deadline.UnixMilli(), id)
}

// EndDuel stores how a duel has ended. A duel that had ended before keeps the time of that.
func (q Queries) EndDuel(id int, state clubwire.DuelState, winner duel.ID, now time.Time) error {
	return q.exec(`UPDATE duels SET state = ?, winner = ?, ended_at = coalesce(ended_at, ?), first_to_move = 0,
		second_to_move = 0 WHERE id = ?`, state, int(winner), now.UnixMilli(), id)
}

// AddMoves stores some of a duel's inputs as JSON Lines. The position is the number of inputs that come before them.
func (q Queries) AddMoves(duelID, position int, inputs string) error {
	return q.exec(`INSERT OR REPLACE INTO moves VALUES (?, ?, ?)`, duelID, position, inputs)
}

// Moves returns all of a duel's inputs as JSON Lines.
func (q Queries) Moves(duelID int) (string, error) {
	parts, err := queryAll(q, oneColumn[string], `SELECT inputs FROM moves WHERE duel = ? ORDER BY position`, duelID)
	return strings.Join(parts, ""), err
}

// CompactMoves joins the moves of a duel that has ended into one row.
func (q Queries) CompactMoves(duelID int) error {
	inputs, err := q.Moves(duelID)
	if err != nil {
		return err
	}
	if err := q.exec(`DELETE FROM moves WHERE duel = ?`, duelID); err != nil {
		return err
	}
	return q.AddMoves(duelID, 0, inputs)
}

// Downtime returns when the club was last known to be running, and for how long it had been down until then.
// It returns ErrNotFound if the club has never run.
func (q Queries) Downtime() (seenAt time.Time, downtime time.Duration, err error) {
	type row struct {
		seenAt       time.Time
		milliseconds int64
	}
	columns := func(r *row) []any { return []any{timeColumn{&r.seenAt}, &r.milliseconds} }
	r, err := queryOne(q, columns, `SELECT seen_at, downtime FROM clock`)
	return r.seenAt, time.Duration(r.milliseconds) * time.Millisecond, err
}

// SetDowntime stores what Downtime returns.
func (q Queries) SetDowntime(seenAt time.Time, downtime time.Duration) error {
	return q.exec(`INSERT OR REPLACE INTO clock VALUES (1, ?, ?)`, seenAt.UnixMilli(), downtime.Milliseconds())
}

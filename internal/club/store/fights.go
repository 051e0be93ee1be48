package store

import (
	"time"

	"spellcast/duel"
	"spellcast/internal/bot"
)

// A FightKind says why a fight is played.
type FightKind string

// The kinds of [Fight].
const (
	// Trial is the first fight of a new version, which has the first seat.
	Trial FightKind = "trial"
	// Requested is a fight between two bots that a visitor has picked.
	Requested FightKind = "requested"
	// Paired is a fight that the ladder has arranged in order to rate its bots.
	Paired FightKind = "paired"
)

// A FightState says how far a fight has come.
type FightState string

// The states of a [Fight].
const (
	Waiting FightState = "waiting"
	Played  FightState = "played"
	// SetAside is the state of a fight that no worker could play. It has no result.
	SetAside FightState = "set-aside"
)

// A Fight is a duel between two bots of the ladder.
type Fight struct {
	ID    int
	Kind  FightKind
	State FightState
	// Bots holds the bot in each seat, as it is now.
	Bots         [2]Bot
	RulesVersion int
	Seed         int64
	TurnLimit    int
	AskedAt      time.Time
	// EndedAt is zero while the fight is waiting.
	EndedAt time.Time
	// IsRated is true if the fight has changed its bots' ratings.
	IsRated bool
	// Winner is 1 or 2, or Nobody if there is none.
	Winner duel.ID
	Turns  int
}

const selectFights = `SELECT id, kind, state, first, second, rules_version, seed, turn_limit, asked_at, ended_at,
	is_rated, winner, turns FROM fights `

func (f *Fight) columns() []any {
	return []any{
		&f.ID, &f.Kind, &f.State, &f.Bots[0].ID, &f.Bots[1].ID, &f.RulesVersion, &f.Seed, &f.TurnLimit,
		timeColumn{&f.AskedAt}, timeColumn{&f.EndedAt}, &f.IsRated, &f.Winner, &f.Turns,
	}
}

// queryFights returns the fights that follow selectFights with a clause, together with their bots.
func (q Queries) queryFights(clause string, args ...any) ([]Fight, error) {
	fights, err := queryAll(q, (*Fight).columns, selectFights+clause, args...)
	if err != nil {
		return nil, err
	}
	for i := range fights {
		for seat, b := range fights[i].Bots {
			if fights[i].Bots[seat], err = q.Bot(b.ID); err != nil {
				return nil, err
			}
		}
	}
	return fights, nil
}

// Fight returns the fight that has a number.
func (q Queries) Fight(id int) (Fight, error) {
	fights, err := q.queryFights(`WHERE id = ?`, id)
	if err != nil {
		return Fight{}, err
	}
	if len(fights) == 0 {
		return Fight{}, ErrNotFound
	}
	return fights[0], nil
}

// PlayedFights returns a page of the fights that have been played, other than trials, the latest first.
func (q Queries) PlayedFights(skip, limit int) ([]Fight, error) {
	return q.queryFights(`WHERE state = 'played' AND kind != 'trial' ORDER BY id DESC LIMIT ? OFFSET ?`, limit, skip)
}

// FightsOf returns a page of a bot's fights, the latest first. It leaves out the pairings that are still waiting.
func (q Queries) FightsOf(id BotID, skip, limit int) ([]Fight, error) {
	return q.queryFights(`WHERE id IN (
			SELECT id FROM fights WHERE first = ?1 AND (kind, state) != ('paired', 'waiting') UNION ALL
			SELECT id FROM fights WHERE second = ?1 AND (kind, state) != ('paired', 'waiting')
			ORDER BY id DESC LIMIT ?2 OFFSET ?3)
		ORDER BY id DESC`, id, limit, skip)
}

// A WaitingFight is a fight that has yet to be played.
type WaitingFight struct {
	ID   int
	Kind FightKind
	Bots [2]BotID
}

// WaitingFights returns the fights that have yet to be played, in the order in which they should be: trials, requested
// fights, and then the others.
func (q Queries) WaitingFights() ([]WaitingFight, error) {
	columns := func(f *WaitingFight) []any { return []any{&f.ID, &f.Kind, &f.Bots[0], &f.Bots[1]} }
	return queryAll(q, columns, `SELECT id, kind, first, second FROM fights WHERE state = 'waiting'
		ORDER BY kind != 'trial', kind != 'requested', id`)
}

// AddFight stores a fight that is waiting, and returns its number.
func (q Queries) AddFight(f Fight) (int, error) {
	return queryOne(q, oneColumn[int], `INSERT INTO fights
		(kind, state, first, second, rules_version, seed, turn_limit, asked_at)
		VALUES (?, 'waiting', ?, ?, ?, ?, ?, ?) RETURNING id`,
		f.Kind, f.Bots[0].ID, f.Bots[1].ID, f.RulesVersion, f.Seed, f.TurnLimit, f.AskedAt.UnixMilli())
}

// EndFight stores a fight's state, its end, its result and the version of the rules that gave it.
func (q Queries) EndFight(f Fight) error {
	return q.exec(`UPDATE fights SET state = ?, ended_at = ?, is_rated = ?, winner = ?, turns = ?, rules_version = ?
		WHERE id = ?`, f.State, f.EndedAt.UnixMilli(), f.IsRated, f.Winner, f.Turns, f.RulesVersion, f.ID)
}

// AddFightMoves stores the inputs of a fight. It fails if they have been stored before.
func (q Queries) AddFightMoves(id int, inputs string) error {
	return q.exec(`INSERT INTO fight_moves VALUES (?, ?)`, id, inputs)
}

// FightMoves returns the inputs of a fight that has been played.
func (q Queries) FightMoves(id int) (string, error) {
	return queryOne(q, oneColumn[string], `SELECT inputs FROM fight_moves WHERE fight = ?`, id)
}

// A FightLog says how a member's bot behaved in a fight. It is for the bot's author alone.
type FightLog struct {
	bot.BadAnswers
	// Crash is the error for which the bot forfeited, if it did.
	Crash  string
	Stderr string
}

// AddFightLog stores how a bot behaved in a fight.
func (q Queries) AddFightLog(fight int, id BotID, log FightLog) error {
	return q.exec(`INSERT INTO fight_logs VALUES (?, ?, ?, ?, ?, ?, ?)`,
		fight, id, log.Late, log.Illegal, log.Garbled, log.Crash, log.Stderr)
}

// FightLog returns how a bot behaved in a fight. There is none if the bot wrote nothing and did nothing wrong.
func (q Queries) FightLog(fight int, id BotID) (FightLog, error) {
	columns := func(l *FightLog) []any { return []any{&l.Late, &l.Illegal, &l.Garbled, &l.Crash, &l.Stderr} }
	return queryOne(q, columns,
		`SELECT late, illegal, garbled, crash, stderr FROM fight_logs WHERE fight = ? AND bot = ?`, fight, id)
}

// OldFights returns the numbers of at most limit fights that have ended, and are older than the latest kept fights.
func (q Queries) OldFights(kept, limit int) ([]int, error) {
	return queryAll(q, oneColumn[int], `SELECT id FROM fights
		WHERE id <= (SELECT max(id) FROM fights) - ? AND state != 'waiting' ORDER BY id LIMIT ?`, kept, limit)
}

// DeleteFights removes fights, with their moves and their logs.
func (q Queries) DeleteFights(ids []int) error {
	for _, id := range ids {
		if err := q.exec(`DELETE FROM fights WHERE id = ?`, id); err != nil {
			return err
		}
	}
	return nil
}

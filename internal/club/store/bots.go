package store

import (
	"bytes"
	"time"

	"spellcast/internal/club/glicko"
)

// A BotID identifies a built-in level on the ladder, or one version of a member's bot. It is never 0.
type BotID int64

// A BotState says where a bot stands with the ladder.
type BotState string

// The states of a [Bot]. A member has at most one bot on trial, and one that is active.
const (
	OnTrial BotState = "on-trial"
	Active  BotState = "active"
	// Failed is the state of a bot that did not pass its trial.
	Failed BotState = "failed"
	// Retired is the state of a bot that has been replaced or withdrawn.
	Retired BotState = "retired"
)

// A Bot is a built-in level, or one version of a member's bot.
type Bot struct {
	ID    BotID
	State BotState
	// Name and Figure are those of the level, or of the author as he is now.
	Name, Figure string
	// Level is the id of a built-in level. It is empty for a member's bot.
	Level string
	// Author is 0 for a built-in level. IsAuthorGone is true if he is banned, or has deleted his account.
	Author       MemberID
	IsAuthorGone bool
	// Version counts the author's bots from 1.
	Version int
	// Module is the digest of the bot's module, if it has one, and Size is the module's length in bytes.
	Module  string
	Size    int
	AddedAt time.Time
	// Trial is the number of the bot's trial fight, or 0 if that is not stored.
	Trial int
	// Rating is stored without its volatility.
	Rating              glicko.Rating
	Wins, Draws, Losses int
}

// IsRemote reports whether the bot lives behind the broker.
func (b Bot) IsRemote() bool { return b.Author != 0 && b.Module == "" }

// IsListed reports whether the bot is on the ladder.
func (b Bot) IsListed() bool { return b.State == Active && !b.IsAuthorGone }

// RatedFights returns how many fights the bot's rating rests on.
func (b Bot) RatedFights() int { return b.Wins + b.Draws + b.Losses }

const selectBots = `SELECT b.id, b.state, coalesce(m.name, b.name), coalesce(m.figure, b.figure), b.level,
	coalesce(b.member, 0), coalesce(m.is_banned OR m.kind = 'deleted', 0), b.version, b.module, b.size, b.added_at,
	coalesce((SELECT id FROM fights INDEXED BY fights_trials WHERE first = b.id AND kind = 'trial'), 0),
	b.rating, b.deviation, b.wins, b.draws, b.losses
	FROM bots b LEFT JOIN members m ON m.id = b.member `

func (b *Bot) columns() []any {
	return []any{
		&b.ID, &b.State, &b.Name, &b.Figure, &b.Level, &b.Author, &b.IsAuthorGone, &b.Version, &b.Module, &b.Size,
		timeColumn{&b.AddedAt}, &b.Trial, &b.Rating.Value, &b.Rating.Deviation, &b.Wins, &b.Draws, &b.Losses,
	}
}

// Bot returns the bot that has an ID.
func (q Queries) Bot(id BotID) (Bot, error) {
	return queryOne(q, (*Bot).columns, selectBots+`WHERE b.id = ?`, id)
}

// BuiltInBot returns the bot of a built-in level.
func (q Queries) BuiltInBot(level string) (Bot, error) {
	return queryOne(q, (*Bot).columns, selectBots+`WHERE b.member IS NULL AND b.level = ?`, level)
}

// ListedBots returns every bot that is on the ladder, the highest rating first.
func (q Queries) ListedBots() ([]Bot, error) {
	return queryAll(q, (*Bot).columns,
		selectBots+`WHERE b.state = 'active' AND m.is_banned IS NOT 1 ORDER BY b.rating DESC, b.id`)
}

// BotsToRate returns the members' listed bots that have had fewer than a number of rated fights. Those with the fewest
// come first, and among them the newest.
func (q Queries) BotsToRate(fights int) ([]Bot, error) {
	return queryAll(q, (*Bot).columns, selectBots+`WHERE b.state = 'active' AND NOT m.is_banned
		AND b.wins + b.draws + b.losses < ? ORDER BY b.wins + b.draws + b.losses, b.id DESC`, fights)
}

// BotsOf returns the latest versions of a member's bot, the latest first.
func (q Queries) BotsOf(member MemberID, limit int) ([]Bot, error) {
	return queryAll(q, (*Bot).columns, selectBots+`WHERE b.member = ? ORDER BY b.version DESC LIMIT ?`, member, limit)
}

// ActiveBotOf returns the version of a member's bot that is active.
func (q Queries) ActiveBotOf(member MemberID) (Bot, error) {
	return queryOne(q, (*Bot).columns, selectBots+`WHERE b.member = ? AND +b.state = 'active'`, member)
}

// BotUsage says how much room members' bots take.
type BotUsage struct {
	// Authors counts the members whose bot is active or on trial, and Bytes is the size of those bots' modules.
	Authors int
	Bytes   int64
}

// BotUsage returns the room that the bots of all members but one take.
func (q Queries) BotUsage(except MemberID) (BotUsage, error) {
	columns := func(u *BotUsage) []any { return []any{&u.Authors, &u.Bytes} }
	return queryOne(q, columns, `SELECT count(DISTINCT member), coalesce(sum(size), 0) FROM bots
		WHERE state IN ('active', 'on-trial') AND member != ?`, except)
}

// AddBot stores a new bot that has not fought, and returns its ID.
func (q Queries) AddBot(b Bot) (BotID, error) {
	return queryOne(q, oneColumn[BotID], `INSERT INTO bots
		(state, member, version, module, size, level, name, figure, added_at, rating, deviation)
		VALUES (?, nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id`,
		b.State, b.Author, b.Version, b.Module, b.Size, b.Level, b.Name, b.Figure, b.AddedAt.UnixMilli(),
		b.Rating.Value, b.Rating.Deviation)
}

// SetBotState changes a bot's state.
func (q Queries) SetBotState(id BotID, state BotState) error {
	return q.exec(`UPDATE bots SET state = ? WHERE id = ?`, state, id)
}

// SetBotSlowAt stores when a fight has shown a bot to be slow.
func (q Queries) SetBotSlowAt(id BotID, at time.Time) error {
	return q.exec(`UPDATE bots SET slow_at = ? WHERE id = ?`, at.UnixMilli(), id)
}

// A SlowBot says when a fight last showed a bot to be slow.
type SlowBot struct {
	ID BotID
	At time.Time
}

// SlowBots returns the bots that have been shown to be slow since some time.
func (q Queries) SlowBots(since time.Time) ([]SlowBot, error) {
	columns := func(b *SlowBot) []any { return []any{&b.ID, timeColumn{&b.At}} }
	return queryAll(q, columns, `SELECT id, slow_at FROM bots WHERE slow_at > ?`, since.UnixMilli())
}

// RetireBotsOf retires a member's bots that are active or on trial.
func (q Queries) RetireBotsOf(member MemberID) error {
	return q.exec(`UPDATE bots SET state = 'retired' WHERE member = ? AND +state IN ('active', 'on-trial')`, member)
}

// SetBotRating stores a bot's rating, and its wins, draws and losses.
func (q Queries) SetBotRating(b Bot) error {
	return q.exec(`UPDATE bots SET rating = ?, deviation = ?, wins = ?, draws = ?, losses = ? WHERE id = ?`,
		b.Rating.Value, b.Rating.Deviation, b.Wins, b.Draws, b.Losses, b.ID)
}

// AddModuleChunk stores a piece of a module, unless that piece is stored already.
func (q Queries) AddModuleChunk(digest string, position int, data []byte) error {
	return q.exec(`INSERT OR IGNORE INTO module_chunks VALUES (?, ?, ?)`, digest, position, data)
}

// Module returns the module that has a digest.
func (q Queries) Module(digest string) ([]byte, error) {
	chunks, err := queryAll(q, oneColumn[[]byte],
		`SELECT data FROM module_chunks WHERE digest = ? ORDER BY position`, digest)
	if err == nil && len(chunks) == 0 {
		return nil, ErrNotFound
	}
	return bytes.Join(chunks, nil), err
}

// UnusedModules returns the digests of the modules that belong to no bot which is active, on trial, or due to fight.
func (q Queries) UnusedModules() ([]string, error) {
	return queryAll(q, oneColumn[string], `SELECT digest FROM module_chunks WHERE position = 0
		EXCEPT SELECT module FROM bots WHERE state IN ('active', 'on-trial')
		EXCEPT SELECT b.module FROM fights f CROSS JOIN bots b ON b.id IN (f.first, f.second)
			WHERE f.state = 'waiting'`)
}

// DeleteModule removes a module.
func (q Queries) DeleteModule(digest string) error {
	return q.exec(`DELETE FROM module_chunks WHERE digest = ?`, digest)
}

package store

import (
	"time"

	"spellcast/internal/sys/safetext"
)

// A MemberID identifies a member or a guest. It is never 0, and is never used again.
type MemberID int64

// A Kind says what a row of the members table stands for.
type Kind string

// The kinds of [Member].
const (
	Registered Kind = "member"
	Guest      Kind = "guest"
	// Deleted is what is left of a deleted account, so that its duels still have two players.
	Deleted Kind = "deleted"
)

// A Member is a member's account, or a guest's.
type Member struct {
	ID           MemberID
	Kind         Kind
	Name         string
	PasswordHash string
	Figure       string
	IsAdmin      bool
	IsBanned     bool
	IsMuted      bool
	JoinedAt     time.Time
}

const memberColumns = `m.id, m.kind, m.name, m.password_hash, m.figure, m.is_admin, m.is_banned, m.is_muted,
	m.joined_at`

func (m *Member) columns() []any {
	return []any{
		&m.ID, &m.Kind, &m.Name, &m.PasswordHash, &m.Figure, &m.IsAdmin, &m.IsBanned, &m.IsMuted,
		timeColumn{&m.JoinedAt},
	}
}

// Member returns the member, guest or deleted member with an ID.
func (q Queries) Member(id MemberID) (Member, error) {
	return queryOne(q, (*Member).columns, `SELECT `+memberColumns+` FROM members m WHERE id = ?`, id)
}

// MemberNamed returns the member or the guest whose name is the [safetext.SameName] as the one given.
func (q Queries) MemberNamed(name string) (Member, error) {
	return queryOne(q, (*Member).columns, `SELECT `+memberColumns+` FROM members m WHERE name_key = ?`,
		safetext.NameKey(name))
}

// MembersLike returns the members who have a name, or whose names have the look-alike key.
func (q Queries) MembersLike(name, lookalikeKey string) ([]Member, error) {
	return queryAll(q, (*Member).columns,
		`SELECT `+memberColumns+` FROM members m WHERE name_key = ? OR lookalike_key = ?`,
		safetext.NameKey(name), lookalikeKey)
}

// AddMember adds an account that has no name yet, and returns its ID. The caller must go on to call SetName.
func (q Queries) AddMember(kind Kind, passwordHash, figure string, now time.Time) (MemberID, error) {
	return queryOne(q, oneColumn[MemberID],
		`INSERT INTO members (kind, name, password_hash, figure, joined_at) VALUES (?, '', ?, ?, ?) RETURNING id`,
		kind, passwordHash, figure, now.UnixMilli())
}

// SetName names an account. A guest has the empty look-alike key.
func (q Queries) SetName(id MemberID, name, lookalikeKey string) error {
	return q.exec(`UPDATE members SET name = ?, name_key = ?, lookalike_key = nullif(?, '') WHERE id = ?`,
		name, safetext.NameKey(name), lookalikeKey, id)
}

// SetPasswordHash replaces a member's password.
func (q Queries) SetPasswordHash(id MemberID, hash string) error {
	return q.exec(`UPDATE members SET password_hash = ? WHERE id = ?`, hash, id)
}

// SetFigure replaces a member's figure.
func (q Queries) SetFigure(id MemberID, figure string) error {
	return q.exec(`UPDATE members SET figure = ? WHERE id = ?`, figure, id)
}

// SetAdmin makes a member an admin, or an ordinary member.
func (q Queries) SetAdmin(id MemberID, isAdmin bool) error {
	return q.exec(`UPDATE members SET is_admin = ? WHERE id = ?`, isAdmin, id)
}

// SetBanned bans a member, or lifts his ban.
func (q Queries) SetBanned(id MemberID, isBanned bool) error {
	return q.exec(`UPDATE members SET is_banned = ? WHERE id = ?`, isBanned, id)
}

// SetMuted mutes a member, or lets him speak again.
func (q Queries) SetMuted(id MemberID, isMuted bool) error {
	return q.exec(`UPDATE members SET is_muted = ? WHERE id = ?`, isMuted, id)
}

// DeleteMember removes all that is stored about a member but his duels and his bots' fights, in which he is shown by a
// substitute name, and what admins have done about him. His name becomes free, and his module becomes unused.
func (q Queries) DeleteMember(id MemberID, substituteName string) error {
	for _, statement := range []string{
		`DELETE FROM sessions WHERE member = ?1`,
		`DELETE FROM blocks WHERE member = ?1 OR blocked = ?1`,
		`DELETE FROM challenges WHERE maker = ?1 OR target = ?1`,
		`DELETE FROM ratings WHERE member = ?1`,
		`DELETE FROM rating_changes WHERE member = ?1`,
		`DELETE FROM chat WHERE member = ?1`,
		`DELETE FROM fight_logs WHERE bot IN (SELECT id FROM bots WHERE member = ?1)`,
		`UPDATE bots SET state = 'retired' WHERE member = ?1`,
		`UPDATE audit SET detail = '' WHERE subject = ?1 AND action = 'rename'`,
	} {
		if err := q.exec(statement, id); err != nil {
			return err
		}
	}
	return q.exec(`UPDATE members SET kind = 'deleted', name = ?, name_key = NULL, lookalike_key = NULL,
		password_hash = '', figure = '', is_admin = 0 WHERE id = ?`, substituteName, id)
}

// DeleteIdleGuests removes the guests who have no session left, and to whom nothing else refers.
func (q Queries) DeleteIdleGuests() error {
	return q.exec(`DELETE FROM members AS m WHERE kind = 'guest'
		AND NOT EXISTS (SELECT 1 FROM sessions WHERE member = m.id)
		AND NOT EXISTS (SELECT 1 FROM duels WHERE first = m.id OR second = m.id)
		AND NOT EXISTS (SELECT 1 FROM challenges WHERE maker = m.id OR target = m.id)
		AND NOT EXISTS (SELECT 1 FROM blocks WHERE member = m.id OR blocked = m.id)`)
}

// SetBlocked makes one member block another, or stop blocking him.
func (q Queries) SetBlocked(member, other MemberID, isBlocked bool) error {
	if isBlocked {
		return q.exec(`INSERT OR IGNORE INTO blocks VALUES (?, ?)`, member, other)
	}
	return q.exec(`DELETE FROM blocks WHERE member = ? AND blocked = ?`, member, other)
}

// BlockedNames returns the names of the people whom a member has blocked.
func (q Queries) BlockedNames(member MemberID) ([]string, error) {
	return queryAll(q, oneColumn[string],
		`SELECT name FROM blocks JOIN members ON id = blocked WHERE member = ? ORDER BY name_key`, member)
}

// Blockers returns the members who have blocked a person.
func (q Queries) Blockers(blocked MemberID) ([]MemberID, error) {
	return queryAll(q, oneColumn[MemberID], `SELECT member FROM blocks WHERE blocked = ?`, blocked)
}

// EitherBlocks reports whether either of two people has blocked the other.
func (q Queries) EitherBlocks(a, b MemberID) (bool, error) {
	return queryOne(q, oneColumn[bool],
		`SELECT EXISTS (SELECT 1 FROM blocks WHERE member = ?1 AND blocked = ?2 OR member = ?2 AND blocked = ?1)`, a, b)
}

// PeopleLinkedTo returns everybody who has a challenge or a running duel with a person, or has blocked him.
func (q Queries) PeopleLinkedTo(id MemberID) ([]MemberID, error) {
	return queryAll(q, oneColumn[MemberID], `
		SELECT target FROM challenges WHERE maker = ?1 AND target IS NOT NULL UNION
		SELECT maker FROM challenges WHERE target = ?1 UNION
		SELECT second FROM duels WHERE first = ?1 AND ended_at IS NULL UNION
		SELECT first FROM duels WHERE second = ?1 AND ended_at IS NULL UNION
		SELECT member FROM blocks WHERE blocked = ?1`, id)
}

// HasBlocked reports whether a member has blocked the person with a name.
func (q Queries) HasBlocked(member MemberID, name string) (bool, error) {
	return queryOne(q, oneColumn[bool],
		`SELECT EXISTS (SELECT 1 FROM members JOIN blocks ON blocked = id WHERE name_key = ? AND member = ?)`,
		safetext.NameKey(name), member)
}

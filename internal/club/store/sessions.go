package store

// This file holds the sessions and the invitation codes, of which only digests are stored.

import "time"

// maxSessions is how many sessions a member keeps. A new one replaces the one that was used longest ago.
const maxSessions = 20

// A Session is one sign-in.
type Session struct {
	Digest string
	UsedAt time.Time
	Member Member
}

func (s *Session) columns() []any {
	return append([]any{&s.Digest, timeColumn{&s.UsedAt}}, s.Member.columns()...)
}

// Session returns the session whose token has a digest.
func (q Queries) Session(digest string) (Session, error) {
	return queryOne(q, (*Session).columns,
		`SELECT digest, used_at, `+memberColumns+` FROM sessions JOIN members m ON m.id = member WHERE digest = ?`,
		digest)
}

// AddSession adds a session for a member.
func (q Queries) AddSession(member MemberID, digest string, now time.Time) error {
	err := q.exec(`DELETE FROM sessions WHERE digest IN
		(SELECT digest FROM sessions WHERE member = ? ORDER BY used_at DESC LIMIT -1 OFFSET ?)`, member, maxSessions-1)
	if err != nil {
		return err
	}
	return q.exec(`INSERT INTO sessions VALUES (?, ?, ?)`, digest, member, now.UnixMilli())
}

// TouchSession notes that a session has been used.
func (q Queries) TouchSession(digest string, now time.Time) error {
	return q.exec(`UPDATE sessions SET used_at = ? WHERE digest = ?`, now.UnixMilli(), digest)
}

// DeleteSession revokes one session.
func (q Queries) DeleteSession(digest string) error {
	return q.exec(`DELETE FROM sessions WHERE digest = ?`, digest)
}

// DeleteSessions revokes all of a member's sessions but the one with a digest, which may be empty.
func (q Queries) DeleteSessions(member MemberID, keptDigest string) error {
	return q.exec(`DELETE FROM sessions WHERE member = ? AND digest != ?`, member, keptDigest)
}

// DeleteSessionsUnusedSince revokes the sessions that were last used before a time.
func (q Queries) DeleteSessionsUnusedSince(t time.Time) error {
	return q.exec(`DELETE FROM sessions WHERE used_at < ?`, t.UnixMilli())
}

// AddInvitation stores the digest of a new invitation code.
func (q Queries) AddInvitation(digest string, now time.Time) error {
	return q.exec(`INSERT INTO invitations VALUES (?, ?)`, digest, now.UnixMilli())
}

// UseInvitation removes an invitation code, or returns ErrNotFound.
func (q Queries) UseInvitation(digest string) error {
	_, err := queryOne(q, oneColumn[string], `DELETE FROM invitations WHERE digest = ? RETURNING digest`, digest)
	return err
}

package accounts

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"time"

	"spellcast/internal/club/store"
	"spellcast/internal/net/clubwire"
)

const (
	// sessionLifetime is how long a session lasts after it was last resumed.
	sessionLifetime = 90 * 24 * time.Hour
	// touchInterval is how often at most the use of a session is written to the disk.
	touchInterval = 24 * time.Hour
)

// The failures of a session that no longer admits its holder.
var (
	ErrSignedOut = clubwire.Failure{Code: clubwire.NotSignedIn, Reason: "you have been signed out"}
	ErrBanned    = clubwire.Failure{Code: clubwire.Banned, Reason: "an admin has banned you from this club"}
)

// Digest returns what is stored in place of a session's token or an invitation code.
func Digest(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

// addSession begins a session for a member, and returns its token.
func (a *Accounts) addSession(q store.Queries, member store.MemberID) (string, error) {
	token := rand.Text()
	return token, q.AddSession(member, Digest(token), a.now())
}

// Session returns the session whose token has a digest, with its member as he is now. It fails if the session has been
// revoked or has expired, or if the member is banned.
func (a *Accounts) Session(digest string) (store.Session, error) {
	session, err := a.store.Session(digest)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return store.Session{}, ErrSignedOut
	case err != nil:
		return store.Session{}, err
	case a.now().Sub(session.UsedAt) > sessionLifetime:
		return store.Session{}, ErrSignedOut
	case session.Member.IsBanned:
		return store.Session{}, ErrBanned
	default:
		return session, nil
	}
}

// Resume is like Session, but takes the token, and gives the session its whole lifetime again.
func (a *Accounts) Resume(token string) (store.Session, error) {
	session, err := a.Session(Digest(token))
	if err == nil && a.now().Sub(session.UsedAt) > touchInterval {
		// A full disk must not lock anybody out, and the next Resume tries again.
		_ = a.store.Write(func(q store.Queries) error { return q.TouchSession(session.Digest, a.now()) })
	}
	return session, err
}

// SignOut revokes a session, or all the sessions of its member. A guest's challenges go with his only session.
func (a *Accounts) SignOut(session store.Session, everywhere bool) error {
	return a.store.Write(func(q store.Queries) error {
		if session.Member.Kind == store.Guest {
			if err := q.DeleteChallengesOf(session.Member.ID); err != nil {
				return err
			}
		}
		if everywhere {
			return q.DeleteSessions(session.Member.ID, "")
		}
		return q.DeleteSession(session.Digest)
	})
}

// RemoveExpired deletes the sessions that have expired, and the guests who have left no other trace.
func (a *Accounts) RemoveExpired() error {
	return a.store.Write(func(q store.Queries) error {
		if err := q.DeleteSessionsUnusedSince(a.now().Add(-sessionLifetime)); err != nil {
			return err
		}
		return q.DeleteIdleGuests()
	})
}

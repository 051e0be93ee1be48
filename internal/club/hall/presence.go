package hall

// This file signs connections in and out.

import (
	"errors"

	"spellcast/internal/club/accounts"
	"spellcast/internal/club/store"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/net/server"
)

// enterNewSession signs the connection in with a new session's token, unless getting that has failed. A guest who had
// the connection is first signed out, so that his duels and challenges do not wait for somebody who cannot return.
func (r request) enterNewSession(token string, err error) (clubwire.Message, error) {
	if err != nil {
		return nil, err
	}
	if previous, err := r.currentSession(); err == nil && previous.Member.Kind == store.Guest {
		asGuest := request{connection: r.connection, session: previous, asker: previous.Member}
		r.hall.logFailure("cannot sign a guest out", asGuest.signOut(false))
	}
	return r.enter(token)
}

// enter signs the connection in with the token of a session.
func (r request) enter(token string) (clubwire.Message, error) {
	h := r.hall
	session, err := h.Accounts.Resume(token)
	if err != nil {
		return nil, err
	}
	person, err := h.describePerson(session.Member)
	if err != nil {
		return nil, err
	}
	person.Present = true

	h.mu.Lock()
	defer h.mu.Unlock()
	r.leave()
	r.member = session.Member.ID
	r.sessionDigest = session.Digest
	if h.present[r.member] == nil {
		h.present[r.member] = &presence{person: person, connections: map[*connection]struct{}{}}
	}
	h.present[r.member].connections[r.connection] = struct{}{}
	h.markPersonChanged(r.member)
	return clubwire.SignedIn{Session: token, You: person}, nil
}

// leave signs the connection out, if it is signed in. The caller must hold the hall's mutex.
func (c *connection) leave() {
	h := c.hall
	if c.member == 0 {
		return
	}
	h.removeWatcher(c)
	if s := h.seekers[c.member]; s != nil && s.connection == c {
		delete(h.seekers, c.member)
	}
	connections := h.present[c.member].connections
	delete(connections, c)
	if len(connections) == 0 {
		delete(h.present, c.member)
	}
	h.markPersonChanged(c.member)
	c.member = 0
	c.sessionDigest = ""
}

// currentSession returns the connection's session as it is stored now. If the session no longer admits its holder,
// it signs him out.
func (c *connection) currentSession() (store.Session, error) {
	h := c.hall
	h.mu.Lock()
	id, digest := c.member, c.sessionDigest
	h.mu.Unlock()
	if id == 0 {
		return store.Session{}, clubwire.Failf(clubwire.NotSignedIn, "sign in first")
	}
	session, err := h.Accounts.Session(digest)
	if failure, isRevoked := errors.AsType[clubwire.Failure](err); isRevoked {
		h.dismiss(id, failure.Reason, func(other string) bool { return other == digest })
	}
	return session, err
}

// dismiss signs out those connections of a person whose sessions have been revoked, in the hall and at tables, and
// tells them the reason.
func (h *Hall) dismiss(id store.MemberID, reason string, isRevoked func(digest string) bool) {
	mustLeave := func(v server.Visitor) bool { return v.ID == int64(id) && isRevoked(v.SessionDigest) }
	h.Tables.DismissVisitors(mustLeave, reason)
	h.mu.Lock()
	defer h.mu.Unlock()
	p := h.present[id]
	if p == nil {
		return
	}
	for c := range p.connections {
		if isRevoked(c.sessionDigest) {
			c.leave()
			c.peer.Send(clubwire.EncodeUpdate(clubwire.SignedOut{Reason: reason}))
		}
	}
}

func everySession(string) bool { return true }

// isPresent reports whether a person has a connection to the hall.
func (h *Hall) isPresent(id store.MemberID) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.present[id] != nil
}

func (r request) signOut(everywhere bool) error {
	concerned := r.hall.peopleConcernedWith(r.asker.ID)
	if err := r.hall.Accounts.SignOut(r.session, everywhere); err != nil {
		return err
	}
	r.Close()
	r.hall.dismiss(r.asker.ID, accounts.ErrSignedOut.Reason, func(digest string) bool {
		return everywhere || digest == r.session.Digest
	})
	if r.asker.Kind == store.Guest { // A guest has no way back.
		r.hall.resignAll(r.asker.ID)
		r.hall.NoteChange(concerned...)
	}
	return nil
}

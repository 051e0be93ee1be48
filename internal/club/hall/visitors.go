package hall

// This file answers the server's questions about the people at its tables.

import (
	"errors"

	"spellcast/internal/club/accounts"
	"spellcast/internal/club/store"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/net/server"
	"spellcast/internal/net/wire"
)

const cannotReadMembers = "the club cannot read its list of members just now"

// Identify implements [server.ClubHall].
func (h *Hall) Identify(token string) (server.Visitor, error) {
	session, err := h.Accounts.Session(accounts.Digest(token))
	if failure, isRevoked := errors.AsType[clubwire.Failure](err); isRevoked {
		return server.Visitor{}, wire.Refused{Code: wire.NotSignedIn, Reason: failure.Reason}
	}
	if err != nil {
		h.logFailure("cannot read a session", err)
		return server.Visitor{}, wire.Refused{Code: wire.Busy, Reason: cannotReadMembers}
	}
	return server.Visitor{ID: int64(session.Member.ID), Name: session.Member.Name, SessionDigest: session.Digest}, nil
}

// CheckChat implements [server.ClubHall]. A guest may talk only to his own opponent, since a ban cannot keep anybody
// from coming back as a guest.
func (h *Hall) CheckChat(speaker server.Visitor, isSpectator bool) error {
	errGuest := errors.New("only members may chat while they watch")
	if speaker.ID == 0 {
		return errGuest
	}
	person, err := h.Store.Member(store.MemberID(speaker.ID))
	switch {
	case err != nil:
		h.logFailure("cannot read a member", err)
		return errors.New(cannotReadMembers)
	case person.IsMuted:
		return errMuted
	case isSpectator && person.Kind != store.Registered:
		return errGuest
	default:
		return nil
	}
}

// HasBlocked implements [server.ClubHall].
func (h *Hall) HasBlocked(listener server.Visitor, name string) bool {
	hasBlocked, err := h.Store.HasBlocked(store.MemberID(listener.ID), name)
	h.logFailure("cannot read whom a member has blocked", err)
	return hasBlocked
}

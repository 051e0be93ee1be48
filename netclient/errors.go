package netclient

import (
	"errors"
	"fmt"

	"spellcast/internal/game/dueljson"
	"spellcast/internal/net/wire"
	"spellcast/internal/sys/safetext"
)

// These errors are the refusals that a caller can do something about. Test for them with [errors.Is].
var (
	// ErrNameInUse means that the player must choose another name.
	ErrNameInUse = errors.New("that name is in use at this table")
	// ErrPassword means that the player must give the right password.
	ErrPassword = errors.New("the password is missing or wrong")
	// ErrTableFull means that the player can join the table only as a spectator.
	ErrTableFull = errors.New("the table is full")
	// ErrNoSeat means that the token no longer belongs to a seat, and can be discarded.
	ErrNoSeat = errors.New("the seat is no longer kept")
	// ErrRemoved means that the table's host has removed the player, whose token can be discarded.
	ErrRemoved = errors.New("the host has removed the player from the table")
	// ErrTableClosed means that the host has closed the table, or that the key in a link belongs to no table.
	ErrTableClosed = errors.New("the table of that link has closed, or the link is mistyped")
	// ErrNotSignedIn means that the server is a club, and that [Options.Session] is missing or no longer valid.
	ErrNotSignedIn = errors.New("the player is not signed in to the club")
	// ErrUnknownRules means that the table's rules have a word that is not in [Options.KnownRules], or that this
	// package does not know.
	ErrUnknownRules = errors.New("the table has rules that this program does not know")
)

var (
	errNoGreeting = errors.New("the server sent no greeting, so it may not be a Spellcast server, " +
		"or its address needs http://")
	errNoLobby = errors.New("the hackfest dialect has no lobby, no spectators and no coming back")
)

// A refusalError gives the server's reason for turning the client away.
type refusalError wire.Refused

func (e refusalError) Error() string {
	if e.Code == wire.NameInUse {
		return ErrNameInUse.Error()
	}
	if e.Code == wire.BadKey {
		return ErrTableClosed.Error()
	}
	if e.isByHost() {
		return sanitizeReason(e.Reason, "the host has sent us away")
	}
	return "the server refused us: " + sanitizeReason(e.Reason, "it gave no reason")
}

// isByHost reports whether the refusal is a decision of the table's host.
func (e refusalError) isByHost() bool { return e.Code == wire.Removed || e.Code == wire.Closed }

// Unwrap returns the exported error that stands for the refusal's code, or nil if there is none.
func (e refusalError) Unwrap() error {
	switch e.Code {
	case wire.NameInUse:
		return ErrNameInUse
	case wire.BadPassword:
		return ErrPassword
	case wire.BadKey:
		return ErrTableClosed
	case wire.TableFull:
		return ErrTableFull
	case wire.BadToken:
		return ErrNoSeat
	case wire.Removed:
		return ErrRemoved
	case wire.Closed:
		return ErrTableClosed
	case wire.NotSignedIn:
		return ErrNotSignedIn
	case wire.UnknownRules:
		return ErrUnknownRules
	default:
		return nil
	}
}

// A linkError means that the connection has ended without a reason from the server.
type linkError struct {
	cause error
}

func (e linkError) Error() string { return e.cause.Error() }

func isLinkError(err error) bool {
	_, ok := errors.AsType[linkError](err)
	return ok
}

// toPlayerError replaces an error from package wire with one that is safe and clear to show to the player.
// It returns any other error as it is.
func toPlayerError(err error) error {
	if refused, ok := errors.AsType[wire.Refused](err); ok {
		return refusalError(refused)
	}
	if errors.Is(err, wire.ErrMalformed) {
		return fmt.Errorf("the server is talking nonsense (%s)", safetext.Truncate(err.Error(), dueljson.MaxText))
	}
	return err
}

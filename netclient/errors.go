package netclient

import (
	"cmp"
	"errors"
	"fmt"

	"spellcast/internal/game/dueljson"
	"spellcast/internal/net/wire"
	"spellcast/internal/sys/safetext"
)

// The refusals that a caller can do something about. Test for them with [errors.Is].
var (
	// ErrNameInUse asks for another name.
	ErrNameInUse = errors.New("that name is in use at this table")
	// ErrPassword asks for the right password.
	ErrPassword = errors.New("the password is missing or wrong")
	// ErrTableFull leaves only watching.
	ErrTableFull = errors.New("the table is full")
	// ErrNoSeat says that a token is of no more use.
	ErrNoSeat = errors.New("the seat is no longer kept")
)

var (
	errNoGreeting = errors.New("the server sent no greeting, so it may not be a Spellcast server")
	errOnlyPlay   = errors.New("the hackfest dialect has no lobby, no spectators and no coming back")
)

// A refusal is the server's own reason for turning us away.
type refusal wire.Refused

func (r refusal) Error() string {
	if r.Code == wire.NameInUse {
		return ErrNameInUse.Error()
	}
	return "the server refused us: " + cmp.Or(safetext.Truncate(r.Reason, dueljson.MaxText), "it gave no reason")
}

func (r refusal) Unwrap() error {
	return map[wire.Refusal]error{wire.NameInUse: ErrNameInUse, wire.BadPassword: ErrPassword, wire.TableFull: ErrTableFull, wire.BadToken: ErrNoSeat}[r.Code]
}

// A breakage is the end of a connection for no reason that the server gave.
type breakage struct{ error }

// plainly words an error from package wire for the player.
func plainly(err error) error {
	if refused, ok := errors.AsType[wire.Refused](err); ok {
		return refusal(refused)
	}
	if errors.Is(err, wire.ErrMalformed) {
		return fmt.Errorf("the server is talking nonsense (%s)", safetext.Truncate(err.Error(), dueljson.MaxText))
	}
	return err
}

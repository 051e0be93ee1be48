package backend

import (
	"context"
	"errors"

	"spellcast/duel"
	"spellcast/netclient"
)

// A TableConn is the player's connection to one table, as a wizard or as a spectator.
type TableConn interface {
	// These methods are those of [netclient.Client], with one addition: Updates brings a [netclient.Recorded]
	// after every duel, even if the server sends no record. That record then holds only what the player saw.
	Updates() <-chan netclient.Update
	Capabilities() netclient.Capabilities
	Err() error
	CheckConnection()
	Reply(netclient.Reply)
	TakeBack()
	Say(text string)
	Resign()
	Rematch()
	Begin(level string)
	SeatBot(wizard duel.ID, level string)
	Remove(name string)
	Mute(name string, muted bool)
	StopWaiting(name string)
	CloseTable()

	// Info describes the seat. It does not wait.
	Info() ConnInfo
	// ReopenWindow opens the closed window of the wizard with that name, at a table that is hosted on this machine.
	ReopenWindow(name string) error
	// SaveTicket stores the ticket with which the seat can be resumed, if an earlier attempt to store it failed.
	SaveTicket() error
	// Close leaves the table. The player's last view of the duel, and whether he resigned, decide whether the
	// duel is kept to be resumed.
	Close(view *duel.View, resigned bool)
	// Suspend disconnects but keeps the ticket, so that another window can take the seat.
	Suspend()
}

// ConnInfo holds the facts about a seat that do not change.
type ConnInfo struct {
	// TicketID names the seat, and stays the same when the duel is continued. It is empty if the seat cannot be
	// resumed.
	TicketID string
	// IsSolo is true if the table runs inside this process, where the only other players are bots.
	IsSolo bool
	// Addresses are what others can type to join the table. It is nil unless the table is hosted on this machine.
	Addresses []string
	Placement Placement
}

// A Placement tells a window apart from the other windows at its table.
type Placement struct {
	// Name is the wizard's name, for the window's title. It is empty in a solo duel, for a spectator,
	// and on a hackfest server, since none of those has a ticket that names a server.
	Name string
	// WindowCount is how many windows of the table share this desktop.
	WindowCount int
	// WindowIndex is this window's position among those windows, counted from 0.
	WindowIndex int
}

// An UnfinishedDuel is a duel that the player has left and may return to.
type UnfinishedDuel interface {
	// Summary names the opponents and the turn as far as they are known, as in "against the Jester, turn 7". It does
	// not wait.
	Summary() string
	// Description names the player's wizard, the duel and when it began, on one line. It does not wait.
	Description() string
	// TicketID is as in [ConnInfo], and Turn is the duel's turn, or 0 if that is not known. Neither waits.
	TicketID() string
	Turn() int
	// TableAt returns the number of the duel's table on the server at addr, or 0 if it is not known to be there.
	// It does not wait.
	TableAt(addr string) int
	// Resume takes the seat back. It returns [ErrDuelGone] if the duel no longer exists.
	Resume(ctx context.Context) (TableConn, error)
	// Forget gives the seat up for good. The duel's record stays.
	Forget()
}

// ErrDuelGone is the error for resuming a duel whose table has closed, or whose record has been deleted.
var ErrDuelGone = errors.New("that duel is no longer kept")

// Package local runs duels on the player's own machine. It starts tables, bots and windows, saves the player's copy
// of each duel, and keeps the tickets with which a player takes a seat back after leaving it.
//
// A table is in one of three places:
//   - in the window's own process, for a duel against bots ([Machine.Play]);
//   - in a child process, for a hosted table, which other windows and machines can join ([Machine.Host]);
//   - on a server that somebody else has started ([Machine.Join]).
package local

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"sync/atomic"
	"time"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/bot/external"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/net/netaddr"
	"spellcast/internal/net/server"
	"spellcast/internal/sys/filestore"
	"spellcast/internal/sys/safetext"
	"spellcast/internal/sys/storage"
	"spellcast/netclient"
)

// windowRedialTime is how long a window goes on redialling a lost server. It is so long that in practice the player
// decides when to give up.
const windowRedialTime = 30 * 24 * time.Hour

// ErrDuelGone says that a table on this machine has closed, or that its record has been deleted.
var ErrDuelGone = errors.New("that duel is no longer kept")

// A Machine is the computer at which a player sits. Its methods may block, and are safe for concurrent use.
type Machine struct {
	// Home is the directory for the game's files. If it is empty, nothing is saved.
	Home string
	// Executable is the path of spellcast, which is run again for a hosted table's server and for other windows.
	Executable string
	// Seeds supplies the seed of each duel that starts on this machine.
	Seeds *Seeds
	// Override is passed on to the windows that the machine opens.
	Override Override
	// MaySleep asks each server to keep the player's seat through a long absence, as [netclient.Options.MaySleep] does.
	MaySleep bool

	// backlog holds the tickets, drafts, tables and records that could not be saved, even after their duels are left.
	backlog storage.Backlog
	// figure holds the name of the player's figure. It is nil until SetFigure is called.
	figure atomic.Pointer[string]
}

// SetFigure sets the figure that the player has at every seat that he takes from now on. It does not block.
func (m *Machine) SetFigure(name string) { m.figure.Store(&name) }

// figureFor returns the figure to ask for with a ticket. The later windows of a hosted table are other players', and
// so ask for none.
func (m *Machine) figureFor(ticket Ticket) string {
	if ticket.Bot != "" {
		spec, _ := bot.ParseLevel(ticket.Bot) // A program has no figure.
		return spec.Figure
	}
	if name := m.figure.Load(); name != nil && ticket.WindowIndex == 0 {
		return *name
	}
	return ""
}

// Close makes a last attempt to write whatever could not be saved. Its error names the files that are still behind.
func (m *Machine) Close() error { return m.backlog.Close() }

// removeTable deletes a table that is on this machine, as soon as its record is complete.
func (m *Machine) removeTable(name string) {
	m.backlog.After(server.TableStore(m.Home).Path(name), func() { server.RemoveTable(m.Home, name) })
}

// Play starts a duel against bots, on a server in this process. The player has the first seat.
func (m *Machine) Play(name string, terms duel.Terms) (*TableConn, error) {
	name, err := safetext.Name(name)
	if err != nil {
		return nil, err
	}
	return m.startSolo(server.NewTableState(terms, ""), 1, name)
}

// startSolo reserves the given wizard's seat for the player, under a new ticket, and opens the table in this process.
func (m *Machine) startSolo(state server.TableState, wizard duel.ID, name string) (*TableConn, error) {
	token := state.Reserve(int(wizard-1), name)
	seat := m.newSeat(Ticket{
		ID:          filestore.UniqueName(),
		Name:        name,
		Token:       token,
		Description: describeOpponents(state.Terms, wizard),
		Rules:       state.Terms.Rules,
		TableName:   filestore.UniqueName(),
	})
	return m.openInProcess(seat, state)
}

// describeOpponents returns the Description of a ticket for a duel against bots, such as "against the adept".
func describeOpponents(terms duel.Terms, player duel.ID) string {
	if len(terms.Seats) != 2 {
		return "among bots"
	}
	opponent := terms.Seats[0]
	if player == 1 {
		opponent = terms.Seats[1]
	}
	spec, _ := external.ParseBot(opponent.Bot, "") // The server reports a bad bot when it opens the table.
	if spec.Level == bot.ProgramLevel {
		return "against " + spec.Name
	}
	return "against the " + strings.ToLower(spec.Name)
}

// openInProcess opens a table on a new server in this process, and connects the seat to that server.
func (m *Machine) openInProcess(seat *TableConn, state server.TableState) (*TableConn, error) {
	srv, err := server.New(server.Config{Home: m.Home, Backlog: &m.backlog, Bots: BotProvider, NextSeed: m.Seeds.Next})
	if err != nil {
		return nil, seat.abort(err)
	}
	if err := srv.OpenTable(seat.Ticket.TableName, state); err != nil {
		return nil, seat.abort(goneIfMissing(err))
	}
	seat.server = srv
	seat.Client = netclient.New(srv.ConnectInProcess(), netclient.Options{
		Figure:     m.figureFor(seat.Ticket),
		Token:      seat.Ticket.Token,
		Resume:     true,
		Stay:       true,
		KnownRules: rulesets.Words,
	})
	return seat, nil
}

// Join asks the server at addr, which may be a link, for a seat. A player who has left a duel there gets the old seat
// back. The level is that of the bot that will play, or empty for a person.
func (m *Machine) Join(ctx context.Context, addr, level string, options netclient.Options) (*TableConn, error) {
	parsed, err := netaddr.Parse(addr)
	if err != nil {
		return nil, err
	}
	seat := m.seatForJoining(parsed, level, options)
	options.Token = seat.Ticket.Token
	options.Figure = m.figureFor(seat.Ticket)
	options.KnownRules = rulesets.Words
	isPerson := level == ""
	if isPerson {
		options.Stay = true
		options.Patience = windowRedialTime
		options.MaySleep = m.MaySleep
		options.CanStopWaiting = true
	}
	seat.Client, err = netclient.Dial(ctx, addr, options)
	if err != nil {
		return nil, seat.abort(err)
	}
	if isPerson {
		seat.startRecorder()
	}
	return seat, nil
}

// seatForJoining returns the seat, with no client yet, that Join is to ask for. It has an old ticket if one matches,
// and otherwise a new one. Spectators and hackfest clients cannot return to a seat, so they get no ticket.
func (m *Machine) seatForJoining(addr netaddr.Address, level string, options netclient.Options) *TableConn {
	link := addr.Link().ForChoice(options.Table, options.Make != nil)
	if options.Watch || link.Watch || options.Hackfest {
		return &TableConn{machine: m}
	}
	wanted := Ticket{
		ID:          filestore.UniqueName(),
		Name:        options.Name,
		Token:       rand.Text(),
		Description: "at " + addr.String(),
		Address:     addr.String(),
		Table:       link.Table,
		Key:         link.Key,
		Bot:         level,
	}
	if options.Make == nil { // A player who asks for a new table does not want an old seat.
		if seat := m.loadMatchingSeat(wanted); seat != nil {
			return seat
		}
	}
	return m.newSeat(wanted)
}

// TakeSeat takes the seat of a ticket that another process has handed over. The ticket need not have been saved yet.
func (m *Machine) TakeSeat(ctx context.Context, ticket Ticket) (*TableConn, error) {
	sponsor := ticket.Sponsor
	ticket.Sponsor = ""
	seat, err := m.loadSeat(ticket.ID)
	if errors.Is(err, fs.ErrNotExist) {
		seat = m.newSeat(ticket)
	} else if err != nil {
		return nil, err
	}
	seat.Ticket.Sponsor = sponsor
	return m.connect(ctx, seat)
}

// Resume takes back the seat of the saved ticket with that ID. It also opens a window for each other seat at the same
// table that was played on this machine.
func (m *Machine) Resume(ctx context.Context, id string) (*TableConn, error) {
	seat, err := m.loadSeat(id)
	if err != nil {
		return nil, err
	}
	seat, err = m.connect(ctx, seat)
	if err != nil {
		return nil, err
	}
	for _, other := range m.unusedTickets() {
		if other.sharesTable(seat.Ticket) && !m.hasLostSeat(other) {
			_ = m.openWindowFor(other) // If this fails, the ticket stays, and the menu offers it.
		}
	}
	return seat, nil
}

// connect gives a seat a client for the table that its ticket names, reopening the table if it is on this machine.
func (m *Machine) connect(ctx context.Context, seat *TableConn) (*TableConn, error) {
	if seat.Ticket.Address == "" {
		tables := server.TableStore(m.Home)
		if err := m.backlog.Retry(tables.Path(seat.Ticket.TableName)); err != nil {
			return nil, seat.abort(fmt.Errorf("its last turns have to be saved first, and cannot be: %w", err))
		}
		state, err := tables.Read(seat.Ticket.TableName)
		if err != nil {
			return nil, seat.abort(goneIfMissing(err))
		}
		return m.openInProcess(seat, state)
	}
	// A reopened window takes a new seat if its old one has been given up.
	isReopened := seat.Ticket.Sponsor != ""
	var err error
	seat.Client, err = m.newClient(ctx, seat.Ticket, netclient.Options{
		Name:           seat.Ticket.Name,
		Figure:         m.figureFor(seat.Ticket),
		Token:          seat.Ticket.Token,
		Sponsor:        seat.Ticket.Sponsor,
		Resume:         !isReopened,
		Stay:           true,
		KnownRules:     rulesets.Words,
		Patience:       windowRedialTime,
		MaySleep:       m.MaySleep,
		CanStopWaiting: true,
	})
	if err != nil {
		return nil, seat.abort(err)
	}
	seat.startRecorder()
	return seat, nil
}

// goneIfMissing returns ErrDuelGone if err says that a table's state or its record does not exist, and otherwise err.
func goneIfMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return ErrDuelGone
	}
	return err
}

// Package local starts tables, bots and windows on this desktop, and keeps the
// tickets with which a seat is taken back.
package local

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"strings"
	"sync"
	"time"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/bot/external"
	"spellcast/internal/net/netaddr"
	"spellcast/internal/net/server"
	"spellcast/internal/sys/filestore"
	"spellcast/internal/sys/fsutil"
	"spellcast/internal/sys/safetext"
	"spellcast/netclient"
)

// windowPatience has a window go on redialling for as long as its player cares to wait.
const windowPatience = 30 * 24 * time.Hour

// A Machine is where a player sits. Its methods may wait, and are safe for concurrent use.
type Machine struct {
	// Home is the folder for the game's files. If it is empty, nothing is kept.
	Home string
	// Executable is the path of spellcast, for the processes that a hosted table needs.
	Executable string
	// Seeds gives the seeds of duels here.
	Seeds *Seeds
	// Override is passed on to the windows that are opened.
	Override Override
}

// A Seat is a client, with the ticket by which another can follow it.
type Seat struct {
	*netclient.Client
	Ticket Ticket

	desktop *Machine
	claim   *filestore.LockedFile[Ticket]
	// table is the server, if it is in this process.
	table *server.Server
	// keeper is nil at such a table, and for a bot.
	keeper *keeper
	// old says that the ticket was there before.
	old bool

	saving  sync.Mutex
	unsaved bool
}

// Play starts a duel against bots, on a server in this process. The player has the first seat.
func (d *Machine) Play(name string, terms duel.Terms) (*Seat, error) {
	name, err := safetext.Name(name)
	if err != nil {
		return nil, err
	}
	return d.sitDown(server.NewTableState(terms, ""), 1, name)
}

func (d *Machine) sitDown(booking server.TableState, wizard duel.ID, name string) (*Seat, error) {
	ticket := Ticket{ID: filestore.UniqueName(), Name: name, TableName: filestore.UniqueName(), Description: against(booking.Terms, wizard)}
	ticket.Token = booking.Reserve(int(wizard-1), name)
	return d.playHere(d.newSeat(ticket), booking)
}

func against(terms duel.Terms, wizard duel.ID) string {
	if len(terms.Seats) != 2 {
		return "among bots"
	}
	entry, _ := external.ParseBot(terms.Seats[2-wizard].Bot, "") // the server checks the terms
	if entry.Level == bot.ProgramLevel {
		return "against " + entry.Name
	}
	return "against the " + strings.ToLower(entry.Name)
}

func (d *Machine) newSeat(ticket Ticket) *Seat {
	s := &Seat{Ticket: ticket, desktop: d}
	if d.Home != "" {
		s.claim, _ = d.tickets().Lock(ticket.ID) // a new ticket is never held
		s.unsaved = s.claim.Write(ticket) != nil
	}
	return s
}

// SaveTicket writes the ticket, if the disk has so far refused it.
func (s *Seat) SaveTicket() error {
	s.saving.Lock()
	defer s.saving.Unlock()
	if !s.unsaved {
		return nil
	}
	if err := s.claim.Write(s.Ticket); err != nil {
		return fmt.Errorf("your seat cannot be saved, so closing this window would lose it: %w", fsutil.UnwrapPath(err))
	}
	s.unsaved = false
	return nil
}

// stop ends the client and any table, after which the ticket is not written again.
func (s *Seat) stop() {
	if s.Client.Close(); s.table != nil {
		s.table.Close()
	}
	s.keeper.stop()
	_ = s.SaveTicket()
	s.saving.Lock()
	defer s.saving.Unlock()
	s.unsaved = false
}

func (d *Machine) playHere(s *Seat, booking server.TableState) (_ *Seat, err error) {
	if s.table, err = server.New(server.Config{Home: d.Home, Bots: Bots, NextSeed: d.Seeds.Next}); err == nil {
		err = over(s.table.OpenTable(s.Ticket.TableName, booking))
	}
	if err != nil {
		return nil, s.fail(err)
	}
	s.Client = netclient.New(s.table.ConnectInProcess(), netclient.Options{Token: s.Ticket.Token, Resume: true, Stay: true})
	return s, nil
}

// Join asks a server for a seat. If this player has left a duel there, he gets that seat back.
// Level is empty for a person, and otherwise that of the bot which will play.
func (d *Machine) Join(ctx context.Context, addr, level string, options netclient.Options) (*Seat, error) {
	parsed, err := netaddr.Parse(addr)
	if err != nil {
		return nil, err
	}
	s := &Seat{desktop: d}
	if !options.Watch && !options.Hackfest {
		wanted := Ticket{ID: filestore.UniqueName(), Name: options.Name, Token: rand.Text(), Address: parsed.String(), Table: options.Table, Bot: level}
		if wanted.Description = "at " + wanted.Address; options.Make == nil {
			s = d.reclaim(wanted)
		}
		if s.claim == nil {
			s = d.newSeat(wanted)
		}
	}
	if options.Token = s.Ticket.Token; level == "" {
		options.Stay, options.Patience = true, windowPatience
	}
	if s.Client, err = netclient.Dial(ctx, addr, options); err != nil {
		return nil, s.fail(err)
	}
	if level != "" {
		return s, nil
	}
	return s.keep(), nil
}

// TakeSeat takes the seat of a ticket that another process has handed over.
func (d *Machine) TakeSeat(ctx context.Context, ticket Ticket) (*Seat, error) {
	s, err := d.claim(ticket.ID)
	if errors.Is(err, fs.ErrNotExist) {
		s = d.newSeat(ticket)
	} else if err != nil {
		return nil, err
	}
	return d.resume(ctx, s)
}

// Resume takes back the seat of an unfinished duel, and opens a window for each other seat that was here.
func (d *Machine) Resume(ctx context.Context, id string) (*Seat, error) {
	s, err := d.claim(id)
	if err != nil {
		return nil, err
	}
	if s, err = d.resume(ctx, s); err != nil {
		return nil, err
	}
	for _, other := range d.spare() {
		if other.sharesTable(s.Ticket) {
			_ = d.openWindow(other) // its ticket stays, for the menu to offer
		}
	}
	return s, nil
}

func (d *Machine) resume(ctx context.Context, s *Seat) (*Seat, error) {
	if s.Ticket.Address == "" {
		booking, err := server.TableStore(d.Home).Read(s.Ticket.TableName)
		if err != nil {
			return nil, s.fail(over(err))
		}
		return d.playHere(s, booking)
	}
	dial := func(ctx context.Context) (net.Conn, error) { return d.reach(ctx, s.Ticket) }
	conn, err := dial(ctx)
	if err != nil {
		return nil, s.fail(err)
	}
	s.Client = netclient.New(conn, netclient.Options{Token: s.Ticket.Token, Resume: true, Stay: true, Redial: dial, Patience: windowPatience})
	return s.keep(), nil
}

// fail lets go of a seat that could not be taken. An old ticket stays, unless its table has closed.
func (s *Seat) fail(err error) error {
	if s.old && !errors.Is(err, ErrDuelGone) {
		s.claim.Unlock()
	} else {
		s.claim.Remove()
	}
	return err
}

// ErrDuelGone says that a table on this desktop has closed, or that its record has been deleted.
var ErrDuelGone = errors.New("that duel is no longer kept")

// over reads the error from opening a booking or its record.
func over(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return ErrDuelGone
	}
	return err
}

// InProcess reports whether the table is in this process, where there is nobody but bots.
func (s *Seat) InProcess() bool { return s.table != nil }

// Close leaves the table, given what the player last knew of the duel and whether
// he has given it up. His ticket stays for as long as there may be something to come back to,
// even if a server has refused it: another may only have borrowed the address.
func (s *Seat) Close(view *duel.View, resigned bool) {
	s.stop()
	me := view.Being(view.You)
	switch {
	case resigned, me == nil && !s.old:
	case me != nil && (view.Over || me.State == duel.Surrendered):
	case me != nil && s.table != nil && (len(me.Moves) == 0 || me.Moves[len(me.Moves)-1].Set < s.inherited()): // it had not really begun
	default:
		s.claim.Unlock()
		return
	}
	if s.claim.Remove(); s.table != nil && s.desktop.Home != "" {
		server.RemoveTable(s.desktop.Home, s.Ticket.TableName)
	}
}

// Suspend lets go of the seat and keeps its ticket, for another process to take.
func (s *Seat) Suspend() {
	s.stop()
	s.claim.Unlock()
}

// ShareableAddresses returns what others can type to join a table that is hosted here. It is nil for any other.
func (s *Seat) ShareableAddresses() []string {
	if s.Ticket.TableName == "" || s.table != nil {
		return nil
	}
	booking, _ := server.TableStore(s.desktop.Home).Read(s.Ticket.TableName)
	addr, err := netaddr.Parse(cmp.Or(booking.Address, s.Ticket.Address))
	if err != nil {
		return nil
	}
	return addr.Shareable()
}

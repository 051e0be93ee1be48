package local

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"sync/atomic"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/net/netaddr"
	"spellcast/internal/net/server"
	"spellcast/internal/sys/filestore"
	"spellcast/internal/sys/safetext"
)

// Listening begins the line in which a server prints its address.
const Listening = "listening on "

// desertedTime is how long a hosted table's server outlasts its last player.
const desertedTime = 500 * time.Millisecond

// DefaultNames are the usual names of the seats, after their colours.
var DefaultNames = [duel.MaxWizards]string{"Blue", "Red", "Green", "Amber", "Violet", "Teal", "Rose", "Grey"}

// HostOptions is a table with its server in a process of its own, so that no window's end can take it down.
type HostOptions struct {
	Terms duel.Terms
	// Windows has the wizard's name for each seat that is a window here, and "" for the others.
	Windows  []string
	Password string
	// Listen is the address to listen on. Unless Exactly is set, another port will do.
	Listen    netaddr.Address
	ExactPort bool
}

// Validate says what is wrong with it, if anything, and cleans its names.
func (h *HostOptions) Validate() error {
	var names []string
	for i, name := range h.Windows {
		if name == "" {
			continue
		}
		name, err := safetext.Name(name)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(names, func(other string) bool { return safetext.SameName(other, name) }) {
			return fmt.Errorf("two wizards are named %s", name)
		}
		h.Windows[i], names = name, append(names, name)
	}
	if names == nil {
		return errors.New("at least one seat must be a window here")
	}
	return (&server.Config{Bots: Bots}).ValidateTerms(h.Terms)
}

// An order tells a hosted table's server what to do. It holds secrets, so it goes on standard input.
type order struct {
	Home, Name string
	// Booking is nil to reopen the one that is saved.
	Booking *server.TableState
	Exactly bool
	Seed    *uint64
}

// Host starts a table and a window for each seat here but the first, whose ticket it returns.
func (d *Machine) Host(ctx context.Context, h HostOptions) (Ticket, error) {
	if err := h.Validate(); err != nil {
		return Ticket{}, err
	}
	booking, name := server.NewTableState(h.Terms, h.Password), filestore.UniqueName()
	booking.Address = h.Listen.String()
	var tickets []Ticket
	for seat, wizard := range h.Windows {
		if wizard != "" {
			tickets = append(tickets, Ticket{ID: fmt.Sprint(name, "-", seat+1), Name: wizard, Token: booking.Reserve(seat, wizard), TableName: name, Tile: len(tickets)})
		}
	}
	addr, err := d.startServer(ctx, order{d.Home, name, &booking, h.ExactPort, d.Seeds.handOver()})
	for i := 0; err == nil && i < len(tickets); i++ {
		t := &tickets[i]
		if t.Address, t.Tiles, t.Description = addr, len(tickets), "at a table of "+narrate.Count(len(h.Terms.Seats), "wizard")+" hosted here"; i > 0 {
			err = d.openWindow(*t)
		}
	}
	return tickets[0], err
}

// reach connects to a ticket's server. If that is a hosted one and has died, it starts it again.
func (d *Machine) reach(ctx context.Context, t Ticket) (net.Conn, error) {
	addr := t.Address
	if bookings := server.TableStore(d.Home); t.TableName != "" {
		booking, err := bookings.Read(t.TableName)
		if err == nil && !bookings.IsLocked(t.TableName) {
			if booking.Address, err = d.startServer(ctx, order{Home: d.Home, Name: t.TableName}); err != nil {
				return nil, err
			}
		}
		if addr = cmp.Or(booking.Address, addr); err != nil { // a server whose disk is full runs with no booking
			conn, dialErr := netaddr.Dial(ctx, addr)
			if dialErr != nil {
				return nil, over(err)
			}
			return conn, nil
		}
	}
	return netaddr.Dial(ctx, addr)
}

// ServeHosted is a hosted table's server. It reads its order, prints its
// address, and runs until its players have all gone. It prints nothing more,
// since whoever started it may not be there to read.
func ServeHosted(ctx context.Context, in io.Reader, out io.Writer) error {
	var o order
	if err := json.NewDecoder(in).Decode(&o); err != nil {
		return fmt.Errorf("the order cannot be read: %w", err)
	}
	s, err := server.New(server.Config{Home: o.Home, Bots: Bots, NextSeed: NewSeeds(o.Seed).Next})
	if err != nil {
		return err
	}
	l, err := o.open(ctx, s)
	if err != nil {
		if s.Close(); o.Booking != nil {
			server.RemoveTable(o.Home, o.Name)
		}
		return err
	}
	_, _ = fmt.Fprintln(out, Listening+netaddr.OfListener(l).String())

	ctx, stop := context.WithCancel(ctx)
	var orphaned atomic.Bool
	go func() {
		defer stop()
		for was, is := false, false; !was || !is; was, is = is, s.Idle() {
			time.Sleep(desertedTime / 2)
		}
		orphaned.Store(!(&Machine{Home: o.Home}).hasTicketFor(o.Name))
	}()
	if s.Serve(ctx, l); orphaned.Load() {
		server.RemoveTable(o.Home, o.Name) // nobody could ever reopen it
	}
	return nil
}

// open takes the table before the port, so that of two servers started at once, the one that stays has both.
func (o order) open(ctx context.Context, s *server.Server) (l net.Listener, err error) {
	var booking server.TableState
	if o.Booking != nil {
		booking = *o.Booking
	} else if booking, err = server.TableStore(o.Home).Read(o.Name); err != nil {
		return nil, err
	}
	addr, err := netaddr.Parse(booking.Address)
	if err != nil {
		return nil, err
	}
	if err := s.OpenTable(o.Name, booking); err != nil {
		return nil, err
	}
	if !o.Exactly && addr.InUse(ctx) {
		addr = addr.AnyPort()
	}
	if l, err = addr.Listen(ctx); err != nil && !o.Exactly {
		l, err = addr.AnyPort().Listen(ctx)
	}
	if err == nil {
		s.SetAddress(netaddr.OfListener(l).String())
	}
	return l, err
}

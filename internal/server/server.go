// Package server seats clients at tables and referees their duels.
package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"slices"
	"sync"
	"time"

	"spellcast/duel"
	"spellcast/internal/plain"
	"spellcast/internal/rules"
	"spellcast/internal/wire"
)

// Config says what every table of a server is like.
type Config struct {
	// Seats counts the wizards at a table, bots included.
	Seats int
	// Bots take the last seats.
	Bots []Bot
	// Teams gives the team of each seat. Those past its end fight alone.
	Teams []int
	// Limit is the turn after which a duel is drawn, or 0 for the usual one.
	Limit int
	// TurnTime is the time for gestures, or 0 for no clock.
	TurnTime time.Duration
	// Seed is that of the first table. Each later table's is one more.
	Seed uint64
	// Log may be nil.
	Log *slog.Logger
}

func (c Config) setup(names []string, seed uint64) rules.Setup {
	setup := rules.Setup{Limit: c.Limit, Seed: seed}
	for i, name := range names {
		seat := duel.Seat{Name: name}
		if i < len(c.Teams) {
			seat.Team = c.Teams[i]
		}
		setup.Seats = append(setup.Seats, seat)
	}
	return setup
}

// A Bot is a player that the server brings to each table itself. The rules do
// not know it from any other client.
type Bot struct {
	Name string
	// Play plays one duel as a client on the connection.
	Play func(conn net.Conn, seed uint64)
}

// A Server seats whoever connects at the next open table, for as long as it runs.
type Server struct {
	config Config
	// running counts the goroutines of every connection and bot.
	running sync.WaitGroup

	mu      sync.Mutex
	closed  bool
	clients map[*client]struct{}
	// waiting are those at the table that is not yet full.
	waiting []*client
	tables  uint64
}

// New returns a server, or says what is wrong with its configuration.
func New(config Config) (*Server, error) {
	switch {
	case config.Seats < 2 || config.Seats > duel.MaxWizards:
		return nil, fmt.Errorf("a table has 2 to %d seats, not %d", duel.MaxWizards, config.Seats)
	case len(config.Bots) >= config.Seats:
		return nil, fmt.Errorf("the bots leave none of the %d seats for a player", config.Seats)
	case config.TurnTime < 0:
		return nil, errors.New("the turn time is negative")
	}
	if _, err := rules.New(config.setup(make([]string, config.Seats), 0)); err != nil {
		return nil, err
	}
	if config.Log == nil {
		config.Log = slog.New(slog.DiscardHandler)
	}
	return &Server{config: config, clients: map[*client]struct{}{}}, nil
}

// Serve takes connections until the context ends, and then closes the listener and the server.
func (s *Server) Serve(ctx context.Context, l net.Listener) {
	defer s.Close()
	defer context.AfterFunc(ctx, func() { _ = l.Close() })()
	for {
		conn, err := l.Accept()
		switch {
		case err == nil:
			s.Admit(conn)
		case errors.Is(err, net.ErrClosed):
			return
		default:
			// Running out of descriptors must not end the duels in progress.
			s.config.Log.Warn("cannot accept a connection", "error", err)
			time.Sleep(100 * time.Millisecond)
		}
	}
}

// Admit serves one connection, in the background.
func (s *Server) Admit(conn net.Conn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.admit(conn, s.join)
}

// admit starts a client, whose Hello goes to join. The caller holds the lock.
func (s *Server) admit(conn net.Conn, join func(*client, string)) {
	if s.closed {
		_ = conn.Close()
		return
	}
	c := newClient(conn)
	s.clients[c] = struct{}{}
	s.running.Go(c.outbox.deliver)
	s.running.Go(func() {
		if err := c.listen(join); err != nil {
			s.config.Log.Info("connection lost", "from", conn.RemoteAddr(), "error", err)
		}
		s.leave(c)
	})
}

// Close drops every connection, and waits for their goroutines.
func (s *Server) Close() {
	s.mu.Lock()
	s.closed = true
	// Silence every client first, lest one be told that he won because another was dropped.
	for c := range s.clients {
		c.outbox.close()
	}
	for c := range s.clients {
		_ = c.conn.Close()
	}
	s.mu.Unlock()
	s.running.Wait()
}

// join seats a client at the open table, and starts the table if that fills it.
func (s *Server) join(c *client, name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	name, err := plain.Name(name)
	if err != nil {
		c.send(wire.Refused{Code: wire.BadName, Reason: err.Error()})
		return
	}
	if slices.ContainsFunc(s.waitingNames(), func(taken string) bool { return plain.SameName(taken, name) }) {
		c.send(wire.Refused{Code: wire.NameInUse, Reason: "that name is in use"})
		return
	}
	c.name = name
	if s.waiting = append(s.waiting, c); len(s.waiting)+len(s.config.Bots) < s.config.Seats {
		s.tellWaiting()
		return
	}

	seed := s.config.Seed + s.tables
	s.tables++
	t := newTable(s.config, s.waitingNames(), seed, s.config.Log.With("table", s.tables))
	for i, c := range s.waiting {
		t.sit(duel.ID(i+1), c)
	}
	for i, bot := range s.config.Bots {
		s.seatBot(bot, t, duel.ID(len(s.waiting)+i+1), seed)
	}
	s.waiting = nil
}

func (s *Server) seatBot(bot Bot, t *table, id duel.ID, seed uint64) {
	ours, theirs := net.Pipe()
	s.admit(ours, func(c *client, _ string) {
		c.name = bot.Name
		t.sit(id, c)
	})
	s.running.Go(func() {
		defer func() { _ = theirs.Close() }()
		bot.Play(theirs, seed*duel.MaxWizards+uint64(id))
	})
}

func (s *Server) waitingNames() []string {
	var names []string
	for _, c := range s.waiting {
		names = append(names, c.name)
	}
	for _, bot := range s.config.Bots {
		names = append(names, bot.Name)
	}
	return names
}

func (s *Server) tellWaiting() {
	for _, c := range s.waiting {
		c.send(wire.Waiting{Names: s.waitingNames(), Seats: s.config.Seats})
	}
}

// leave frees the seat of a client who was waiting, or forfeits that of one who was playing.
func (s *Server) leave(c *client) {
	s.mu.Lock()
	delete(s.clients, c)
	if i := slices.Index(s.waiting, c); i >= 0 {
		s.waiting = slices.Delete(s.waiting, i, i+1)
		s.tellWaiting()
	}
	s.mu.Unlock()
	if seat := c.seat.Load(); seat != nil {
		seat.table.leave(seat)
	}
	c.outbox.close()
}

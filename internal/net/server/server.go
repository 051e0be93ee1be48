// Package server seats clients at tables and referees their duels.
//
// Locks are taken in this order: the server's door, one table, the server's
// own, one client. A table has no goroutine: its clients and clocks drive it.
package server

import (
	"context"
	"errors"
	"maps"
	"net"
	"slices"
	"sync"
	"time"

	"spellcast/internal/net/netaddr"
	"spellcast/internal/net/wire"
)

const (
	// farewellTime is how long clients have to take the last words of a server that is stopping.
	farewellTime = time.Second
	// doorway is how many connections past the limit may be waiting to say what they want.
	doorway = 64
)

// A Server holds many tables.
type Server struct {
	config Config
	// running counts the goroutines of every connection and bot.
	running sync.WaitGroup
	// door lets one client at a time choose a table.
	door sync.Mutex

	mu     sync.Mutex
	closed bool
	// remote has those of the clients that are not in this process.
	clients, remote map[*client]struct{}
	origins         origins
	tables          map[int]*table
	lastID          int
	// keys finds a table by the digest of a token. It gives nil for one that could not be reopened.
	keys map[digest]*table
}

// New returns a server, or says what is wrong with its configuration.
func New(config Config) (*Server, error) {
	if err := config.complete(); err != nil {
		return nil, err
	}
	return &Server{config: config, clients: map[*client]struct{}{}, remote: map[*client]struct{}{}, tables: map[int]*table{}, keys: map[digest]*table{}}, nil
}

// Serve takes connections until the context ends, and then closes the listener and the server.
func (s *Server) Serve(ctx context.Context, l net.Listener) {
	defer s.Close()
	defer context.AfterFunc(ctx, func() { _ = l.Close() })()
	for {
		conn, err := l.Accept()
		switch {
		case err == nil:
			netaddr.EnableKeepAlive(conn)
			s.accept(conn)
		case errors.Is(err, net.ErrClosed):
			return
		default:
			// Running out of descriptors must not end the duels in progress.
			s.config.Log.Warn("cannot accept a connection", "error", err)
			s.mu.Lock()
			s.dropStranger()
			s.mu.Unlock()
			time.Sleep(50 * time.Millisecond)
		}
	}
}

func (s *Server) accept(conn net.Conn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	from := originOf(conn.RemoteAddr())
	if !s.origins.enter(from, s.config.MaxPerAddress) {
		_, _ = conn.Write(wire.BusyFrame("there are too many connections from your address").Bytes()) // a new socket has room for this much
		_ = conn.Close()
		return
	}
	// Even a full server hears what a newcomer wants, since he may have a token.
	if len(s.remote) >= s.config.MaxConnections+doorway {
		s.dropStranger()
	}
	if c := s.admit(conn, from); c != nil {
		s.remote[c] = struct{}{}
	}
}

// full reports whether as many connections are at tables as may be.
func (s *Server) full() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.remote) < s.config.MaxConnections {
		return false
	}
	seated := 0
	for c := range s.remote {
		if c.table.Load() != nil {
			seated++
		}
	}
	return seated >= s.config.MaxConnections
}

// dropStranger makes room by closing the connection that has been longest without a table. The caller holds the lock.
func (s *Server) dropStranger() {
	var oldest *client
	for c := range s.remote {
		if c.table.Load() == nil && (oldest == nil || c.since.Before(oldest.since)) {
			oldest = c
		}
	}
	if oldest != nil {
		delete(s.remote, oldest)
		_ = oldest.conn.Close()
	}
}

// ConnectInProcess returns a connection from within this process.
func (s *Server) ConnectInProcess() net.Conn {
	ours, theirs := net.Pipe()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.admit(ours, origin{})
	return theirs
}

// admit starts a client, unless the server is closed. The caller holds the lock.
func (s *Server) admit(conn net.Conn, from origin) *client {
	if s.closed {
		_ = conn.Close()
		return nil
	}
	c := newClient(s, conn, from)
	s.clients[c] = struct{}{}
	s.running.Go(c.deliver)
	s.running.Go(func() {
		if err := c.listen(); err != nil {
			s.config.Log.Info("connection lost", "from", conn.RemoteAddr(), "error", err)
		}
		if t := c.table.Load(); t != nil {
			t.change(func() { t.detach(c, false) })
		}
		c.hangUp()
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.clients, c)
		delete(s.remote, c)
		s.origins.leave(from)
	})
	return c
}

// allTables returns the tables, oldest first.
func (s *Server) allTables() []*table {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.SortedFunc(maps.Values(s.tables), func(a, b *table) int { return a.id - b.id })
}

// Idle reports whether the server could stop with nobody the worse for it.
func (s *Server) Idle() bool { return !slices.ContainsFunc(s.allTables(), (*table).needed) }

// Close puts every table away as it stands, drops every connection, and waits for their goroutines.
func (s *Server) Close() {
	s.door.Lock()
	s.mu.Lock()
	s.closed = true
	clients := slices.Collect(maps.Keys(s.clients))
	s.mu.Unlock()
	s.door.Unlock()
	// The tables go first, lest one client be told that he won because another was dropped.
	for _, t := range s.allTables() {
		t.change(t.shelve)
	}
	for _, c := range clients {
		c.send(wire.Notice{Text: "The server is stopping."})
		c.hangUp()
	}
	defer time.AfterFunc(farewellTime, func() {
		for _, c := range clients {
			_ = c.conn.Close()
		}
	}).Stop()
	s.running.Wait()
}

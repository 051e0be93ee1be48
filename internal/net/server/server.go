// Package server seats clients at tables and referees their duels.
//
// A [Server] accepts connections, and its lobby sends each client to a table. A client has a goroutine that
// reads, and another while there is something to write. A table has none:
// its clients' readers and its timers change it through table.update.
// The table leaves its seats, chat, clocks and saved state to the types seating, chatRoom, clocks and stateFile.
// A paused table that has no client is unloaded, and the lobby loads it again through table.open.
// A club's server takes its duels from the club instead of making tables, as the files club*.go describe.
//
// Mutexes are locked in this order: Server.joinMu, one table's, Server.mu or the registry's, one client's.
// The backlog's writes lock a table's mutex, so whoever holds that may only add to the backlog.
package server

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"spellcast/internal/net/netaddr"
	"spellcast/internal/net/wire"
	"spellcast/internal/net/wire/handshake"
	"spellcast/internal/sys/storage"
)

const (
	// shutdownTimeout is how long clients have to read their last messages from a server that is stopping.
	shutdownTimeout = time.Second
	// acceptRetryDelay is the pause after a failure to accept a connection.
	acceptRetryDelay = 50 * time.Millisecond
	// connectionHeadroom is how many connections beyond MaxConnections may wait to say what they want.
	// Even a full server has to hear a newcomer's Hello, since it may hold the token of a seat.
	connectionHeadroom = 64
)

// A Server holds many tables, and the connections to them. Its methods are safe for concurrent use.
type Server struct {
	config Config
	tables *registry
	// backlog holds the tables and records that could not be saved.
	backlog *storage.Backlog
	// goroutines counts the goroutines of every connection and bot.
	goroutines sync.WaitGroup
	// joinMu lets only one client at a time choose a table and join it.
	joinMu sync.Mutex
	// webURL holds the address of the server's web page. It is nil if there is none.
	webURL atomic.Pointer[string]

	// mu guards the fields below.
	mu sync.Mutex
	// closed is written with both mutexes held, so either is enough to read it.
	closed  bool
	clients map[*client]struct{}
	// remoteClients holds the clients that came from a listener. Only those count towards MaxConnections.
	remoteClients map[*client]struct{}
	origins       originLimiter
}

// New returns a server, or an error that says what is wrong with the configuration.
func New(config Config) (*Server, error) {
	config.applyDefaults()
	if err := config.validate(); err != nil {
		return nil, err
	}
	return &Server{
		config:        config,
		tables:        newRegistry(),
		backlog:       cmp.Or(config.Backlog, &storage.Backlog{}),
		clients:       map[*client]struct{}{},
		remoteClients: map[*client]struct{}{},
	}, nil
}

// Serve accepts connections until the context ends, and then closes the listener and the server.
func (s *Server) Serve(ctx context.Context, l net.Listener) {
	defer s.Close()
	stopWatching := context.AfterFunc(ctx, func() { _ = l.Close() })
	defer stopWatching()
	for {
		conn, err := l.Accept()
		switch {
		case err == nil:
			netaddr.EnableKeepAlive(conn)
			s.Accept(conn)
		case errors.Is(err, net.ErrClosed):
			return
		default:
			// Running out of file descriptors must not end the duels in progress.
			s.config.Log.Warn("cannot accept a connection", "error", err)
			s.mu.Lock()
			s.dropOldestInLobby()
			s.mu.Unlock()
			time.Sleep(acceptRetryDelay)
		}
	}
}

// Accept starts a client for a new socket or WebSocket, unless the machine that it comes from is over its limits.
// Closing the connection must never block.
func (s *Server) Accept(conn net.Conn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	from := originOf(conn.RemoteAddr())
	if !s.origins.acquire(from, s.config.MaxPerAddress) {
		// This write cannot block, since a new socket's buffer has room for the frame.
		_, _ = conn.Write(handshake.RefusalFrame("there are too many connections from your address").Bytes())
		_ = conn.Close()
		return
	}
	if len(s.remoteClients) >= s.config.MaxConnections+connectionHeadroom {
		s.dropOldestInLobby()
	}
	if c := s.startClient(conn, from); c != nil {
		s.remoteClients[c] = struct{}{}
	}
}

// ConnectInProcess returns a connection to the server from within this process. No limit applies to it.
func (s *Server) ConnectInProcess() net.Conn {
	serverEnd, clientEnd := net.Pipe()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.startClient(serverEnd, origin{})
	return clientEnd
}

// startClient starts the goroutines that serve a connection, and returns its client.
// If the server is closed, it closes the connection and returns nil. The caller must hold s.mu.
func (s *Server) startClient(conn net.Conn, from origin) *client {
	if s.closed {
		_ = conn.Close()
		return nil
	}
	c := newClient(s, conn, from)
	s.clients[c] = struct{}{}
	s.goroutines.Add(1) // The writer that closes the connection calls Done.
	c.wakeWriter()
	s.goroutines.Go(func() {
		if err := c.readLoop(); err != nil {
			s.config.Log.Info("connection lost", "from", conn.RemoteAddr(), "error", err)
		}
		s.removeClient(c)
	})
	return c
}

// removeClient takes a client whose reader has ended away from its table and from the server.
func (s *Server) removeClient(c *client) {
	if t := c.table.Load(); t != nil {
		t.update(func() { t.seating.detach(c, connectionLost, t.match) })
	}
	if c.hall != nil {
		c.hall.Close()
	}
	c.hangUp()
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.clients, c)
	delete(s.remoteClients, c)
	s.origins.release(c.origin)
}

// isFull reports whether MaxConnections remote clients are at tables.
func (s *Server) isFull() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.remoteClients) < s.config.MaxConnections {
		return false
	}
	atTables := 0
	for c := range s.remoteClients {
		if c.table.Load() != nil {
			atTables++
		}
	}
	return atTables >= s.config.MaxConnections
}

// dropOldestInLobby makes room by closing the remote connection that has been longest without a table.
// The caller must hold s.mu.
func (s *Server) dropOldestInLobby() {
	var oldest *client
	for c := range s.remoteClients {
		if c.table.Load() == nil && (oldest == nil || c.connectedAt.Before(oldest.connectedAt)) {
			oldest = c
		}
	}
	if oldest != nil {
		delete(s.remoteClients, oldest)
		_ = oldest.conn.Close()
	}
}

// Idle reports whether the server could stop without interrupting a duel or stranding a player.
func (s *Server) Idle() bool { return !slices.ContainsFunc(s.tables.all(), (*table).needsServer) }

// Close suspends every table so that another server can restore it, ends every connection,
// and waits for the goroutines of the connections and bots.
func (s *Server) Close() {
	clients := s.markClosed()
	// The tables stop first. Otherwise one client might be told that it has won because another was disconnected.
	tables := s.tables.all()
	for _, t := range tables {
		t.update(t.stop)
	}
	for _, c := range clients {
		c.send(wire.Notice{Text: wire.StoppingNotice})
		c.hangUp()
	}
	forceClose := time.AfterFunc(shutdownTimeout, func() {
		for _, c := range clients {
			_ = c.conn.Close()
		}
	})
	defer forceClose.Stop()
	s.goroutines.Wait()
	if s.config.Backlog == nil {
		s.closeBacklog(tables)
	}
}

// closeBacklog makes a last attempt to save what the backlog holds, and unlocks any of the tables that it cannot save.
func (s *Server) closeBacklog(stopped []*table) {
	if err := s.backlog.Close(); err != nil {
		s.config.Log.Error("stopping with files that are behind", "error", err)
	}
	for _, t := range stopped {
		t.mu.Lock()
		t.file.unlock()
		t.mu.Unlock()
	}
}

// markClosed stops new clients from connecting or joining tables, and returns the clients that are connected.
func (s *Server) markClosed() []*client {
	s.joinMu.Lock()
	defer s.joinMu.Unlock()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed = true
	return slices.Collect(maps.Keys(s.clients))
}

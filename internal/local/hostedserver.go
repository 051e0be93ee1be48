package local

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"slices"
	"sync/atomic"
	"time"

	"spellcast/internal/net/netaddr"
	"spellcast/internal/net/server"
	"spellcast/internal/sys/safetext"
)

// ListeningPrefix begins the line in which "serve" and "host" print the server's address for people and scripts.
const ListeningPrefix = "listening on "

// idlePollInterval is the time between checks of whether a hosted table's players have all gone.
const idlePollInterval = 250 * time.Millisecond

// A serverOrder tells a hosted table's server what to serve. It is what "serve --hosted" reads. Its JSON keys are
// those of the first release, so some differ from the fields' names: see [ChildFlag].
type serverOrder struct {
	// Home is the directory for the game's files.
	Home string `json:"Home"`
	// TableName is the table's name in the [server.TableStore].
	TableName string `json:"Name"`
	// NewTable is the state of a table to create. It is nil to reopen the table that is saved under TableName.
	NewTable *server.TableState `json:"Booking"`
	// ExactPort forbids the server to take another port if the table's own is unavailable.
	ExactPort bool `json:"Exactly"`
	// ExactWebPort is like ExactPort, for the port on which the table serves the web.
	ExactWebPort bool `json:"ExactWebPort"`
	// Seed is the seed of the first duel, or nil for random seeds.
	Seed *uint64 `json:"Seed"`
	// ReportJSON asks for a serverReport. Only a parent of the first release leaves it out. That parent reads a
	// line with [ListeningPrefix] on standard output, or else an error on standard error.
	ReportJSON bool `json:"ReportJSON"`
}

// A serverReport is the one line of JSON that a hosted table's server prints. It has an Address or an Error.
type serverReport struct {
	// Address is where the server listens.
	Address string `json:"address,omitzero"`
	// WebURL is the address of the server's page, or empty if it does not serve the web.
	WebURL string `json:"web,omitzero"`
	// Error says why the server could not start.
	Error string `json:"error,omitzero"`
}

// A hostedServer is a server that has a hosted table open, and is listening.
type hostedServer struct {
	*server.Server
	listener net.Listener
	// webURL is the address of the server's page, or empty if it does not serve the web.
	webURL string
}

// ServeHosted runs a hosted table's server, until its players have all gone or the context ends. It reads its order
// from in, and writes to out one line that gives its address or says why it could not start. It writes nothing after
// that line, since the parent process may no longer be there to read.
func ServeHosted(ctx context.Context, in io.Reader, out io.Writer) error {
	var order serverOrder
	if err := json.NewDecoder(in).Decode(&order); err != nil {
		err = fmt.Errorf("the order cannot be read: %w", err)
		writeServerReport(out, nil, err)
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	hosted, err := order.start(ctx)
	if order.ReportJSON {
		writeServerReport(out, hosted, err)
	} else if err == nil {
		_, _ = fmt.Fprintln(out, ListeningPrefix+netaddr.OfListener(hosted.listener).String())
	}
	if err != nil {
		return err
	}
	go hosted.announce(ctx)
	order.serveUntilIdle(ctx, stop, hosted)
	return nil
}

// writeServerReport reports err, or the server's addresses if err is nil.
func writeServerReport(out io.Writer, hosted *hostedServer, err error) {
	var report serverReport
	if err != nil {
		report.Error = safetext.Line(err.Error())
	} else {
		report.Address = netaddr.OfListener(hosted.listener).String()
		report.WebURL = hosted.webURL
	}
	_ = json.NewEncoder(out).Encode(report) // If the parent has gone, other windows may still want the table.
}

// start makes a server that has the table open, and serves any web until the context ends. If that fails, a new
// table leaves no files behind.
func (o serverOrder) start(ctx context.Context) (*hostedServer, error) {
	srv, err := server.New(server.Config{Home: o.Home, Bots: BotProvider, NextSeed: NewSeeds(o.Seed).Next})
	if err != nil {
		return nil, err
	}
	hosted, err := o.openTableAndListen(ctx, srv)
	if err != nil {
		srv.Close()
		if o.NewTable != nil {
			server.RemoveTable(o.Home, o.TableName)
		}
		return nil, err
	}
	return hosted, nil
}

// openTableAndListen locks the table before it takes the port. So if two servers are started at once for one table,
// the server that survives has both.
func (o serverOrder) openTableAndListen(ctx context.Context, srv *server.Server) (*hostedServer, error) {
	state, err := o.tableState()
	if err != nil {
		return nil, err
	}
	addr, err := netaddr.Parse(state.Address)
	if err != nil {
		return nil, err
	}
	if err := srv.OpenTable(o.TableName, state); err != nil {
		return nil, err
	}
	listener, err := o.listen(ctx, addr)
	if err != nil {
		return nil, err
	}
	srv.SetAddress(netaddr.OfListener(listener).String())
	hosted := &hostedServer{Server: srv, listener: listener}
	if state.Web.IsOn() {
		hosted.webURL, err = o.startWeb(ctx, srv, state.Web)
	}
	if err != nil {
		_ = listener.Close()
		return nil, err
	}
	return hosted, nil
}

// tableState returns the state of the new table, or reads that of the saved table.
func (o serverOrder) tableState() (server.TableState, error) {
	if o.NewTable != nil {
		return *o.NewTable, nil
	}
	return server.TableStore(o.Home).Read(o.TableName)
}

// listen listens on addr. If the port is unavailable and the order allows, it listens on any free port instead.
func (o serverOrder) listen(ctx context.Context, addr netaddr.Address) (net.Listener, error) {
	if o.ExactPort {
		return addr.Listen(ctx)
	}
	return addr.ListenOrMove(ctx)
}

// serveUntilIdle serves until the players have all gone or the context ends. If the players have gone and left no
// ticket, nobody could ever reopen the table, so it is removed. Stop ends the context, and with it the web.
func (o serverOrder) serveUntilIdle(ctx context.Context, stop context.CancelFunc, hosted *hostedServer) {
	var orphaned atomic.Bool
	go func() {
		defer stop()
		waitUntilIdle(hosted.Server)
		machine := Machine{Home: o.Home}
		orphaned.Store(!machine.mayHaveTicketFor(o.TableName))
	}()
	hosted.Serve(ctx, hosted.listener)
	// RemoveTable creates a lock file, and with it the folder of tables, even if the table has gone already.
	isSaved := slices.Contains(server.TableStore(o.Home).Names(), o.TableName)
	if orphaned.Load() && isSaved {
		server.RemoveTable(o.Home, o.TableName)
	}
}

// waitUntilIdle returns once two checks in a row have found the server idle.
func waitUntilIdle(srv *server.Server) {
	wasIdle := false
	for {
		time.Sleep(idlePollInterval)
		isIdle := srv.Idle()
		if wasIdle && isIdle {
			return
		}
		wasIdle = isIdle
	}
}

package app_test

import (
	"context"
	"net"
	"sync"
	"testing"

	"spellcast/duel"
	"spellcast/internal/net/server"
	"spellcast/internal/testutil/process"
	"spellcast/netclient"
)

// serveUntilStopped runs a server with that home on an address. The function that it returns stops the server.
func serveUntilStopped(t *testing.T, home, addr string) (actualAddr string, stop func()) {
	t.Helper()
	s, err := server.New(server.Config{Home: home, DefaultTerms: duel.Terms{Seats: make([]duel.Place, 2)}})
	if err != nil {
		t.Fatal(err)
	}
	s.RestoreTables()
	var l net.Listener
	process.Eventually(t, "the address to be free", func() bool {
		l, err = net.Listen("tcp", addr)
		return err == nil
	})
	ctx, cancel := context.WithCancel(t.Context())
	var serving sync.WaitGroup
	serving.Go(func() { s.Serve(ctx, l) })
	t.Cleanup(serving.Wait)
	return l.Addr().String(), func() {
		cancel()
		serving.Wait()
	}
}

func TestNothingIsLeftOfAServersStopOnceItIsBack(t *testing.T) {
	home := t.TempDir()
	addr, stop := serveUntilStopped(t, home, "127.0.0.1:0")
	p := newHost(t, addr, "Blue", 2)
	dialTable(t, addr, netclient.Options{Name: "Red"})
	p.waitForQuestion()

	stop()
	p.waitForText("The server has been stopped. Trying again…")
	serveUntilStopped(t, home, addr)
	p.waitUntil("the server to be back", func() bool { return !p.shows("Trying again") })
	p.expect("Choose your gestures", "!stopp")
}

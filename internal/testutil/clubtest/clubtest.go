// Package clubtest runs a real club in a test's own process, and plays its members through real connections.
package clubtest

import (
	"cmp"
	"net"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"time"

	"spellcast/internal/bot/sandbox"
	"spellcast/internal/club"
	"spellcast/internal/club/accounts"
	"spellcast/internal/club/fight"
	"spellcast/internal/club/ladder"
	"spellcast/internal/club/store"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/testutil/process"
)

// A club starts its workers, and they start their sandboxes, by running the test's own executable again.
// The workers keep their priority, since other tests would starve them.
func init() {
	sandbox.RunIfChild()
	if fight.IsWorker() {
		fight.RunWorker()
	}
}

// A Club is a club that listens on the loopback.
type Club struct {
	// URL is the address of the club's page, which ends in a slash. It stays the same when the club is restarted.
	URL    string
	Config club.Config

	tb process.TB
	// ahead holds the time.Duration by which the club's time of day is ahead of the system's.
	ahead atomic.Int64
	// running and web are nil while the club is stopped.
	running *club.Club
	web     *httptest.Server
	addr    string
}

// Start starts a club with no members, and stops it when the test ends. Each function may change its configuration.
func Start(tb process.TB, configure ...func(*club.Config)) *Club {
	tb.Helper()
	c := &Club{tb: tb, addr: "127.0.0.1:0"}
	c.Config = club.Config{
		Dir: tb.TempDir(),
		Now: func() time.Time { return time.Now().Add(time.Duration(c.ahead.Load())) },
	}
	for _, change := range configure {
		change(&c.Config)
	}
	c.Restart()
	tb.Cleanup(c.Stop)
	return c
}

// Restart stops the club if it is running, and starts it on the same data and the same port.
func (c *Club) Restart() {
	c.tb.Helper()
	c.Stop()
	listener, err := net.Listen("tcp", c.addr)
	must(c.tb, err)
	c.addr = listener.Addr().String()
	c.URL = "http://" + c.addr + "/"
	config := c.Config
	config.URL = cmp.Or(config.URL, c.URL)
	c.running, err = club.Open(config)
	must(c.tb, err)
	c.web = &httptest.Server{Listener: listener, Config: &http.Server{Handler: c.running.Handler()}}
	c.web.Start()
}

// Stop stops the club, if it is running.
func (c *Club) Stop() {
	if c.running == nil {
		return
	}
	c.web.Close()
	err := c.running.Close()
	c.running = nil
	must(c.tb, err)
}

// Advance moves the club's time of day on, as if it had been running for that long. Deadlines follow within a second.
func (c *Club) Advance(d time.Duration) { c.ahead.Add(int64(d)) }

// Store opens the club's database beside the club, as its command line does, until the test ends.
func (c *Club) Store() *store.Store {
	c.tb.Helper()
	s, err := store.Open(c.Config.Dir)
	must(c.tb, err)
	c.tb.Cleanup(func() { must(c.tb, s.Close()) })
	return s
}

// Ladder returns the bot ladder of the club, which must be running.
func (c *Club) Ladder() *ladder.Service { return c.running.Ladder() }

// MakeAdmin makes a member an admin, as the club's command line does.
func (c *Club) MakeAdmin(name string) {
	c.tb.Helper()
	_, err := accounts.New(c.Store(), false, c.Config.Now).SetAdmin(name, true)
	must(c.tb, err)
}

// SignUp is the package's SignUp for this club.
func (c *Club) SignUp(name string) *Member { return SignUp(c.tb, c.URL, name) }

// Guest connects a new guest.
func (c *Club) Guest() *Member {
	c.tb.Helper()
	m := Connect(c.tb, c.URL)
	m.Enter(clubwire.EnterAsGuest{})
	return m
}

func must(tb process.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatalf("%v", err)
	}
}

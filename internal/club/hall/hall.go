// Package hall is where a club's people meet. It answers the requests of package clubwire, knows who is present, and
// keeps everybody up to date.
//
// A request is handled on its connection's goroutine. It changes the store, and then only marks what has changed.
// Other goroutines read the store again and send the updates, so that no update can overtake a newer one.
package hall

import (
	"context"
	"log/slog"
	"net/netip"
	"sync"
	"time"

	"spellcast/internal/club/accounts"
	"spellcast/internal/club/duels"
	"spellcast/internal/club/ladder"
	"spellcast/internal/club/ratelimit"
	"spellcast/internal/club/store"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/net/server"
	"spellcast/internal/net/wire"
	"spellcast/internal/sys/timing"
)

// Parts holds the other parts of the club, on which a hall relies.
type Parts struct {
	// Name is the club's name.
	Name     string
	Store    *store.Store
	Accounts *accounts.Accounts
	Duels    *duels.Service
	Ladder   *ladder.Service
	// HasLadder is false if the organiser has closed the ladder.
	HasLadder bool
	Tables    *server.Server
	Now       func() time.Time
	Log       *slog.Logger
}

// A Hall holds the connections of a club's people. Its methods are safe for concurrent use.
type Hall struct {
	// Parts must be set before the hall is used.
	Parts
	chatLimiter   *ratelimit.Limiter[store.MemberID]
	recordLimiter *ratelimit.Limiter[netip.Prefix]
	// chatMu is held while a line is stored and sent, and while a history is read and sent, so that each connection
	// gets each line once. It is locked before mu.
	chatMu sync.Mutex
	// hasNews and hallHasChanged each have room for one signal, to the goroutine that sends those updates.
	hasNews, hallHasChanged chan struct{}

	// mu guards the fields below. Nothing reads the store, or calls the server, while it is held.
	mu      sync.Mutex
	present map[store.MemberID]*presence
	// watchers holds the connections that are sent the hall and its chat.
	watchers map[*connection]struct{}
	// latestHall is the latest [clubwire.Hall] that was sent. Its Body is nil if it may be out of date.
	latestHall wire.Club
	seekers    map[store.MemberID]*seeker
	news       news
}

// A presence is a person who has at least one connection to the hall.
type presence struct {
	person      clubwire.Person
	connections map[*connection]struct{}
}

// New returns an empty hall.
func New() *Hall {
	return &Hall{
		chatLimiter:    ratelimit.New[store.MemberID](chatInterval, chatBurst),
		recordLimiter:  ratelimit.New[netip.Prefix](recordInterval, recordBurst),
		hasNews:        make(chan struct{}, 1),
		hallHasChanged: make(chan struct{}, 1),
		present:        map[store.MemberID]*presence{},
		watchers:       map[*connection]struct{}{},
		seekers:        map[store.MemberID]*seeker{},
	}
}

// Run sends updates, pairs seekers and removes what has expired, until the context ends.
func (h *Hall) Run(ctx context.Context) {
	var tasks sync.WaitGroup
	tasks.Go(func() { h.sendNews(ctx) })
	tasks.Go(func() { h.publishHall(ctx) })
	tasks.Go(func() { timing.Repeat(ctx, pairingInterval, h.pairSeekers) })
	tasks.Go(func() { timing.Repeat(ctx, time.Hour, h.removeExpired) })
	tasks.Wait()
}

// removeExpired removes old challenges, sessions and guests.
func (h *Hall) removeExpired() {
	h.logFailure("cannot remove old challenges", h.removeOldChallenges())
	h.logFailure("cannot remove old sessions", h.Accounts.RemoveExpired())
}

// logFailure logs an error that nobody is waiting for, unless it is nil.
func (h *Hall) logFailure(message string, err error) {
	if err != nil {
		h.Log.Error(message, "error", err)
	}
}

// signal wakes the goroutine that waits on a channel. It never blocks.
func signal(channel chan<- struct{}) {
	select {
	case channel <- struct{}{}:
	default:
	}
}

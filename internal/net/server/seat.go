package server

import (
	"fmt"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"spellcast/duel"
	"spellcast/internal/game/record"
	"spellcast/internal/net/wire"
	"spellcast/internal/sys/safetext"
)

const (
	maxWatchers = 100
	// arrivalTime is how long a hosted table's server waits for a window to open.
	arrivalTime = 10 * time.Second
)

// A seat is one wizard's place.
type seat struct {
	id duel.ID
	duel.Place
	guest
	// client is nil while he is away. sent is the ID of the latest question that it has been sent.
	client *client
	sent   int
	// left says that he went on purpose.
	left, rematch bool
	// away, unless it is nil, gives up on him at until.
	away  *time.Timer
	until time.Time
	// hold is how long he keeps a hosted table's server running while he is away.
	hold    time.Time
	chatter *rate.Limiter
}

// join takes in a spectator, or gives a client the first open seat.
func (t *table) join(c *client, hello wire.Hello) error {
	// Numbers are used again after a restart, so one who was at this table as it filled shows that by its stream.
	if hello.Table != 0 && hello.Stream != "" && hello.Stream != t.stream && !hello.Watch && !t.booking.Hosted {
		return errGone
	}
	right := t.password == "" || t.password.is(t.booking.Salt+hello.Password)
	if err := checkPassword(hello.Password, right); err != nil {
		return err
	}
	open := slices.IndexFunc(t.seats, func(s *seat) bool { return s.Name == "" })
	switch {
	case hello.Watch && len(t.watchers) >= maxWatchers:
		return refuse(wire.Busy, fmt.Sprintf("that table has %d spectators already", maxWatchers))
	case hello.Watch:
		c.name, t.watchers[c] = hello.Name, struct{}{}
		t.catchUp(c, hello)
	case open < 0:
		return refuse(wire.TableFull, "every seat at that table is taken")
	case slices.ContainsFunc(t.names(), func(taken string) bool { return safetext.SameName(taken, hello.Name) }):
		return refuse(wire.NameInUse, "that name is in use")
	default:
		g := guest{Name: hello.Name}
		if c.canComeBack() {
			g.Key = digestOf(hello.NewToken)
		}
		t.seat(t.seats[open], g)
		t.attach(t.seats[open], c, hello, hello.NewToken)
	}
	return nil
}

// resume gives a client the seat that a token is for, and reports whether there is one.
func (t *table) resume(c *client, hello wire.Hello, token string) bool {
	i := slices.IndexFunc(t.seats, func(s *seat) bool { return s.Key.is(token) })
	if i < 0 {
		return false
	}
	if old := t.seats[i].client; old != nil { // most likely its link is dead, and we have yet to notice
		old.send(wire.Refused{Code: wire.Replaced, Reason: "this seat has been taken back from somewhere else"})
		old.hangUp()
	}
	t.attach(t.seats[i], c, hello, token)
	return true
}

// seat puts a guest in a seat, in place of whoever had it.
func (t *table) seat(s *seat, g guest) {
	t.server.rekey(t, s.Key, g.Key)
	s.stopTiming()
	*s = seat{id: s.id, Place: s.Place, guest: g}
}

// free opens a seat for the next comer. A bot's stays its own.
func (t *table) free(s *seat) {
	if s.Bot != "" {
		t.seat(s, guest{Name: s.Name})
	} else {
		t.seat(s, guest{})
	}
}

func (t *table) attach(s *seat, c *client, hello wire.Hello, token string) {
	s.client, s.Stay, s.Gone, s.left = c, hello.Stay, false, false
	c.name, c.wizard, c.token = s.Name, s.id, token
	t.catchUp(c, hello)
}

// seatOf returns a client's seat, or nil if he has none any more, or never had.
func (t *table) seatOf(c *client) *seat {
	if c.wizard != duel.Nobody && t.seats[c.wizard-1].client == c {
		return t.seats[c.wizard-1]
	}
	return nil
}

// detach lets go of a client, whose connection has ended or who has said that he is leaving.
func (t *table) detach(c *client, left bool) {
	delete(t.watchers, c)
	s := t.seatOf(c)
	if s == nil {
		return
	}
	s.client, s.left, s.rematch, s.hold = nil, left, false, time.Time{}
	if !left && !s.Here { // a window here can start the server again, but only a running one can take him back
		s.hold = time.Now().Add(t.server.config.AwayTime)
	}
	t.lose(s)
}

// lose decides whether a seat whose client has gone is kept for him.
func (t *table) lose(s *seat) {
	switch {
	case t.match == nil && (s.left || !s.Here):
		t.free(s)
	case s.Key == "", s.left && (t.match.Over() || t.match.Forfeited(s.id)):
		s.Gone = true
	}
}

// hasPerson reports whether the seat is taken, and not by one of the server's own bots.
func (s *seat) hasPerson() bool { return s.Bot == "" && s.Name != "" }

// present reports whether a person is connected to it, and absent whether one has it and is not.
func (s *seat) present() bool { return s.Bot == "" && s.client != nil }
func (s *seat) absent() bool  { return s.hasPerson() && s.client == nil }

// awaited reports whether a person is away from a seat that is kept for him.
func (s *seat) awaited() bool { return s.absent() && !s.Gone }

// paused reports whether all of a duel's people are away, and some may come back to it.
func (t *table) paused() bool {
	return t.stage() == duel.Duelling &&
		!slices.ContainsFunc(t.seats, (*seat).present) &&
		slices.ContainsFunc(t.seats, func(s *seat) bool { return s.awaited() && !t.match.Forfeited(s.id) })
}

// timeAbsences runs a timer for each seat that is awaited. After a pause, each starts afresh.
func (t *table) timeAbsences() {
	paused := t.paused()
	for _, s := range t.seats {
		if paused || !s.awaited() {
			s.stopTiming()
		} else if s.away == nil {
			until := time.Now().Add(t.server.config.AwayTime)
			s.until, s.away = until, time.AfterFunc(t.server.config.AwayTime, func() { t.change(func() { t.giveUpOn(s, until) }) })
		}
	}
}

func (t *table) giveUpOn(s *seat, until time.Time) {
	if s.away == nil || !s.until.Equal(until) {
		return // he came back as the timer fired
	}
	t.log.Info("seat no longer kept", "wizard", s.Name)
	if s.Gone = true; t.match == nil {
		t.free(s)
	}
}

func (s *seat) stopTiming() {
	if s.away != nil {
		s.away.Stop()
		s.away = nil
	}
}

// forfeitGone passes over a wizard who is out, so that he may leave and still win with his team.
func (t *table) forfeitGone() {
	for t.stage() == duel.Duelling {
		i := slices.IndexFunc(t.seats, func(s *seat) bool { return s.Gone && !t.match.Forfeited(s.id) && t.match.Alive(s.id) })
		if i < 0 {
			return
		}
		_ = t.match.Play(record.Move{Kind: record.Forfeit, Wizard: t.seats[i].id}) // nothing else can refuse it
	}
}

// needed reports whether anyone would miss the table's server. It takes the lock itself.
func (t *table) needed() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.stage() == duel.Duelling && !t.paused() ||
		slices.ContainsFunc(t.seats, func(s *seat) bool {
			return s.present() || s.awaited() && time.Now().Before(s.hold)
		})
}

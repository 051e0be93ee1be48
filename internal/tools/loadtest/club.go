package main

// This file plays a club's members, who use their connections as the game's window does.

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"sync/atomic"

	"spellcast/internal/net/clubclient"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/net/netaddr"
	"spellcast/internal/net/wire"
	"spellcast/internal/sys/timing"
	"spellcast/netclient"
)

// liveTerms are the terms of the club's duels. The clock never runs out at any pace.
var liveTerms = clubwire.Terms{Rated: true, TurnSeconds: clubwire.MaxTurnSeconds}

// A member is a connection to a club's hall that has signed in.
type member struct {
	*clubclient.Client
	name string
	// begun receives the ID of each duel of his that begins.
	begun chan int
}

// signIn connects a member of a filled club, counted from 0, until the context ends.
func signIn(ctx context.Context, url string, index int) (member, error) {
	client, err := clubclient.Dial(ctx, url)
	if err != nil {
		return member{}, err
	}
	context.AfterFunc(ctx, client.Close)
	m := member{Client: client, name: memberName(index), begun: make(chan int, 1)}
	go func() {
		defer close(m.begun)
		for update := range client.Updates() {
			if began, ok := update.Message.(clubwire.Began); ok {
				m.begun <- began.Duel.ID
			}
			if update.Interrupted != nil {
				return
			}
		}
	}()
	_, err = clubclient.Call[clubwire.SignedIn](ctx, client, clubwire.Resume{Session: m.name})
	return m, err
}

// watchHall has a member watch the hall until the context ends. It discards what he is sent, since decoding that for
// every watcher would take more of this machine than the club does.
func watchHall(ctx context.Context, url string, index int) error {
	conn, err := netaddr.Dial(ctx, url)
	if err != nil {
		return err
	}
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	dialect := wire.NewJSONDialect(func(f wire.Frame) { _, _ = conn.Write(f.Bytes()) })
	send := func(m wire.Message) { _, _ = dialect.Send(m) } // A failure shows in the reading that follows.
	send(wire.Ping{})
	send(clubwire.EncodeRequest(1, clubwire.Resume{Session: memberName(index)}))
	send(clubwire.EncodeRequest(2, clubwire.WatchHall{On: true}))
	for reader := wire.NewReader(conn, wire.MaxFromServer); ; {
		frame, err := reader.Read()
		if err != nil {
			return err
		}
		_, m, _ := clubwire.DecodeFromClub(wire.Club{Body: frame.Body})
		if failure, ok := m.(clubwire.Failure); ok {
			return failure
		}
		if _, ok := m.(clubwire.Done); ok {
			break
		}
	}
	go func() { _, _ = io.Copy(io.Discard, conn) }()
	go timing.Repeat(ctx, clubwire.PingInterval, func() { send(wire.Ping{}) })
	return nil
}

// loadClub puts a load on the club at a URL, which fillClub has filled.
func loadClub(ctx context.Context, l load, size clubSize, url string) (latencySummary, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var signedIn atomic.Int64
	nextMember := func() (member, error) { return signIn(ctx, url, int(signedIn.Add(1)-1)) }
	for i := range size.watchers {
		if err := watchHall(ctx, url, size.members-1-i); err != nil {
			return latencySummary{}, err
		}
	}
	c := &clients{load: l, addr: url}
	return c.run(func(rng *rand.Rand, ready func()) error {
		first, firstErr := nextMember()
		second, secondErr := nextMember()
		if err := errors.Join(firstErr, secondErr); err != nil {
			return err
		}
		return c.playSeries(rng, ready, func() (seats, error) { return c.seatAtClub(ctx, first, second) })
	})
}

// seatAtClub has two members challenge each other, and seats both at the duel that begins.
func (c *clients) seatAtClub(ctx context.Context, first, second member) (seated seats, err error) {
	if err := first.Do(ctx, clubwire.Offer{Terms: liveTerms, To: second.name}); err != nil {
		return seated, err
	}
	if err := second.Do(ctx, clubwire.Offer{Terms: liveTerms, To: first.name}); err != nil {
		return seated, err
	}
	for i, m := range []member{first, second} {
		id, isConnected := <-m.begun
		if !isConnected {
			return seated, fmt.Errorf("%s has lost the hall", m.name)
		}
		if seated[i], _, err = c.join(netclient.Options{Table: id, Session: m.Session()}); err != nil {
			return seated, err
		}
	}
	return seated, nil
}

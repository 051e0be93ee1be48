// Package clubclient connects to the hall of a club. It sends requests, delivers updates, and reconnects and signs in
// again by itself. A club's duels are played with package netclient, whose options take the session.
package clubclient

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"spellcast/internal/net/clubwire"
	"spellcast/internal/net/netaddr"
)

const (
	// requestRate and requestBurst keep a client below the rate at which a club hangs up.
	requestRate  = 8 // a second
	requestBurst = 50
	// updateBuffer is how many updates may wait to be received.
	updateBuffer = 64
)

var (
	// ErrNoClub means that the address is not that of a club.
	ErrNoClub = errors.New("that is a Spellcast server, but not a club")
	// ErrOffline means that the connection is broken. The club may or may not have carried out the request.
	ErrOffline = errors.New("the club cannot be reached")

	errNotALink = errors.New("a club's address begins with https:// or http://")
	errInsecure = clubwire.Failure{
		Code:   clubwire.Insecure,
		Reason: "a password is never sent over an unencrypted link, so use the club's https:// address",
	}
	errUntrustedProxy = clubwire.Failure{
		Code:   clubwire.Insecure,
		Reason: "the club takes no passwords through its proxy, until its organiser has set that up",
	}
)

// An Update is news from the club, or about the connection. Exactly one of its fields is set.
type Update struct {
	// Message is a [clubwire.Account], Hall, Chat, Began, Ended, Declined or SignedOut. Its texts are safe to show.
	Message clubwire.Message
	// Interrupted says why the connection has broken. The client goes on trying to reconnect until it is closed.
	Interrupted error
	// Reconnected is true when the connection works again. The session and WatchHall then hold as before, unless a
	// SignedOut has come.
	Reconnected bool
}

// A Client is a connection to a club's hall. Its methods are safe for concurrent use.
type Client struct {
	link    netaddr.Link
	dial    func(context.Context) (net.Conn, error)
	limiter *rate.Limiter
	updates chan Update
	// checks holds a request from CheckConnection until the client acts on it.
	checks chan struct{}
	cancel context.CancelFunc
	done   chan struct{}

	// mu guards the fields below.
	mu sync.Mutex
	// connection is nil while the client is reconnecting.
	connection  *connection
	description clubwire.Description
	session     string
	watchesHall bool
}

// Dial connects to the club at a URL, and is not yet signed in. The context limits only this first attempt.
// The caller must receive from Updates, since replies wait behind updates.
func Dial(ctx context.Context, url string) (*Client, error) {
	if !netaddr.IsLink(url) {
		return nil, errNotALink
	}
	link, err := netaddr.ParseLink(url)
	if err != nil {
		return nil, err
	}
	lifetime, cancel := context.WithCancel(context.Background())
	c := &Client{
		link:    link,
		dial:    func(ctx context.Context) (net.Conn, error) { return netaddr.Dial(ctx, link.URL) },
		limiter: rate.NewLimiter(requestRate, requestBurst),
		updates: make(chan Update, updateBuffer),
		checks:  make(chan struct{}, 1),
		cancel:  cancel,
		done:    make(chan struct{}),
	}
	first, err := c.connect(ctx, lifetime)
	if err != nil {
		cancel()
		return nil, err
	}
	go c.run(lifetime, first)
	return c, nil
}

// URL returns the address of the club's page, which ends in a slash.
func (c *Client) URL() string { return c.link.URL }

// isLinkPrivate reports whether the way to the club's address is encrypted, or stays within this machine.
func (c *Client) isLinkPrivate() bool {
	return strings.HasPrefix(c.link.URL, "https:") || c.link.IsLoopback()
}

// Updates returns the channel on which news arrives, in order. It is closed once the client has been closed.
func (c *Client) Updates() <-chan Update { return c.updates }

// Description returns what the club said of itself on the latest connection.
func (c *Client) Description() clubwire.Description {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.description
}

// Session returns the token of the session, or "" if the client is not signed in.
func (c *Client) Session() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.session
}

// Do sends a request whose reply is [clubwire.Done]. Its errors are those of [Call].
func (c *Client) Do(ctx context.Context, request clubwire.Message) error {
	_, err := Call[clubwire.Done](ctx, c, request)
	return err
}

// Call sends a request, and waits for its reply, whose texts are safe to show. If the club refuses, the error is a
// [clubwire.Failure]. Every error is worded for the player.
func Call[Reply clubwire.Message](ctx context.Context, c *Client, request clubwire.Message) (Reply, error) {
	var zero Reply
	if clubwire.HoldsPassword(request) && !c.Description().TakesPasswords {
		if c.isLinkPrivate() {
			return zero, errUntrustedProxy
		}
		return zero, errInsecure
	}
	if err := c.limiter.Wait(ctx); err != nil {
		return zero, err
	}
	conn := c.prepare(request)
	if conn == nil {
		return zero, ErrOffline
	}
	reply, err := call[Reply](ctx, conn, request)
	if err == nil {
		c.noteSession(request, reply)
	}
	return reply, err
}

// Record fetches the whole record of a duel that has been played to its end.
func (c *Client) Record(ctx context.Context, duelID int) ([]byte, error) {
	return c.FetchRecord(ctx, clubwire.GetRecord{Duel: duelID})
}

// FetchRecord fetches every part of the record that a request names.
func (c *Client) FetchRecord(ctx context.Context, request clubwire.GetRecord) ([]byte, error) {
	const maxSize = 64 << 20
	var data []byte
	for len(data) <= maxSize {
		request.Offset = len(data)
		part, err := Call[clubwire.Record](ctx, c, request)
		if err != nil {
			return nil, err
		}
		data = append(data, part.Data...)
		if !part.More || len(part.Data) == 0 {
			return data, nil
		}
	}
	return nil, fmt.Errorf("the record is over %d MiB", maxSize>>20)
}

// prepare returns the connection for a request, or nil. It remembers a WatchHall for the connections that follow.
func (c *Client) prepare(request clubwire.Message) *connection {
	c.mu.Lock()
	defer c.mu.Unlock()
	if watch, ok := request.(clubwire.WatchHall); ok {
		c.watchesHall = watch.On
	}
	return c.connection
}

// noteSession remembers or forgets the session after a request that has succeeded.
func (c *Client) noteSession(request, reply clubwire.Message) {
	if signedIn, ok := reply.(clubwire.SignedIn); ok {
		c.setSession(signedIn.Session)
	}
	switch request.(type) {
	case clubwire.SignOut, clubwire.DeleteAccount:
		c.setSession("")
	}
}

// setSession replaces the session. A club stops sending its hall to a connection that signs out.
func (c *Client) setSession(session string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.session = session
	c.watchesHall = c.watchesHall && session != ""
}

// CheckConnection is for a program that has been asleep. A client that is waiting to reconnect tries at once, and one
// that seems connected reconnects unless the club answers soon.
func (c *Client) CheckConnection() {
	select {
	case c.checks <- struct{}{}:
	default: // A check is due already.
	}
}

// Close ends the connection, and waits for the client to stop. The session stays valid.
func (c *Client) Close() {
	c.cancel()
	<-c.done
}

// sleep waits for a delay, or until CheckConnection is called. It reports false if the context has ended.
func (c *Client) sleep(ctx context.Context, delay time.Duration) bool {
	select {
	case <-time.After(delay):
	case <-c.checks:
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

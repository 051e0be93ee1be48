package netclient

import (
	"cmp"
	"context"
	"errors"
	"net"
	"time"

	"spellcast/internal/net/wire"
)

const (
	defaultPatience = 2 * time.Minute
	// The delay before each redial doubles, from minRedialDelay up to maxRedialDelay.
	minRedialDelay = 25 * time.Millisecond
	maxRedialDelay = 2 * time.Second
	// maxRedialsBeforeSeated is how often the session redials a server that has never seated it.
	maxRedialsBeforeSeated = 6
	// checkTimeout is how long a server has to answer the Ping of [Client.CheckConnection].
	checkTimeout = 3 * time.Second
)

// shouldReconnect reports whether to try another connection after the current one has ended with err.
func (s *session) shouldReconnect(err error) bool {
	if s.options.Redial == nil || s.view.Over && !s.options.Stay {
		return false
	}
	if s.capabilities.Resume {
		refusal, _ := errors.AsType[refusalError](err)
		return isLinkError(err) || refusal.Code == wire.Busy
	}
	// The client has not been seated. A Hello may be repeated only in a dialect that can resume, where its token keeps
	// it from taking a second seat. Until the greeting arrives, only the options can rule such a dialect out.
	mayResume := !s.options.Hackfest
	if s.link.isGreeted() {
		mayResume = s.link.capabilities().Resume
	}
	return mayResume && isLinkError(err) && !s.hasDuelStarted() && s.redials < maxRedialsBeforeSeated
}

// reconnect returns a new connection in place of one that has ended with err, or nil if it gives up.
// A session that was seated redials until its patience runs out, and tells the player of each failure.
// Any other session gives up at the first failure to dial.
func (s *session) reconnect(ctx context.Context, err error) net.Conn {
	if s.redials == 0 {
		s.disconnectedAt = time.Now()
	}
	patience := cmp.Or(s.options.Patience, defaultPatience)
	for time.Since(s.disconnectedAt) < patience {
		if s.wasSeated() {
			s.publish(Interrupted{Cause: err})
		}
		var conn net.Conn
		conn, err = s.redial(ctx)
		if conn != nil || ctx.Err() != nil || !s.wasSeated() {
			return conn
		}
	}
	return nil
}

// redial waits, and then makes one attempt to connect. It goes on running the player's commands meanwhile.
func (s *session) redial(ctx context.Context) (conn net.Conn, err error) {
	delay := redialDelay(s.redials)
	s.redials++
	done := make(chan struct{})
	go func() {
		defer close(done)
		select {
		case <-time.After(delay):
		case <-s.client.checks:
		case <-ctx.Done():
			err = ctx.Err()
			return
		}
		conn, err = s.options.Redial(ctx)
	}()
	for {
		select {
		case command := <-s.client.commands:
			command(s)
		case <-done:
			return conn, err
		}
	}
}

// redialDelay returns the exponential backoff that follows a number of attempts.
func redialDelay(attempts int) time.Duration {
	const maxDoublings = 10 // enough to pass maxRedialDelay, and too few to overflow
	return min(minRedialDelay<<min(attempts, maxDoublings), maxRedialDelay)
}

// CheckConnection is for a program that has been asleep, or whose network has changed. A client that is waiting to
// reconnect tries at once. A client that seems connected reconnects unless the server answers within a few seconds.
func (c *Client) CheckConnection() {
	select {
	case c.checks <- struct{}{}:
	default: // A check is due already.
	}
}

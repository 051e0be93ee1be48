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
	usualPatience = 2 * time.Minute
	// The pause before each redial doubles from the first to the last.
	firstPause, lastPause = 25 * time.Millisecond, 2 * time.Second
	// firstTries is how often we redial a server that has never taken us in.
	firstTries = 6
)

// mends reports whether another link is worth trying after that end of this one.
func (s *session) mends(err error) bool {
	_, broken := errors.AsType[breakage](err)
	refused, _ := errors.AsType[refusal](err)
	switch {
	case s.options.Redial == nil, s.options.Hackfest, s.view.Over && !s.options.Stay:
		return false
	case s.table != 0:
		return broken || refused.Code == wire.Busy
	default:
		return broken && s.tries < firstTries && len(s.view.Beings) == 0 && (s.link.dialect == nil || s.pings())
	}
}

// reconnect returns a connection, or nil and why it has given up.
func (s *session) reconnect(ctx context.Context, cause error) (net.Conn, error) {
	if s.tries == 0 {
		s.lost = time.Now()
	}
	for latest := cause; time.Since(s.lost) < cmp.Or(s.options.Patience, usualPatience); {
		if s.table != 0 {
			s.publish(Interrupted{latest})
		}
		var conn net.Conn
		dialled, pause := make(chan struct{}), min(firstPause<<min(s.tries, 10), lastPause)
		s.tries++
		go func() {
			defer close(dialled)
			select {
			case <-time.After(pause):
				conn, latest = s.options.Redial(ctx)
			case <-s.stopped:
			}
		}()
		s.obeyUntil(dialled)
		if conn != nil || ctx.Err() != nil || s.table == 0 {
			return conn, cause
		}
	}
	return nil, cause
}

func (s *session) obeyUntil(done <-chan struct{}) {
	for {
		select {
		case order := <-s.client.orders:
			order(s)
		case <-done:
			return
		}
	}
}

package clubclient

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"spellcast/internal/net/clubwire"
)

// The delay before each attempt to reconnect doubles, from minRedialDelay up to maxRedialDelay.
const (
	minRedialDelay = 100 * time.Millisecond
	maxRedialDelay = 15 * time.Second
)

// run keeps the client connected until its lifetime ends, beginning with a connection that is open.
func (c *Client) run(lifetime context.Context, conn *connection) {
	defer close(c.done)
	defer close(c.updates)
	for conn != nil {
		conn.keepAlive(lifetime, c.checks)
		c.setConnection(nil)
		if lifetime.Err() != nil {
			return
		}
		c.publish(lifetime, Update{Interrupted: ErrOffline})
		conn = c.reconnect(lifetime)
	}
}

// reconnect returns a new connection, or nil once the client has been closed.
func (c *Client) reconnect(lifetime context.Context) *connection {
	// The random part of the delay keeps the clients of a restarted club from all coming back at once.
	for delay := minRedialDelay; c.sleep(lifetime, delay/2+rand.N(delay/2)); delay = min(2*delay, maxRedialDelay) {
		if conn, err := c.connect(lifetime, lifetime); err == nil {
			c.publish(lifetime, Update{Reconnected: true})
			return conn
		}
	}
	return nil
}

// connect opens a connection, restores the client's session on it, and makes it the current one.
func (c *Client) connect(ctx, lifetime context.Context) (*connection, error) {
	socket, err := c.dial(ctx)
	if err != nil {
		return nil, err
	}
	// Ending the connection's own context releases its reader, if that is waiting to publish an update.
	connected, disconnect := context.WithCancel(lifetime)
	conn, err := openConnection(ctx, socket, disconnect, func(m clubwire.Message) { c.handleUpdate(connected, m) })
	if err != nil {
		disconnect()
		return nil, err
	}
	if err := c.restore(ctx, conn); err != nil {
		conn.close()
		return nil, err
	}
	c.setConnection(conn)
	return conn, nil
}

// restore asks for the club's description, and then for what the client had on its previous connection.
func (c *Client) restore(ctx context.Context, conn *connection) error {
	description, err := call[clubwire.Description](ctx, conn, clubwire.Describe{})
	if err != nil {
		return err
	}
	// Anybody on the way could forge the club's word that an unencrypted link is private.
	description.TakesPasswords = description.TakesPasswords && c.isLinkPrivate()
	c.mu.Lock()
	c.description = description
	session, watchesHall := c.session, c.watchesHall
	c.mu.Unlock()
	if session == "" {
		return nil
	}

	_, err = call[clubwire.SignedIn](ctx, conn, clubwire.Resume{Session: session})
	failure, _ := errors.AsType[clubwire.Failure](err)
	if failure.Code == clubwire.NotSignedIn || failure.Code == clubwire.Banned {
		c.handleUpdate(ctx, clubwire.SignedOut{Reason: failure.Reason})
		return nil
	}
	if err == nil && watchesHall {
		_, err = call[clubwire.Done](ctx, conn, clubwire.WatchHall{On: true})
	}
	return err
}

func (c *Client) setConnection(conn *connection) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.connection = conn
}

func (c *Client) handleUpdate(ctx context.Context, m clubwire.Message) {
	if _, ok := m.(clubwire.SignedOut); ok {
		c.setSession("")
	}
	c.publish(ctx, Update{Message: m})
}

// publish blocks while the channel of updates is full, unless the context ends.
func (c *Client) publish(ctx context.Context, update Update) {
	select {
	case c.updates <- update:
	case <-ctx.Done():
	}
}

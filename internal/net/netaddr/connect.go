package netaddr

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"time"

	"spellcast/internal/net/wsconn"
)

const (
	dialTimeout = 10 * time.Second
	// inUseTimeout is how long InUse waits for a listener on this machine to accept a connection.
	inUseTimeout = 100 * time.Millisecond
)

// Dial parses an address and connects to it, by WebSocket if it is a link. It gives up after 10 seconds.
func Dial(ctx context.Context, text string) (net.Conn, error) {
	a, err := Parse(text)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	var conn net.Conn
	if a.isLink() {
		conn, err = wsconn.Dial(ctx, a.link.webSocketURL(), dialSocket)
	} else {
		conn, err = dialSocket(ctx, a.network, a.address)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot reach %v: %w", a, err)
	}
	return conn, nil
}

// dialSocket connects to a TCP address or a Unix socket.
func dialSocket(ctx context.Context, network, address string) (net.Conn, error) {
	a := Address{network: network, address: address}
	if asksForLocalNetwork {
		return dialAwaitingPermission(ctx, a.dial)
	}
	return a.dial(ctx)
}

// dial is a dialFunc that connects to the address.
func (a Address) dial(ctx context.Context) (net.Conn, error) {
	dialer := net.Dialer{Timeout: dialTimeout}
	conn, err := dialer.DialContext(ctx, a.network, a.address)
	if err != nil {
		return nil, rootCause(err)
	}
	EnableKeepAlive(conn)
	return conn, nil
}

// probe connects to the address and hangs up at once.
func (a Address) probe(ctx context.Context) error {
	conn, err := a.dial(ctx)
	if err != nil {
		return err
	}
	_ = conn.Close()
	return nil
}

// InUse reports whether a program on this machine listens on the address. Trying to listen would not always tell,
// because some systems let one program have a port on the loopback interface while another has it on the rest.
func (a Address) InUse(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, inUseTimeout)
	defer cancel()
	return a.probe(ctx) == nil
}

// Listen listens on the address. It replaces a socket file that a dead server has left behind.
func (a Address) Listen(ctx context.Context) (net.Listener, error) {
	if a.isLink() {
		return nil, errListenOnLink
	}
	if a.isStaleSocket(ctx) {
		_ = os.Remove(a.address) // if this fails, so does listening, which gives the reason
	}
	var config net.ListenConfig
	l, err := config.Listen(ctx, a.network, a.address)
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %v: %w", a, rootCause(err))
	}
	return l, nil
}

// ListenOrMove listens on the address, or on any free port of its host if its own port is unavailable.
func (a Address) ListenOrMove(ctx context.Context) (net.Listener, error) {
	if a.InUse(ctx) {
		a = a.AnyPort()
	}
	listener, err := a.Listen(ctx)
	if err != nil {
		return a.AnyPort().Listen(ctx)
	}
	return listener, nil
}

// isStaleSocket reports whether the address is a Unix socket file on which nothing listens.
func (a Address) isStaleSocket(ctx context.Context) bool {
	if a.network != "unix" {
		return false
	}
	if info, err := os.Lstat(a.address); err != nil || info.Mode().Type() != fs.ModeSocket {
		return false
	}
	return errors.Is(a.probe(ctx), errConnectionRefused)
}

// rootCause returns the innermost error, without the layers in which package net repeats the address.
func rootCause(err error) error {
	if dnsErr, ok := errors.AsType[*net.DNSError](err); ok {
		return errors.New(dnsErr.Err)
	}
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}

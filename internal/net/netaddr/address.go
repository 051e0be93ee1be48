// Package netaddr reads the ways in which players write a server's address.
package netaddr

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/netip"
	"os"
	"strconv"
	"strings"
	"syscall"
	"time"
	"unicode"
)

// DefaultPort is used where an address names none.
const DefaultPort = "2005"

// An Address is a network and an address on it, as package net takes them.
type Address struct{ network, address string }

// Parse reads host, host:port, :port, [::1]:port, tcp:PORT, tcp6:PORT or
// local:PATH. Where no host is named, it is the loopback.
func Parse(text string) (Address, error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return Address{}, errors.New("the address is empty: write a host, or host:port")
	}
	a, err := parse(text)
	if err != nil {
		return a, fmt.Errorf("%.80q is not an address: %w", text, err)
	}
	return a, nil
}

func parse(text string) (Address, error) {
	scheme, rest, hasColon := strings.Cut(text, ":")
	host, port := text, DefaultPort
	switch scheme = strings.ToLower(scheme); {
	case text == "":
		return Address{}, errors.New("write a host, or host:port")
	case hasColon && scheme == "local":
		if rest == "" {
			return Address{}, errors.New("local: needs the path of a socket")
		}
		return Address{"unix", rest}, nil
	case hasColon && scheme == "tcp":
		host, port = "", rest
	case hasColon && scheme == "tcp6":
		host, port = "::1", rest
	case isIP(strings.Trim(text, "[]")):
		host = strings.Trim(text, "[]")
	case hasColon:
		var err error
		if host, port, err = net.SplitHostPort(text); err != nil {
			return Address{}, errors.New("write host:port, with an IPv6 host in [brackets]")
		}
	}
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return Address{}, errors.New("the port must be a number from 0 to 65535")
	}
	if strings.ContainsFunc(host, func(r rune) bool { return r == '/' || unicode.IsSpace(r) || unicode.IsControl(r) }) {
		return Address{}, errors.New("a host's name has no spaces or slashes")
	}
	return Address{"tcp", net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port)}, nil
}

func isIP(text string) bool {
	_, err := netip.ParseAddr(text)
	return err == nil
}

// OfListener returns the address on which a listener listens.
func OfListener(l net.Listener) Address { return Address{l.Addr().Network(), l.Addr().String()} }

// String returns the address in a form that Parse reads.
func (a Address) String() string {
	if a.network == "unix" {
		return "local:" + a.address
	}
	return a.address
}

// dial connects to the address, and gives up after 10 seconds.
func (a Address) dial(ctx context.Context) (net.Conn, error) {
	conn, err := (&net.Dialer{Timeout: 10 * time.Second}).DialContext(ctx, a.network, a.address)
	if err != nil {
		return nil, fmt.Errorf("cannot reach %v: %w", a, rootCause(err))
	}
	EnableKeepAlive(conn)
	return conn, nil
}

// Dial parses an address and connects to it.
func Dial(ctx context.Context, text string) (net.Conn, error) {
	a, err := Parse(text)
	if err != nil {
		return nil, err
	}
	return a.dial(ctx)
}

// Listen listens on the address. It takes the place of a socket file that a dead server left behind.
func (a Address) Listen(ctx context.Context) (net.Listener, error) {
	if a.abandoned(ctx) {
		_ = os.Remove(a.address) // if it stays, listening says why
	}
	l, err := new(net.ListenConfig).Listen(ctx, a.network, a.address)
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %v: %w", a, rootCause(err))
	}
	return l, nil
}

func (a Address) abandoned(ctx context.Context) bool {
	if a.network != "unix" {
		return false
	}
	if info, err := os.Lstat(a.address); err != nil || info.Mode().Type() != fs.ModeSocket {
		return false
	}
	conn, err := a.dial(ctx)
	if err == nil {
		_ = conn.Close()
	}
	const refusedOnWindows = syscall.Errno(10061)
	return errors.Is(err, syscall.ECONNREFUSED) || errors.Is(err, refusedOnWindows)
}

// rootCause drops the layers in which package net repeats the address.
func rootCause(err error) error {
	if dns, ok := errors.AsType[*net.DNSError](err); ok {
		return errors.New(dns.Err)
	}
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}

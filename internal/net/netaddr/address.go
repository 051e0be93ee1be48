// Package netaddr parses server addresses and links in the forms that players write, and dials them or listens on them.
package netaddr

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"strings"
	"unicode"
)

// DefaultPort is the port of an address that names none.
const DefaultPort = "2005"

// loopbackHost is the host of an address that names none.
const loopbackHost = "127.0.0.1"

var (
	errBadPort      = errors.New("the port must be a number from 0 to 65535")
	errListenOnLink = errors.New("an address to listen on is a host, or host:port, and not a URL")
)

// An Address is a TCP address, the path of a Unix socket, or a link.
type Address struct {
	// network and address are the arguments that [net.Dial] and [net.Listen] take.
	network, address string
	// link is the zero Link unless the address is a link, in which case the other fields are empty.
	link Link
}

// Addresses on the default port.
var (
	// AllInterfaces listens for connections from any machine.
	AllInterfaces = tcpAddress("0.0.0.0", DefaultPort)
	// Loopback listens only for connections from this machine.
	Loopback = tcpAddress(loopbackHost, DefaultPort)
)

func tcpAddress(host, port string) Address {
	return Address{network: "tcp", address: net.JoinHostPort(host, port)}
}

// Parse reads host, host:port, :port, [::1]:port, tcp:PORT, tcp6:PORT, local:PATH or a [Link].
// An address that names no host is on the loopback interface.
func Parse(text string) (Address, error) {
	if IsLink(text) {
		link, err := ParseLink(text)
		return Address{link: link}, err
	}
	return parseSocket(text, DefaultPort)
}

// parseSocket reads any address but a link.
func parseSocket(text, defaultPort string) (Address, error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return Address{}, errors.New("the address is empty: write a host, or host:port")
	}
	a, err := parseNonEmpty(text, defaultPort)
	if err != nil {
		return Address{}, fmt.Errorf("%.80q is not an address: %w", text, err)
	}
	return a, nil
}

// parseNonEmpty does the work of parseSocket, once the text has been trimmed.
func parseNonEmpty(text, defaultPort string) (Address, error) {
	scheme, rest, hasColon := strings.Cut(text, ":")
	if hasColon {
		switch strings.ToLower(scheme) {
		case "local":
			if rest == "" {
				return Address{}, errors.New("local: needs the path of a socket")
			}
			return Address{network: "unix", address: rest}, nil
		case "tcp":
			return parseTCP("", rest)
		case "tcp6":
			return parseTCP("::1", rest)
		}
	}
	if ip := strings.Trim(text, "[]"); isIP(ip) {
		return parseTCP(ip, defaultPort)
	}
	if !hasColon {
		return parseTCP(text, defaultPort)
	}
	host, port, err := net.SplitHostPort(text)
	if err != nil {
		return Address{}, errors.New("write host:port, with an IPv6 host in [brackets]")
	}
	return parseTCP(host, port)
}

// parseTCP validates a host, which may be empty, and a port, and returns their address.
func parseTCP(host, port string) (Address, error) {
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return Address{}, errBadPort
	}
	if strings.ContainsFunc(host, func(r rune) bool { return r == '/' || unicode.IsSpace(r) || unicode.IsControl(r) }) {
		return Address{}, errors.New("a host's name has no spaces or slashes")
	}
	if host == "" {
		host = loopbackHost
	}
	return tcpAddress(host, port), nil
}

func isIP(text string) bool {
	_, err := netip.ParseAddr(text)
	return err == nil
}

// OfListener returns the address on which a listener listens.
func OfListener(l net.Listener) Address {
	return Address{network: l.Addr().Network(), address: l.Addr().String()}
}

// AnyPort returns the address with port 0, for which the system picks a free port. A Unix socket is returned as it is.
func (a Address) AnyPort() Address { return a.WithPort("0") }

// WithPort returns the address with another port. A Unix socket is returned as it is.
func (a Address) WithPort(port string) Address {
	if host, _, err := net.SplitHostPort(a.address); err == nil && a.network == "tcp" {
		return tcpAddress(host, port)
	}
	return a
}

// WithPortOf returns the address with the port that its listener has been given. Unlike [OfListener], it keeps the
// name of the host. A Unix socket is returned as it is.
func (a Address) WithPortOf(l net.Listener) Address {
	_, port, _ := net.SplitHostPort(l.Addr().String())
	return a.WithPort(port)
}

// Link returns the link that the address was read from, or the zero Link for a socket's address.
func (a Address) Link() Link { return a.link }

func (a Address) isLink() bool { return a.link.URL != "" }

// String returns the address in a form that [Parse] reads. Of a link it returns only the URL, which has no secrets.
func (a Address) String() string {
	if a.isLink() {
		return a.link.URL
	}
	if a.network == "unix" {
		return "local:" + a.address
	}
	return a.address
}

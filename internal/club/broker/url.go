package broker

import (
	"context"
	"errors"
	"net"
	"net/url"
	"strings"
	"time"

	amqp "github.com/rabbitmq/amqp091-go"
)

const (
	// dialTimeout limits the opening of a socket, and then the handshakes of TLS and AMQP.
	dialTimeout = 10 * time.Second
	// closeTimeout is how long to wait for the broker to agree that a connection is closed.
	closeTimeout = 2 * time.Second
)

// A URL is the address of a broker, with a user's name and password. Printing it shows no password.
type URL struct {
	withPassword string
	// public has only the scheme, the host and the virtual host.
	public url.URL
	vhost  string
}

// ParseURL checks an amqp or amqps URL. Its errors quote no part of the text, since any part may be the password.
func ParseURL(text string) (URL, error) {
	if !strings.HasPrefix(text, "amqp://") && !strings.HasPrefix(text, "amqps://") {
		return URL{}, errors.New("the broker's URL must have the scheme amqp or amqps")
	}
	errMalformed := errors.New("the broker's URL is malformed; after its scheme comes USER:PASSWORD@HOST/VHOST, " +
		"with any / ? # % or space in the password percent-encoded")
	parsed, err := url.Parse(text)
	// An @ after the host means that a character in the password has been taken for the end of the host.
	if err != nil || parsed.Hostname() == "" || strings.Contains(parsed.Path+parsed.RawQuery+parsed.Fragment, "@") {
		return URL{}, errMalformed
	}
	uri, err := amqp.ParseURI(text)
	if err != nil {
		return URL{}, errMalformed
	}
	public := url.URL{Scheme: parsed.Scheme, Host: parsed.Host, Path: parsed.Path, RawPath: parsed.RawPath}
	return URL{withPassword: text, public: public, vhost: uri.Vhost}, nil
}

// String returns the URL without its user, password or query.
func (u URL) String() string { return u.public.String() }

// dial connects to the broker. The context limits only the dialling.
func (u URL) dial(ctx context.Context) (*amqp.Connection, error) {
	stopWatching := func() bool { return false }
	defer func() { stopWatching() }()
	return amqp.DialConfig(u.withPassword, amqp.Config{Dial: func(network, address string) (net.Conn, error) {
		dialer := net.Dialer{Timeout: dialTimeout}
		socket, err := dialer.DialContext(ctx, network, address)
		if err != nil {
			return nil, err
		}
		stopWatching = context.AfterFunc(ctx, func() { _ = socket.Close() })
		return socket, socket.SetDeadline(time.Now().Add(dialTimeout)) // The library clears it after the handshakes.
	}})
}

// hangUp closes a connection, which may be closed already. The broker then puts back whatever is unacknowledged.
func hangUp(conn *amqp.Connection) { _ = conn.CloseDeadline(time.Now().Add(closeTimeout)) }

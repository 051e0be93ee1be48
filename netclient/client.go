// Package netclient plays a duel over a connection: events and questions come
// in, and answers go out. It speaks the JSON dialect to a server that offers it,
// and otherwise the hackfest's.
//
//	client, err := netclient.Dial(ctx, "localhost", netclient.Options{Name: "Merlin"})
//	if err != nil {
//		return err
//	}
//	defer client.Close()
//	for update := range client.Updates() {
//		if asked, ok := update.(netclient.Asked); ok {
//			client.Answer(asked.Question.ID, asked.Question.Usual)
//		}
//	}
//	return client.Err()
package netclient

import (
	"context"
	"errors"
	"net"
	"time"

	"spellcast/duel"
	"spellcast/internal/address"
	"spellcast/internal/plain"
)

// patience is how long a server has to accept a connection, to greet it, or to take a write.
const patience = 10 * time.Second

// ErrNameInUse is the error of a client whose name someone at the table already has. Dial again with another.
var ErrNameInUse = errors.New("that name is in use at this table")

// Options says how to join a table.
type Options struct {
	// Name is the wizard's, of 1 to 24 characters.
	Name string
	// Hackfest keeps to the hackfest dialect, even if the server offers JSON.
	Hackfest bool
}

// An Update is one piece of news from the table: [Waiting], [Happened], [Asked]
// or [Withdrawn]. Later versions may add others.
type Update interface{ isUpdate() }

// Waiting says who sits at a table that is not yet full. A hackfest server does not say.
type Waiting struct {
	Names []string
	Seats int
}

// Happened brings the next event. [duel.View.Apply] never refuses it, and its
// texts are free of control characters.
type Happened struct{ Event duel.Event }

// Asked brings a question. Several may be open at once.
type Asked struct {
	Question duel.Question
	// Deadline is when the usual answer will be given, or zero if there is no clock.
	Deadline time.Time
	// Rejection is empty, unless the question is put again because its answer was illegal.
	Rejection string
}

// Withdrawn says that a question needs no answer any more.
type Withdrawn struct{ ID int }

func (Waiting) isUpdate()   {}
func (Happened) isUpdate()  {}
func (Asked) isUpdate()     {}
func (Withdrawn) isUpdate() {}

// A Client is one seat at a table. Its methods are safe for concurrent use.
type Client struct {
	updates chan Update
	answers chan reply
	stop    context.CancelFunc
	// done is closed once err is set.
	done chan struct{}
	err  error
}

type reply struct {
	id     int
	answer duel.Answer
}

// Dial connects to a server and asks for a seat. The address is host, host:port,
// :port, [::1]:port, tcp:PORT, tcp6:PORT or local:PATH. The context bounds only
// the connecting; whatever goes wrong later shows in [Client.Err].
func Dial(ctx context.Context, addr string, options Options) (*Client, error) {
	if _, err := plain.Name(options.Name); err != nil {
		return nil, err
	}
	parsed, err := address.Parse(addr)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	conn, err := parsed.Dial(ctx)
	if err != nil {
		return nil, err
	}
	return New(conn, options), nil
}

// New asks for a seat on a connection that is already open, and takes charge of closing it.
func New(conn net.Conn, options Options) *Client {
	ctx, stop := context.WithCancel(context.Background())
	c := &Client{updates: make(chan Update, 256), answers: make(chan reply, 64), stop: stop, done: make(chan struct{})}
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	go func() {
		s := &session{client: c, conn: conn, options: options, stopped: ctx.Done()}
		if err := s.run(); ctx.Err() == nil {
			c.err = err
		}
		stop()
		close(c.done)
		close(c.updates)
	}()
	return c
}

// Updates returns the news, in order. The channel is closed when the connection ends.
func (c *Client) Updates() <-chan Update { return c.updates }

// Answer answers an open question. An illegal answer brings the question back
// with the reason, and one to a question that is not open is dropped.
func (c *Client) Answer(id int, answer duel.Answer) {
	select {
	case c.answers <- reply{id, answer}:
	case <-c.done:
	}
}

// Err says in a plain sentence why the connection ended. It is nil while the
// connection lasts, after Close, and if the duel was played to its end.
func (c *Client) Err() error {
	select {
	case <-c.done:
		return c.err
	default:
		return nil
	}
}

// Close leaves the table, which forfeits a duel in progress.
func (c *Client) Close() {
	c.stop()
	<-c.done
}

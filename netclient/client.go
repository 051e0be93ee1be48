// Package netclient plays or watches a duel over a connection: events and
// questions come in, and answers go out. It speaks the JSON dialect to a server
// that offers it, and otherwise the hackfest's. In the first, it mends a broken link by itself.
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
	"net"
	"sync/atomic"
	"time"

	"spellcast/duel"
	"spellcast/internal/net/netaddr"
	"spellcast/internal/net/wire"
	"spellcast/internal/sys/safetext"
)

// Options says how to join a table. The hackfest dialect has only a Name.
type Options struct {
	// Name is the wizard's or the spectator's, of 1 to 24 characters.
	Name string
	// Hackfest keeps to the hackfest dialect, even if the server offers JSON.
	Hackfest bool

	// Table is the number of the one wanted, and Make asks for a new one. With neither, the server picks.
	Table int
	Make  *duel.Terms
	// Watch asks for no seat.
	Watch bool
	// Password is the server's or the table's. With Make, it becomes the new table's.
	Password string
	// Stay keeps the connection after the duel, for chat and [Client.Rematch].
	Stay bool

	// Token is the secret that takes the seat back. If it is empty, one is made up.
	// Otherwise it should come from [crypto/rand.Text], or from an earlier [Seated].
	Token string
	// Resume asks for no seat but the one that Token already has.
	Resume bool
	// Redial opens another connection after a link has broken. [Dial] supplies it if it is nil.
	Redial func(context.Context) (net.Conn, error)
	// Patience is how long to go on trying that, or 0 for two minutes.
	Patience time.Duration
}

// A Client is one seat, or one spectator, at a table. Its methods are safe for concurrent use.
type Client struct {
	updates chan Update
	orders  chan func(*session)
	stop    context.CancelFunc
	// done is closed once err is set.
	done chan struct{}
	err  error
	// capabilities is nil until the server has seated the client.
	capabilities atomic.Pointer[Capabilities]
}

// Capabilities lists what a client can do on its server beyond playing one duel. The JSON dialect offers all of
// it, and the hackfest dialect none. Later versions may add fields.
type Capabilities struct {
	// Lobby is true if a client can list tables, choose or make one, and watch.
	Lobby bool
	// Resume is true if the seat can be taken back with its token, after a broken link or by another client.
	Resume bool
	// Chat, Resign and Rematch are true if [Client.Say], [Client.Resign] and [Client.Rematch] have an effect.
	Chat, Resign, Rematch bool
}

// Capabilities returns what the server offers. It is the zero value until the server has sent [Seated],
// which a server that can only play a duel never does.
func (c *Client) Capabilities() Capabilities {
	if known := c.capabilities.Load(); known != nil {
		return *known
	}
	return Capabilities{}
}

// Dial connects to a server and asks for a seat. The address is host, host:port,
// :port, [::1]:port, tcp:PORT, tcp6:PORT or local:PATH. The context bounds only
// the first connecting; whatever goes wrong later shows in [Client.Err].
func Dial(ctx context.Context, addr string, options Options) (*Client, error) {
	if _, err := safetext.Name(options.Name); err != nil && !options.Resume {
		return nil, err
	}
	conn, err := netaddr.Dial(ctx, addr)
	if err != nil {
		return nil, err
	}
	if options.Redial == nil {
		options.Redial = func(ctx context.Context) (net.Conn, error) { return netaddr.Dial(ctx, addr) }
	}
	return New(conn, options), nil
}

// New asks for a seat on a connection that is already open, and takes charge of closing it.
func New(conn net.Conn, options Options) *Client {
	ctx, stop := context.WithCancel(context.Background())
	c := &Client{updates: make(chan Update, 64), orders: make(chan func(*session), 64), stop: stop, done: make(chan struct{})}
	go func() {
		if err := newSession(c, options, ctx.Done()).run(ctx, conn); ctx.Err() == nil {
			c.err = err
		}
		stop()
		close(c.done)
		close(c.updates)
	}()
	return c
}

// Updates returns the news, in order. The channel is closed when the client has ended.
func (c *Client) Updates() <-chan Update { return c.updates }

func (c *Client) order(do func(*session)) {
	select {
	case c.orders <- do:
	case <-c.done:
	}
}

// Answer answers an open question. An illegal answer brings the question back
// with the reason, and one to a question that is not open is dropped.
func (c *Client) Answer(id int, answer duel.Answer) {
	c.order(func(s *session) { s.answer(id, answer) })
}

// TakeBack asks to be asked for this turn's gestures again. Once all are in, it brings only a [Notice].
func (c *Client) TakeBack() { c.order((*session).takeBack) }

// Say chats. While the link is down, it brings only a [Notice].
func (c *Client) Say(text string) {
	c.order(func(s *session) {
		if s.link == nil || !s.link.ready {
			s.publish(Notice{"That was not passed on: there is no link to the server."})
		}
		s.send(wire.Say{Text: safetext.Truncate(text, duel.MaxChat)})
	})
}

// Resign forfeits the duel. The client watches the rest. In the hackfest dialect only Close forfeits.
func (c *Client) Resign() { c.order(func(s *session) { s.wish(wire.Resign{}) }) }

// Rematch asks for another duel, which begins when all who have stayed have asked. It needs Options.Stay.
func (c *Client) Rematch() { c.order(func(s *session) { s.wish(wire.Rematch{}) }) }

// Err says in a plain sentence why the client ended. It is nil while it lasts,
// after Close, and if the duel was played to its end.
func (c *Client) Err() error {
	select {
	case <-c.done:
		return c.err
	default:
		return nil
	}
}

// Close leaves the table. The server keeps the seat of a duel in progress for a
// while, for a client with its token; but in the hackfest dialect it forfeits.
func (c *Client) Close() {
	c.stop()
	<-c.done
}

// Package netclient plays or watches a duel over a connection: events and questions come in, and answers go out.
// It speaks the JSON dialect to a server that offers it, and otherwise the hackfest dialect.
// In the JSON dialect it reconnects by itself when the connection breaks.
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

// channelBuffer is how many updates, or commands, may wait before their sender blocks.
const channelBuffer = 64

// Options says how to join a table. A server that speaks the hackfest dialect is told only the Name.
type Options struct {
	// Name is the name of the wizard or the spectator, of 1 to 24 characters.
	Name string
	// Figure names the figure that the wizard is shown as, such as "frost-queen", in at most 40 letters, digits and
	// hyphens. If it is empty, a seat that is taken back keeps its figure, and a new seat has none.
	Figure string
	// Hackfest makes the client speak the hackfest dialect, even if the server offers JSON.
	Hackfest bool

	// Table is the number of the table to join. If it is 0 and Make is nil, the server picks a table.
	Table int
	// Make asks for a new table on these terms. If the server does not know their rules, it makes no table.
	Make *duel.Terms
	// Watch joins as a spectator, without a seat.
	Watch bool
	// Password is the server's or the table's password. With Make, it becomes the new table's password.
	Password string
	// Stay keeps the connection open after the duel, for chat and [Client.Rematch].
	Stay bool
	// MaySleep says that the device may be cut off for a long time while its player still means to play, as a phone is.
	// If the connection breaks, the server then keeps the seat for an hour, even while the table fills. Set Patience to
	// match. An older server ignores it.
	MaySleep bool
	// CanStopWaiting says that the program lets its player call [Client.StopWaiting]. If no other player at the table
	// can, the server waits for a device that may sleep only as long as for any other.
	CanStopWaiting bool
	// KnownRules lists the words of [duel.Rules] that the program can play or follow, without their values, such as
	// "warlocks", "parafc" and "hp". The words in Make's rules count too. A table whose rules have any other word
	// refuses the client with [ErrUnknownRules], so a program that lists nothing meets only the classic game.
	KnownRules []string

	// Session is the token of a sign-in at a club, where Table is the number of a duel. The club gives its holder his
	// own name, and his seat unless Watch is set. Without a session, a client can only watch a club's duels.
	Session string

	// Token is the secret that takes the seat back. If it is empty, the client makes one up.
	// Otherwise it should come from [crypto/rand.Text], or from an earlier [Seated].
	Token string
	// Resume asks for the seat that Token already belongs to, and accepts no other.
	Resume bool
	// Sponsor is the token of a window at a hosted table, on the machine that hosts it. The client then joins as
	// another such window, and needs no password.
	Sponsor string
	// Redial opens a new connection after one has broken. [Dial] supplies it if it is nil.
	// A client from [New] that has no Redial never reconnects.
	Redial func(context.Context) (net.Conn, error)
	// Patience is how long the client goes on trying to reconnect, or 0 for two minutes.
	Patience time.Duration

	// link is the link that Dial was given, if any.
	link netaddr.Link
}

// A Client is one player or one spectator at a table. Its methods are safe for concurrent use.
type Client struct {
	updates chan Update
	// commands carries functions to the session's goroutine, which alone may touch the session.
	commands chan func(*session)
	// checks holds a request from CheckConnection until the session acts on it.
	checks chan struct{}
	cancel context.CancelFunc
	// done is closed when the session has ended and err is set.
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
	// Resume is true if the seat can be taken back with its token, after a broken connection or by another client.
	Resume bool
	// Chat, Resign and Rematch are true if [Client.Say], [Client.Resign] and [Client.Rematch] have an effect.
	Chat, Resign, Rematch bool
}

// Dial connects to a server and asks for a seat. The address is host, host:port, :port, [::1]:port, tcp:PORT,
// tcp6:PORT, local:PATH, or a link that begins with http:// or https://. A link may name a table, hold its key or a
// password, and ask to watch. The options' Table, Make and Password win over the link's.
//
// The context limits only the first attempt to connect. Whatever goes wrong later is reported by [Client.Err].
func Dial(ctx context.Context, addr string, options Options) (*Client, error) {
	if _, err := safetext.Name(options.Name); err != nil && !options.Resume && options.Session == "" {
		return nil, err
	}
	parsed, err := netaddr.Parse(addr)
	if err != nil {
		return nil, err
	}
	options = options.withLink(parsed.Link())
	conn, err := netaddr.Dial(ctx, addr)
	if err != nil {
		return nil, err
	}
	if options.Redial == nil {
		options.Redial = func(ctx context.Context) (net.Conn, error) { return netaddr.Dial(ctx, addr) }
	}
	return New(conn, options), nil
}

// New asks for a seat over a connection that is already open. The client closes the connection when it is done.
func New(conn net.Conn, options Options) *Client {
	ctx, cancel := context.WithCancel(context.Background())
	c := &Client{
		updates:  make(chan Update, channelBuffer),
		commands: make(chan func(*session), channelBuffer),
		checks:   make(chan struct{}, 1),
		cancel:   cancel,
		done:     make(chan struct{}),
	}
	go func() {
		err := newSession(c, options, ctx.Done()).run(ctx, conn)
		if ctx.Err() == nil {
			c.err = err
		}
		cancel()
		close(c.done)
		close(c.updates)
	}()
	return c
}

// Updates returns the channel on which news from the table arrives, in order. It is closed when the client has ended.
func (c *Client) Updates() <-chan Update { return c.updates }

// Capabilities returns what the server offers. It is the zero value until a [Seated] has arrived on Updates.
// A hackfest server sends no Seated, so there it stays the zero value.
func (c *Client) Capabilities() Capabilities {
	if known := c.capabilities.Load(); known != nil {
		return *known
	}
	return Capabilities{}
}

func (c *Client) setCapabilities(offered wire.Capabilities) {
	c.capabilities.Store(&Capabilities{
		Lobby:   offered.Lobby,
		Resume:  offered.Resume,
		Chat:    offered.Chat,
		Resign:  offered.Resign,
		Rematch: offered.Rematch,
	})
}

// enqueue has the session's goroutine run a command. It drops the command if the client has ended.
func (c *Client) enqueue(command func(*session)) {
	select {
	case c.commands <- command:
	case <-c.done:
	}
}

// Answer answers the open question with the given ID. If the answer is illegal, the question comes again in an
// [Asked] that gives the reason. An answer to a question that is not open is dropped.
func (c *Client) Answer(id int, answer duel.Answer) { c.Reply(Reply{ID: id, Answer: answer}) }

// TakeBack withdraws the player's gestures for this turn, so that the server asks for them again.
// Once every wizard's gestures are in, it is too late: nothing changes, and a [Notice] arrives on Updates.
func (c *Client) TakeBack() {
	// Naming the question ensures that a delayed message cannot undo the next turn's gestures.
	c.enqueue(func(s *session) { s.send(wire.TakeBack{ID: s.questions.lastGesturesID()}) })
}

// Say sends a line of chat, cut to [duel.MaxChat] characters. A line that a broken connection loses is sent again,
// so that the table hears it once. If the client cannot reconnect, a [Notice] on Updates quotes the line.
func (c *Client) Say(text string) { c.enqueue(func(s *session) { s.say(text) }) }

// Resign forfeits the duel, and the client watches the rest of it.
// In the hackfest dialect it does nothing, and only [Client.Close] forfeits.
func (c *Client) Resign() { c.enqueue(func(s *session) { s.sendUntilAcked(wire.Resign{}) }) }

// Rematch asks for another duel, which begins when every player who has stayed has asked. It needs Options.Stay.
func (c *Client) Rematch() { c.enqueue(func(s *session) { s.sendUntilAcked(wire.Rematch{}) }) }

// Begin begins a duel without the players who are missing, if the client is the host or the table's CanBegin is true.
// Bots of the given level take the empty seats. If the level is empty those seats are removed, which may give the
// wizards other numbers. If the duel cannot begin, a [Notice] arrives on Updates.
func (c *Client) Begin(level string) { c.enqueue(func(s *session) { s.send(wire.Begin{Bot: level}) }) }

// Err returns the reason why the client has ended, worded for the player.
// It is nil while the client is running, after Close, and if the duel was played to its end, unless the host has then
// removed the player or closed the table.
func (c *Client) Err() error {
	select {
	case <-c.done:
		return c.err
	default:
		return nil
	}
}

// Close leaves the table, and waits for the client to end. If a duel is in progress, the server keeps the seat
// for a while for a client that has its token. In the hackfest dialect, leaving forfeits the duel.
func (c *Client) Close() {
	c.cancel()
	<-c.done
}

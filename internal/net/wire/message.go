package wire

import (
	"encoding/json"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/dueljson"
)

// A Message is something that a client or a server says to the other. Its concrete types are the structs in this
// file: first those that a client sends, and then those that a server sends. The package comment says how to add one.
type Message interface{ isMessage() }

// Hello asks the server for a seat, or for a place as a spectator.
type Hello struct {
	Name string `json:"name,omitzero"`
	// Figure names the figure that the client's wizard is to be shown as. The server ignores a name that is not valid.
	Figure string `json:"figure,omitzero"`
	// Table is the number of the table wanted, or 0 to let the server choose.
	Table int `json:"table,omitzero"`
	// Make asks for a new table on these terms, unless Table names a table that exists.
	Make *duel.Terms `json:"make,omitempty"`
	// Watch asks for a place as a spectator.
	Watch    bool   `json:"watch,omitzero"`
	Password string `json:"password,omitzero"`
	// Key is a table's invitation key. It admits the client to that table, in place of Table, Make and Password.
	Key string `json:"key,omitzero"`
	// Stay keeps the connection open after the duel, for chat and a rematch.
	Stay bool `json:"stay,omitzero"`
	// MaySleep says that the client's device may drop the connection for a long time while its player still means to
	// play, as a phone does. The server then keeps the seat for longer, and in every stage.
	MaySleep bool `json:"maySleep,omitzero"`
	// CanStopWaiting says that the client's player has a way to send [StopWaiting]. Any other client is never kept
	// waiting for longer than usual by a player who may sleep, unless another player could stop the wait.
	CanStopWaiting bool `json:"canStopWaiting,omitzero"`
	// KnownRules lists the words of [duel.Rules] that the client knows, without their values. The server admits the
	// client only to a table whose rules have no other word, apart from "classic".
	KnownRules []string `json:"knownRules,omitempty"`

	// Session is the token of a sign-in at a club. It gives its holder his seat at Table, in place of Name and Token.
	Session string `json:"session,omitzero"`

	// Token takes back the seat that it belongs to.
	Token string `json:"token,omitzero"`
	// NewToken is like Token, but if it belongs to no seat it becomes the token of a new seat.
	// A client can therefore repeat a Hello whose reply was lost.
	NewToken string `json:"newToken,omitzero"`
	// Sponsor is the token of a window on the machine that hosts the table. It makes the client another such window,
	// which needs no password.
	Sponsor string `json:"sponsor,omitzero"`
	// Stream is the name that an earlier [Seated] gave to the stream of events.
	Stream string `json:"stream,omitzero"`
	// LastSeq is the Seq of the last event that the client has from Stream. The server skips the events up to there.
	LastSeq int `json:"seen,omitzero"`
	// LastChatTime is the Time of the last [Chat] that the client has. The server skips the chat up to there.
	LastChatTime int64 `json:"heard,omitzero"`
}

// List asks the server for [Tables]. It must come before any [Hello].
type List struct {
	Password string `json:"password,omitzero"`
	// Key is a table's invitation key, with which that table is listed even without the server's password.
	Key string `json:"key,omitzero"`
}

// Answer answers a [Question].
type Answer dueljson.Answer

// TakeBack withdraws the client's gestures, and asks the server to ask for them again.
type TakeBack struct {
	// ID is the question that the gestures answered, or 0 for the latest such question.
	ID int `json:"id,omitzero"`
}

// Say sends a line of chat to the table.
type Say struct {
	Text string `json:"text"`
}

// Resign forfeits the client's duel.
type Resign struct{}

// Rematch asks for another duel at the same table.
type Rematch struct{}

// Begin begins a duel without waiting for the empty seats to be taken. Only the host may begin a table's first duel.
type Begin struct {
	// Bot is the level of the bots that take the empty seats. If it is empty, those seats are removed.
	Bot string `json:"bot,omitzero"`
}

// SeatBot gives one open seat to a bot. Only the host may send it.
type SeatBot struct {
	Wizard duel.ID `json:"wizard"`
	// Bot is the bot's level.
	Bot string `json:"bot"`
}

// Remove sends a player away from the table for good, or opens a bot's seat. Only the host may send it.
type Remove struct {
	// Name names the player, since a seat may have changed hands by the time that the message arrives.
	Name string `json:"name"`
}

// Mute stops the chat of the spectators with a name, or lets it through again. Only the host may send it.
type Mute struct {
	Name  string `json:"name"`
	Muted bool   `json:"muted,omitzero"`
}

// Close closes the table for good. Only the host may send it.
type Close struct{}

// StopWaiting ends the wait for an absent player who is overdue. Any other player may send it.
type StopWaiting struct {
	Name string `json:"name"`
}

// Leave says that the client is disconnecting on purpose. During a duel its seat is kept all the same.
type Leave struct{}

// Ping asks for a [Pong]. Once a client has sent a Ping, the server drops it if it is silent for [SilenceTimeout].
type Ping struct{}

const (
	// PingInterval is how often our client sends a [Ping].
	PingInterval = 4 * time.Second
	// MaxStall is how long either end of a connection may stop reading and writing, and still keep the connection.
	MaxStall = 12 * time.Second
	// SilenceTimeout is how long a connection may be silent before it is taken for dead.
	// A stall may begin just before a Ping is due, when the connection has already been silent for PingInterval.
	SilenceTimeout = MaxStall + PingInterval
)

// Pong answers a [Ping].
type Pong struct{}

// Refused tells a client why the server has turned it away. It is also an error.
type Refused struct {
	Code   Refusal `json:"code"`
	Reason string  `json:"reason"`
}

func (r Refused) Error() string { return r.Reason }

// A Refusal is the code that says which kind of [Refused] a message is.
type Refusal string

// The refusal codes. After NameInUse or BadName the client may send another Hello. The others end the connection.
const (
	NameInUse    Refusal = "name-in-use"
	BadName      Refusal = "bad-name"
	BadKey       Refusal = "bad-key"
	BadMessage   Refusal = "bad-message"
	BadPassword  Refusal = "bad-password"
	BadTerms     Refusal = "bad-terms"
	BadToken     Refusal = "bad-token"
	NoTable      Refusal = "no-table"
	TableFull    Refusal = "table-full"
	Replaced     Refusal = "replaced"
	Busy         Refusal = "busy"
	UnknownRules Refusal = "unknown-rules"
	Removed      Refusal = "removed"
	Closed       Refusal = "closed"
	NotSignedIn  Refusal = "not-signed-in"
)

// Tables lists the server's tables, in reply to [List].
type Tables struct {
	Tables []duel.Table `json:"tables"`
	// Total counts all the server's tables, which may be more than are listed.
	Total int `json:"total"`
	// KnownRules lists the words that the server knows, as in [Hello]. A server that lists none ignores the rules in a
	// client's terms, and makes a classic table.
	KnownRules []string `json:"knownRules,omitempty"`
	// Bots lists the levels of bot that a client may ask for. A server of the first release does not list its five.
	Bots []string `json:"bots,omitempty"`
}

// Seated tells a client that it has joined a table, and comes again as each duel begins.
// The past events follow it, and then any chat, a [Table] and [CaughtUp].
type Seated struct {
	Table int `json:"table"`
	// Wizard is the client's wizard, or Nobody for a spectator.
	Wizard duel.ID `json:"wizard"`
	// Token is the secret that takes the seat back. A spectator has none.
	Token string `json:"token,omitzero"`
	// Stream names the stream of events that follows. The name changes with each duel, and when the server restarts.
	Stream string `json:"stream"`
	// Skipped is how many events are left out because the client has them already.
	Skipped int `json:"skipped,omitzero"`
	// Invitation is nil unless the server has a web page.
	Invitation *Invitation `json:"invitation,omitempty"`
}

// An Invitation holds what a client needs for a link to its table.
type Invitation struct {
	// URL is the address of the server's page. It is empty if the client's machine cannot reach that address.
	URL string `json:"url,omitzero"`
	// Key is the table's invitation key. A table that the first release has saved has none.
	Key string `json:"key,omitzero"`
}

// CaughtUp marks the end of the past events and chat that follow [Seated].
type CaughtUp struct {
	// Open lists the IDs of the client's open questions, which the server is about to send.
	Open []int `json:"open,omitempty"`
	// Gestures are those that the client's wizard has chosen in the current set. It is nil if he has chosen none.
	Gestures *duel.Gestures `json:"gestures,omitempty"`
	// Orders are those that came with the gestures, if any did.
	Orders *duel.Orders `json:"orders,omitempty"`
	// Plan is the plan that the server holds with those gestures.
	Plan duel.Plan `json:"plan,omitzero"`
}

// Table describes the client's table. The server sends it whenever the description changes.
type Table duel.Table

// Event tells a client what has happened in the duel.
type Event struct {
	// Seq numbers the events that this viewer is sent, from 1.
	Seq   int
	Event duel.Event
}

// Question asks the client for a decision. Its Ask is nil if the question is of a kind from a later version.
type Question duel.Question

// Rejected says why the server has not accepted an answer. A question that was open stays open.
type Rejected struct {
	ID     int    `json:"id"`
	Reason string `json:"reason"`
}

// Saved says that the answer to a question in a club's slow duel has been synced to the club's disk.
type Saved struct {
	ID int `json:"id"`
}

// Expired says that time has run out for a question, and that the server has given its usual answer.
type Expired struct {
	ID int `json:"id"`
}

// Chat passes on a line that somebody at the table has said.
type Chat duel.Chat

// Notice is a remark from the server that is not part of the duel, such as a warning.
type Notice struct {
	Text string `json:"text"`
}

// Record carries some lines of the record of a duel that has ended.
type Record struct {
	Lines []json.RawMessage `json:"lines"`
	// More is true if further lines follow in another Record.
	More bool `json:"more,omitzero"`
}

// Club carries a message between a club and somebody in its hall, in either direction. Package clubwire decodes it.
type Club struct {
	Body []byte
}

func (Hello) isMessage()       {}
func (List) isMessage()        {}
func (Answer) isMessage()      {}
func (TakeBack) isMessage()    {}
func (Say) isMessage()         {}
func (Resign) isMessage()      {}
func (Rematch) isMessage()     {}
func (Begin) isMessage()       {}
func (SeatBot) isMessage()     {}
func (Remove) isMessage()      {}
func (Mute) isMessage()        {}
func (Close) isMessage()       {}
func (StopWaiting) isMessage() {}
func (Leave) isMessage()       {}
func (Ping) isMessage()        {}
func (Pong) isMessage()        {}
func (Refused) isMessage()     {}
func (Tables) isMessage()      {}
func (Seated) isMessage()      {}
func (CaughtUp) isMessage()    {}
func (Table) isMessage()       {}
func (Event) isMessage()       {}
func (Question) isMessage()    {}
func (Rejected) isMessage()    {}
func (Saved) isMessage()       {}
func (Club) isMessage()        {}
func (Expired) isMessage()     {}
func (Chat) isMessage()        {}
func (Notice) isMessage()      {}
func (Record) isMessage()      {}

package wire

import (
	"encoding/json"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/dueljson"
)

// A Message is what client and server say to each other. Its concrete types are
// the structs in this file. The hackfest dialect drops those that it cannot put.
type Message interface{ isMessage() }

// Hello is a client asking for a seat, or to watch.
type Hello struct {
	Name string `json:"name,omitzero"`
	// Table is the one wanted, or 0 to leave that to the server. Make, if there is no such table, makes one.
	Table    int         `json:"table,omitzero"`
	Make     *duel.Terms `json:"make,omitempty"`
	Watch    bool        `json:"watch,omitzero"`
	Password string      `json:"password,omitzero"`
	// Stay keeps the connection open after the duel, for chat and a rematch.
	Stay bool `json:"stay,omitzero"`

	// Token takes back a seat. NewToken does too, but if it has no seat it becomes
	// the token of a new one, so that a Hello can be repeated when its reply was lost.
	Token    string `json:"token,omitzero"`
	NewToken string `json:"newToken,omitzero"`
	// Stream and Seen spare a client the events that he has had, and Heard the chat.
	Stream string `json:"stream,omitzero"`
	Seen   int    `json:"seen,omitzero"`
	Heard  int64  `json:"heard,omitzero"`
}

// List is a client asking for [Tables], before any Hello.
type List struct {
	Password string `json:"password,omitzero"`
}

// Answer is a client answering a question.
type Answer dueljson.Answer

// TakeBack is a client asking to be asked again for the gestures that he gave to that question, or with no ID, to the latest.
type TakeBack struct {
	ID int `json:"id,omitzero"`
}

// Say is a client chatting.
type Say struct {
	Text string `json:"text"`
}

// Resign is a client forfeiting his duel.
type Resign struct{}

// Rematch is a client asking for another duel at the same table.
type Rematch struct{}

// Leave is a client going on purpose. During a duel his seat is still kept.
type Leave struct{}

// Ping asks for a [Pong]. A client that has sent one is dropped once it is silent for DeadAfter.
type Ping struct{}

// Pong answers a [Ping].
type Pong struct{}

// The pace of pings, and how much silence means a dead link.
const (
	PingInterval   = 4 * time.Second
	SilenceTimeout = 12 * time.Second
)

// Refused is the server turning a client away.
type Refused struct {
	Code   Refusal `json:"code"`
	Reason string  `json:"reason"`
}

func (r Refused) Error() string { return r.Reason }

// A Refusal is a kind of [Refused].
type Refusal string

// The refusals. After either of the first two the client may say Hello again. The others end the connection.
const (
	NameInUse   Refusal = "name-in-use"
	BadName     Refusal = "bad-name"
	BadMessage  Refusal = "bad-message"
	BadPassword Refusal = "bad-password"
	BadTerms    Refusal = "bad-terms"
	BadToken    Refusal = "bad-token"
	NoTable     Refusal = "no-table"
	TableFull   Refusal = "table-full"
	Replaced    Refusal = "replaced"
	Busy        Refusal = "busy"
)

// Tables is the server's lobby. It may hold fewer than the total.
type Tables struct {
	Tables []duel.Table `json:"tables"`
	Total  int          `json:"total"`
}

// Seated is the server taking a client in, and again at each new duel. Events
// follow from the one after Skipped, then any chat, a [Table], and [CaughtUp].
type Seated struct {
	Table int `json:"table"`
	// Wizard is Nobody for a spectator, who has no token.
	Wizard  duel.ID `json:"wizard"`
	Token   string  `json:"token,omitzero"`
	Stream  string  `json:"stream"`
	Skipped int     `json:"skipped,omitzero"`
}

// CaughtUp marks the end of the past. Open lists the questions that are about to be put.
type CaughtUp struct {
	Open []int `json:"open,omitempty"`
}

// Table is the server saying how things stand, whenever that changes.
type Table duel.Table

// Event is the server telling what happened. Seq counts from 1 for each viewer.
type Event struct {
	Seq   int
	Event duel.Event
}

// Question is the server asking something. Its Ask is nil if that is of a kind from a later version.
type Question duel.Question

// Rejected is the server refusing an answer. A question that was open stays open.
type Rejected struct {
	ID     int    `json:"id"`
	Reason string `json:"reason"`
}

// Expired is the server closing a question with its usual answer.
type Expired struct {
	ID int `json:"id"`
}

// Chat is the server passing on what somebody said.
type Chat duel.Chat

// Notice is the server saying something that is no part of the duel.
type Notice struct {
	Text string `json:"text"`
}

// Record is some lines of the record of a duel that has ended. More says that others follow.
type Record struct {
	Lines []json.RawMessage `json:"lines"`
	More  bool              `json:"more,omitzero"`
}

func (Hello) isMessage()    {}
func (List) isMessage()     {}
func (Answer) isMessage()   {}
func (TakeBack) isMessage() {}
func (Say) isMessage()      {}
func (Resign) isMessage()   {}
func (Rematch) isMessage()  {}
func (Leave) isMessage()    {}
func (Ping) isMessage()     {}
func (Pong) isMessage()     {}
func (Refused) isMessage()  {}
func (Tables) isMessage()   {}
func (Seated) isMessage()   {}
func (CaughtUp) isMessage() {}
func (Table) isMessage()    {}
func (Event) isMessage()    {}
func (Question) isMessage() {}
func (Rejected) isMessage() {}
func (Expired) isMessage()  {}
func (Chat) isMessage()     {}
func (Notice) isMessage()   {}
func (Record) isMessage()   {}

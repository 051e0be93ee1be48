package wire

import (
	"strings"

	"spellcast/duel"
)

// A Message is what client and server say to each other, in either dialect.
// Its concrete types are the structs in this file.
type Message interface{ isMessage() }

// Hello is a client asking for a seat.
type Hello struct {
	Name string `json:"name"`
}

// Answer is a client answering a question.
type Answer struct {
	ID int `json:"id"`
	// Answer is nil for the usual one.
	Answer *duel.Answer `json:"answer,omitempty"`
	// Fault says why an answer could not be read. It does not travel.
	Fault error `json:"-"`
}

// Refused is the server turning a client away.
type Refused struct {
	Code   Refusal `json:"code"`
	Reason string  `json:"reason"`
}

// A Refusal is a kind of [Refused].
type Refusal string

// The refusals. After either of the first two the client may say Hello again.
const (
	NameInUse  Refusal = "name-in-use"
	BadName    Refusal = "bad-name"
	BadMessage Refusal = "bad-message"
)

// Waiting is the server saying who sits at a table that is not yet full.
type Waiting struct {
	Names []string `json:"names"`
	Seats int      `json:"seats"`
}

// Event is the server telling what happened. Seq counts from 1 for each viewer.
type Event struct {
	Seq   int
	Event duel.Event
}

// Question is the server asking something. Its Ask is nil if that is of a kind from a later version.
type Question duel.Question

// Rejected is the server refusing an illegal answer. The question stays open.
type Rejected struct {
	ID     int    `json:"id"`
	Reason string `json:"reason"`
}

// Expired is the server closing a question with its usual answer.
type Expired struct {
	ID int `json:"id"`
}

func (Hello) isMessage()    {}
func (Answer) isMessage()   {}
func (Refused) isMessage()  {}
func (Waiting) isMessage()  {}
func (Event) isMessage()    {}
func (Question) isMessage() {}
func (Rejected) isMessage() {}
func (Expired) isMessage()  {}

// A Dialect is one end of a connection. It is not safe for concurrent use.
type Dialect interface {
	// Send writes a message as any number of frames. If the dialect cannot put
	// a question, Send returns the answer that stands in for the client's.
	Send(Message) ([]Message, error)
	// Receive turns a frame into any number of messages.
	Receive(Frame) ([]Message, error)
}

// Welcome returns the frame with which our server opens every connection.
func Welcome() Frame {
	return encode(&askWelcome{version: version, greeting: greetingPrefix + " Welcome, wizard."})
}

// ServerDialect returns the dialect that a client has chosen by sending that
// frame, writing to out. It returns nil if the frame chooses neither.
func ServerDialect(first Frame, out func(Frame)) (Dialect, error) {
	p, err := decode(first)
	switch p.(type) {
	case *jsonText:
		return jsonDialect{out}, nil
	case *clientDetails:
		return &hackfestServer{out: out}, nil
	default:
		return nil, err
	}
}

// ClientDialect returns the dialect to speak to the server that sent that frame,
// writing to out. It returns nil if the frame is no welcome.
func ClientDialect(first Frame, hackfest bool, out func(Frame)) (Dialect, error) {
	p, err := decode(first)
	welcome, ok := p.(*askWelcome)
	switch {
	case !ok:
		return nil, err
	case !hackfest && strings.HasPrefix(welcome.greeting, greetingPrefix):
		return jsonDialect{out}, nil
	default:
		return &hackfestClient{out: out}, nil
	}
}

// Seconds returns the time allowed for a question, given the time for gestures.
func Seconds(ask duel.Ask, turn float64) float64 {
	switch ask.(type) {
	case duel.AskGestures, duel.AskCharmedGesture:
		return turn
	default:
		if turn >= 10 {
			return max(turn/2, 10)
		}
		return turn / 2
	}
}

package wire

import (
	"strings"

	"spellcast/duel"
)

// A Dialect is one end of a connection. It is not safe for concurrent use.
type Dialect interface {
	// Send writes a message as any number of frames. If the dialect cannot put
	// a question, Send returns the answer that stands in for the client's.
	Send(Message) ([]Message, error)
	// Receive turns a frame into any number of messages.
	Receive(Frame) ([]Message, error)
	// Capabilities says which features the dialect has messages for.
	Capabilities() Capabilities
}

// Capabilities lists the features that a dialect offers beyond playing one duel. The JSON dialect has all of
// them, and the hackfest dialect has none.
type Capabilities struct {
	// Lobby is true if a client can list tables, choose or make one, and watch.
	Lobby bool
	// Resume is true if a client can take its seat back with a token. Such a client also sends Ping and Leave.
	Resume bool
	// Chat, Resign and Rematch are true if the server acts on the Say, Resign and Rematch messages.
	Chat, Resign, Rematch bool
}

func (jsonDialect) Capabilities() Capabilities {
	return Capabilities{Lobby: true, Resume: true, Chat: true, Resign: true, Rematch: true}
}

func (*hackfestClient) Capabilities() Capabilities { return Capabilities{} }

func (*hackfestServer) Capabilities() Capabilities { return Capabilities{} }

// WelcomeFrame returns the frame with which our server opens every connection.
func WelcomeFrame() Frame {
	return encode(&askWelcome{version: version, greeting: greetingPrefix + " Welcome, wizard."})
}

// BusyFrame returns the frame that a server sends in place of Welcome when it has no room.
func BusyFrame(reason string) Frame { return encode(&eventInfo{kind: infoText, text: reason}) }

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
// writing to out. It returns nil if the frame is no welcome, and a [Refused] as the error if it turns us away.
func ClientDialect(first Frame, hackfest bool, out func(Frame)) (Dialect, error) {
	p, err := decode(first)
	if info, ok := p.(*eventInfo); ok {
		return nil, Refused{Code: Busy, Reason: info.text}
	}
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

// SecondsAllowed returns the time allowed for a question, given the time for gestures.
func SecondsAllowed(ask duel.Ask, turn float64) float64 {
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

// Package handshake opens a connection, and chooses its dialect from the first frames.
//
// The server speaks first, with the hackfest dialect's welcome, which every client can read. The greeting in that
// frame says whether the server also speaks JSON. The client chooses a dialect by replying in it.
package handshake

import (
	"strings"

	"spellcast/internal/net/wire"
	"spellcast/internal/net/wire/hackfest"
)

// jsonGreetingPrefix begins the greeting of our own server, which speaks the JSON dialect.
const jsonGreetingPrefix = "Spellcast/1"

// WelcomeFrame returns the frame with which our server opens every connection.
func WelcomeFrame() wire.Frame {
	return hackfest.WelcomeFrame(jsonGreetingPrefix + " Welcome, wizard.")
}

// clubGreetingPrefix begins the greeting of a club.
const clubGreetingPrefix = jsonGreetingPrefix + " club"

// ClubWelcomeFrame returns the frame with which a club opens every connection.
func ClubWelcomeFrame() wire.Frame {
	return hackfest.WelcomeFrame(clubGreetingPrefix + " Welcome, wizard.")
}

// IsClubWelcome reports whether a server's first frame says that the server is a club.
func IsClubWelcome(first wire.Frame) bool {
	greeting, _ := hackfest.Greeting(first)
	return strings.HasPrefix(greeting, clubGreetingPrefix)
}

// RefusalFrame returns the frame with which a server turns away a client that has not chosen a dialect.
func RefusalFrame(reason string) wire.Frame {
	return hackfest.InfoFrame(reason)
}

// ServerDialect returns the server's end of the dialect that a client chooses by sending the frame first.
// It returns nil if the frame chooses neither dialect. The dialect passes outgoing frames to write.
// The caller must still pass first to the dialect's Receive method.
func ServerDialect(first wire.Frame, write func(wire.Frame)) (wire.Dialect, error) {
	if err := hackfest.Validate(first); err != nil {
		return nil, err
	}
	switch {
	case first.Type == wire.JSONFrameType:
		return newStrictJSON(write), nil
	case hackfest.IsHello(first):
		return hackfest.NewServer(write), nil
	default:
		return nil, nil
	}
}

// ClientDialect returns the client's end of the dialect to speak to a server that has sent the frame first. That is
// JSON if the server offers it, unless forceHackfest is set. The dialect passes outgoing frames to write.
//
// It returns a nil dialect if the frame is not a welcome, with a [wire.Refused] as the error if it is a refusal.
func ClientDialect(first wire.Frame, forceHackfest bool, write func(wire.Frame)) (wire.Dialect, error) {
	if err := hackfest.Validate(first); err != nil {
		return nil, err
	}
	if reason, ok := hackfest.InfoText(first); ok {
		return nil, wire.Refused{Code: wire.Busy, Reason: reason}
	}
	greeting, ok := hackfest.Greeting(first)
	if !ok {
		return nil, nil
	}
	switch {
	case !strings.HasPrefix(greeting, jsonGreetingPrefix):
		return hackfest.NewForeignClient(write), nil
	case forceHackfest:
		return hackfest.NewClient(write), nil
	default:
		return newStrictJSON(write), nil
	}
}

// strictJSON is the JSON dialect with one more check. The protocol ends a connection at any frame whose body ends
// early, even a hackfest frame that the JSON dialect would skip, and package wire does not know those frames' layouts.
type strictJSON struct {
	wire.Dialect
}

func newStrictJSON(write func(wire.Frame)) strictJSON {
	return strictJSON{Dialect: wire.NewJSONDialect(write)}
}

// Receive implements [wire.Dialect].
func (d strictJSON) Receive(f wire.Frame) ([]wire.Message, error) {
	if f.Type != wire.JSONFrameType && f.Type != wire.ClubFrameType {
		return nil, hackfest.Validate(f)
	}
	return d.Dialect.Receive(f)
}

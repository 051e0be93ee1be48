// Package hackfest implements the binary dialect of the linux.conf.au 2005 Hackfest, which docs/protocol.md describes.
//
// The dialect has 27 kinds of message, which this package calls packets to tell them from a [wire.Message]. Packets
// say less than messages do, so each end keeps a [duel.View] of the duel and works out from it what they leave out.
// [NewServer] returns one end, and [NewClient] or [NewForeignClient] the other. The other functions read and write the
// frames that open a connection, before it has a dialect.
package hackfest

import "spellcast/internal/net/wire"

// WelcomeFrame returns the frame with which a server opens a connection.
func WelcomeFrame(greeting string) wire.Frame {
	return encode(&askWelcome{version: protocolVersion, greeting: greeting})
}

// Greeting returns the greeting in a server's welcome. It reports false if the frame is not a valid welcome.
func Greeting(f wire.Frame) (string, bool) {
	if p, ok := decodeAs[*askWelcome](f); ok {
		return p.greeting, true
	}
	return "", false
}

// InfoFrame returns a frame that shows plain text to the player.
func InfoFrame(text string) wire.Frame {
	return encode(&eventInfo{kind: infoText, text: text})
}

// InfoText returns the text in a frame such as [InfoFrame] makes. It reports false for any other frame.
func InfoText(f wire.Frame) (string, bool) {
	if p, ok := decodeAs[*eventInfo](f); ok {
		return p.text, true
	}
	return "", false
}

// IsHello reports whether the frame is a valid request from a client for a seat.
func IsHello(f wire.Frame) bool {
	_, ok := decodeAs[*clientDetails](f)
	return ok
}

// Validate returns an error if the frame's body is too short for its type. A frame of an unknown type is valid.
func Validate(f wire.Frame) error {
	_, err := decode(f)
	return err
}

// decodeAs decodes a frame, and reports whether it holds a valid packet of type P.
func decodeAs[P packet](f wire.Frame) (P, bool) {
	decoded, _ := decode(f) // an invalid frame gives nil, which is not a P
	p, ok := decoded.(P)
	return p, ok
}

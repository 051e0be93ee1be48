package handshake_test

import (
	"errors"
	"testing"

	"spellcast/internal/net/wire"
	"spellcast/internal/net/wire/hackfest"
	"spellcast/internal/net/wire/handshake"
)

func discard(wire.Frame) {}

// nameOf tells the dialects apart by what they offer.
func nameOf(dialect wire.Dialect) string {
	switch {
	case dialect == nil:
		return "none"
	case dialect.Capabilities() == wire.Capabilities{}:
		return "hackfest"
	default:
		return "JSON"
	}
}

func TestTheServerFollowsTheClientsFirstFrame(t *testing.T) {
	for want, first := range map[string]wire.Frame{
		"JSON":     {Type: wire.JSONFrameType, Body: []byte("{}\x00")},
		"hackfest": {Type: 2, Body: []byte("Ann\x00")},
		"none":     {Type: 99},
	} {
		dialect, err := handshake.ServerDialect(first, discard)
		if got := nameOf(dialect); err != nil || got != want {
			t.Errorf("got %s, %v, want %s", got, err, want)
		}
	}
}

func TestTheClientPrefersJSON(t *testing.T) {
	for name, c := range map[string]struct {
		first         wire.Frame
		forceHackfest bool
		want          string
	}{
		"our server":             {first: handshake.WelcomeFrame(), want: "JSON"},
		"our server, by request": {first: handshake.WelcomeFrame(), forceHackfest: true, want: "hackfest"},
		"another server":         {first: hackfest.WelcomeFrame("Hello"), want: "hackfest"},
		"no welcome":             {first: wire.Frame{Type: 3}, want: "none"},
	} {
		dialect, err := handshake.ClientDialect(c.first, c.forceHackfest, discard)
		if got := nameOf(dialect); err != nil || got != c.want {
			t.Errorf("%s: got %s, %v, want %s", name, got, err, c.want)
		}
	}
}

func TestARefusalReachesTheClient(t *testing.T) {
	_, err := handshake.ClientDialect(handshake.RefusalFrame("no room"), false, discard)
	if !errors.Is(err, wire.Refused{Code: wire.Busy, Reason: "no room"}) {
		t.Errorf("got %v", err)
	}
}

func TestAJSONConnectionSkipsOnlyWellFormedHackfestFrames(t *testing.T) {
	dialect, err := handshake.ClientDialect(handshake.WelcomeFrame(), false, discard)
	if err != nil {
		t.Fatal(err)
	}
	if messages, err := dialect.Receive(wire.Frame{Type: 4, Body: make([]byte, 8)}); messages != nil || err != nil {
		t.Errorf("a whole frame gave %v, %v", messages, err)
	}
	for _, frameType := range []int32{4, wire.JSONFrameType} {
		if _, err := dialect.Receive(wire.Frame{Type: frameType}); !errors.Is(err, wire.ErrMalformed) {
			t.Errorf("an empty frame of type %d gave %v", frameType, err)
		}
	}
}

package handshake_test

import (
	"encoding/binary"
	"reflect"
	"testing"

	"spellcast/duel"
	"spellcast/internal/net/wire"
	"spellcast/internal/net/wire/hackfest"
	"spellcast/internal/net/wire/handshake"
)

// hackfestFrame returns a frame whose body holds the numbers and then, unless it is empty, the text with its length.
func hackfestFrame(frameType int32, text string, numbers ...int32) wire.Frame {
	if text != "" {
		text += "\x00"
		numbers = append(numbers, int32(len(text)))
	}
	body, _ := binary.Append(nil, binary.BigEndian, numbers)
	return wire.Frame{Type: frameType, Body: append(body, text...)}
}

// eventsOfMessage19 begins a hackfest duel after a welcome, and returns what the client makes of a message 19.
func eventsOfMessage19(t *testing.T, welcome wire.Frame, eventType int32) []duel.Event {
	t.Helper()
	dialect, err := handshake.ClientDialect(welcome, true, discard)
	if err != nil {
		t.Fatal(err)
	}
	var messages []wire.Message
	for _, frame := range []wire.Frame{
		hackfestFrame(20, "", 1, 0),
		hackfestFrame(13, "Ann", 1),
		hackfestFrame(13, "Bob", 2),
		hackfestFrame(28, "", 1),
		hackfestFrame(19, "%S glares at %T.", eventType, 0, 2, 1),
	} {
		messages, err = dialect.Receive(frame)
		if err != nil {
			t.Fatal(err)
		}
	}
	var events []duel.Event
	for _, m := range messages {
		events = append(events, m.(wire.Event).Event)
	}
	return events
}

func TestAnotherServersEventTypesAreOnlyText(t *testing.T) {
	want := []duel.Event{duel.Noted{Text: "Bob glares at Ann."}}
	for eventType := range int32(12) {
		if got := eventsOfMessage19(t, hackfest.WelcomeFrame("Hello"), eventType); !reflect.DeepEqual(got, want) {
			t.Errorf("type %d gave %#v", eventType, got)
		}
	}
}

func TestOurOwnServersEventTypesCount(t *testing.T) {
	for eventType, want := range map[int32]duel.Event{
		2: duel.HistoryBroken{Wizard: 1},
		4: duel.Allied{Wizard: 2, With: 1},
	} {
		if got := eventsOfMessage19(t, handshake.WelcomeFrame(), eventType); len(got) != 1 || got[0] != want {
			t.Errorf("type %d gave %#v", eventType, got)
		}
	}
}

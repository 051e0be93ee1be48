package wire

import (
	"errors"
	"os"
	"reflect"
	"strings"
	"testing"

	"spellcast/duel"
)

func jsonFrame(text string) Frame { return Frame{Type: 100, Body: append([]byte(text), 0)} }

// publishedJSON returns an example of each shape of message that has been published.
// A line may be added to the file, but no line may ever be changed.
func publishedJSON(tb testing.TB) []string {
	tb.Helper()
	text, err := os.ReadFile("testdata/messages.jsonl")
	if err != nil {
		tb.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(text)), "\n")
}

func TestPublishedJSONIsReadWholeAndWrittenAlike(t *testing.T) {
	var sent Frame
	dialect := NewJSONDialect(func(f Frame) { sent = f })
	lines := publishedJSON(t)
	for _, line := range lines {
		got, err := dialect.Receive(jsonFrame(line))
		if err != nil || len(got) != 1 {
			t.Fatalf("%s: %v, %v", line, got, err)
		}
		if _, err := dialect.Send(got[0]); err != nil || !reflect.DeepEqual(sent, jsonFrame(line)) {
			t.Errorf("%s\nis written as\n%s, %v", line, sent.Body, err)
		}
	}
	published := strings.Join(lines, "\n")
	for name := range messageTypes {
		if !strings.Contains(published, `{"type":"`+name+`"`) {
			t.Errorf("testdata/messages.jsonl has no example of the message %q", name)
		}
	}
}

func TestJSONMeansWhatItSays(t *testing.T) {
	const castJSON = `{"type":"cast","caster":"w1","spell":"missile","subject":"m1","failure":"shield"}`
	cast := duel.Cast{Caster: 1, Spell: duel.Missile, Subject: 101, Failure: duel.Because(duel.Shield)}
	for text, want := range map[string][]Message{
		`{"type":"hello","name":"Ann","hat":"tall"}`:          {Hello{Name: "Ann"}},
		`{"type":"juggle"}`:                                   nil,
		`{"type":"event","seq":1,"event":{"type":"eclipse"}}`: nil,
		`{"type":"question","id":4,"ask":{"type":"riddle"}}`:  {Question{ID: 4}},
		`{"type":"answer","id":2}`:                            {Answer{ID: 2}},
		`{"type":"answer","id":2,"answer":{"targets":["W2","m3","nobody"]}}`: {
			Answer{ID: 2, Answer: &duel.Answer{Targets: []duel.ID{2, 103, 0}}},
		},
		`{"type":"event","seq":9,"event":` + castJSON + `}`: {Event{Seq: 9, Event: cast}},
	} {
		if got, err := (jsonDialect{}).Receive(jsonFrame(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", text, got, err)
		}
	}
}

func TestBadJSONIsMalformed(t *testing.T) {
	for _, text := range []string{
		``, `[1]`, `{"name":"Ann"}`, `{"type":"hello","name":7}`, `{"type":"event","seq":1}`,
		`{"type":"event","event":{"type":"rose","being":"w9"}}`,
	} {
		if _, err := (jsonDialect{}).Receive(jsonFrame(text)); !errors.Is(err, ErrMalformed) {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func FuzzJSON(f *testing.F) {
	for _, line := range publishedJSON(f) {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, text string) {
		messages, err := jsonDialect{}.Receive(jsonFrame(text))
		if err != nil && !errors.Is(err, ErrMalformed) {
			t.Fatal(err)
		}
		// No event that can be decoded may make a view panic.
		var view duel.View
		for _, e := range []duel.Event{duel.Started{Seats: make([]duel.Seat, 2)}, duel.TurnBegan{Turn: 1}} {
			_ = view.Apply(e)
		}
		for _, m := range messages {
			if event, ok := m.(Event); ok {
				_ = view.Apply(event.Event)
			}
		}
	})
}

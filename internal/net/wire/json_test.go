package wire

import (
	"errors"
	"os"
	"reflect"
	"strings"
	"testing"

	"spellcast/duel"
)

func jsonFrame(text string) Frame { return Frame{100, append([]byte(text), 0)} }

// testdata/messages.jsonl is what has been published: a line may be added, but none changed.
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
	d := jsonDialect{func(f Frame) { sent = f }}
	lines := publishedJSON(t)
	for _, line := range lines {
		got, err := d.Receive(jsonFrame(line))
		if err != nil || len(got) != 1 {
			t.Fatalf("%s: %v, %v", line, got, err)
		}
		if _, err := d.Send(got[0]); err != nil || !reflect.DeepEqual(sent, jsonFrame(line)) {
			t.Errorf("%s\nis written as\n%s, %v", line, sent.Body, err)
		}
	}
	published := strings.Join(lines, "\n")
	for name := range messages {
		if !strings.Contains(published, `{"type":"`+name+`"`) {
			t.Errorf("testdata/messages.jsonl has no example of the message %q", name)
		}
	}
}

func TestJSONMeansWhatItSays(t *testing.T) {
	for text, want := range map[string][]Message{
		`{"type":"hello","name":"Ann","hat":"tall"}`:          {Hello{Name: "Ann"}},
		`{"type":"juggle"}`:                                   nil,
		`{"type":"event","seq":1,"event":{"type":"eclipse"}}`: nil,
		`{"type":"question","id":4,"ask":{"type":"riddle"}}`:  {Question{ID: 4}},
		`{"type":"answer","id":2}`:                            {Answer{ID: 2}},
		`{"type":"answer","id":2,"answer":{"targets":["W2","m3","nobody"]}}`: {
			Answer{ID: 2, Answer: &duel.Answer{Targets: []duel.ID{2, 103, 0}}},
		},
		`{"type":"event","seq":9,"event":{"type":"cast","caster":"w1","spell":"missile","subject":"m1","failure":"shield"}}`: {
			Event{9, duel.Cast{Caster: 1, Spell: duel.Missile, Subject: 101, Failure: duel.Because(duel.Shield)}},
		},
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

func TestLaterQuestionsGetHalfTheTime(t *testing.T) {
	for turn, want := range map[float64]float64{0: 0, 4: 2, 10: 10, 16: 10, 60: 30} {
		if got := SecondsAllowed(duel.AskSpells{}, turn); got != want || SecondsAllowed(duel.AskCharmedGesture{}, turn) != turn {
			t.Errorf("a turn of %v gives %v, want %v", turn, got, want)
		}
	}
}

package hackfest

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/net/wire"
)

func discard(wire.Frame) {}

func FuzzPackets(f *testing.F) {
	for _, example := range examples {
		frame := encode(example.packet)
		f.Add(frame.Type, frame.Body)
	}
	f.Fuzz(func(t *testing.T, frameType int32, body []byte) {
		p, _ := decode(wire.Frame{Type: frameType, Body: body})
		if p == nil {
			return
		}
		if again, err := decode(encode(p)); err != nil || !reflect.DeepEqual(again, p) {
			t.Fatalf("%+v comes back as %+v, %v", p, again, err)
		}
	})
}

// pack writes each packet as a byte for its type, a byte for its length and its body.
// With no markers to get right, the fuzzer spends its time on what the packets say.
func pack(packets ...packet) []byte {
	var data []byte
	for _, p := range packets {
		f := encode(p)
		data = slices.Concat(data, []byte{byte(f.Type), byte(len(f.Body))}, f.Body)
	}
	return data
}

// unpack is the inverse of pack, and accepts any input.
func unpack(data []byte) []wire.Frame {
	var frames []wire.Frame
	for len(data) >= 2 {
		end := min(2+int(data[1]), len(data))
		frames = append(frames, wire.Frame{Type: int32(data[0]), Body: data[2:end]})
		data = data[end:]
	}
	return frames
}

// FuzzHackfestClient checks that the client's end gives only events that a view accepts,
// and only questions whose usual answers are legal.
func FuzzHackfestClient(f *testing.F) {
	opening := pack(
		&startGame{wizard: 1},
		&newPlayer{wizard: 1, name: "A"},
		&newPlayer{wizard: 2, name: "B"},
		&roundBegin{turn: 1},
		&newMonster{monster: 101, kind: 1, owner: 1, name: "G"},
	)
	closing := pack(&creatureState{records: []stateRecord{{being: 2, hp: 3, bits: 0x1010}}, closed: true})
	for _, example := range examples {
		f.Add(slices.Concat(opening, pack(example.packet), closing))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		dialect := NewClient(discard)
		var view duel.View
		for _, frame := range unpack(data) {
			messages, receiveErr := dialect.Receive(frame)
			for _, m := range messages {
				var err error
				switch m := m.(type) {
				case wire.Event:
					err = view.Apply(m.Event)
				case wire.Question:
					err = m.Ask.Check(m.Usual)
					_, _ = dialect.Send(wire.Answer{ID: m.ID, Answer: &m.Usual})
				}
				if err != nil {
					t.Fatalf("%+v: %v", m, err)
				}
			}
			if receiveErr != nil {
				return
			}
		}
	})
}

// publishedQuestions returns a question of each kind, from the published examples of the JSON dialect.
func publishedQuestions(tb testing.TB) []wire.Question {
	tb.Helper()
	text, err := os.ReadFile("../testdata/messages.jsonl")
	if err != nil {
		tb.Fatal(err)
	}
	dialect := wire.NewJSONDialect(discard)
	var questions []wire.Question
	for line := range strings.Lines(string(text)) {
		messages, err := dialect.Receive(wire.Frame{Type: wire.JSONFrameType, Body: []byte(line + "\x00")})
		if err != nil {
			tb.Fatal(err)
		}
		if q, ok := messages[0].(wire.Question); ok {
			questions = append(questions, q)
		}
	}
	return questions
}

// FuzzHackfestServer checks that the server's end gives only legal answers, whatever the client sends.
func FuzzHackfestServer(f *testing.F) {
	for _, example := range examples {
		f.Add(pack(example.packet, example.packet))
	}
	questions := publishedQuestions(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		dialect := NewServer(discard)
		for _, q := range questions {
			_, _ = dialect.Send(q)
		}
		for _, frame := range unpack(data) {
			messages, _ := dialect.Receive(frame)
			for _, m := range messages {
				answer, ok := m.(wire.Answer)
				if !ok {
					continue
				}
				q := questions[slices.IndexFunc(questions, func(q wire.Question) bool { return q.ID == answer.ID })]
				if err := q.Ask.Check(*answer.Answer); err != nil {
					t.Fatalf("%+v answers %+v: %v", answer.Answer, q, err)
				}
			}
		}
	})
}

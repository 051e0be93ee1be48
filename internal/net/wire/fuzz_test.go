package wire

import (
	"bytes"
	"errors"
	"io"
	"reflect"
	"slices"
	"testing"

	"spellcast/duel"
)

func FuzzFrames(f *testing.F) {
	for _, w := range written {
		f.Add(append([]byte("noise"), encode(w.packet).Bytes()...))
	}
	f.Fuzz(func(t *testing.T, stream []byte) {
		for reader := NewReader(bytes.NewReader(stream), MaxFromClient); ; {
			frame, err := reader.Read()
			if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, ErrMalformed) {
				return
			}
			if err != nil || !bytes.Contains(stream, frame.Bytes()) {
				t.Fatalf("read %+v, %v", frame, err)
			}
		}
	})
}

func FuzzPackets(f *testing.F) {
	for _, w := range written {
		f.Add(encode(w.packet).Type, encode(w.packet).Body)
	}
	f.Fuzz(func(t *testing.T, number int32, body []byte) {
		p, _ := decode(Frame{number, body})
		if p == nil {
			return
		}
		if again, err := decode(encode(p)); err != nil || !reflect.DeepEqual(again, p) {
			t.Fatalf("%+v comes back as %+v, %v", p, again, err)
		}
	})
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
		// Whatever it says must be safe to fold into a view.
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

// squeeze writes packets without their framing, so that the fuzzer spends its time on what they say.
func squeeze(packets ...packet) (data []byte) {
	for _, p := range packets {
		f := encode(p)
		data = slices.Concat(data, []byte{byte(f.Type), byte(len(f.Body))}, f.Body)
	}
	return data
}

func unsqueeze(data []byte) (frames []Frame) {
	for len(data) >= 2 {
		n := min(int(data[1]), len(data)-2)
		frames, data = append(frames, Frame{int32(data[0]), data[2 : 2+n]}), data[2+n:]
	}
	return frames
}

func FuzzHackfestClient(f *testing.F) {
	opening := []packet{&startGame{1, 0}, &newPlayer{1, "A"}, &newPlayer{2, "B"}, &roundBegin{1}, &newMonster{101, 1, 1, "G"}}
	for _, w := range written {
		f.Add(squeeze(append(slices.Clip(opening), w.packet, &creatureState{[][3]int32{{2, 3, 0x1010}}, true})...))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		client := &hackfestClient{out: func(Frame) {}}
		var view duel.View
		for _, frame := range unsqueeze(data) {
			messages, fault := client.Receive(frame)
			for _, m := range messages {
				var err error
				switch m := m.(type) {
				case Event:
					err = view.Apply(m.Event)
				case Question:
					err = m.Ask.Check(m.Usual)
					_, _ = client.Send(Answer{ID: m.ID, Answer: &m.Usual})
				}
				if err != nil {
					t.Fatalf("%+v: %v", m, err)
				}
			}
			if fault != nil {
				return
			}
		}
	})
}

func FuzzHackfestServer(f *testing.F) {
	for _, w := range written {
		f.Add(squeeze(w.packet, w.packet))
	}
	var open []Question
	for _, line := range publishedJSON(f) {
		messages, _ := jsonDialect{}.Receive(jsonFrame(line))
		if q, ok := messages[0].(Question); ok {
			open = append(open, q)
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		server := &hackfestServer{out: func(Frame) {}}
		for _, q := range open {
			_, _ = server.Send(q)
		}
		for _, frame := range unsqueeze(data) {
			messages, _ := server.Receive(frame)
			for _, m := range messages {
				if a, ok := m.(Answer); ok {
					q := open[slices.IndexFunc(open, func(q Question) bool { return q.ID == a.ID })]
					if err := q.Ask.Check(*a.Answer); err != nil {
						t.Fatalf("%+v answers %+v: %v", a.Answer, q, err)
					}
				}
			}
		}
	})
}

package wire

import (
	"encoding/json"

	"spellcast/internal/game/dueljson"
)

var messages = dueljson.Union[Message]{
	"hello":     Hello{},
	"list":      List{},
	"answer":    Answer{},
	"take-back": TakeBack{},
	"say":       Say{},
	"resign":    Resign{},
	"rematch":   Rematch{},
	"leave":     Leave{},
	"ping":      Ping{},
	"pong":      Pong{},
	"refused":   Refused{},
	"tables":    Tables{},
	"seated":    Seated{},
	"caught-up": CaughtUp{},
	"table":     Table{},
	"event":     Event{},
	"question":  Question{},
	"rejected":  Rejected{},
	"expired":   Expired{},
	"chat":      Chat{},
	"notice":    Notice{},
	"record":    Record{},
}

type jsonDialect struct{ out func(Frame) }

func (d jsonDialect) Send(m Message) ([]Message, error) {
	text, err := messages.Marshal(m)
	if err == nil {
		d.out(encode(&jsonText{string(text)}))
	}
	return nil, err
}

func (jsonDialect) Receive(f Frame) ([]Message, error) {
	p, err := decode(f)
	carrier, ok := p.(*jsonText)
	if !ok {
		return nil, err
	}
	m, err := messages.Unmarshal([]byte(carrier.text))
	if err != nil {
		return nil, malformed("bad JSON: " + err.Error())
	}
	if event, ok := m.(Event); m == nil || ok && event.Event == nil {
		return nil, nil
	}
	return []Message{m}, nil
}

type eventJSON struct {
	Seq   int             `json:"seq"`
	Event json.RawMessage `json:"event"`
}

// MarshalJSON implements [json.Marshaler].
func (m Event) MarshalJSON() ([]byte, error) {
	event, err := dueljson.MarshalEvent(m.Event)
	if err != nil {
		return nil, err
	}
	return json.Marshal(eventJSON{m.Seq, event})
}

// UnmarshalJSON implements [json.Unmarshaler].
func (m *Event) UnmarshalJSON(data []byte) (err error) {
	var raw eventJSON
	if err = json.Unmarshal(data, &raw); err == nil {
		m.Seq = raw.Seq
		m.Event, err = dueljson.UnmarshalEvent(raw.Event)
	}
	return err
}

// MarshalJSON implements [json.Marshaler].
func (m Question) MarshalJSON() ([]byte, error) { return dueljson.Question(m).MarshalJSON() }

// UnmarshalJSON implements [json.Unmarshaler].
func (m *Question) UnmarshalJSON(data []byte) error {
	return (*dueljson.Question)(m).UnmarshalJSON(data)
}

// UnmarshalJSON implements [json.Unmarshaler].
func (m *Answer) UnmarshalJSON(data []byte) error { return (*dueljson.Answer)(m).UnmarshalJSON(data) }

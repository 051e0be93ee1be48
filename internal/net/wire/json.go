package wire

import (
	"bytes"
	"encoding/json"
	"fmt"

	"spellcast/internal/game/dueljson"
	"spellcast/internal/sys/safetext"
)

// The types of frame in the JSON dialect.
const (
	// JSONFrameType is the type of every frame but a [Club]. The body is one JSON object, followed by a NUL.
	JSONFrameType = 100
	// ClubFrameType is the type of a frame that holds the Body of a [Club], and nothing else.
	ClubFrameType = 101
)

// messageTypes maps the "type" field of a JSON object to the message that the object holds.
var messageTypes = dueljson.Union[Message]{
	"hello":        Hello{},
	"list":         List{},
	"answer":       Answer{},
	"take-back":    TakeBack{},
	"say":          Say{},
	"resign":       Resign{},
	"rematch":      Rematch{},
	"begin":        Begin{},
	"seat-bot":     SeatBot{},
	"remove":       Remove{},
	"mute":         Mute{},
	"close":        Close{},
	"stop-waiting": StopWaiting{},
	"leave":        Leave{},
	"ping":         Ping{},
	"pong":         Pong{},
	"refused":      Refused{},
	"tables":       Tables{},
	"seated":       Seated{},
	"caught-up":    CaughtUp{},
	"table":        Table{},
	"event":        Event{},
	"question":     Question{},
	"rejected":     Rejected{},
	"saved":        Saved{},
	"expired":      Expired{},
	"chat":         Chat{},
	"notice":       Notice{},
	"record":       Record{},
}

// jsonDialect sends each message as one frame. It is the same at both ends of a connection.
type jsonDialect struct {
	write func(Frame)
}

// NewJSONDialect returns the JSON dialect, for either end of a connection. It passes outgoing frames to write.
func NewJSONDialect(write func(Frame)) Dialect {
	return jsonDialect{write: write}
}

// Capabilities implements [Dialect].
func (jsonDialect) Capabilities() Capabilities {
	return Capabilities{
		Lobby: true, Resume: true, Chat: true, Resign: true, Rematch: true, QuestionIDs: true, RuleSets: true,
	}
}

// Send implements [Dialect].
func (d jsonDialect) Send(m Message) ([]Message, error) {
	if club, ok := m.(Club); ok {
		d.write(Frame{Type: ClubFrameType, Body: club.Body})
		return nil, nil
	}
	text, err := messageTypes.Marshal(m)
	if err != nil {
		return nil, err
	}
	d.write(Frame{Type: JSONFrameType, Body: append(text, 0)})
	return nil, nil
}

// Receive implements [Dialect]. It skips frames, messages and events of unknown types, which a later version may send.
func (jsonDialect) Receive(f Frame) ([]Message, error) {
	if f.Type == ClubFrameType {
		return []Message{Club{Body: f.Body}}, nil
	}
	if f.Type != JSONFrameType {
		return nil, nil
	}
	text, _, terminated := bytes.Cut(f.Body, []byte{0})
	if !terminated {
		return nil, ShortBodyError(f)
	}
	m, err := messageTypes.Unmarshal([]byte(safetext.Decode(text)))
	if err != nil {
		return nil, Malformedf("bad JSON: %v", err)
	}
	if m == nil {
		return nil, nil
	}
	if event, ok := m.(Event); ok && event.Event == nil {
		return nil, nil
	}
	return []Message{m}, nil
}

// eventJSON is the JSON form of an [Event], whose Event field is an interface and so needs a type tag of its own.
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
	return fmt.Appendf(nil, `{"seq":%d,"event":%s}`, m.Seq, event), nil
}

// UnmarshalJSON implements [json.Unmarshaler].
func (m *Event) UnmarshalJSON(data []byte) error {
	var raw eventJSON
	if err := json.Unmarshal(data, &raw); err != nil {
		return err
	}
	event, err := dueljson.UnmarshalEvent(raw.Event)
	if err != nil {
		return err
	}
	*m = Event{Seq: raw.Seq, Event: event}
	return nil
}

// MarshalJSON implements [json.Marshaler].
func (m Question) MarshalJSON() ([]byte, error) { return dueljson.Question(m).MarshalJSON() }

// UnmarshalJSON implements [json.Unmarshaler].
func (m *Question) UnmarshalJSON(data []byte) error {
	return (*dueljson.Question)(m).UnmarshalJSON(data)
}

// UnmarshalJSON implements [json.Unmarshaler].
func (m *Answer) UnmarshalJSON(data []byte) error { return (*dueljson.Answer)(m).UnmarshalJSON(data) }

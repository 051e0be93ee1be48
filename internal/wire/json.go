package wire

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"spellcast/duel"
)

// A family names the concrete types of an interface, for the "type" of a JSON object.
type family[T comparable] map[string]T

var messages = family[Message]{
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

var events = family[duel.Event]{
	"started":        duel.Started{},
	"turn-began":     duel.TurnBegan{},
	"gestured":       duel.Gestured{},
	"cast":           duel.Cast{},
	"banked":         duel.Banked{},
	"bank-emptied":   duel.BankEmptied{},
	"summoned":       duel.Summoned{},
	"master-changed": duel.MasterChanged{},
	"allied":         duel.Allied{},
	"enchanted":      duel.Enchanted{},
	"disenchanted":   duel.Disenchanted{},
	"history-broken": duel.HistoryBroken{},
	"storm-hit":      duel.StormHit{},
	"attacked":       duel.Attacked{},
	"health-changed": duel.HealthChanged{},
	"fell":           duel.Fell{},
	"rose":           duel.Rose{},
	"forfeited":      duel.Forfeited{},
	"turn-ended":     duel.TurnEnded{},
	"ended":          duel.Ended{},
	"noted":          duel.Noted{},
}

var asks = family[duel.Ask]{
	"gestures":        duel.AskGestures{},
	"charmed-gesture": duel.AskCharmedGesture{},
	"spells":          duel.AskSpells{},
	"release":         duel.AskRelease{},
	"bank":            duel.AskBank{},
	"extend":          duel.AskExtend{},
	"subjects":        duel.AskSubjects{},
	"element":         duel.AskElement{},
	"hand":            duel.AskHand{},
	"victims":         duel.AskVictims{},
}

func (f family[T]) marshal(v T) (json.RawMessage, error) {
	fields, err := json.Marshal(v)
	if err != nil {
		return nil, err
	}
	for name, example := range f {
		if reflect.TypeOf(example) == reflect.TypeOf(v) {
			if string(fields) == "{}" {
				return fmt.Appendf(nil, `{"type":%q}`, name), nil
			}
			return fmt.Appendf(nil, `{"type":%q,%s`, name, fields[1:]), nil
		}
	}
	return nil, fmt.Errorf("%T has no name in the JSON dialect", v)
}

// unmarshal returns nil for a type that it does not know.
func (f family[T]) unmarshal(data json.RawMessage) (v T, err error) {
	var head struct {
		Type string `json:"type"`
	}
	if err := json.Unmarshal(data, &head); err != nil {
		return v, err
	}
	if head.Type == "" {
		return v, errors.New(`an object has no "type"`)
	}
	example, known := f[head.Type]
	if !known {
		return v, nil
	}
	fresh := reflect.New(reflect.TypeOf(example))
	if err := json.Unmarshal(data, fresh.Interface()); err != nil {
		return v, err
	}
	v, _ = reflect.TypeAssert[T](fresh.Elem())
	return v, nil
}

// MarshalEvent returns an event as the JSON dialect writes it.
func MarshalEvent(e duel.Event) (json.RawMessage, error) { return events.marshal(e) }

// UnmarshalEvent reads what MarshalEvent returns. An event of a later version is nil.
func UnmarshalEvent(data json.RawMessage) (duel.Event, error) { return events.unmarshal(data) }

type jsonDialect struct{ out func(Frame) }

func (d jsonDialect) Send(m Message) ([]Message, error) {
	text, err := messages.marshal(m)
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
	m, err := messages.unmarshal([]byte(carrier.text))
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
	event, err := events.marshal(m.Event)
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
		m.Event, err = events.unmarshal(raw.Event)
	}
	return err
}

type questionJSON struct {
	ID      int             `json:"id"`
	Ask     json.RawMessage `json:"ask"`
	Usual   duel.Answer     `json:"usual"`
	Seconds float64         `json:"seconds,omitzero"`
}

// MarshalJSON implements [json.Marshaler].
func (m Question) MarshalJSON() ([]byte, error) {
	ask, err := asks.marshal(m.Ask)
	if err != nil {
		return nil, err
	}
	return json.Marshal(questionJSON{m.ID, ask, m.Usual, m.Seconds})
}

// UnmarshalJSON implements [json.Unmarshaler].
func (m *Question) UnmarshalJSON(data []byte) (err error) {
	var raw questionJSON
	if err = json.Unmarshal(data, &raw); err == nil {
		*m = Question{ID: raw.ID, Usual: raw.Usual, Seconds: raw.Seconds}
		m.Ask, err = asks.unmarshal(raw.Ask)
	}
	return err
}

// UnmarshalJSON implements [json.Unmarshaler]. A wrong word in the answer
// itself is a Fault, which costs the client a rejection and not his connection.
func (m *Answer) UnmarshalJSON(data []byte) error {
	var raw struct {
		ID     int             `json:"id"`
		Answer json.RawMessage `json:"answer"`
	}
	if err := json.Unmarshal(data, &raw); err != nil {
		return err
	}
	if *m = (Answer{ID: raw.ID}); raw.Answer != nil {
		m.Fault = json.Unmarshal(raw.Answer, &m.Answer)
	}
	return nil
}

package dueljson

import (
	"encoding/json"

	"spellcast/duel"
)

var asks = Union[duel.Ask]{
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

// Question is a [duel.Question] with a JSON form. Its Ask is nil if that is of a kind from a later version.
type Question duel.Question

// Answer is the reply to the question with that ID.
type Answer struct {
	ID int `json:"id"`
	// Answer is nil for the usual one.
	Answer *duel.Answer `json:"answer,omitempty"`
	// Err says why an answer could not be read. It does not travel.
	Err error `json:"-"`
}

type questionJSON struct {
	ID      int             `json:"id"`
	Ask     json.RawMessage `json:"ask"`
	Usual   duel.Answer     `json:"usual"`
	Seconds float64         `json:"seconds,omitzero"`
}

// MarshalJSON implements [json.Marshaler].
func (m Question) MarshalJSON() ([]byte, error) {
	ask, err := asks.Marshal(m.Ask)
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
		m.Ask, err = asks.Unmarshal(raw.Ask)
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
		m.Err = json.Unmarshal(raw.Answer, &m.Answer)
	}
	return nil
}

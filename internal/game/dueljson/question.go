package dueljson

import (
	"encoding/json"

	"spellcast/duel"
)

// askTypes gives the JSON name of each kind of question.
var askTypes = Union[duel.Ask]{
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

// Question is a [duel.Question] with a JSON form. Unmarshalling leaves Ask nil if the question is of a kind from a
// later version.
type Question duel.Question

// questionJSON is the JSON form of a Question.
type questionJSON struct {
	ID      int             `json:"id"`
	Ask     json.RawMessage `json:"ask"`
	Usual   duel.Answer     `json:"usual"`
	Seconds float64         `json:"seconds,omitzero"`
}

// MarshalJSON implements [json.Marshaler].
func (q Question) MarshalJSON() ([]byte, error) {
	ask, err := askTypes.Marshal(q.Ask)
	if err != nil {
		return nil, err
	}
	return json.Marshal(questionJSON{ID: q.ID, Ask: ask, Usual: q.Usual, Seconds: q.Seconds})
}

// UnmarshalJSON implements [json.Unmarshaler].
func (q *Question) UnmarshalJSON(data []byte) error {
	var raw questionJSON
	if err := json.Unmarshal(data, &raw); err != nil {
		return err
	}
	ask, err := askTypes.Unmarshal(raw.Ask)
	*q = Question{ID: raw.ID, Ask: ask, Usual: raw.Usual, Seconds: raw.Seconds}
	return err
}

// Answer is the reply to a [Question].
type Answer struct {
	// ID is the ID of the question.
	ID int `json:"id"`
	// Answer is nil for the question's usual answer.
	Answer *duel.Answer `json:"answer,omitempty"`
	// Plan, unless it is nil, decides the wizard's later questions in this set of gestures.
	Plan *duel.Plan `json:"plan,omitempty"`
	// Late is true if the client has answered for a player who ran out of time.
	Late bool `json:"late,omitzero"`
	// Err says why the "answer" or the "plan" field could not be unmarshalled. It is not part of the JSON form.
	Err error `json:"-"`
}

// UnmarshalJSON implements [json.Unmarshaler]. An invalid answer or plan is reported in a.Err instead of being
// returned, so that a server can reject the answer without closing the client's connection.
func (a *Answer) UnmarshalJSON(data []byte) error {
	var raw struct {
		ID     int             `json:"id"`
		Answer json.RawMessage `json:"answer"`
		Plan   json.RawMessage `json:"plan"`
		Late   bool            `json:"late"`
	}
	if err := json.Unmarshal(data, &raw); err != nil {
		return err
	}
	*a = Answer{ID: raw.ID, Late: raw.Late}
	if raw.Answer != nil {
		a.Err = json.Unmarshal(raw.Answer, &a.Answer)
	}
	if raw.Plan != nil && a.Err == nil {
		a.Err = json.Unmarshal(raw.Plan, &a.Plan)
	}
	return nil
}

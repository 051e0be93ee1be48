package external

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"spellcast/botkit"
	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/game/dueljson"
	"spellcast/internal/game/spells"
	"spellcast/internal/sys/safetext"
)

const (
	// MaxLine is the most bytes in the line of an answer.
	MaxLine = 64 << 10
	// maxTargetCombinations is the most combinations of targets that a request lists.
	maxTargetCombinations = 500
	// maxQuotedLine and maxQuotedReason limit how much of a garbled line, or of why an answer is illegal, is logged.
	maxQuotedLine, maxQuotedReason = 60, 200

	byteOrderMark = "\ufeff"
)

// A request is the line that puts a question to a program.
type request struct {
	Question  dueljson.Question `json:"question"`
	Legal     []json.RawMessage `json:"legal"`
	View      *duel.View        `json:"view"`
	Prospects prospectsByWizard `json:"prospects"`
	Spells    []botkit.Spell    `json:"spells,omitzero"`
}

// prospectsByWizard holds the prospects of both hands of every wizard in a view.
type prospectsByWizard map[duel.ID][]botkit.Prospect

// prospectsIn returns the prospects in a view. It leaves out those that the view is too odd to give, as a view from
// another program's server may be.
func prospectsIn(view *duel.View) prospectsByWizard {
	all := prospectsByWizard{}
	for _, wizard := range view.Wizards() {
		if prospects, err := botkit.Prospects(view, wizard.ID); err == nil {
			all[wizard.ID] = prospects
		}
	}
	return all
}

// encodeRequest returns the line for a question, with its newline, and with the spell table if that is wanted.
func encodeRequest(view *duel.View, q duel.Question, withSpells bool) ([]byte, error) {
	r := request{Question: dueljson.Question(q), Legal: encodeLegalAnswers(q), View: view, Prospects: prospectsIn(view)}
	if withSpells {
		table, err := botkit.Spells(view.Rules)
		if err != nil {
			return nil, err
		}
		r.Spells = table
	}
	return encodeLine(r)
}

// encodeLine returns the JSON of a message for a program, with a newline.
func encodeLine[M request | simulationReply](message M) ([]byte, error) {
	line, err := json.Marshal(message)
	if err != nil {
		return nil, err
	}
	return append(line, '\n'), nil
}

// trimLine returns a program's line without any byte order mark, and without the space around it.
func trimLine(line []byte) []byte {
	return bytes.TrimSpace(bytes.TrimPrefix(line, []byte(byteOrderMark)))
}

// isEarlier reports whether an ID is that of a question which came before another question.
func isEarlier(id int, q duel.Question) bool { return id > 0 && id < q.ID }

// encodeLegalAnswers returns the JSON of each legal answer to a question.
func encodeLegalAnswers(q duel.Question) []json.RawMessage {
	var encoded []json.RawMessage
	for _, answer := range spells.LegalAnswers(q, maxTargetCombinations) {
		text, _ := json.Marshal(answer) // Every answer can be encoded.
		if string(text) == `{}` {
			text = []byte(explicitZeroAnswer(q.Ask))
		}
		encoded = append(encoded, text)
	}
	return encoded
}

// explicitZeroAnswer returns the JSON of the zero answer to an ask with its one field written out. That field would
// otherwise be omitted, and the zero answer would not have the same shape as the other legal answers.
func explicitZeroAnswer(ask duel.Ask) string {
	switch ask.(type) {
	case duel.AskGestures:
		return `{"gestures":{"left":"-","right":"-"}}`
	case duel.AskCharmedGesture:
		return `{"gesture":"-"}`
	case duel.AskRelease:
		return `{"release":false}`
	case duel.AskBank:
		return `{"hand":"none"}`
	default:
		return `{}`
	}
}

// errSkipLine means that a line does not answer the open question, and is no mistake, so the answer is still to come.
var errSkipLine = errors.New("the line does not answer this question")

// An earlierAnswerError is the errSkipLine of an answer that has the id of an earlier question.
type earlierAnswerError struct{ id int }

func (e earlierAnswerError) Error() string { return fmt.Sprint("the line answers question ", e.id) }
func (earlierAnswerError) Unwrap() error   { return errSkipLine }

// decodeReply returns the legal answer to a question that a line holds. Its error is errSkipLine or a *badAnswerError.
func decodeReply(line []byte, q duel.Question) (duel.Answer, error) {
	if len(line) > MaxLine {
		return duel.Answer{}, garbledAnswer(fmt.Sprintf("its line is over %d bytes", MaxLine))
	}
	line = trimLine(line)
	if len(line) == 0 {
		return duel.Answer{}, errSkipLine
	}
	var reply dueljson.Answer
	err := json.Unmarshal(line, &reply)
	if err == nil && isEarlier(reply.ID, q) {
		return duel.Answer{}, earlierAnswerError{id: reply.ID}
	}
	if err == nil && reply.ID > q.ID {
		return duel.Answer{}, garbledAnswer(describeWrongID(reply.ID, q))
	}
	if err != nil || reply.ID != q.ID || reply.Answer == nil && reply.Err == nil {
		quoted := safetext.Truncate(string(line), maxQuotedLine)
		reason := fmt.Sprintf(`%s is not of the form {"id": %d, "answer": {...}}`, quoted, q.ID)
		return duel.Answer{}, garbledAnswer(reason)
	}
	if reply.Err != nil {
		return duel.Answer{}, illegalAnswer(describeJSONError(reply.Err, "answer"))
	}
	if err := rejectUnknownKeys(line); err != nil {
		return duel.Answer{}, illegalAnswer(err)
	}
	if err := q.Ask.Check(*reply.Answer); err != nil {
		return duel.Answer{}, illegalAnswer(err)
	}
	return *reply.Answer, nil
}

// rejectUnknownKeys returns an error if the answer in a line has a misspelt key, which would otherwise pass for a
// decision to do nothing. It allows unknown keys outside the answer.
func rejectUnknownKeys(line []byte) error {
	var reply struct{ Answer json.RawMessage }
	if err := json.Unmarshal(line, &reply); err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(reply.Answer))
	decoder.DisallowUnknownFields()
	return decoder.Decode(&duel.Answer{})
}

// A badAnswerError reports one answer that is replaced by the usual answer. The program plays on after it.
type badAnswerError struct {
	// count has a 1 for the kind of bad answer.
	count   bot.BadAnswers
	message string
	// wrongIDReason is empty unless the answer is late because the program has repeated an earlier answer's id.
	wrongIDReason string
}

func (e *badAnswerError) Error() string { return e.message }

// describeJSONError rewords an error about a value of the wrong type, so that it names a key instead of a Go type.
// The outer key is that of the whole value that was decoded.
func describeJSONError(err error, outerKey string) error {
	if wrongType, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%q cannot hold this %s", cmp.Or(wrongType.Field, outerKey), wrongType.Value)
	}
	return err
}

func describeWrongID(id int, q duel.Question) string {
	return fmt.Sprintf("it answered with the id %d, but the question's id was %d", id, q.ID)
}

// lateAnswer returns the error for a question whose time has run out. The wrongIDReason may be empty.
func lateAnswer(timeout time.Duration, wrongIDReason string) error {
	reason := cmp.Or(wrongIDReason, fmt.Sprintf("none came in %v", timeout))
	message := "an answer was late: " + reason
	return &badAnswerError{count: bot.BadAnswers{Late: 1}, message: message, wrongIDReason: wrongIDReason}
}

func garbledAnswer(reason string) error {
	return &badAnswerError{count: bot.BadAnswers{Garbled: 1}, message: "an answer was garbled: " + reason}
}

func illegalAnswer(cause error) error {
	message := "an answer was illegal: " + safetext.Truncate(cause.Error(), maxQuotedReason)
	return &badAnswerError{count: bot.BadAnswers{Illegal: 1}, message: message}
}

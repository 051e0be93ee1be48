package external

// This file answers a program's requests for simulations.

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"spellcast/botkit"
	"spellcast/duel"
	"spellcast/internal/sys/safetext"
)

const (
	// maxSimulations is the most simulations that a program may ask for during one question.
	maxSimulations = 1000
	// maxSimulatedSets is the most sets of gestures in one simulation.
	maxSimulatedSets = 16
)

// A simulationRequest is a line in which a program asks for a simulation. Its fields are decoded one by one, so that a
// mistake in any of them can be reported to the program.
type simulationRequest struct {
	ID       json.RawMessage `json:"id"`
	Tag      json.RawMessage `json:"tag"`
	Simulate json.RawMessage `json:"simulate"`
	// Answer is set in a line that is an answer, whatever other keys that line has.
	Answer json.RawMessage `json:"answer"`
}

// simulationArgs is the value of a request's "simulate" key.
type simulationArgs struct {
	Sets []botkit.Moves `json:"sets"`
	Seed uint64         `json:"seed"`
}

// A simulationReply is the line that answers a simulationRequest. It has either an outcome or an error.
type simulationReply struct {
	ID      int                `json:"id"`
	Tag     *int64             `json:"tag,omitempty"`
	Outcome *simulationOutcome `json:"outcome,omitempty"`
	Error   string             `json:"error,omitempty"`
}

// A simulationOutcome is an outcome with the prospects in its view.
type simulationOutcome struct {
	botkit.Outcome
	Prospects prospectsByWizard `json:"prospects"`
}

// decodeSimulationRequest returns the request in a program's line. It reports false if the line is anything else.
func decodeSimulationRequest(line []byte) (simulationRequest, bool) {
	var request simulationRequest
	if len(line) > MaxLine || json.Unmarshal(trimLine(line), &request) != nil {
		return simulationRequest{}, false
	}
	return request, request.Simulate != nil && request.Answer == nil
}

// questionID returns the ID of the question that the request belongs to, or 0 if it names none.
func (r simulationRequest) questionID() int {
	var id int
	_ = json.Unmarshal(r.ID, &id) // An error leaves the ID at 0.
	return id
}

// encodeSimulationReply runs a simulation for the open question, and returns the line of the reply, with its newline.
func encodeSimulationReply(request simulationRequest, view *duel.View, questionID int) ([]byte, error) {
	reply := simulationReply{ID: questionID}
	var tag *int64
	var err error
	switch {
	case request.Tag != nil && json.Unmarshal(request.Tag, &tag) != nil:
		err = errors.New(`"tag" must be a whole number`)
	case request.questionID() != questionID:
		reply.Tag = tag
		err = fmt.Errorf(`"id" must be %d, that of the open question`, questionID)
	default:
		reply.Tag = tag
		reply.Outcome, err = simulate(request.Simulate, view)
	}
	if err != nil {
		reply.Error = safetext.Truncate(err.Error(), maxQuotedReason)
	}
	return encodeLine(reply)
}

// simulate plays the simulation that the value of a request's "simulate" key describes.
func simulate(text json.RawMessage, view *duel.View) (*simulationOutcome, error) {
	var args simulationArgs
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&args); err != nil {
		return nil, describeJSONError(err, "simulate")
	}
	if n := len(args.Sets); n < 1 || n > maxSimulatedSets {
		return nil, fmt.Errorf(`"sets" must list 1 to %d sets of gestures, not %d`, maxSimulatedSets, n)
	}
	outcome, err := botkit.Simulate(view, args.Seed, args.Sets...)
	if err != nil {
		return nil, err
	}
	return &simulationOutcome{Outcome: outcome, Prospects: prospectsIn(outcome.View)}, nil
}

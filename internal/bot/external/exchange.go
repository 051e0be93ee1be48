package external

import (
	"context"
	"errors"
	"fmt"
	"time"

	"spellcast/duel"
)

// An exchange is the lines that pass to and from a program while one question is open: the question, any requests for
// simulations with their replies, and the answer.
//
// An exchange reads nothing while a reply waits to be sent, so it never holds more than one. It drops that reply when
// the time runs out, and ignores a request about an earlier question, so no reply ever follows a later question.
type exchange struct {
	conn     Conn
	view     *duel.View
	question duel.Question
	// lastAnsweredID is the ID of the latest question to which the program has given a legal answer in time.
	// An answer that repeats it is a mistake, while an answer to a later question is merely late.
	lastAnsweredID int
	// unsent is the line that waits to be sent, or nil. At first it is the question's line.
	unsent []byte
	// isAsked says that the question's line has been sent.
	isAsked bool
	// simulations counts the requests for simulations.
	simulations int
}

// run sends the question, and waits for a line that answers it.
func (e *exchange) run(ctx context.Context, timeout time.Duration) (duel.Answer, error) {
	timer := time.NewTimer(timeout)
	defer timer.Stop()
	var wrongIDReason string
	for {
		input, output := e.conn.Input(), e.conn.Output()
		if e.unsent == nil {
			input = nil
		} else if e.isAsked {
			output = nil
		}
		select {
		case input <- e.unsent:
			e.unsent = nil
			e.isAsked = true
		case line, open := <-output:
			if !open {
				return duel.Answer{}, e.conn.Err()
			}
			answer, err := e.receive(line)
			if !errors.Is(err, errSkipLine) {
				return answer, err
			}
			if earlier, ok := errors.AsType[earlierAnswerError](err); ok && earlier.id <= e.lastAnsweredID {
				wrongIDReason = describeWrongID(earlier.id, e.question)
			}
		case <-timer.C:
			return duel.Answer{}, lateAnswer(timeout, wrongIDReason)
		case <-ctx.Done():
			return duel.Answer{}, ctx.Err()
		}
	}
}

// receive returns the answer in one of the program's lines. Its error is errSkipLine if the answer is still to come.
func (e *exchange) receive(line []byte) (duel.Answer, error) {
	if !e.isAsked {
		return duel.Answer{}, errSkipLine // What the program writes before it is asked is not an answer.
	}
	request, isRequest := decodeSimulationRequest(line)
	if !isRequest {
		return decodeReply(line, e.question)
	}
	if isEarlier(request.questionID(), e.question) {
		return duel.Answer{}, errSkipLine
	}
	e.simulations++
	if e.simulations > maxSimulations {
		return duel.Answer{}, garbledAnswer(fmt.Sprintf("the program asked for over %d simulations", maxSimulations))
	}
	reply, err := encodeSimulationReply(request, e.view, e.question.ID)
	if err != nil {
		return duel.Answer{}, err
	}
	e.unsent = reply
	return duel.Answer{}, errSkipLine
}

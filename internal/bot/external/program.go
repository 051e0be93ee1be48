// Package external lets another program play as a bot. It runs a command, with no shell, and puts each question to it
// as a line of JSON. docs/bots.md describes the protocol.
package external

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"spellcast/duel"
	"spellcast/internal/bot"
)

const (
	// startupTime is the extra time that a program has for its first answer.
	startupTime = 10 * time.Second
	// clockShare is the part of a question's time that a program may use.
	clockShare = 0.9
)

// A Program is a [bot.Bot] that asks an external program. The program is started by the first question.
type Program struct {
	Command Command
	// MoveTime is how long the program has for each answer.
	MoveTime time.Duration
	// Stderr receives the program's standard error, and a line from Spellcast on each failure. It may be nil.
	Stderr io.Writer

	process    *process
	log        lockedWriter
	badAnswers bot.BadAnswers
}

// Answer asks the program. It replaces a late, illegal or garbled answer by the usual answer.
// An error means that the program could not be started or has ended, or that the context has ended.
func (p *Program) Answer(ctx context.Context, view *duel.View, q duel.Question) (duel.Answer, error) {
	answer, err := p.ask(ctx, view, q)
	if err == nil {
		return answer, nil
	}
	if ctx.Err() != nil {
		return q.Usual, err
	}
	if bad, ok := errors.AsType[*badAnswerError](err); ok {
		p.logError(view, err)
		p.badAnswers.Add(bad.count)
		return q.Usual, nil
	}
	p.Close() // Closing first puts the end of the program's standard error before Spellcast's remark.
	p.logError(view, err)
	return q.Usual, err
}

func (p *Program) logError(view *duel.View, err error) {
	_, _ = fmt.Fprintf(&p.log, "spellcast: in turn %d, %v\n", view.Now().Turn, err)
}

// ask starts the program if it is not running, and returns its answer to a question.
// If the program survives but gives no legal answer in time, the error is a *badAnswerError.
func (p *Program) ask(ctx context.Context, view *duel.View, q duel.Question) (duel.Answer, error) {
	timeout := p.MoveTime
	if q.Seconds > 0 {
		timeout = min(timeout, time.Duration(q.Seconds*clockShare*float64(time.Second)))
	}
	q.Seconds = timeout.Seconds()
	if p.process == nil {
		p.log.dst = p.Stderr
		started, err := startProcess(p.Command, &p.log)
		if err != nil {
			return duel.Answer{}, err
		}
		p.process = started
		timeout += startupTime
	}
	line, err := encodeRequest(view, q)
	if err != nil {
		return duel.Answer{}, err
	}
	return p.exchange(ctx, line, q, timeout)
}

// exchange sends the line of a question to the program, and waits for a line that answers it.
func (p *Program) exchange(
	ctx context.Context, request []byte, q duel.Question, timeout time.Duration,
) (duel.Answer, error) {
	timer := time.NewTimer(timeout)
	defer timer.Stop()
	input := p.process.input // This becomes nil once the request has been sent.
	for {
		select {
		case input <- request:
			input = nil
		case line, open := <-p.process.output:
			if !open {
				return duel.Answer{}, p.process.outputClosedError()
			}
			if input != nil {
				continue // What the program writes before it is asked is not an answer.
			}
			if answer, err := decodeReply(line, q); !errors.Is(err, errSkipLine) {
				return answer, err
			}
		case <-timer.C:
			return duel.Answer{}, lateAnswer(timeout)
		case <-ctx.Done():
			return duel.Answer{}, ctx.Err()
		}
	}
}

// Close ends the program and every process that it has started, and returns the count of its bad answers.
func (p *Program) Close() bot.BadAnswers {
	if p.process != nil {
		p.process.stop()
	}
	return p.badAnswers
}

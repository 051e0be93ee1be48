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

// A Conn carries lines to and from a program that is playing one duel.
type Conn interface {
	// Input accepts a line for the program, with its newline.
	Input() chan<- []byte
	// Output delivers the program's lines. It is closed if the program ends.
	Output() <-chan []byte
	// Err says why Output has been closed.
	Err() error
	// Close ends the program's part in the duel. It may be called more than once.
	Close()
}

// A Program is a [bot.Bot] that asks an external program. The program is started by the first question.
type Program struct {
	// Start starts the program, or connects to it. What the program logs goes to stderr.
	Start func(ctx context.Context, stderr io.Writer) (Conn, error)
	// MoveTime is how long the program has for each answer.
	MoveTime time.Duration
	// MaxLateInARow is the number of late answers in a row at which the program forfeits, or 0 for no limit.
	MaxLateInARow int
	// Stderr receives the program's standard error, and a line from Spellcast on each failure. It may be nil.
	Stderr io.Writer

	conn       Conn
	log        lockedWriter
	badAnswers bot.BadAnswers
	lateInARow int
	// lastAnsweredID is the ID of the latest question to which the program has given a legal answer in time.
	lastAnsweredID int
	// hasSpells says that the program answered the previous question, and so has been sent the spell table.
	hasSpells bool
}

// Answer asks the program. It replaces a late, illegal or garbled answer by the usual answer.
// An error means that the program could not be started or has ended, or that the context has ended.
func (p *Program) Answer(ctx context.Context, view *duel.View, q duel.Question) (duel.Answer, error) {
	answer, err := p.ask(ctx, view, q)
	p.hasSpells = err == nil
	if err == nil {
		p.lateInARow = 0
		p.lastAnsweredID = q.ID
		return answer, nil
	}
	if ctx.Err() != nil {
		return q.Usual, err
	}
	if bad, ok := errors.AsType[*badAnswerError](err); ok {
		p.logError(view, err)
		err = p.countBadAnswer(bad)
		if err == nil {
			return q.Usual, nil
		}
	}
	p.Close() // Closing first puts the end of the program's standard error before Spellcast's remark.
	p.logError(view, err)
	return q.Usual, err
}

// countBadAnswer counts one bad answer. It returns an error if the program forfeits by it.
func (p *Program) countBadAnswer(bad *badAnswerError) error {
	p.badAnswers.Add(bad.count)
	if bad.count.Late == 0 {
		p.lateInARow = 0
		return nil
	}
	p.lateInARow++
	switch {
	case p.lateInARow != p.MaxLateInARow:
		return nil
	case bad.wrongIDReason != "":
		return fmt.Errorf("the program left %d questions in a row unanswered: %s", p.lateInARow, bad.wrongIDReason)
	default:
		return fmt.Errorf("the program was late with %d answers in a row", p.lateInARow)
	}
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
	if p.conn == nil {
		p.log.dst = p.Stderr
		started, err := p.Start(ctx, &p.log)
		if err != nil {
			return duel.Answer{}, err
		}
		p.conn = started
		timeout += startupTime
	}
	line, err := encodeRequest(view, q, !p.hasSpells)
	if err != nil {
		return duel.Answer{}, err
	}
	e := exchange{conn: p.conn, view: view, question: q, lastAnsweredID: p.lastAnsweredID, unsent: line}
	return e.run(ctx, timeout)
}

// Close ends the program and every process that it has started, and returns the count of its bad answers.
func (p *Program) Close() bot.BadAnswers {
	if p.conn != nil {
		p.conn.Close()
	}
	return p.badAnswers
}

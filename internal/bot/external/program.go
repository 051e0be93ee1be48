// Package external lets another program play: it runs a command, with no shell,
// and asks it each question in a line of JSON. docs/bots.md describes the lines.
package external

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/game/dueljson"
	"spellcast/internal/game/spells"
	"spellcast/internal/sys/safetext"
)

const (
	// startTime is added to the time for the first answer.
	startTime = 10 * time.Second
	// MaxLine is the most bytes in an answer.
	MaxLine = 64 << 10
	// MaxStderr is the most that is kept of what a program says there in one duel.
	MaxStderr = 1 << 20
	// maxLegal is the most combinations of targets that are listed.
	maxLegal = 500
)

// A Program plays one duel. It is started by its first question.
type Program struct {
	Command Command
	// MoveTime is how long it has for each answer.
	MoveTime time.Duration
	// Stderr takes what it says there, and our remarks on its answers. It may be nil.
	Stderr io.Writer

	process *process
	stderr  sharedWriter
	tally   bot.BadAnswers
}

type request struct {
	Question dueljson.Question `json:"question"`
	Legal    []json.RawMessage `json:"legal"`
	View     *duel.View        `json:"view"`
}

// legal spells out even the answer whose one field is zero, so that all have the same shape.
func legal(q duel.Question) (all []json.RawMessage) {
	zero := `{}`
	switch q.Ask.(type) {
	case duel.AskGestures:
		zero = `{"gestures":{"left":"-","right":"-"}}`
	case duel.AskCharmedGesture:
		zero = `{"gesture":"-"}`
	case duel.AskRelease:
		zero = `{"release":false}`
	case duel.AskBank:
		zero = `{"hand":"none"}`
	}
	for _, answer := range spells.LegalAnswers(q, maxLegal) {
		text, _ := json.Marshal(answer) // any answer can be
		if string(text) == `{}` {
			text = []byte(zero)
		}
		all = append(all, text)
	}
	return all
}

// Answer asks the program. A late, illegal or garbled answer becomes the usual one. An error means that the program has ended, or the context has.
func (p *Program) Answer(ctx context.Context, view *duel.View, q duel.Question) (duel.Answer, error) {
	answer, err := p.ask(ctx, view, q)
	if err == nil || ctx.Err() != nil {
		return answer, err
	}
	lapse, lapsed := errors.AsType[lapse](err)
	if !lapsed {
		p.Close() // so that its own last words come first
	}
	_, _ = fmt.Fprintf(&p.stderr, "spellcast: in turn %d, %v\n", view.Now().Turn, err)
	if !lapsed {
		return q.Usual, err
	}
	p.tally.Add(lapse.BadAnswers)
	return q.Usual, nil
}

// A lapse is one answer that will not do.
type lapse struct {
	bot.BadAnswers
	detail string
}

func (l lapse) Error() string { return "an answer " + l.detail }

func (p *Program) ask(ctx context.Context, view *duel.View, q duel.Question) (_ duel.Answer, err error) {
	limit := p.MoveTime
	if q.Seconds > 0 {
		limit = min(limit, time.Duration(q.Seconds*0.9*float64(time.Second)))
	}
	if q.Seconds = limit.Seconds(); p.process == nil {
		p.stderr.to, limit = p.Stderr, limit+startTime
		if p.process, err = start(p.Command, &p.stderr); err != nil {
			return q.Usual, err
		}
	}
	line, err := json.Marshal(request{dueljson.Question(q), legal(q), view})
	if err != nil {
		return q.Usual, err
	}
	line = append(line, '\n')
	clock := time.NewTimer(limit)
	defer clock.Stop()
	for questions := p.process.in; ; {
		select {
		case questions <- line:
			questions = nil
		case reply, open := <-p.process.out:
			if !open {
				return q.Usual, p.process.ending()
			}
			// What it says before it is asked is no answer.
			if answer, stale, err := read(reply, q); !stale && questions == nil {
				return answer, err
			}
		case <-clock.C:
			return q.Usual, lapse{bot.BadAnswers{Late: 1}, fmt.Sprint("was late: none came in ", limit)}
		case <-ctx.Done():
			return q.Usual, ctx.Err()
		}
	}
}

// read reads one line. A blank one, and one that answers an earlier question, are stale.
func read(line []byte, q duel.Question) (_ duel.Answer, stale bool, _ error) {
	if len(line) > MaxLine {
		return q.Usual, false, lapse{bot.BadAnswers{Garbled: 1}, fmt.Sprintf("was garbled: its line is over %d bytes", MaxLine)}
	}
	line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff")))
	var reply dueljson.Answer
	err := json.Unmarshal(line, &reply)
	switch {
	case len(line) == 0, err == nil && reply.ID > 0 && reply.ID < q.ID:
		return q.Usual, true, nil
	case err != nil || reply.ID != q.ID || reply.Answer == nil && reply.Err == nil:
		detail := fmt.Sprintf(`was garbled: %s is not of the form {"id": %d, "answer": {...}}`, safetext.Truncate(string(line), 60), q.ID)
		return q.Usual, false, lapse{bot.BadAnswers{Garbled: 1}, detail}
	case reply.Err == nil:
		reply.Err = cmp.Or(strict(line), q.Ask.Check(*reply.Answer))
	}
	if reply.Err != nil {
		return q.Usual, false, lapse{bot.BadAnswers{Illegal: 1}, "was illegal: " + safetext.Truncate(reply.Err.Error(), 200)}
	}
	return *reply.Answer, false, nil
}

// strict refuses a misspelt key in the answer, which would otherwise pass for doing nothing.
func strict(line []byte) error {
	var reply struct{ Answer json.RawMessage }
	if err := json.Unmarshal(line, &reply); err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(reply.Answer))
	decoder.DisallowUnknownFields()
	return decoder.Decode(&duel.Answer{})
}

// Close ends the program and all that it has started, and returns its tally.
func (p *Program) Close() bot.BadAnswers {
	if p.process != nil {
		p.process.stop()
	}
	return p.tally
}

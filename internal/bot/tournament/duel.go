package tournament

import (
	"context"
	"io"
	"slices"
	"strings"
	"time"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/bot/external"
	"spellcast/internal/game/match"
	"spellcast/internal/game/record"
	"spellcast/internal/game/rules"
	"spellcast/internal/sys/safetext"
)

// A Duel is how one game went.
type Duel struct {
	Number int     `json:"number"`
	Seats  [2]Seat `json:"seats"`
	// Winner is a name, or empty for a draw.
	Winner string `json:"winner"`
	Turns  int    `json:"turns"`
	// Record and Page are paths from the site's folder, if there is one.
	Record string `json:"record,omitzero"`
	Page   string `json:"page,omitzero"`
}

// A Seat is how one entry behaved in a duel.
type Seat struct {
	Name string `json:"name"`
	bot.BadAnswers
	// Crash says why it forfeited, if it did.
	Crash string `json:"crash,omitzero"`
	// Log is the path of what it said on stderr, if there is a site and it said anything.
	Log string `json:"log,omitzero"`

	entry int
	// lastWords is the end of that, if anything went wrong.
	lastWords string
}

// A contestant is one side of a duel in progress.
type contestant struct {
	bot.Bot
	view duel.View
	log  *external.StderrLog
	tail tail
}

func (t *Tournament) play(ctx context.Context, f fixture) (Duel, error) {
	d := Duel{Number: f.number}
	header := record.Header{Began: time.Now().Truncate(time.Second), Seed: f.seed, Limit: rules.DefaultLimit}
	var sides [2]contestant
	for i, entry := range f.entries {
		e, side := t.Bots[entry], &sides[i]
		d.Seats[i] = Seat{Name: e.Name, entry: entry}
		header.Seats = append(header.Seats, record.Seat{Name: e.Name, Place: duel.Place{Bot: e.Level}})
		terms := bot.Options{Seed: f.seed*2 + uint64(i), MoveTime: t.MoveTime, AllCores: true, Stderr: &side.tail}
		if t.Site != nil {
			side.log = &external.StderrLog{Path: t.Site.path(logPath(f.number, i))}
			terms.Stderr = io.MultiWriter(&side.tail, side.log)
		}
		side.Bot = e.New(terms)
	}

	m, err := match.New("", header)
	if err == nil {
		err = d.referee(ctx, m, &sides)
	}
	for i := range sides {
		seat, side := &d.Seats[i], &sides[i]
		if seat.BadAnswers = side.Close(); seat.Crash != "" || seat.BadAnswers != (bot.BadAnswers{}) {
			seat.lastWords = string(side.tail)
		}
		if side.log != nil && side.log.Close() {
			seat.Log = logPath(f.number, i)
		}
	}
	if err != nil {
		return d, err
	}
	if d.Turns = m.Turn(); len(m.Winners()) > 0 {
		d.Winner = d.Seats[m.Winners()[0]-1].Name
	}
	if t.Site != nil {
		err = t.Site.addDuel(&d, m)
	}
	return d, err
}

// referee plays a match to its end. It fails only if the context ends.
func (d *Duel) referee(ctx context.Context, m *match.Match, sides *[2]contestant) error {
	for told := 0; !m.Over(); {
		for _, entry := range m.Entries()[told:] {
			for i := range sides {
				if event := entry.SeenBy(duel.ID(i + 1)); event != nil {
					_ = sides[i].view.Apply(event) // the referee's own events always make sense
				}
			}
		}
		told = len(m.Entries())
		q := m.OpenQuestions()[0]
		side := &sides[q.Wizard-1]
		answer, err := side.Answer(ctx, &side.view, q.Question)
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if err == nil {
			err = m.Play(record.Move{Kind: record.Answer, Wizard: q.Wizard, Question: q.ID, Answer: &answer})
		}
		if err != nil {
			d.Seats[q.Wizard-1].Crash = err.Error()
			_ = m.Play(record.Move{Kind: record.Forfeit, Wizard: q.Wizard}) // he has an open question, so he can
		}
	}
	return nil
}

// A tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(data []byte) (int, error) {
	const most = 2000
	*t = append(*t, data[max(0, len(data)-most):]...)
	*t = slices.Delete(*t, 0, max(0, len(*t)-most))
	return len(data), nil
}

// lastLines returns the last few lines that a program wrote in a duel in which something went wrong, safe for a terminal.
func (s Seat) lastLines() (lines []string) {
	for line := range strings.Lines(strings.ToValidUTF8(s.lastWords, "")) {
		if line = safetext.Truncate(line, 160); line != "" {
			lines = append(lines, line)
		}
	}
	return lines[max(0, len(lines)-6):]
}

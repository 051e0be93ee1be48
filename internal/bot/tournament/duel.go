package tournament

import (
	"context"
	"io"
	"slices"
	"time"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/bot/external"
	"spellcast/internal/game/match"
	"spellcast/internal/game/record"
)

// A Duel is the result of one game.
type Duel struct {
	// Number is the duel's place in the schedule, counted from 1.
	Number int           `json:"number"`
	Seats  [2]SeatResult `json:"seats"`
	// Winner is the name of the bot that won, or empty for a draw.
	Winner string `json:"winner"`
	Turns  int    `json:"turns"`
	// Record and Page are paths from the site's directory. They are empty if there is no site.
	Record string `json:"record,omitzero"`
	Page   string `json:"page,omitzero"`
}

// A SeatResult says how one bot behaved in a duel.
type SeatResult struct {
	Name string `json:"name"`
	bot.BadAnswers
	// Crash is the error for which the bot forfeited, if it did.
	Crash string `json:"crash,omitzero"`
	// Log is the path, from the site's directory, of the bot's standard error. It is empty if no log was written.
	Log string `json:"log,omitzero"`

	// botIndex is the bot's index in Tournament.Bots.
	botIndex int
	// stderrTail is the end of the bot's standard error, if the bot crashed or gave a bad answer.
	stderrTail string
}

// A player is one bot in a duel that is in progress.
type player struct {
	bot    bot.Bot
	view   duel.View
	result SeatResult
	tail   tailBuffer
	// log is nil if there is no site. logName is its path from the site's directory.
	log     *external.StderrLog
	logName string
}

// play plays one duel, and adds it to the site if there is one.
func (t *Tournament) play(ctx context.Context, scheduled scheduledDuel) (Duel, error) {
	header := record.Header{Began: time.Now().Truncate(time.Second), Seed: scheduled.seed, Limit: t.turnLimit()}
	header.Ruleset = t.Rules
	for _, index := range scheduled.bots {
		spec := t.Bots[index]
		header.Seats = append(header.Seats, record.Seat{Name: spec.Name, Place: duel.Place{Bot: spec.Level}})
	}
	m, err := match.New("", header)
	if err != nil {
		return Duel{}, err
	}

	players := [2]*player{t.newPlayer(scheduled, 0), t.newPlayer(scheduled, 1)}
	err = playMatch(ctx, m, players)
	result := Duel{Number: scheduled.number, Turns: m.Turn()}
	for seat, p := range players {
		result.Seats[seat] = p.close()
	}
	if err != nil {
		return Duel{}, err
	}

	if winners := m.Winners(); len(winners) > 0 {
		result.Winner = result.Seats[winners[0]-1].Name
	}
	if t.Site != nil {
		if err := t.Site.addDuel(&result, m); err != nil {
			return Duel{}, err
		}
	}
	return result, nil
}

// newPlayer makes the bot for seat 0 or 1 of a duel. The caller must close the player.
func (t *Tournament) newPlayer(scheduled scheduledDuel, seat int) *player {
	index := scheduled.bots[seat]
	spec := t.Bots[index]
	p := &player{result: SeatResult{Name: spec.Name, botIndex: index}}
	var stderr io.Writer = &p.tail
	if t.Site != nil {
		p.logName = logName(scheduled.number, seat)
		p.log = &external.StderrLog{Path: t.Site.path(p.logName)}
		stderr = io.MultiWriter(&p.tail, p.log)
	}
	p.bot = spec.New(bot.Options{
		Seed:     scheduled.seed*2 + uint64(seat),
		MoveTime: t.MoveTime,
		AllCores: true,
		Stderr:   stderr,
	})
	return p
}

// close ends the bot and closes its log, and returns how the bot behaved.
func (p *player) close() SeatResult {
	p.result.BadAnswers = p.bot.Close()
	if p.result.Crash != "" || p.result.BadAnswers != (bot.BadAnswers{}) {
		p.result.stderrTail = string(p.tail)
	}
	if p.log != nil && p.log.Close() {
		p.result.Log = p.logName
	}
	return p.result
}

// playMatch plays a match to its end. A bot that fails, or whose answer is refused, forfeits.
// The only error is that the context has ended.
func playMatch(ctx context.Context, m *match.Match, players [2]*player) error {
	applied := 0
	for !m.Over() {
		for _, entry := range m.Entries()[applied:] {
			for seat, p := range players {
				if event := entry.SeenBy(duel.ID(seat + 1)); event != nil {
					_ = p.view.Apply(event) // The referee's own events are always valid.
				}
			}
		}
		applied = len(m.Entries())

		q := m.OpenQuestions()[0]
		p := players[q.Wizard-1]
		answer, err := p.bot.Answer(ctx, &p.view, q.Question)
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if err == nil {
			err = m.Play(record.Input{Kind: record.Answer, Wizard: q.Wizard, Question: q.ID, Answer: &answer})
		}
		if err != nil {
			p.result.Crash = err.Error()
			// A wizard who has an open question can always forfeit.
			_ = m.Play(record.Input{Kind: record.Forfeit, Wizard: q.Wizard})
		}
	}
	return nil
}

// tailSize is the capacity of a tailBuffer in bytes.
const tailSize = 2000

// A tailBuffer is a writer that keeps the last tailSize bytes written to it.
type tailBuffer []byte

func (b *tailBuffer) Write(data []byte) (int, error) {
	*b = append(*b, data[max(0, len(data)-tailSize):]...)
	*b = slices.Delete(*b, 0, max(0, len(*b)-tailSize))
	return len(data), nil
}

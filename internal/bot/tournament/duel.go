package tournament

import (
	"context"
	"io"
	"time"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/bot/external"
	"spellcast/internal/game/match"
	"spellcast/internal/game/record"
)

// tailSize is how many bytes are kept from the end of a bot's standard error, to be printed if the bot fails.
const tailSize = 2000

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
	result SeatResult
	tail   TailBuffer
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
	played, err := PlayMatch(ctx, m, [2]bot.Bot{players[0].bot, players[1].bot})
	result := Duel{Number: scheduled.number, Turns: m.Turn()}
	for seat, p := range players {
		if crash := played.Crashes[seat]; crash != nil {
			p.result.Crash = crash.Error()
		}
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
	p := &player{result: SeatResult{Name: spec.Name, botIndex: index}, tail: TailBuffer{Size: tailSize}}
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
		p.result.stderrTail = p.tail.String()
	}
	if p.log != nil && p.log.Close() {
		p.result.Log = p.logName
	}
	return p.result
}

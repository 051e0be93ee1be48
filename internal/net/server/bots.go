package server

import (
	"crypto/rand"
	"fmt"
	"log/slog"
	"net"
	"slices"
	"strings"

	"spellcast/duel"
)

// A BotProvider supplies the players that a server brings to its own tables.
type BotProvider struct {
	// Find returns the bot that the Bot field of a [duel.Place] names, or says why there is none.
	// The bot may be one that runs a command.
	Find func(text string) (Bot, error)
	// Public lists, in lower case, the bots that a client may ask for. Nothing else from the network reaches Find.
	Public []string
}

// A Bot is a player that the server starts itself. It connects and takes its seat as any other client does.
type Bot struct {
	// Name is the bot's name at the table. A number is added if the name is taken.
	Name string
	// Level is all that clients and records are told about what kind of bot it is.
	Level string
	// Play plays one duel, and returns when the duel or the connection has ended.
	Play func(BotJob)
}

// A BotJob holds what a bot needs to play one duel.
type BotJob struct {
	// Conn is a new connection to the server.
	Conn net.Conn
	// Token is the token of the bot's seat.
	Token string
	// Seed is derived from the duel's seed and the seat, so it is the same each time that the bot is started.
	Seed uint64
	// Dir is the working directory of the process that made the table.
	Dir string
	// Home is the server's home directory.
	Home string
	// Log is the table's log.
	Log *slog.Logger
}

// checkPublic returns an error if the terms name a bot that a client may not ask for.
func (p BotProvider) checkPublic(terms duel.Terms) error {
	for _, place := range terms.Seats {
		if place.Bot != "" && !slices.Contains(p.Public, strings.ToLower(place.Bot)) {
			return fmt.Errorf("there is no bot level %.40q, only %s", place.Bot, strings.Join(p.Public, ", "))
		}
	}
	return nil
}

// findValidated returns a bot from terms that have been validated, for which Find cannot fail.
func (p BotProvider) findValidated(text string) Bot {
	bot, _ := p.Find(text)
	return bot
}

// updateBots keeps the table's bots running while its duel is being played.
// It stops them while the table is paused, so that a paused table costs little.
func (t *table) updateBots() {
	paused := t.isPaused()
	for _, s := range t.seating.seats {
		if !s.isBot() {
			continue
		}
		// A bot's seat gets a token when the bot is started, and loses it when the seat is freed.
		started := s.TokenDigest != ""
		switch {
		case started && paused:
			if s.client != nil {
				s.client.hangUp()
			}
			t.seating.free(s)
		case !started && !paused && t.stage() == duel.Duelling:
			t.startBot(s)
		}
	}
}

// startBot gives a bot's seat a new token, and runs the bot on a goroutine of its own.
// If the bot stops while it still has the seat, it has gone for good.
func (t *table) startBot(s *seat) {
	bot := t.server.config.Bots.findValidated(t.terms.Seats[s.id-1].Bot)
	token := rand.Text()
	t.seating.assign(s, occupant{Name: s.Name, TokenDigest: digestOf(token)})
	job := BotJob{
		Conn:  t.server.ConnectInProcess(),
		Token: token,
		Seed:  t.match.Record().Header().Seed*duel.MaxWizards + uint64(s.id),
		Dir:   t.file.state.BotDir,
		Home:  t.server.config.Home,
		Log:   t.log,
	}
	t.server.goroutines.Go(func() {
		bot.Play(job)
		_ = job.Conn.Close()
		t.update(func() {
			if s.TokenDigest.matches(token) {
				s.Gone = true
			}
		})
	})
}

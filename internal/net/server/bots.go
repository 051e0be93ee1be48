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

// BotProvider is where a server gets the players that it brings to a table itself.
type BotProvider struct {
	// Find gives the bot that a seat's terms name, or says why there is none. It may be one that runs a command.
	Find func(text string) (Bot, error)
	// Public lists all that a client may ask for. Nothing else from the network ever reaches Find.
	Public []string
}

// A Bot takes its seat as any other client does.
type Bot struct {
	// Level is all that clients and records are told of what it is.
	Name, Level string
	Play        func(BotJob)
}

// A BotJob asks a bot to play one duel, in the seat that the token is for.
type BotJob struct {
	Conn  net.Conn
	Token string
	Seed  uint64
	// Dir is the current one of whoever made the table, and Home is the server's.
	Dir, Home string
	Log       *slog.Logger
}

// checkPublic says why a client may not ask for a table with those terms' bots, if he may not.
func (b BotProvider) checkPublic(terms duel.Terms) error {
	for _, place := range terms.Seats {
		if place.Bot != "" && !slices.Contains(b.Public, strings.ToLower(place.Bot)) {
			return fmt.Errorf("there is no bot level %.40q, only %s", place.Bot, strings.Join(b.Public, ", "))
		}
	}
	return nil
}

func (t *table) botOf(s *seat) Bot {
	bot, _ := t.server.config.Bots.Find(t.booking.Terms.Seats[s.id-1].Bot) // the terms have been checked
	return bot
}

// tendBots gives each bot's seat a client for as long as the duel goes on, so that a paused one costs little.
func (t *table) tendBots() {
	paused := t.paused()
	for _, s := range t.seats {
		if s.Bot != "" && s.Key != "" && paused {
			if s.client != nil {
				s.client.hangUp()
			}
			t.free(s)
		}
		if s.Bot == "" || s.Key != "" || paused || t.stage() != duel.Duelling {
			continue
		}
		bot := t.botOf(s)
		token, seed := rand.Text(), t.match.Record().Header().Seed*duel.MaxWizards+uint64(s.id)
		t.seat(s, guest{Name: s.Name, Key: digestOf(token)})
		call := BotJob{t.server.ConnectInProcess(), token, seed, t.booking.BotDir, t.server.config.Home, t.log}
		t.server.running.Go(func() {
			bot.Play(call)
			_ = call.Conn.Close()
			t.change(func() { s.Gone = s.Gone || s.Key.is(token) })
		})
	}
}

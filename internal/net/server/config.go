package server

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/record"
	"spellcast/internal/game/rules"
)

// The usual settings, for which a zero in a Config stands.
const (
	UsualAwayTime    = 2 * time.Minute
	UsualConnections = 10000
	UsualTables      = 3000
	UsualPerAddress  = 64
)

// The most that a table's terms may ask for.
const (
	MaxLimit    = 1000
	maxTurnTime = 24 * time.Hour
)

// Config says what a server is like.
type Config struct {
	// House is the terms of the tables at which it seats whoever names none.
	// With no seats, it makes no tables at all, and has only those that it is given.
	House duel.Terms
	// Password, unless it is empty, is needed for every table and for the lobby.
	Password string
	// AwayTime is how long an empty seat is kept.
	AwayTime time.Duration
	// Connections and Tables are the most that it holds. PerAddress is the most of either for one other machine.
	Connections, Tables, PerAddress int
	// Home is the folder for its records and bookings. If it is empty, nothing is saved.
	Home string
	Bots Bots
	// Seeds gives each duel's. It must be safe for concurrent use. If it is nil they
	// are random, as they must be among strangers, who are told each one afterwards.
	Seeds func() uint64
	// Log may be nil.
	Log *slog.Logger
}

func (c *Config) complete() error {
	if c.AwayTime < 0 || min(c.Connections, c.Tables, c.PerAddress) < 0 {
		return errors.New("a limit is negative")
	}
	c.AwayTime = cmp.Or(c.AwayTime, UsualAwayTime)
	c.Connections, c.Tables = cmp.Or(c.Connections, UsualConnections), cmp.Or(c.Tables, UsualTables)
	c.PerAddress, c.Log = cmp.Or(c.PerAddress, UsualPerAddress), cmp.Or(c.Log, slog.New(slog.DiscardHandler))
	if c.Seeds == nil {
		c.Seeds = rand.Uint64
	}
	if c.House.Seats == nil {
		return nil
	}
	return c.Check(c.House)
}

// Check says what is wrong with a table's terms, if anything.
func (c *Config) Check(terms duel.Terms) error {
	switch n := len(terms.Seats); {
	case n < 2 || n > duel.MaxWizards:
		return fmt.Errorf("a table has 2 to %d seats, not %d", duel.MaxWizards, n)
	case terms.TurnSeconds < 0:
		return errors.New("the turn time is negative")
	case terms.TurnSeconds > maxTurnTime.Seconds():
		return errors.New("the turn time is over a day")
	case terms.Limit > MaxLimit:
		return fmt.Errorf("the turn limit may be at most %d, not %d", MaxLimit, terms.Limit)
	}
	header, people := record.Header{Limit: terms.Limit}, 0
	for _, place := range terms.Seats {
		if place.Team < 0 || place.Team > duel.MaxWizards {
			return fmt.Errorf("a team is a number from 1 to %d, or 0 for none, not %d", duel.MaxWizards, place.Team)
		}
		if header.Seats = append(header.Seats, record.Seat{Place: place}); place.Bot == "" {
			people++
		} else if _, err := c.Bots.Find(place.Bot); err != nil {
			return err
		}
	}
	if people == 0 {
		return fmt.Errorf("the bots leave none of the %d seats for a player", len(terms.Seats))
	}
	_, err := rules.New(header.Setup())
	return err
}

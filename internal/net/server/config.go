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
	DefaultAwayTime       = 2 * time.Minute
	DefaultMaxConnections = 10000
	DefaultMaxTables      = 3000
	DefaultMaxPerAddress  = 64
)

// The most that a table's terms may ask for.
const (
	MaxTurnLimit = 1000
	maxTurnTime  = 24 * time.Hour
)

// Config says what a server is like.
type Config struct {
	// DefaultTerms is the terms of the tables at which it seats whoever names none.
	// With no seats, it makes no tables at all, and has only those that it is given.
	DefaultTerms duel.Terms
	// Password, unless it is empty, is needed for every table and for the lobby.
	Password string
	// AwayTime is how long an empty seat is kept.
	AwayTime time.Duration
	// MaxConnections and MaxTables are the most that it holds. MaxPerAddress is the most of either for one other machine.
	MaxConnections, MaxTables, MaxPerAddress int
	// Home is the folder for its records and bookings. If it is empty, nothing is saved.
	Home string
	Bots BotProvider
	// NextSeed gives each duel's. It must be safe for concurrent use. If it is nil they
	// are random, as they must be among strangers, who are told each one afterwards.
	NextSeed func() uint64
	// Log may be nil.
	Log *slog.Logger
}

func (c *Config) complete() error {
	if c.AwayTime < 0 || min(c.MaxConnections, c.MaxTables, c.MaxPerAddress) < 0 {
		return errors.New("a limit is negative")
	}
	c.AwayTime = cmp.Or(c.AwayTime, DefaultAwayTime)
	c.MaxConnections, c.MaxTables = cmp.Or(c.MaxConnections, DefaultMaxConnections), cmp.Or(c.MaxTables, DefaultMaxTables)
	c.MaxPerAddress, c.Log = cmp.Or(c.MaxPerAddress, DefaultMaxPerAddress), cmp.Or(c.Log, slog.New(slog.DiscardHandler))
	if c.NextSeed == nil {
		c.NextSeed = rand.Uint64
	}
	if c.DefaultTerms.Seats == nil {
		return nil
	}
	return c.ValidateTerms(c.DefaultTerms)
}

// ValidateTerms says what is wrong with a table's terms, if anything.
func (c *Config) ValidateTerms(terms duel.Terms) error {
	switch n := len(terms.Seats); {
	case n < 2 || n > duel.MaxWizards:
		return fmt.Errorf("a table has 2 to %d seats, not %d", duel.MaxWizards, n)
	case terms.TurnSeconds < 0:
		return errors.New("the turn time is negative")
	case terms.TurnSeconds > maxTurnTime.Seconds():
		return errors.New("the turn time is over a day")
	case terms.Limit > MaxTurnLimit:
		return fmt.Errorf("the turn limit may be at most %d, not %d", MaxTurnLimit, terms.Limit)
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

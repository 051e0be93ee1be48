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
	"spellcast/internal/game/rulesets"
	"spellcast/internal/sys/storage"
)

// The values that a zero stands for in a [Config].
const (
	DefaultAwayTime       = 2 * time.Minute
	DefaultSleepTime      = time.Hour
	DefaultMaxConnections = 10000
	DefaultMaxTables      = 3000
	DefaultMaxPerAddress  = 64
)

// The upper bounds on a table's terms.
const (
	MaxTurnLimit = 1000
	maxTurnTime  = 24 * time.Hour
)

// Config holds a server's settings.
type Config struct {
	// DefaultTerms is the terms of the tables that the server makes for clients that name no table.
	// If it has no seats, the server makes no tables at all, and has only those given to [Server.OpenTable].
	DefaultTerms duel.Terms
	// Password, unless it is empty, is needed to list the tables or to join any of them.
	Password string
	// AwayTime is how long a seat is kept for a player who has disconnected.
	AwayTime time.Duration
	// SleepTime takes the place of AwayTime, if it is longer, for a player whose device may sleep.
	SleepTime time.Duration
	// MaxConnections limits the remote clients that are at tables.
	MaxConnections int
	// MaxTables limits the tables.
	MaxTables int
	// MaxPerAddress limits the connections from one other machine, and separately the tables that it has made.
	MaxPerAddress int
	// Home is the directory in which the server saves records and the states of tables.
	// If it is empty, nothing is saved.
	Home string
	// Backlog receives the writes that fail, and goes on trying them after the server has closed.
	// If it is nil, the server has a backlog of its own, which it gives up when it closes.
	Backlog *storage.Backlog
	// Bots supplies the players for the seats that a table's terms give to bots.
	Bots BotProvider
	// Club is nil unless the server is a club's. It then has only the club's duels, and Home must be empty.
	Club *Club
	// NextSeed returns the seed of each new duel, and must be safe for concurrent use. If it is nil, seeds are random.
	// They must be random among strangers, because a duel's record tells its players the seed afterwards.
	NextSeed func() uint64
	// Log receives the server's log. It may be nil.
	Log *slog.Logger
}

// applyDefaults fills in the settings that were left at zero.
func (c *Config) applyDefaults() {
	c.AwayTime = cmp.Or(c.AwayTime, DefaultAwayTime)
	c.SleepTime = cmp.Or(c.SleepTime, DefaultSleepTime)
	c.MaxConnections = cmp.Or(c.MaxConnections, DefaultMaxConnections)
	c.MaxTables = cmp.Or(c.MaxTables, DefaultMaxTables)
	c.MaxPerAddress = cmp.Or(c.MaxPerAddress, DefaultMaxPerAddress)
	if c.Log == nil {
		c.Log = slog.New(slog.DiscardHandler)
	}
	if c.NextSeed == nil {
		c.NextSeed = rand.Uint64
	}
}

func (c *Config) validate() error {
	if c.AwayTime < 0 || c.SleepTime < 0 || c.MaxConnections < 0 || c.MaxTables < 0 || c.MaxPerAddress < 0 {
		return errors.New("a limit is negative")
	}
	if !c.makesTables() {
		return nil
	}
	return c.ValidateTerms(c.DefaultTerms)
}

// makesTables reports whether the server makes tables for its clients.
func (c *Config) makesTables() bool { return c.DefaultTerms.Seats != nil }

// recordDir returns the directory for records, or "" if nothing is saved.
func (c *Config) recordDir() string {
	if c.Home == "" {
		return ""
	}
	return record.Dir(c.Home)
}

// ValidateTerms returns an error if a server with this configuration cannot hold a duel on the terms.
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
	if err := rulesets.CheckName(terms.Rules); err != nil {
		return err
	}
	header := record.Header{Ruleset: terms.Rules, Limit: terms.Limit}
	for _, place := range terms.Seats {
		if err := c.validatePlace(place); err != nil {
			return err
		}
		header.Seats = append(header.Seats, record.Seat{Place: place})
	}
	if countPeople(terms) == 0 {
		return fmt.Errorf("the bots leave none of the %d seats for a player", len(terms.Seats))
	}
	_, err := rules.New(header.Setup())
	return err
}

func (c *Config) validatePlace(place duel.Place) error {
	if place.Team < 0 || place.Team > duel.MaxWizards {
		return fmt.Errorf("a team is a number from 1 to %d, or 0 for none, not %d", duel.MaxWizards, place.Team)
	}
	if place.Bot == "" {
		return nil
	}
	_, err := c.Bots.Find(place.Bot)
	return err
}

// acceptRequestedTerms returns the terms that a client has sent, with the canonical name of their rules, or the reason
// why the server makes no such table.
func (c *Config) acceptRequestedTerms(terms duel.Terms) (duel.Terms, error) {
	ruleset, err := rulesets.Parse(terms.Rules)
	if err != nil {
		return duel.Terms{}, err
	}
	terms.Rules = ruleset.Name()
	return terms, c.validateRequestedTerms(terms)
}

// validateRequestedTerms is ValidateTerms for terms that a client has sent, to which stricter limits apply.
func (c *Config) validateRequestedTerms(terms duel.Terms) error {
	if err := c.Bots.checkPublic(terms); err != nil {
		return err
	}
	if err := c.ValidateTerms(terms); err != nil {
		return err
	}
	// With so short a clock, the duel would play itself as fast as the server could go.
	if terms.TurnSeconds > 0 && terms.TurnSeconds < 1 {
		return errors.New("the turn time is under a second")
	}
	return nil
}

// countPeople returns how many seats the terms leave for players other than the server's own bots.
func countPeople(terms duel.Terms) int {
	people := 0
	for _, place := range terms.Seats {
		if place.Bot == "" {
			people++
		}
	}
	return people
}

// Package duels begins, stores and ends a club's duels, and keeps their deadlines and their players' ratings.
// The server's tables play the duels, and call on a [Service] to load and to save them.
//
// An error that is meant for the person who asked is a [clubwire.Failure], or a [wire.Refused] for a table's client.
package duels

import (
	"crypto/rand"
	"encoding/binary"
	"errors"
	"log/slog"
	"slices"
	"time"

	"spellcast/internal/club/ratelimit"
	"spellcast/internal/club/store"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/sys/safetext"
)

const (
	day = 24 * time.Hour
	// abandonTime is how long after its latest move a live duel with no player present is abandoned.
	abandonTime = 15 * time.Minute
	// maxSlowDuels is the most slow duels that one person may play at once.
	maxSlowDuels = 100
)

// A Service manages a club's duels. Its methods are safe for concurrent use.
type Service struct {
	store *store.Store
	log   *slog.Logger
	clock *clock
	saver saver
	// onChange is told of each Change once it has been stored. It must not block.
	onChange func(Change)
	// replays limits how many records are made at once.
	replays *ratelimit.Semaphore
}

// A Change says that a duel has ended, or that a slow duel has moved on.
type Change struct {
	Duel     int
	Players  [2]store.MemberID
	HasEnded bool
}

// New returns the service for the duels in a store, and stops the time since the club last ran from counting.
func New(
	s *store.Store, replays *ratelimit.Semaphore, now func() time.Time, log *slog.Logger, onChange func(Change),
) (*Service, error) {
	clock, err := loadClock(s, now)
	if err != nil {
		return nil, err
	}
	return &Service{store: s, log: log, clock: clock, onChange: onChange, replays: replays}, nil
}

// Now returns the time by the club's clock, by which deadlines are set. It stands still while the club is down.
func (s *Service) Now() time.Time { return s.clock.clubTime() }

// CleanTerms returns terms with the canonical name of their rules, or the reason why a club holds no such duel.
func CleanTerms(terms clubwire.Terms) (clubwire.Terms, error) {
	ruleset, err := rulesets.Parse(terms.Rules)
	if err != nil {
		return clubwire.Terms{}, clubwire.Failf(clubwire.Invalid, "%s", safetext.Line(err.Error()))
	}
	terms.Rules = ruleset.Name()
	hasValidSeconds := terms.TurnSeconds >= clubwire.MinTurnSeconds && terms.TurnSeconds <= clubwire.MaxTurnSeconds
	hasValidDays := terms.DaysPerTurn >= 1 && terms.DaysPerTurn <= clubwire.MaxDaysPerTurn
	hasOneClock := hasValidSeconds && terms.DaysPerTurn == 0 || hasValidDays && terms.TurnSeconds == 0
	switch {
	case !hasOneClock:
		return clubwire.Terms{}, clubwire.Failf(clubwire.Invalid, "a turn has either %d to %d seconds or 1 to %d days",
			clubwire.MinTurnSeconds, clubwire.MaxTurnSeconds, clubwire.MaxDaysPerTurn)
	case terms.Rated && ruleset.Options().WithoutHouseRules().Name() != terms.Rules:
		return clubwire.Terms{}, clubwire.Failf(clubwire.Invalid, "a rated duel has no house rules")
	default:
		return terms, nil
	}
}

// moveTime returns how long after a move begins its deadline falls.
func moveTime(terms clubwire.Terms) time.Duration {
	if terms.IsSlow() {
		return time.Duration(terms.DaysPerTurn) * day
	}
	return abandonTime
}

// CheckMayPlay returns a failure if a person may never play on those terms.
func CheckMayPlay(member store.Member, terms clubwire.Terms) error {
	switch {
	case member.Kind == store.Deleted || member.IsBanned:
		return clubwire.Failf(clubwire.NotFound, "%s is no longer at this club", member.Name)
	case terms.Rated && member.Kind == store.Guest:
		return clubwire.Failf(clubwire.Forbidden, "only members play rated duels, and %s is a guest", member.Name)
	default:
		return nil
	}
}

// CheckMayBegin is like CheckMayPlay, but also fails if the person has as many such duels as he may.
func CheckMayBegin(q store.Queries, member store.Member, terms clubwire.Terms) error {
	if err := CheckMayPlay(member, terms); err != nil {
		return err
	}
	running, err := q.RunningDuelsOf(member.ID)
	if err != nil {
		return err
	}
	alike := slices.DeleteFunc(running, func(d store.Duel) bool { return d.Terms.IsSlow() != terms.IsSlow() })
	switch {
	case !terms.IsSlow() && len(alike) > 0:
		return clubwire.Failf(clubwire.Invalid, "%s is in a live duel already", member.Name)
	case len(alike) >= maxSlowDuels:
		return clubwire.Failf(clubwire.Invalid, "%s has %d slow duels already", member.Name, maxSlowDuels)
	default:
		return nil
	}
}

// CheckMayMeet returns a failure if two people may not duel each other.
func CheckMayMeet(q store.Queries, a, b store.MemberID) error {
	if a == b {
		return clubwire.Failf(clubwire.Invalid, "you cannot duel yourself")
	}
	isBlocked, err := q.EitherBlocks(a, b)
	if isBlocked {
		return clubwire.Failf(clubwire.Forbidden, "one of you has blocked the other")
	}
	return err
}

// Begin stores a new duel between two people, in seats chosen by lot, and returns its ID. The terms must be clean.
// It is called within the transaction that removes whatever has led to the duel.
func (s *Service) Begin(q store.Queries, players [2]store.MemberID, terms clubwire.Terms) (int, error) {
	if err := CheckMayMeet(q, players[0], players[1]); err != nil {
		return 0, err
	}
	var lots [9]byte
	_, _ = rand.Read(lots[:]) // It never returns an error.
	if lots[8]%2 == 1 {
		slices.Reverse(players[:])
	}
	d := store.Duel{
		Terms:        terms,
		RulesVersion: rules.Version,
		Seed:         int64(binary.BigEndian.Uint64(lots[:])),
		TurnLimit:    rules.DefaultLimit,
		BeganAt:      s.clock.now(),
		Deadline:     s.Now().Add(moveTime(terms)),
	}
	for i, id := range players {
		member, err := q.Member(id)
		if err != nil {
			return 0, err
		}
		if err := CheckMayBegin(q, member, terms); err != nil {
			return 0, err
		}
		d.Players[i] = store.Player{ID: id, Figure: member.Figure}
	}
	return q.AddDuel(d)
}

// Find returns the duel with an ID, or a failure.
func Find(q store.Queries, id int) (store.Duel, error) {
	d, err := q.Duel(id)
	if errors.Is(err, store.ErrNotFound) {
		return store.Duel{}, clubwire.Failf(clubwire.NotFound, "this club has no duel %d", id)
	}
	return d, err
}

func playersOf(d store.Duel) [2]store.MemberID {
	return [2]store.MemberID{d.Players[0].ID, d.Players[1].ID}
}

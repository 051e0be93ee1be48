package main

// This file fills a club's store with members and with slow duels that nobody touches during the load.

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"spellcast/internal/club/accounts"
	"spellcast/internal/club/glicko"
	"spellcast/internal/club/ladder"
	"spellcast/internal/club/store"
	"spellcast/internal/game/match"
	"spellcast/internal/game/record"
	"spellcast/internal/game/rules"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/testutil/dueltest"
)

// restingTurn is the turn that the slow duels have reached.
const restingTurn = 6

// A clubSize says how large a club is, apart from its live duels.
type clubSize struct {
	members, slowDuels int
	// watchers is how many members look at the hall throughout the load.
	watchers int
	// fights is how many of the ladder's fights are waiting when the club starts.
	fights int
}

// memberName returns the name of a member, counted from 0. It is also the token of his session.
func memberName(index int) string { return fmt.Sprint("Member ", index) }

// fillClub makes a club in a data folder. Each member has a rating and a session.
func fillClub(dir string, size clubSize) error {
	moves, err := restingMoves()
	if err != nil {
		return err
	}
	s, err := store.Open(dir)
	if err != nil {
		return err
	}
	rng := rand.New(rand.NewPCG(1, 1))
	err = s.Write(func(q store.Queries) (err error) {
		ids := make([]store.MemberID, size.members)
		for i := range ids {
			if ids[i], err = addMember(q, memberName(i), rng); err != nil {
				return err
			}
		}
		for range size.slowDuels {
			first := rng.IntN(len(ids))
			second := (first + 1 + rng.IntN(len(ids)-1)) % len(ids)
			if err := addSlowDuel(q, ids[first], ids[second], moves, rng); err != nil {
				return err
			}
		}
		return addFights(q, size.fights, rng)
	})
	return errors.Join(err, s.Close())
}

// addFights adds waiting fights between the two built-in levels that think the longest.
func addFights(q store.Queries, count int, rng *rand.Rand) (err error) {
	f := store.Fight{Kind: store.Requested, RulesVersion: rules.Version, TurnLimit: ladder.TurnLimit}
	for seat, level := range []string{"archmage", "wizard"} {
		if f.Bots[seat].ID, err = q.AddBot(store.Bot{State: store.Active, Level: level, Name: level}); err != nil {
			return err
		}
	}
	for range count {
		f.Seed = rng.Int64()
		if _, err := q.AddFight(f); err != nil {
			return err
		}
	}
	return nil
}

// countWaitingFights returns how many fights the club in a data folder has yet to play.
func countWaitingFights(dir string) (int, error) {
	s, err := store.Open(dir)
	if err != nil {
		return 0, err
	}
	waiting, err := s.WaitingFights()
	return len(waiting), errors.Join(err, s.Close())
}

func addMember(q store.Queries, name string, rng *rand.Rand) (store.MemberID, error) {
	now := time.Now()
	const passwordHashLength = 97
	id, err := q.AddMember(store.Registered, strings.Repeat("x", passwordHashLength), "witch", now)
	if err != nil {
		return 0, err
	}
	rating := glicko.Rating{Value: 1500 + 200*rng.NormFloat64(), Deviation: 80, Volatility: glicko.Unrated.Volatility}
	return id, errors.Join(
		q.SetName(id, name, name),
		q.AddSession(id, accounts.Digest(name), now),
		q.SetRating(store.Rating{Member: id, Rating: rating, Wins: 10, Losses: 10, RatedAt: now}),
	)
}

func addSlowDuel(q store.Queries, first, second store.MemberID, moves []string, rng *rand.Rand) error {
	deadline := time.Now().Add(time.Hour + time.Duration(rng.Int64N(int64(6*24*time.Hour))))
	id, err := q.AddDuel(store.Duel{
		Terms:        clubwire.Terms{Rated: true, DaysPerTurn: clubwire.MaxDaysPerTurn},
		Players:      [2]store.Player{{ID: first}, {ID: second}},
		RulesVersion: rules.Version,
		TurnLimit:    rules.DefaultLimit,
		BeganAt:      time.Now(),
	})
	if err != nil {
		return err
	}
	for position, move := range moves {
		if err := q.AddMoves(id, position, move); err != nil {
			return err
		}
	}
	return q.SetProgress(id, restingTurn, [2]bool{true, true}, deadline)
}

// restingMoves returns the inputs of a duel with the seed 0 up to restingTurn, each as a line of JSON.
func restingMoves() ([]string, error) {
	m, err := match.New("", record.Header{Limit: rules.DefaultLimit, Seats: []record.Seat{{Name: "A"}, {Name: "B"}}})
	if err != nil {
		return nil, err
	}
	player := dueltest.NewPlayer(1)
	var moves []string
	for m.Turn() < restingTurn {
		if m.Over() {
			return nil, errors.New("the duel that is to be at rest has ended")
		}
		q := m.OpenQuestions()[0]
		input := record.Input{Kind: record.Answer, Wizard: q.Wizard, Question: q.ID}
		input.Answer = new(player.Answer(nil, q.Question))
		line, err := json.Marshal(input)
		if err := errors.Join(err, m.Play(input)); err != nil {
			return nil, err
		}
		moves = append(moves, string(line)+"\n")
	}
	return moves, nil
}

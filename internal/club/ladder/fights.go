package ladder

// This file adds fights, and reads them.

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/netip"
	"slices"
	"time"

	"spellcast/internal/club/fight"
	"spellcast/internal/club/store"
	"spellcast/internal/game/match"
	"spellcast/internal/game/record"
	"spellcast/internal/game/rules"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/sys/safetext"
)

const (
	// TurnLimit is the turn after which a fight is drawn.
	TurnLimit = 100
	// Another machine may request requestBurst fights at once, and then one in each requestInterval.
	requestInterval = 10 * time.Second
	requestBurst    = 12
	// maxWaitingPerMachine is how many of the fights that another machine has requested may be waiting at once.
	maxWaitingPerMachine = 2
	// Requests are refused once this many fights are waiting, and new bots only at a higher number.
	maxWaitingForRequests = 50
	maxWaitingForEntries  = 100
)

// RequestFight queues an unrated fight between two bots that are on the ladder, and returns its number. The machine is
// the one that asks, or the zero Prefix for this machine, which has no quota of its own.
func (s *Service) RequestFight(machine netip.Prefix, first, second store.BotID) (id int, err error) {
	if first == second {
		return 0, clubwire.Failf(clubwire.Invalid, "a fight needs two different bots")
	}
	if machine.IsValid() && !s.fightLimiter.Allow(machine) {
		return 0, clubwire.Failf(clubwire.TooFast, "your machine has asked for many fights, so wait a few seconds")
	}
	err = s.options.Store.Write(func(q store.Queries) (err error) {
		var bots [2]store.Bot
		for seat, botID := range [2]store.BotID{first, second} {
			if bots[seat], err = s.findFighter(q, botID); err != nil {
				return err
			}
		}
		waiting, err := q.WaitingFights()
		if err != nil {
			return err
		}
		if len(waiting) >= maxWaitingForRequests {
			return tooManyWaiting(waiting)
		}
		if id, err = s.addFight(q, store.Requested, bots[0], bots[1]); err != nil {
			return err
		}
		return s.chargeRequest(machine, id, waiting)
	})
	s.wakeDispatcher()
	return id, err
}

// findFighter returns the bot that has an ID, or a failure if it cannot fight.
func (s *Service) findFighter(q store.Queries, id store.BotID) (store.Bot, error) {
	b, err := q.Bot(id)
	switch {
	case err != nil && !errors.Is(err, store.ErrNotFound):
		return b, err
	case !b.IsListed():
		return b, clubwire.Failf(clubwire.NotFound, "one of those bots is not on the ladder, or has just been replaced")
	case b.IsRemote() && !s.options.HasBroker:
		return b, clubwire.Failf(clubwire.Invalid, "one of those bots lives behind a broker, and the club now has none")
	default:
		return b, nil
	}
}

// chargeRequest counts a new fight against the machine that has requested it. It returns a failure instead if too many
// of the fights that were already waiting are that machine's.
func (s *Service) chargeRequest(machine netip.Prefix, id int, waiting []store.WaitingFight) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.DeleteFunc(s.requesters, func(id int, _ netip.Prefix) bool { return !containsFight(waiting, id) })
	own := 0
	for _, requester := range s.requesters {
		if requester == machine {
			own++
		}
	}
	if machine.IsValid() && own >= maxWaitingPerMachine {
		return clubwire.Failf(clubwire.TooFast, "your machine has asked for %d fights that have yet to end", own)
	}
	s.requesters[id] = machine
	return nil
}

// requesterOf returns the machine that has requested a waiting fight. It is the zero Prefix if that is this machine,
// if the fight was not requested, or if the club has restarted since.
func (s *Service) requesterOf(id int) netip.Prefix {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.requesters[id]
}

func containsFight(waiting []store.WaitingFight, id int) bool {
	return slices.ContainsFunc(waiting, func(f store.WaitingFight) bool { return f.ID == id })
}

func tooManyWaiting(waiting []store.WaitingFight) error {
	return clubwire.Failf(clubwire.TooFast, "%d fights are waiting to be played, so try again later", len(waiting))
}

func (s *Service) addFight(q store.Queries, kind store.FightKind, first, second store.Bot) (int, error) {
	return q.AddFight(store.Fight{
		Kind:         kind,
		Bots:         [2]store.Bot{first, second},
		RulesVersion: rules.Version,
		Seed:         rand.Int64(),
		TurnLimit:    TurnLimit,
		AskedAt:      s.options.Now(),
	})
}

// WaitForFight returns a fight once it has ended, or as it is when the context ends.
func (s *Service) WaitForFight(ctx context.Context, id int) (store.Fight, error) {
	for {
		s.mu.Lock()
		fightEnded := s.fightEnded
		s.mu.Unlock()
		f, err := s.options.Store.Fight(id)
		if err != nil || f.State != store.Waiting {
			return f, err
		}
		select {
		case <-fightEnded:
		case <-ctx.Done():
			return f, nil
		}
	}
}

// Record returns the record of a fight that has been played, under its bots' present names.
func (s *Service) Record(ctx context.Context, f store.Fight) ([]byte, error) {
	if f.State != store.Played {
		return nil, clubwire.Failf(clubwire.NotFound, "fight %d has no result, and so no record", f.ID)
	}
	if err := s.options.Replays.Acquire(ctx); err != nil {
		return nil, err
	}
	defer s.options.Replays.Release()
	moves, err := s.options.Store.FightMoves(f.ID)
	if err != nil {
		return nil, err
	}
	var inputs []record.Input
	if err := json.Unmarshal([]byte(moves), &inputs); err != nil {
		return nil, fmt.Errorf("the moves of fight %d: %w", f.ID, err)
	}
	m, err := replay(f, inputs)
	if err != nil {
		return nil, err
	}
	return m.Record().Bytes(), nil
}

// replay plays a fight's inputs. It fails unless they are a whole duel.
func replay(f store.Fight, inputs []record.Input) (*match.Match, error) {
	if f.RulesVersion > rules.Version {
		return nil, fmt.Errorf("fight %d is of rules version %d, from a newer Spellcast", f.ID, f.RulesVersion)
	}
	header := jobOf(f).Header()
	header.Began = f.AskedAt.Truncate(time.Second).UTC()
	for seat, b := range f.Bots {
		if b.Author != 0 {
			header.Seats[seat].Figure = b.Figure
		}
	}
	m, err := match.New("", header)
	if err != nil {
		return nil, err
	}
	for i, input := range inputs {
		if err := m.Play(input); err != nil {
			return nil, fmt.Errorf("input %d of fight %d: %w", i+1, f.ID, err)
		}
	}
	if !m.Over() {
		return nil, fmt.Errorf("the inputs of fight %d do not reach its end", f.ID)
	}
	return m, nil
}

// jobOf returns the job for a fight. A fight that was waiting when the club was upgraded is played by the new rules.
func jobOf(f store.Fight) fight.Job {
	job := fight.Job{ID: f.ID, Seed: uint64(f.Seed), RulesVersion: rules.Version, TurnLimit: f.TurnLimit}
	for seat, b := range f.Bots {
		job.Bots[seat] = fight.Entrant{Name: b.Name, Level: b.Level, Module: b.Module}
		if b.IsRemote() {
			job.Bots[seat].Remote = int64(b.Author)
		}
	}
	// A member may have the name of a built-in level.
	job.Bots[1].Name = safetext.UniqueName(job.Bots[1].Name, []string{job.Bots[0].Name})
	return job
}

package ladder

// This file implements [fight.Club].

import (
	"encoding/json"
	"errors"
	"io/fs"
	"strings"

	"spellcast/internal/club/fight"
	"spellcast/internal/club/store"
	"spellcast/internal/game/rules"
	"spellcast/internal/sys/safetext"
)

// maxReasonLength is the most characters that are kept of why a bot crashed, or a fight was set aside.
const maxReasonLength = 1000

// Module implements [fight.Club].
func (s *Service) Module(digest string) ([]byte, error) {
	module, err := s.options.Store.Module(digest)
	if errors.Is(err, store.ErrNotFound) {
		return nil, fs.ErrNotExist
	}
	return module, err
}

// Finish implements [fight.Club]. The result, the logs and the changes of rating are one transaction.
func (s *Service) Finish(result fight.Result) error {
	f, isWaiting, err := findWaiting(s.options.Store.Queries, result.ID, result.Seed)
	if !isWaiting {
		return err
	}
	m, err := replay(f, result.Inputs)
	if err != nil {
		return s.SetAside(jobOf(f), "a worker's result is wrong: "+err.Error())
	}
	moves, err := json.Marshal(result.Inputs)
	if err != nil {
		return err
	}
	return s.endFight(result.ID, result.Seed, func(q store.Queries, f *store.Fight) error {
		f.State = store.Played
		f.RulesVersion = rules.Version
		f.Turns = m.Turn()
		if winners := m.Winners(); len(winners) > 0 {
			f.Winner = winners[0]
		}
		if err := q.AddFightMoves(f.ID, string(moves)); err != nil {
			return err
		}
		if err := addLogs(q, *f, result.Bots); err != nil {
			return err
		}
		if err := s.noteSpeeds(q, *f, result.MeanAnswerTimes); err != nil {
			return err
		}
		if f.Kind == store.Trial {
			return endTrial(q, f.Bots[0], passesTrial(result.Bots[0]))
		}
		f.IsRated = f.Kind == store.Paired
		for seat, conduct := range result.Bots {
			if conduct.IsAbsent {
				s.pause(f.Bots[seat])
				f.IsRated = false
			} else {
				s.paused.remove(f.Bots[seat].ID)
			}
		}
		if !f.IsRated {
			return nil
		}
		rated := afterFight(f.Bots, f.Winner)
		return errors.Join(q.SetBotRating(rated[0]), q.SetBotRating(rated[1]))
	})
}

// SetAside implements [fight.Club].
func (s *Service) SetAside(job fight.Job, reason string) error {
	reason = safetext.Truncate(reason, maxReasonLength)
	return s.endFight(job.ID, job.Seed, func(q store.Queries, f *store.Fight) error {
		s.options.Log.Error("setting a fight aside", "fight", f.ID, "reason", reason)
		f.State = store.SetAside
		if f.Kind == store.Trial {
			return endTrial(q, f.Bots[0], false)
		}
		if f.Kind == store.Paired {
			s.pause(f.Bots[:]...)
		}
		return nil
	})
}

// endFight ends a fight in one transaction, unless it has ended already. The function end sets the fight's state and
// result, and writes whatever follows from them.
func (s *Service) endFight(id int, seed uint64, end func(store.Queries, *store.Fight) error) error {
	err := s.options.Store.Write(func(q store.Queries) error {
		f, isWaiting, err := findWaiting(q, id, seed)
		if !isWaiting {
			return err
		}
		f.EndedAt = s.options.Now()
		if err := end(q, &f); err != nil {
			return err
		}
		return q.EndFight(f)
	})
	if err != nil {
		return err
	}
	s.mu.Lock()
	close(s.fightEnded)
	s.fightEnded = make(chan struct{})
	s.mu.Unlock()
	s.wakeDispatcher()
	return nil
}

// findWaiting returns the fight that has a number and a seed, and reports whether there is one and it is waiting.
func findWaiting(q store.Queries, id int, seed uint64) (f store.Fight, isWaiting bool, err error) {
	f, err = q.Fight(id)
	if errors.Is(err, store.ErrNotFound) {
		return f, false, nil
	}
	return f, err == nil && f.State == store.Waiting && uint64(f.Seed) == seed, err
}

// addLogs stores how each member's bot has behaved, if there is anything to say.
func addLogs(q store.Queries, f store.Fight, conducts [2]fight.Conduct) error {
	for seat, b := range f.Bots {
		conduct := conducts[seat]
		if b.Author == 0 || b.IsAuthorGone || conduct == (fight.Conduct{}) {
			continue
		}
		// The text can have grown on its way, since JSON replaces each invalid byte by three.
		stderr := conduct.Stderr[max(0, len(conduct.Stderr)-fight.MaxStderr):]
		log := store.FightLog{
			BadAnswers: conduct.BadAnswers,
			Crash:      safetext.Truncate(conduct.Crash, maxReasonLength),
			Stderr:     strings.ToValidUTF8(stderr, ""),
		}
		if err := q.AddFightLog(f.ID, b.ID, log); err != nil {
			return err
		}
	}
	return nil
}

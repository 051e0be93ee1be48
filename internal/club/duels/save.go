package duels

// This file writes the progress of many duels in one transaction, since each transaction waits for the disk.

import (
	"encoding/json"
	"slices"
	"strings"
	"sync"
	"time"

	"spellcast/internal/club/store"
	"spellcast/internal/net/server"
)

// A saver holds the progress that has yet to be written.
type saver struct {
	// flushMu lets one goroutine at a time write, so that each duel's progress is written in order.
	flushMu sync.Mutex

	// mu guards the fields below.
	mu    sync.Mutex
	queue []pendingSave
	// err is the error of the latest attempt to write.
	err error
}

// A pendingSave is progress that waits in the queue.
type pendingSave struct {
	server.DuelProgress
	// result receives the error of the first attempt, after which the progress leaves the queue. If result is nil, the
	// progress stays until it has been written.
	result chan error
}

// add queues progress, and returns the error of the latest attempt to write.
func (s *saver) add(p pendingSave) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.queue = append(s.queue, p)
	return s.err
}

func (s *saver) take() []pendingSave {
	s.mu.Lock()
	defer s.mu.Unlock()
	batch := s.queue
	s.queue = nil
	return batch
}

// finish reports the error of a batch to whoever waits for it. If there is one, it puts the rest back in the queue.
// It reports whether writing has begun or ceased to fail.
func (s *saver) finish(batch []pendingSave, err error) (hasChanged bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var unwritten []pendingSave
	for _, p := range batch {
		if p.result != nil {
			p.result <- err
		} else if err != nil {
			unwritten = append(unwritten, p)
		}
	}
	s.queue = slices.Concat(unwritten, s.queue)
	hasChanged = (err == nil) != (s.err == nil)
	s.err = err
	return hasChanged
}

// Queue implements [server.ClubDuels]. [Service.Run] writes the queue.
func (s *Service) Queue(progress server.DuelProgress) error {
	return s.saver.add(pendingSave{DuelProgress: progress})
}

// Save implements [server.ClubDuels].
func (s *Service) Save(progress server.DuelProgress) error {
	result := make(chan error, 1)
	_ = s.saver.add(pendingSave{DuelProgress: progress, result: result})
	_ = s.Flush() // Either this call or an earlier one has tried to write the progress.
	return <-result
}

// Flush implements [server.ClubDuels].
func (s *Service) Flush() error {
	s.saver.flushMu.Lock()
	defer s.saver.flushMu.Unlock()
	batch := s.saver.take()
	if len(batch) == 0 {
		return nil
	}
	err := s.store.Write(func(q store.Queries) error {
		for _, p := range batch {
			if err := s.writeProgress(q, p.DuelProgress); err != nil {
				return err
			}
		}
		return nil
	})
	hasChanged := s.saver.finish(batch, err)
	if err != nil {
		if hasChanged {
			s.log.Error("cannot save duels", "error", err)
		}
		return err
	}
	if hasChanged {
		s.log.Info("duels are being saved again")
	}
	for _, p := range batch {
		if p.Result != nil || p.IsSlow && p.Status != nil {
			players := [2]store.MemberID{store.MemberID(p.Players[0]), store.MemberID(p.Players[1])}
			s.onChange(Change{Duel: p.Duel, Players: players, HasEnded: p.Result != nil})
		}
	}
	return nil
}

// writeProgress stores one duel's progress, with its result and the changes of rating if it has ended.
func (s *Service) writeProgress(q store.Queries, p server.DuelProgress) error {
	if len(p.Inputs) > 0 {
		var lines strings.Builder
		for _, input := range p.Inputs {
			_ = json.NewEncoder(&lines).Encode(input) // Every input can be encoded, as in a record.
		}
		if err := q.AddMoves(p.Duel, p.Position, lines.String()); err != nil {
			return err
		}
	}
	for _, chat := range p.Chat {
		speaker := store.MemberID(p.Players[chat.Wizard-1])
		line := store.ChatLine{Member: speaker, Text: chat.Text, Time: time.UnixMilli(chat.Time)}
		if err := q.AddChatLine(p.Duel, line); err != nil {
			return err
		}
	}
	if p.Status != nil {
		if err := q.SetProgress(p.Duel, p.Status.Turn, p.Status.ToMove, p.Status.Deadline); err != nil {
			return err
		}
	}
	if p.Result != nil {
		return s.writeResult(q, p.Duel, *p.Result)
	}
	return nil
}

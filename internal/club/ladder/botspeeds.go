package ladder

// This file remembers how fast members' bots answer, and predicts from that which fights will be long.

import (
	"time"

	"spellcast/internal/club/store"
)

const (
	// slowAnswerTime is the mean time for an answer above which a member's bot is slow.
	slowAnswerTime = 100 * time.Millisecond
	// speedEvidenceTime is how long one fight counts as evidence that a bot is slow or quick.
	speedEvidenceTime = 24 * time.Hour
)

// loadSlowBots reads which bots were slow before the club started.
func (s *Service) loadSlowBots() error {
	slow, err := s.options.Store.SlowBots(s.options.Now().Add(-speedEvidenceTime))
	for _, b := range slow {
		s.slow.add(b.ID, b.At.Add(speedEvidenceTime))
	}
	return err
}

// noteSpeeds remembers how fast the members' bots of a fight have been, given their mean times for an answer.
// Only slowness is stored, since it is safe to forget that a bot is quick.
func (s *Service) noteSpeeds(q store.Queries, f store.Fight, meanTimes [2]time.Duration) error {
	for seat, b := range f.Bots {
		switch {
		case b.Author == 0: // A built-in level is always quick.
		case meanTimes[seat] > slowAnswerTime:
			s.slow.add(b.ID, f.EndedAt.Add(speedEvidenceTime))
			if err := q.SetBotSlowAt(b.ID, f.EndedAt); err != nil {
				return err
			}
		case f.Bots[1-seat].Author != 0: // A built-in level may win before a bot has begun to think for long.
			s.quick.add(b.ID, f.EndedAt.Add(speedEvidenceTime))
		}
	}
	return nil
}

// mayBeLong reports whether a fight between two bots may be long. It may if either bot is slow, or if neither is known
// to be quick.
func (s *Service) mayBeLong(first, second store.BotID) bool {
	isQuick := func(id store.BotID) bool { return s.builtIn[id] || s.quick.contains(id) }
	return s.slow.contains(first) || s.slow.contains(second) || !isQuick(first) && !isQuick(second)
}

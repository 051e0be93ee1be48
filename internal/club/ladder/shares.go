package ladder

// This file decides how many of the workers each kind of fight may take. A fight between slow bots can last for
// minutes, so neither such fights, nor one machine's requests, nor the ladder's own pairings may take them all.

import (
	"time"

	"spellcast/internal/club/store"
)

const (
	// minInFlight is how many requested fights and trials may be in flight at once, however few workers there are.
	minInFlight = 4
	// slowAnswerTime is the mean time for an answer above which a member's bot is slow.
	slowAnswerTime = 100 * time.Millisecond
	// speedMemory is how long one fight counts as evidence that a bot is slow or quick.
	speedMemory = 24 * time.Hour
)

// allButOne returns the number of workers that leaves one free, unless there is only one.
func allButOne(workers int) int { return max(1, workers-1) }

// loadSpeeds reads which bots are built in, and which were slow before the club started.
func (s *Service) loadSpeeds() error {
	listed, err := s.options.Store.ListedBots()
	if err != nil {
		return err
	}
	for _, b := range listed {
		s.builtIn[b.ID] = b.Author == 0
	}
	slow, err := s.options.Store.SlowBots(s.options.Now().Add(-speedMemory))
	for _, b := range slow {
		s.slow.add(b.ID, b.At.Add(speedMemory))
	}
	return err
}

// noteSpeeds remembers how fast the members' bots of a fight have been, given their mean times for an answer.
// Only slowness is stored, since it is safe to forget that a bot is quick.
func (s *Service) noteSpeeds(q store.Queries, f store.Fight, answerTimes [2]time.Duration) error {
	for seat, b := range f.Bots {
		switch {
		case b.Author == 0:
		case answerTimes[seat] > slowAnswerTime:
			s.slow.add(b.ID, f.EndedAt.Add(speedMemory))
			if err := q.SetBotSlowAt(b.ID, f.EndedAt); err != nil {
				return err
			}
		case f.Bots[1-seat].Author != 0: // A built-in level may win before a bot has begun to think for long.
			s.quick.add(b.ID, f.EndedAt.Add(speedMemory))
		}
	}
	return nil
}

// mayBeSlow reports whether a fight between two bots may take long: if either is slow, or neither is known to be quick.
func (s *Service) mayBeSlow(first, second store.BotID) bool {
	isQuick := func(id store.BotID) bool { return s.builtIn[id] || s.quick.contains(id) }
	return s.slow.contains(first) || s.slow.contains(second) || !isQuick(first) && !isQuick(second)
}

func (s *Service) isSlowFight(f store.WaitingFight) bool { return s.mayBeSlow(f.Bots[0], f.Bots[1]) }

func (d *dispatcher) countInFlight(matches func(store.WaitingFight) bool) int {
	count := 0
	for _, f := range d.inFlight {
		if matches(f.WaitingFight) {
			count++
		}
	}
	return count
}

// hasRoomFor reports whether a waiting fight may be submitted now.
func (d *dispatcher) hasRoomFor(f store.WaitingFight, workers int) bool {
	requester := d.requesterOf(f.ID)
	hasSameRequester := func(other store.WaitingFight) bool { return d.requesterOf(other.ID) == requester }
	switch {
	case d.isSlowFight(f) && !d.hasRoomForSlowFight(workers):
		return false
	case requester.IsValid() && d.countInFlight(hasSameRequester) >= allButOne(workers):
		return false
	case f.Kind == store.Paired:
		return d.hasRoomForPairing(workers)
	default:
		return len(d.inFlight) < max(minInFlight, 2*workers)
	}
}

func (d *dispatcher) hasRoomForSlowFight(workers int) bool {
	return d.countInFlight(d.isSlowFight) < allButOne(workers)
}

// hasRoomForPairing reports whether a rated fight may begin. Such fights leave a worker free for the others, unless
// slow fights hold the rest: the quick bots are then rated on that worker, which soon comes free again.
func (d *dispatcher) hasRoomForPairing(workers int) bool {
	quick := len(d.inFlight) - d.countInFlight(d.isSlowFight)
	return len(d.inFlight) < workers && quick < allButOne(workers)
}

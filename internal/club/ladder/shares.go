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

// noteSpeeds remembers how fast the members' bots of a fight have been, given their mean times for an answer.
func (s *Service) noteSpeeds(bots [2]store.Bot, answerTimes [2]time.Duration) {
	for seat, b := range bots {
		switch {
		case b.Author == 0:
		case answerTimes[seat] > slowAnswerTime:
			s.slow.add(b.ID, speedMemory)
		case bots[1-seat].Author != 0: // A built-in level may win before a bot has begun to think for long.
			s.quick.add(b.ID, speedMemory)
		}
	}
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

package ladder

// This file decides how many of the workers each kind of fight may take. A long fight can last for minutes. So
// the long fights together leave one worker free, and so do one machine's requests, and the ladder's own pairings.

import "spellcast/internal/club/store"

// minInFlight is how many requested fights and trials may be in flight at once, however few workers there are.
const minInFlight = 4

// allButOne returns one less than a number of workers, but at least 1.
func allButOne(workers int) int { return max(1, workers-1) }

func (s *Service) isLongFight(f store.WaitingFight) bool { return s.mayBeLong(f.Bots[0], f.Bots[1]) }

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
	case d.isLongFight(f) && !d.hasRoomForLongFight(workers):
		return false
	case requester.IsValid() && d.countInFlight(hasSameRequester) >= allButOne(workers):
		return false
	case f.Kind == store.Paired:
		return d.hasRoomForPairing(workers)
	default:
		return len(d.inFlight) < max(minInFlight, 2*workers)
	}
}

func (d *dispatcher) hasRoomForLongFight(workers int) bool {
	return d.countInFlight(d.isLongFight) < allButOne(workers)
}

// hasRoomForPairing reports whether a rated fight may begin. Rated fights leave one worker free. But if long fights
// hold all the other workers, a short rated fight may take that one, since it soon ends.
func (d *dispatcher) hasRoomForPairing(workers int) bool {
	short := len(d.inFlight) - d.countInFlight(d.isLongFight)
	return len(d.inFlight) < workers && short < allButOne(workers)
}

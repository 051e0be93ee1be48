package ladder

import (
	"maps"
	"sync"
	"time"

	"spellcast/internal/club/store"
)

// A timedBotSet is a set of bots, each of which leaves it at a time of its own. It is safe for concurrent use.
type timedBotSet struct {
	now func() time.Time

	mu    sync.Mutex
	until map[store.BotID]time.Time
}

func newTimedBotSet(now func() time.Time) *timedBotSet {
	return &timedBotSet{now: now, until: map[store.BotID]time.Time{}}
}

// add puts a bot in the set until some time.
func (s *timedBotSet) add(id store.BotID, until time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := s.now()
	maps.DeleteFunc(s.until, func(_ store.BotID, other time.Time) bool { return now.After(other) })
	s.until[id] = until
}

func (s *timedBotSet) remove(id store.BotID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.until, id)
}

// expiry returns when a bot leaves the set, and reports whether it is in the set now.
func (s *timedBotSet) expiry(id store.BotID) (until time.Time, isInSet bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	until = s.until[id]
	return until, s.now().Before(until)
}

func (s *timedBotSet) contains(id store.BotID) bool {
	_, isInSet := s.expiry(id)
	return isInSet
}

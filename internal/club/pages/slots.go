package pages

import (
	"slices"
	"sync"
)

// slots admits a few long transfers at once, and only one for each holder, so that one slow visitor keeps nobody else
// waiting.
type slots[Holder comparable] struct {
	capacity int

	mu      sync.Mutex
	holders []Holder
}

// acquire reports whether a holder may begin a transfer. If so, the caller must call release.
func (s *slots[Holder]) acquire(holder Holder) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.holders) == s.capacity || slices.Contains(s.holders, holder) {
		return false
	}
	s.holders = append(s.holders, holder)
	return true
}

func (s *slots[Holder]) release(holder Holder) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.holders = slices.DeleteFunc(s.holders, func(other Holder) bool { return other == holder })
}

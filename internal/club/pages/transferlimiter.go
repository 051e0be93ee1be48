package pages

import (
	"slices"
	"sync"
)

// A transferLimiter admits a few long transfers at once, and only one for each holder, so that one slow visitor keeps
// nobody else waiting.
type transferLimiter[Holder comparable] struct {
	capacity int

	mu      sync.Mutex
	holders []Holder
}

// acquire reports whether a holder may begin a transfer. If so, the caller must call release.
func (l *transferLimiter[Holder]) acquire(holder Holder) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.holders) == l.capacity || slices.Contains(l.holders, holder) {
		return false
	}
	l.holders = append(l.holders, holder)
	return true
}

func (l *transferLimiter[Holder]) release(holder Holder) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.holders = slices.DeleteFunc(l.holders, func(other Holder) bool { return other == holder })
}

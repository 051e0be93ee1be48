package ratelimit

import "context"

// A Semaphore limits how many goroutines do some work at once.
type Semaphore struct{ tokens chan struct{} }

// NewSemaphore returns a Semaphore that admits that many goroutines.
func NewSemaphore(size int) *Semaphore { return &Semaphore{tokens: make(chan struct{}, size)} }

// Acquire waits until the caller is admitted, who must then call Release. If the context ends first, Acquire returns
// its cause.
func (s *Semaphore) Acquire(ctx context.Context) error {
	select {
	case s.tokens <- struct{}{}:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// Release admits the next goroutine.
func (s *Semaphore) Release() { <-s.tokens }

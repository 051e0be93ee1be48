package local

import (
	"math/rand/v2"
	"sync/atomic"
)

// Seeds supplies the seeds of duels, counting up from a chosen number. A nil *Seeds supplies random seeds.
// It is safe for concurrent use.
type Seeds struct{ next atomic.Uint64 }

// NewSeeds returns Seeds that begin with *first. It returns nil, for random seeds, if first is nil.
func NewSeeds(first *uint64) *Seeds {
	if first == nil {
		return nil
	}
	s := &Seeds{}
	s.next.Store(*first)
	return s
}

// Next returns the seed for one duel.
func (s *Seeds) Next() uint64 {
	if s == nil {
		return rand.Uint64()
	}
	return s.next.Add(1) - 1
}

// nextForChild takes the next seed for a child process to pass to NewSeeds. It returns nil if seeds are random.
func (s *Seeds) nextForChild() *uint64 {
	if s == nil {
		return nil
	}
	return new(s.Next())
}

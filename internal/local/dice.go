package local

import (
	"math/rand/v2"
	"sync/atomic"
)

// Seeds gives seeds that count up from a chosen one. The nil Dice gives random ones.
type Seeds struct{ next atomic.Uint64 }

// NewSeeds returns dice that begin with that seed, or nil if it is nil.
func NewSeeds(first *uint64) *Seeds {
	if first == nil {
		return nil
	}
	d := &Seeds{}
	d.next.Store(*first)
	return d
}

// Next returns the seed for one duel.
func (d *Seeds) Next() uint64 {
	if d == nil {
		return rand.Uint64()
	}
	return d.next.Add(1) - 1
}

// handOver returns the first seed for another process's dice.
func (d *Seeds) handOver() *uint64 {
	if d == nil {
		return nil
	}
	return new(d.Next())
}

package local

import (
	"math/rand/v2"
	"sync/atomic"
)

// Dice gives seeds that count up from a chosen one. The nil Dice gives random ones.
type Dice struct{ next atomic.Uint64 }

// NewDice returns dice that begin with that seed, or nil if it is nil.
func NewDice(first *uint64) *Dice {
	if first == nil {
		return nil
	}
	d := &Dice{}
	d.next.Store(*first)
	return d
}

// Next returns the seed for one duel.
func (d *Dice) Next() uint64 {
	if d == nil {
		return rand.Uint64()
	}
	return d.next.Add(1) - 1
}

// handOver returns the first seed for another process's dice.
func (d *Dice) handOver() *uint64 {
	if d == nil {
		return nil
	}
	return new(d.Next())
}

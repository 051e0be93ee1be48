// Package ratelimit limits how often each of many machines or members may do something, and how many may at once.
package ratelimit

import (
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// sweepInterval is how often a Limiter forgets the keys whose buckets are full.
const sweepInterval = time.Minute

// A Limiter keeps a token bucket for each key. Its methods are safe for concurrent use.
type Limiter[K comparable] struct {
	interval time.Duration
	burst    int

	mu        sync.Mutex
	buckets   map[K]*rate.Limiter
	lastSweep time.Time
}

// New returns a Limiter whose buckets hold burst tokens, and gain one token in each interval.
func New[K comparable](interval time.Duration, burst int) *Limiter[K] {
	return &Limiter[K]{interval: interval, burst: burst, buckets: map[K]*rate.Limiter{}}
}

// Allow takes a token from a key's bucket, and reports whether there was one.
func (l *Limiter[K]) Allow(key K) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if time.Since(l.lastSweep) > sweepInterval {
		l.lastSweep = time.Now()
		maps.DeleteFunc(l.buckets, func(_ K, bucket *rate.Limiter) bool { return bucket.Tokens() >= float64(l.burst) })
	}
	bucket := l.buckets[key]
	if bucket == nil {
		bucket = rate.NewLimiter(rate.Every(l.interval), l.burst)
		l.buckets[key] = bucket
	}
	return bucket.Allow()
}

// Reset fills a key's bucket.
func (l *Limiter[K]) Reset(key K) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.buckets, key)
}

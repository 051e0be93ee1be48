// Package timing has waits that end early when a context ends.
package timing

import (
	"context"
	"time"
)

// Sleep waits for a time, or until the context ends.
func Sleep(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}

// Repeat calls task once in each interval, until the context ends.
func Repeat(ctx context.Context, interval time.Duration, task func()) {
	ticks := time.Tick(interval)
	for {
		select {
		case <-ticks:
			task()
		case <-ctx.Done():
			return
		}
	}
}

package storage

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"
)

// retryInterval is the time between a backlog's own attempts.
const retryInterval = 2 * time.Second

// A Backlog holds the writes that have failed, and repeats each until it succeeds. A write is known by a name, which is
// the path of its file, and a later write of the same name takes its place.
//
// The zero Backlog is ready to use, and its methods are safe for concurrent use. It runs one write at a time, and every
// method but Add waits for the write that is running. So a write may call only Add.
type Backlog struct {
	// running is held while a write runs. It is locked before mu.
	running sync.Mutex

	// mu guards the fields below.
	mu     sync.Mutex
	writes map[string]func() error
	// timer is nil unless an attempt is scheduled.
	timer *time.Timer
}

// Write runs a write at once, and returns its error. If it fails, it joins the backlog.
func (b *Backlog) Write(name string, write func() error) error {
	b.running.Lock()
	defer b.running.Unlock()
	b.take(name)
	return b.run(name, write)
}

// Add puts a write that has failed in the backlog, without running it.
func (b *Backlog) Add(name string, write func() error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.writes == nil {
		b.writes = map[string]func() error{}
	}
	b.writes[name] = write
	if b.timer == nil {
		b.timer = time.AfterFunc(retryInterval, func() { _ = b.Flush() })
	}
}

// Retry runs the waiting write of that name, and returns its error. It returns nil if no such write is waiting.
func (b *Backlog) Retry(name string) error {
	b.running.Lock()
	defer b.running.Unlock()
	return b.run(name, b.take(name))
}

// After calls then once the write of that name has succeeded, or at once if no such write is waiting.
func (b *Backlog) After(name string, then func()) {
	b.running.Lock()
	defer b.running.Unlock()
	write := b.take(name)
	_ = b.run(name, func() error {
		if err := write(); err != nil {
			return err
		}
		then()
		return nil
	})
}

// Drop forgets the waiting write of that name, whose file is not wanted any more.
func (b *Backlog) Drop(name string) {
	b.running.Lock()
	defer b.running.Unlock()
	b.take(name)
}

// Flush runs every waiting write. Its error names each one that has failed again.
func (b *Backlog) Flush() error {
	b.running.Lock()
	defer b.running.Unlock()
	return b.runAll()
}

// Close is the Flush for a shutdown: it then gives up the writes that have failed again.
func (b *Backlog) Close() error {
	b.running.Lock()
	defer b.running.Unlock()
	err := b.runAll()
	b.takeAll()
	return err
}

func (b *Backlog) runAll() error {
	writes := b.takeAll()
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(writes)) {
		if err := b.run(name, writes[name]); err != nil {
			errs = append(errs, fmt.Errorf("%s cannot be saved: %w", name, err))
		}
	}
	return errors.Join(errs...)
}

// run runs a write that is not in the backlog. If it fails, it joins the backlog, unless a later one has meanwhile.
func (b *Backlog) run(name string, write func() error) error {
	err := write()
	if err != nil && !b.has(name) {
		b.Add(name, write)
	}
	return err
}

func (b *Backlog) has(name string) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.writes[name] != nil
}

// take removes and returns the write of that name. If there is none, it returns a write that does nothing.
func (b *Backlog) take(name string) func() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	write := b.writes[name]
	if write == nil {
		return func() error { return nil }
	}
	delete(b.writes, name)
	return write
}

// takeAll empties the backlog, stops its timer, and returns the writes that it held.
func (b *Backlog) takeAll() map[string]func() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.timer != nil {
		b.timer.Stop()
		b.timer = nil
	}
	writes := b.writes
	b.writes = nil
	return writes
}

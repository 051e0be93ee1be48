package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"sync"
	"time"
)

// pictureOptions holds what the command line says about all the pictures.
type pictureOptions struct {
	// dir receives the pictures.
	dir   string
	theme string
	// stillTime is how long a window must be still before it is pictured. A window is also still while its art is
	// being rasterised, or while it waits for the processor.
	stillTime time.Duration
	// keyDelay is the time between two keys. A key that is pressed twice within one frame counts only once.
	keyDelay time.Duration
}

// A run is one playing of a scenario. It stands in for the testing.TB that the test helpers expect.
type run struct {
	pictureOptions
	ctx  context.Context
	name string

	cleanups []func()
	// mu guards err, because a prepared position's server can fail on its own goroutine.
	mu  sync.Mutex
	err error
}

// play plays a scenario, cleans up after it, and returns its failures.
func play(ctx context.Context, s scenario, options pictureOptions) error {
	ctx, cancel := context.WithCancel(ctx)
	r := &run{pictureOptions: options, ctx: ctx, name: s.name}
	runToEnd(func() { s.play(r) })
	cancel()
	for _, cleanup := range slices.Backward(r.cleanups) {
		runToEnd(cleanup)
	}
	return r.err
}

// runToEnd calls f on a goroutine of its own, which Fatalf may end early, and waits for that goroutine.
func runToEnd(f func()) {
	var group sync.WaitGroup
	group.Go(f)
	group.Wait()
}

func (r *run) Name() string             { return r.name }
func (r *run) Context() context.Context { return r.ctx }
func (r *run) Helper()                  {}
func (r *run) Cleanup(cleanup func())   { r.cleanups = append(r.cleanups, cleanup) }

func (r *run) Logf(format string, args ...any) { fmt.Fprintf(os.Stderr, format+"\n", args...) }

// Fatalf records a failure, and ends the calling goroutine.
func (r *run) Fatalf(format string, args ...any) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.err = errors.Join(r.err, fmt.Errorf(format, args...))
	runtime.Goexit()
}

func (r *run) Fatal(args ...any) { r.Fatalf("%s", fmt.Sprint(args...)) }

// Skipf fails, because a picture that was asked for cannot be taken.
func (r *run) Skipf(format string, args ...any) { r.Fatalf(format, args...) }

func (r *run) Failed() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.err != nil
}

// TempDir returns a new directory, which is removed when the run ends.
func (r *run) TempDir() string {
	dir, err := os.MkdirTemp("", "spellcast-screenshots-")
	if err != nil {
		r.Fatal(err)
	}
	r.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

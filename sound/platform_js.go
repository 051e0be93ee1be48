//go:build js

package sound

import "context"

// runProbe assumes that there is an audio device, because a browser cannot start a process to probe with.
func runProbe(context.Context, string) error { return nil }

// A duelLock is always held in a browser, where there is no other window to share cues with.
type duelLock struct{}

func newDuelLock(string) duelLock { return duelLock{} }

func (*duelLock) setDuel(string) {}

func (*duelLock) tryAcquire() bool { return true }

func (*duelLock) release() {}

//go:build js

package sound

import "context"

// ProbeDevice returns nil, because a browser plays silently when it has no audio device.
func ProbeDevice() error { return nil }

// runProbe assumes that there is an audio device, because a browser cannot start a process to probe with.
func runProbe(context.Context, string) error { return nil }

// A windowLock is always held in a browser, where there is no other window to share sounds with.
type windowLock struct{}

func newWindowLock(string) windowLock { return windowLock{} }

func (*windowLock) setName(string) {}

func (*windowLock) tryAcquire() bool { return true }

func (*windowLock) release() {}

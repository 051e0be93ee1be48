// Package proxy is a bad link on the loopback, for tests.
package proxy

import (
	"context"
	"net"
	"sync"
	"testing"
)

// A Proxy passes connections on to one address until it is told otherwise.
type Proxy struct {
	// Addr is where it listens.
	Addr string

	mu     sync.Mutex
	frozen bool
	// left is how many bytes may pass before the next mishap, which returns how many may pass after it.
	left   int
	mishap func() int
}

// New returns a proxy that lasts as long as the test.
func New(tb testing.TB, target string) *Proxy {
	tb.Helper()
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		tb.Fatal(err)
	}
	p := &Proxy{Addr: l.Addr().String()}
	var running sync.WaitGroup
	tb.Cleanup(func() {
		_ = l.Close()
		running.Wait()
	})
	running.Go(func() {
		for near, err := l.Accept(); err == nil; near, err = l.Accept() {
			far, err := net.Dial("tcp", target)
			if err != nil {
				_ = near.Close()
				continue
			}
			running.Go(func() { p.pass(tb.Context(), near, far) })
			running.Go(func() { p.pass(tb.Context(), far, near) })
		}
	})
	return p
}

// Freeze makes it swallow everything, even the end of a connection, as a dead link does.
func (p *Proxy) Freeze(frozen bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.frozen = frozen
}

// CutAfter cuts a connection once that many more bytes have passed, either way, even
// within a frame. It calls mishap first, which returns how many may pass before the next cut.
func (p *Proxy) CutAfter(bytes int, mishap func() int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.left, p.mishap = bytes, mishap
}

func (p *Proxy) pass(ctx context.Context, from, to net.Conn) {
	context.AfterFunc(ctx, func() { _ = from.Close() })
	buffer := make([]byte, 4096)
	for {
		n, err := from.Read(buffer)
		n, frozen, cut := p.allow(n)
		if !frozen {
			_, _ = to.Write(buffer[:n]) // the other direction finds out if this fails
		}
		if cut || err != nil && !frozen {
			_, _ = from.Close(), to.Close()
		}
		if cut || err != nil {
			return
		}
	}
}

func (p *Proxy) allow(n int) (allowed int, frozen, cut bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.mishap == nil || n <= p.left {
		p.left -= n
		return n, p.frozen, false
	}
	allowed = p.left
	p.left = p.mishap()
	return allowed, p.frozen, true
}

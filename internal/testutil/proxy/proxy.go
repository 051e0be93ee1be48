// Package proxy simulates an unreliable network for tests, with a TCP proxy on the loopback interface.
package proxy

import (
	"context"
	"net"
	"sync"
	"testing"
)

const bufferSize = 4096

// A Proxy forwards connections to one address, and can be told to freeze or to cut them.
type Proxy struct {
	// Addr is the address on which the proxy listens.
	Addr string

	mu     sync.Mutex
	frozen bool
	// bytesBeforeCut is how many more bytes may pass. It has no meaning while onCut is nil.
	bytesBeforeCut int
	onCut          func() int
}

// New returns a proxy to the target address, which runs until the test ends.
func New(tb testing.TB, target string) *Proxy {
	tb.Helper()
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		tb.Fatal(err)
	}
	p := &Proxy{Addr: l.Addr().String()}
	var goroutines sync.WaitGroup
	tb.Cleanup(func() {
		_ = l.Close()
		goroutines.Wait()
	})
	goroutines.Go(func() {
		for {
			clientConn, err := l.Accept()
			if err != nil {
				return
			}
			serverConn, err := net.Dial("tcp", target)
			if err != nil {
				_ = clientConn.Close()
				continue
			}
			goroutines.Go(func() { p.forward(tb.Context(), clientConn, serverConn) })
			goroutines.Go(func() { p.forward(tb.Context(), serverConn, clientConn) })
		}
	})
	return p
}

// Freeze sets whether the proxy discards everything, even the closing of a connection, as a dead network does.
func (p *Proxy) Freeze(frozen bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.frozen = frozen
}

// CutAfter makes the proxy cut a connection, even within a frame, once that many more bytes have passed in either
// direction. Just before each cut it calls onCut, which returns how many bytes may pass before the next cut.
// If onCut is nil, nothing is cut.
func (p *Proxy) CutAfter(bytes int, onCut func() int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.bytesBeforeCut = bytes
	p.onCut = onCut
}

// forward copies one direction of a connection until the connection ends or is cut, or the context ends.
func (p *Proxy) forward(ctx context.Context, from, to net.Conn) {
	context.AfterFunc(ctx, func() { _ = from.Close() })
	buffer := make([]byte, bufferSize)
	for {
		n, err := from.Read(buffer)
		allowed, frozen, cut := p.account(n)
		if !frozen {
			_, _ = to.Write(buffer[:allowed]) // if this fails, so does the read in the other direction
		}
		if cut || err != nil && !frozen {
			_ = from.Close()
			_ = to.Close()
		}
		if cut || err != nil {
			return
		}
	}
}

// account counts n bytes that have been read. It returns how many of them may pass, whether the proxy is frozen,
// and whether to cut the connection after them.
func (p *Proxy) account(n int) (allowed int, frozen, cut bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.onCut == nil || n <= p.bytesBeforeCut {
		p.bytesBeforeCut -= n
		return n, p.frozen, false
	}
	allowed = p.bytesBeforeCut
	p.bytesBeforeCut = p.onCut()
	return allowed, p.frozen, true
}

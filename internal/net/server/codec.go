package server

import (
	"bytes"
	"sync"

	"spellcast/internal/net/wire"
	"spellcast/internal/net/wire/handshake"
)

// A codec holds a connection's dialect, and buffers the bytes that the dialect writes.
// Its mutex lets the connection's reader and writer share the dialect.
type codec struct {
	mu sync.Mutex
	// dialect is nil until the client has sent a frame that chooses one.
	dialect wire.Dialect
	// output is nil unless there are bytes to write, so an idle connection has no buffer.
	output *bytes.Buffer
}

// outputBuffers holds the empty buffers that all connections share.
var outputBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// releaseOutput gives up a buffer from takeOutput, once its bytes have been written.
func releaseOutput(output *bytes.Buffer) {
	output.Reset()
	outputBuffers.Put(output)
}

// appendFrame adds a frame to the output. The caller must hold c.mu, as it does whenever the dialect runs.
func (c *codec) appendFrame(f wire.Frame) {
	if c.output == nil {
		c.output = outputBuffers.Get().(*bytes.Buffer)
	}
	c.output.Write(f.AppendTo(c.output.AvailableBuffer()))
}

func (c *codec) writeFrame(f wire.Frame) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.appendFrame(f)
}

// refuseIfNoDialect writes the reason for a refusal to a client that has no dialect in which to send it Refused.
func (c *codec) refuseIfNoDialect(reason string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.dialect == nil {
		c.appendFrame(handshake.RefusalFrame(reason))
	}
}

// decode returns the messages in a frame. It skips frames until one of them chooses a dialect.
func (c *codec) decode(frame wire.Frame) ([]wire.Message, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.dialect == nil {
		dialect, err := handshake.ServerDialect(frame, c.appendFrame)
		if dialect == nil {
			return nil, err
		}
		c.dialect = dialect
	}
	return c.dialect.Receive(frame)
}

// encode adds a message to the output, or drops it if there is no dialect yet.
// It returns any answers that the dialect gives in place of the client.
func (c *codec) encode(m wire.Message) ([]wire.Message, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.dialect == nil {
		return nil, nil
	}
	return c.dialect.Send(m)
}

func (c *codec) hasOutput() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.output != nil
}

// takeOutput empties the output and returns it. If it holds fewer than minSize bytes, it is kept and the result is nil.
func (c *codec) takeOutput(minSize int) *bytes.Buffer {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.output == nil || c.output.Len() < minSize {
		return nil
	}
	output := c.output
	c.output = nil
	return output
}

// capabilities returns what the client's dialect offers, which is nothing until the client has chosen one.
func (c *codec) capabilities() wire.Capabilities {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.dialect == nil {
		return wire.Capabilities{}
	}
	return c.dialect.Capabilities()
}

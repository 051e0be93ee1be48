// Package wire is the protocol: frames, and the two dialects that turn the same
// messages into frames and back. docs/protocol.md describes both.
package wire

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
)

const (
	startMarker uint32 = 0xDEADBEEF
	endMarker   uint32 = 0xABCDFEDA
	// overhead is the size of a frame with an empty body.
	overhead = 16
	maxNoise = 64 << 10
)

// The longest frames that each side may send.
const (
	MaxFromServer = 1 << 20
	MaxFromClient = 64 << 10
)

// ErrMalformed is wrapped by every error that means the other side broke the protocol.
var ErrMalformed = errors.New("malformed message")

func malformed(cause string) error { return fmt.Errorf("%w: %s", ErrMalformed, cause) }

// A Frame is one message's type and body.
type Frame struct {
	Type int32
	Body []byte
}

// Bytes returns the frame as it travels.
func (f Frame) Bytes() []byte {
	data := make([]byte, 0, overhead+len(f.Body))
	data = binary.BigEndian.AppendUint32(data, startMarker)
	data = binary.BigEndian.AppendUint32(data, uint32(overhead+len(f.Body)))
	data = binary.BigEndian.AppendUint32(data, uint32(f.Type))
	return binary.BigEndian.AppendUint32(append(data, f.Body...), endMarker)
}

// A Reader reads frames from a stream, however they are split or joined.
type Reader struct {
	in      *bufio.Reader
	longest uint32
}

// NewReader returns a Reader that refuses frames of more than longest bytes.
func NewReader(r io.Reader, longest uint32) *Reader {
	return &Reader{bufio.NewReader(r), longest}
}

// Read returns the next frame, or io.EOF if the stream ends cleanly before one.
func (r *Reader) Read() (Frame, error) {
	if err := r.findStart(); err != nil {
		return Frame{}, err
	}
	var word [4]byte
	if _, err := io.ReadFull(r.in, word[:]); err != nil {
		return Frame{}, cutShort(err)
	}
	length := binary.BigEndian.Uint32(word[:])
	if length < overhead || length > r.longest {
		return Frame{}, malformed(fmt.Sprintf("a frame's length is %d, not from %d to %d", length, overhead, r.longest))
	}
	// The buffer grows as bytes arrive, so a length alone costs nothing.
	var rest bytes.Buffer
	if _, err := io.CopyN(&rest, r.in, int64(length)-8); err != nil {
		return Frame{}, cutShort(err)
	}
	data := rest.Bytes()
	if end := binary.BigEndian.Uint32(data[len(data)-4:]); end != endMarker {
		return Frame{}, malformed(fmt.Sprintf("a frame's end marker is %#08x", end))
	}
	return Frame{Type: int32(binary.BigEndian.Uint32(data)), Body: data[4 : len(data)-4]}, nil
}

func (r *Reader) findStart() error {
	var window uint32
	for read := 0; window != startMarker; read++ {
		if read == maxNoise+4 {
			return malformed("64 KiB went by with no start marker")
		}
		b, err := r.in.ReadByte()
		if errors.Is(err, io.EOF) && read > 0 {
			if read < 4 && window == startMarker>>(32-8*read) {
				return io.ErrUnexpectedEOF
			}
			return malformed(fmt.Sprintf("the stream ended in %d bytes that are no frame", read))
		} else if err != nil {
			return err
		}
		window = window<<8 | uint32(b)
	}
	return nil
}

func cutShort(err error) error {
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}

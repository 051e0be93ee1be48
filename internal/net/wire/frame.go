package wire

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
)

const (
	startMarker uint32 = 0xDEADBEEF
	endMarker   uint32 = 0xABCDFEDA
	// wordSize is the size in bytes of a marker, a length or a type.
	wordSize = 4
	// frameOverhead is the size of a frame with an empty body: two markers, the length and the type.
	frameOverhead = 4 * wordSize
	// maxNoise is how many stray bytes a Reader skips in search of a start marker.
	maxNoise = 64 << 10
	// readChunkSize is how many bytes of a frame a Reader makes room for at a time.
	readChunkSize = 4 << 10
	// bufferDivisor is how many times smaller a Reader's buffer is than its longest frame. So a server, which has a
	// Reader for each connection, spends 256 bytes on each, and a client 4 KiB.
	bufferDivisor = 256
)

// The size in bytes of the longest frame that each side may send.
const (
	MaxFromServer = 1 << 20
	MaxFromClient = 64 << 10
)

// A Frame is the unit in which both dialects travel: a type number and a body.
type Frame struct {
	Type int32
	Body []byte
}

// Bytes returns the frame as it is sent: start marker, length, type, body and end marker.
func (f Frame) Bytes() []byte { return f.AppendTo(nil) }

// AppendTo appends what [Frame.Bytes] returns to data.
func (f Frame) AppendTo(data []byte) []byte {
	length := frameOverhead + len(f.Body)
	data = slices.Grow(data, length)
	data = binary.BigEndian.AppendUint32(data, startMarker)
	data = binary.BigEndian.AppendUint32(data, uint32(length))
	data = binary.BigEndian.AppendUint32(data, uint32(f.Type))
	data = append(data, f.Body...)
	return binary.BigEndian.AppendUint32(data, endMarker)
}

// BeginsFrame reports whether data begins with a frame's start marker.
func BeginsFrame(data []byte) bool {
	return len(data) >= wordSize && binary.BigEndian.Uint32(data) == startMarker
}

// A Reader reads frames from a stream of bytes, however the network has split or joined them.
type Reader struct {
	in        *bufio.Reader
	maxLength uint32
}

// NewReader returns a Reader that refuses frames of more than maxLength bytes.
func NewReader(r io.Reader, maxLength uint32) *Reader {
	return &Reader{in: bufio.NewReaderSize(r, int(maxLength/bufferDivisor)), maxLength: maxLength}
}

// Read returns the next frame, or io.EOF if the stream ends cleanly between frames.
func (r *Reader) Read() (Frame, error) {
	if err := r.skipToStart(); err != nil {
		return Frame{}, err
	}
	var word [wordSize]byte
	if _, err := io.ReadFull(r.in, word[:]); err != nil {
		return Frame{}, unexpectedEOF(err)
	}
	length := binary.BigEndian.Uint32(word[:])
	if length < frameOverhead || length > r.maxLength {
		return Frame{}, Malformedf("a frame's length is %d, not from %d to %d", length, frameOverhead, r.maxLength)
	}
	data, err := r.readBytes(int(length) - 2*wordSize)
	if err != nil {
		return Frame{}, unexpectedEOF(err)
	}
	bodyEnd := len(data) - wordSize
	if marker := binary.BigEndian.Uint32(data[bodyEnd:]); marker != endMarker {
		return Frame{}, Malformedf("a frame's end marker is %#08x", marker)
	}
	return Frame{Type: int32(binary.BigEndian.Uint32(data)), Body: data[wordSize:bodyEnd]}, nil
}

// readBytes reads exactly count bytes. Its result grows only as bytes arrive, so a peer cannot use up memory just by
// announcing a long frame.
func (r *Reader) readBytes(count int) ([]byte, error) {
	var data []byte
	for len(data) < count {
		start := len(data)
		data = append(data, make([]byte, min(count-start, readChunkSize))...)
		if _, err := io.ReadFull(r.in, data[start:]); err != nil {
			return nil, err
		}
	}
	return data, nil
}

// skipToStart reads up to and including the next start marker.
func (r *Reader) skipToStart() error {
	var lastWord uint32
	for count := 0; lastWord != startMarker; count++ {
		if count == maxNoise+wordSize {
			return Malformedf("64 KiB went by with no start marker")
		}
		b, err := r.in.ReadByte()
		if errors.Is(err, io.EOF) && count > 0 {
			endedInMarker := count < wordSize && lastWord == startMarker>>(32-8*count)
			if endedInMarker {
				return io.ErrUnexpectedEOF
			}
			return Malformedf("the stream ended in %d bytes that are no frame", count)
		}
		if err != nil {
			return err
		}
		lastWord = lastWord<<8 | uint32(b)
	}
	return nil
}

// unexpectedEOF turns io.EOF into io.ErrUnexpectedEOF, for a read in the middle of a frame.
func unexpectedEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}

// ErrMalformed is wrapped by every error that means that the other side has broken the protocol.
var ErrMalformed = errors.New("malformed message")

// Malformedf returns an error that wraps [ErrMalformed] and gives the formatted cause.
func Malformedf(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrMalformed, fmt.Sprintf(format, args...))
}

// ShortBodyError returns the error for a frame whose body ends before its last field does.
func ShortBodyError(f Frame) error {
	return Malformedf("the body of message %d ends early", f.Type)
}

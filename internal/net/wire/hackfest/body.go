package hackfest

import (
	"bytes"
	"encoding/binary"

	"spellcast/internal/sys/safetext"
)

const (
	// intSize is the size in bytes of the protocol's only number type, a big-endian int32.
	intSize = 4
	// recordSize is the size in bytes of a gestureRecord or a stateRecord.
	recordSize = 3 * intSize
)

// A body is the body of a frame that is being read or written. Each method reads a field into its argument or writes
// the field from it, so that a packet states its layout once for both directions.
type body struct {
	writing bool
	// data holds the bytes written so far, or the bytes still to be read.
	data []byte
	// truncated is set when a read runs out of data. Further reads are harmless, so callers check only at the end.
	truncated bool
}

// ints reads or writes each value in turn.
func (b *body) ints(values ...*int32) {
	for _, v := range values {
		switch {
		case b.writing:
			b.data = binary.BigEndian.AppendUint32(b.data, uint32(*v))
		case len(b.data) < intSize:
			b.truncated = true
		default:
			*v = int32(binary.BigEndian.Uint32(b.data))
			b.data = b.data[intSize:]
		}
	}
}

// count reads or writes the number of items that follow, and returns it. When writing, that number is length.
// When reading, it refuses a number of items, each of itemSize bytes, that the remaining data cannot hold.
func (b *body) count(length, itemSize int) int {
	n := int32(length)
	b.ints(&n)
	if !b.writing && (n < 0 || int(n) > len(b.data)/itemSize) {
		b.truncated = true
		return 0
	}
	return int(n)
}

// list reads or writes a count, followed by that many ints.
func (b *body) list(list *[]int32) {
	n := b.count(len(*list), intSize)
	if !b.writing && n > 0 {
		*list = make([]int32, n)
	}
	for i := range *list {
		b.ints(&(*list)[i])
	}
}

// cString reads or writes a string that ends in NUL. The protocol's notes call it a str.
func (b *body) cString(s *string) {
	if b.writing {
		b.data = append(b.data, *s...)
		b.data = append(b.data, 0)
		return
	}
	text, rest, terminated := bytes.Cut(b.data, []byte{0})
	*s = safetext.Decode(text)
	b.data = rest
	if !terminated {
		b.truncated = true
	}
}

// countedString reads or writes a length, followed by a string that ends in NUL. The protocol's notes call it an lstr.
// The length that is written counts the NUL, but one that is read need not. No packet has a field after such a
// string, so reading it uses up the body.
func (b *body) countedString(s *string) {
	n := b.count(len(*s)+1, 1)
	if b.writing {
		b.cString(s)
		return
	}
	text, _, _ := bytes.Cut(b.data[:n], []byte{0})
	*s = safetext.Decode(text)
	b.data = nil
}

// A recordPointer points to a record of type R, which consists of three ints.
type recordPointer[R any] interface {
	*R
	layout(b *body)
}

// layoutRun reads or writes part of a run: a series of records that may span several frames, and that ends with a 0
// in place of a record. closed says whether this frame holds that 0. It is written as closingInts zero ints, and read
// with any amount of padding.
func layoutRun[R any, P recordPointer[R]](b *body, records *[]R, closed *bool, closingInts int) {
	if b.writing {
		for i := range *records {
			P(&(*records)[i]).layout(b)
		}
		if *closed {
			b.data = append(b.data, make([]byte, closingInts*intSize)...)
		}
		return
	}
	for !bytes.HasPrefix(b.data, []byte{0, 0, 0, 0}) {
		if len(b.data) < recordSize {
			b.truncated = len(*records) == 0
			return
		}
		var record R
		P(&record).layout(b)
		*records = append(*records, record)
	}
	*closed = true
}

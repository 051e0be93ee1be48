package wire

import (
	"bytes"
	"encoding/binary"

	"spellcast/internal/sys/safetext"
)

// A body reads or writes the fields of a frame, so that each packet states its
// layout once. After a read has run short, every other read is harmless.
type body struct {
	writing bool
	// data is what has been written, or what is left to read.
	data  []byte
	short bool
}

func (b *body) ints(values ...*int32) {
	for _, v := range values {
		switch {
		case b.writing:
			b.data = binary.BigEndian.AppendUint32(b.data, uint32(*v))
		case len(b.data) < 4:
			b.short = true
		default:
			*v, b.data = int32(binary.BigEndian.Uint32(b.data)), b.data[4:]
		}
	}
}

// count reads or writes how many items of that size follow. It trusts no count whose bytes are not there.
func (b *body) count(have, size int) int {
	n := int32(have)
	b.ints(&n)
	if !b.writing && (n < 0 || int(n) > len(b.data)/size) {
		b.short = true
		return 0
	}
	return int(n)
}

func (b *body) list(list *[]int32) {
	if n := b.count(len(*list), 4); !b.writing && n > 0 {
		*list = make([]int32, n)
	}
	for i := range *list {
		b.ints(&(*list)[i])
	}
}

func (b *body) str(s *string) {
	if b.writing {
		b.data = append(append(b.data, *s...), 0)
		return
	}
	text, rest, ended := bytes.Cut(b.data, []byte{0})
	*s, b.data, b.short = safetext.Decode(text), rest, b.short || !ended
}

// lstr takes a length with or without the NUL. No layout has a field after one.
func (b *body) lstr(s *string) {
	n := b.count(len(*s)+1, 1)
	if b.writing {
		b.str(s)
		return
	}
	text, _, _ := bytes.Cut(b.data[:n], []byte{0})
	*s, b.data = safetext.Decode(text), nil
}

// run reads or writes records of three ints, and the 0 that closes their run,
// which is written as closing ints and read with any padding.
func (b *body) run(records *[][3]int32, closed *bool, closing int) {
	if b.writing {
		for _, r := range *records {
			b.ints(&r[0], &r[1], &r[2])
		}
		if *closed {
			b.data = append(b.data, make([]byte, 4*closing)...)
		}
		return
	}
	for {
		if *closed = bytes.HasPrefix(b.data, []byte{0, 0, 0, 0}); *closed {
			return
		}
		if len(b.data) < 12 {
			b.short = len(*records) == 0
			return
		}
		var r [3]int32
		b.ints(&r[0], &r[1], &r[2])
		*records = append(*records, r)
	}
}

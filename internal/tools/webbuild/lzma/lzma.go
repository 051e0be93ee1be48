// Package lzma compresses data in the classic .lzma format, which the page's unpack.js decodes.
//
// The browser build is too large for gzip, and browsers accept brotli only over https. The LZMA encoder in
// github.com/ulikunitz/xz takes each match as it finds it, which also leaves the build too large. This encoder searches
// for the cheapest sequence of literals and matches, as the xz program does.
package lzma

import (
	"context"
	"encoding/binary"
)

// Options holds the three numbers by which the format adapts to a kind of data.
type Options struct {
	// LiteralContextBits (lc) is how many high bits of the previous byte predict a literal, from 0 to 8.
	LiteralContextBits int
	// LiteralPositionBits (lp) is how many low bits of the position predict a literal, from 0 to 4.
	LiteralPositionBits int
	// PositionBits (pb) is how many low bits of the position predict the kind and the length of a step, from 0 to 4.
	PositionBits int
}

// minDictionarySize is the smallest size that a header may give.
const minDictionarySize = 4096

// Compress returns data, which must be shorter than 2 GB, as a .lzma file. Its header states the length of the data, so
// it has no end marker. Compress fails only if the context ends.
func Compress(ctx context.Context, data []byte, options Options) ([]byte, error) {
	header := []byte{byte((options.PositionBits*5+options.LiteralPositionBits)*9 + options.LiteralContextBits)}
	header = binary.LittleEndian.AppendUint32(header, uint32(max(len(data), minDictionarySize)))
	header = binary.LittleEndian.AppendUint64(header, uint64(len(data)))

	m := newModel(data, options)
	coder := newRangeEncoder(header)
	p := newParser(m)
	h := initialHistory
	for position := 0; position < len(data); {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, s := range p.parse(position, h) {
			m.encode(coder, position, h, s)
			h = h.after(s)
			position += int(s.length)
		}
	}
	return coder.finish(), nil
}

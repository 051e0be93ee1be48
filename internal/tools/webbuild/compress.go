package webbuild

import (
	"context"
	"errors"
	"sync"

	"spellcast/internal/tools/webbuild/lzma"
)

// A Compression says whether a build should be small or be made quickly.
type Compression int

// The kinds of compression.
const (
	Smallest Compression = iota
	// Quickest does not compress at all.
	Quickest
)

// An encoding tells the page's loader how to unpack a part of the program.
type encoding string

const (
	plain       encoding = "plain"
	lzmaOnly    encoding = "lzma"
	lzmaOfDelta encoding = "lzma+delta"
)

// A part is a piece of the program, as it is downloaded. The loader unpacks the parts in parallel, and joins them.
type part struct {
	name     string
	encoding encoding
	data     []byte
}

// Instructions follow from the byte before them, while the data consists largely of tables of aligned numbers.
var (
	codeOptions = lzma.Options{LiteralContextBits: 8}
	dataOptions = lzma.Options{LiteralContextBits: 4, LiteralPositionBits: 2, PositionBits: 2}
)

// pack returns the parts of a program.
func pack(ctx context.Context, program []byte, compression Compression) ([]part, error) {
	if compression == Quickest {
		return []part{{name: "game.bin", encoding: plain, data: program}}, nil
	}
	code, data, err := splitProgram(program)
	if err != nil {
		return nil, err
	}
	var codeErr, dataErr error
	var group sync.WaitGroup
	group.Go(func() { code, codeErr = lzma.Compress(ctx, deltaEncode(code), codeOptions) })
	group.Go(func() { data, dataErr = lzma.Compress(ctx, data, dataOptions) })
	group.Wait()
	return []part{
		{name: "code.bin", encoding: lzmaOfDelta, data: code},
		{name: "data.bin", encoding: lzmaOnly, data: data},
	}, errors.Join(codeErr, dataErr)
}

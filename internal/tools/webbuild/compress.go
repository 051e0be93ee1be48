package webbuild

import (
	"bytes"
	"compress/gzip"
	"errors"
)

// A Compression says whether a build should be small or be made quickly. The page is the same for both.
type Compression int

// The levels of compression.
const (
	Smallest Compression = iota
	Quickest
)

// compress returns the program in the form that the page's loader unpacks.
func compress(program []byte, compression Compression) ([]byte, error) {
	level := gzip.BestCompression
	if compression == Quickest {
		level = gzip.BestSpeed
	}
	var packed bytes.Buffer
	w, err := gzip.NewWriterLevel(&packed, level)
	if err != nil {
		return nil, err
	}
	_, err = w.Write(program)
	err = errors.Join(err, w.Close())
	return packed.Bytes(), err
}

package pcm

import (
	"encoding/binary"
	"errors"
	"math"
)

// These are the format tags of WAV files, which say how the samples are encoded.
const (
	wavInteger    = 1
	wavFloat      = 3
	wavExtensible = 0xfffe // the real tag comes later in the format chunk
)

var littleEndian = binary.LittleEndian

// A wavFormat is the content of a WAV file's format chunk.
type wavFormat struct {
	tag            uint16
	channels, rate int
	bitsPerSample  int
}

// decodeWAV decodes an uncompressed WAV file. Unlike Ebitengine's own decoder, it accepts the 24-bit and floating-point
// files that sound editors write.
func decodeWAV(data []byte) (recording, error) {
	chunks := riffChunks(data)
	format, ok := parseWAVFormat(chunks["fmt "])
	encoded := chunks["data"]
	if !ok || encoded == nil {
		return recording{}, errors.New("it is not a whole WAV file")
	}
	decodeSample := format.sampleDecoder()
	if decodeSample == nil {
		return recording{}, &UnsupportedError{Form: format.describe()}
	}
	r := recording{rate: format.rate, channels: format.channels}
	if err := r.validate(); err != nil {
		return recording{}, err
	}
	sampleSize := format.bitsPerSample / 8
	if len(encoded)/sampleSize > r.maxSamples() {
		return recording{}, errTooLong
	}
	for ; len(encoded) >= sampleSize; encoded = encoded[sampleSize:] {
		sample := decodeSample(encoded)
		if math.IsNaN(sample) {
			sample = 0
		}
		r.samples = append(r.samples, float32(max(-1, min(1, sample))))
	}
	return r, nil
}

// riffChunks returns the body of each chunk in a RIFF file, by its four-character ID.
func riffChunks(data []byte) map[string][]byte {
	const fileHeaderSize, chunkHeaderSize = 12, 8
	chunks := map[string][]byte{}
	rest := data[min(len(data), fileHeaderSize):]
	for len(rest) >= chunkHeaderSize {
		id := string(rest[:4])
		declaredSize := int64(littleEndian.Uint32(rest[4:]))
		rest = rest[chunkHeaderSize:]
		// A file that was written to a pipe declares more bytes than it has.
		size := int(min(declaredSize, int64(len(rest))))
		chunks[id] = rest[:size]
		paddedSize := size + size%2
		rest = rest[min(len(rest), paddedSize):]
	}
	return chunks
}

// parseWAVFormat parses the body of a format chunk. It returns false if the chunk is too short.
func parseWAVFormat(chunk []byte) (wavFormat, bool) {
	if len(chunk) < 16 {
		return wavFormat{}, false
	}
	format := wavFormat{
		tag:           littleEndian.Uint16(chunk),
		channels:      int(littleEndian.Uint16(chunk[2:])),
		rate:          int(littleEndian.Uint32(chunk[4:])),
		bitsPerSample: int(littleEndian.Uint16(chunk[14:])),
	}
	if format.tag == wavExtensible && len(chunk) >= 26 {
		format.tag = littleEndian.Uint16(chunk[24:])
	}
	return format, true
}

// sampleDecoder returns a function that decodes the sample at the start of a slice, scaled so that full scale is 1.
// It returns nil if the format is not supported.
func (f wavFormat) sampleDecoder() func([]byte) float64 {
	switch {
	case f.tag == wavInteger && f.bitsPerSample == 8: // the only size that is unsigned
		return func(b []byte) float64 { return (float64(b[0]) - 128) / 128 }
	case f.tag == wavInteger && f.bitsPerSample == 16:
		return func(b []byte) float64 { return float64(int16(littleEndian.Uint16(b))) / (1 << 15) }
	case f.tag == wavInteger && f.bitsPerSample == 24:
		return func(b []byte) float64 {
			return float64(int32(int8(b[2]))<<16|int32(littleEndian.Uint16(b))) / (1 << 23)
		}
	case f.tag == wavInteger && f.bitsPerSample == 32:
		return func(b []byte) float64 { return float64(int32(littleEndian.Uint32(b))) / (1 << 31) }
	case f.tag == wavFloat && f.bitsPerSample == 32:
		return func(b []byte) float64 { return float64(math.Float32frombits(littleEndian.Uint32(b))) }
	case f.tag == wavFloat && f.bitsPerSample == 64:
		return func(b []byte) float64 { return math.Float64frombits(littleEndian.Uint64(b)) }
	default:
		return nil
	}
}

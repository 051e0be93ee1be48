package pcm

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

// The encodings of a WAV file. An extensible one names the real one further on.
const wavInteger, wavFloat, wavExtensible = 1, 3, 0xfffe

var le = binary.LittleEndian

// readWAV takes the 24-bit and floating-point files that editors write, which Ebitengine's own reader refuses.
func readWAV(data []byte) (r recording, err error) {
	chunks := map[string][]byte{}
	for rest := data[min(len(data), 12):]; len(rest) >= 8; {
		// A file that was written to a pipe claims more than it has.
		size := int(min(int64(le.Uint32(rest[4:])), int64(len(rest)-8)))
		chunks[string(rest[:4])], rest = rest[8:8+size], rest[min(len(rest), 8+size+size%2):]
	}
	format, sound := chunks["fmt "], chunks["data"]
	if len(format) < 16 || sound == nil {
		return r, errors.New("it is not a whole WAV file")
	}
	encoding, bits := le.Uint16(format), int(le.Uint16(format[14:]))
	if encoding == wavExtensible && len(format) >= 26 {
		encoding = le.Uint16(format[24:])
	}
	sample := sampleReader(encoding, bits)
	if sample == nil {
		return r, fmt.Errorf("it is a compressed or unusual WAV file (encoding %d, %d bits)", encoding, bits)
	}
	r = recording{rate: int(le.Uint32(format[4:])), channels: int(le.Uint16(format[2:]))}
	if err := r.check(); err != nil {
		return r, err
	} else if len(sound)/(bits/8) > maxSeconds*r.rate*r.channels {
		return r, errTooLong
	}
	for ; len(sound) >= bits/8; sound = sound[bits/8:] {
		value := sample(sound)
		if math.IsNaN(value) {
			value = 0
		}
		r.samples = append(r.samples, float32(max(-1, min(1, value))))
	}
	return r, nil
}

func sampleReader(encoding uint16, bits int) func([]byte) float64 {
	switch [2]int{int(encoding), bits} {
	case [2]int{wavInteger, 8}:
		return func(b []byte) float64 { return (float64(b[0]) - 128) / 128 }
	case [2]int{wavInteger, 16}:
		return func(b []byte) float64 { return float64(int16(le.Uint16(b))) / (1 << 15) }
	case [2]int{wavInteger, 24}:
		return func(b []byte) float64 { return float64(int32(int8(b[2]))<<16|int32(le.Uint16(b))) / (1 << 23) }
	case [2]int{wavInteger, 32}:
		return func(b []byte) float64 { return float64(int32(le.Uint32(b))) / (1 << 31) }
	case [2]int{wavFloat, 32}:
		return func(b []byte) float64 { return float64(math.Float32frombits(le.Uint32(b))) }
	case [2]int{wavFloat, 64}:
		return func(b []byte) float64 { return math.Float64frombits(le.Uint64(b)) }
	default:
		return nil
	}
}

// Package pcm reads sound files, and mixes sounds into one stream.
package pcm

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/jfreymuth/oggvorbis"
)

const (
	// Rate is the frames in a second of every Clip.
	Rate = 48000
	// maxSeconds is the length of the longest sound that is read.
	maxSeconds = 10
	// The sample rates and channels that a file may have.
	leastRate, mostRate, mostChannels = 1000, 768000, 8
)

// A Clip is a sound: frames of a left and a right sample, from -1 to 1.
type Clip [][2]float32

// A recording is a sound as its file has it, with its channels interleaved.
type recording struct {
	rate, channels int
	samples        []float32
}

var errTooLong = fmt.Errorf("it is over %d seconds long", maxSeconds)

func (r recording) check() error {
	switch {
	case r.rate < leastRate || r.rate > mostRate || r.channels < 1 || r.channels > mostChannels:
		return fmt.Errorf("it claims %d channels at %d Hz", r.channels, r.rate)
	case len(r.samples) > maxSeconds*r.rate*r.channels:
		return errTooLong
	default:
		return nil
	}
}

// Decode reads WAV, Ogg Vorbis or MP3, whatever the file is named.
func Decode(data []byte) (clip Clip, err error) {
	defer func() {
		if recover() != nil { // the Ogg and MP3 decoders trust their input
			clip, err = nil, errors.New("its sound is damaged")
		}
	}()
	var r recording
	switch {
	case bytes.HasPrefix(data, []byte("RIFF")):
		r, err = readWAV(data)
	case bytes.HasPrefix(data, []byte("OggS")):
		r, err = readOgg(data)
	case bytes.HasPrefix(data, []byte("ID3")), len(data) > 1 && data[0] == 0xff && data[1] >= 0xe0:
		r, err = readMP3(data)
	default:
		err = errors.New("it is not a WAV, Ogg or MP3 file")
	}
	if err != nil {
		return nil, err
	}
	return r.resample(), nil
}

// gather reads samples until they end, or are too many.
func (r recording) gather(read func([]float32) (int, error)) (recording, error) {
	for buffer := make([]float32, 2048*r.channels); ; {
		if err := r.check(); err != nil {
			return r, err
		}
		n, err := read(buffer)
		if r.samples = append(r.samples, buffer[:n]...); errors.Is(err, io.EOF) {
			return r, r.check()
		} else if err != nil {
			return r, fmt.Errorf("its sound is damaged: %w", err)
		}
	}
}

func readOgg(data []byte) (recording, error) {
	if bytes.Contains(data[:min(len(data), 64)], []byte("OpusHead")) {
		return recording{}, errors.New("it is Ogg Opus, and only Ogg Vorbis can be read")
	}
	ogg, err := oggvorbis.NewReader(bytes.NewReader(data))
	if err != nil {
		return recording{}, fmt.Errorf("it cannot be read as Ogg Vorbis: %w", err)
	}
	return recording{rate: ogg.SampleRate(), channels: ogg.Channels()}.gather(ogg.Read)
}

// resample brings the first two channels to Rate, through a windowed sinc.
func (r recording) resample() Clip {
	const lobes = 6
	frames, step := len(r.samples)/r.channels, float64(r.rate)/Rate
	width := max(1, step) // going down, the filter widens, to cut what the new rate cannot hold
	clip := make(Clip, int(float64(frames)/step))
	for i := range clip {
		centre, reach := float64(i)*step, lobes*width
		if r.rate == Rate {
			reach = 0
		}
		for j := max(0, int(math.Ceil(centre-reach))); j <= min(frames-1, int(centre+reach)); j++ {
			x := (float64(j) - centre) / width
			weight := float32(sinc(x) * sinc(x/lobes) / width)
			clip[i][0] += weight * r.samples[j*r.channels]
			clip[i][1] += weight * r.samples[j*r.channels+min(1, r.channels-1)]
		}
	}
	return clip
}

func sinc(x float64) float64 {
	if x == 0 {
		return 1
	}
	return math.Sin(math.Pi*x) / (math.Pi * x)
}

package pcm

import (
	"errors"
	"fmt"
	"io"
	"math"
)

// Decode refuses a file that is outside these limits.
const (
	maxSeconds  = 10
	minRate     = 1000
	maxRate     = 768000
	maxChannels = 8
)

var errTooLong = fmt.Errorf("it is over %d seconds long", maxSeconds)

// A recording is a decoded sound that still has the sample rate and the channels of its file.
type recording struct {
	rate, channels int
	samples        []float32 // with the channels interleaved
}

func (r recording) maxSamples() int { return maxSeconds * r.rate * r.channels }

// validate returns an error if the sample rate, the number of channels or the length is outside the limits.
func (r recording) validate() error {
	if r.rate < minRate || r.rate > maxRate || r.channels < 1 || r.channels > maxChannels {
		return fmt.Errorf("it claims %d channels at %d Hz", r.channels, r.rate)
	}
	if len(r.samples) > r.maxSamples() {
		return errTooLong
	}
	return nil
}

// readRecording calls read for interleaved samples until it returns io.EOF. It stops with an error as soon as the
// recording is outside the limits.
func readRecording(rate, channels int, read func(samples []float32) (int, error)) (recording, error) {
	const framesPerRead = 2048
	r := recording{rate: rate, channels: channels}
	buffer := make([]float32, framesPerRead*channels)
	for {
		if err := r.validate(); err != nil {
			return r, err
		}
		n, err := read(buffer)
		r.samples = append(r.samples, buffer[:n]...)
		if errors.Is(err, io.EOF) {
			return r, r.validate()
		}
		if err != nil {
			return r, fmt.Errorf("its sound is damaged: %w", err)
		}
	}
}

// isSilent reports whether neither of the first two channels varies enough to be heard. A constant level is silent.
func (r recording) isSilent() bool {
	const minAudibleRange = 0.002 // from peak to peak, which is 60 dB below full scale
	for channel := range min(2, r.channels) {
		lowest, highest := float32(1), float32(-1)
		for i := channel; i < len(r.samples); i += r.channels {
			lowest, highest = min(lowest, r.samples[i]), max(highest, r.samples[i])
		}
		if highest-lowest >= minAudibleRange {
			return false
		}
	}
	return true
}

// resample converts the first two channels to Rate with a Lanczos filter. A mono recording goes to both channels.
func (r recording) resample() Clip {
	const lobes = 6
	frames := len(r.samples) / r.channels
	rightChannel := min(1, r.channels-1)
	step := float64(r.rate) / Rate // source frames for each frame of the result
	// When downsampling, the filter is widened to remove the frequencies that Rate cannot represent.
	width := max(1, step)
	radius := lobes * width
	if r.rate == Rate {
		radius = 0 // copy the samples exactly
	}
	clip := make(Clip, int(float64(frames)/step))
	for i := range clip {
		centre := float64(i) * step
		first := max(0, int(math.Ceil(centre-radius)))
		last := min(frames-1, int(centre+radius))
		for j := first; j <= last; j++ {
			x := (float64(j) - centre) / width
			weight := float32(sinc(x) * sinc(x/lobes) / width)
			clip[i][0] += weight * r.samples[j*r.channels]
			clip[i][1] += weight * r.samples[j*r.channels+rightChannel]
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

package pcm_test

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"

	"spellcast/internal/media/pcm"
	"spellcast/internal/testutil/audiotest"
)

// sineClip returns half a second of a sine wave in the left channel, with an amplitude of 0.8.
func sineClip(hertz float64) pcm.Clip {
	clip := make(pcm.Clip, pcm.Rate/2)
	for i := range clip {
		clip[i][0] = float32(0.8 * math.Sin(2*math.Pi*hertz*float64(i)/pcm.Rate))
	}
	return clip
}

func readHalfSecond(m *pcm.Mixer) pcm.Clip {
	clip := make(pcm.Clip, pcm.Rate/2)
	_ = binary.Read(m, binary.LittleEndian, clip) // a Mixer never fails
	return clip
}

func TestManyClipsAtOnceAreTurnedDownAndNotClipped(t *testing.T) {
	var m pcm.Mixer
	m.SetVolume(1)
	for range 40 {
		m.Play(sineClip(400))
	}
	output := readHalfSecond(&m)
	isTooLoud := func(frame [2]float32) bool { return math.Abs(float64(frame[0])) > 0.901 }
	if i := slices.IndexFunc(output, isTooLoud); i >= 0 {
		t.Errorf("frame %d is %v", i, output[i])
	}
	// Clipping would make a square wave, whose third harmonic is a third as strong as its fundamental.
	fundamental, third := audiotest.Amplitude(output, 400), audiotest.Amplitude(output, 1200)
	if fundamental < 0.8 || third > 0.02 {
		t.Errorf("the fundamental is at %.2f, and the third harmonic at %.3f", fundamental, third)
	}

	readHalfSecond(&m) // let the limiter recover
	clip := sineClip(400)
	m.SetVolume(0.5)
	m.Play(clip)
	m.Play(clip)
	if got := audiotest.Amplitude(readHalfSecond(&m), 400); math.Abs(got-0.2) > 0.005 {
		t.Errorf("afterwards, one clip started twice at half volume is at %.3f, want 0.2", got)
	}
}

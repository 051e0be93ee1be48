// Package audiotest measures sounds for tests.
package audiotest

import (
	"math"
	"math/cmplx"

	"spellcast/internal/media/pcm"
)

// Amplitude returns the amplitude of one frequency in the left channel of a sound at [pcm.Rate]. It computes a single
// term of the Fourier transform, with a Hann window.
func Amplitude(frames [][2]float32, hertz float64) float64 {
	var sum complex128
	for i, frame := range frames {
		window := 1 - math.Cos(2*math.Pi*float64(i)/float64(len(frames))) // scaled so that its mean is 1
		sum += cmplx.Rect(float64(frame[0])*window, 2*math.Pi*hertz*float64(i)/pcm.Rate)
	}
	return 2 * cmplx.Abs(sum) / float64(len(frames))
}

// Decibels returns the root-mean-square level of a sound, relative to full scale. It is -Inf for silence.
func Decibels(frames [][2]float32) float64 {
	energy := 0.0
	for _, frame := range frames {
		energy += float64(frame[0]*frame[0] + frame[1]*frame[1])
	}
	return 10 * math.Log10(energy/float64(2*len(frames)))
}

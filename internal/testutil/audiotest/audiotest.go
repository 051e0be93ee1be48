package audiotest

import (
	"math"
	"math/cmplx"
)

// Amplitude returns the amplitude of one pitch in the left channel of a sound at 48 kHz.
func Amplitude(frames [][2]float32, hertz float64) float64 {
	var sum complex128
	for i, frame := range frames {
		window := 1 - math.Cos(2*math.Pi*float64(i)/float64(len(frames)))
		sum += cmplx.Rect(float64(frame[0])*window, 2*math.Pi*hertz*float64(i)/48000)
	}
	return 2 * cmplx.Abs(sum) / float64(len(frames))
}

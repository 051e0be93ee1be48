package synth

import (
	"maps"
	"math"
	"slices"
	"testing"

	"spellcast/internal/testutil/audiotest"
)

func TestBuiltInSoundsAreShortSmoothAndUnalike(t *testing.T) {
	soundNames := slices.Sorted(maps.Keys(Cues()))
	var prints [][]float64
	for _, name := range soundNames {
		clip := Cues()[name]()
		if len(clip) < 2400 || len(clip) > 2.1*48000 {
			t.Fatalf("%s has %d frames", name, len(clip))
		}
		if first, last := clip[0][0], clip[len(clip)-1][0]; max(first, -first, last, -last) > 0.002 {
			t.Errorf("%s begins or ends with a click", name)
		}
		bands := fingerprint(clip)
		for i, other := range prints {
			likeness := 0.0
			for k := range bands {
				likeness += bands[k] * other[k]
			}
			if likeness > 0.9 || math.IsNaN(likeness) {
				t.Errorf("%s and %s are %.0f%% alike", name, soundNames[i], 100*likeness)
			}
		}
		prints = append(prints, bands)
	}
}

// fingerprint is how a sound's energy is spread over its first second, and over pitch.
func fingerprint(clip [][2]float32) (bands []float64) {
	const window = 960
	clip, total := append(slices.Clone(clip), make([][2]float32, 48000)...), 0.0
	for part := range slices.Chunk(clip[:48000], 5*window) {
		for hertz := 100.0; hertz < 8000; hertz *= 1.12 {
			energy := 0.0
			for piece := range slices.Chunk(part, window) {
				energy += math.Pow(audiotest.Amplitude(piece, hertz), 2)
			}
			bands, total = append(bands, math.Sqrt(energy)), total+energy
		}
	}
	for i := range bands {
		bands[i] /= math.Sqrt(total)
	}
	return bands
}

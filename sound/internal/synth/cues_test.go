package synth

import (
	"maps"
	"math"
	"slices"
	"testing"

	"spellcast/internal/media/pcm"
	"spellcast/internal/testutil/audiotest"
)

func TestBuiltInSoundsAreShortSmoothAndUnalike(t *testing.T) {
	cues := Cues()
	names := slices.Sorted(maps.Keys(cues))
	var spectrograms [][]float64
	for _, name := range names {
		clip := cues[name]()
		if len(clip) < 0.05*pcm.Rate || len(clip) > 2.1*pcm.Rate {
			t.Fatalf("%s has %d frames", name, len(clip))
		}
		if first, last := clip[0][0], clip[len(clip)-1][0]; max(first, -first, last, -last) > 0.002 {
			t.Errorf("%s begins or ends with a click", name)
		}
		own := spectrogram(clip)
		for i, other := range spectrograms {
			if similarity := dotProduct(own, other); similarity > 0.9 || math.IsNaN(similarity) {
				t.Errorf("%s and %s are %.0f%% alike", name, names[i], 100*similarity)
			}
		}
		spectrograms = append(spectrograms, own)
	}
}

func dotProduct(a, b []float64) float64 {
	sum := 0.0
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

// spectrogram returns the amplitude of a clip in bands of frequency, for each tenth of its first second. The result is
// a unit vector, so the dot product of two results is their cosine similarity.
func spectrogram(clip pcm.Clip) []float64 {
	const windowFrames = pcm.Rate / 50
	firstSecond := make(pcm.Clip, pcm.Rate)
	copy(firstSecond, clip)
	var bands []float64
	totalEnergy := 0.0
	for tenth := range slices.Chunk(firstSecond, pcm.Rate/10) {
		for hertz := 100.0; hertz < 8000; hertz *= 1.12 {
			energy := 0.0
			for window := range slices.Chunk(tenth, windowFrames) {
				energy += math.Pow(audiotest.Amplitude(window, hertz), 2)
			}
			bands = append(bands, math.Sqrt(energy))
			totalEnergy += energy
		}
	}
	for i := range bands {
		bands[i] /= math.Sqrt(totalEnergy)
	}
	return bands
}

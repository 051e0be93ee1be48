// Package synth synthesises the game's built-in sounds and music.
//
// Each sound is a track to which instruments add layers. Each piece of music is a score, which a sequencer synthesises
// while it plays. Times are in seconds, and frequencies are in hertz.
package synth

import (
	"math"
	"math/rand/v2"

	"spellcast/internal/media/pcm"
	"spellcast/internal/sys/yield"
)

// A track is a mono sound that is being built, one layer at a time.
type track struct {
	samples []float64
	rng     *rand.Rand // the source of noise
}

// newTrack returns an empty track. Its noise has a fixed seed, so that a sound is the same every time.
func newTrack() *track { return &track{rng: rand.New(rand.NewPCG(1, 2))} }

// An envelope says when a layer sounds and how its level changes. The level rises smoothly during the attack, and then
// decays to zero at the end of the duration.
type envelope struct {
	start    float64 // from the beginning of the track
	attack   float64
	duration float64 // including the attack
	gain     float64 // the level at the end of the attack
}

// shaped returns an envelope with any attack.
func shaped(start, attack, duration, gain float64) envelope {
	return envelope{start: start, attack: attack, duration: duration, gain: gain}
}

// struck returns the envelope of something that is hit, whose attack is almost instant.
func struck(start, duration, gain float64) envelope { return shaped(start, 0.003, duration, gain) }

// swelling returns an envelope that rises for nearly half of its duration.
func swelling(start, duration, gain float64) envelope {
	return shaped(start, duration*0.45, duration, gain)
}

// levelAt returns the level, from 0 to 1 before the gain is applied, at a time after the envelope's start.
func (e envelope) levelAt(elapsed float64) float64 {
	if decayed := (elapsed - e.attack) / (e.duration - e.attack); decayed > 0 {
		return math.Exp(-3.5*decayed) * (1 - decayed*decayed)
	}
	return math.Pow(math.Sin(elapsed/e.attack*math.Pi/2), 2)
}

// addLayer mixes a waveform, shaped by an envelope, into the track. It calls wave once for each sample, in order, with
// the fraction of the envelope's duration that has passed.
func (t *track) addLayer(e envelope, wave func(progress float64) float64) {
	first, count := int(e.start*pcm.Rate), int(e.duration*pcm.Rate)
	if missing := first + count - len(t.samples); missing > 0 {
		t.samples = append(t.samples, make([]float64, missing)...)
	}
	for i := range count {
		yield.Iteration(i)
		elapsed := float64(i) / pcm.Rate
		t.samples[first+i] += e.gain * e.levelAt(elapsed) * wave(elapsed/e.duration)
	}
}

// sampleAt returns a sample of the track, or silence beyond its end.
func (t *track) sampleAt(i int) float64 {
	if i < len(t.samples) {
		return t.samples[i]
	}
	return 0
}

// combDelays holds the delays, in samples, of the reverb's comb filters for the left and the right channel. The
// difference between the channels is all that makes a sound stereo.
var combDelays = [2][]int{{1423, 1789, 2203, 2617}, {1499, 1721, 2287, 2557}}

// render returns the track as a stereo clip whose largest sample is peak. The argument reverb is the level of the
// reverberation, and also sets how long it lasts after the track ends.
func (t *track) render(reverb, peak float64) pcm.Clip {
	tail := int(reverb * 1.2 * pcm.Rate)
	clip := make(pcm.Clip, len(t.samples)+tail)
	largest := 0.0
	for channel, delays := range combDelays {
		wet := t.reverberate(delays, len(clip))
		for i := range clip {
			fadeOut := min(1, float64(len(clip)-i)/float64(tail+1))
			sample := (t.sampleAt(i) + reverb*wet[i]) * fadeOut
			clip[i][channel] = float32(sample)
			largest = max(largest, math.Abs(sample))
		}
	}
	gain := float32(peak / largest)
	for i := range clip {
		clip[i][0] *= gain
		clip[i][1] *= gain
	}
	return clip
}

// reverberate returns the given number of samples of the track's echoes. They are the mean of parallel comb filters,
// one for each delay, with a low-pass filter in each feedback loop.
func (t *track) reverberate(delays []int, length int) []float64 {
	const feedback, damping = 0.62, 0.5
	wet := make([]float64, length)
	for _, delay := range delays {
		yield.Point()
		delayLine := make([]float64, delay)
		lowPassed := 0.0
		for i := range wet {
			echo := delayLine[i%delay]
			wet[i] += echo / float64(len(delays))
			lowPassed += damping * (echo - lowPassed)
			delayLine[i%delay] = t.sampleAt(i) + feedback*lowPassed
		}
	}
	return wet
}

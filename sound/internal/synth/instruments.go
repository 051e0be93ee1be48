// Package synth makes the built-in sounds.
package synth

import (
	"math"
	"math/rand/v2"

	"spellcast/internal/media/pcm"
)

const tau = 2 * math.Pi

// A track is one sound being made, layer upon layer. Times are in seconds, and pitches in hertz.
type track struct {
	samples []float64
	rng     *rand.Rand
}

// A shape is the envelope of a layer: when it begins, how long it swells and lasts, and how loud it gets.
type shape struct{ at, attack, length, gain float64 }

// strike is the shape of something hit, and swell that of something that grows for half its time.
func strike(at, length, gain float64) shape { return shape{at, 0.003, length, gain} }

func swell(at, length, gain float64) shape { return shape{at, length * 0.45, length, gain} }

// layer adds a wave, which is called for each sample with the share of the layer that has passed.
func (t *track) layer(s shape, wave func(passed float64) float64) {
	first, n := int(s.at*pcm.Rate), int(s.length*pcm.Rate)
	t.samples = append(t.samples, make([]float64, max(0, first+n-len(t.samples)))...)
	for i := range n {
		now := float64(i) / pcm.Rate
		level := math.Pow(math.Sin(now/s.attack*math.Pi/2), 2)
		if fallen := (now - s.attack) / (s.length - s.attack); fallen > 0 {
			level = math.Exp(-3.5*fallen) * (1 - fallen*fallen)
		}
		t.samples[first+i] += s.gain * level * wave(now/s.length)
	}
}

// A glide is a pitch that moves from the first to the second.
type glide [2]float64

func (g glide) at(passed float64) float64 { return g[0] * math.Pow(g[1]/g[0], passed) }

// note returns the pitch so many semitones above middle C.
func note(semitones int) float64 { return 261.63 * math.Exp2(float64(semitones)/12) }

// tone is a pitch with harmonics of those strengths, which wavers by that share.
func (t *track) tone(s shape, pitch glide, waver float64, harmonics ...float64) {
	phase := 0.0
	t.layer(s, func(passed float64) (sum float64) {
		phase += tau / pcm.Rate * pitch.at(passed) * (1 + waver*math.Sin(tau*7*passed*s.length))
		for i, strength := range harmonics {
			sum += strength * math.Sin(phase*float64(i+1))
		}
		return sum
	})
}

// A timbre is the overtones of something struck, as ratios to its pitch.
type timbre []float64

var (
	harp  = timbre{1, 2, 3, 4.01, 5.02}
	wood  = timbre{1, 3.9, 9.2}
	glass = timbre{1, 2.32, 4.25, 6.63}
	metal = timbre{1, 1.51, 2.76, 3.6, 5.4}
	bell  = timbre{1, 2, 2.4, 3, 4.1, 5.2}
)

// ring strikes something. Its higher overtones are fainter, and die sooner.
func (t *track) ring(s shape, pitch float64, overtones timbre) {
	for i, ratio := range overtones {
		if n := float64(i + 1); pitch*ratio < 14000 {
			t.tone(shape{s.at, s.attack, s.attack + (s.length-s.attack)/math.Sqrt(n), s.gain / (n * math.Sqrt(n))}, glide{pitch * ratio, pitch * ratio}, 0, 1)
		}
	}
}

// run rings notes one after another.
func (t *track) run(s shape, gap float64, overtones timbre, semitones ...int) {
	for _, n := range semitones {
		t.ring(s, note(n), overtones)
		s.at += gap
	}
}

// A band is a filter that passes what is near one pitch: the more narrowly, the higher its q.
type band struct{ q, one, two float64 }

func (b *band) pass(in, pitch float64) float64 {
	g := math.Tan(math.Pi * pitch / pcm.Rate)
	out := (b.one + g*(in-b.two)) / (1 + g*(g+1/b.q))
	b.one, b.two = 2*out-b.one, b.two+2*g*out
	return out / b.q
}

// wind is noise round a pitch, about as loud wherever that is.
func (t *track) wind(s shape, pitch glide, q float64) {
	first, second := band{q: q}, band{q: q}
	t.layer(s, func(passed float64) float64 {
		at := pitch.at(passed)
		return second.pass(first.pass(t.rng.Float64()*2-1, at), at) * math.Sqrt(q*pcm.Rate/at) / 2
	})
}

// crackle scatters so many tiny bursts.
func (t *track) crackle(s shape, bursts int, pitch float64) {
	for range bursts {
		when, high := t.rng.Float64(), pitch*(0.6+t.rng.Float64())
		t.wind(shape{s.at + when*s.length, 0.001, 0.014, s.gain * (1 - 0.7*when)}, glide{high, high}, 2)
	}
}

// thud is a drum.
func (t *track) thud(s shape, pitch float64) {
	t.tone(s, glide{pitch * 1.5, pitch * 0.5}, 0, 1, 0.35, 0.12)
	t.wind(strike(s.at, 0.05, s.gain/2), glide{pitch * 9, pitch * 4}, 1)
}

// growl is a throat: a rough buzz at one pitch, through a mouth that opens to another.
func (t *track) growl(s shape, pitch, mouth glide, rasp float64) {
	phase, low, high := 0.0, band{q: 3}, band{q: 5}
	t.layer(s, func(passed float64) float64 {
		phase += pitch.at(passed) * (1 + 0.2*(t.rng.Float64()-0.5)) / pcm.Rate
		buzz := (2*math.Mod(phase, 1) - 1) * (0.65 + 0.35*math.Sin(tau*rasp*passed*s.length))
		return 3*low.pass(buzz, mouth.at(passed)) + 2*high.pass(buzz, 2.4*mouth.at(passed))
	})
}

// finish puts the track in a room, of which it takes that share, and brings it to a loudness.
func (t *track) finish(room, loudness float64) pcm.Clip {
	tail := int(room * 1.2 * pcm.Rate)
	clip := make(pcm.Clip, len(t.samples)+tail)
	peak := 0.0
	// Each ear has its own echoes, which is all that makes it stereo.
	for ear, delays := range [2][]int{{1423, 1789, 2203, 2617}, {1499, 1721, 2287, 2557}} {
		wet := make([]float64, len(clip))
		for _, delay := range delays {
			line, damped := make([]float64, delay), 0.0
			for i := range wet {
				echo := &line[i%delay]
				wet[i], damped = wet[i]+*echo/4, damped+0.5*(*echo-damped)
				*echo = t.at(i) + 0.62*damped
			}
		}
		for i := range clip {
			sample := (t.at(i) + room*wet[i]) * min(1, float64(len(clip)-i)/float64(tail+1))
			clip[i][ear], peak = float32(sample), max(peak, math.Abs(sample))
		}
	}
	for i := range clip {
		clip[i][0], clip[i][1] = clip[i][0]*float32(loudness/peak), clip[i][1]*float32(loudness/peak)
	}
	return clip
}

func (t *track) at(i int) float64 {
	if i < len(t.samples) {
		return t.samples[i]
	}
	return 0
}

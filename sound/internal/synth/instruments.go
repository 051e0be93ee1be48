package synth

import (
	"math"

	"spellcast/internal/media/pcm"
)

const (
	tau     = 2 * math.Pi
	middleC = 261.63
	// vibratoRate is the frequency at which the pitch of a tone wavers.
	vibratoRate = 7
	// maxPartial is the frequency from which the partials of a chime are left out.
	maxPartial = 14000
)

// note returns the frequency of the note that is the given number of semitones above middle C.
func note(semitones int) float64 { return middleC * math.Exp2(float64(semitones)/12) }

// A sweep is a frequency that changes exponentially during a layer.
type sweep struct{ from, to float64 }

func glide(from, to float64) sweep { return sweep{from: from, to: to} }

func steady(frequency float64) sweep { return glide(frequency, frequency) }

// at returns the frequency when the given fraction of the layer has passed.
func (s sweep) at(progress float64) float64 { return s.from * math.Pow(s.to/s.from, progress) }

// tone adds a sum of sine waves. The harmonics are their amplitudes, beginning with the fundamental. The vibrato is
// the fraction by which the pitch wavers.
func (t *track) tone(e envelope, pitch sweep, vibrato float64, harmonics ...float64) {
	phase := 0.0
	t.addLayer(e, func(progress float64) float64 {
		phase += tau / pcm.Rate * pitch.at(progress) * (1 + vibrato*math.Sin(tau*vibratoRate*progress*e.duration))
		sum := 0.0
		for i, amplitude := range harmonics {
			sum += amplitude * math.Sin(phase*float64(i+1))
		}
		return sum
	})
}

// A timbre lists the partials of an object that is struck or plucked, as ratios to its pitch.
type timbre []float64

var (
	harp  = timbre{1, 2, 3, 4.01, 5.02}
	wood  = timbre{1, 3.9, 9.2}
	glass = timbre{1, 2.32, 4.25, 6.63}
	metal = timbre{1, 1.51, 2.76, 3.6, 5.4}
	bell  = timbre{1, 2, 2.4, 3, 4.1, 5.2}
)

// chime adds the sound of an object that is struck once. Its higher partials are fainter, and die away sooner.
func (t *track) chime(e envelope, pitch float64, partials timbre) {
	for i, ratio := range partials {
		if pitch*ratio >= maxPartial {
			continue
		}
		n := float64(i + 1)
		partial := e
		partial.duration = e.attack + (e.duration-e.attack)/math.Sqrt(n)
		partial.gain = e.gain / (n * math.Sqrt(n))
		t.tone(partial, steady(pitch*ratio), 0, 1)
	}
}

// arpeggio adds a chime for each note, given in semitones above middle C. Each starts gap seconds after the one before.
func (t *track) arpeggio(e envelope, gap float64, partials timbre, semitones ...int) {
	for _, n := range semitones {
		t.chime(e, note(n), partials)
		e.start += gap
	}
}

// A bandPass is a state-variable filter that passes the frequencies near a centre, which may change with each sample.
type bandPass struct {
	q      float64 // the quality factor: the higher it is, the narrower the band
	s1, s2 float64 // the states of the two integrators
}

// filter returns the next output sample. The filter's gain at the centre frequency is 1.
func (b *bandPass) filter(sample, centre float64) float64 {
	g := math.Tan(math.Pi * centre / pcm.Rate)
	out := (b.s1 + g*(sample-b.s2)) / (1 + g*(g+1/b.q))
	b.s1 = 2*out - b.s1
	b.s2 += 2 * g * out
	return out / b.q
}

// noise adds white noise through two band-pass filters. It is scaled to be about equally loud for any centre and q.
func (t *track) noise(e envelope, centre sweep, q float64) {
	first, second := bandPass{q: q}, bandPass{q: q}
	t.addLayer(e, func(progress float64) float64 {
		frequency := centre.at(progress)
		white := t.rng.Float64()*2 - 1
		return second.filter(first.filter(white, frequency), frequency) * math.Sqrt(q*pcm.Rate/frequency) / 2
	})
}

// crackle adds tiny bursts of noise at random times, at random frequencies around a pitch. Later bursts are fainter.
func (t *track) crackle(e envelope, bursts int, pitch float64) {
	for range bursts {
		progress := t.rng.Float64()
		frequency := pitch * (0.6 + t.rng.Float64())
		burst := envelope{
			start:    e.start + progress*e.duration,
			attack:   0.001,
			duration: 0.014,
			gain:     e.gain * (1 - 0.7*progress),
		}
		t.noise(burst, steady(frequency), 2)
	}
}

// drum adds a tone whose pitch falls, with a short burst of noise for the impact.
func (t *track) drum(e envelope, pitch float64) {
	t.tone(e, glide(pitch*1.5, pitch*0.5), 0, 1, 0.35, 0.12)
	t.noise(struck(e.start, 0.05, e.gain/2), glide(pitch*9, pitch*4), 1)
}

// growl adds a creature's voice: a sawtooth wave with an unsteady pitch, through two formant filters. The formant is
// the frequency of the lower filter, and the rasp is the frequency at which the loudness flutters.
func (t *track) growl(e envelope, pitch, formant sweep, rasp float64) {
	phase := 0.0 // in cycles
	lower, upper := bandPass{q: 3}, bandPass{q: 5}
	t.addLayer(e, func(progress float64) float64 {
		phase += pitch.at(progress) * (1 + 0.2*(t.rng.Float64()-0.5)) / pcm.Rate
		sawtooth := 2*math.Mod(phase, 1) - 1
		buzz := sawtooth * (0.65 + 0.35*math.Sin(tau*rasp*progress*e.duration))
		return 3*lower.filter(buzz, formant.at(progress)) + 2*upper.filter(buzz, 2.4*formant.at(progress))
	})
}

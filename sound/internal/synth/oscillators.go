package synth

import "math"

// A resonator produces a decaying sine wave by the recurrence y[n] = a·y[n-1] - b·y[n-2].
type resonator struct {
	a, b           float64
	last, previous float64
}

// bankSize is how many resonators are computed in one loop, where the processor can overlap their work.
const bankSize = 4

// A modalOscillator is the sum of the modes of a struck instrument.
type modalOscillator struct {
	banks [][bankSize]resonator
	// lifetimes holds the time after which each bank is too faint to be worth computing.
	lifetimes []float64
}

func newModalOscillator(modes []mode, frequency float64) *modalOscillator {
	const inaudibleAmplitude = 0.0005
	count := (len(modes) + bankSize - 1) / bankSize
	o := &modalOscillator{banks: make([][bankSize]resonator, count), lifetimes: make([]float64, count)}
	for i, m := range modes {
		if frequency*m.ratio >= maxMusicPartial {
			continue
		}
		angle := tau * frequency * m.ratio / musicRate
		radius := math.Exp(-1 / (m.decay * musicRate))
		bank := i / bankSize
		o.banks[bank][i%bankSize] = resonator{
			a:        2 * radius * math.Cos(angle),
			b:        radius * radius,
			previous: -m.amplitude * math.Sin(angle),
		}
		o.lifetimes[bank] = max(o.lifetimes[bank], m.decay*math.Log(m.amplitude/inaudibleAmplitude))
	}
	return o
}

func (o *modalOscillator) render(out *block, elapsed float64) {
	*out = block{}
	for i := range o.banks {
		if elapsed < o.lifetimes[i] {
			addBank(out, &o.banks[i])
		}
	}
}

// addBank adds the next block of a bank of resonators to out. It keeps their state in variables, and computes two
// samples at a time, because it is the synthesiser's busiest loop.
func addBank(out *block, bank *[bankSize]resonator) {
	p, q, r, s := bank[0], bank[1], bank[2], bank[3]
	for i := 0; i < blockFrames-1; i += 2 {
		p.previous = p.a*p.last - p.b*p.previous
		q.previous = q.a*q.last - q.b*q.previous
		r.previous = r.a*r.last - r.b*r.previous
		s.previous = s.a*s.last - s.b*s.previous
		out[i] += float32(p.previous + q.previous + r.previous + s.previous)
		p.last = p.a*p.previous - p.b*p.last
		q.last = q.a*q.previous - q.b*q.last
		r.last = r.a*r.previous - r.b*r.last
		s.last = s.a*s.previous - s.b*s.last
		out[i+1] += float32(p.last + q.last + r.last + s.last)
	}
	*bank = [bankSize]resonator{p, q, r, s}
}

// tableBits sets the size of a wavetable, which is large enough to be read without interpolation.
const tableBits = 12

// A wavetable holds one cycle of a waveform.
type wavetable [1 << tableBits]float32

// wavetables holds the waveform of each bowed or blown instrument.
type wavetables map[*instrument]*wavetable

// add computes the waveform of an instrument, unless the instrument is struck or has been added before.
func (tables wavetables) add(inst *instrument) {
	if inst.harmonics == nil || tables[inst] != nil {
		return
	}
	table := new(wavetable)
	for h, amplitude := range inst.harmonics {
		// Spreading the phases of the harmonics keeps the waveform's peak low.
		offset := math.Pi * float64(h*h) / float64(len(inst.harmonics))
		for i := range table {
			table[i] += float32(amplitude * math.Sin(offset+tau*float64((h+1)*i)/float64(len(table))))
		}
	}
	tables[inst] = table
}

// A tableOscillator plays a wavetable twice over, like two players who may be slightly out of tune.
type tableOscillator struct {
	instrument *instrument
	table      *wavetable
	frequency  float64
	// phases holds each player's position in the cycle. It wraps round when it overflows.
	phases [2]uint32
}

func newTableOscillator(n noteEvent, tables wavetables) *tableOscillator {
	return &tableOscillator{instrument: n.instrument, table: tables[n.instrument], frequency: note(n.pitch)}
}

func (o *tableOscillator) render(out *block, elapsed float64) {
	const (
		vibratoHertz, vibratoOnset = 5.2, 0.5
		// The players are unequally loud, so that they never cancel each other out.
		firstShare, secondShare = 0.72, 0.28
	)
	waver := o.instrument.vibrato * min(1, elapsed/vibratoOnset) * math.Sin(tau*vibratoHertz*elapsed)
	step := o.frequency * (1 + waver) / musicRate * (1 << 32)
	firstStep := uint32(step * (1 - secondShare*o.instrument.detune))
	secondStep := uint32(step * (1 + firstShare*o.instrument.detune))
	table, first, second := o.table, o.phases[0], o.phases[1]
	for i := range out {
		out[i] = firstShare*table[first>>(32-tableBits)] + secondShare*table[second>>(32-tableBits)]
		first += firstStep
		second += secondStep
	}
	o.phases = [2]uint32{first, second}
}

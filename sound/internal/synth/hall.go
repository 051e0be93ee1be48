package synth

import "math"

const (
	// hallDecay is the time in which the reverberation of the music falls by 60 dB.
	hallDecay = 2.2
	// hallLevel is how much of each delay line is heard.
	hallLevel = 0.26
)

// hallDelays holds the lengths of a hall's delay lines, in samples. Each is a prime, and is longer than a block.
var hallDelays = [8]int{587, 739, 887, 1061, 1259, 1481, 1721, 1997}

// A hall is the reverb of the music: a feedback delay network, whose lines feed each other through a Hadamard matrix.
// Unlike the reverb of a track, it works on a stream, and its tail is long and dense.
type hall struct {
	lines  [len(hallDelays)]delayLine
	echoes [len(hallDelays)]block
}

// A delayLine is a ring buffer that loses some level, and more of its treble, on each pass.
type delayLine struct {
	samples  []float32
	position int
	feedback float32
	// lastSample is the state of the low-pass filter.
	lastSample float32
}

func newHall() *hall {
	h := &hall{}
	for i, delay := range hallDelays {
		loss := math.Pow(0.001, float64(delay)/(hallDecay*musicRate))
		// The divisor cancels the gain of the Hadamard matrix.
		h.lines[i] = delayLine{samples: make([]float32, delay), feedback: float32(loss / math.Sqrt(8))}
	}
	return h
}

// read overwrites out with the block that leaves the line next.
func (d *delayLine) read(out *block) {
	const damping = 0.25
	n := copy(out[:], d.samples[d.position:])
	copy(out[n:], d.samples)
	current, delayed, last := d.feedback*(1-damping), d.feedback*damping, d.lastSample
	for i := range out {
		sample := out[i]
		out[i] = current*sample + delayed*last
		last = sample
	}
	d.lastSample = last
}

// write replaces the block that was last read, and moves on.
func (d *delayLine) write(in *block) {
	n := copy(d.samples[d.position:], in[:])
	copy(d.samples, in[n:])
	d.position = (d.position + blockFrames) % len(d.samples)
}

// reverberate adds to a block the echoes of all the blocks before it.
func (h *hall) reverberate(mix *stereoBlock) {
	e := &h.echoes
	for i := range h.lines {
		h.lines[i].read(&e[i])
	}
	for i := range blockFrames {
		left, right := mix[0][i], mix[1][i]
		a0, a1, a2, a3 := hadamard4(e[0][i], e[1][i], e[2][i], e[3][i])
		b0, b1, b2, b3 := hadamard4(e[4][i], e[5][i], e[6][i], e[7][i])
		mix[0][i] += hallLevel * (a1 + b2)
		mix[1][i] += hallLevel * (a2 + b3)
		e[0][i], e[1][i], e[2][i], e[3][i] = a0+b0+left, a1+b1+right, a2+b2-left, a3+b3+right
		e[4][i], e[5][i], e[6][i], e[7][i] = a0-b0+right, a1-b1+left, a2-b2-right, a3-b3+left
	}
	for i := range h.lines {
		h.lines[i].write(&e[i])
	}
}

// hadamard4 multiplies a vector by the Hadamard matrix of order 4.
func hadamard4(a, b, c, d float32) (w, x, y, z float32) {
	return (a + b) + (c + d), (a - b) + (c - d), (a + b) - (c + d), (a - b) - (c - d)
}

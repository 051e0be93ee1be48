package synth

// An instrument describes how the notes of a part sound. It is struck if it has modes, and is otherwise bowed or
// blown.
type instrument struct {
	gain float64
	// pan runs from -1 for the left to 1 for the right.
	pan float64
	// attack is how long a note takes to reach its full level, and release is how long it takes to fade after its
	// written end.
	attack, release float64

	// modes lists the partials of a struck instrument, the slowest to decay first.
	modes []mode

	// harmonics holds the amplitudes of a bowed or blown tone, beginning with the fundamental.
	harmonics []float64
	// vibrato is the fraction by which the pitch wavers, and detune is the fraction by which two players differ.
	vibrato, detune float64
}

// A mode is a partial that dies away by itself.
type mode struct {
	ratio     float64 // to the pitch of the note
	amplitude float64
	decay     float64 // the time in which the amplitude falls by a factor of e
}

// The struck and plucked instruments.
var (
	celesta = &instrument{gain: 0.26, pan: 0.15, release: 0.7, modes: []mode{
		{1, 1, 0.75}, {2.002, 0.2, 0.4}, {4.01, 0.12, 0.12}, {6.27, 0.04, 0.04},
	}}
	concertHarp = &instrument{gain: 0.2, pan: -0.45, release: 0.6, modes: []mode{
		{1, 1, 0.8}, {2, 0.5, 0.45}, {3.003, 0.24, 0.25}, {4.01, 0.1, 0.15},
		{5.02, 0.08, 0.08}, {6.03, 0.05, 0.06}, {7.05, 0.03, 0.04}, {8.07, 0.02, 0.03},
	}}
	pizzicato = &instrument{gain: 0.22, pan: 0.45, release: 0.1, modes: []mode{
		{1, 1, 0.17}, {2, 0.7, 0.11}, {3.01, 0.4, 0.08}, {4.02, 0.2, 0.06},
		{5.03, 0.16, 0.04}, {6.05, 0.12, 0.03}, {7.07, 0.07, 0.025}, {9.1, 0.05, 0.02},
	}}
	pluckedBass = &instrument{gain: 0.2, release: 0.2, modes: []mode{
		{1, 1, 0.6}, {2, 0.8, 0.42}, {3, 0.45, 0.28}, {4.01, 0.25, 0.2},
		{5.01, 0.14, 0.08}, {6.02, 0.1, 0.06}, {7.03, 0.06, 0.05}, {9.05, 0.04, 0.03},
	}}
	timpani = &instrument{gain: 0.17, pan: -0.15, release: 0.4, modes: []mode{
		{1, 1, 0.35}, {1.5, 0.55, 0.25}, {1.98, 0.35, 0.18}, {2.44, 0.22, 0.12},
		{0.62, 0.7, 0.06}, {3.17, 0.3, 0.04}, {5.3, 0.25, 0.02}, {8.9, 0.2, 0.012},
	}}
	woodBlock = &instrument{gain: 0.12, pan: 0.55, release: 0.05, modes: []mode{
		{1, 1, 0.022}, {2.57, 0.7, 0.014}, {3.9, 0.6, 0.01}, {6.4, 0.5, 0.008},
	}}
)

// The bowed and blown instruments.
var (
	flute = &instrument{
		gain: 0.15, pan: -0.15, attack: 0.07, release: 0.14, vibrato: 0.005,
		harmonics: []float64{1, 0.32, 0.14, 0.04, 0.02},
	}
	clarinet = &instrument{
		gain: 0.16, pan: -0.2, attack: 0.03, release: 0.08, vibrato: 0.0015,
		harmonics: []float64{1, 0.06, 0.48, 0.08, 0.2, 0.04, 0.07, 0.01, 0.02},
	}
	bassoon = &instrument{
		gain: 0.085, pan: 0.3, attack: 0.05, release: 0.1, vibrato: 0.003,
		harmonics: []float64{0.7, 1, 0.55, 0.22, 0.2, 0.1, 0.05, 0.03},
	}
	softStrings = &instrument{
		gain: 0.06, pan: -0.1, attack: 0.45, release: 0.45, vibrato: 0.002, detune: 0.004,
		harmonics: []float64{1, 0.45, 0.26, 0.15, 0.09, 0.06, 0.04, 0.025, 0.015, 0.01},
	}
	violins = &instrument{
		gain: 0.055, pan: -0.5, attack: 0.4, release: 0.25, vibrato: 0.005, detune: 0.005,
		harmonics: []float64{1, 0.5, 0.33, 0.18, 0.1, 0.05, 0.03},
	}
	cellos = &instrument{
		gain: 0.1, pan: 0.3, attack: 0.015, release: 0.05, detune: 0.006,
		harmonics: []float64{0.8, 0.8, 0.6, 0.45, 0.36, 0.3, 0.24, 0.2, 0.16, 0.13, 0.1, 0.08, 0.07, 0.05, 0.04, 0.03},
	}
	horns = &instrument{
		gain: 0.085, pan: -0.3, attack: 0.07, release: 0.15, vibrato: 0.001, detune: 0.002,
		harmonics: []float64{1, 0.8, 0.52, 0.32, 0.18, 0.1, 0.05, 0.025},
	}
)

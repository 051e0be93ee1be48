package synth

import "math"

const (
	// musicRate is the sample rate at which music is synthesised. It is half of pcm.Rate, which halves the work.
	musicRate = 24000
	// maxMusicPartial is the frequency from which the partials of a note are left out, so that none is aliased.
	maxMusicPartial = 9000
	// blockFrames is the length of a block. Notes start, and envelopes and vibrato are computed, once in each block.
	blockFrames  = 120
	blockSeconds = float64(blockFrames) / musicRate
	// noteGapBlocks is how early a bowed or blown note is released, to make way for the next note.
	noteGapBlocks = 8
	// musicGain leaves room for both layers of the music to play together at full volume.
	musicGain = 0.76
)

// A block is a short run of mono samples at musicRate.
type block [blockFrames]float32

// A stereoBlock holds a left and a right block.
type stereoBlock [2]block

// An oscillator produces the waveform of one note, without its envelope.
type oscillator interface {
	// render overwrites out with the next block, which begins at the given time into the note.
	render(out *block, elapsed float64)
}

// A voice is a note that is sounding.
type voice struct {
	instrument *instrument
	oscillator oscillator
	// age counts the blocks that have been played, and held is how many pass before the release begins.
	age, held int
	// gains holds the gain of each channel.
	gains [2]float32
}

func newVoice(n noteEvent, tables wavetables) voice {
	angle := (n.instrument.pan + 1) * math.Pi / 4
	gain := musicGain * n.level * n.instrument.gain
	v := voice{
		instrument: n.instrument,
		held:       n.length,
		gains:      [2]float32{float32(gain * math.Cos(angle)), float32(gain * math.Sin(angle))},
	}
	if n.instrument.modes != nil {
		v.oscillator = newModalOscillator(n.instrument.modes, note(n.pitch))
		return v
	}
	v.oscillator = newTableOscillator(n, tables)
	v.held -= noteGapBlocks
	return v
}

// levelAt returns the voice's envelope, from 0 to 1, at the start of the block with the given index.
func (v *voice) levelAt(age int) float32 {
	risen := min(1, float64(age)*blockSeconds/max(blockSeconds, v.instrument.attack))
	remaining := 1 - float64(age-v.held)*blockSeconds/v.instrument.release
	remaining = max(0, min(1, remaining))
	return float32(risen * (2 - risen) * remaining * remaining)
}

func (v *voice) isFinished() bool { return v.age > v.held && v.levelAt(v.age) == 0 }

// addTo mixes the voice's next block into mix. It overwrites scratch.
func (v *voice) addTo(mix *stereoBlock, scratch *block) {
	v.oscillator.render(scratch, float64(v.age)*blockSeconds)
	level := v.levelAt(v.age)
	v.age++
	slope := (v.levelAt(v.age) - level) / blockFrames
	left, right := v.gains[0], v.gains[1]
	for i := range scratch {
		sample := scratch[i] * level
		mix[0][i] += sample * left
		mix[1][i] += sample * right
		level += slope
	}
}

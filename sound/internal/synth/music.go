package synth

import (
	"slices"

	"spellcast/internal/media/pcm"
)

// TitleMusic returns the music of the title screen, from its beginning.
func TitleMusic() pcm.Stream {
	calm, _ := titleScore.sequences()
	return pcm.Resample(newSequencer(calm), musicRate)
}

// DuelMusic returns the two layers of the music of a duel, from their beginning. The calm layer is complete by itself.
// The tense layer is to be added to it, and must be read or skipped in step with it.
func DuelMusic() (calm, tense pcm.Stream) {
	calmNotes, tenseNotes := duelScore.sequences()
	return pcm.Resample(newSequencer(calmNotes), musicRate), pcm.Resample(newSequencer(tenseNotes), musicRate)
}

// A sequencer is a [pcm.Stream] at musicRate that synthesises a sequence as it plays, over and over. Notes and echoes
// carry on past the end of the sequence into its beginning, so the loop has no seam.
type sequencer struct {
	sequence sequence
	tables   wavetables
	voices   []voice
	hall     *hall
	// nextBlock is the index in the sequence of the next block to synthesise.
	nextBlock int
	// output is the latest block, and unread is how many of its frames have yet to be read.
	output  stereoBlock
	unread  int
	scratch block
}

func newSequencer(seq sequence) *sequencer {
	s := &sequencer{sequence: seq, tables: wavetables{}, hall: newHall()}
	for _, n := range seq.notes {
		s.tables.add(n.instrument)
	}
	return s
}

// Read implements [pcm.Stream].
func (s *sequencer) Read(frames pcm.Clip) {
	for len(frames) > 0 {
		if s.unread == 0 {
			s.synthesiseBlock()
		}
		first, count := blockFrames-s.unread, min(len(frames), s.unread)
		for i := range count {
			frames[i] = [2]float32{s.output[0][first+i], s.output[1][first+i]}
		}
		s.unread -= count
		frames = frames[count:]
	}
}

// Skip implements [pcm.Stream]. It drops the notes that are sounding, and those that start during the skip.
func (s *sequencer) Skip(count int) {
	s.voices = s.voices[:0]
	s.output = stereoBlock{}
	blocks := (count - s.unread + blockFrames - 1) / blockFrames
	s.nextBlock = (s.nextBlock + blocks) % s.sequence.length
	s.unread += blocks*blockFrames - count
}

// synthesiseBlock starts the notes that are due, and fills the output with the next block.
func (s *sequencer) synthesiseBlock() {
	notes := s.sequence.notes
	first, _ := slices.BinarySearchFunc(notes, s.nextBlock, func(n noteEvent, start int) int { return n.start - start })
	for i := first; i < len(notes) && notes[i].start == s.nextBlock; i++ {
		s.voices = append(s.voices, newVoice(notes[i], s.tables))
	}
	s.output = stereoBlock{}
	for i := range s.voices {
		s.voices[i].addTo(&s.output, &s.scratch)
	}
	s.voices = slices.DeleteFunc(s.voices, func(v voice) bool { return v.isFinished() })
	s.hall.reverberate(&s.output)
	s.unread = blockFrames
	s.nextBlock = (s.nextBlock + 1) % s.sequence.length
}

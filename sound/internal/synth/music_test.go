package synth

import (
	"math"
	"slices"
	"strings"
	"testing"

	"spellcast/internal/media/pcm"
	"spellcast/internal/testutil/audiotest"
)

var scores = map[string]score{"title": titleScore, "duel": duelScore}

func layers() map[string]sequence {
	title, _ := titleScore.sequences()
	calm, tense := duelScore.sequences()
	return map[string]sequence{"title": title, "calm": calm, "tense": tense}
}

func read(stream pcm.Stream, frames int) pcm.Clip {
	clip := make(pcm.Clip, frames)
	for piece := range slices.Chunk(clip, 997) {
		stream.Read(piece)
	}
	return clip
}

func peak(clip pcm.Clip) (largest float32) {
	for _, frame := range clip {
		largest = max(largest, frame[0], -frame[0], frame[1], -frame[1])
	}
	return largest
}

func pitchClass(pitch int) int { return (pitch%12 + 12) % 12 }

func TestEachLoopLastsOverAMinuteAndTheDuelLayersMatch(t *testing.T) {
	all := layers()
	for name, seq := range all {
		if seconds := float64(seq.length) * blockSeconds; seconds < 60 {
			t.Errorf("%s lasts %.0f s", name, seconds)
		}
	}
	if all["calm"].length != all["tense"].length {
		t.Errorf("the layers have %d and %d blocks", all["calm"].length, all["tense"].length)
	}
}

// A note outside its bar's chord must be a passing or neighbouring note: short, and off the first beat.
func TestNotesFitTheHarmony(t *testing.T) {
	for name, s := range scores {
		var harmony []string
		for _, section := range s.sections {
			harmony = append(harmony, strings.Fields(section.harmony)...)
		}
		calm, tense := s.sequences()
		for _, n := range slices.Concat(calm.notes, tense.notes) {
			bar := n.start / s.blocksPerBar()
			isChordTone := slices.ContainsFunc(strings.Fields("b a 1 2 3"), func(tone string) bool {
				return pitchClass(parsePitch(tone, chords[harmony[bar]])) == pitchClass(n.pitch)
			})
			isPassing := n.start%s.blocksPerBar() >= s.blocksPerQuaver && n.length <= 2*s.blocksPerQuaver
			if !isChordTone && !isPassing && n.instrument != woodBlock {
				t.Errorf("%s, bar %d: pitch %d clashes with %s", name, bar+1, n.pitch, harmony[bar])
			}
			if highest := note(n.pitch) * float64(len(n.instrument.harmonics)); highest > musicRate/2 {
				t.Errorf("%s, bar %d: a harmonic at %.0f Hz would be aliased", name, bar+1, highest)
			}
		}
	}
}

func TestPitchesAreReadCorrectly(t *testing.T) {
	for text, want := range map[string]int{"C4": 0, "A4": 9, "Bb2": -14, "F#5": 18, "b": -15, "a'": -8, "3''": 28} {
		if got := parsePitch(text, chords["Am"]); got != want {
			t.Errorf("%s is %d, want %d", text, got, want)
		}
	}
}

func TestInstrumentsPlayInTune(t *testing.T) {
	const a4 = 9
	for i, inst := range []*instrument{
		celesta, concertHarp, pizzicato, pluckedBass, timpani,
		flute, clarinet, bassoon, softStrings, violins, cellos, horns,
	} {
		seq := sequence{notes: []noteEvent{{instrument: inst, length: 100, pitch: a4, level: 1}}, length: 400}
		clip := read(pcm.Resample(newSequencer(seq), musicRate), pcm.Rate/2)
		const quarterTone = 1.03
		beside := max(audiotest.Amplitude(clip, 440*quarterTone), audiotest.Amplitude(clip, 440/quarterTone))
		if at := audiotest.Amplitude(clip, 440); at < 4*beside {
			t.Errorf("instrument %d has an amplitude of %.4f at its pitch, and %.4f beside it", i, at, beside)
		}
	}
}

// largestKink returns the largest second difference in the left channel, which is large at a click.
func largestKink(clip pcm.Clip) (largest float64) {
	for i := 2; i < len(clip); i++ {
		largest = max(largest, math.Abs(float64(clip[i][0]-2*clip[i-1][0]+clip[i-2][0])))
	}
	return largest
}

func TestLoopsHaveNoGapOrClick(t *testing.T) {
	const window = musicRate / 10
	for name, seq := range layers() {
		end := seq.length * blockFrames
		clip := read(newSequencer(seq), end+6*musicRate)
		for start := window; start+window <= len(clip); start += window {
			if level := audiotest.Decibels(clip[start:][:window]); level < -50 {
				t.Errorf("%s falls to %.0f dB at %.1f s", name, level, float64(start)/musicRate)
			}
		}
		if seam, usual := largestKink(clip[end-10:end+10]), largestKink(clip[:end-10]); seam > usual/4 {
			t.Errorf("%s has a kink of %.4f at the loop point, and at most %.4f elsewhere", name, seam, usual)
		}

		// The second pass is the first, plus the tail of the first pass's end, which dies away.
		tail := slices.Clone(clip[end:])
		for i := range tail {
			tail[i] = [2]float32{tail[i][0] - clip[i][0], tail[i][1] - clip[i][1]}
		}
		early, late := audiotest.Decibels(tail[:musicRate/2]), audiotest.Decibels(tail[5*musicRate:])
		if early < -50 || late > -100 {
			t.Errorf("the tail of %s is at %.0f dB just after the loop point, and %.0f dB later", name, early, late)
		}
	}
}

func TestMusicNeverClipsAndStaysBeneathTheCues(t *testing.T) {
	// These are the gains at the default volumes, which are 30% for the music and 80% for the cues.
	const musicGain, cueGain = 0.3 * 0.3, 0.8 * 0.8
	const frames = 100 * pcm.Rate
	calm, tense := DuelMusic()
	duel := read(calm, frames)
	for i, frame := range read(tense, frames) {
		duel[i] = [2]float32{duel[i][0] + frame[0], duel[i][1] + frame[1]}
	}
	cueLevel := audiotest.Decibels(Cues()["hit"]()) + 20*math.Log10(cueGain)
	for name, clip := range map[string]pcm.Clip{"title": read(TitleMusic(), frames), "duel": duel} {
		if largest := peak(clip); !(largest > 0.3 && largest < 0.9) {
			t.Errorf("%s peaks at %.2f", name, largest)
		}
		if level := audiotest.Decibels(clip) + 20*math.Log10(musicGain); level > cueLevel-10 {
			t.Errorf("%s is at %.0f dB, and a hit at %.0f", name, level, cueLevel)
		}
	}
}

func TestASkippedLayerStaysInStep(t *testing.T) {
	const skipped, settling = 997 * 101, 7 * pcm.Rate
	_, played := DuelMusic()
	_, skipping := DuelMusic()
	want := read(played, skipped+settling+1000)[skipped+settling:]
	for range 101 {
		skipping.Skip(997)
	}
	for i, got := range read(skipping, settling+1000)[settling:] {
		if math.Abs(float64(got[0]-want[i][0])) > 1e-4 {
			t.Fatalf("frame %d is %v, want %v", i, got, want[i])
		}
	}
}

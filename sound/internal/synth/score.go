package synth

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A score is a piece of music that repeats. Its lengths are in quavers (eighth notes).
type score struct {
	quaversPerBar int
	// blocksPerQuaver sets the tempo.
	blocksPerQuaver int
	sections        []section
}

// A section is a run of bars with one chord in each.
type section struct {
	// harmony holds the name of each bar's chord, separated by spaces. The names are the keys of chords.
	harmony string
	// calm and tense hold the parts of the two layers.
	calm, tense []part
}

// A part is what one instrument plays in a section.
//
// Its notes are written as bars separated by "|", which repeat until the section is full. A bar is a list of words
// such as "C#5:2", in which the number is the length and is 1 if it is left out. Before the colon comes "-" for a
// rest, or else pitches joined by "+". A pitch is either a note's name, where C4 is middle C, or a tone of the bar's
// chord: "b" is the bass, "a" is the alternate bass, and "1" to "3" are the upper voices. Each "'" after a pitch raises
// it by an octave, and each "," lowers it.
type part struct {
	instrument *instrument
	level      float64
	notes      string
}

// A chord holds the names of the notes that an accompaniment can ask for.
type chord struct {
	bass, alternateBass string
	voices              [3]string
}

// chords holds every chord of the music. The upper voices stay close together, so that they move by small steps.
var chords = map[string]chord{
	"Am":   {"A2", "E2", [3]string{"A3", "C4", "E4"}},
	"Am/C": {"C3", "A2", [3]string{"A3", "C4", "E4"}},
	"Am/E": {"E2", "A2", [3]string{"A3", "C4", "E4"}},
	"Am/G": {"G2", "E2", [3]string{"A3", "C4", "E4"}},
	"A7":   {"A2", "E2", [3]string{"G3", "C#4", "E4"}},
	"Bb":   {"Bb2", "F2", [3]string{"Bb3", "D4", "F4"}},
	"B7":   {"B2", "F#2", [3]string{"A3", "D#4", "F#4"}},
	"C":    {"C3", "G2", [3]string{"G3", "C4", "E4"}},
	"C7":   {"C3", "G2", [3]string{"G3", "Bb3", "E4"}},
	"Dm":   {"D3", "A2", [3]string{"A3", "D4", "F4"}},
	"E":    {"E2", "B2", [3]string{"G#3", "B3", "E4"}},
	"E7":   {"E2", "B2", [3]string{"G#3", "B3", "D4"}},
	"Em":   {"E2", "B2", [3]string{"G3", "B3", "E4"}},
	"F":    {"F2", "C3", [3]string{"A3", "C4", "F4"}},
	"F7":   {"F2", "C3", [3]string{"A3", "C4", "Eb4"}},
	"Fm":   {"F2", "C3", [3]string{"Ab3", "C4", "F4"}},
	"G/F":  {"F2", "D3", [3]string{"G3", "B3", "D4"}},
	"G7":   {"G2", "D3", [3]string{"B3", "D4", "F4"}},
}

// A noteEvent is one note of a score. Its times are in blocks.
type noteEvent struct {
	instrument    *instrument
	start, length int
	pitch         int // in semitones above middle C
	level         float64
}

// A sequence is one layer of a score, as a list of notes in the order in which they start.
type sequence struct {
	notes  []noteEvent
	length int // in blocks
}

// sequences returns the two layers of the score. It panics if the notation is wrong, which a test rules out.
func (s score) sequences() (calm, tense sequence) {
	for _, section := range s.sections {
		harmony := strings.Fields(section.harmony)
		s.appendSection(&calm, harmony, section.calm)
		s.appendSection(&tense, harmony, section.tense)
	}
	return calm, tense
}

func (s score) blocksPerBar() int { return s.quaversPerBar * s.blocksPerQuaver }

// appendSection adds one bar to the end of a sequence for each chord in the harmony.
func (s score) appendSection(seq *sequence, harmony []string, parts []part) {
	for _, p := range parts {
		bars := strings.Split(p.notes, "|")
		if len(harmony)%len(bars) != 0 {
			panic(fmt.Sprintf("synth: %d bars do not fill a section of %d: %s", len(bars), len(harmony), p.notes))
		}
		for i, chordName := range harmony {
			start := seq.length + i*s.blocksPerBar()
			seq.notes = append(seq.notes, s.parseBar(bars[i%len(bars)], p, chords[chordName], start)...)
		}
	}
	seq.length += len(harmony) * s.blocksPerBar()
	slices.SortStableFunc(seq.notes, func(a, b noteEvent) int { return cmp.Compare(a.start, b.start) })
}

// parseBar returns the notes of one bar of a part, which begins at the block barStart.
func (s score) parseBar(bar string, p part, harmony chord, barStart int) []noteEvent {
	var notes []noteEvent
	offset := 0
	for word := range strings.FieldsSeq(bar) {
		pitches, lengthText, _ := strings.Cut(word, ":")
		quavers, err := strconv.ParseFloat(cmp.Or(lengthText, "1"), 64)
		if err != nil {
			panic("synth: " + err.Error())
		}
		length := int(quavers * float64(s.blocksPerQuaver))
		if pitches != "-" {
			for i, pitch := range strings.Split(pitches, "+") {
				notes = append(notes, noteEvent{
					instrument: p.instrument,
					start:      barStart + offset + i, // The notes of a chord are slightly spread.
					length:     length,
					pitch:      parsePitch(pitch, harmony),
					level:      p.level * s.accent(offset),
				})
			}
		}
		offset += length
	}
	if offset != s.blocksPerBar() {
		panic(fmt.Sprintf("synth: the bar %q does not have %d quavers", bar, s.quaversPerBar))
	}
	return notes
}

// accent returns how strongly a note is played, given how many blocks into its bar it starts.
func (s score) accent(offset int) float64 {
	switch {
	case offset == 0:
		return 1
	case offset%(2*s.blocksPerQuaver) == 0:
		return 0.88
	case offset%s.blocksPerQuaver == 0:
		return 0.76
	default:
		return 0.62
	}
}

// parsePitch returns a pitch, written as [part] describes, in semitones above middle C.
func parsePitch(text string, harmony chord) int {
	const octave = 12
	name := strings.TrimRight(text, "',")
	shift := octave * (strings.Count(text, "'") - strings.Count(text, ","))
	switch name {
	case "b":
		name = harmony.bass
	case "a":
		name = harmony.alternateBass
	case "1", "2", "3":
		name = harmony.voices[name[0]-'1']
	}
	// The position of each letter in this string is its distance from C.
	letter := strings.IndexAny("C.D.EF.G.A.B", name[:min(1, len(name))])
	if letter < 0 || len(name) < 2 {
		panic(fmt.Sprintf("synth: %q is not a pitch", text))
	}
	accidental := strings.Count(name, "#") - strings.Count(name, "b")
	return letter + accidental + octave*(int(name[len(name)-1])-'4') + shift
}

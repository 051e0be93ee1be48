package synth

// duelScore is a stealthy march in A minor, of 40 bars at 100 beats a minute. In the calm layer a clarinet plays the
// tune, a flute has the middle section, a harp has an interlude, and a celesta brings the tune back. The tense layer
// adds drums, driving cellos, horns and a high line for the violins, over the same chords.
var duelScore = score{quaversPerBar: 8, blocksPerQuaver: 60, sections: []section{
	{
		harmony: "Am Am/G F E7  Am Dm B7 E7",
		calm: []part{
			{clarinet, 1, duelTuneOpening + `|
				A4 - C5 - E5 D#5 E5:2 | A5 - F5 - D5 E5 F5:2 | F#5 - D#5 - B4 C5 B4 A4 | G#4:2 B4:2 E5:2 -:2`},
			{pluckedBass, 1, tiptoeBass},
			{pizzicato, 0.45, "-:2 1+2+3:2 -:2 2+3:2"},
			{softStrings, 0.45, "1+2+3:8"},
		},
		tense: drivingParts("A5:8 | C6:8 | C6:4 A5:4 | B5:8 | C6:8 | D6:8 | D#6:8 | E6:8"),
	},
	{
		harmony: duelClosingHarmony,
		calm: []part{
			{clarinet, 1, duelTuneOpening + "|" + duelTuneClosing},
			{celesta, 0.55, "-:8 | -:5 E6 D#6 E6 | A5:8 | -:5 G#5 B5 D6 | F6:8 | -:8 | -:8 | -:3 E5 A5 C6 E6:2"},
			{pluckedBass, 1, tiptoeBass},
			{pizzicato, 0.45, "-:2 1+2+3:2 - 1 2+3:2"},
			{softStrings, 0.55, "1+2+3:8"},
		},
		tense: drivingParts(duelClosingViolins),
	},
	{
		harmony: "Dm Am Bb F  Dm Am/C B7 E7",
		calm: []part{
			{flute, 0.9, `
				F5:3 E5 D5:2 A5:2 | E5:6 C5:2      | D5:3 C5 Bb4:2 F5:2    | C5:6 A4:2 |
				D5:2 F5:2 A5:3 G5 | A5:2 E5:2 C5:4 | B4:2 D#5:2 F#5:2 A5:2 | G#5:6 -:2`},
			{bassoon, 0.7, `
				A3:4 F3:4 | A3:3 B3 C4:2 E4:2 | F4:4 D4:4  | A3:3 Bb3 C4:2 F4:2 |
				F4:4 D4:4 | E4:4 A3:2 C4:2    | D#4:4 B3:4 | B3:2 D4:2 B3:2 G#3:2`},
			{pluckedBass, 0.9, "b:6 a:2"},
			{concertHarp, 0.45, "1 2 3 1' 2' 1' 3 2"},
			{softStrings, 0.55, "1+2+3:8"},
		},
		tense: drivingParts("A5:8 | C6:8 | D6:8 | C6:8 | D6:8 | E6:8 | D#6:8 | E6:4 D6:4"),
	},
	{
		harmony: "Am F7 Am F7  Dm Bb E E7",
		calm: []part{
			{celesta, 0.75, `
				E6:4 C6:4 | Eb6:6 -:2 | E6:4 A5:4 | C6:6 -:2 | D6:4 A5:4 | D6:4 F6:4 | E6:4 B5:4 | G#5:6 -:2`},
			{pluckedBass, 0.9, "b:8"},
			{concertHarp, 0.65, "b' 1 3 2' 1' 3 2 3 | b' 1 2 3 1' 2' 3':2"},
			{softStrings, 0.8, "b+1+2+3:8"},
		},
		tense: []part{
			{timpani, 1, "b:.5 b:1.5 -:2 b:.5 b:1.5 -:2"},
			{woodBlock, 1, clockTicks},
			{cellos, 0.9, "b b b b b b b' b"},
			{horns, 1.1, "1:3 2 3:4 | 3:4 2:2 1:2"},
			{violins, 0.8, "A5:8 | A5:8 | C6:8 | A5:8 | F5:8 | Bb5:8 | B5:8 | D6:8"},
		},
	},
	{
		harmony: duelClosingHarmony,
		calm: []part{
			{celesta, 1, duelTuneOpening + "|" + duelTuneClosing},
			{bassoon, 0.8, `
				E4:4 C4:4 | A3:4 C4 B3 A3:2 | C4:4 A3:4  | G#3:4 B3 C4 D4:2 |
				F4:4 D4:4 | D4:4 F4:4       | E4:4 D4:4  | C4:2 E4:2 A3:2 -:2`},
			{pluckedBass, 1, tiptoeBass},
			{pizzicato, 0.4, "-:2 1+2+3:2 -:2 2+3:2"},
			{softStrings, 0.45, "1+2+3:8"},
		},
		tense: drivingParts(duelClosingViolins),
	},
}}

// These are the phrases that more than one section of duelScore uses.
const (
	duelTuneOpening = "A4 - C5 - E5 D#5 E5:2 | C5 - A4 - E4:2 -:2 | A4 - C5 - F5 E5 F5:2 | E5 D5 B4 G#4 E4:2 -:2"
	duelTuneClosing = "D5 - F5 - A5 G#5 A5:2 | Bb5 - F5 - D5 C5 Bb4:2 | B4 - E5 - D5 B4 G#4:2 | A4:4 -:4"

	duelClosingHarmony = "Am Am/G F E7  Dm Bb E7 Am"
	duelClosingViolins = "E6:8 | C6:8 | A5:4 C6:4 | B5:8 | D6:8 | D6:8 | B5:4 G#5:4 | A5:8"

	tiptoeBass = "b:3 - a:3 - | b:3 - b:2 a:2"
	clockTicks = "A5 E5 A5 E5:.5 E5:.5 A5 E5 A5:.5 A5:.5 E5"
)

// drivingParts returns the usual parts of the tense layer, whose rhythm is 3 + 3 + 2, with a line for the violins.
func drivingParts(violinLine string) []part {
	return []part{
		{timpani, 1, "b:3 b:3 a:2 | b:3 b:3 a b:.5 b:.5"},
		{woodBlock, 1, clockTicks},
		{cellos, 1, "b b:.5 b:.5 b b' b:.5 b:.5 b b' a'"},
		{horns, 0.7, "1+2+3:2 - 1+2+3:2 - 1+3 - | 1+2+3:6 -:2"},
		{violins, 1, violinLine},
	}
}

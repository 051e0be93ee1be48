package synth

// titleScore is a waltz in A minor, of 48 bars at 120 beats a minute. A celesta plays the tune, a flute answers in the
// major, and the tune returns over a bassoon's counter-melody. The music is in the relative minor of the sound
// effects' key, so that they harmonise with it.
var titleScore = score{quaversPerBar: 6, blocksPerQuaver: 50, sections: []section{
	{
		harmony: titleTuneHarmony + " C7",
		calm: []part{
			{celesta, 1.1, titleTune + "| -:2 G5 Bb5 C6 E6"},
			{pluckedBass, 1, "b:4 -:2"},
			{pizzicato, 0.5, "-:2 1+2+3:2 2+3:2"},
			{softStrings, 0.55, "1+2+3:6"},
		},
	},
	{
		harmony: "F G/F Em Am  Dm G7 C C7  F Fm C A7  Dm B7 E E7",
		calm: []part{
			{flute, 1, `
				C5:2 F5:2 A5:2 | B5:4 G5:2  | G5:3 F5 E5:2   | E5:4 C5:2 |
				A4:2 D5:2 F5:2 | G5:4 F5:2  | E5:3 D5 E5:2   | G5:4 -:2 |
				C5:2 F5:2 A5:2 | C6:4 Ab5:2 | G5:3 F5 E5:2   | E5:2 G5:2 C#5:2 |
				D5:2 F5:2 A5:2 | A5:3 F#5 D#5:2 | E5:6       | -:6`},
			{celesta, 0.6, `
				F6:6 | -:6 | -:6 | -:2 A5 C6 E6:2 | -:6 | -:6 | -:6 | -:2 Bb5 C6 E6:2 |
				F6:6 | -:6 | -:6 | -:6 | -:6 | -:6 | -:2 G#5 B5 E6:2 | D6 B5 G#5 F5 D5 D#5`},
			{pluckedBass, 0.9, "b:6"},
			{concertHarp, 0.6, "b' 1 2 3 1' 3"},
			{softStrings, 0.8, "b+1+2+3:6"},
		},
	},
	{
		harmony: titleTuneHarmony + " E7",
		calm: []part{
			{celesta, 1.1, titleTune + "| -:6"},
			{bassoon, 0.9, `
				C4:6 | C4:2 B3:2 A3:2  | A3:4 C4:2  | B3:2 D4 C4 B3:2 |
				C4:6 | E4:2 D4:2 C4:2  | B3:4 D#4:2 | E4:2 D4 C4 B3:2 |
				C4:6 | C#4:2 E4:2 G4:2 | F4:6       | F4:4 D4:2 |
				C4:4 E4:2 | D4:4 B3:2  | C4:2 E4:2 C4:2 | B3:2 G#3:2 -:2`},
			{pluckedBass, 1, "b:4 -:2 | b:4 a:2"},
			{concertHarp, 0.4, "- 1' 2' 3' 2' 1'"},
			{pizzicato, 0.4, "-:2 1+3:2 1+3:2"},
			{softStrings, 0.5, "1+2+3:6"},
		},
	},
}}

// titleTune and its harmony have 15 bars. Each section adds a last bar that leads into the next section.
const (
	titleTuneHarmony = "Am Am F7 E7  Am C B7 E7  Am A7 Dm Bb  Am/E E7 Am"
	titleTune        = `
		E5:2 A5 B5 C6:2 | E6:3 D#6 E6:2 | C6:2 A5:2 Eb5:2  | E5:4 -:2 |
		E5:2 A5 B5 C6:2 | G6:3 F#6 G6:2 | F#6:2 D#6:2 A5:2 | G#5:2 B5:2 -:2 |
		E5:2 A5 B5 C6:2 | E6:3 D6 C#6:2 | D6:2 F6:2 A5:2   | Bb5:3 D6 F6:2 |
		E6:2 C6 B5 A5:2 | B5:2 G#5 F5 E5:2 | A5:6`
)

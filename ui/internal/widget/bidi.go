package widget

import (
	"slices"
	"strings"

	"github.com/go-text/typesetting/bidi"
	bidiclass "golang.org/x/text/unicode/bidi"

	"spellcast/ui/internal/scene"
)

// A textRun is a part of a line that is written in one direction.
type textRun struct {
	runes []rune
	// start is the index in the line of the run's first rune.
	start int
	// level is the run's embedding level in Unicode's bidirectional algorithm. Odd levels run from right to left.
	level bidi.Level
}

// nestedLevel is the level of left-to-right text, such as a number, inside right-to-left text.
const nestedLevel bidi.Level = 2

func (r textRun) isRightToLeft() bool { return r.level%2 == 1 }

func classOf(char rune) bidiclass.Class {
	properties, _ := bidiclass.LookupRune(char)
	return properties.Class()
}

func isLeftToRightLetter(char rune) bool { return classOf(char) == bidiclass.L }

func isRightToLeftLetter(char rune) bool {
	const firstHebrew = '\u0590' // No earlier character runs from right to left.
	return char >= firstHebrew && (classOf(char) == bidiclass.R || classOf(char) == bidiclass.AL)
}

func hasRightToLeftLetter(text string) bool { return strings.ContainsFunc(text, isRightToLeftLetter) }

// StartsRightToLeft reports whether the first letter of a text belongs to a script such as Hebrew or Arabic. That
// letter decides the direction of what a user writes.
func StartsRightToLeft(text string) bool {
	first := strings.IndexFunc(text, isRightToLeftLetter)
	return first >= 0 && !strings.ContainsFunc(text[:first], isLeftToRightLetter)
}

// isAllRightToLeft reports whether a text has letters, and they all run from right to left. That decides the direction
// of a label. Its first letter cannot, because an English sentence may begin with a Hebrew name.
func isAllRightToLeft(text string) bool {
	return hasRightToLeftLetter(text) && !strings.ContainsFunc(text, isLeftToRightLetter)
}

// visualRuns splits a line into runs, and lists them from left to right. The line as a whole has the given direction.
func visualRuns(line string, rightToLeft bool) []textRun {
	runes := []rune(line)
	direction := bidi.LeftToRight
	if rightToLeft {
		direction = bidi.RightToLeft
	}
	var paragraph bidi.Paragraph
	segments := paragraph.Segment(runes, direction)
	var runs []textRun
	for i := range segments.NumRuns() {
		segment := segments.Run(i)
		run := textRun{runes: runes[segment.Start:segment.End], start: segment.Start, level: segment.Level}
		if rightToLeft || run.isRightToLeft() {
			runs = append(runs, run)
		} else {
			runs = append(runs, splitNumbers(run)...)
		}
	}
	// Each stretch of runs above level 0 reads from right to left.
	for start := 0; start < len(runs); start++ {
		end := start
		for end < len(runs) && runs[end].level > 0 {
			end++
		}
		slices.Reverse(runs[start:end])
		start = end
	}
	return runs
}

// splitNumbers splits a left-to-right run of a left-to-right line by level. Package bidi joins levels 0 and 2 in one
// run, and gives only the first. Level 2 belongs to a number that follows right-to-left text or has Arabic digits.
func splitNumbers(run textRun) []textRun {
	var parts []textRun
	isArabicDigit := func(char rune) bool { return classOf(char) == bidiclass.AN }
	for rest := run; len(rest.runes) > 0; {
		part := rest
		length := slices.IndexFunc(rest.runes, isArabicDigit)
		if rest.level > 0 || length == 0 {
			part.level = nestedLevel
			length = numberLength(rest.runes)
		}
		if length > 0 {
			part.runes = rest.runes[:length]
		}
		parts = append(parts, part)
		rest = textRun{runes: rest.runes[len(part.runes):], start: rest.start + len(part.runes)}
	}
	return parts
}

// numberLength returns how many of the leading runes form a number, such as "3.5%".
func numberLength(runes []rune) int {
	isDigit := func(i int) bool {
		return i < len(runes) && (classOf(runes[i]) == bidiclass.EN || classOf(runes[i]) == bidiclass.AN)
	}
	for i, char := range runes {
		class := classOf(char)
		isAffix := class == bidiclass.ET || class == bidiclass.NSM
		isSeparator := (class == bidiclass.CS || class == bidiclass.ES) && isDigit(i+1)
		if !isDigit(i) && !isAffix && !isSeparator {
			return i
		}
	}
	return len(runes)
}

// caretOffset returns the distance from the left end of a line to a caret before the rune at an index. Where the
// direction changes, the caret stays with the rune before it.
func caretOffset(gui *GUI, runs []textRun, index int, font scene.Font) float64 {
	previous := max(0, index-1)
	left := 0.0
	for _, run := range runs {
		width := gui.Width(string(run.runes), font)
		if previous >= run.start && previous < run.start+len(run.runes) {
			advance := gui.Width(string(run.runes[:index-run.start]), font)
			if run.isRightToLeft() {
				return left + width - advance
			}
			return left + advance
		}
		left += width
	}
	return left
}

package svg

import (
	"math"
	"strconv"
	"strings"
)

// A scanner reads a list of numbers in SVG's compact syntax, in which "1.5.5-2e1" is the three numbers 1.5, .5 and -20.
// Once a read has failed, failed stays true and every later number is zero.
type scanner struct {
	rest   string // the text that has not been read yet
	failed bool
}

func isSeparator(r rune) bool { return r == ' ' || r == ',' || r == '\n' || r == '\t' || r == '\r' }

func (s *scanner) skipSeparators() { s.rest = strings.TrimLeftFunc(s.rest, isSeparator) }

// more skips separators, and reports whether any text remains and no read has failed.
func (s *scanner) more() bool {
	s.skipSeparators()
	return s.rest != "" && !s.failed
}

// readNumber reads a decimal number, with an optional sign and exponent. It fails on a magnitude over maxNumber.
func (s *scanner) readNumber() float64 {
	s.skipSeparators()
	end := s.afterDigits(s.afterOneOf(0, "+-"))
	if fraction := s.afterOneOf(end, "."); fraction > end {
		end = s.afterDigits(fraction)
	}
	if afterE := s.afterOneOf(end, "eE"); afterE > end {
		// An "e" with no digits after it begins a unit, as in "2em".
		if exponent := s.afterOneOf(afterE, "+-"); s.afterDigits(exponent) > exponent {
			end = s.afterDigits(exponent)
		}
	}
	number, err := strconv.ParseFloat(s.rest[:end], 64)
	if err != nil || s.failed || math.Abs(number) > maxNumber {
		s.failed = true
		return 0
	}
	s.rest = s.rest[end:]
	return number
}

// afterOneOf returns i+1 if the byte at index i is one of chars, and otherwise i.
func (s *scanner) afterOneOf(i int, chars string) int {
	if i < len(s.rest) && strings.IndexByte(chars, s.rest[i]) >= 0 {
		return i + 1
	}
	return i
}

// afterDigits returns the index just past the run of digits, which may be empty, that starts at index i.
func (s *scanner) afterDigits(i int) int {
	for i < len(s.rest) && '0' <= s.rest[i] && s.rest[i] <= '9' {
		i++
	}
	return i
}

func (s *scanner) readPoint() point { return pt(s.readNumber(), s.readNumber()) }

// readFlag reads a flag of an arc command. A flag is a single 0 or 1, and needs no separator after it.
func (s *scanner) readFlag() bool {
	if !s.more() || (s.rest[0] != '0' && s.rest[0] != '1') {
		s.failed = true
		return false
	}
	isSet := s.rest[0] == '1'
	s.rest = s.rest[1:]
	return isSet
}

// maxListLength is the length of the longest list of numbers that parseNumbers is used for: the arguments of matrix().
const maxListLength = 6

// parseNumbers parses a list of at most maxListLength numbers. It returns nil for any other text.
func parseNumbers(text string) []float64 {
	var numbers []float64
	s := scanner{rest: text}
	for len(numbers) < maxListLength && s.more() {
		numbers = append(numbers, s.readNumber())
	}
	if s.more() || s.failed {
		return nil
	}
	return numbers
}

// pixelsPerUnit gives the size of each CSS unit that does not depend on the element.
var pixelsPerUnit = map[string]float64{
	"": 1, "px": 1, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "q": 96 / 101.6, "pt": 96.0 / 72, "pc": 16,
}

// parseLength parses a number with an optional unit into user units. A percentage is of percentBase, and em, ex and
// rem are relative to the font sizes. Any of those may be NaN, which makes a length that depends on it invalid.
func parseLength(text string, percentBase float64, fonts fontSizes) (float64, bool) {
	s := scanner{rest: text}
	length := s.readNumber()
	switch unit := strings.ToLower(s.rest); unit {
	case "%":
		length *= percentBase / 100
	case "em":
		length *= fonts.own
	case "rem":
		length *= fonts.root
	case "ex":
		length *= fonts.own / 2
	default:
		pixels, ok := pixelsPerUnit[unit]
		if !ok {
			return 0, false
		}
		length *= pixels
	}
	if s.failed || math.IsNaN(length) || math.Abs(length) > maxNumber {
		return 0, false
	}
	return length, true
}

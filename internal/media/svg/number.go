package svg

import (
	"math"
	"strconv"
	"strings"
)

// A scanner reads numbers as SVG packs them: "1.5.5-2e1" is three.
// After a failure it stays failed.
type scanner struct {
	rest   string
	failed bool
}

func isSeparator(r rune) bool { return r == ' ' || r == ',' || r == '\n' || r == '\t' || r == '\r' }

// more skips separators and reports whether there is anything to read.
func (s *scanner) more() bool {
	s.rest = strings.TrimLeftFunc(s.rest, isSeparator)
	return s.rest != "" && !s.failed
}

func (s *scanner) number() float64 {
	s.more()
	end := s.digits(s.skip(0, "+-"))
	if dot := s.skip(end, "."); dot > end {
		end = s.digits(dot)
	}
	if e := s.skip(end, "eE"); e > end {
		if sign := s.skip(e, "+-"); s.digits(sign) > sign {
			end = s.digits(sign)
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

func (s *scanner) skip(at int, oneOf string) int {
	if at < len(s.rest) && strings.IndexByte(oneOf, s.rest[at]) >= 0 {
		return at + 1
	}
	return at
}

func (s *scanner) digits(at int) int {
	for at < len(s.rest) && '0' <= s.rest[at] && s.rest[at] <= '9' {
		at++
	}
	return at
}

func (s *scanner) point() point { return point{s.number(), s.number()} }

// flag reads one digit, since an arc's flags need nothing between them.
func (s *scanner) flag() bool {
	if !s.more() || s.skip(0, "01") == 0 {
		s.failed = true
		return false
	}
	set := s.rest[0] == '1'
	s.rest = s.rest[1:]
	return set
}

// parseNumbers returns nil unless the text is a short list of numbers.
func parseNumbers(text string) (numbers []float64) {
	s := scanner{rest: text}
	for len(numbers) < 6 && s.more() {
		numbers = append(numbers, s.number())
	}
	if s.more() || s.failed {
		return nil
	}
	return numbers
}

var pixelsPer = map[string]float64{
	"": 1, "px": 1, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "q": 96 / 101.6, "pt": 96.0 / 72, "pc": 16, "rem": 16,
}

func parseLength(text string, whole, fontSize float64) (float64, bool) {
	s := scanner{rest: text}
	length := s.number()
	switch unit := strings.ToLower(s.rest); unit {
	case "%":
		length *= whole / 100
	case "em":
		length *= fontSize
	case "ex":
		length *= fontSize / 2
	default:
		length *= pixelsPer[unit]
		s.failed = s.failed || pixelsPer[unit] == 0
	}
	if s.failed || math.IsNaN(length) || math.Abs(length) > maxNumber {
		return 0, false
	}
	return length, true
}

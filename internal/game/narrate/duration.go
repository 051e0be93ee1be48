package narrate

import "math"

const (
	secondsPerMinute = 60
	secondsPerHour   = 60 * secondsPerMinute
	secondsPerDay    = 24 * secondsPerHour
)

// A timeUnit is a unit in which a duration can be worded.
type timeUnit struct {
	name    string
	seconds int
}

// timeUnits lists the units from the largest to the smallest.
var timeUnits = []timeUnit{
	{"day", secondsPerDay}, {"hour", secondsPerHour}, {"minute", secondsPerMinute}, {"second", 1},
}

// FormatDuration words a duration in its two largest units, such as "2 minutes" or "6 days 22 hours".
// It rounds to the nearest of the smaller unit, and down on a tie.
func FormatDuration(seconds float64) string {
	seconds = math.Ceil(max(0, seconds))
	for i, large := range timeUnits[:len(timeUnits)-1] {
		small := timeUnits[i+1]
		if seconds < float64(large.seconds) {
			continue
		}
		rounded := int(math.Ceil(seconds/float64(small.seconds)-0.5)) * small.seconds
		if rounded != int(seconds) {
			return FormatDuration(float64(rounded)) // Rounding up may have reached a larger unit.
		}
		text := Count(rounded/large.seconds, large.name)
		if rest := rounded % large.seconds; rest > 0 {
			text += " " + Count(rest/small.seconds, small.name)
		}
		return text
	}
	return Count(int(seconds), "second")
}

// FormatTimeLeft returns a duration as [FormatClock] does if it is an hour or less, and otherwise in words.
func FormatTimeLeft(seconds float64) string {
	if seconds <= secondsPerHour {
		return FormatClock(seconds)
	}
	return FormatDuration(seconds)
}

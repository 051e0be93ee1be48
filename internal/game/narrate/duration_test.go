package narrate_test

import (
	"testing"

	"spellcast/internal/game/narrate"
)

func TestDurationsAreWordedInTheirLargestUnits(t *testing.T) {
	const hour, day = 3600, 86400
	for _, test := range []struct {
		seconds            float64
		duration, timeLeft string
	}{
		{-3, "0 seconds", "0:00"},
		{0.2, "1 second", "0:01"},
		{90, "1 minute 30 seconds", "1:30"},
		{120, "2 minutes", "2:00"},
		{hour + 40, "1 hour 1 minute", "1 hour 1 minute"},
		{36.5 * hour, "1 day 12 hours", "1 day 12 hours"},
		{day - 1, "1 day", "1 day"},
		{7*day - 9, "7 days", "7 days"},
		{7*day - 2*hour, "6 days 22 hours", "6 days 22 hours"},
	} {
		duration, timeLeft := narrate.FormatDuration(test.seconds), narrate.FormatTimeLeft(test.seconds)
		if duration != test.duration || timeLeft != test.timeLeft {
			t.Errorf("%v seconds are %q and %q", test.seconds, duration, timeLeft)
		}
	}
}

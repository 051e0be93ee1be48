package safetext_test

import (
	"strings"
	"testing"

	"spellcast/internal/sys/safetext"
)

func TestName(t *testing.T) {
	for given, want := range map[string]string{
		" Ann\r\n":              "Ann",
		"\x1b[2JA\u202enn\x00":  "[2JAnn",
		"Zoe\u0308":             "Zoë",
		strings.Repeat("ж", 24): strings.Repeat("ж", 24),
		strings.Repeat("ж", 25): "",
		"\u200e \t":             "",
	} {
		if got, err := safetext.Name(given); got != want || (err != nil) != (want == "") {
			t.Errorf("%q: got %q, %v", given, got, err)
		}
	}
}

func TestSameName(t *testing.T) {
	if !safetext.SameName("ÄNN", "a\u0308nn") || safetext.SameName("Ann", "Anna") {
		t.Error("names must be compared without regard to case, and no more")
	}
}

func TestClip(t *testing.T) {
	if got := safetext.Truncate("ab\ncdef", 5); got != "ab c…" {
		t.Errorf("got %q", got)
	}
}

func TestWhatCannotBeSeenMakesNoName(t *testing.T) {
	for _, unseen := range []string{"\u200d", "\u2060", "\u3164", "\ufe0f", "\u2800"} {
		if _, err := safetext.Name(unseen); err == nil || !safetext.SameName("Ann  Lee"+unseen, "ann lee") {
			t.Errorf("%+q counts", unseen)
		}
	}
}

package safetext_test

import (
	"strings"
	"testing"

	"spellcast/internal/sys/safetext"
)

func TestName(t *testing.T) {
	// An empty want means that the name must be refused.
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

func TestTruncate(t *testing.T) {
	if got := safetext.Truncate("ab\ncdef", 5); got != "ab c…" {
		t.Errorf("got %q", got)
	}
}

func TestInvisibleCharactersDoNotCountInAName(t *testing.T) {
	for _, invisible := range []string{"\u200d", "\u2060", "\u3164", "\ufe0f", "\u2800"} {
		if _, err := safetext.Name(invisible); err == nil {
			t.Errorf("%+q is accepted as a name", invisible)
		}
		if !safetext.SameName("Ann  Lee"+invisible, "ann lee") {
			t.Errorf("%+q makes two names differ", invisible)
		}
	}
}

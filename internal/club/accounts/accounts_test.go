package accounts

import (
	"errors"
	"net/netip"
	"strings"
	"testing"
	"time"

	"spellcast/internal/club/store"
	"spellcast/internal/net/clubwire"
)

func TestNamesThatLookAlikeHaveOneKey(t *testing.T) {
	for name, twins := range map[string][]string{
		"Merlin": {"MERLIN", "MerIin", "Mer1in", "Меrlin", "Merlín", "M e r l i n", "Ｍｅｒｌｉｎ", "𝐌erlin", "rnerlin"},
		"Bob":    {"B0b", "Βοb", "bob_", "B-o.b"},
	} {
		for _, twin := range twins {
			if lookalikeKey(twin) != lookalikeKey(name) {
				t.Errorf("%q is not taken for %q", twin, name)
			}
		}
	}
	seen := map[string]string{}
	for _, name := range []string{"Ann", "Anna", "Ann 2", "Ann 3", "Ana", "Анна", "李明", "李朋", "राम", "रमा", "مريم"} {
		if _, err := cleanName(name); err != nil {
			t.Errorf("%q: %v", name, err)
		}
		if other, isTaken := seen[lookalikeKey(name)]; isTaken {
			t.Errorf("%q is taken for %q", name, other)
		}
		seen[lookalikeKey(name)] = name
	}
}

func TestMalformedAndReservedNamesAreRefused(t *testing.T) {
	for _, name := range []string{
		"", " ", "..", ".ann", "a/b", "<b>", "Ann?", "Ann\u200d", "A\u3164nn", "A\u0300\u0301\u0302\u0303\u0304\u0305",
		strings.Repeat("a", 25), "Guest", "guest 12", "Guеst_7", "Former Member 3", "ADMIN", "Adm1n",
	} {
		_, err := cleanName(name)
		if failure, _ := errors.AsType[clubwire.Failure](err); failure.Code != clubwire.BadName {
			t.Errorf("%q: %v", name, err)
		}
	}
}

func TestAPasswordIsRefusedWhileTheQueueIsFull(t *testing.T) {
	h := newHasher()
	for range maxQueued {
		h.queued <- struct{}{}
	}
	_, err := h.hash("wave and snap")
	if failure, _ := errors.AsType[clubwire.Failure](err); failure.Code != clubwire.TooFast {
		t.Fatalf("got %v", err)
	}
	<-h.queued
	hash, err := h.hash("wave and snap")
	if matches, _ := h.matches(hash, "wave and snap"); err != nil || !matches {
		t.Errorf("with room in the queue: %q, %v", hash, err)
	}
}

func TestManyMachinesTogetherCannotGuessWithoutLimit(t *testing.T) {
	s, err := store.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = s.Close() }()
	a := New(s, false, time.Now)
	// A guest has no password, so the guesses take no time.
	if _, err := a.AddGuest(netip.Prefix{}, ""); err != nil {
		t.Fatal(err)
	}
	for i := range 250 {
		machine := netip.PrefixFrom(netip.AddrFrom4([4]byte{192, 0, 2, byte(i)}), 32)
		if _, err := a.SignIn(machine, "Guest 1", "a wrong guess"); errors.Is(err, errTooManyGuesses) {
			return
		}
	}
	t.Error("every guess was tried")
}

func TestACodeHasNoLetterThatLooksLikeADigit(t *testing.T) {
	for range 100 {
		if code := randomCode(); len(code) != len("K7QD-MZ2A-WXTB-4HPE") || strings.ContainsAny(code, "01ILO") {
			t.Fatal(code)
		}
	}
}

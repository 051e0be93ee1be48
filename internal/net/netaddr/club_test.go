package netaddr_test

import (
	"strings"
	"testing"

	"spellcast/internal/net/netaddr"
)

func TestAnAddressWithNoSchemeIsEncryptedUnlessItIsOfThisMachine(t *testing.T) {
	for typed, want := range map[string]string{
		"Club.Example.org":                      "https://club.example.org/",
		"club.example.org:80":                   "https://club.example.org:80/",
		"example.org/club":                      "https://example.org/club/",
		"https://example.org/club/leaderboard":  "https://example.org/club/",
		"leaderboard":                           "https://leaderboard/",
		"192.0.2.1:8080":                        "https://192.0.2.1:8080/",
		"localhost.example.org":                 "https://localhost.example.org/",
		"HTTP://club.example.org":               "http://club.example.org/",
		"https://club.example.org/#password=hi": "https://club.example.org/",
		"localhost:8080":                        "http://localhost:8080/",
		"127.0.0.1:8080":                        "http://127.0.0.1:8080/",
		"[::1]:8080":                            "http://[::1]:8080/",
		"::1":                                   "http://[::1]/",
	} {
		if got, err := netaddr.ClubURL(" " + typed + " "); got != want || err != nil {
			t.Errorf("%q gives %q, %v; want %q", typed, got, err, want)
		}
	}
}

func TestAMistypedAddressIsRefusedWithItsFault(t *testing.T) {
	for typed, want := range map[string]string{
		"my club":                "mistyped",
		"ftp://club.example.org": "must begin with",
		"https:/example.org":     "must begin with",
		"example.org:99999":      "port",
	} {
		if _, err := netaddr.ClubURL(typed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v; want %q", typed, err, want)
		}
	}
}

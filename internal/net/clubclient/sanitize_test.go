package clubclient

import (
	"strings"
	"testing"
	"unicode/utf8"

	"spellcast/internal/net/clubwire"
)

func TestTextsAndListsFromAClubAreBoundedAtAnyDepth(t *testing.T) {
	player := clubwire.Player{Name: "An\x1bn\u202e\n", Rating: &clubwire.Rating{Rules: "war\x00locks"}}
	account := sanitize(clubwire.Account{
		You:     clubwire.Person{Name: strings.Repeat("a", 100000)},
		Duels:   []clubwire.Duel{{Players: [2]clubwire.Player{{}, player}}},
		Blocked: make([]string, 2*maxListLength),
	}).(clubwire.Account)
	got := account.Duels[0].Players[1]
	if got.Name != "Ann" || got.Rating.Rules != "warlocks" {
		t.Errorf("the player is %q, rated under %q", got.Name, got.Rating.Rules)
	}
	if utf8.RuneCountInString(account.You.Name) != maxTextLength || len(account.Blocked) != maxListLength {
		t.Errorf("the name has %d bytes, and the list %d names", len(account.You.Name), len(account.Blocked))
	}
	record := sanitize(clubwire.Record{Data: make([]byte, 2*maxListLength)}).(clubwire.Record)
	if len(record.Data) != 2*maxListLength {
		t.Error("a record is cut like a list")
	}
}

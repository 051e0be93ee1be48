package duelscript_test

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/duelscript"
	"spellcast/internal/game/match"
	"spellcast/internal/game/record"
	"spellcast/internal/game/rules"
	"spellcast/internal/testutil/referee"
)

// story returns a duel's events with nothing hidden, less those that have the names, or that come when a wizard goes.
func story(entries []rules.Entry) (events []duel.Event) {
	for _, entry := range entries {
		if entry.Unredacted() != nil && !record.Is[duel.Started](entry) && !record.Is[duel.Forfeited](entry) {
			events = append(events, entry.Event)
		}
	}
	return events
}

func recordOf(t *testing.T, text []byte, seed uint64) *record.Record {
	t.Helper()
	s, err := duelscript.Read("test.duel", bytes.NewReader(text))
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	r, err := s.Record(seed)
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return r
}

func TestAnExportedDuelIsTheSameWhateverTheSeed(t *testing.T) {
	var all []byte
	for seed := range uint64(150) {
		m, _ := referee.RandomMatch(t, seed)
		r, _ := record.Parse(m.Record().Bytes())
		text, err := duelscript.Export(r)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if all = append(all, text...); !reflect.DeepEqual(story(recordOf(t, text, seed+1).Entries), story(m.Entries())) {
			t.Fatalf("seed %d gives another duel:\n%s", seed, text)
		}
	}
	for _, word := range []string{"teams ", "limit 30", " L=", " R@", " release@", " bank=", " element=", " roll=", ".hand=", ".gesture=", " m1@", " forfeit", "| . "} {
		if !bytes.Contains(all, []byte(word)) {
			t.Errorf("no script had %q", word)
		}
	}
}

// The scripts of the rules hold the corners that random play does not reach.
func TestEveryScriptOfTheRulesComesThroughARecord(t *testing.T) {
	paths, _ := filepath.Glob("../rules/testdata/*/*.duel")
	if len(paths) < 100 {
		t.Fatal("they were not found")
	}
	for _, path := range paths {
		text, _ := os.ReadFile(path)
		r := recordOf(t, text, 0)
		again, err := duelscript.Export(r)
		if err != nil {
			t.Errorf("%s: %v", path, err)
		} else if !reflect.DeepEqual(story(recordOf(t, again, 0).Entries), story(r.Entries)) {
			t.Errorf("%s became another duel:\n%s", path, again)
		}
	}
}

func TestNamesBecomeWordsThatTheNotationAllows(t *testing.T) {
	var header record.Header
	for _, name := range []string{"Ann Lee", "Ann_Lee", "ann.lee", "m1", "Nobody", "#1 | L@R", "緑の魔法使い", "abcdefghij abcdefghij ab"} {
		header.Seats = append(header.Seats, record.Seat{Name: name})
	}
	text, err := duelscript.Export(&record.Record{Header: header})
	if want := "wizards Ann_Lee Ann_Lee_2 ann_lee_3 m1_2 Nobody_2 _1_L_R 緑の魔法使い abcdefghij_abcdefghij_ab\n"; err != nil || !strings.HasPrefix(string(text), want) {
		t.Errorf("%v\n%s", err, text)
	}
}

func TestAScriptCanBePlayedOnWithItsOwnRolls(t *testing.T) {
	old := recordOf(t, []byte("wizards Ann Bob\nD- | --\nS- | --\nF- | --\n-- | -- roll=RC\n"), 0)
	for seed := range uint64(10) {
		header := old.Header
		header.Seed = seed
		m, err := match.Branch("", header, old, 4, 1)
		if err != nil || m.Turn() != 5 || !slices.ContainsFunc(story(m.Entries()), func(e duel.Event) bool {
			return e == duel.Gestured{Wizard: 2, Gestures: duel.Gestures{Right: duel.Clap}, Forced: duel.Right}
		}) {
			t.Fatalf("seed %d: %v", seed, err)
		}
	}
}

func TestTheRarestWordsOfTheNotation(t *testing.T) {
	const summons = "wizards Ann Bob\nCC | CC\nS- | S-\nW- | W-\nW- | W-\n"
	for text, want := range map[string]string{
		summons + "S- element=fire,ice | S- L@Ann\nexpect m1.kind=fire-elemental m2.kind=ice-elemental": "",
		summons + "S- element=fire,ice | S-": "nobody was asked for this",
		"wizards Ann Bob Cy\nS- | -- | --\nD- L@Cy forfeit | -- | --\nexpect Cy.hp=14 Ann.state=surrendered": "",
		"wizards Ann Bob Cy\nS- | -- | --\nD- forfeit L@Cy | -- | --":                                        "nobody was asked for this",
		"wizards Ann Bob\nSK | --\nDP | --\nexpect Ann.cast=missile@Bob Ann.cast=Shield":                     "",
		"wizards Ann Bob\nS- | --\nDP | P-\nexpect Ann.cast=missile":                                         "Ann.cast is shield@Ann, not missile",
		"wizards Ann Bob\nS- | --\nexpect Ann.cast=sneeze":                                                   `"sneeze" is not a spell`,
	} {
		s, err := duelscript.Read("test.duel", strings.NewReader(text))
		if err == nil {
			_, err = s.Play(0, nil)
		}
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q, from\n%s", err, want, text)
		}
	}
}

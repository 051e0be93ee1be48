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

// comparableEvents returns the unredacted events that an export must preserve. It leaves out Started, since an export
// may change the names, and Forfeited, which a script may announce at another moment.
func comparableEvents(entries []rules.Entry) []duel.Event {
	var events []duel.Event
	for _, entry := range entries {
		if entry.Unredacted() != nil && !record.IsEvent[duel.Started](entry) && !record.IsEvent[duel.Forfeited](entry) {
			events = append(events, entry.Event)
		}
	}
	return events
}

func isSameDuel(a, b []rules.Entry) bool {
	return reflect.DeepEqual(comparableEvents(a), comparableEvents(b))
}

// scriptToRecord parses and plays a script, and returns its record.
func scriptToRecord(t *testing.T, text []byte, seed uint64) *record.Record {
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
	var allScripts []byte
	for seed := range uint64(150) {
		m, _ := referee.RandomMatch(t, seed)
		r, err := record.Parse(m.Record().Bytes())
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		text, err := duelscript.Export(r)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if !isSameDuel(scriptToRecord(t, text, seed+1).Entries, m.Entries()) {
			t.Fatalf("seed %d gives another duel:\n%s", seed, text)
		}
		allScripts = append(allScripts, text...)
	}

	// The random duels must have exercised the notation.
	for _, word := range []string{
		"teams ", "limit 30", " L=", " R@", " release@", " bank=", " element=", " roll=", ".hand=", ".gesture=",
		" m1@", " forfeit", "| . ",
	} {
		if !bytes.Contains(allScripts, []byte(word)) {
			t.Errorf("no script had %q", word)
		}
	}
}

// The scripts that test the rules cover corner cases that random play does not reach.
func TestEveryScriptOfTheRulesSurvivesARoundTripThroughARecord(t *testing.T) {
	paths, _ := filepath.Glob(rulesScripts)
	if len(paths) < 100 {
		t.Fatalf("only %d scripts were found", len(paths))
	}
	for _, path := range paths {
		if filepath.Base(filepath.Dir(path)) == "warlocks" { // A record holds only duels under the classic rules.
			continue
		}
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		original := scriptToRecord(t, text, 0)
		exported, err := duelscript.Export(original)
		if err != nil {
			t.Errorf("%s: %v", path, err)
			continue
		}
		if !isSameDuel(scriptToRecord(t, exported, 0).Entries, original.Entries) {
			t.Errorf("%s became another duel:\n%s", path, exported)
		}
	}
}

func TestNamesBecomeWordsThatTheNotationAllows(t *testing.T) {
	var header record.Header
	for _, name := range []string{
		"Ann Lee", "Ann_Lee", "ann.lee", "m1", "Nobody", "#1 | L@R", "緑の魔法使い", "abcdefghij abcdefghij ab",
	} {
		header.Seats = append(header.Seats, record.Seat{Name: name})
	}
	const want = "wizards Ann_Lee Ann_Lee_2 ann_lee_3 m1_2 Nobody_2 _1_L_R 緑の魔法使い abcdefghij_abcdefghij_ab\n"
	text, err := duelscript.Export(&record.Record{Header: header})
	if err != nil || !strings.HasPrefix(string(text), want) {
		t.Errorf("got %v and\n%s", err, text)
	}
}

func TestABranchOfAScriptKeepsTheScriptsRolls(t *testing.T) {
	old := scriptToRecord(t, []byte("wizards Ann Bob\nD- | --\nS- | --\nF- | --\n-- | -- roll=RC\n"), 0)
	var rolledClap duel.Event = duel.Gestured{Wizard: 2, Gestures: duel.Gestures{Right: duel.Clap}, Forced: duel.Right}
	for seed := range uint64(10) {
		header := old.Header
		header.Seed = seed
		m, err := match.Branch("", header, old, 4, 1)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if m.Turn() != 5 {
			t.Fatalf("seed %d: the branch is in turn %d, want 5", seed, m.Turn())
		}
		if !slices.Contains(comparableEvents(m.Entries()), rolledClap) {
			t.Fatalf("seed %d: the script's roll was lost", seed)
		}
	}
}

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
	"spellcast/internal/game/rulesets"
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

// checkRandomExports exports that many random duels, and checks that each script gives the same duel with another seed.
// The scripts must have all the words between them, to show that the duels have exercised the notation.
func checkRandomExports(t *testing.T, duels uint64, rulesFor func(seed uint64) *rulesets.Ruleset, words ...string) {
	t.Helper()
	var allScripts []byte
	for seed := range duels {
		m, _ := referee.RandomMatchBy(t, rulesFor(seed), seed)
		r, err := record.Parse(m.Record().Bytes())
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		text, err := duelscript.Export(r)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		again := scriptToRecord(t, text, seed+1)
		if !isSameDuel(again.Entries, m.Entries()) || again.Header.Ruleset != r.Header.Ruleset {
			t.Fatalf("seed %d gives another duel:\n%s", seed, text)
		}
		if _, err := duelscript.Export(again); err != nil {
			t.Fatalf("seed %d: the script's own record cannot be exported: %v\n%s", seed, err, text)
		}
		allScripts = append(allScripts, text...)
	}
	for _, word := range words {
		if !bytes.Contains(allScripts, []byte(word)) {
			t.Errorf("no script had %q", word)
		}
	}
}

func TestAnExportedDuelIsTheSameWhateverTheSeed(t *testing.T) {
	checkRandomExports(t, 150, func(uint64) *rulesets.Ruleset { return rulesets.Classic },
		"teams ", "limit 30", " L=", " R@", " release@", " bank=", " element=", ".hand=", ".gesture=",
		" m1@", " forfeit", "| . ")
}

func TestAnExportedDuelKeepsItsRules(t *testing.T) {
	checkRandomExports(t, 110, func(seed uint64) *rulesets.Ruleset { return referee.RulesFor(t, seed) },
		"rules warlocks parafc maladroit\n", "rules classic hp=22 ban=", " L=", ".R ", " release ", " bank=",
		" extend=", " roll=", ".hand=", ".gesture=", " m1@", ".L@", " forfeit", "| . ")
}

func TestAnExportHoldsOnlyTheOrdersThatApplied(t *testing.T) {
	const lines = "S- | -S\nF- | -F\nW- L@Bob Bob.R@Bob Ann.L@Ann | -W Bob.R@Ann.L Ann.L@nobody\n"
	const want = "S- | -S\nF- | -F\nW- L@Bob | -W Bob.R@Ann.L Ann.L@nobody\n"
	r := scriptToRecord(t, []byte("wizards Ann Bob\nrules warlocks\n"+lines), 0)
	r.Inputs[0].Answer.Orders = &duel.Orders{
		Spells:   duel.Pair[duel.Spell]{Left: duel.Missile},
		Subjects: duel.Pair[*duel.Target]{Right: &duel.Target{Being: 2}},
		Release:  true,
		Bank:     duel.Left,
		Extend:   duel.Right,
		Bindings: []duel.BindingOrder{{Subject: 2, Hand: duel.Right}},
	}
	if text, err := duelscript.Export(r); err != nil || !strings.Contains(string(text), want) {
		t.Errorf("got %v and\n%s", err, text)
	}
}

func TestForfeitsSurviveARoundTripUnderTheWarlocksRules(t *testing.T) {
	const haste = "P- | -- | --\nW- | -- | --\nP- | -- | --\nW- | -- | --\nW- | -- | --\nCC | -- | --\n"
	for _, lines := range []string{
		"-- forfeit | K- forfeit | -K forfeit\n",
		"K- forfeit | . forfeit | K- forfeit\n",
		"K- forfeit | -- | --\n. | K- | . forfeit\n",
		"PP | -- | --\n. forfeit | K- forfeit | -- forfeit\n",
		haste + ". forfeit | . | .\n. | K- | --\n",
		haste + "-- forfeit | . | . forfeit\n",
		haste + "K- | . forfeit | .\n-- | . | --\n",
	} {
		original := scriptToRecord(t, []byte("wizards Ann Bob Cy\nrules warlocks\n"+lines), 0)
		exported, err := duelscript.Export(original)
		if err != nil {
			t.Errorf("%v\n%s", err, lines)
		} else if !isSameDuel(scriptToRecord(t, exported, 0).Entries, original.Entries) {
			t.Errorf("%s became another duel:\n%s", lines, exported)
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

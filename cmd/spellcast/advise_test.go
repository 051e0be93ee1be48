package main

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"spellcast/duel"
)

// adviceJSON is what "spellcast advise --json" prints.
type adviceJSON struct {
	Threats  []threatJSON
	Forecast struct {
		Worst  int
		Lethal bool
	}
	Moves []struct {
		Gestures, Reason string
		Share            float64
		Orders           *duel.Orders
	}
}

type threatJSON struct {
	Wizard, Hand, Spell string
	Turns               int
}

// In this script Bob is one gesture from Fireball, and Ann is one from Counter-spell.
const fireballThreat = "wizards Ann Bob\n-- | F-\n-- | S-\nW- | S-\nW- | D- L@nobody\nexpect Ann.hp=15\n"

func writeScript(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "position.duel")
	writeFile(t, path, text)
	return path
}

// advise runs a quick "spellcast advise --json" on a file, and returns the object and its text.
func advise(t *testing.T, path string, flags ...string) (adviceJSON, string) {
	t.Helper()
	stdout, stderr, code := run(t, append([]string{"advise", path, "--json", "--effort", "200"}, flags...)...)
	var object adviceJSON
	decoder := json.NewDecoder(strings.NewReader(stdout))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&object); err != nil || code != 0 {
		t.Fatalf("%v: exit %d, %v\n%s%s", flags, code, err, stdout, stderr)
	}
	return object, stdout
}

func TestAdviseGivesThreatsAForecastAndMoves(t *testing.T) {
	path := writeScript(t, fireballThreat)
	object, text := advise(t, path, "--as", "Ann")
	if !slices.Contains(object.Threats, threatJSON{Wizard: "Bob", Hand: "left", Spell: "fireball", Turns: 1}) {
		t.Errorf("the Fireball is not among %+v", object.Threats)
	}
	sum := 0.0
	for _, move := range object.Moves {
		sum += move.Share
		if len(move.Gestures) != 2 || move.Share <= 0 || !strings.HasSuffix(move.Reason, ".") {
			t.Errorf("a move is %+v", move)
		}
	}
	if math.Abs(sum-1) > 1e-4 {
		t.Errorf("the shares add up to %v", sum)
	}

	fromWindows := writeScript(t, "\ufeff"+strings.ReplaceAll(fireballThreat, "\n", "\r\n"))
	if _, again := advise(t, fromWindows, "--as", "aNN"); again != text {
		t.Errorf("the same position gives\n%s%s", text, again)
	}

	stdout, _, _ := run(t, "advise", path, "--as", "Ann", "--effort", "200")
	for _, want := range []string{"Bob's left hand: Fireball in 1", "At worst you lose 6 of your 15.", "how often"} {
		if !strings.Contains(stdout, want) {
			t.Errorf("%q is not in\n%s", want, stdout)
		}
	}
}

func TestAdviseForecastsThePlanHoweverItIsWritten(t *testing.T) {
	path := writeScript(t, fireballThreat)
	for plan, want := range map[string]int{"--": 6, "CC": 6, "-P": 5, "S-": 0, "SW": 0, "s w": 0, "s,>": 0} {
		if object, _ := advise(t, path, "--as", "Ann", "--plan", plan); object.Forecast.Worst != want {
			t.Errorf("the worst for %q is %d, want %d", plan, object.Forecast.Worst, want)
		}
	}
}

func TestAdviseSeesOnlyWhatTheWizardHasSeen(t *testing.T) {
	const vanishing = "wizards Ann Bob\n-- | P-\n-- | P-\n-- | WW\n-- | SS\n"
	_, honest := advise(t, writeScript(t, vanishing+"-- | F-\n-- | F-\n"), "--as", "Ann")
	_, idle := advise(t, writeScript(t, vanishing+"-- | --\n-- | --\n"), "--as", "Ann")
	if honest != idle {
		t.Errorf("unseen gestures change the advice:\n%s%s", honest, idle)
	}
}

func TestAdviseInUnusualPositions(t *testing.T) {
	const finger = "-- | P-\n-- | W-\n-- | P-\n-- | F-\n-- | S-\n-- | S-\n-- | S-\n"
	for name, test := range map[string]struct {
		script string
		want   []string
	}{
		"no turn yet": {"wizards Ann Bob\n", []string{`"threats":[]`, `"worst":1,`}},
		"death":       {"wizards Ann Bob\n" + finger, []string{`"worst":15,"lethal":true`}},
		"a team-mate is no threat": {
			"wizards Ann Bob Cy\nteams Ann+Bob Cy\n-- | S- | --\n", []string{`"threats":[]`},
		},
		"another's stopped turn": {
			"wizards Ann Bob\n-- | S-\n-- | P-\n-- | P-\n-- | CC\n", []string{`"moves":[]`, `"worst":1,"lethal":false`},
		},
		"another's haste turn": {
			"wizards Ann Bob\n-- | P-\n-- | W-\n-- | P-\n-- | W-\n-- | W-\n-- | CC\n",
			[]string{`"moves":[]`, `"worst":0,`},
		},
	} {
		_, text := advise(t, writeScript(t, test.script), "--as", "Ann", "--plan", "S-")
		for _, want := range test.want {
			if !strings.Contains(text, want) {
				t.Errorf("%s: %s is not in %s", name, want, text)
			}
		}
	}
}

func TestAdviseFollowsTheRulesOfTheDuel(t *testing.T) {
	// Bob is hasted, and can finish a Missile in the haste turn that comes next. It would land at once.
	const haste = "wizards Ann Bob\nrules warlocks hp=20\n-- | P-\n-- | W-\n-- | P-\n-- | W-\n-- | W-\n-- | CC\n" +
		". | --\nS- | S-\n"
	stdout, _, _ := run(t, "advise", writeScript(t, haste), "--as", "Ann", "--effort", "200")
	for _, want := range []string{"Rules: Warlocks, 20 hit points.", "At worst you lose 2 of your 20."} {
		if !strings.Contains(stdout, want) {
			t.Errorf("%q is not in\n%s", want, stdout)
		}
	}

	const paralysis = "wizards Ann Bob\nrules warlocks\nF- | --\nF- | --\nF- | SW\n"
	object, text := advise(t, writeScript(t, paralysis), "--as", "Ann")
	for _, move := range object.Moves {
		if move.Orders == nil || len(move.Orders.Bindings) != 1 || !strings.Contains(move.Reason, "Forces Bob's") {
			t.Errorf("a move names no hand for Paralysis: %s", text)
		}
	}
}

func TestAdviseReadsAnUnfinishedRecord(t *testing.T) {
	whole, err := os.ReadFile("../../internal/game/match/testdata/format-1.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.SplitAfter(string(whole), "\n")
	var header struct{ Seats []struct{ Name string } }
	if err := json.Unmarshal([]byte(lines[0]), &header); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "saved.jsonl")
	writeFile(t, path, strings.Join(lines[:len(lines)/3], ""))
	if object, text := advise(t, path, "--as", header.Seats[1].Name); len(object.Moves) == 0 {
		t.Errorf("there is no move in %s", text)
	}
}

func TestAdviseSaysWhatIsWrong(t *testing.T) {
	path := writeScript(t, fireballThreat)
	const death = "-- | P- | --\n-- | W- | --\n-- | P- | --\n-- | F- | --\n-- | S- | --\n-- | S- | --\n-- | S- | --\n"
	dead := writeScript(t, "wizards Ann Bob Cy\n"+death+"-- | D- L@Ann | --\n")
	over := writeScript(t, "wizards Ann Bob\n-- | PP\n")
	unmet := writeScript(t, "wizards Ann Bob\n-- | K-\nexpect Ann.hp=15\n")
	for want, args := range map[string][]string{
		"needs --as": {path},
		`no wizard called "Zed"; the duel has Ann, Bob`: {path, "--as", "Zed"},
		"one gesture for each hand":                     {path, "--as", "Ann", "--plan", "S"},
		"'X' in --plan is not a gesture":                {path, "--as", "Ann", "--plan", "SX"},
		"--effort must be from 1":                       {path, "--as", "Ann", "--effort", "0"},
		"cannot be read":                                {path + ".missing", "--as", "Ann"},
		"Ann is dead":                                   {dead, "--as", "Ann"},
		"the duel is over":                              {over, "--as", "Ann"},
		":3: Ann.hp is 14, not 15":                      {unmet, "--as", "Ann"},
	} {
		stdout, stderr, code := run(t, append([]string{"advise"}, args...)...)
		if code != 1 || stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("%v: exit %d, want %q\n%s%s", args, code, want, stdout, stderr)
		}
	}
}

func TestAdviseGivesTheWarningsOfTheWindow(t *testing.T) {
	const disease = "-- | D-\n-- | S-\n-- | F- L@nobody\n-- | F-\n-- | F- L@nobody\n-- | CC\n-- | --"
	const bank = "-- | D-\n-- | W-\n-- | SD\n-- | SF\n-- | SF\n-- | PD\n-- | -D"
	for _, test := range []struct{ lines, plan, want string }{
		{"D- | --\nF- | --\nF- | W-\nD- | W-", "DS", "Bob can meet your Lightning Bolt with Counter-spell."},
		{"-- | P-\n-- | S-\n-- | D- L@nobody\n-- | F- Ann.hand=R", "P-", "may make your other hand a palm"},
		{disease, "--", "Disease kills you at the end of turn 11, unless it is cured."},
		{disease, "SW", "Last chance to cure your Disease"},
		{bank, "--", "Bob has banked a spell, probably Lightning Bolt."},
	} {
		path := writeScript(t, "wizards Ann Bob\n"+test.lines+"\n")
		stdout, stderr, _ := run(t, "advise", path, "--as", "Ann", "--effort", "20", "--plan", test.plan)
		if !strings.Contains(stdout, test.want) {
			t.Errorf("%q is not in:\n%s%s", test.want, stdout, stderr)
		}
	}
}

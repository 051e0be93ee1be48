package duelscript_test

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"spellcast/internal/game/duelscript"
)

// rulesScripts matches the scripts that test the rules.
const rulesScripts = "../rules/testdata/*/*.duel"

// A reportFunc plays a script and writes a report, as Narrate, Summarise and WriteJSON do.
type reportFunc func(io.Writer, *duelscript.Script, uint64) error

// runReport parses text as the script "x.duel", plays it, and returns the report.
func runReport(text string, seed uint64, report reportFunc) (string, error) {
	s, err := duelscript.Read("x.duel", strings.NewReader(text))
	if err != nil {
		return "", err
	}
	var out bytes.Buffer
	err = report(&out, s, seed)
	return out.String(), err
}

const goblinScript = `# A goblin, a stab and a surrender.
wizards Ann Zoë
S- | --
F- | --
W- L=summon-goblin m1@Zoë | K- L@Ann
expect Ann.hp=14 m1.kind=goblin m1.master=Ann Zoë.gestures=K- winner=none
PP | --
expect winner=Zoë m1.master=nobody m2.state=absent
`

func TestNarrate(t *testing.T) {
	want := `Turn 1: Ann S-, Zoë --
  Hit points: Ann 15, Zoë 15
Turn 2: Ann F-, Zoë --
  Hit points: Ann 15, Zoë 15
Turn 3: Ann W-, Zoë K-
  Ann summons a goblin.
  Zoë's knife hits Ann. −1
  Goblin m1 hits Zoë. −1
  Hit points: Ann 14, Zoë 14, m1 1
Turn 4: Ann PP, Zoë --
  Ann casts Shield.
  Ann casts Shield.
  Goblin m1 hits Zoë. −1
  Ann surrenders with both palms.
  Hit points: Zoë 13, m1 1
  Zoë wins the duel.
`
	if got, err := runReport(goblinScript, 0, duelscript.Narrate); err != nil || got != want {
		t.Errorf("got %v and\n%s", err, got)
	}
}

func TestWriteJSON(t *testing.T) {
	got, err := runReport(goblinScript, 0, duelscript.WriteJSON)
	lines := strings.Split(strings.TrimSpace(got), "\n")
	want := `{"file":"x.duel","turn":4,"phase":"normal","winners":["Zoë"],"beings":{` +
		`"Ann":{"kind":"wizard","state":"surrendered","hp":14,"gestures":"PP"},` +
		`"Zoë":{"kind":"wizard","state":"alive","hp":13,"gestures":"--"},` +
		`"m1":{"kind":"goblin","state":"alive","hp":1,"master":"nobody"}}}`
	if err != nil || len(lines) != 4 || lines[3] != want || !strings.Contains(lines[0], `"winners":null`) {
		t.Errorf("got %v and\n%s", err, got)
	}
	if got, _ := runReport("wizards A B\nPP | PP", 0, duelscript.WriteJSON); !strings.Contains(got, `"winners":[]`) {
		t.Errorf("a draw is %s", got)
	}
}

func TestEncodingSpacingAndLetterCaseMakeNoDifference(t *testing.T) {
	want, _ := runReport(goblinScript, 0, duelscript.WriteJSON)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(goblinScript)
	for name, text := range map[string]string{
		"CRLF":              strings.ReplaceAll(goblinScript, "\n", "\r\n"),
		"CR":                strings.ReplaceAll(goblinScript, "\n", "\r"),
		"a byte-order mark": "\ufeff" + goblinScript,
		"UTF-16":            utf16,
		"Latin-1":           strings.ReplaceAll(goblinScript, "ë", "\xeb"),
		"tabs":              strings.ReplaceAll(goblinScript, " ", "\t"),
		"no-break spaces":   strings.ReplaceAll(goblinScript, " ", "\u00a0"),
		"tight cells":       strings.ReplaceAll(goblinScript, " | ", "|"),
		"blank lines":       strings.ReplaceAll(goblinScript, "\n", " # so\n \n"),
		"> for K":           strings.ReplaceAll(goblinScript, "K-", ">-"),
		"upper case":        strings.Replace(strings.ToUpper(goblinScript), "ANN ZOË", "Ann Zoë", 1),
		"lower case":        strings.Replace(strings.ToLower(goblinScript), "ann zoë", "Ann Zoë", 1),
	} {
		if got, err := runReport(text, 0, duelscript.WriteJSON); err != nil || got != want {
			t.Errorf("%s: got %v and\n%s", name, err, got)
		}
	}
}

func TestErrorsNameTheLineAndTheCause(t *testing.T) {
	const two = "wizards Ann Bob\n"
	const blindness = two + "DS | --\nW- | --\nF- | --\nFS | --\n"
	for _, test := range []struct{ script, want string }{
		{script: "", want: `x.duel: there is no "wizards" line`},
		{script: "S- | --", want: "x.duel:1: a script begins with"},
		{script: "wizards Ann", want: "x.duel:1: a duel needs 2 to 8 wizards, not 1"},
		{script: "wizards Ann ann", want: "x.duel:1: two wizards are named"},
		{script: "wizards Ann M1", want: `x.duel:1: "M1" cannot be a name`},
		{script: two + two, want: "x.duel:2: the wizards are already named"},
		{script: two + "teams Ann+Bob", want: "x.duel:2: every wizard is on the same team"},
		{script: two + "teams Ann Ann", want: "x.duel:2: Ann is put on a team twice"},
		{script: two + "teams Ann+Cy", want: `x.duel:2: there is no wizard named "Cy"`},
		{script: two + "limit 0", want: "x.duel:2: the limit must be"},
		{script: two + "-- | --\nlimit 3", want: `x.duel:3: "limit" belongs straight after`},
		{script: two + "S-", want: "x.duel:2: 2 wizards need 2 cells"},
		{script: two + "S- |", want: "x.duel:2: Bob's cell is empty"},
		{script: two + "SX | --", want: `x.duel:2: "X" is not a gesture`},
		{script: two + "S | --", want: `x.duel:2: "S" is not two gestures`},
		{script: two + ". | --", want: "x.duel:2: Ann gestures in this line"},
		{script: two + "P- L=zap | --", want: `x.duel:2: L=zap: "zap" is not a spell`},
		{script: two + "P- L=missile | --", want: "x.duel:2: L=missile: Ann's left hand did not complete"},
		{script: two + "P- L@Ann L@Bob | --", want: "x.duel:2: L@Ann and L@Bob decide the same thing"},
		{
			script: two + "P- L@m1 | --",
			want:   "x.duel:2: L@m1: shield cannot be aimed at m1, only at Ann or Bob or nobody",
		},
		{script: two + "P- R@Bob | --", want: "x.duel:2: R@Bob: nobody was asked for this"},
		{script: two + "-- release | --", want: "x.duel:2: release: nobody was asked for this: the bank is empty"},
		{script: two + "-- roll=RC | --", want: "x.duel:2: roll=RC: nobody was asked"},
		{script: two + "-- roll=RK | --", want: "x.duel:2: roll=RK: a roll is L or R"},
		{script: two + "-- element=mud | --", want: "x.duel:2: element=mud: the element must be"},
		{script: two + "-- Bob.hand=X | --", want: "x.duel:2: Bob.hand=X: the hand must be L or R"},
		{script: two + "-- \x1b[2J | --", want: "x.duel:2: [2J: this is not a choice"},
		{script: two + "PP | --\n\n. | --", want: "x.duel:4: the duel has already ended"},
		{script: two + "expect Ann.hp=3 winner=Bob", want: "x.duel:2: Ann.hp is 15, not 3; winner is none, not Bob"},
		{script: two + "expect m1.hp=1", want: "x.duel:2: m1.hp is absent, not 1"},
		{script: two + "expect Ann.state=ill", want: `x.duel:2: Ann.state=ill: "ill" is not a state`},
		{script: two + "expect Ann.hat=tall", want: "x.duel:2: Ann.hat=tall: expect the winner"},
		{script: blindness + "DD L=blindness R=missile | --", want: "x.duel:6: R=missile: blindness takes both hands"},
		{script: two + "S- | --\nF- | --\nW- m1@m1 | --", want: "x.duel:4: m1@m1: m1 cannot attack m1"},
		{script: two + "S- | --\nF- | --\nW- m1@Bob,Bob | --", want: "x.duel:4: m1@Bob,Bob: nobody was asked"},
		{script: "wizards A B C\nPP | -- | --\n-- | -- | --", want: "x.duel:3: A does not gesture in this line"},
		{script: two + strings.Repeat("#", duelscript.MaxSize), want: "x.duel: a script may be at most 4 MiB"},
	} {
		_, err := runReport(test.script, 0, duelscript.Summarise)
		if err == nil || !strings.HasPrefix(err.Error(), test.want) {
			t.Errorf("%.80q:\n got %v\nwant %s", test.script, err, test.want)
		}
	}
}

func TestTheRarestWordsOfTheNotation(t *testing.T) {
	const summons = "wizards Ann Bob\nCC | CC\nS- | S-\nW- | W-\nW- | W-\n"
	const three = "wizards Ann Bob Cy\nS- | -- | --\n"
	for _, test := range []struct {
		script string
		// wantErr is a part of the error's text, or "" if the script must pass.
		wantErr string
	}{
		{script: summons + "S- element=fire,ice | S- L@Ann\nexpect m1.kind=fire-elemental m2.kind=ice-elemental"},
		{script: summons + "S- element=fire,ice | S-", wantErr: "nobody was asked for this"},
		{script: three + "D- L@Cy forfeit | -- | --\nexpect Cy.hp=14 Ann.state=surrendered"},
		{script: three + "D- forfeit L@Cy | -- | --", wantErr: "nobody was asked for this"},
		{script: "wizards Ann Bob\nSK | --\nDP | --\nexpect Ann.cast=missile@Bob Ann.cast=Shield"},
		{
			script:  "wizards Ann Bob\nS- | --\nDP | P-\nexpect Ann.cast=missile",
			wantErr: "Ann.cast is shield@Ann, not missile",
		},
		{script: "wizards Ann Bob\nS- | --\nexpect Ann.cast=sneeze", wantErr: `"sneeze" is not a spell`},
	} {
		_, err := runReport(test.script, 0, duelscript.Summarise)
		if (err == nil) != (test.wantErr == "") || (err != nil && !strings.Contains(err.Error(), test.wantErr)) {
			t.Errorf("got %v, want %q, from\n%s", err, test.wantErr, test.script)
		}
	}
}

func TestUnwrittenRollsComeFromTheSeed(t *testing.T) {
	const confused = "wizards Ann Bob\nD- | --\nS- | --\nF- | --\n-- | --"
	seen := map[string]bool{}
	for seed := range uint64(200) {
		first, _ := runReport(confused, seed, duelscript.WriteJSON)
		if again, _ := runReport(confused, seed, duelscript.WriteJSON); again != first {
			t.Fatalf("seed %d gives two duels", seed)
		}
		seen[first] = true
	}
	if len(seen) != 12 {
		t.Errorf("%d of the 12 rolls came up", len(seen))
	}
}

func FuzzScript(f *testing.F) {
	files, _ := filepath.Glob(rulesScripts)
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		out, err := runReport(text, 0, duelscript.Narrate)
		if err != nil {
			if _, ok := errors.AsType[*duelscript.Error](err); !ok {
				t.Fatalf("the error is a %T: %v", err, err)
			}
			out += err.Error()
		}
		if strings.ContainsAny(out, "\x1b\u202e") {
			t.Fatalf("control characters get through: %q", out)
		}
	})
}

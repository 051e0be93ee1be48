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

type report func(io.Writer, *duelscript.Script, uint64) error

func run(text string, seed uint64, r report) (string, error) {
	s, err := duelscript.Read("x.duel", strings.NewReader(text))
	if err != nil {
		return "", err
	}
	var out bytes.Buffer
	err = r(&out, s, seed)
	return out.String(), err
}

const goblin = `# A goblin, a stab and a surrender.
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
	if got, err := run(goblin, 0, duelscript.Narrate); err != nil || got != want {
		t.Errorf("got %v and\n%s", err, got)
	}
}

func TestWriteJSON(t *testing.T) {
	got, err := run(goblin, 0, duelscript.WriteJSON)
	lines := strings.Split(strings.TrimSpace(got), "\n")
	want := `{"file":"x.duel","turn":4,"phase":"normal","winners":["Zoë"],"beings":{` +
		`"Ann":{"kind":"wizard","state":"surrendered","hp":14,"gestures":"PP"},` +
		`"Zoë":{"kind":"wizard","state":"alive","hp":13,"gestures":"--"},` +
		`"m1":{"kind":"goblin","state":"alive","hp":1,"master":"nobody"}}}`
	if err != nil || len(lines) != 4 || lines[3] != want || !strings.Contains(lines[0], `"winners":null`) {
		t.Errorf("got %v and\n%s", err, got)
	}
	if got, _ := run("wizards A B\nPP | PP", 0, duelscript.WriteJSON); !strings.Contains(got, `"winners":[]`) {
		t.Errorf("a draw is %s", got)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want, _ := run(goblin, 0, duelscript.WriteJSON)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(goblin)
	for name, text := range map[string]string{
		"CRLF":              strings.ReplaceAll(goblin, "\n", "\r\n"),
		"CR":                strings.ReplaceAll(goblin, "\n", "\r"),
		"a byte-order mark": "\ufeff" + goblin,
		"UTF-16":            utf16,
		"Latin-1":           strings.ReplaceAll(goblin, "ë", "\xeb"),
		"tabs":              strings.ReplaceAll(goblin, " ", "\t"),
		"no-break spaces":   strings.ReplaceAll(goblin, " ", "\u00a0"),
		"tight cells":       strings.ReplaceAll(goblin, " | ", "|"),
		"blank lines":       strings.ReplaceAll(goblin, "\n", " # so\n \n"),
		"> for K":           strings.ReplaceAll(goblin, "K-", ">-"),
		"upper case":        strings.Replace(strings.ToUpper(goblin), "ANN ZOË", "Ann Zoë", 1),
		"lower case":        strings.Replace(strings.ToLower(goblin), "ann zoë", "Ann Zoë", 1),
	} {
		if got, err := run(text, 0, duelscript.WriteJSON); err != nil || got != want {
			t.Errorf("%s: got %v and\n%s", name, err, got)
		}
	}
}

func TestFaultsNameTheLineAndTheCause(t *testing.T) {
	const two = "wizards Ann Bob\n"
	const blindness = two + "DS | --\nW- | --\nF- | --\nFS | --\n"
	for text, want := range map[string]string{
		"":                                            `x.duel: there is no "wizards" line`,
		"S- | --":                                     "x.duel:1: a script begins with",
		"wizards Ann":                                 "x.duel:1: a duel needs 2 to 8 wizards, not 1",
		"wizards Ann ann":                             "x.duel:1: two wizards are named",
		"wizards Ann M1":                              `x.duel:1: "M1" cannot be a name`,
		two + two:                                     "x.duel:2: the wizards are already named",
		two + "teams Ann+Bob":                         "x.duel:2: every wizard is on the same team",
		two + "teams Ann Ann":                         "x.duel:2: Ann is put on a team twice",
		two + "teams Ann+Cy":                          `x.duel:2: there is no wizard named "Cy"`,
		two + "limit 0":                               "x.duel:2: the limit must be",
		two + "-- | --\nlimit 3":                      `x.duel:3: "limit" belongs straight after`,
		two + "S-":                                    "x.duel:2: 2 wizards need 2 cells",
		two + "S- |":                                  "x.duel:2: Bob's cell is empty",
		two + "SX | --":                               `x.duel:2: "X" is not a gesture`,
		two + "S | --":                                `x.duel:2: "S" is not two gestures`,
		two + ". | --":                                "x.duel:2: Ann gestures in this line",
		two + "P- L=zap | --":                         `x.duel:2: L=zap: "zap" is not a spell`,
		two + "P- L=missile | --":                     "x.duel:2: L=missile: Ann's left hand did not complete",
		two + "P- L@Ann L@Bob | --":                   "x.duel:2: L@Ann and L@Bob decide the same thing",
		two + "P- L@m1 | --":                          "x.duel:2: L@m1: shield cannot be aimed at m1, only at Ann or Bob or nobody",
		two + "P- R@Bob | --":                         "x.duel:2: R@Bob: nobody was asked for this",
		two + "-- release | --":                       "x.duel:2: release: nobody was asked for this: the bank is empty",
		two + "-- roll=RC | --":                       "x.duel:2: roll=RC: nobody was asked",
		two + "-- roll=RK | --":                       "x.duel:2: roll=RK: a roll is L or R",
		two + "-- element=mud | --":                   "x.duel:2: element=mud: the element must be",
		two + "-- Bob.hand=X | --":                    "x.duel:2: Bob.hand=X: the hand must be L or R",
		two + "-- \x1b[2J | --":                       "x.duel:2: [2J: this is not a choice",
		two + "PP | --\n\n. | --":                     "x.duel:4: the duel has already ended",
		two + "expect Ann.hp=3 winner=Bob":            "x.duel:2: Ann.hp is 15, not 3; winner is none, not Bob",
		two + "expect m1.hp=1":                        "x.duel:2: m1.hp is absent, not 1",
		two + "expect Ann.state=ill":                  `x.duel:2: Ann.state=ill: "ill" is not a state`,
		two + "expect Ann.hat=tall":                   "x.duel:2: Ann.hat=tall: expect the winner",
		blindness + "DD L=blindness R=missile | --":   "x.duel:6: R=missile: blindness takes both hands",
		two + "S- | --\nF- | --\nW- m1@m1 | --":       "x.duel:4: m1@m1: m1 cannot attack m1",
		two + "S- | --\nF- | --\nW- m1@Bob,Bob | --":  "x.duel:4: m1@Bob,Bob: nobody was asked",
		"wizards A B C\nPP | -- | --\n-- | -- | --":   "x.duel:3: A does not gesture in this line",
		two + strings.Repeat("#", duelscript.MaxSize): "x.duel: a script may be at most 4 MiB",
	} {
		if _, err := run(text, 0, duelscript.Summarise); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.80q:\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestUnwrittenRollsComeFromTheSeed(t *testing.T) {
	const confused = "wizards Ann Bob\nD- | --\nS- | --\nF- | --\n-- | --"
	seen := map[string]bool{}
	for seed := range uint64(200) {
		first, _ := run(confused, seed, duelscript.WriteJSON)
		if again, _ := run(confused, seed, duelscript.WriteJSON); again != first {
			t.Fatalf("seed %d gives two duels", seed)
		}
		seen[first] = true
	}
	if len(seen) != 12 {
		t.Errorf("%d of the 12 rolls came up", len(seen))
	}
}

func FuzzScript(f *testing.F) {
	files, _ := filepath.Glob("../rules/testdata/*/*.duel")
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		out, err := run(text, 0, duelscript.Narrate)
		if _, ours := errors.AsType[*duelscript.Error](err); err != nil && !ours {
			t.Fatal(err)
		} else if err != nil {
			out += err.Error()
		}
		if strings.ContainsAny(out, "\x1b\u202e") {
			t.Fatalf("control characters get through: %q", out)
		}
	})
}

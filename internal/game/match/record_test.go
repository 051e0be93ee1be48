package match_test

import (
	"bytes"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/match"
	"spellcast/internal/game/record"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/referee"
)

// format1Path names a record in the format that has been released. The file must never change, and must always open.
const format1Path = "testdata/format-1.jsonl"

// narrateRecord saves data as a record, reads it back, and returns the narration.
func narrateRecord(t *testing.T, data []byte) string {
	t.Helper()
	r, err := record.Read(writeTempRecord(t, data))
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	if err := r.Narrate(&text); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestARecordKeepsWhatEachViewerSaw(t *testing.T) {
	for seed := range uint64(44) {
		m, _ := referee.RandomMatchBy(t, referee.RulesFor(t, seed), seed)
		r, err := record.Parse(m.Record().Bytes())
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if len(r.Entries) != len(m.Entries()) {
			t.Fatalf("seed %d: the record has %d entries, want %d", seed, len(r.Entries), len(m.Entries()))
		}
		for i, entry := range m.Entries() {
			for viewer := range duel.ID(len(r.Header.Seats) + 1) {
				if got, want := r.Entries[i].SeenBy(viewer), entry.SeenBy(viewer); !reflect.DeepEqual(got, want) {
					t.Fatalf("seed %d: %v saw %+v, not %+v", seed, viewer, want, got)
				}
			}
		}
	}
}

// A release that reads only format 1 knows only the classic rules, and must refuse any other duel.
func TestOnlyAPlainClassicDuelIsOfFormatOne(t *testing.T) {
	for _, name := range dueltest.RuleNames {
		m, err := match.New("", record.Header{Ruleset: name, Seats: []record.Seat{{Name: "Ann"}, {Name: "Bob"}}})
		if err != nil {
			t.Fatal(err)
		}
		want := `{"type":"duel","format":2,"rules":1,"ruleset":"` + string(name) + `","began"`
		if name == "" {
			want = `{"type":"duel","format":1,"rules":1,"began"`
		}
		if got := string(m.Record().Bytes()); !strings.HasPrefix(got, want) {
			t.Errorf("the record should begin with %s:\n%s", want, got)
		}
	}
}

func TestARecordOfFormatOneOpensHoweverItWasSaved(t *testing.T) {
	data := readFile(t, format1Path)
	want := string(readFile(t, "testdata/format-1.txt"))
	headerEnd := bytes.IndexByte(data, '\n') + 1
	unknownLines := []byte(`{"type":"weather"}` + "\n\n" + `{"type":"event","event":{"type":"eclipse"}}` + "\n")
	withCRLF := bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))
	for name, saved := range map[string][]byte{
		"unchanged":                       data,
		"with CRLF and a byte-order mark": append([]byte("\ufeff"), withCRLF...),
		"with no last line ending":        bytes.TrimSpace(data),
		"with lines of unknown kinds":     slices.Concat(data[:headerEnd], unknownLines, data[headerEnd:]),
	} {
		if got := narrateRecord(t, saved); got != want {
			t.Errorf("%s:\n%s", name, got)
		}
		if m, err := match.Resume(writeTempRecord(t, saved)); err != nil || !m.Over() {
			t.Errorf("%s: it does not resume as a finished duel: %v", name, err)
		}
	}
}

func TestAnUnfinishedDuelIsNarratedOnlyAsASpectatorSawIt(t *testing.T) {
	const unseenGestures = "??"
	data := readFile(t, format1Path)
	if finished := narrateRecord(t, data); strings.Contains(finished, unseenGestures) {
		t.Errorf("a finished duel hides gestures:\n%s", finished)
	}
	unfinished := narrateRecord(t, data[:len(data)-5])
	if !strings.Contains(unfinished, unseenGestures) || !strings.Contains(unfinished, "The duel is not over") {
		t.Errorf("an unfinished duel is not narrated for a spectator:\n%s", unfinished)
	}
}

func TestDamageIsReportedAndTheFileIsLeftAlone(t *testing.T) {
	for _, test := range []struct{ old, new, want string }{
		{old: `{"type":"duel"`, new: `Dear Ann,`, want: "is not the record of a duel"},
		{old: `"format":1`, new: `"format":3,"seed":[]`, want: "is of format 3, from a newer"},
		{old: `"rules":1`, new: `"rules":9`, want: "is of rules version 9, from a newer"},
		{old: `"rules":1`, new: `"rules":1,"ruleset":"warlocks,swift"`, want: `not known: "swift" is not a rule`},
		{old: `"rules":1`, new: `"rules":1,"ruleset":"warlocks"`, want: "starts by other rules than the first line"},
		{old: `Zoë`, new: `Zo\u001b`, want: `is damaged in line 1: "Zo\x1b`},
		{old: `"turn":1,`, new: `"turn":1,,`, want: "is damaged in line 3: invalid"},
		{old: `"caster":"w1"`, new: `"caster":"w8"`, want: "there is no being w8"},
		{old: `"answer","wizard":"w1"`, new: `"answer","wizard":"w8"`, want: "w8 has no seat"},
		{old: `"spectators"`, new: `"owls"`, want: "is no viewer"},
		{old: `"question":1,`, new: `"question":2,`, want: "move 1 is refused: that question"},
		{old: `"hp":14`, new: `"hp":13`, want: "its answers no longer give its event"},
	} {
		damaged := bytes.Replace(readFile(t, format1Path), []byte(test.old), []byte(test.new), 1)
		path := writeTempRecord(t, damaged)
		_, err := match.Resume(path)
		if err == nil || !strings.Contains(err.Error(), test.want) || !strings.Contains(err.Error(), path) {
			t.Errorf("got %v, want the path and %q", err, test.want)
		}
		if !bytes.Equal(readFile(t, path), damaged) {
			t.Errorf("%q: the file was modified", test.want)
		}
	}
}

func FuzzRecord(f *testing.F) {
	f.Add(readFile(f, format1Path)[:3000])
	f.Fuzz(func(_ *testing.T, data []byte) {
		if r, err := record.Parse(data); err == nil {
			_ = r.Narrate(io.Discard) // Only a panic is a failure.
		}
	})
}

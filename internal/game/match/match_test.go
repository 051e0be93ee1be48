package match_test

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/match"
	"spellcast/internal/game/record"
	"spellcast/internal/testutil/referee"
)

func save(t *testing.T, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "duel.jsonl")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestARecordCutAnywhereGoesOnToTheSameEnd(t *testing.T) {
	for seed := range uint64(40) {
		m, moves := referee.RandomMatch(t, seed)
		whole, _ := os.ReadFile(m.Record().Path())
		rng, header := rand.New(rand.NewPCG(seed, 3)), bytes.IndexByte(whole, '\n')
		for _, cut := range []int{header, bytes.LastIndex(whole, []byte("ë")) + 1, header + rng.IntN(len(whole)-header), len(whole) - 2} {
			path := save(t, whole[:cut])
			r, err := record.Read(path)
			if err != nil {
				t.Fatalf("seed %d, cut at %d: %v", seed, cut, err)
			}
			again, err := match.Resume(path)
			for _, move := range moves[len(r.Moves):] {
				if err == nil {
					err = again.Play(move)
				}
			}
			if err != nil {
				t.Fatalf("seed %d, cut at %d: %v", seed, cut, err)
			}
			again.Record().Close()
			if got, _ := os.ReadFile(path); !bytes.Equal(got, whole) {
				t.Fatalf("seed %d, cut at %d: the record came out otherwise", seed, cut)
			}
		}
	}
}

func TestARecordKeepsWhatEachViewerSaw(t *testing.T) {
	for seed := range uint64(40) {
		m, _ := referee.RandomMatch(t, seed)
		r, err := record.Parse(m.Record().Bytes())
		if err != nil || len(r.Entries) != len(m.Entries()) {
			t.Fatalf("seed %d: %v", seed, err)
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

func TestGesturesCannotBeTakenBackForEver(t *testing.T) {
	m, _ := match.New("", record.Header{Seats: []record.Seat{{Name: "Ann"}, {Name: "Bob"}}})
	for n := range 20 {
		_ = m.Play(record.Move{Kind: record.Answer, Wizard: 1, Question: m.LastQuestionID(1)})
		if err := m.Play(record.Move{Kind: record.TakeBack, Wizard: 1, Question: m.LastQuestionID(1)}); err != nil {
			if n != 10 {
				t.Errorf("after %d times: %v", n, err)
			}
			return
		}
	}
	t.Error("they can")
}

func story(t *testing.T, data []byte) string {
	t.Helper()
	var text strings.Builder
	r, err := record.Read(save(t, data))
	if err == nil {
		err = r.Narrate(&text)
	}
	if err != nil {
		t.Fatal(err)
	}
	return text.String()
}

// testdata/format-1.jsonl is what has been released. It must never change, and must always open.
func formatOne(t *testing.T) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/format-1.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestARecordOfFormatOneOpensHoweverItWasSaved(t *testing.T) {
	data := formatOne(t)
	want, _ := os.ReadFile("testdata/format-1.txt")
	lines := bytes.SplitAfter(data, []byte("\n"))
	later := []byte("{\"type\":\"weather\"}\n\n{\"type\":\"event\",\"event\":{\"type\":\"eclipse\"}}\n")
	for name, saved := range map[string][]byte{
		"as it was":                 data,
		"with CRLF and a mark":      append([]byte("\ufeff"), bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))...),
		"with no last line ending":  bytes.TrimSpace(data),
		"with lines of later kinds": slices.Concat(lines[0], later, data[len(lines[0]):]),
	} {
		if got := story(t, saved); got != string(want) {
			t.Errorf("%s:\n%s", name, got)
		}
		if m, err := match.Resume(save(t, saved)); err != nil || !m.Over() {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAnUnfinishedDuelIsToldOnlyAsASpectatorSawIt(t *testing.T) {
	data := formatOne(t)
	whole, unfinished := story(t, data), story(t, data[:len(data)-5])
	if strings.Contains(whole, "??") || !strings.Contains(unfinished, "??") || !strings.Contains(unfinished, "The duel is not over") {
		t.Error(unfinished)
	}
}

func TestDamageIsNamedAndLeftAlone(t *testing.T) {
	for want, change := range map[string][2]string{
		"is not the record of a duel":          {`{"type":"duel"`, `Dear Ann,`},
		"is of format 2, from a newer":         {`"format":1`, `"format":2,"seed":[]`},
		"is of rules version 9, from a newer":  {`"rules":1`, `"rules":9`},
		"is damaged in line 1: \"Zo\\x1b":      {`Zoë`, `Zo\u001b`},
		"is damaged in line 3: invalid":        {`"turn":1,`, `"turn":1,,`},
		"there is no being w8":                 {`"caster":"w1"`, `"caster":"w8"`},
		"w8 has no seat":                       {`"answer","wizard":"w1"`, `"answer","wizard":"w8"`},
		"is no viewer":                         {`"spectators"`, `"owls"`},
		"move 1 is refused: that question":     {`"question":1,`, `"question":2,`},
		"its answers no longer give its event": {`"hp":14`, `"hp":13`},
	} {
		data := bytes.Replace(formatOne(t), []byte(change[0]), []byte(change[1]), 1)
		path := save(t, data)
		_, err := match.Resume(path)
		if now, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) || !bytes.Equal(now, data) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzRecord(f *testing.F) {
	data, _ := os.ReadFile("testdata/format-1.jsonl")
	f.Add(data[:3000])
	f.Fuzz(func(_ *testing.T, data []byte) {
		if r, err := record.Parse(data); err == nil {
			_ = r.Narrate(new(bytes.Buffer))
		}
	})
}

func TestABranchRepeatsTheOldDuelAndCanBeContinued(t *testing.T) {
	rolled := 0
	for seed := range uint64(60) {
		m, _ := referee.RandomMatch(t, seed)
		old, _ := record.Parse(m.Record().Bytes())
		header, sets := old.Header, int(seed)%m.Sets()
		header.Seed++
		branch, err := match.Branch(t.TempDir(), header, old, sets, 1)
		if err != nil && strings.Contains(err.Error(), "is out of it by then") {
			continue
		} else if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		branch.Record().Close()
		again, err := match.Resume(branch.Record().Path())
		if err != nil || again.Sets() < sets || len(again.OpenQuestions()) == 0 || !header.SameEvents(again.Entries(), m.Entries()) {
			t.Fatalf("seed %d: %v", seed, err)
		}
		rolled += len(again.Rolls())
	}
	if rolled == 0 {
		t.Error("no roll was inherited")
	}
}

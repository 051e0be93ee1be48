package replay_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/record"
	"spellcast/internal/solo/replay"
	"spellcast/internal/solo/replay/replayfile"
	"spellcast/internal/testutil/process"
	"spellcast/internal/testutil/referee"
)

func TestMain(m *testing.M) { process.Main(m) }

func open(t *testing.T, name string, text []byte) (*replay.Duel, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, text, 0o600); err != nil {
		t.Fatal(err)
	}
	return replayfile.OpenToWatch(path, 0)
}

func scripted(t *testing.T, lines ...string) *replay.Duel {
	t.Helper()
	d, err := open(t, "test.duel", []byte("wizards Ann Bob\n"+strings.Join(lines, "\n")))
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestEachViewerHasWhatHeSawInAsManyFrames(t *testing.T) {
	for seed := range uint64(30) {
		m, _ := referee.RandomMatch(t, seed)
		d, err := replayfile.Open(m.Record().Path(), 0)
		if err != nil || len(d.Viewers()) != len(d.Header.Seats)+1 {
			t.Fatal(seed, err)
		}
		for _, viewer := range d.Viewers() {
			var want []duel.Event
			for _, entry := range m.Entries() {
				event := entry.Unredacted()
				if viewer != replay.AllSeeing {
					event = entry.SeenBy(viewer)
				}
				if event != nil {
					want = append(want, event)
				}
			}
			if frames := d.Frames(viewer); len(frames) != m.Sets()+1 || !reflect.DeepEqual(slices.Concat(frames...), want) {
				t.Fatalf("seed %d: %v has %d frames for %d sets, or other events", seed, viewer, len(frames), m.Sets())
			}
		}
	}
}

func TestAnUnfinishedDuelOfPeopleKeepsItsSecrets(t *testing.T) {
	m, _ := referee.RandomMatch(t, 1)
	text := m.Record().Bytes()
	d, err := open(t, "cut.jsonl", text[:len(text)-5])
	if err != nil || !slices.Equal(d.Viewers(), []duel.ID{duel.Nobody}) || d.PlayerWizard(d.Header.Seats[0].Name) != duel.Nobody {
		t.Fatal(d.Viewers(), err)
	}
	if _, err := d.Script(); err == nil || !strings.Contains(err.Error(), "give away its secrets") {
		t.Error(err)
	}
}

func TestAFileIsKnownByWhatItHolds(t *testing.T) {
	m, _ := referee.RandomMatch(t, 2)
	for name, text := range map[string][]byte{
		"record.txt":  append([]byte("\ufeff\r\n"), m.Record().Bytes()...),
		"record.duel": m.Record().Bytes(),
		"script":      []byte("\ufeffWIZARDS Ann Bob\r\nPP | --\r\n"),
	} {
		if d, err := open(t, name, text); err != nil || !d.Over() {
			t.Errorf("%s: %v", name, err)
		}
	}
	for name, want := range map[string]string{"letter.JSONL": "is not the record of a duel", "letter.duel": "letter.duel:1: a script begins with"} {
		if _, err := open(t, name, []byte("Dear Ann,")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", name, err)
		}
	}
	long := "wizards Ann Bob\n" + strings.Repeat("-- | --\n", 5001) // if it were played, its turn limit would be the fault
	if _, err := open(t, "long.duel", []byte(long)); err == nil || !strings.Contains(err.Error(), "a replay may have 5000") {
		t.Error(err)
	}
}

func TestARecordThatDoesNotFitIsRefused(t *testing.T) {
	m, _ := referee.RandomMatch(t, 2)
	if _, err := replay.Parse(m.Record().Bytes(), duel.ID(len(m.Record().Header().Seats)+1)); err == nil || !strings.Contains(err.Error(), "another duel") {
		t.Error(err)
	}
	d, err := open(t, "events.jsonl", regexp.MustCompile(`(?m)^\{"type":"(answer|take-back|forfeit)".*\n`).ReplaceAll(m.Record().Bytes(), nil))
	if err != nil {
		t.Fatal(err)
	}
	if text, err := d.Script(); err == nil || !strings.Contains(err.Error(), "no longer give its events") {
		t.Errorf("with no answers: %v\n%s", err, text)
	}
}

func TestAnExportWritesOverNothing(t *testing.T) {
	home, one, other := t.TempDir(), scripted(t, "S- | --"), scripted(t, "W- | --")
	var paths []string
	for _, d := range []*replay.Duel{one, other, one} {
		path, err := replayfile.Export(d, home)
		if err != nil {
			t.Fatal(err)
		}
		paths = append(paths, filepath.Base(path))
	}
	if text, _ := os.ReadFile(filepath.Join(home, "scripts", "test.duel")); !slices.Equal(paths, []string{"test.duel", "test-2.duel", "test.duel"}) || !bytes.Contains(text, []byte("S- | --")) {
		t.Errorf("%v\n%s", paths, text)
	}
}

func review(t *testing.T, d *replay.Duel) replay.Review {
	t.Helper()
	var shares []float64
	r, err := d.Review(t.Context(), 1, func(_ replay.Review, share float64) { shares = append(shares, share) })
	if err != nil || len(shares) != record.Count[duel.TurnEnded](d.Entries) || !slices.IsSorted(shares) {
		t.Fatal(shares, err)
	}
	return r
}

// Bob is one gesture from two Lightning Bolts, and Ann one Snap from a Counter-spell.
const threat = "-- | DD\n-- | FF\nW- | FF\nW- | DD"

func TestAMoveIsJudgedByWhatTheFoeMightHaveDone(t *testing.T) {
	lucky, unlucky := review(t, scripted(t, threat, "-- | --")), review(t, scripted(t, threat, "-- | DD"))
	if !reflect.DeepEqual(lucky, unlucky) {
		t.Errorf("it goes by what he did:\n%+v\n%+v", lucky, unlucky)
	}
	i := slices.IndexFunc(lucky.Mistakes, func(s replay.Mistake) bool { return s.Turn.Turn == 5 })
	if i < 0 || lucky.Mistakes[i].Set != 4 || !strings.Contains(lucky.Mistakes[i].Better.Reason.String(), "ounters Bob's Lightning Bolt") {
		t.Fatalf("%+v", lucky.Mistakes)
	}
	g := lucky.Mistakes[i].Better.Gestures
	for _, slip := range review(t, scripted(t, threat, g.Left.String()+g.Right.String()+" | --")).Mistakes {
		if slip.Turn.Turn == 5 {
			t.Errorf("its own advice is a slip: %+v", slip)
		}
	}
}

func TestTheReviewFindsASurrenderAndAStrayAim(t *testing.T) {
	r := review(t, scripted(t, "SW | --", "FW | --", "PP | --"))
	if last := r.Points[len(r.Points)-1]; len(r.Points) != 4 || !last.Final || last.Chance != 0 || r.Points[2].Chance < 0.5 {
		t.Errorf("%+v", r.Points)
	}
	if len(r.Mistakes) == 0 || r.Mistakes[0].Turn.Turn != 3 || r.Mistakes[0].Cost < 0.5 {
		t.Errorf("%+v", r.Mistakes)
	}
	r = review(t, scripted(t, "DS | --", "FF | --", "FW | --", "DS | --", "DD L@Ann | --"))
	if len(r.Mistakes) == 0 || len(r.Mistakes) > 3 || r.Mistakes[0].Turn.Turn != 5 || !strings.Contains(r.Mistakes[0].Better.Reason.String(), "Bob with Lightning Bolt") {
		t.Errorf("%+v", r.Mistakes)
	}
}

func TestAReviewStopsWhenItIsNoLongerWanted(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	calls := 0
	_, err := scripted(t, threat).Review(ctx, 1, func(replay.Review, float64) { calls++; stop() })
	if !errors.Is(err, context.Canceled) || calls != 1 {
		t.Error(calls, err)
	}
}

func TestAnyMoveOfAnyDuelCanBeJudged(t *testing.T) {
	slips := 0
	for seed := range uint64(40) {
		m, _ := referee.RandomMatch(t, seed)
		d, _ := replayfile.Open(m.Record().Path(), 0)
		r, err := d.Glance(t.Context(), duel.ID(1+seed%2))
		if err != nil || !r.Points[len(r.Points)-1].Final {
			t.Fatalf("seed %d: %v", seed, err)
		}
		for _, slip := range r.Mistakes {
			if slips++; slip.Cost > 1 || slip.Chance < 0 || slip.Chance > 1 || slip.Better.Reason == nil || reflect.DeepEqual(slip.Made, slip.Better) {
				t.Errorf("seed %d: %+v", seed, slip)
			}
		}
	}
	if slips < 40 {
		t.Errorf("random play makes only %d slips", slips)
	}
}

func BenchmarkReview(b *testing.B) {
	home := b.TempDir()
	if out, err := process.Command(b, "arena", "adept", "apprentice", "--games", "10", "--seed", "1", "--out", home).CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	turns := 0
	for b.Loop() {
		for _, path := range replayfile.List(home) {
			d, _ := replayfile.Open(path, 0)
			_, _ = d.Review(b.Context(), 1, func(replay.Review, float64) { turns++ })
		}
	}
	b.ReportMetric(float64(b.Elapsed().Milliseconds())/float64(turns), "ms/turn")
}

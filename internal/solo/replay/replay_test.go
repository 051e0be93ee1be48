package replay_test

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/rules"
	"spellcast/internal/solo/replay"
	"spellcast/internal/solo/replay/replayfile"
	"spellcast/internal/testutil/process"
	"spellcast/internal/testutil/referee"
)

func TestMain(m *testing.M) { process.Main(m) }

// saveAndOpen writes text to a temporary file with that name, and opens the file to be watched.
func saveAndOpen(t *testing.T, name string, text []byte) (*replay.Duel, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, text, 0o600); err != nil {
		t.Fatal(err)
	}
	return replayfile.OpenToWatch(path, 0)
}

// scriptedDuel returns the duel between Ann and Bob that has those lines of gestures.
func scriptedDuel(t *testing.T, lines ...string) *replay.Duel {
	t.Helper()
	d, err := saveAndOpen(t, "test.duel", []byte("wizards Ann Bob\n"+strings.Join(lines, "\n")))
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func checkErrorContains(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want one that contains %q", err, want)
	}
}

// eventsSeenBy returns the events that a wizard, or replay.AllSeeing, was told.
func eventsSeenBy(viewer duel.ID, entries []rules.Entry) []duel.Event {
	var events []duel.Event
	for _, entry := range entries {
		event := entry.Unredacted()
		if viewer != replay.AllSeeing {
			event = entry.SeenBy(viewer)
		}
		if event != nil {
			events = append(events, event)
		}
	}
	return events
}

func TestEachViewerGetsHisOwnEventsInTheSameNumberOfFrames(t *testing.T) {
	for seed := range uint64(33) {
		m, _ := referee.RandomMatchBy(t, referee.RulesFor(t, seed), seed)
		d, err := replayfile.Open(m.Record().Path(), 0)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if len(d.Viewers()) != len(d.Header.Seats)+1 {
			t.Fatalf("seed %d: %d wizards have the viewers %v", seed, len(d.Header.Seats), d.Viewers())
		}
		for _, viewer := range d.Viewers() {
			frames := d.Frames(viewer)
			if len(frames) != m.FinishedSets()+1 {
				t.Fatalf("seed %d: %v has %d frames for %d sets", seed, viewer, len(frames), m.FinishedSets())
			}
			if !reflect.DeepEqual(slices.Concat(frames...), eventsSeenBy(viewer, m.Entries())) {
				t.Fatalf("seed %d: the frames of %v differ from what that viewer saw", seed, viewer)
			}
		}
	}
}

func TestAnUnfinishedDuelBetweenPeopleKeepsItsSecrets(t *testing.T) {
	m, _ := referee.RandomMatch(t, 1)
	text := m.Record().Bytes()
	d, err := saveAndOpen(t, "cut.jsonl", text[:len(text)-5])
	if err != nil {
		t.Fatal(err)
	}
	if got := d.Viewers(); !slices.Equal(got, []duel.ID{duel.Nobody}) {
		t.Errorf("the viewers are %v, want only a spectator", got)
	}
	if got := d.PlayerWizard(d.Header.Seats[0].Name); got != duel.Nobody {
		t.Errorf("a name alone identifies the player as %v", got)
	}
	_, err = d.ExportScript()
	checkErrorContains(t, err, "give away its secrets")
}

func TestAFileIsRecognisedByItsContents(t *testing.T) {
	m, _ := referee.RandomMatch(t, 2)
	for name, text := range map[string][]byte{
		"record.txt":  append([]byte("\ufeff\r\n"), m.Record().Bytes()...),
		"record.duel": m.Record().Bytes(),
		"script":      []byte("\ufeffWIZARDS Ann Bob\r\nPP | --\r\n"),
	} {
		if d, err := saveAndOpen(t, name, text); err != nil || !d.Over() {
			t.Errorf("%s does not open as a finished duel: %v", name, err)
		}
	}
}

func TestTheErrorForAnUnrecognisedFileFollowsItsExtension(t *testing.T) {
	for name, want := range map[string]string{
		"letter.JSONL": "is not the record of a duel",
		"letter.duel":  "letter.duel:1: a script begins with",
	} {
		_, err := saveAndOpen(t, name, []byte("Dear Ann,"))
		checkErrorContains(t, err, want)
	}
}

func TestALongScriptIsRefusedBeforeItIsPlayed(t *testing.T) {
	// If this script were played, the error would be that it goes on beyond its turn limit.
	long := "wizards Ann Bob\n" + strings.Repeat("-- | --\n", 5001)
	_, err := saveAndOpen(t, "long.duel", []byte(long))
	checkErrorContains(t, err, "a replay may have 5000")
}

func TestARecordWithoutTheOwnersSeatIsRefused(t *testing.T) {
	m, _ := referee.RandomMatch(t, 2)
	stranger := duel.ID(len(m.Record().Header().Seats) + 1)
	_, err := replay.Parse(m.Record().Bytes(), stranger)
	checkErrorContains(t, err, "another duel")
}

func TestARecordWithoutItsMovesCannotBeExported(t *testing.T) {
	m, _ := referee.RandomMatch(t, 2)
	moveLine := regexp.MustCompile(`(?m)^\{"type":"(answer|take-back|forfeit)".*\n`)
	d, err := saveAndOpen(t, "events.jsonl", moveLine.ReplaceAll(m.Record().Bytes(), nil))
	if err != nil {
		t.Fatal(err)
	}
	_, err = d.ExportScript()
	checkErrorContains(t, err, "no longer give its events")
}

func TestAnExportOverwritesNoOtherScript(t *testing.T) {
	home := t.TempDir()
	first := scriptedDuel(t, "S- | --")
	second := scriptedDuel(t, "W- | --")
	var names []string
	for _, d := range []*replay.Duel{first, second, first} {
		path, err := replayfile.Export(d, home)
		if err != nil {
			t.Fatal(err)
		}
		names = append(names, filepath.Base(path))
	}
	if want := []string{"test.duel", "test-2.duel", "test.duel"}; !slices.Equal(names, want) {
		t.Errorf("the files are %v, want %v", names, want)
	}
	if text, _ := os.ReadFile(filepath.Join(home, "scripts", "test.duel")); !bytes.Contains(text, []byte("S- | --")) {
		t.Errorf("the first script has become:\n%s", text)
	}
}

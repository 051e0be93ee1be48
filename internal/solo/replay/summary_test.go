package replay_test

import (
	"bytes"
	"reflect"
	"slices"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/match"
	"spellcast/internal/game/record"
	"spellcast/internal/solo/replay"
	"spellcast/internal/testutil/referee"
)

// checkSummary fails unless the summary of a record's text agrees with the whole duel, as a replay shows it.
func checkSummary(t *testing.T, text []byte) {
	t.Helper()
	const player = "Zoë W2"
	got := replay.Summarise("", text, player)
	d, err := replay.DecodeToWatch("a.jsonl", text, 0)
	if err != nil {
		t.Fatal(err)
	}
	if want := d.Summary(player); !reflect.DeepEqual(got, want) {
		t.Fatalf("the quick summary is\n%+v, and the full one\n%+v", got, want)
	}
	view := &duel.View{}
	for _, event := range slices.Concat(d.Frames(replay.AllSeeing)...) {
		_ = view.Apply(event)
	}
	turns := view.Now().Turn
	if !view.Over {
		turns--
	}
	hasWon := slices.Contains(view.Winners, d.PlayerWizard(player))
	if got.Turns != turns || (got.Result == replay.Won) != hasWon || (got.Result == replay.Unfinished) == view.Over {
		t.Fatalf("the summary %+v is not of %+v", got, view)
	}
}

func TestASummaryAgreesWithTheWholeDuel(t *testing.T) {
	for seed := range uint64(12) {
		m, _ := referee.RandomMatchBy(t, referee.RulesFor(t, seed), seed)
		text := m.Record().Bytes()
		if _, ok := record.Skim(text); !ok {
			t.Errorf("seed %d: a record as it was written cannot be skimmed", seed)
		}
		half := len(text) / 2
		for _, variant := range [][]byte{
			text,
			append(slices.Clone(text), `{"type":"owner","wizard":"w1"}`+"\n"...),
			text[:half],
			text[:half+bytes.IndexByte(text[half:], '\n')+1],
			append([]byte("\ufeff"), bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))...),
			bytes.Replace(text, []byte(`{"type":"ended"`), []byte(`{"type": "ended"`), 1),
		} {
			checkSummary(t, variant)
		}
	}
}

func TestASummarySaysWhereABranchWasTakenUp(t *testing.T) {
	d := scriptedDuel(t, "S- | P-", "D- | P-", "-- | --")
	m, err := match.Branch("", d.Header, d.Record, 2, 1)
	if err != nil {
		t.Fatal(err)
	}
	summary := replay.Summarise("", m.Record().Bytes(), "Ann")
	if notes := summary.Notes(); !slices.Equal(notes, []string{"taken up at turn 3"}) {
		t.Errorf("the notes are %q", notes)
	}
}

func TestASummaryOfADamagedRecordNamesTheDamage(t *testing.T) {
	m, _ := referee.RandomMatch(t, 1)
	text := m.Record().Bytes()
	ending := bytes.LastIndex(text, []byte(`"winners"`))
	for want, damaged := range map[string][]byte{
		"is not the record of a duel": nil,
		"from a newer Spellcast":      bytes.Replace(text, []byte(`"format":1`), []byte(`"format":99`), 1),
		"is damaged in line 3":        bytes.Replace(text, []byte(`"phase":"normal"}}`), []byte("\x00\x00"), 1),
		"is damaged in line":          append(slices.Clone(text[:ending]), `"winners":["m99"]}}`+"\n"...),
	} {
		summary := replay.Summarise("a.jsonl", damaged, "Ann")
		checkErrorContains(t, summary.Err, want)
		if found := (replay.Filter{Search: "unreadable A.json"}).Select([]replay.Summary{summary}); len(found) != 1 {
			t.Errorf("the file that %s cannot be found", want)
		}
	}
}

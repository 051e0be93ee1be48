package record_test

import (
	"os"
	"slices"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/match"
	"spellcast/internal/game/record"
	"spellcast/internal/testutil/referee"
)

func TestProgressAgreesWithTheMatchAfterEveryInput(t *testing.T) {
	for seed := range uint64(20) {
		finished, inputs := referee.RandomMatch(t, seed)
		m, err := match.New(t.TempDir(), finished.Record().Header())
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(m.Record().Close)
		// A wizard who has cast Charm Person has two questions about gestures, and stops being pending after either.
		charmingSet := map[duel.ID]int{}
		isCharming := func(id duel.ID) bool { return charmingSet[id] > 0 && charmingSet[id] == m.FinishedSets() }
		for _, input := range inputs {
			if err := m.Play(input); err != nil {
				t.Fatal(err)
			}
			for _, q := range m.OpenQuestions() {
				if _, ok := q.Ask.(duel.AskGestures); !ok && q.IsForGestures() {
					charmingSet[q.Wizard] = m.FinishedSets()
				}
			}
			checkProgress(t, m, isCharming)
		}
	}
}

func checkProgress(t *testing.T, m *match.Match, isCharming func(duel.ID) bool) {
	t.Helper()
	got, err := record.ReadProgress(m.Record().Path(), len(m.Record().Header().Seats))
	if err != nil || got.Turn != m.Turn() || got.Over != m.Over() {
		t.Fatalf("in turn %d, got %+v, %v", m.Turn(), got, err)
	}
	for i, wizard := range got.Wizards {
		id := duel.ID(i + 1)
		isPending := func(q match.Question) bool { return q.Wizard == id && q.IsForGestures() }
		pending := slices.ContainsFunc(m.OpenQuestions(), isPending)
		if (wizard.Pending != pending && !isCharming(id)) || wizard.Forfeited != m.Forfeited(id) {
			t.Fatalf("in turn %d, %v has %+v, with the questions %+v", m.Turn(), id, wizard, m.OpenQuestions())
		}
	}
}

func TestARecordThatWasDeletedWhileClosedIsWrittenWhole(t *testing.T) {
	m, _ := referee.RandomMatch(t, 1)
	w := m.Record()
	w.Close()
	if err := os.Remove(w.Path()); err != nil {
		t.Fatal(err)
	}
	w.SetOwner(1)
	if r, err := record.Read(w.Path()); err != nil || !r.Over() {
		t.Errorf("the record is not whole: %v", err)
	}
}

package plan

import (
	"encoding/json"
	"reflect"
	"testing"
	"time"

	"spellcast/duel"
)

// checkSnapshot checks that a plan for a question keeps all its choices through a snapshot's JSON, and that the
// snapshot changes no plan for another question. The tests of random duels call it in every turn.
func checkSnapshot(t testing.TB, p *Plan, v *duel.View, q duel.Question) {
	t.Helper()
	snapshot := p.Snapshot()
	snapshot.QuestionID = 1 // The tests' referee does not number its questions.
	data, err := json.Marshal(snapshot)
	if err != nil {
		t.Fatal(err)
	}
	var saved Snapshot
	if err := json.Unmarshal(data, &saved); err != nil {
		t.Fatalf("%s: %v", data, err)
	}
	restoreFor := func(id int) *Plan {
		restored := New(v, nil)
		q.ID = id
		restored.Ask(q, time.Time{}, true)
		restored.RestoreSnapshot(saved)
		return restored
	}
	restored := restoreFor(1)
	restored.proposedHands = p.proposedHands // This is only a cache.
	if !reflect.DeepEqual(restored.choices, p.choices) {
		t.Fatalf("the choices\n%+v were restored as\n%+v", p.choices, restored.choices)
	}
	if restoreFor(2).pickedHands != duel.NoHand {
		t.Fatal("a snapshot has been restored for another question")
	}
}

package local

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"spellcast/internal/game/record"
	"spellcast/internal/net/server"
	"spellcast/internal/sys/fsutil"
	"spellcast/internal/testutil/process"
)

func TestDeletingADraftGivesUpItsSeatUnlessAWindowHasIt(t *testing.T) {
	m := &Machine{Home: t.TempDir()}
	playAndLeave(t, joinNewServer(t, m), "W-", 3)
	draft := process.Records(m.Home)

	seat := resumeOnlyDuel(t, m)
	if deleted, err := m.DeleteDuels(draft); len(deleted) > 0 || !errors.Is(err, errDuelInUse) {
		t.Fatalf("while the duel is open, %v is deleted, with the error %v", deleted, err)
	}
	playAndLeave(t, seat, "W-", 4)
	if deleted, err := m.DeleteDuels(draft); len(deleted) != 1 || err != nil {
		t.Fatalf("%v is deleted, with the error %v", deleted, err)
	}
	if left := m.Unfinished(); len(left) > 0 || len(process.Records(m.Home)) > 0 {
		t.Errorf("%v and %v are left", left, process.Records(m.Home))
	}
}

func TestDeletingADuelTakesItsHiddenCopyAndLeavesOtherDuels(t *testing.T) {
	m := &Machine{Home: t.TempDir(), Seeds: NewSeeds(nil)}
	for range 2 {
		seat, err := m.Play("Ann", againstApprentice)
		if err != nil {
			t.Fatal(err)
		}
		playAndLeave(t, seat, "W-", 3)
	}
	doomed, kept := m.Unfinished()[0], m.Unfinished()[1]
	// A hosted table's player has a draft, which the list shows in place of the server's record.
	draft := m.draftPath(doomed.ID)
	_ = os.WriteFile(draft, nil, 0o600)
	if _, err := m.DeleteDuels([]string{draft}); err != nil {
		t.Fatal(err)
	}
	records, tables := process.Records(m.Home), server.TableStore(m.Home).Names()
	if len(records) != 1 || records[0] != server.RecordPath(m.Home, kept.TableName) || len(tables) != 1 {
		t.Fatalf("%v and %v are left", records, tables)
	}
	playAndLeave(t, resumeOnlyDuel(t, m), "W-", 4)
}

func TestOnlyAFileAmongThePastDuelsIsDeleted(t *testing.T) {
	m := &Machine{Home: t.TempDir()}
	outside := filepath.Join(m.Home, "mine.duel")
	_ = os.WriteFile(outside, nil, 0o600)
	missing := filepath.Join(record.Dir(m.Home), "gone.jsonl")
	deleted, err := m.DeleteDuels([]string{outside, missing})
	if err == nil || !fsutil.Exists(outside) || len(deleted) != 1 || deleted[0] != missing {
		t.Errorf("%v is deleted, with the error %v", deleted, err)
	}
}

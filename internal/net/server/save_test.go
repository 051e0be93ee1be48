package server_test

import (
	"os"
	"path/filepath"
	"testing"

	"spellcast/internal/game/record"
	"spellcast/internal/net/server"
	"spellcast/internal/testutil/process"
	"spellcast/netclient"
)

// block makes every write in some directories of a home fail until unblock is called, by putting files in their places.
func block(t *testing.T, home string, dirs ...string) (unblock func()) {
	t.Helper()
	for _, dir := range dirs {
		if err := os.WriteFile(filepath.Join(home, dir), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return func() {
		for _, dir := range dirs {
			_ = os.Remove(filepath.Join(home, dir))
		}
	}
}

func TestTheRecordOfAClosedTableIsCompletedWhenTheServerStops(t *testing.T) {
	config := newSavingConfig(t, 1)
	unblock := block(t, config.Home, "duels")
	addr, stop := serveOn(t, config, listen(t, anyPort))
	ann := join(t, addr, netclient.Options{Name: "Ann"})
	ann.gesture("PP")
	ann.playToEnd()
	process.Eventually(t, "the table closing", func() bool { return describeLobby(t, addr, "") == "" })
	unblock()
	stop()
	if r, err := record.Read(process.Record(t, config.Home)); err != nil || !r.Over() {
		t.Errorf("the record is not complete: %v", err)
	}
}

func TestADuelThatBeganOnAFullDiskReopens(t *testing.T) {
	config := newSavingConfig(t, 0)
	unblock := block(t, config.Home, "duels", "tables")
	addr, stop := serveOn(t, config, listen(t, anyPort))
	ann, _ := joinAnnAndBob(t, addr)
	await[netclient.Notice](ann)
	unblock()
	stop()
	await[netclient.Asked](ann.resume(serve(t, config)))
}

func TestAPausedTableStaysLoadedUntilItHasBeenSaved(t *testing.T) {
	config := newSavingConfig(t, 0)
	unblock := block(t, config.Home, "duels", "tables")
	addr := serve(t, config)
	ann, _ := pauseInTurnTwo(t, addr)
	process.Eventually(t, "the pause", func() bool { return listTables(t, addr)[0].Paused })
	unblock()
	process.Eventually(t, "the table's file", func() bool { return server.TableStore(config.Home).Names() != nil })
	awaitUnloading(t, config.Home)
	if turn := ann.resume(addr).view.Now().Turn; turn != 2 {
		t.Errorf("the duel goes on from turn %d", turn)
	}
}

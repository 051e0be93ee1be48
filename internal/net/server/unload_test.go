package server_test

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/net/server"
	"spellcast/internal/testutil/process"
	"spellcast/netclient"
)

// newSavingConfig is newConfig for tables of two seats, on a server that has a home.
func newSavingConfig(t *testing.T, bots int) server.Config {
	t.Helper()
	config := newConfig(2, bots)
	config.Home = t.TempDir()
	return config
}

// awaitUnloading waits until no server has any of the home's tables loaded.
func awaitUnloading(t *testing.T, home string) {
	t.Helper()
	store := server.TableStore(home)
	process.Eventually(t, "the unloading", func() bool { return !slices.ContainsFunc(store.Names(), store.IsLocked) })
}

// pauseInTurnTwo has two players finish a turn, after which only Ann gestures. Both then go.
func pauseInTurnTwo(t *testing.T, addr string) (ann, bob *player) {
	t.Helper()
	ann, bob = joinAnnAndBob(t, addr)
	ann.gesture("W-")
	bob.gesture("W-")
	ann.gesture("W-")
	bob.readUntil(func() bool { return bob.table.Turn == 2 && !bob.table.Seats[0].Pending })
	ann.Close()
	bob.Close()
	return ann, bob
}

func listTables(t *testing.T, addr string) []duel.Table {
	t.Helper()
	lobby, err := netclient.List(t.Context(), addr, "")
	if err != nil {
		t.Fatal(err)
	}
	return lobby.Tables
}

func TestAnUnloadedTableIsListedWatchedAndPlayedOn(t *testing.T) {
	config := newSavingConfig(t, 0)
	addr, stop := serveOn(t, config, listen(t, anyPort))
	ann, bob := pauseInTurnTwo(t, addr)
	awaitUnloading(t, config.Home)
	before := listTables(t, addr)
	if len(before) != 1 || !before[0].Paused || before[0].Turn != 2 || !before[0].Seats[1].Pending {
		t.Fatalf("the lobby has %+v", before)
	}
	stop()

	addr = serve(t, config)
	awaitUnloading(t, config.Home)
	if after := listTables(t, addr); !reflect.DeepEqual(after, before) {
		t.Errorf("after a restart, %+v is listed as %+v", before, after)
	}
	cy := join(t, addr, netclient.Options{Name: "Cy", Table: 1, Watch: true})
	if cy.view.Now().Turn != 2 || !cy.table.Paused {
		t.Errorf("a spectator finds %+v", cy.table)
	}
	cy.Close()
	awaitUnloading(t, config.Home)

	ann = ann.resume(addr)
	bob.resume(addr).gesture("--")
	ann.readUntil(func() bool { return ann.view.Now().Turn == 3 })
}

func TestTwoServersNeverPlayOneTable(t *testing.T) {
	config := newSavingConfig(t, 1)
	first := serve(t, config)
	ann := join(t, first, netclient.Options{Name: "Ann"})
	ann.Close()
	awaitUnloading(t, config.Home)

	second := serve(t, config)
	ann = ann.resume(second)
	dial(t, first, netclient.Options{Token: ann.token, Resume: true}).expectError("another server has that duel open")
	ann.gesture("W-")
	ann.readUntil(func() bool { return ann.view.Now().Turn == 2 })
	ann.Close()
	awaitUnloading(t, config.Home)

	ann = ann.resume(first)
	if ann.view.Now().Turn != 2 {
		t.Errorf("the first server goes on from turn %d", ann.view.Now().Turn)
	}
	ann.Resign()
	ann.readUntil(func() bool { return ann.view.Over })
	ann.Close()
	awaitUnloading(t, config.Home)
	err := dial(t, second, netclient.Options{Token: ann.token, Resume: true}).awaitError()
	if !errors.Is(err, netclient.ErrNoSeat) || len(listTables(t, second)) != 0 {
		t.Errorf("the second server says %v, and lists %v", err, listTables(t, second))
	}
}

func TestATableThatWasNeverLoadedIsEvicted(t *testing.T) {
	for name, damage := range map[string]bool{"whole": false, "damaged": true} {
		t.Run(name, func(t *testing.T) {
			config := newSavingConfig(t, 1)
			config.MaxTables = 1
			addr, stop := serveOn(t, config, listen(t, anyPort))
			join(t, addr, netclient.Options{Name: "Ann"}).Close()
			stop()
			path := process.Record(t, config.Home)
			if damage {
				data, _ := os.ReadFile(path)
				_ = os.WriteFile(path, data[1:], 0o600)
			}

			addr = serve(t, config)
			join(t, addr, netclient.Options{Name: "Bob"})
			if lobby := describeLobby(t, addr, ""); strings.Contains(lobby, "Ann") {
				t.Errorf("the lobby has %s", lobby)
			}
			if _, err := os.Stat(path); (err == nil) != damage {
				t.Errorf("looking for the record gives %v", err)
			}
		})
	}
}

func TestChatOutlastsUnloadingAndARestart(t *testing.T) {
	config := newSavingConfig(t, 1)
	addr, stop := serveOn(t, config, listen(t, anyPort))
	ann := join(t, addr, netclient.Options{Name: "Ann"})
	cy := join(t, addr, netclient.Options{Name: "Cy", Watch: true})
	cy.Say("a Fireball is coming")
	await[netclient.Heard](cy)
	ann.Say("back soon")
	await[netclient.Heard](cy)
	ann.Close()
	cy.Close()

	checkChat := func(when string) {
		awaitUnloading(t, config.Home)
		back := ann.resume(addr)
		defer back.Close()
		late := join(t, addr, netclient.Options{Name: "Di", Table: 1, Watch: true})
		defer late.Close()
		if got := back.chatLines(); !slices.Equal(got, []string{"Ann: back soon"}) {
			t.Errorf("%s, Ann hears %q", when, got)
		}
		if got := late.chatLines(); !slices.Equal(got, []string{"Cy: a Fireball is coming", "Ann: back soon"}) {
			t.Errorf("%s, a spectator hears %q", when, got)
		}
	}
	checkChat("after unloading")
	stop()
	addr = serve(t, config)
	checkChat("after a restart")

	ann = ann.resume(addr)
	ann.Resign()
	ann.readUntil(func() bool { return ann.view.Over })
	ann.Close()
	process.Eventually(t, "the removal of the table's files", func() bool {
		left, _ := os.ReadDir(filepath.Join(config.Home, "tables"))
		return len(left) == 0
	})
	if data, _ := os.ReadFile(process.Record(t, config.Home)); strings.Contains(string(data), "back soon") {
		t.Error("the record holds chat")
	}
}

func TestDamagedChatIsSetAsideAndTheDuelReopens(t *testing.T) {
	config := newSavingConfig(t, 1)
	addr := serve(t, config)
	ann := join(t, addr, netclient.Options{Name: "Ann"})
	ann.Close()
	awaitUnloading(t, config.Home)
	path := filepath.Join(config.Home, "tables", server.TableStore(config.Home).Names()[0]+".chat")
	_ = os.WriteFile(path, []byte("{"), 0o600)
	ann.resume(addr)
	if kept, _ := os.ReadFile(path + ".unreadable"); string(kept) != "{" {
		t.Errorf("the file that was set aside holds %q", kept)
	}
}

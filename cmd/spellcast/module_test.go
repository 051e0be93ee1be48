package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/bot/tournament"
	"spellcast/internal/testutil/process"
	"spellcast/internal/testutil/wasmtest"
	"spellcast/netclient"
)

// playArena plays one duel between each pair of the bots, and returns the duels.
func playArena(t *testing.T, moveTime string, bots ...string) []tournament.Duel {
	t.Helper()
	out := t.TempDir()
	args := []string{"arena", "--games", "1", "--turn-limit", "10", "--move-time", moveTime, "--out", out}
	if stdout, stderr, code := run(t, append(args, bots...)...); code != 0 {
		t.Fatalf("exit %d\n%s%s", code, stdout, stderr)
	}
	data, _ := os.ReadFile(filepath.Join(out, "results.json"))
	var results struct{ Duels []tournament.Duel }
	if err := json.Unmarshal(data, &results); err != nil || len(results.Duels) != len(bots)*(len(bots)-1)/2 {
		t.Fatalf("%v:\n%s", err, data)
	}
	return results.Duels
}

// moduleCommand saves a module, and returns the command line that runs it.
func moduleCommand(t *testing.T, module []byte) string {
	t.Helper()
	return `"` + wasmtest.File(t, module) + `"`
}

func TestABadModuleCostsOnlyItsOwnDuels(t *testing.T) {
	hoarder := wasmtest.Assemble("ref.func $_start i32.const 2000000000 table.grow drop")
	longLine := wasmtest.Write(wasmtest.Stdout, 1<<20, 1<<20) + wasmtest.Print(wasmtest.Stdout, "\n")
	flooder := wasmtest.Assemble("loop " + wasmtest.ReadRequest() + longLine + " br 0 end")
	duels := playArena(t, "1m", "random",
		"Player="+moduleCommand(t, wasmtest.Player()),
		"Trapper="+moduleCommand(t, wasmtest.Trapper()),
		"Hoarder="+moduleCommand(t, hoarder),
		"Flooder="+moduleCommand(t, flooder))
	// Only bots that cannot be late meet the spinner, whose duels would take minutes with so long a time for a move.
	spinner := "Spinner=" + moduleCommand(t, wasmtest.Spinner())
	duels = append(duels, playArena(t, "20ms", "random", "apprentice", spinner)...)

	failures := map[string]string{"Trapper": "trapped", "Hoarder": "memory", "Spinner": "late"}
	for _, d := range duels {
		for seat, result := range d.Seats {
			failure, foe := failures[result.Name], d.Seats[1-seat]
			switch {
			case failure != "":
				if foe.Crash == "" && (!strings.Contains(result.Crash, failure) || d.Winner != foe.Name) {
					t.Errorf("%s has not forfeited: %+v", result.Name, d)
				}
			case result.Crash != "", result.Name != "Flooder" && result.BadAnswers != (bot.BadAnswers{}):
				t.Errorf("%s has been harmed: %+v", result.Name, d)
			}
		}
	}
}

func TestAModuleThatCannotRunIsRefusedBeforeAnyDuel(t *testing.T) {
	library := strings.Replace(string(wasmtest.Player()), "_start", "_begin", 1)
	for command, want := range map[string]string{
		"missing.wasm":                    `"missing.wasm" cannot be run`,
		moduleCommand(t, []byte(library)): "no function _start",
	} {
		for _, args := range [][]string{
			{"arena", "random", "Mine=" + command},
			{"serve", "--bot", "Mine=" + command},
			{"bot", "localhost:1", "--exec", command},
		} {
			if _, stderr, code := run(t, args...); code != 1 || !strings.Contains(stderr, want) {
				t.Errorf("%v: exit %d, %s", args, code, stderr)
			}
		}
	}
}

func TestAModulePlaysOnAServerByExec(t *testing.T) {
	addr, _ := process.Serve(t, "--bot", "random")
	stdout, stderr, code := run(t, "bot", addr, "--exec", moduleCommand(t, wasmtest.Player()))
	if code != 0 || stderr != "" || !strings.HasPrefix(stdout, "Program ") {
		t.Errorf("exit %d\n%s%s", code, stdout, stderr)
	}
}

// playUntilTurn gives the usual answers until a turn begins, and fails the test if the duel ends first.
func playUntilTurn(t *testing.T, client *netclient.Client, turn int) {
	t.Helper()
	var view duel.View
	for update := range client.Updates() {
		switch u := update.(type) {
		case netclient.Happened:
			if err := view.Apply(u.Event); err != nil || view.Over {
				t.Fatalf("the duel ended in turn %d: %v", view.Now().Turn, err)
			}
		case netclient.Asked:
			if view.Now().Turn >= turn {
				return
			}
			client.Answer(u.Question.ID, u.Question.Usual)
		}
	}
	t.Fatal(client.Err())
}

func TestAServerFindsItsModuleAgainWhenItRestartsInAnotherFolder(t *testing.T) {
	home, folder := t.TempDir(), t.TempDir()
	writeFile(t, filepath.Join(folder, "Bot.WASM"), string(wasmtest.Player()))
	writeFile(t, filepath.Join(folder, "server.toml"), `bots = ["Mine=Bot.WASM"]`)
	serve := process.CommandIn(t, home, "serve", "--listen", ":0", "--config", "server.toml")
	serve.Dir = folder
	addr := strings.TrimPrefix(process.FirstLine(t, serve), "listening on ")
	ann, token := takeSeat(t, addr, netclient.Options{Name: "Ann"})
	playUntilTurn(t, ann, 3)
	process.Kill(serve)
	ann.Close()

	addr, _ = process.ServeIn(t, home)
	ann, _ = takeSeat(t, addr, netclient.Options{Token: token, Resume: true})
	playUntilTurn(t, ann, 6)
}

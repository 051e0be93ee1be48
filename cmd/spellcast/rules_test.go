package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/local"
	"spellcast/internal/net/netaddr"
	"spellcast/internal/net/server"
	"spellcast/internal/testutil/process"
	"spellcast/netclient"
)

// orderingBot is a Python bot that crashes unless it is told the rules, and that casts Missiles at itself.
const orderingBot = `import json, sys
for line in sys.stdin:
    message = json.loads(line)
    view, question = message["view"], message["question"]
    assert view["rules"] == "warlocks,parafc,hp=2" and view["you"] in question["ask"]["orders"]["targets"]
    answer = {"gestures": {"left": "DS"[len(view["turns"]) % 2]}, "orders": {"subjects": {"left": view["you"]}}}
    print(json.dumps({"id": question["id"], "answer": answer}), flush=True)
`

func TestEveryCommandNamesAMistakeInTheRules(t *testing.T) {
	config := filepath.Join(t.TempDir(), "server.toml")
	writeFile(t, config, `rules = "hp=0"`)
	for want, args := range map[string][]string{
		`"chess" is not a rule`: {"play", "--rules", "chess"},
		"write warlocks,parafc": {"host", "--rules", "parafc"},
		`"hast" is not a spell`: {"serve", "--rules", "ban=hast"},
		"have no raise-dead":    {"arena", "adept", "adept", "--rules", "warlocks,ban=raise-dead"},
		"rules: hp must be":     {"serve", "--config", config},
	} {
		stdout, stderr, code := run(t, args...)
		if code != 1 || stdout != "" || !strings.Contains(stderr, want) || strings.Count(stderr, "\n") != 1 {
			t.Errorf("%s: exit %d\n%s%s", args, code, stdout, stderr)
		}
	}
}

func TestServeTakesItsRulesFromAFileOrAFlag(t *testing.T) {
	config := filepath.Join(t.TempDir(), "server.toml")
	writeFile(t, config, "rules = \"ParaFC, Warlocks\"\r\n")
	for want, args := range map[string][]string{
		"(1 seat open, Warlocks, ParaFC)":       {"--config", config},
		"(1 seat open)":                         {"--config", config, "--rules", "classic"},
		"(1 seat open, Classic, 20 hit points)": {"--rules", "HP=20"},
	} {
		addr, _ := process.Serve(t, args...)
		process.Start(t, process.Command(t, "bot", addr, "--name", "Ann"))
		process.Eventually(t, want, func() bool {
			stdout, _, _ := run(t, "tables", addr)
			return stdout == "Table 1: Ann "+want+"\n"
		})
	}
}

func TestTheArenaPlaysByItsRulesAndNamesThem(t *testing.T) {
	script := filepath.Join(t.TempDir(), "ordering.py")
	writeFile(t, script, orderingBot)
	command := pythonCommand(t, script)
	outDir := t.TempDir()
	stdout, stderr, code := run(t, "arena", "A="+command, "B="+command,
		"--rules", "hp=2,parafc,warlocks", "--games", "1", "--move-time", "30s", "--out", outDir)
	const summary = "Rules: Warlocks, ParaFC, 2 hit points."
	index, _ := os.ReadFile(filepath.Join(outDir, "index.html"))
	if code != 0 || !strings.Contains(stdout, summary) || !strings.Contains(string(index), summary) {
		t.Fatalf("exit %d\n%s%s", code, stdout, stderr)
	}

	var results struct {
		Format int
		Rules  string
		Duels  []struct{ Turns int }
	}
	data, _ := os.ReadFile(filepath.Join(outDir, "results.json"))
	err := json.Unmarshal(data, &results)
	if err != nil || results.Format != 1 || results.Rules != "warlocks,parafc,hp=2" || results.Duels[0].Turns != 4 {
		t.Errorf("got %+v, %v", results, err)
	}
	saved, _ := os.ReadFile(filepath.Join(outDir, "duels", "0001.jsonl"))
	if !strings.Contains(string(saved), `"caster":"w1","spell":"missile","subject":"w1"`) {
		t.Errorf("the orders were not followed:\n%s", saved)
	}
}

// viewAtQuestion returns what a client knows when it is first asked something.
func viewAtQuestion(t *testing.T, conn *local.TableConn) *duel.View {
	t.Helper()
	view := &duel.View{}
	for update := range conn.Updates() {
		switch u := update.(type) {
		case netclient.Happened:
			if err := view.Apply(u.Event); err != nil {
				t.Fatal(err)
			}
		case netclient.Asked:
			return view
		}
	}
	t.Fatalf("the client has ended: %v", conn.Err())
	return nil
}

func TestAHostedTableKeepsItsRulesWhenItsServerStartsAgain(t *testing.T) {
	const rules = "warlocks,hp=20"
	machine := &local.Machine{Home: t.TempDir(), Executable: process.Binary(t), Seeds: local.NewSeeds(nil)}
	terms := duel.Terms{Seats: []duel.Place{{}, {Bot: "apprentice"}}, Rules: rules}
	options := local.HostOptions{Terms: terms, Windows: []string{"Ann"}, Listen: netaddr.Loopback.AnyPort()}
	ticket, err := machine.Host(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	for range 2 {
		conn, err := machine.TakeSeat(t.Context(), ticket)
		if err != nil {
			t.Fatal(err)
		}
		view := viewAtQuestion(t, conn)
		conn.Close(view, false)
		if view.Rules != rules {
			t.Errorf("the rules are %q", view.Rules)
		}
		process.Eventually(t, "the server stopping", func() bool {
			return !server.TableStore(machine.Home).IsLocked(ticket.TableName)
		})
	}

	// The first release reads no ticket whose format is above 1, so it cannot offer to forget the duel.
	saved, err := os.ReadFile(filepath.Join(machine.Home, "tickets", ticket.ID+".json"))
	if err != nil || !strings.HasPrefix(string(saved), `{"format":2,`) || machine.Unfinished()[0].Rules != rules {
		t.Errorf("the ticket is %s, %v", saved, err)
	}
}

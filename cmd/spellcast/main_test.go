package main

import (
	"bytes"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"spellcast/internal/testutil/process"
	"spellcast/netclient"
)

func TestMain(m *testing.M) { process.Main(m) }

func run(t *testing.T, args ...string) (stdout, stderr string, code int) {
	t.Helper()
	var out, errs bytes.Buffer
	cmd := process.Command(t, args...)
	cmd.Stdout, cmd.Stderr = &out, &errs
	_ = cmd.Run()
	return out.String(), errs.String(), cmd.ProcessState.ExitCode()
}

func TestReferee(t *testing.T) {
	good, bad := filepath.Join(t.TempDir(), "good.duel"), filepath.Join(t.TempDir(), "bad.duel")
	for file, text := range map[string]string{good: "wizards Ann Bob\nK- | PP\n", bad: "wizards Ann Bob\nK- | --\nexpect Bob.hp=15\n"} {
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		args           []string
		stdout, stderr string
		code           int
	}{
		{[]string{good}, "  Ann's knife breaks on Bob's Shield.\n", "", 0},
		{[]string{good, "--json"}, `"winners":["Ann"]`, "", 0},
		{[]string{bad, good}, "FAIL " + bad + "\nok   " + good + ": 1 turn, winner=Ann\n", bad + ":3: Bob.hp is 14, not 15\n", 1},
	} {
		stdout, stderr, code := run(t, append([]string{"referee"}, c.args...)...)
		if !strings.Contains(stdout, c.stdout) || stderr != c.stderr || code != c.code {
			t.Errorf("%v: exit %d\n%s%s", c.args, code, stdout, stderr)
		}
	}
}

func TestARecordBecomesAScriptWithTheSameEnd(t *testing.T) {
	const saved = "../../internal/game/match/testdata/format-1.jsonl"
	text, stderr, code := run(t, "replay", saved, "--script")
	file := filepath.Join(t.TempDir(), "saved.duel")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil || code != 0 {
		t.Fatal(err, stderr)
	}
	story, _, _ := run(t, "replay", saved, "--text")
	_, story, _ = strings.Cut(story, "\n")
	for _, command := range [][]string{{"referee", file, "--seed", "5"}, {"replay", file, "--text"}} {
		if again, stderr, code := run(t, command...); code != 0 || strings.ReplaceAll(again, "_", " ") != story {
			t.Errorf("%v: exit %d\n%s%s", command, code, again, stderr)
		}
	}
}

func TestBotsOfBothDialectsShareATable(t *testing.T) {
	addr, _ := process.Serve(t, "--seats", "3", "--bot", "apprentice", "--seed", "1")
	result := regexp.MustCompile(`^Apprentice [23] (won|lost|drew) (after \d+ turns\. .*)\n$`)
	for range 2 { // the server goes on seating
		var ends [2]string
		var bots sync.WaitGroup
		for i, dialect := range []string{"--hackfest=false", "--hackfest"} {
			bots.Go(func() {
				stdout, stderr, code := run(t, "bot", addr, "--level", "Apprentice", dialect)
				if match := result.FindStringSubmatch(stdout); match != nil && code == 0 {
					ends[i] = match[2]
				} else {
					t.Errorf("exit %d\n%s%s", code, stdout, stderr)
				}
			})
		}
		if bots.Wait(); ends[0] != ends[1] {
			t.Errorf("the bots disagree: %q", ends)
		}
	}
}

func TestAnInterruptedServerStopsAndNobodyWins(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send an interrupt to one process")
	}
	socket := filepath.Join(t.TempDir(), "s")
	addr, server := process.Serve(t, "--bot", "apprentice", "--listen", "local:"+socket)
	client, err := netclient.Dial(t.Context(), addr, netclient.Options{Name: "Ann", Patience: time.Millisecond})
	if err != nil {
		t.Fatal(err)
	}
	for update := range client.Updates() {
		if _, asked := update.(netclient.Asked); asked {
			_ = server.Process.Signal(os.Interrupt)
		}
	}
	if err := server.Wait(); err != nil || client.Err() == nil {
		t.Errorf("the server ended with %v, and the client with %v", err, client.Err())
	}
	if _, err := os.Lstat(socket); err == nil {
		t.Error("the socket was left behind")
	}
}

func TestServeTakesSettingsFromAFileAndFlagsOverrideThem(t *testing.T) {
	file := filepath.Join(t.TempDir(), "server.toml")
	save := func(text string) {
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	save("\ufeffSeats = 5\r\nbots = [\"Apprentice\"]\r\nturn-time = 90\r\npassword = \"frogs\"\r\nlisten = \"nowhere:x\"\r\n")
	addr, _ := process.Serve(t, "--config", file, "--seats", "4")
	process.Start(t, process.Command(t, "bot", addr, "--name", "Ann", "--password", "frogs"))
	process.Eventually(t, "the table being listed", func() bool {
		stdout, _, _ := run(t, "tables", addr, "--password", "frogs")
		return stdout == "Table 1: Ann, Apprentice (2 seats open, 1:30 a turn, password)\n"
	})

	for text, want := range map[string]string{
		"seats = 2\npasword = 'x'": `line 2, "pasword = 'x'", sets nothing that is known`,
		"turn-time = 'soon'":       `line 1, "turn-time = 'soon'", cannot be read: "soon" is not a time`,
	} {
		save(text)
		if _, stderr, code := run(t, "serve", "--config", file); code != 1 || !strings.Contains(stderr, want) {
			t.Errorf("exit %d: %s", code, stderr)
		}
	}
}

func TestMakingATheme(t *testing.T) {
	home, folder := t.TempDir(), t.TempDir()
	theme := func(args ...string) (string, int) {
		cmd := process.CommandIn(t, home, append([]string{"theme"}, args...)...)
		cmd.Dir = folder
		out, _ := cmd.Output()
		return strings.TrimSpace(string(out)), cmd.ProcessState.ExitCode()
	}
	where, _ := theme("new", "mine")
	if out, code := theme("check", "mine"); out != "mine loads." || code != 0 {
		t.Errorf("exit %d: %s", code, out)
	}
	_ = os.WriteFile(filepath.Join(where, "gobiln.png"), nil, 0o600)
	if out, code := theme("check", where); out != "error: gobiln.png: nothing has that name. Did you mean goblin.png?" || code != 1 {
		t.Errorf("exit %d: %s", code, out)
	}
	if out, _ := theme("list"); !strings.Contains(out, "High contrast") || !strings.Contains(out, "mine (1 problem)") {
		t.Error(out)
	}
	theme("preview", "mine")
	data, _ := os.ReadFile(filepath.Join(folder, "mine-preview.png"))
	if config, err := png.DecodeConfig(bytes.NewReader(data)); err != nil || config.Height < 1000 {
		t.Error(config, err)
	}
}

func TestErrorsAreOnePlainSentence(t *testing.T) {
	taken, _ := process.Serve(t, "--bot", "apprentice")
	cases := map[string]string{
		"juggle":               `unknown command "juggle"`,
		"referee":              "referee takes one or more .duel files",
		"referee nowhere.duel": "nowhere.duel: ",
		"serve --seats 9":      "a table has 2 to 8 seats, not 9",
		"serve --seats 2 --bot apprentice --bot apprentice": "the bots leave none of the 2 seats",
		"serve --bot wizard":                            `there is no bot level "wizard"`,
		"serve --turn-time soon":                        "--turn-time",
		"serve --listen " + taken:                       "cannot listen on " + taken,
		"bot":                                           "bot takes the address of a server",
		"bot a:b:c":                                     "is not an address",
		"bot " + taken + " --name APPRENTICE":           "that name is in use",
		"bot " + taken + " --table 9":                   "there is no table 9",
		"tables a:b:c":                                  "is not an address",
		"serve --teams 1,1":                             "every wizard is on the same team",
		"serve --teams 1,2,1":                           "teams for 3 seats, but only 2",
		"serve --seed x":                                "must be a whole number",
		"serve --config nowhere.toml":                   "nowhere.toml: ",
		"replay":                                        "replay takes the .jsonl record",
		"replay main.go --text":                         "main.go:1: a script begins with",
		"replay main.go":                                "main.go:1: a script begins with",
		"replay main.go --text --script":                "--text or --script, not both",
		"replay nowhere.jsonl --text":                   "nowhere.jsonl cannot be read",
		"play --theme parchement":                       "did you mean parchment",
		"theme check":                                   "check takes the name of a theme",
		"theme juggle":                                  "theme takes list, new",
		"theme new default":                             "already",
		"serve --away-time 0":                           "more than 0",
		"host --windows 9":                              "1 to 8 windows, not 9",
		"host --windows 3 --seats 2":                    "2 seats are too few",
		"host --windows 2 --name Ann --name ANN":        "two wizards are named ANN",
		"host --listen " + taken:                        "cannot listen on " + taken,
		"join :99999":                                   "the port must be",
		"play --bot wizard":                             `there is no bot level "wizard"`,
		"play --name " + strings.Repeat("n", 25):        "at most 24 characters",
		"play" + strings.Repeat(" --bot apprentice", 8): "room for 7 bots, not 8",
	}
	if runtime.GOOS == "linux" {
		cases["play"] = "the window cannot be shown"
	}
	for args, want := range cases {
		stdout, stderr, code := run(t, strings.Fields(args)...)
		if code != 1 || stdout != "" || !strings.Contains(stderr, want) || strings.Count(stderr, "\n") != 1 {
			t.Errorf("%s: exit %d\n%s%s", args, code, stdout, stderr)
		}
	}
}

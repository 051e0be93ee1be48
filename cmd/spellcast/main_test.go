package main

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"testing"

	"spellcast/internal/dueltest/process"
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
	client, err := netclient.Dial(t.Context(), addr, netclient.Options{Name: "Ann"})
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

func TestErrorsAreOnePlainSentence(t *testing.T) {
	taken, _ := process.Serve(t, "--bot", "apprentice")
	cases := map[string]string{
		"juggle":               `unknown command "juggle"`,
		"referee":              "referee takes one or more .duel files",
		"referee nowhere.duel": "nowhere.duel: ",
		"serve --seats 9":      "a table has 2 to 8 seats, not 9",
		"serve --seats 2 --bot apprentice --bot apprentice": "the bots leave none of the 2 seats",
		"serve --bot wizard":                     `there is no bot level "wizard"`,
		"serve --turn-time soon":                 "--turn-time",
		"serve --listen " + taken:                "cannot listen on " + taken,
		"bot":                                    "bot takes the address of a server",
		"bot a:b:c":                              "is not an address",
		"bot " + taken + " --name APPRENTICE":    "that name is in use",
		"join :99999":                            "the port must be",
		"play --bot wizard":                      `there is no bot level "wizard"`,
		"play --name " + strings.Repeat("n", 25): "at most 24 characters",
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

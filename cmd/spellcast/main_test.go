package main

import (
	"bytes"
	"os"
	"runtime"
	"strings"
	"testing"

	"spellcast/internal/testutil/process"
)

func TestMain(m *testing.M) { process.Main(m) }

// run runs the real program with an empty home, and returns its output and its exit code.
func run(t *testing.T, args ...string) (stdout, stderr string, code int) {
	t.Helper()
	var outBuffer, errBuffer bytes.Buffer
	cmd := process.Command(t, args...)
	cmd.Stdout = &outBuffer
	cmd.Stderr = &errBuffer
	_ = cmd.Run() // The exit code tells of any failure.
	return outBuffer.String(), errBuffer.String(), cmd.ProcessState.ExitCode()
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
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
		"serve --bot goblin":                             `there is no bot level "goblin"`,
		"serve --turn-time soon":                         "--turn-time",
		"serve --listen " + taken:                        "cannot listen on " + taken,
		"bot":                                            "bot takes the address of a server",
		"bot a:b:c":                                      "is not an address",
		"bot " + taken + " --name APPRENTICE":            "that name is in use",
		"bot " + taken + " --table 9":                    "there is no table 9",
		"tables a:b:c":                                   "is not an address",
		"serve --teams 1,1":                              "every wizard is on the same team",
		"serve --teams 1,2,1":                            "teams for 3 seats, but only 2",
		"serve --listen :0 --web " + taken:               "web: cannot listen on " + taken,
		"host --web " + taken:                            "web: cannot listen on " + taken,
		"serve --web http://localhost":                   "not a URL",
		"serve --listen http://localhost":                "not a URL",
		"serve --trust-proxy":                            "need web",
		"host --web :0 --tls-cert main.go":               "must be given together",
		"host --web :0 --tls-cert a.pem --tls-key b.pem": "a.pem: ",
		"serve --web :0 --web-url example.org":           "web-url: ",
		"serve --web local:socket":                       "needs web-url",
		"join htp://localhost/#table=1":                  "must begin with http:// or https://",
		"bot http://localhost/#table=1&key=ABC":          "its key is cut short",
		"tables http://" + taken:                         "that port is the game's socket",
		"tables https://" + taken:                        "that port is the game's socket",
		"http://localhost/#password=frogs":               `put "join" before it`,
		"serve --seed x":                                 "must be a whole number",
		"serve --config nowhere.toml":                    "nowhere.toml: ",
		"replay":                                         "replay takes the .jsonl record",
		"replay main.go --text":                          "main.go:1: a script begins with",
		"replay main.go":                                 "main.go:1: a script begins with",
		"replay main.go --text --script":                 "--text or --script, not both",
		"replay nowhere.jsonl --text":                    "nowhere.jsonl cannot be read",
		"play --theme parchement":                        "did you mean parchment",
		"theme check":                                    "check takes the name of a theme",
		"theme juggle":                                   "theme takes list, new",
		"theme new default":                              "already",
		"serve --away-time 0":                            "more than 0",
		"host --windows 9":                               "1 to 8 windows, not 9",
		"host --windows 3 --seats 2":                     "2 seats are too few",
		"host --windows 2 --name Ann --name ANN":         "two wizards are named ANN",
		"host --listen " + taken:                         "cannot listen on " + taken,
		"join :99999":                                    "the port must be",
		"play --bot goblin":                              `there is no bot level "goblin"`,
		"play --name " + strings.Repeat("n", 25):         "at most 24 characters",
		"play" + strings.Repeat(" --bot apprentice", 8):  "room for 7 bots, not 8",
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

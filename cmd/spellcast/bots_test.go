package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/testutil/process"
	"spellcast/netclient"
)

// python returns a command that runs a script.
func python(t *testing.T, script string) string {
	t.Helper()
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("there is no python3")
	}
	path, _ := filepath.Abs(script)
	return fmt.Sprintf(`python3 "%s"`, path)
}

const example = "../../examples/bot.py"

// faulty returns the command of a bot that garbles its first answer, and dies at its third question.
func faulty(t *testing.T) string {
	t.Helper()
	script := filepath.Join(t.TempDir(), "a faulty bot.py")
	text := "import json\ninput()\nprint('oops', flush=True)\n" +
		"print(json.dumps({'id': json.loads(input())['question']['id'], 'answer': {}}), flush=True)\ninput()\n1 / 0\n"
	if err := os.WriteFile(script, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return python(t, script)
}

func TestTheExamplesPlayEachOther(t *testing.T) {
	addr, _ := process.Serve(t)
	var said strings.Builder
	gobot := exec.CommandContext(t.Context(), "go", "run", "../../examples/gobot", addr)
	gobot.Stdout, gobot.Stderr = &said, &said
	command := python(t, example)
	if err := gobot.Start(); err != nil {
		t.Fatal(err)
	}
	stdout, stderr, code := run(t, "bot", addr, "--exec", command)
	if err := gobot.Wait(); err != nil || code != 0 || stderr != "" || strings.Contains(stdout, "usual") {
		t.Fatalf("%v and exit %d\n%s%s%s", err, code, stdout, stderr, &said)
	}
	if strings.HasPrefix(stdout, "Program lost") != strings.HasPrefix(said.String(), "Won: true") {
		t.Errorf("they disagree: %s%s", stdout, &said)
	}
}

// The hackfest dialect tells a client much less, and the search must make do.
func TestASearchPlaysInTheHackfestDialect(t *testing.T) {
	addr, _ := process.Serve(t, "--bot", "apprentice", "--seed", "1")
	for range 3 {
		if stdout, stderr, code := run(t, "bot", addr, "--level", "archmage:300", "--hackfest", "--seed", "1"); code != 0 || !strings.HasPrefix(stdout, "Archmage 300 won") {
			t.Errorf("exit %d\n%s%s", code, stdout, stderr)
		}
	}
}

func TestAProgramThatCrashesForfeitsAtOnce(t *testing.T) {
	home := t.TempDir()
	addr, _ := process.ServeIn(t, home, "--bot", "random", "--away-time", "1h")
	_, stderr, code := run(t, "bot", addr, "--exec", faulty(t))
	for _, want := range []string{"turn 1, an answer was garbled: oops", "ZeroDivisionError", "(exit status 1), so it forfeits"} {
		if code != 1 || !strings.Contains(stderr, want) {
			t.Errorf("exit %d, and no %q in:\n%s", code, want, stderr)
		}
	}
	process.Eventually(t, "the end", func() bool { return strings.Contains(process.Transcript(t, home), "Random wins") })
}

func TestAProgramTakesASeatAndItsCommandStaysPrivate(t *testing.T) {
	home := t.TempDir()
	addr, _ := process.ServeIn(t, home, "--bot", "Mine="+faulty(t))
	client, err := netclient.Dial(t.Context(), addr, netclient.Options{Name: "Ann"})
	if err != nil {
		t.Fatal(err)
	}
	var told strings.Builder
	for update := range client.Updates() {
		switch u := update.(type) {
		case netclient.Asked:
			client.Answer(u.Question.ID, u.Question.Usual)
		case netclient.Recorded:
			told.Write(u.Record)
		default:
			fmt.Fprintf(&told, "%+v\n", u)
		}
	}
	if text := told.String(); strings.Contains(text, "python") || !strings.Contains(text, "Bot:program") || !strings.Contains(text, "Winners:[w1]") {
		t.Errorf("the client is told:\n%s", text)
	}
	process.Eventually(t, "its log", func() bool {
		logs, _ := filepath.Glob(filepath.Join(home, "bots", "*.log"))
		text, _ := os.ReadFile(strings.Join(logs, ""))
		return strings.Contains(string(text), "ZeroDivisionError")
	})
}

func TestAClientCanAskOnlyForTheLevels(t *testing.T) {
	command := python(t, example)
	addr, _ := process.Serve(t, "--bot", "Mine="+command)
	for _, level := range []string{"Mine=" + command, "Mine", "program", "archmage:200000"} {
		client, err := netclient.Dial(t.Context(), addr, netclient.Options{Name: "Ann", Make: &duel.Terms{Seats: []duel.Place{{}, {Bot: level}}}})
		if err != nil {
			t.Fatal(err)
		}
		for range client.Updates() {
			client.Close()
		}
		if err := client.Err(); err == nil || !strings.Contains(err.Error(), "there is no bot level") {
			t.Errorf("%s: %v", level, err)
		}
	}
}

func TestArena(t *testing.T) {
	out := filepath.Join(t.TempDir(), "results")
	stdout, stderr, code := run(t, "arena", "random", "Goblins="+python(t, example), "Faulty="+faulty(t), "--games", "2", "--move-time", "30s", "--out", out)
	for _, want := range []string{"6 duels", "1. Goblins", "3. Faulty", "4 crashed, 4 garbled", "ZeroDivisionError", filepath.Join(out, "index.html")} {
		if code != 0 || !strings.Contains(stdout, want) || !strings.HasSuffix(stderr, "6 of 6 duels\n") {
			t.Fatalf("exit %d, and no %q in:\n%s%s", code, want, stdout, stderr)
		}
	}
	if stdout, _, _ := run(t, "replay", filepath.Join(out, "duels", "0001.jsonl"), "--text"); !strings.Contains(stdout, "Goblins wins") {
		t.Errorf("its first record tells:\n%s", stdout)
	}
	for args, want := range map[string]string{
		"adept":                       "two bots or more",
		"adept A=no-such-program":     `"no-such-program" cannot be run`,
		"adept A=go a=go":             "two entries are named a",
		"adept adept --games 0":       "1 to 100000 games",
		"adept adept --move-time 0":   "at least 1ms",
		"adept adept --out " + out:    "is there already",
		"adept adept --move-time now": "not a time",
	} {
		if _, stderr, code := run(t, append([]string{"arena"}, strings.Fields(args)...)...); code != 1 || !strings.Contains(stderr, want) {
			t.Errorf("%s: exit %d, %s", args, code, stderr)
		}
	}
}

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"spellcast/duel"
	"spellcast/internal/testutil/process"
	"spellcast/netclient"
)

const exampleBot = "../../examples/bot.py"

// faultyBot is a Python bot that garbles its first answer, and crashes at its third question.
const faultyBot = `import json
input()
print('oops', flush=True)
print(json.dumps({'id': json.loads(input())['question']['id'], 'answer': {}}), flush=True)
input()
1 / 0
`

// pythonCommand returns the command line that runs a Python script. It skips the test if there is no Python.
func pythonCommand(t *testing.T, script string) string {
	t.Helper()
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("there is no python3")
	}
	path, _ := filepath.Abs(script)
	return fmt.Sprintf(`python3 "%s"`, path)
}

// faultyBotCommand returns the command line that runs faultyBot, from a path that has spaces in it.
func faultyBotCommand(t *testing.T) string {
	t.Helper()
	script := filepath.Join(t.TempDir(), "a faulty bot.py")
	writeFile(t, script, faultyBot)
	return pythonCommand(t, script)
}

func TestTheExamplesPlayEachOther(t *testing.T) {
	for _, rules := range []string{"classic", "warlocks,parafc,maladroit"} {
		t.Run(rules, func(t *testing.T) { playTheExamples(t, rules) })
	}
}

func playTheExamples(t *testing.T, rules string) {
	command := pythonCommand(t, exampleBot)
	addr, _ := process.Serve(t, "--rules", rules)
	var gobotOutput strings.Builder
	gobot := exec.CommandContext(t.Context(), "go", "run", "../../examples/gobot", addr)
	gobot.Stdout = &gobotOutput
	gobot.Stderr = &gobotOutput
	if err := gobot.Start(); err != nil {
		t.Fatal(err)
	}
	stdout, stderr, code := run(t, "bot", addr, "--exec", command)
	if err := gobot.Wait(); err != nil || code != 0 || stderr != "" || strings.Contains(stdout, "usual") {
		t.Fatalf("%v and exit %d\n%s%s%s", err, code, stdout, stderr, &gobotOutput)
	}
	if strings.HasPrefix(stdout, "Program lost") != strings.HasPrefix(gobotOutput.String(), "Won: true") {
		t.Errorf("the bots disagree: %s%s", stdout, &gobotOutput)
	}
}

func TestBotsOfBothDialectsShareATable(t *testing.T) {
	addr, _ := process.Serve(t, "--seats", "3", "--bot", "apprentice", "--seed", "1")
	outcome := regexp.MustCompile(`^Apprentice [23] (won|lost|drew) (after \d+ turns\. .*)\n$`)
	for range 2 { // The second duel shows that the server goes on seating players.
		var endings [2]string
		var bots sync.WaitGroup
		for i, dialect := range []string{"--hackfest=false", "--hackfest"} {
			bots.Go(func() {
				stdout, stderr, code := run(t, "bot", addr, "--level", "Apprentice", dialect)
				if match := outcome.FindStringSubmatch(stdout); match != nil && code == 0 {
					endings[i] = match[2]
				} else {
					t.Errorf("exit %d\n%s%s", code, stdout, stderr)
				}
			})
		}
		bots.Wait()
		if endings[0] != endings[1] {
			t.Errorf("the bots disagree: %q", endings)
		}
	}
}

// The hackfest dialect tells a client much less than JSON does, and the search must still play well on that.
func TestASearchPlaysInTheHackfestDialect(t *testing.T) {
	addr, _ := process.Serve(t, "--bot", "apprentice", "--seed", "1")
	for range 3 {
		stdout, stderr, code := run(t, "bot", addr, "--level", "archmage:300", "--hackfest", "--seed", "1")
		if code != 0 || !strings.HasPrefix(stdout, "Archmage 300 won") {
			t.Errorf("exit %d\n%s%s", code, stdout, stderr)
		}
	}
}

func TestAProgramThatCrashesForfeitsAtOnce(t *testing.T) {
	home := t.TempDir()
	addr, _ := process.ServeIn(t, home, "--bot", "random", "--away-time", "1h")
	_, stderr, code := run(t, "bot", addr, "--exec", faultyBotCommand(t))
	for _, want := range []string{
		"turn 1, an answer was garbled: oops", "ZeroDivisionError", "(exit status 1), so it forfeits",
	} {
		if code != 1 || !strings.Contains(stderr, want) {
			t.Errorf("exit %d, and no %q in:\n%s", code, want, stderr)
		}
	}
	process.Eventually(t, "the end of the duel", func() bool {
		return strings.Contains(process.Transcript(t, home), "Random wins")
	})
}

func TestAProgramTakesASeatAndItsCommandStaysPrivate(t *testing.T) {
	home := t.TempDir()
	addr, _ := process.ServeIn(t, home, "--bot", "Mine="+faultyBotCommand(t))
	client, err := netclient.Dial(t.Context(), addr, netclient.Options{Name: "Ann"})
	if err != nil {
		t.Fatal(err)
	}
	var received strings.Builder
	for update := range client.Updates() {
		switch u := update.(type) {
		case netclient.Asked:
			client.Answer(u.Question.ID, u.Question.Usual)
		case netclient.Recorded:
			received.Write(u.Record)
		default:
			fmt.Fprintf(&received, "%+v\n", u)
		}
	}
	text := received.String()
	leaksCommand := strings.Contains(text, "python")
	if leaksCommand || !strings.Contains(text, "Bot:program") || !strings.Contains(text, "Winners:[w1]") {
		t.Errorf("the client received:\n%s", text)
	}
	process.Eventually(t, "the bot's log", func() bool {
		logs, _ := filepath.Glob(filepath.Join(home, "bots", "*.log"))
		if len(logs) != 1 {
			return false
		}
		log, _ := os.ReadFile(logs[0])
		return strings.Contains(string(log), "ZeroDivisionError")
	})
}

func TestAClientCanAskOnlyForTheLevels(t *testing.T) {
	command := pythonCommand(t, exampleBot)
	addr, _ := process.Serve(t, "--bot", "Mine="+command)
	for _, level := range []string{"Mine=" + command, "Mine", "program", "archmage:200000"} {
		terms := &duel.Terms{Seats: []duel.Place{{}, {Bot: level}}}
		client, err := netclient.Dial(t.Context(), addr, netclient.Options{Name: "Ann", Make: terms})
		if err != nil {
			t.Fatal(err)
		}
		for range client.Updates() { // Any update means that the table was made, so there is no need to go on.
			client.Close()
		}
		if err := client.Err(); err == nil || !strings.Contains(err.Error(), "there is no bot level") {
			t.Errorf("%s: %v", level, err)
		}
	}
}

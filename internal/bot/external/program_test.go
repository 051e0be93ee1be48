package external_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/bot/external"
	"spellcast/internal/game/dueljson"
	"spellcast/internal/testutil/process"
)

// TestMain runs the tests, unless its first argument is "bot". The test binary then acts as an external bot.
func TestMain(m *testing.M) {
	if len(os.Args) < 2 || os.Args[1] != "bot" {
		process.Main(m)
		return
	}
	runFakeBot(os.Args[2:])
}

// runFakeBot performs one action for each question on standard input.
// An action that has no case here is printed as the reply, with the question's id in place of "ID".
func runFakeBot(actions []string) {
	in := bufio.NewReader(os.Stdin)
	for _, action := range actions {
		if action == "sleep" {
			time.Sleep(time.Hour)
		}
		line, _ := in.ReadBytes('\n')
		var request struct {
			Question dueljson.Question
			Legal    []duel.Answer
			View     duel.View
		}
		if json.Unmarshal(line, &request) != nil {
			return
		}
		good := fmt.Sprintf(`{"id": %d, "answer": {"gestures": {"left": "s", "right": "W"}}}`, request.Question.ID)
		switch action {
		case "good":
			fmt.Println(good)
		case "padded":
			fmt.Print("\r\n\ufeff", good, "\r\n")
		case "describe":
			fmt.Fprintln(os.Stderr, len(request.Legal), request.View.Beings[1].Name, request.Question.Seconds)
			fmt.Println(good)
		case "late": // Answer only when the next question comes.
			_, _ = in.Peek(1)
			fmt.Println(good)
		case "endless":
			fmt.Println(strings.Repeat("x", 3*external.MaxLine))
		case "noisy":
			fmt.Fprint(os.Stderr, strings.Repeat("x", 3*external.MaxStderr))
			fmt.Println(good)
		case "crash":
			fmt.Fprintln(os.Stderr, "my last words")
			os.Exit(3)
		case "spawn":
			child := exec.Command(os.Args[0], "bot", "sleep")
			child.Stdout = os.Stdout
			child.SysProcAttr = leaveProcessGroup()
			if child.Start() == nil {
				fmt.Fprintln(os.Stderr, os.Getpid(), child.Process.Pid)
			}
			fmt.Println(good)
		default:
			fmt.Println(strings.ReplaceAll(action, "ID", fmt.Sprint(request.Question.ID)))
		}
	}
}

// A fakeBot is a Program that runs runFakeBot, and keeps its standard error.
type fakeBot struct {
	*external.Program
	stderr bytes.Buffer
	asked  int
}

func newFakeBot(t *testing.T, actions ...string) *fakeBot {
	t.Helper()
	self, _ := os.Executable()
	command := external.Command{Words: append([]string{self, "bot"}, actions...)}
	b := &fakeBot{Program: &external.Program{Start: command.Start, MoveTime: time.Minute}}
	b.Stderr = &b.stderr
	t.Cleanup(func() { b.Close() })
	return b
}

// ask puts the next question to the bot, and returns the gestures that it answers, such as "SW".
func (b *fakeBot) ask(ctx context.Context) (string, error) {
	var view duel.View
	_ = view.Apply(duel.Started{You: 1, Seats: []duel.Seat{{Name: "Ann"}, {Name: "BBB"}}})
	b.asked++
	a, err := b.Answer(ctx, &view, duel.Question{ID: b.asked, Ask: duel.AskGestures{}})
	return a.Gestures.Left.String() + a.Gestures.Right.String(), err
}

// expect asks the next question, and stops the test unless the bot answers with those gestures.
func (b *fakeBot) expect(t *testing.T, want string) {
	t.Helper()
	if got, err := b.ask(t.Context()); got != want || err != nil {
		t.Fatalf("question %d: %s and %v, not %s", b.asked, got, err, want)
	}
}

func TestAProgramIsToldTheViewAndTheLegalAnswers(t *testing.T) {
	b := newFakeBot(t, "describe", "padded")
	b.expect(t, "SW")
	b.expect(t, "SW")
	if bad := b.Close(); bad != (bot.BadAnswers{}) || b.stderr.String() != "64 BBB 60\n" {
		t.Errorf("%+v, and the log has %q", bad, &b.stderr)
	}
}

func TestABadAnswerBecomesTheUsualOneAndIsCounted(t *testing.T) {
	for action, want := range map[string]string{
		"hello":                    "garbled: hello is not of the form",
		"\x1b[2J":                  "garbled: [2J is not",
		`{"gestures": {}}`:         `not of the form {"id": 1,`,
		`{"id": 7, "answer": {}}`:  "garbled: it answered with the id 7, but the question's id was 1",
		`{"id": ID}`:               "garbled",
		"endless":                  "garbled: its line is over",
		`{"id": ID, "answer": 12}`: `illegal: "answer" cannot hold this number`,
		`{"id": ID, "answer": {"gestures": ["S", "D"]}}`:    `illegal: "gestures" cannot hold this array`,
		`{"id": ID, "answer": {"gestures": {"left": "X"}}}`: `illegal: "X" is not a gesture`,
		`{"id": ID, "answer": {"gestures": {"left": "?"}}}`: "illegal: ? is not a gesture that a hand can make",
		`{"id": ID, "answer": {"gestures": {"lft": "S"}}}`:  `illegal: json: unknown field "lft"`,
		`{"id": ID, "answer": {"hand": "left"}}`:            `illegal: this question takes only "gestures"`,
	} {
		b := newFakeBot(t, action, "good")
		b.expect(t, "--")
		b.expect(t, "SW")
		bad := b.Close()
		kind := strings.TrimPrefix(bad.Summary(), "1 ")
		if log := b.stderr.String(); !strings.Contains(log, want) || !strings.Contains(log, "was "+kind) {
			t.Errorf("%q: %v, and the log has %q", action, bad, &b.stderr)
		}
	}
}

func TestALateAnswerIsNotTakenForTheNext(t *testing.T) {
	b := newFakeBot(t, "good", "late", `{"id": ID, "answer": {"gestures": {"left": "D"}}}`)
	b.expect(t, "SW")
	b.MoveTime = 20 * time.Millisecond
	b.expect(t, "--")
	b.MoveTime = time.Minute
	b.expect(t, "D-")
	if bad := b.Close(); bad != (bot.BadAnswers{Late: 1}) {
		t.Errorf("the bad answers are %v", bad)
	}
}

func TestAProgramThatRepeatsAnOldIDIsToldSo(t *testing.T) {
	b := newFakeBot(t, append([]string{"good"}, slices.Repeat([]string{`{"id": 1, "answer": {}}`}, 1000)...)...)
	b.expect(t, "SW")
	b.MoveTime = 100 * time.Millisecond
	const want = "it answered with the id 1, but the question's id was "
	process.Eventually(t, "an answer to come in time", func() bool {
		b.expect(t, "--")
		return strings.Contains(b.stderr.String(), want)
	})
}

func TestAProgramThatNeverReadsIsOnlyLate(t *testing.T) {
	b := newFakeBot(t, "good", "sleep")
	b.expect(t, "SW")
	b.MoveTime = time.Millisecond
	for range 100 { // That is far more than a pipe holds.
		b.expect(t, "--")
	}
	if bad := b.Close(); bad.Late != 100 {
		t.Errorf("the bad answers are %v", bad)
	}
}

func TestACrashIsAnErrorAndItsStderrIsKept(t *testing.T) {
	b := newFakeBot(t, "crash")
	const want = "my last words\nspellcast: in turn 0, the program ended in mid-duel (exit status 3)\n"
	if _, err := b.ask(t.Context()); err == nil || b.stderr.String() != want {
		t.Errorf("%v, and the log has %q", err, &b.stderr)
	}
}

func TestStderrIsBounded(t *testing.T) {
	b := newFakeBot(t, "noisy")
	b.expect(t, "SW")
	b.Close()
	log := b.stderr.String()
	if len(log) > external.MaxStderr+100 || !strings.HasSuffix(log, "[2097152 more bytes were dropped]\n") {
		t.Errorf("%d bytes were kept", len(log))
	}
}

func TestTheContextEndsAWait(t *testing.T) {
	b := newFakeBot(t, "sleep")
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if _, err := b.ask(ctx); err == nil || b.Close() != (bot.BadAnswers{}) {
		t.Errorf("%v, with %v", err, b.Close())
	}
}

func TestCommandsAreSplitAndNothingIsExpanded(t *testing.T) {
	for text, want := range map[string][]string{
		` python3   bot.py `:                   {"python3", "bot.py"},
		`"C:\My Bots\b.exe" --name='A "B"' ""`: {`C:\My Bots\b.exe`, `--name=A "B"`, ""},
		"echo $HOME; `x` * | y":                {"echo", "$HOME;", "`x`", "*", "|", "y"},
	} {
		if c, err := external.ParseCommand(text, ""); err != nil || !slices.Equal(c.Words, want) {
			t.Errorf("%s gives %q and %v", text, c.Words, err)
		}
	}
}

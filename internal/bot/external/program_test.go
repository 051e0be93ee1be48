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
)

// With "bot" and a list of deeds as its arguments, the test program is a bot that does one for each question.
func TestMain(m *testing.M) {
	if len(os.Args) < 2 || os.Args[1] != "bot" {
		os.Exit(m.Run())
	}
	in := bufio.NewReader(os.Stdin)
	for _, deed := range os.Args[2:] {
		if deed == "sleep" {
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
		switch deed {
		case "good":
			fmt.Println(good)
		case "dressed":
			fmt.Print("\r\n\ufeff", good, "\r\n")
		case "tell":
			fmt.Fprintln(os.Stderr, len(request.Legal), request.View.Beings[1].Name, request.Question.Seconds)
			fmt.Println(good)
		case "late": // it answers only when the next question comes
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
			child.Stdout, child.SysProcAttr = os.Stdout, escaping()
			if child.Start() == nil {
				fmt.Fprintln(os.Stderr, os.Getpid(), child.Process.Pid)
			}
			fmt.Println(good)
		default:
			fmt.Println(strings.ReplaceAll(deed, "ID", fmt.Sprint(request.Question.ID)))
		}
	}
}

type trial struct {
	*external.Program
	stderr bytes.Buffer
	asked  int
}

func begin(t *testing.T, deeds ...string) *trial {
	t.Helper()
	self, _ := os.Executable()
	tr := &trial{Program: &external.Program{Command: external.Command{Words: append([]string{self, "bot"}, deeds...)}, MoveTime: time.Minute}}
	tr.Stderr = &tr.stderr
	t.Cleanup(func() { tr.Close() })
	return tr
}

// ask returns the gestures that it gives, such as "SW".
func (tr *trial) ask(ctx context.Context) (string, error) {
	var view duel.View
	_ = view.Apply(duel.Started{You: 1, Seats: []duel.Seat{{Name: "Ann"}, {Name: "BBB"}}})
	tr.asked++
	a, err := tr.Answer(ctx, &view, duel.Question{ID: tr.asked, Ask: duel.AskGestures{}})
	return a.Gestures.Left.String() + a.Gestures.Right.String(), err
}

func (tr *trial) expect(t *testing.T, want string) {
	t.Helper()
	if got, err := tr.ask(t.Context()); got != want || err != nil {
		t.Fatalf("question %d: %s and %v, not %s", tr.asked, got, err, want)
	}
}

func TestItIsToldTheViewAndTheLegalAnswers(t *testing.T) {
	tr := begin(t, "tell", "dressed")
	tr.expect(t, "SW")
	tr.expect(t, "SW")
	if tally := tr.Close(); tally != (bot.BadAnswers{}) || tr.stderr.String() != "64 BBB 60\n" {
		t.Errorf("%+v, and it says %q", tally, &tr.stderr)
	}
}

func TestABadAnswerBecomesTheUsualOneAndIsCounted(t *testing.T) {
	for deed, want := range map[string]string{
		"hello":                    "garbled: hello is not of the form",
		"\x1b[2J":                  "garbled: [2J is not",
		`{"gestures": {}}`:         `not of the form {"id": 1,`,
		`{"id": 7, "answer": {}}`:  "garbled",
		`{"id": ID}`:               "garbled",
		"endless":                  "garbled: its line is over",
		`{"id": ID, "answer": 12}`: "illegal",
		`{"id": ID, "answer": {"gestures": {"left": "X"}}}`: `illegal: "X" is not a gesture`,
		`{"id": ID, "answer": {"gestures": {"left": "?"}}}`: "illegal: ? is not a gesture that a hand can make",
		`{"id": ID, "answer": {"gestures": {"lft": "S"}}}`:  `illegal: json: unknown field "lft"`,
		`{"id": ID, "answer": {"hand": "left"}}`:            `illegal: this question takes only "gestures"`,
	} {
		tr := begin(t, deed, "good")
		tr.expect(t, "--")
		tr.expect(t, "SW")
		tally := tr.Close()
		if kind, _ := strings.CutPrefix(tally.Summary(), "1 "); !strings.Contains(tr.stderr.String(), want) || !strings.Contains(tr.stderr.String(), "was "+kind) {
			t.Errorf("%q: %v, and the log has %q", deed, tally, &tr.stderr)
		}
	}
}

func TestALateAnswerIsNotTakenForTheNext(t *testing.T) {
	tr := begin(t, "good", "late", `{"id": ID, "answer": {"gestures": {"left": "D"}}}`)
	tr.expect(t, "SW")
	tr.MoveTime = 20 * time.Millisecond
	tr.expect(t, "--")
	tr.MoveTime = time.Minute
	if tr.expect(t, "D-"); tr.Close() != (bot.BadAnswers{Late: 1}) {
		t.Errorf("the tally is %v", tr.Close())
	}
}

func TestOneThatNeverReadsIsOnlyLate(t *testing.T) {
	tr := begin(t, "good", "sleep")
	tr.expect(t, "SW")
	tr.MoveTime = time.Millisecond
	for range 100 { // far more than a pipe holds
		tr.expect(t, "--")
	}
	if tally := tr.Close(); tally.Late != 100 {
		t.Errorf("the tally is %v", tally)
	}
}

func TestACrashIsAnErrorAndItsLastWordsAreKept(t *testing.T) {
	tr := begin(t, "crash")
	if _, err := tr.ask(t.Context()); err == nil || tr.stderr.String() != "my last words\nspellcast: in turn 0, the program ended in mid-duel (exit status 3)\n" {
		t.Errorf("%v, and the log has %q", err, &tr.stderr)
	}
}

func TestStderrIsBounded(t *testing.T) {
	tr := begin(t, "noisy")
	tr.expect(t, "SW")
	if tr.Close(); tr.stderr.Len() > external.MaxStderr+100 || !strings.HasSuffix(tr.stderr.String(), "[2097152 more bytes were dropped]\n") {
		t.Errorf("%d bytes were kept", tr.stderr.Len())
	}
}

func TestTheContextEndsAWait(t *testing.T) {
	tr := begin(t, "sleep")
	ctx, stop := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer stop()
	if _, err := tr.ask(ctx); err == nil || tr.Close() != (bot.BadAnswers{}) {
		t.Errorf("%v, with %v", err, tr.Close())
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

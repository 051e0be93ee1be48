package botkit_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"spellcast/internal/bot"
	"spellcast/internal/bot/external"
	"spellcast/internal/bot/tournament"
)

const lookaheadDir = "../examples/lookahead"

func TestTheLookaheadExampleBeatsTheApprentice(t *testing.T) {
	program := filepath.Join(t.TempDir(), "lookahead.exe")
	build := exec.CommandContext(t.Context(), "go", "build", "-o", program, lookaheadDir)
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	lookahead, err := external.NewSpec("Lookahead", `"`+program+`"`, "")
	if err != nil {
		t.Fatal(err)
	}
	apprentice, err := bot.ParseLevel("apprentice")
	if err != nil {
		t.Fatal(err)
	}
	score, err := tournament.Match(t.Context(), "", lookahead, apprentice, 40, 1)
	if err != nil || score.Share < 0.8 {
		t.Errorf("the score is %s, and the error is %v", score.Percent(), err)
	}
}

func TestTheLookaheadExampleHasUnder100Lines(t *testing.T) {
	source, err := os.ReadFile(filepath.Join(lookaheadDir, "main.go"))
	if lines := bytes.Count(source, []byte("\n")); err != nil || lines >= 100 {
		t.Errorf("it has %d lines, and the error is %v", lines, err)
	}
}

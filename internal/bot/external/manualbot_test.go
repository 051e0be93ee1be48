package external_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/bot/external"
	"spellcast/internal/bot/tournament"
)

func TestTheManualsPythonBotSimulatesAndPlays(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("there is no python3")
	}
	page, err := os.ReadFile("../../../docs/bots.md")
	if err != nil {
		t.Fatal(err)
	}
	_, rest, _ := strings.Cut(string(page), "```python")
	source, _, _ := strings.Cut(rest, "```")
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "bot.py"), []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	python, err := external.NewSpec("Python", "python3 bot.py", dir)
	if err != nil {
		t.Fatal(err)
	}
	apprentice, err := bot.ParseLevel("apprentice")
	if err != nil {
		t.Fatal(err)
	}
	for _, rules := range []duel.Rules{"", "warlocks"} {
		// A crash or a bad answer is an error.
		if _, err := tournament.Match(t.Context(), rules, python, apprentice, 2, 1); err != nil {
			t.Errorf("under the rules %q: %v", rules, err)
		}
	}
}

package external_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"spellcast/internal/bot/external"
)

func TestAProgramInTheFolderIsRefusedWithWhatToType(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("mine.exe", nil, 0o700); err != nil {
		t.Fatal(err)
	}
	find := func(text string) error {
		_, err := external.Command{Words: []string{text}}.Find()
		return err
	}
	explicit := filepath.FromSlash("./mine.exe")
	if err := find("mine.exe"); err == nil || !strings.HasSuffix(err.Error(), "write "+explicit) {
		t.Errorf("the bare name gives %v", err)
	}
	if err := find(explicit); err != nil {
		t.Errorf("the advice gives %v", err)
	}
	if err := find("other.exe"); !errors.Is(err, exec.ErrNotFound) {
		t.Errorf("a missing program gives %v", err)
	}
}

func TestSpecsAreReadOrRefusedWithTheCause(t *testing.T) {
	// Each value is the name of the spec, or a part of the error.
	for text, want := range map[string]string{
		" ArchMage ":        "Archmage",
		"archmage:500":      "Archmage 500",
		"My bot=prog --x=1": "My bot",
		"sorcerer":          "wizard, archmage; a program is written as NAME=COMMAND",
		"adept:5":           "no bot level",
		"archmage:0":        "from 1 to",
		"archmage:2000000":  "from 1 to",
		"=prog":             "a name cannot be empty",
		"a=":                "the command is empty",
		`a=prog "x`:         "never closes",
	} {
		spec, err := external.ParseBot(text, "")
		if err == nil && spec.Name != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %q and %v, not %q", text, spec.Name, err, want)
		}
	}
}

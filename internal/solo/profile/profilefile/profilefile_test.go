package profilefile_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/solo/profile"
	"spellcast/internal/solo/profile/profilefile"
)

const (
	// writerHomeVariable makes the test binary a process that casts Missiles into the profile of that home directory.
	writerHomeVariable = "SPELLCAST_TEST_PROFILE_HOME"
	castsPerWriter     = 15
)

func castMissile(p *profile.Profile) { p.AddCast(duel.Missile) }

func TestMain(m *testing.M) {
	home := os.Getenv(writerHomeVariable)
	if home == "" {
		os.Exit(m.Run())
	}
	file, _, _ := profilefile.Load(home)
	for range castsPerWriter {
		_, _ = file.Update(castMissile) // Close tries again whatever has failed.
	}
	if file.Close() != nil {
		os.Exit(1)
	}
}

// homeWith returns a home directory whose profile has those contents, and the profile's path.
func homeWith(t *testing.T, contents string) (home, path string) {
	t.Helper()
	home = t.TempDir()
	path = filepath.Join(home, "profile.json")
	writeFile(t, path, contents)
	return home, path
}

func writeFile(t *testing.T, path, contents string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(contents), 0o600); err != nil {
		t.Fatal(err)
	}
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func storedMissiles(home string) int {
	_, stored, _ := profilefile.Load(home)
	return stored.Casts(duel.Missile)
}

func TestSeveralProcessesLoseNoChange(t *testing.T) {
	const writers = 4
	home := filepath.Join(t.TempDir(), "new")
	var commands []*exec.Cmd
	for range writers {
		command := exec.CommandContext(t.Context(), os.Args[0])
		command.Env = append(os.Environ(), writerHomeVariable+"="+home)
		if err := command.Start(); err != nil {
			t.Fatal(err)
		}
		commands = append(commands, command)
	}
	for _, command := range commands {
		if err := command.Wait(); err != nil {
			t.Error(err)
		}
	}
	if got := storedMissiles(home); got != writers*castsPerWriter {
		t.Errorf("the profile has %d casts, want %d", got, writers*castsPerWriter)
	}
}

func TestFormatOneIsReadAndWrittenWhole(t *testing.T) {
	original := readFile(t, filepath.Join("testdata", "format-1.json"))
	for name, contents := range map[string]string{
		"clean":           original,
		"CRLF with a BOM": "\uFEFF" + strings.ReplaceAll(original, "\n", "\r\n"),
	} {
		home, path := homeWith(t, contents)
		file, _, notice := profilefile.Load(home)
		if _, err := file.Update(func(*profile.Profile) {}); err != nil || notice != "" {
			t.Fatalf("%s: the error is %v, and the notice %q", name, err, notice)
		}
		if got := readFile(t, path); got != original {
			t.Errorf("%s: the file has become:\n%s", name, got)
		}
	}
}

func TestADamagedFileIsSetAsideAndSalvaged(t *testing.T) {
	checkSalvage(t, `{"format": 1, "figure": 7, "spells": {"missile": 3}}`)
	checkSalvage(t, `{"format": 1, "spells": {"missile": 3}, "counted": ["17986`)
	checkSalvage(t, `{"format": 1, "spells": {"missile": 3} "figure": "druid"}`)
}

// checkSalvage loads a damaged profile in which three casts of Missile can still be read.
func checkSalvage(t *testing.T, damaged string) {
	t.Helper()
	home, path := homeWith(t, damaged)
	_, loaded, notice := profilefile.Load(home)
	if !strings.Contains(notice, "damaged") || !strings.Contains(notice, path+".damaged") {
		t.Errorf("the notice is %q", notice)
	}
	if got := readFile(t, path+".damaged"); got != damaged {
		t.Errorf("the file that was set aside holds %q", got)
	}
	if loaded.Casts(duel.Missile) != 3 || storedMissiles(home) != 3 {
		t.Errorf("the valid values are lost: %+v", loaded)
	}
}

func TestANewerFileIsReadButNeverChanged(t *testing.T) {
	const newer = `{"format": 2, "spells": {"missile": 3}, "pets": ["owl"]}`
	home, path := homeWith(t, newer)
	file, _, notice := profilefile.Load(home)
	updated, err := file.Update(castMissile)
	if !strings.Contains(notice, "newer") || err == nil || file.Close() == nil {
		t.Errorf("the notice is %q, and the error %v", notice, err)
	}
	if updated.Casts(duel.Missile) != 4 || readFile(t, path) != newer {
		t.Errorf("the window has %+v, and the file %s", updated, readFile(t, path))
	}
}

func TestAChangeThatCannotBeSavedIsSavedLaterAndOnlyOnce(t *testing.T) {
	const valid = `{"format": 1, "spells": {"missile": 3}}`
	home, path := homeWith(t, valid)
	file, _, _ := profilefile.Load(home)

	writeFile(t, path, "half an edit")
	for want := 4; want <= 5; want++ {
		updated, err := file.Update(castMissile)
		if err == nil || !strings.Contains(err.Error(), path) || updated.Casts(duel.Missile) != want {
			t.Fatalf("the error is %v, and the window has %+v", err, updated)
		}
	}
	if got := readFile(t, path); got != "half an edit" {
		t.Fatalf("the unreadable file has become %q", got)
	}

	writeFile(t, path, valid)
	if err := file.Close(); err != nil || storedMissiles(home) != 5 {
		t.Errorf("the error is %v, and the file has %d casts, want 5", err, storedMissiles(home))
	}
}

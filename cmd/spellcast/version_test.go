package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// scripts/try-packages checks the versions that come from git: of a clone, clean and changed, and of an archive.
func TestVersion(t *testing.T) {
	for flags, want := range map[string]string{
		"-s -w":                            "spellcast version unknown (built from source, with no commit recorded)\n",
		"-s -w -X main.release=v1.2.3-rc1": "spellcast version v1.2.3-rc1\n",
	} {
		program := filepath.Join(t.TempDir(), "spellcast.exe")
		build := exec.Command("go", "build", "-buildvcs=false", "-ldflags", flags, "-o", program, ".")
		build.Env = append(os.Environ(), "CGO_ENABLED=0")
		if out, err := build.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		if out, err := exec.Command(program, "--version").Output(); err != nil || string(out) != want {
			t.Errorf("linked with %s, it says %q (%v)", flags, out, err)
		}
	}
}

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// The versions that come from git are checked by scripts/try-packages: those of a clean clone, a changed clone and an
// archive.
func TestVersion(t *testing.T) {
	for ldflags, want := range map[string]string{
		"-s -w":                            "spellcast version unknown (built from source, with no commit recorded)\n",
		"-s -w -X main.release=v1.2.3-rc1": "spellcast version v1.2.3-rc1\n",
	} {
		program := filepath.Join(t.TempDir(), "spellcast.exe")
		build := exec.Command("go", "build", "-buildvcs=false", "-ldflags", ldflags, "-o", program, ".")
		build.Env = append(os.Environ(), "CGO_ENABLED=0")
		if out, err := build.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		if out, err := exec.Command(program, "--version").Output(); err != nil || string(out) != want {
			t.Errorf("linked with %s, the program says %q (%v)", ldflags, out, err)
		}
	}
}

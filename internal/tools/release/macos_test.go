//go:build unix

package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"spellcast/internal/tools/gocmd"
)

func TestTheMacArchiveHoldsOneProgramWhichItsScriptRuns(t *testing.T) {
	program := []byte("#!/bin/sh\nprintf '%s|' \"$PWD\" \"$@\"\n")
	files, err := macOSFiles(program, "v1", testNotices)
	must(t, err)
	root := t.TempDir()
	copies := 0
	for _, f := range underDir("my downloads", files) {
		if path := filepath.Join(root, f.path); f.mode.IsDir() {
			must(t, os.Mkdir(path, f.mode))
		} else {
			must(t, os.WriteFile(path, f.data, f.mode))
		}
		if bytes.Equal(f.data, program) {
			copies++
		}
	}
	if copies != 1 {
		t.Errorf("the archive holds %d copies of the program", copies)
	}

	expectRun := func(script string) {
		t.Helper()
		cmd := exec.Command(script, "replay", "my first.duel")
		cmd.Dir = root
		cmd.Env = append(cmd.Environ(), "HOME="+root)
		got, err := gocmd.Output(cmd)
		must(t, err)
		if want := root + "|replay|my first.duel|"; got != want {
			t.Errorf("%s gave the program %q, not %q", script, got, want)
		}
	}
	script := filepath.Join(root, "my downloads", "spellcast")
	expectRun(script)

	link := filepath.Join(root, "link")
	must(t, os.Symlink(script, link))
	expectRun(link)

	applications := filepath.Join(root, "Applications")
	must(t, os.Mkdir(applications, 0o755))
	const bundle = "Spellcast.app"
	must(t, os.Rename(filepath.Join(root, "my downloads", bundle), filepath.Join(applications, bundle)))
	expectRun(script)
}

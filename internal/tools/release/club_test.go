package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"spellcast/internal/tools/gocmd"
)

func TestEveryArchiveHasTheClubUnlessItIsLimited(t *testing.T) {
	targets, err := parseTargets(nil)
	must(t, err)
	for _, target := range targets {
		isProgram := func(f file) bool { return string(f.data) == "the club" && f.mode == 0o755 }
		if target.omitsClub || !slices.ContainsFunc(target.system.clubFiles([]byte("the club")), isProgram) {
			t.Errorf("%s has no club", target)
		}
	}
	must(t, limitClub(targets, "linux/arm64"))
	targets = slices.DeleteFunc(targets, func(t target) bool { return t.omitsClub })
	if len(targets) != 1 || targets[0].String() != "linux/arm64" {
		t.Errorf("the club is built for %v", targets)
	}
}

func TestTheClubsScriptForMacOSRunsTheClub(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the script needs a shell")
	}
	root := t.TempDir()
	for _, f := range macOSClubFiles([]byte("#!/bin/sh\necho club \"$@\"\n")) {
		path := filepath.Join(root, f.path)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, f.data, f.mode))
	}
	out, err := gocmd.Output(exec.Command(filepath.Join(root, "spellcast-club"), "invite"))
	if err != nil || strings.TrimSpace(out) != "club invite" {
		t.Errorf("the script printed %q: %v", out, err)
	}
}

package main

import (
	"bytes"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"spellcast/internal/testutil/process"
)

func TestMakingATheme(t *testing.T) {
	home := t.TempDir()
	workDir := t.TempDir()
	runTheme := func(args ...string) (stdout string, code int) {
		cmd := process.CommandIn(t, home, append([]string{"theme"}, args...)...)
		cmd.Dir = workDir
		out, _ := cmd.Output()
		return strings.TrimSpace(string(out)), cmd.ProcessState.ExitCode()
	}
	themeDir, _ := runTheme("new", "mine")
	if out, code := runTheme("check", "mine"); out != "mine loads." || code != 0 {
		t.Errorf("exit %d: %s", code, out)
	}

	ogre := filepath.Join(themeDir, "ogre.svg")
	writeFile(t, ogre, `<svg viewBox="0 0 2 2"><circle r="2"/></svg>`)
	if out, code := runTheme("check", "mine"); !strings.HasPrefix(out, "note:  ogre.svg: it can hardly") || code != 0 {
		t.Errorf("exit %d: %s", code, out)
	}

	writeFile(t, ogre, `<svg viewBox="0 0 2 2"><circle r="2" fill="currentColor"/></svg>`)
	writeFile(t, filepath.Join(themeDir, "gobiln.png"), "")
	const wantProblem = "error: gobiln.png: nothing has that name. Did you mean goblin.png?"
	if out, code := runTheme("check", themeDir); out != wantProblem || code != 1 {
		t.Errorf("exit %d: %s", code, out)
	}
	list, _ := runTheme("list")
	if !strings.Contains(list, "High contrast") || !strings.Contains(list, "mine (1 problem)") {
		t.Error(list)
	}

	runTheme("preview", "mine")
	data, _ := os.ReadFile(filepath.Join(workDir, "mine-preview.png"))
	if config, err := png.DecodeConfig(bytes.NewReader(data)); err != nil || config.Height < 1000 {
		t.Error(config, err)
	}
}

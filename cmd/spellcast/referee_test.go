package main

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestReferee(t *testing.T) {
	good := filepath.Join(t.TempDir(), "good.duel")
	writeFile(t, good, "wizards Ann Bob\nK- | PP\n")
	bad := filepath.Join(t.TempDir(), "bad.duel")
	writeFile(t, bad, "wizards Ann Bob\nK- | --\nexpect Bob.hp=15\n")

	for _, want := range []struct {
		args           []string
		stdout, stderr string
		code           int
	}{
		{args: []string{good}, stdout: "  Ann's knife breaks on Bob's Shield.\n"},
		{args: []string{good, "--json"}, stdout: `"winners":["Ann"]`},
		{
			args:   []string{bad, good},
			stdout: "FAIL " + bad + "\nok   " + good + ": 1 turn, winner=Ann\n",
			stderr: bad + ":3: Bob.hp is 14, not 15\n",
			code:   1,
		},
	} {
		stdout, stderr, code := run(t, append([]string{"referee"}, want.args...)...)
		if !strings.Contains(stdout, want.stdout) || stderr != want.stderr || code != want.code {
			t.Errorf("%v: exit %d\n%s%s", want.args, code, stdout, stderr)
		}
	}
}

func TestARecordBecomesAScriptWithTheSameEnd(t *testing.T) {
	const saved = "../../internal/game/match/testdata/format-1.jsonl"
	text, stderr, code := run(t, "replay", saved, "--script")
	if code != 0 {
		t.Fatalf("exit %d\n%s", code, stderr)
	}
	script := filepath.Join(t.TempDir(), "saved.duel")
	writeFile(t, script, text)

	// A script has no first line with the date, and writes the spaces in names as underscores.
	transcript, _, _ := run(t, "replay", saved, "--text")
	_, want, _ := strings.Cut(transcript, "\n")
	for _, args := range [][]string{{"referee", script, "--seed", "5"}, {"replay", script, "--text"}} {
		if got, stderr, code := run(t, args...); code != 0 || strings.ReplaceAll(got, "_", " ") != want {
			t.Errorf("%v: exit %d\n%s%s", args, code, got, stderr)
		}
	}
}

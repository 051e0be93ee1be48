package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestWildcardsAreExpandedAsWindowsReadsThem(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.Mkdir("old [1]", 0o700); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"a.duel", "b.DUEL", "c.txt", "old [1]/d [2].duel"} {
		writeFile(t, name, "")
	}
	for args, want := range map[string]string{
		"*.duel":                "a.duel|b.DUEL",
		"c.txt|?.duel|missing":  "c.txt|a.duel|b.DUEL|missing",
		"old [1]/*[2].duel":     "old [1]/d [2].duel",
		"*/*.duel":              "old [1]/d [2].duel",
		"a.duel|nowhere/*.duel": "no file matches nowhere/*.duel",
	} {
		paths, err := expandWildcards(strings.Split(args, "|"))
		got := filepath.ToSlash(strings.Join(paths, "|"))
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", args, got, want)
		}
	}
}

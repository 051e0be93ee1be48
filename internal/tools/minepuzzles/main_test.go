package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"spellcast/internal/solo/puzzle"
)

func TestTheBuiltInPuzzlesAreManyAndVaried(t *testing.T) {
	const minPuzzles, minPerGoal, minPerTheme, minPerDifficulty = 200, 20, 8, 20
	all, err := loadFolder("../../../assets/puzzles")
	if err != nil {
		t.Fatal(err)
	}
	counts := newCensus()
	for i, g := range all {
		counts.add(g)
		if theme := themeOf(g.idea); g.Theme != theme {
			t.Errorf("puzzle %s has the theme %s, but its solution has %s", g.ID, g.Theme, theme)
		}
		for _, earlier := range all[:i] {
			if g.idea.isNearDuplicateOf(earlier.idea) {
				t.Errorf("puzzles %s and %s are near-duplicates: %v", earlier.ID, g.ID, g.idea)
			}
		}
	}
	if len(all) < minPuzzles {
		t.Errorf("there are only %d puzzles", len(all))
	}
	expectAtLeast(t, minPerGoal, puzzle.Goals(), counts.goals)
	expectAtLeast(t, minPerTheme, puzzle.Themes(), counts.themes)
	expectAtLeast(t, minPerDifficulty, puzzle.Difficulties(), counts.difficulties)
}

func expectAtLeast[T comparable](t *testing.T, least int, traits []T, counts map[T]int) {
	t.Helper()
	for _, trait := range traits {
		if counts[trait] < least {
			t.Errorf("only %d puzzles have %v", counts[trait], trait)
		}
	}
}

func TestAddingKeepsTheOldPuzzlesAndRepeatsNone(t *testing.T) {
	folder := t.TempDir()
	candidates := filepath.Join(t.TempDir(), "candidates.jsonl")
	mustRun := func(args ...string) []graded {
		t.Helper()
		args = append(args, "--candidates", candidates, "--folder", folder)
		if err := run(t.Context(), args, io.Discard); err != nil {
			t.Fatal(err)
		}
		all, err := loadFolder(folder)
		if err != nil {
			t.Fatal(err)
		}
		return all
	}
	if all := mustRun("--duels", "8", "--sets", "1000", "--add", "1"); len(all) != 1 {
		t.Fatalf("there are %d puzzles", len(all))
	}
	path := filepath.Join(folder, "001.duel")
	before, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	count := len(mustRun("--add", "100"))
	if after, err := os.ReadFile(path); err != nil || string(after) != string(before) || count < 2 {
		t.Errorf("with %d puzzles, the first has become %q: %v", count, after, err)
	}
	if again := len(mustRun("--add", "100")); again != count {
		t.Errorf("the same candidates took the puzzles from %d to %d", count, again)
	}
}

func TestBadArgumentsAreNamed(t *testing.T) {
	broken := filepath.Join(t.TempDir(), "broken.jsonl")
	if err := os.WriteFile(broken, []byte("{"), 0o600); err != nil {
		t.Fatal(err)
	}
	for want, args := range map[string][]string{
		"--candidates must":         {"--add", "1"},
		"must be positive":          {"--candidates", broken},
		"unexpected argument":       {"extra"},
		"broken.jsonl, candidate 1": {"--candidates", broken, "--add", "1", "--folder", t.TempDir()},
	} {
		if err := run(t.Context(), args, io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", args, err, want)
		}
	}
}

package spellcast_test

import (
	"go/build"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const modulePrefix = "spellcast/"

// layers lists the groups of packages from the bottom up. A package may import its own group, and groups in lower
// layers. A group is a directory with everything beneath it.
var layers = [][]string{
	{"duel", "assets", "internal/sys"},
	{"internal/media"},
	{"internal/game", "internal/settings", "themes"},
	{"botkit"},
	{"internal/net", "internal/bot", "sound"},
	{"netclient"},
	{"internal/solo", "internal/local", "internal/club"},
	{"ui"},
	{"cmd", "examples"},
}

// supportGroups hold code for tests and for developers. They may import anything, and the game never imports them.
var supportGroups = []string{"internal/testutil", "internal/tools", "internal/compat", "ui/internal/tools"}

// isUnder reports whether an import path is one of those paths, or lies beneath one of them.
func isUnder(path string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool {
		return path == root || strings.HasPrefix(path, root+"/")
	})
}

// groupOf returns the group of one of our packages and the index of its layer, which is -1 if it has no group.
func groupOf(pkg string) (group string, layer int) {
	for layer, groups := range layers {
		for _, group := range groups {
			if isUnder(pkg, group) {
				return group, layer
			}
		}
	}
	return "", -1
}

// An importGraph maps the directory of each of our packages to the import paths of its code, without its tests.
type importGraph map[string][]string

func loadImportGraph(t *testing.T) importGraph {
	t.Helper()
	graph := importGraph{}
	err := filepath.WalkDir(".", func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if (dir != "." && strings.HasPrefix(entry.Name(), ".")) || entry.Name() == "testdata" {
			return fs.SkipDir
		}
		if pkg, err := build.ImportDir(dir, 0); err == nil && len(pkg.GoFiles) > 0 {
			graph[filepath.ToSlash(dir)] = pkg.Imports
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return graph
}

// dependencies returns everything that a package imports, directly or through our other packages.
func (graph importGraph) dependencies(t *testing.T, pkg string) []string {
	t.Helper()
	direct, found := graph[pkg]
	if !found {
		t.Fatalf("there is no package %s", pkg)
	}
	all := slices.Clone(direct)
	for i := 0; i < len(all); i++ { // The list grows as it is read.
		for _, indirect := range graph[strings.TrimPrefix(all[i], modulePrefix)] {
			if !slices.Contains(all, indirect) {
				all = append(all, indirect)
			}
		}
	}
	return all
}

func forbid(t *testing.T, pkg string, imports []string, forbidden ...string) {
	t.Helper()
	for _, imported := range imports {
		if isUnder(imported, forbidden...) {
			t.Errorf("%s must not depend on %s", pkg, imported)
		}
	}
}

func TestGroupsImportOnlyDownwards(t *testing.T) {
	for pkg, imports := range loadImportGraph(t) {
		if isUnder(pkg, supportGroups...) {
			continue
		}
		group, layer := groupOf(pkg)
		if layer < 0 {
			t.Errorf("%s is in no layer", pkg)
		}
		for _, imported := range imports {
			other, isOurs := strings.CutPrefix(imported, modulePrefix)
			if !isOurs {
				continue
			}
			otherGroup, otherLayer := groupOf(other)
			if isUnder(other, supportGroups...) || (otherGroup != group && otherLayer >= layer) {
				t.Errorf("%s must not import %s", pkg, other)
			}
		}
	}
}

func TestOnlyAFewPackagesImportEbitengine(t *testing.T) {
	allowed := []string{"sound", "ui", "ui/internal/render", "ui/internal/fonts", "ui/internal/tools/filmstrip"}
	for pkg, imports := range loadImportGraph(t) {
		if !slices.Contains(allowed, pkg) {
			forbid(t, pkg, imports, "github.com/hajimehoshi/ebiten/v2")
			forbid(t, pkg, imports, "github.com/ebitengine")
		}
	}
}

func TestTheRefereeHasNoClockNoInputAndNoUnseededDice(t *testing.T) {
	const pkg = "internal/game/rules"
	dependencies := loadImportGraph(t).dependencies(t, pkg)
	forbid(t, pkg, dependencies, "time", "net", "os", "crypto/rand")
	if slices.Contains(dependencies, "math/rand") { // The seeded generators of math/rand/v2 are allowed.
		t.Errorf("%s must not depend on math/rand", pkg)
	}
}

func TestTheBoardSeesOnlyThePlayersView(t *testing.T) {
	const pkg = "ui/internal/board"
	forbid(t, pkg, loadImportGraph(t).dependencies(t, pkg), "spellcast/internal/game/rules")
}

func TestWidgetsKnowNothingOfTheGame(t *testing.T) {
	const pkg = "ui/internal/widget"
	forbid(t, pkg, loadImportGraph(t).dependencies(t, pkg), "spellcast/duel", "spellcast/internal/game")
}

// Package app imports every screen, so what holds for its dependencies holds for theirs.
func TestTheScreensReachTheMachineOnlyThroughTheBackend(t *testing.T) {
	const app = "ui/internal/app"
	graph := loadImportGraph(t)
	dependencies := graph.dependencies(t, app)
	forbid(t, app, dependencies,
		"spellcast/internal/net/server",
		"spellcast/internal/local",
		"spellcast/internal/bot/external",
		"spellcast/internal/settings/settingsfile",
		"spellcast/internal/solo/replay/replayfile",
		"spellcast/internal/sys/detach",
		"spellcast/internal/sys/filestore",
		"spellcast/internal/sys/storage",
		"spellcast/ui/internal/backend/desktop",
		"github.com/atotto/clipboard",
		"github.com/gofrs/flock",
		"os/exec",
	)
	// Shared packages such as themes and record also have functions for files, which the screens do not call.
	for _, path := range append(dependencies, modulePrefix+app) {
		if pkg := strings.TrimPrefix(path, modulePrefix); isUnder(pkg, "ui") {
			forbid(t, pkg, graph[pkg], "os", "io/fs", "net", "spellcast/internal/sys/fsutil")
		}
	}
}

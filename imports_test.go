package spellcast_test

import (
	"go/build"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// layers lists the packages from the bottom up. One may import only from layers below its own, or from inside itself.
var layers = [][]string{
	{"duel", "assets", "internal/plain", "internal/address", "internal/apart", "internal/pcm", "internal/svg"},
	{"internal/files", "internal/synth"},
	{"internal/reading", "internal/settings", "themes"},
	{"internal/telling", "internal/sound"},
	{"internal/rules", "internal/wire"},
	{"internal/record"},
	{"internal/match", "internal/search", "internal/program"},
	{"internal/script", "internal/server", "internal/bot", "netclient"},
	{"internal/host", "internal/arena", "internal/past", "internal/lesson"},
	{"ui"},
	{"cmd", "examples", "internal/release"},
}

func within(pkg, tree string) bool { return pkg == tree || strings.HasPrefix(pkg, tree+"/") }

func layerOf(pkg string) (layer int, tree string) {
	for layer, trees := range layers {
		for _, tree := range trees {
			if within(pkg, tree) {
				return layer, tree
			}
		}
	}
	return -1, ""
}

// imports returns what each package imports, outside its tests. Our own lose their "spellcast/" only as keys.
func imports(t *testing.T) map[string][]string {
	t.Helper()
	all := map[string][]string{}
	err := filepath.WalkDir(".", func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if dir != "." && strings.HasPrefix(entry.Name(), ".") || entry.Name() == "testdata" {
			return fs.SkipDir
		}
		if pkg, err := build.ImportDir(dir, 0); err == nil && len(pkg.GoFiles) > 0 {
			all[filepath.ToSlash(dir)] = pkg.Imports
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

// reach returns all that a package imports, itself or through our other packages.
func reach(all map[string][]string, pkg string) []string {
	found := slices.Clone(all[pkg])
	for _, imported := range all[pkg] {
		if ours, ok := strings.CutPrefix(imported, "spellcast/"); ok {
			found = append(found, reach(all, ours)...)
		}
	}
	return found
}

func TestImportsRunOneWay(t *testing.T) {
	forTests := func(pkg string) bool { return within(pkg, "internal/dueltest") || pkg == "ui/internal/desktop" }
	for pkg, imported := range imports(t) {
		layer, tree := layerOf(pkg)
		if forTests(pkg) {
			continue
		} else if layer < 0 {
			t.Errorf("%s has no layer", pkg)
		}
		for _, other := range imported {
			ours, ok := strings.CutPrefix(other, "spellcast/")
			if otherLayer, otherTree := layerOf(ours); ok && (forTests(ours) || otherLayer >= layer && otherTree != tree) {
				t.Errorf("%s imports %s", pkg, ours)
			}
			if strings.Contains(other, "ebiten") && !slices.Contains([]string{"internal/sound", "ui", "ui/internal/paint", "ui/internal/fonts"}, pkg) {
				t.Errorf("%s imports Ebitengine", pkg)
			}
		}
	}
}

func TestWhatPackagesMustNotKnow(t *testing.T) {
	all, world := imports(t), []string{"time", "net", "os", "math/rand", "crypto/rand"}
	for pkg, forbidden := range map[string][]string{
		"internal/rules":    world, // and so duel and reading, which it imports
		"internal/bot":      {"spellcast/internal/server"},
		"ui/internal/board": {"spellcast/internal/rules", "spellcast/internal/server"},
	} {
		reached := reach(all, pkg)
		if len(reached) == 0 {
			t.Errorf("%s was not found", pkg)
		}
		for _, other := range forbidden {
			if slices.Contains(reached, other) {
				t.Errorf("%s depends on %s", pkg, other)
			}
		}
	}
}

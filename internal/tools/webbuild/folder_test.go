package webbuild_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestEveryFileThatThePageLoadsIsNamedByItsHash(t *testing.T) {
	site := tinySite(t)
	page := site[len(site)-1]
	for _, f := range site[:len(site)-1] {
		if f.Name == "NOTICES.txt" {
			continue
		}
		sum := sha256.Sum256(f.Data)
		if !strings.Contains(f.Name, fmt.Sprintf("-%x.", sum[:8])) {
			t.Errorf("%s has the hash %x", f.Name, sum)
		}
		if !strings.Contains(string(page.Data), `"`+f.Name+`"`) {
			t.Errorf("%s has no relative link to %s", page.Name, f.Name)
		}
	}
}

func TestABuildHasTheNoticesOfItsLibrariesAndFonts(t *testing.T) {
	dir := t.TempDir()
	if err := tinySite(t).Write(dir); err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(filepath.Join(dir, "NOTICES.txt"))
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"\nGo go1", "\ngithub.com/hajimehoshi/ebiten/v2 v2", "Bigelow & Holmes"} {
		if !strings.Contains(string(text), want) {
			t.Errorf("the notices lack %q", want)
		}
	}
}

func TestABuildReplacesOnlyAnEarlierBuild(t *testing.T) {
	site := tinySite(t)
	dir := t.TempDir()
	write := func(name string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("older"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	want := []string{"photo-0123456789abcdef.png"}
	write(want[0])
	for _, f := range site {
		want = append(want, f.Name)
		if kind, _, isHashed := strings.Cut(f.Name, "-"); isHashed {
			write(kind + "-0123456789abcdef" + filepath.Ext(f.Name))
		}
	}
	for range 2 {
		if err := site.Write(dir); err != nil {
			t.Fatal(err)
		}
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, entry := range entries {
		got = append(got, entry.Name())
	}
	slices.Sort(want)
	if !slices.Equal(got, want) {
		t.Errorf("the folder holds %v, not %v", got, want)
	}

	write("NOTICES.txt")
	if err := site.Write(dir); err == nil || !strings.Contains(err.Error(), "NOTICES.txt is not Spellcast's") {
		t.Errorf("writing over another site's notices gives %v", err)
	}
	write("index.html")
	if err := site.Write(dir); err == nil || !strings.Contains(err.Error(), "is not Spellcast's page") {
		t.Errorf("writing over another site's page gives %v", err)
	}
}

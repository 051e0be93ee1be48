package webdir

import (
	"os"
	"path/filepath"
	"testing"
)

const gamePage = `<meta name="application-name" content="Spellcast">`

func writePage(t *testing.T, dir, page string) {
	t.Helper()
	if err := os.MkdirAll(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "index.html"), []byte(page), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestTheBuildIsFoundInEachLayout(t *testing.T) {
	for program, build := range map[string]string{
		"unpacked/spellcast":                     "unpacked/web",
		"Spellcast.app/Contents/MacOS/spellcast": "Spellcast.app/Contents/Resources/web",
		".local/bin/spellcast":                   ".local/share/spellcast/web",
	} {
		root := t.TempDir()
		places := installedPlaces(filepath.Join(root, program))
		want := filepath.Join(root, build)
		writePage(t, want, "<title>A private site</title>")
		if dir, found := firstBuild(places); found {
			t.Errorf("%s is found, though it holds another site", dir)
		}
		writePage(t, want, gamePage)
		if dir, _ := firstBuild(places); dir != want {
			t.Errorf("%s finds %q, not %s", program, dir, want)
		}
	}
}

func TestAProgramFromACloneLooksInThatClone(t *testing.T) {
	want, err := filepath.Abs(filepath.Join("..", "..", "..", InClone))
	if err != nil {
		t.Fatal(err)
	}
	if places := clonePlaces(); len(places) != 1 || places[0] != want {
		t.Errorf("the places are %v, not %s", places, want)
	}
}

func TestTheEnvironmentNamesTheOnlyPlace(t *testing.T) {
	named := t.TempDir()
	t.Setenv(EnvVar, named)
	if dir, found := Find(); found {
		t.Errorf("%s is found", dir)
	}
	writePage(t, named, gamePage)
	if dir, found := Find(); !found || dir != named {
		t.Errorf("the folder is %q", dir)
	}
}

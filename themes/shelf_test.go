package themes

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"
)

func TestInstallingCopiesAndReplacesNothing(t *testing.T) {
	shelf := ShelfIn(t.TempDir())
	zipFile := fileTree{"Mine/snap.png": squarePNG(red), "Mine/LICENCE": "Free"}.asZip(t)
	dir := fileTree{"snap.png": squarePNG(blue)}.asDir(t)
	alreadyInstalled := filepath.Join(string(shelf), "Mine")
	namedLikeBuiltIn := filepath.Join(fileTree{"default/snap.png": squarePNG(red)}.asDir(t), "default")
	for _, from := range []string{zipFile, dir, alreadyInstalled, namedLikeBuiltIn} {
		if _, err := shelf.Install(from); err != nil {
			t.Fatal(err)
		}
	}
	// The installed themes must not depend on the originals.
	_ = os.RemoveAll(zipFile)
	_ = os.RemoveAll(dir)

	if got := shelf.IDs()[len(builtInIDs):]; !slices.Equal(got, []string{"Mine", "default-2", "mine-2"}) {
		t.Errorf("the shelf holds %v", got)
	}
	if !hasCentreColour(t, mustLoad(t, shelf, "mine"), "snap", red) {
		t.Error("the first theme has lost its picture")
	}
	if !hasCentreColour(t, mustLoad(t, shelf, "mine-2"), "snap", blue) {
		t.Error("the second theme has lost its picture")
	}
	if got := readFile(t, filepath.Join(alreadyInstalled, "LICENCE")); got != "Free" {
		t.Errorf("the licence is %q", got)
	}
	_, err := shelf.Install(fileTree{"holiday.jpg": ""}.asDir(t))
	if err == nil || !strings.Contains(err.Error(), "is not a theme") {
		t.Errorf("installing a directory of photographs gives the error %v", err)
	}
}

func TestALargeSpareFileCostsAnInstalledThemeNothing(t *testing.T) {
	dir := fileTree{"art.psd": "", "snap.png": squarePNG(red)}.asDir(t)
	if err := os.Truncate(filepath.Join(dir, "art.psd"), maxThemeBytes-1); err != nil {
		t.Fatal(err)
	}
	shelf := ShelfIn(t.TempDir())
	id, err := shelf.Install(dir)
	if err != nil {
		t.Fatal(err)
	}
	if !hasCentreColour(t, mustLoad(t, shelf, id), "snap", red) {
		t.Error("the theme has lost its picture")
	}
}

// uncommentSettings removes the # from each line of a manifest that holds a setting.
func uncommentSettings(manifest string) string {
	var result strings.Builder
	for line := range strings.Lines(manifest) {
		if strings.Contains(line, " = ") {
			line = strings.TrimPrefix(line, "# ")
		}
		result.WriteString(line)
	}
	return result.String()
}

func TestAStarterLoadsAndEachOfItsLinesCanBeSwitchedOn(t *testing.T) {
	shelf := ShelfIn(t.TempDir())
	dir, err := shelf.New("Zoë's own")
	if err != nil {
		t.Fatal(err)
	}
	starter := mustLoad(t, shelf, "zoë's own")
	colours := len(starter.layers[0].colours)
	if starter.Problems != nil || starter.Name != "Zoë's own" || colours != 0 {
		t.Errorf("the starter %q has %d colours, and the problems %v", starter.Name, colours, starter.Problems)
	}

	fileTree{
		manifestName: uncommentSettings(readFile(t, filepath.Join(dir, manifestName))),
		"MyFont.ttf": string(gomono.TTF),
		"snap.png":   squarePNG(red),
	}.writeTo(t, dir)
	edited := mustLoad(t, shelf, dir)
	colours = len(edited.layers[0].colours)
	if len(edited.Faults()) > 0 || colours != len(colourKeys()) {
		t.Errorf("the edited starter has %d colours, and the problems %v", colours, edited.Problems)
	}
	if !hasCentreColour(t, edited, "snap", red) {
		t.Error("a PNG does not replace the starter's SVG file")
	}

	for _, name := range []string{"ZOË'S OWN", "parchment", "", ".hidden", "a:b", dir} {
		if _, err := shelf.New(name); err == nil {
			t.Errorf("a starter named %q was written", name)
		}
	}
}

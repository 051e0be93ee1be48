package themes

import (
	"os"
	"testing"

	"spellcast/internal/testutil/process"
)

func TestChangesAreSeenHoweverTheyAreSaved(t *testing.T) {
	replace := func(from, to string) {
		_ = os.RemoveAll(to)
		_ = os.Rename(from, to)
	}
	anyFile := fileTree{"a": ""}
	for name, change := range map[string]func(shelf string){
		"in place":           func(shelf string) { fileTree{"mine/snap.png": squarePNG(blue)}.writeTo(t, shelf) },
		"by rename":          func(shelf string) { _ = os.Rename(anyFile.asDir(t)+"/a", shelf+"/mine/snap.png") },
		"a new sound":        func(shelf string) { fileTree{"mine/sounds/hit.wav": ""}.writeTo(t, shelf) },
		"a deletion":         func(shelf string) { _ = os.Remove(shelf + "/mine/snap.png") },
		"the whole folder":   func(shelf string) { replace(anyFile.asDir(t), shelf+"/mine") },
		"its parent, zipped": func(shelf string) { replace(anyFile.asZip(t), shelf+"/base.zip") },
	} {
		shelf := fileTree{
			"mine/snap.png":     squarePNG(red),
			"mine/theme.toml":   "inherits = 'base'",
			"mine/sounds/.keep": "",
			"base.zip":          readFile(t, fileTree{"palm.png": squarePNG(red)}.asZip(t)),
		}.writeTo(t, t.TempDir())
		changed, err := mustLoad(t, Shelf(shelf), "mine").Watch(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		change(shelf)
		process.Eventually(t, name, func() bool { return len(changed) > 0 })
	}
}

func TestChangesAreSeenInFoldersThatAreCreatedLater(t *testing.T) {
	dir := fileTree{"snap.png": squarePNG(red)}.asDir(t)
	changed, err := mustLoad(t, "", dir).Watch(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range []string{"figures/witch/.keep", "figures/witch/hat.png"} {
		fileTree{file: ""}.writeTo(t, dir)
		process.Eventually(t, file, func() bool { return len(changed) > 0 })
		<-changed
	}
}

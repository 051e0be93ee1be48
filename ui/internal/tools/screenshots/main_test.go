package main

import (
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"spellcast/internal/testutil/process"
	"spellcast/internal/testutil/xvfb"
)

func TestMain(m *testing.M) { process.Main(m) }

func TestAScenarioSavesItsPicturesAtItsSize(t *testing.T) {
	xvfb.Open(t, 8, 8) // This skips the test on a machine that can have no display.
	chosen, err := chooseScenarios("fog/small")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := takePictures(t.Context(), chosen, pictureOptions{dir: dir, theme: "default"}); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"small-fog-duel.png", "small-fog-hover.png"} {
		file, err := os.Open(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		size, err := png.DecodeConfig(file)
		_ = file.Close()
		if err != nil || size.Width != 900 || size.Height != 480 {
			t.Errorf("%s is %d by %d: %v", name, size.Width, size.Height, err)
		}
	}
}

func TestAFailedScenarioIsCleanedUpAndStopsNoOther(t *testing.T) {
	var tempDir string
	secondRan := false
	err := takePictures(t.Context(), []scenario{
		{name: "first", play: func(r *run) {
			tempDir = r.TempDir()
			r.Fatalf("no window")
		}},
		{name: "second", play: func(*run) { secondRan = true }},
	}, pictureOptions{dir: t.TempDir()})
	if err == nil || !strings.Contains(err.Error(), "first: no window") {
		t.Errorf("the error is %v", err)
	}
	if _, err := os.Stat(tempDir); err == nil || !secondRan {
		t.Errorf("the directory gives %v, and the second scenario ran: %v", err, secondRan)
	}
}

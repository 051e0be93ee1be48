package ui_test

import (
	"bytes"
	"flag"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"spellcast/duel"
	"spellcast/internal/testutil/fixture"
	"spellcast/internal/testutil/process"
	"spellcast/themes"
)

var update = flag.Bool("update", false, "write the golden pictures afresh; look at them before you keep them")

func TestTheBuiltInThemesLookAsTheyDid(t *testing.T) {
	for _, theme := range []string{"default", "parchment", "contrast"} {
		t.Run(theme, func(t *testing.T) {
			home := t.TempDir()
			writeFile(t, filepath.Join(home, "settings.toml"), []byte(`animation = "off"`))
			position := fixture.Duel("SD FW WS WD PW SW DF", "PW SW FP WW DF FP FS")
			w, _ := launchIn(t, home, "join", position.Serve(t), "--theme", theme)
			w.Do("mousemove 1390 890")
			loaded, err := themes.Shelf("").Load(theme)
			if err != nil {
				t.Fatal(err)
			}
			w.waitForColour("the question", w.leftRing(), loaded.Palette.Accent)
			w.Do("type --delay 100 dp")

			path := filepath.Join("testdata", theme+".png")
			if *update {
				w.Save(path, w.StablePicture(wholeWindow))
			}
			want := readPNG(t, path)
			// Drivers may smooth an edge a little differently, but not by as many pixels as one letter has.
			process.Eventually(t, "the picture in "+path, func() bool {
				return countDifferentPixels(w.StablePicture(wholeWindow), want) < 12
			})
		})
	}
}

func readPNG(t *testing.T, path string) image.Image {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func countDifferentPixels(got *image.NRGBA, want image.Image) int {
	count := 0
	for y := range got.Rect.Dy() {
		for x := range got.Rect.Dx() {
			if colourDistance(got.NRGBAAt(x, y), color.NRGBAModel.Convert(want.At(x, y)).(color.NRGBA)) > 24 {
				count++
			}
		}
	}
	return count
}

func TestSavingAPictureRedrawsTheWindow(t *testing.T) {
	dir := t.TempDir()
	square := func(colour string) []byte {
		return []byte(`<svg viewBox="0 0 1 1"><rect width="1" height="1" fill="` + colour + `"/></svg>`)
	}
	writeFile(t, filepath.Join(dir, "snap.svg"), square("#f00"))
	w := launch(t, "play", "--theme", dir)
	w.waitForSlot(duel.Left, duel.Nothing)
	w.Do("type s")
	middle := w.slot(duel.Left).Centre().Add(6, -6)
	w.waitForColour("the first picture", middle, color.NRGBA{R: 0xff})
	writeFile(t, filepath.Join(dir, ".snap.svg.swp"), square("#00f"))
	_ = os.Rename(filepath.Join(dir, ".snap.svg.swp"), filepath.Join(dir, "snap.svg"))
	w.waitForColour("the second picture", middle, color.NRGBA{B: 0xff})
}

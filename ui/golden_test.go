package ui_test

import (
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
)

var update = flag.Bool("update", false, "write the golden pictures afresh; look at them before you keep them")

func TestTheBuiltInThemesLookAsTheyDid(t *testing.T) {
	for _, theme := range []string{"default", "parchment", "contrast"} {
		t.Run(theme, func(t *testing.T) {
			home := t.TempDir()
			save(t, filepath.Join(home, "settings.toml"), []byte(`animation = "off"`))
			s, _ := seatedAt(t, home, "join", fixture.Duel("SD FW WS WD PW SW DF", "PW SW FP WW DF FP FS").Serve(t), "--theme", theme)
			window, path := image.Rect(0, 0, 1280, 800), filepath.Join("testdata", theme+".png")
			s.Do("mousemove 1390 890")
			s.StablePicture(window)
			if s.Do("type --delay 100 dp"); *update {
				s.Save(path, s.StablePicture(window))
			}
			file, err := os.Open(path)
			if err != nil {
				t.Fatal(err)
			}
			defer func() { _ = file.Close() }()
			want, _ := png.Decode(file)
			// Drivers may smooth an edge a little differently, but not as much as one letter's worth.
			process.Eventually(t, "the picture in "+path, func() bool { return unlike(s.StablePicture(window), want) < 12 })
		})
	}
}

func unlike(got *image.NRGBA, want image.Image) (pixels int) {
	apart := func(a, b uint8) bool { return max(a, b)-min(a, b) > 24 }
	for i := range len(got.Pix) / 4 {
		x, y := i%got.Rect.Dx(), i/got.Rect.Dx()
		if a, b := got.NRGBAAt(x, y), color.NRGBAModel.Convert(want.At(x, y)).(color.NRGBA); apart(a.R, b.R) || apart(a.G, b.G) || apart(a.B, b.B) {
			pixels++
		}
	}
	return pixels
}

func TestSavingAPictureRedrawsTheWindow(t *testing.T) {
	folder := t.TempDir()
	square := func(colour string) []byte {
		return []byte(`<svg viewBox="0 0 1 1"><rect width="1" height="1" fill="` + colour + `"/></svg>`)
	}
	save(t, filepath.Join(folder, "snap.svg"), square("#f00"))
	s := sit(t, "play", "--theme", folder)
	s.awaitSlot(duel.Left, duel.Nothing)
	s.Do("type s")
	middle := s.slot(duel.Left).Centre().Add(6, -6)
	s.await("the first picture", middle, color.NRGBA{R: 0xff})
	save(t, filepath.Join(folder, ".snap.svg.swp"), square("#00f"))
	_ = os.Rename(filepath.Join(folder, ".snap.svg.swp"), filepath.Join(folder, "snap.svg"))
	s.await("the second picture", middle, color.NRGBA{B: 0xff})
}

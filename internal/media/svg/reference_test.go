package svg

import (
	"image"
	"image/draw"
	"image/png"
	"path/filepath"
	"strings"
	"testing"
)

// The reference pictures are rendered with rsvg-convert by testdata/render.sh. The inkscape files were saved by
// Inkscape 1.2. The figma and illustrator files imitate the output of those programs.
func TestMatchesAnotherRenderer(t *testing.T) {
	// Anti-aliasing differs a little along edges, but one pixel that is plainly wrong is enough to fail.
	const maxWorst, maxMean = 40, 0.75
	for _, name := range glob(t, "testdata/*.svg") {
		t.Run(filepath.Base(name), func(t *testing.T) {
			reference, err := png.Decode(strings.NewReader(readFile(t, strings.TrimSuffix(name, "svg")+"png")))
			if err != nil {
				t.Fatal(err)
			}
			want := image.NewRGBA(reference.Bounds())
			draw.Draw(want, want.Rect, reference, image.Point{}, draw.Src)
			worst, mean := difference(render(mustParse(t, readFile(t, name)), want.Rect.Dx()), want)
			t.Logf("pixels differ by up to %d, and by %.2f on average", worst, mean)
			if worst > maxWorst || mean > maxMean {
				t.Fail()
			}
		})
	}
}

func TestBuiltInThemesDraw(t *testing.T) {
	for _, name := range glob(t, "../../../assets/themes/*/*.svg") {
		t.Run(filepath.Base(name), func(t *testing.T) {
			picture := render(mustParse(t, readFile(t, name)), 64)
			if worst, _ := difference(picture, image.NewRGBA(picture.Rect)); worst == 0 {
				t.Error("the picture is blank")
			}
		})
	}
}

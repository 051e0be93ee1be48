package svg

import (
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func glob(t testing.TB, pattern string) []string {
	t.Helper()
	names, err := filepath.Glob(pattern)
	if err != nil || len(names) == 0 {
		t.Fatalf("nothing matches %s: %v", pattern, err)
	}
	return names
}

func readFile(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func parse(t testing.TB, source string) *Drawing {
	t.Helper()
	d, err := Parse([]byte(source))
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// wrap makes a picture 32 units square.
func wrap(body string) string {
	return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">` + body + `</svg>`
}

func render(d *Drawing, size int) *image.RGBA {
	dst := image.NewRGBA(image.Rect(0, 0, size, size))
	d.Draw(dst, 0, 0, float64(size), float64(size))
	return dst
}

// difference returns the largest and the mean difference between pixels, each
// taken in the channel that differs most.
func difference(a, b *image.RGBA) (worst int, mean float64) {
	for i := 0; i < len(a.Pix); i += 4 {
		gap := 0
		for j := i; j < i+4; j++ {
			gap = max(gap, int(max(a.Pix[j], b.Pix[j])-min(a.Pix[j], b.Pix[j])))
		}
		worst, mean = max(worst, gap), mean+float64(gap)
	}
	return worst, mean / float64(len(a.Pix)/4)
}

// The references come from testdata/render.sh. The inkscape files were saved by
// Inkscape 1.2; the figma and illustrator files are written in those programs' manner.
func TestMatchesAnotherRenderer(t *testing.T) {
	// Smoothing differs a little along edges, but one wrong pixel is enough to fail.
	const worstAllowed, meanAllowed = 40, 0.75
	for _, name := range glob(t, "testdata/*.svg") {
		t.Run(filepath.Base(name), func(t *testing.T) {
			reference, err := png.Decode(strings.NewReader(readFile(t, strings.TrimSuffix(name, "svg")+"png")))
			if err != nil {
				t.Fatal(err)
			}
			want := image.NewRGBA(reference.Bounds())
			draw.Draw(want, want.Rect, reference, image.Point{}, draw.Src)
			worst, mean := difference(render(parse(t, readFile(t, name)), want.Rect.Dx()), want)
			t.Logf("pixels differ by up to %d, and by %.2f on average", worst, mean)
			if worst > worstAllowed || mean > meanAllowed {
				t.Fail()
			}
		})
	}
}

func TestBuiltInThemesDraw(t *testing.T) {
	for _, name := range glob(t, "../../../assets/themes/*/*.svg") {
		t.Run(filepath.Base(name), func(t *testing.T) {
			picture := render(parse(t, readFile(t, name)), 64)
			if worst, _ := difference(picture, image.NewRGBA(picture.Rect)); worst == 0 {
				t.Error("it is blank")
			}
		})
	}
}

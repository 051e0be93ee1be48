package svg

import (
	"image"
	"os"
	"path/filepath"
	"testing"
)

// glob returns the files that match a pattern, and fails the test if there are none.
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

func mustParse(t testing.TB, source string) *Drawing {
	t.Helper()
	d, err := Parse([]byte(source))
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// inSVG wraps elements in an svg element whose viewBox is 32 units square.
func inSVG(body string) string {
	return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">` + body + `</svg>`
}

// render draws a picture into a new square image.
func render(d *Drawing, size int) *image.RGBA {
	dst := image.NewRGBA(image.Rect(0, 0, size, size))
	d.Draw(dst, 0, 0, float64(size), float64(size))
	return dst
}

// difference compares two images of the same size. It takes each pixel's difference in the channel that differs most,
// and returns the largest and the mean of those differences.
func difference(a, b *image.RGBA) (worst int, mean float64) {
	total := 0
	for i := 0; i < len(a.Pix); i += bytesPerPixel {
		pixelDiff := 0
		for j := i; j < i+bytesPerPixel; j++ {
			channelDiff := max(a.Pix[j], b.Pix[j]) - min(a.Pix[j], b.Pix[j])
			pixelDiff = max(pixelDiff, int(channelDiff))
		}
		worst = max(worst, pixelDiff)
		total += pixelDiff
	}
	return worst, float64(total) / float64(len(a.Pix)/bytesPerPixel)
}

// checkLooksLike fails the test unless a square image shows the same picture as the given elements.
func checkLooksLike(t *testing.T, got *image.RGBA, body string) {
	t.Helper()
	want := render(mustParse(t, inSVG(body)), got.Rect.Dx())
	if worst, mean := difference(got, want); worst > 20 || mean > 0.5 {
		t.Errorf("pixels differ by up to %d, and by %.2f on average", worst, mean)
	}
}

package themes

import (
	"archive/zip"
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var (
	red         = color.RGBA{R: 0xff, A: 0xff}
	blue        = color.RGBA{B: 0xff, A: 0xff}
	transparent = color.RGBA{}
)

// A fileTree holds the content of files by their paths.
type fileTree map[string]string

// writeTo writes the files into a directory, and returns that directory.
func (files fileTree) writeTo(t *testing.T, dir string) string {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// asDir writes the files into a new directory named "mine", and returns its path.
func (files fileTree) asDir(t *testing.T) string {
	t.Helper()
	return files.writeTo(t, filepath.Join(t.TempDir(), "mine"))
}

// asZip writes the files into a new zip file named "Mine.ZIP", and returns its path. Each extra header adds an entry
// with no data.
func (files fileTree) asZip(t *testing.T, extraHeaders ...zip.FileHeader) string {
	t.Helper()
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	for name, content := range files {
		file, _ := w.Create(name)
		_, _ = file.Write([]byte(content))
	}
	for _, header := range extraHeaders {
		_, _ = w.CreateRaw(&header)
	}
	_ = w.Close()
	dir := fileTree{"Mine.ZIP": data.String()}.writeTo(t, t.TempDir())
	return filepath.Join(dir, "Mine.ZIP")
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func mustLoad(t *testing.T, shelf Shelf, name string) *Theme {
	t.Helper()
	theme, err := shelf.Load(name)
	if err != nil {
		t.Fatal(err)
	}
	return theme
}

// mustRender renders one of a theme's pictures into a square.
func mustRender(t *testing.T, theme *Theme, name string, side int) *image.RGBA {
	t.Helper()
	img, err := theme.Picture(name, side, side)
	if err != nil {
		t.Fatal(err)
	}
	return img
}

// filled fills an image with a colour, and returns the image.
func filled(img draw.Image, c color.Color) image.Image {
	draw.Draw(img, img.Bounds(), image.NewUniform(c), image.Point{}, draw.Src)
	return img
}

func encodePNG(img image.Image) string {
	var data bytes.Buffer
	_ = png.Encode(&data, img)
	return data.String()
}

func encodeJPEG(img image.Image) string {
	var data bytes.Buffer
	_ = jpeg.Encode(&data, img, nil)
	return data.String()
}

// squarePNG returns a PNG file of a small square in one colour.
func squarePNG(c color.Color) string {
	return encodePNG(filled(image.NewRGBA(image.Rect(0, 0, 9, 9)), c))
}

// meanDifference returns the mean difference, from 0 to 1, between the bytes of two slices of the same length.
func meanDifference(a, b []byte) float64 {
	sum := 0.0
	for i := range a {
		sum += math.Abs(float64(a[i])-float64(b[i])) / 0xff
	}
	return sum / float64(len(a))
}

func isNearColour(a, b color.RGBA) bool {
	return meanDifference([]byte{a.R, a.G, a.B, a.A}, []byte{b.R, b.G, b.B, b.A}) < 0.04
}

// hasCentreColour reports whether the centre of one of a theme's pictures is near a colour.
func hasCentreColour(t *testing.T, theme *Theme, name string, c color.RGBA) bool {
	t.Helper()
	return isNearColour(mustRender(t, theme, name, 40).RGBAAt(20, 20), c)
}

// inheritsPicture reports whether one of a theme's pictures is identical to that of a built-in theme.
func inheritsPicture(t *testing.T, theme *Theme, name, builtInID string) bool {
	t.Helper()
	return bytes.Equal(mustRender(t, theme, name, 40).Pix, mustRender(t, mustLoad(t, "", builtInID), name, 40).Pix)
}

// allProblems returns the problems that "spellcast theme check" lists.
func allProblems(theme *Theme) []Problem {
	return slices.Concat(theme.Problems, theme.CheckVisibility())
}

// checkOnlyWarning fails the test unless a theme has one problem, which is harmless and contains the wanted text.
func checkOnlyWarning(t *testing.T, theme *Theme, want string) {
	t.Helper()
	problems := allProblems(theme)
	if len(problems) != 1 || !problems[0].Harmless || !strings.Contains(problems[0].String(), want) {
		t.Errorf("got %v, want the warning %q", problems, want)
	}
}

package themes_test

import (
	"image"
	"io/fs"
	"path"
	"strings"
	"testing"

	"spellcast/assets"
	"spellcast/themes"
)

// cover returns the share of a picture that is drawn on.
func cover(picture image.Image) (share float64) {
	size := picture.Bounds().Size()
	for i := range size.X * size.Y {
		_, _, _, alpha := picture.At(i%size.X, i/size.X).RGBA()
		share += float64(alpha) / 0xffff / float64(size.X*size.Y)
	}
	return share
}

// A picture whose strokes did not grow with it would cover less when large.
func TestEveryPictureLooksTheSameAtAnySize(t *testing.T) {
	files, _ := fs.Glob(assets.Themes, "themes/default/*.svg")
	if len(files) != 25 {
		t.Errorf("the default theme has %d pictures", len(files))
	}
	for _, file := range files {
		name := strings.TrimSuffix(path.Base(file), ".svg")
		small, err := themes.Default().Picture(name, 40, 40)
		if err != nil {
			t.Fatal(err)
		}
		large, _ := themes.Default().Picture(name, 256, 256)
		if a, b := cover(small), cover(large); a < 0.02 || a/b > 1.1 || b/a > 1.1 {
			t.Errorf("%s covers %.3f when small and %.3f when large", name, a, b)
		}
	}
}

func TestAMissingPictureIsNamed(t *testing.T) {
	if _, err := themes.Default().Picture("dragon", 8, 8); err == nil || !strings.Contains(err.Error(), `"dragon"`) {
		t.Error(err)
	}
}

package themes

import (
	"image"
	"image/draw"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
)

func load(t *testing.T, shelf Shelf, name string) *Theme {
	t.Helper()
	theme, err := shelf.Load(name)
	if err != nil {
		t.Fatal(err)
	}
	return theme
}

func drawn(t *testing.T, theme *Theme, name string, side int) *image.RGBA {
	t.Helper()
	picture, err := theme.Picture(name, side, side)
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

// difference is the mean of that between two runs of bytes, taking every so many, from 0 to 1.
func difference(a, b []byte, every int) (sum float64) {
	for i := every - 1; i < len(a); i += every {
		sum += math.Abs(float64(a[i])-float64(b[i])) / 0xff
	}
	return sum / float64(len(a)/every)
}

func cover(picture *image.RGBA) float64 {
	return difference(picture.Pix, make([]byte, len(picture.Pix)), 4)
}

func TestBuiltInThemesAreCompleteAndSound(t *testing.T) {
	for _, id := range builtIn {
		// From its folder it is checked as a player's would be.
		theme := load(t, "", "../assets/themes/"+id)
		if own := theme.layers[0]; len(theme.Problems) > 0 || len(own.pictures) != len(pictureNames) || len(own.colours) != len(new(Palette).swatches()) {
			t.Errorf("%s has %d pictures and %d colours, and %v", id, len(own.pictures), len(own.colours), theme.Problems)
		}
		for _, name := range pictureNames {
			// A picture whose strokes did not grow with it would cover less when large.
			if a, b := cover(drawn(t, load(t, "", id), name, 40)), cover(drawn(t, theme, name, 256)); a < 0.02 || a/b > 1.1 || b/a > 1.1 {
				t.Errorf("%s's %s covers %.3f when small and %.3f when large", id, name, a, b)
			}
		}
	}
}

func TestNoBuiltInThemeIsARecolouring(t *testing.T) {
	for i, id := range builtIn {
		other := builtIn[(i+1)%len(builtIn)]
		for _, name := range slices.Concat(gestures[:7], wizards, monsters) {
			if d := difference(drawn(t, load(t, "", id), name, 64).Pix, drawn(t, load(t, "", other), name, 64).Pix, 4); d < 0.03 {
				t.Errorf("%s has the same outline in %s and %s: %.3f", name, id, other, d)
			}
		}
	}
}

// Each is put on the same grey, so that the drawing alone must tell it from the others.
func TestGesturesDifferAt28PixelsInGrey(t *testing.T) {
	for _, id := range builtIn {
		var tiles []*image.Gray
		for _, name := range gestures {
			tile := image.NewGray(image.Rect(0, 0, 24, 24)) // 28, less the tile's margin
			for i := range tile.Pix {
				tile.Pix[i] = 0xa0
			}
			draw.Draw(tile, tile.Rect, drawn(t, load(t, "", id), name, 24), image.Point{}, draw.Over)
			for i, other := range tiles {
				if d := difference(tile.Pix, other.Pix, 1); d < 0.04 {
					t.Errorf("in %s, %s and %s differ by only %.3f", id, name, gestures[i], d)
				}
			}
			tiles = append(tiles, tile)
		}
	}
}

func TestEverySpellHasItsPicturesAndItsSound(t *testing.T) {
	var emblems []string
	for s := duel.Shield; s <= duel.Stab; s++ {
		family := string(narrate.FamilyOf(s))
		if emblems = append(emblems, family, narrate.SpellPicture(s)); !slices.Contains(soundNames, family) {
			t.Errorf("%v has no sound", s)
		}
	}
	slices.Sort(emblems)
	if want := slices.Sorted(slices.Values(slices.Concat(effects, families, []string{"stab"}))); !slices.Equal(slices.Compact(emblems), want) {
		t.Errorf("the spells use %v", emblems)
	}
}

func TestTheManualListsEveryName(t *testing.T) {
	text, _ := os.ReadFile("../docs/themes.md")
	names := slices.Concat(pictureNames, soundNames, topKeys)
	for _, swatch := range new(Palette).swatches() {
		names = append(names, swatch.key)
	}
	for _, name := range names {
		if !strings.Contains(string(text), "`"+name+"`") && !strings.Contains(string(text), "`["+name+"]`") {
			t.Errorf("it lacks %s", name)
		}
	}
}

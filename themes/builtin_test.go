package themes

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"strings"
	"testing"

	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
	"spellcast/internal/media/art"
)

// alphaChannel returns the alpha of each pixel of an image.
func alphaChannel(img *image.RGBA) []byte {
	var alphas []byte
	for pixel := range slices.Chunk(img.Pix, 4) {
		alphas = append(alphas, pixel[3])
	}
	return alphas
}

// coverage returns the mean alpha of an image, from 0 to 1.
func coverage(img *image.RGBA) float64 {
	alphas := alphaChannel(img)
	return meanDifference(alphas, make([]byte, len(alphas)))
}

func TestBuiltInThemesAreCompleteAndHaveNoProblems(t *testing.T) {
	for _, id := range builtInIDs {
		embedded := mustLoad(t, "", id)
		// Loaded from its directory, the theme is checked as strictly as a player's theme.
		fromDir := mustLoad(t, "", "../assets/themes/"+id)
		if problems := allProblems(fromDir); len(problems) > 0 {
			t.Errorf("%s has problems: %v", id, problems)
		}
		own := fromDir.layers[0]
		if len(own.colours) != len(colourKeys()) {
			t.Errorf("%s has %d colours", id, len(own.colours))
		}
		for _, name := range basePictureNames {
			isSingle := id != defaultID || !embedded.isFromArtFolders(name)
			if isSingle != (own.pictures[name] != nil) {
				t.Errorf("%s lacks the single picture %s, or has one that is not shown", id, name)
			}
			if !bytes.Equal(mustRender(t, embedded, name, 16).Pix, mustRender(t, fromDir, name, 16).Pix) {
				t.Errorf("%s's %s uses currentColor, which is always black in a built-in picture", id, name)
			}
			// A picture whose strokes did not scale with it would cover less when large.
			small := coverage(mustRender(t, embedded, name, 40))
			large := coverage(mustRender(t, fromDir, name, 256))
			if small < 0.02 || small/large > 1.1 || large/small > 1.1 {
				t.Errorf("%s's %s covers %.3f when small and %.3f when large", id, name, small, large)
			}
		}
	}
}

func TestNoBuiltInThemeIsARecolouring(t *testing.T) {
	silhouette := func(id, name string) []byte { return alphaChannel(mustRender(t, mustLoad(t, "", id), name, 64)) }
	names := slices.Concat(gestureNames, wizardNames, monsterNames)
	names = slices.DeleteFunc(names, func(name string) bool { return name == "nothing" })
	for i, id := range builtInIDs {
		otherID := builtInIDs[(i+1)%len(builtInIDs)]
		for _, name := range names {
			if d := meanDifference(silhouette(id, name), silhouette(otherID, name)); d < 0.03 {
				t.Errorf("%s has the same outline in %s and %s: %.3f", name, id, otherID, d)
			}
		}
	}
}

// Every gesture is drawn on the same grey, so that the drawing alone must tell it from the others.
func TestGesturesDifferAt28PixelsInGrey(t *testing.T) {
	const side = 24 // a tile of 28 pixels, less its margin
	for _, id := range builtInIDs {
		theme := mustLoad(t, "", id)
		var tiles []*image.Gray
		for _, name := range gestureNames {
			tile := image.NewGray(image.Rect(0, 0, side, side))
			filled(tile, color.Gray{Y: 0xa0})
			draw.Draw(tile, tile.Rect, mustRender(t, theme, name, side), image.Point{}, draw.Over)
			for i, other := range tiles {
				if d := meanDifference(tile.Pix, other.Pix); d < 0.04 {
					t.Errorf("in %s, %s and %s differ by only %.3f", id, name, gestureNames[i], d)
				}
			}
			tiles = append(tiles, tile)
		}
	}
}

func TestEverySpellHasItsPicturesAndItsSound(t *testing.T) {
	var used []string
	for spell := range spells.Every.All {
		family := string(narrate.FamilyOf(spell))
		if !slices.Contains(soundNames, family) {
			t.Errorf("%v has no sound", spell)
		}
		used = append(used, family, narrate.SpellPicture(spell))
	}
	slices.Sort(used)
	used = slices.Compact(used)
	want := slices.Concat(effectNames, spellFamilyNames, []string{"stab"})
	slices.Sort(want)
	if !slices.Equal(used, want) {
		t.Errorf("the spells use the pictures %v, want %v", used, want)
	}
}

// A test in package sound relies on the manual to list every sound.
func TestTheManualListsEveryName(t *testing.T) {
	manual := readFile(t, "../docs/themes.md")
	names := slices.Concat(basePictureNames, soundNames, topLevelKeys, colourKeys(), builtInFigures, defaultStages,
		screenNames, rigKeys, partKeys, poseKeys, landmarkNames, art.PoseNames)
	for _, name := range names {
		if !strings.Contains(manual, "`"+name+"`") && !strings.Contains(manual, "`["+name+"]`") {
			t.Errorf("the manual lacks %s", name)
		}
	}
}

// An urgent threat is written in the danger colour, and a later one in the accent colour.
func TestUrgentAndLaterThreatsHaveDistinctColours(t *testing.T) {
	for _, id := range builtInIDs {
		p := mustLoad(t, "", id).Palette
		_, dangerCb, dangerCr := color.RGBToYCbCr(p.Danger.R, p.Danger.G, p.Danger.B)
		_, accentCb, accentCr := color.RGBToYCbCr(p.Accent.R, p.Accent.G, p.Accent.B)
		distance := math.Hypot(float64(dangerCb)-float64(accentCb), float64(dangerCr)-float64(accentCr))
		if distance < minVisibleChroma {
			t.Errorf("in %s, danger and accent are only %.0f apart in chroma", id, distance)
		}
		for _, background := range []color.NRGBA{p.Background, p.Panel, p.Field, p.Popup, p.Highlight, p.OnAccent} {
			if ratio := min(Contrast(p.Danger, background), Contrast(p.Accent, background)); ratio < minTextContrast {
				t.Errorf("in %s, danger or accent has a contrast of %.1f on %v", id, ratio, background)
			}
		}
	}
}

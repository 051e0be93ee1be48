package themes

import (
	"archive/zip"
	"bytes"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"
)

// soundTestData is the directory of the sound decoders' test files.
const soundTestData = "../internal/media/pcm/testdata/"

// Each of these themes replaces only the Snap, with a red picture.
func TestThemesLoadAsPeopleSaveThem(t *testing.T) {
	bounds := image.Rect(0, 0, 30, 30)
	redPNG := squarePNG(red)
	largeImage := filled(image.NewRGBA(image.Rect(0, 0, 4096, 1301)), red)
	const redSVG = "\ufeff<svg viewBox='0 0 2 2'>\r\n<circle cx='1' cy='1' r='1' fill='red'/></svg>"
	for name, path := range map[string]string{
		"one file": fileTree{"snap.png": redPNG}.asDir(t),
		"another case": fileTree{
			"Snap.PNG": redPNG, "README.txt": "Hello", "snap.xcf": "", "Thumbs.db": "",
		}.asDir(t),
		"a hidden extension": fileTree{"snap.png.png": redPNG}.asDir(t),
		"paletted":           fileTree{"snap.png": encodePNG(image.NewPaletted(bounds, color.Palette{red}))}.asDir(t),
		"16 bits":            fileTree{"snap.png": encodePNG(filled(image.NewNRGBA64(bounds), red))}.asDir(t),
		"large":              fileTree{"snap.png": encodePNG(largeImage)}.asDir(t),
		"a misnamed JPEG":    fileTree{"snap.png": encodeJPEG(filled(image.NewRGBA(bounds), red))}.asDir(t),
		"lossless WebP":      fileTree{"snap.webp": readFile(t, "testdata/lossless.webp")}.asDir(t),
		"lossy WebP":         fileTree{"snap.webp": readFile(t, "testdata/lossy.webp")}.asDir(t),
		"SVG":                fileTree{"snap.svg": redSVG}.asDir(t),
		"unzipped twice":     fileTree{"mine/mine/snap.png": redPNG}.asDir(t),
		"a zip":              fileTree{"snap.png": redPNG}.asZip(t),
		"a zip from macOS": fileTree{
			"My theme/snap.png":            redPNG,
			"My theme/.DS_Store":           "",
			"__MACOSX/My theme/._snap.png": "x",
			".DS_Store":                    "",
		}.asZip(t),
		"a zip from Windows": fileTree{
			`Mine\snap.png`:       redPNG,
			`Mine\sounds\hit.wav`: readFile(t, soundTestData+"u8-8000-mono.wav"),
			"LICENCE":             "",
		}.asZip(t),
	} {
		t.Run(name, func(t *testing.T) {
			theme := mustLoad(t, "", path)
			if theme.Problems != nil {
				t.Error(theme.Problems)
			}
			if !hasCentreColour(t, theme, "snap", red) || !hasCentreColour(t, theme, "snap-left", red) {
				t.Errorf("the Snap is not red for both hands: %v", mustRender(t, theme, "snap", 40).At(20, 20))
			}
			if !inheritsPicture(t, theme, "wave", defaultID) {
				t.Error("the Wave is not inherited")
			}
		})
	}
}

func TestManifestsLoadAsPeopleSaveThem(t *testing.T) {
	const clean = `format = 1
name = "Zoë's"
inherits = "parchment"
letter-badge = false
font = "Mono.ttf"
[colours]
accent = "#ffffff"
wizard-2 = "#0000ff"
`
	wantPalette := mustLoad(t, "", "parchment").Palette
	wantPalette.Accent = color.NRGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xff}
	wantPalette.Wizards[1] = color.NRGBA(blue)
	for name, manifest := range map[string]string{
		"clean":                      clean,
		"a byte-order mark and CRLF": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"decomposed accents":         strings.Replace(clean, "ë", "e\u0308", 1),
		"Latin-1":                    strings.Replace(clean, "ë", "\xeb", 1),
		"other spellings": `Name = "Zoë's"
Inherits = 'Parchment'
letter_badge = 'False'
FONT = './mono.TTF'
[Colors]
Accent = '#FFF'
Wizard_2 = 'Blue'`,
		"an inline table": `name = "Zoë's"
inherits = 'parchment'
font = 'Mono.ttf'
colours = { accent = 'FFFFFFFF', wizard-2 = '#00f' }
letter-badge = false`,
		"keys added later": `colours.accent = 'white'
[colors]
wizard-2 = '#00f'
name = "Zoë's"
inherits = 'parchment'
letter-badge = false
font = 'Mono.ttf'`,
	} {
		t.Run(name, func(t *testing.T) {
			theme := mustLoad(t, "", fileTree{"Theme.TOML": manifest, "Mono.ttf": string(gomono.TTF)}.asDir(t))
			if theme.Problems != nil {
				t.Error(theme.Problems)
			}
			if theme.Name != "Zoë's" {
				t.Errorf("the name is %q", theme.Name)
			}
			if theme.LetterBadge || !theme.ColouredTile {
				t.Errorf("LetterBadge is %v and ColouredTile is %v", theme.LetterBadge, theme.ColouredTile)
			}
			if theme.Palette != wantPalette {
				t.Errorf("the palette is %v, want %v", theme.Palette, wantPalette)
			}
			if !bytes.Equal(theme.Fonts[2], gomono.TTF) {
				t.Error("the plain font is not used for headings")
			}
			if !inheritsPicture(t, theme, "ogre", "parchment") {
				t.Error("the ogre is not inherited from parchment")
			}
		})
	}
}

func TestWhatAThemeLacksComesFromTheNearestParent(t *testing.T) {
	shelf := Shelf(fileTree{
		"base/theme.toml":          "inherits = 'High contrast'",
		"base/snap.png":            squarePNG(blue),
		"base/snap-left.png":       squarePNG(blue),
		"base/palm-left.png":       squarePNG(blue),
		"base/goblin.png":          "broken",
		"base/sounds/Fireball.ogg": readFile(t, soundTestData+"22050-mono.ogg"),
		"child/theme.toml":         "inherits = 'base'",
		"child/snap.png":           squarePNG(red),
	}.writeTo(t, t.TempDir()))
	theme := mustLoad(t, shelf, "Child")
	if !hasCentreColour(t, theme, "snap-left", red) || !hasCentreColour(t, theme, "palm-left", blue) {
		t.Error("a picture for the left hand comes from the wrong theme")
	}
	if !inheritsPicture(t, theme, "palm", "contrast") || !inheritsPicture(t, theme, "goblin", "contrast") {
		t.Error("a missing or broken picture does not come from the grandparent")
	}
	if theme.Sound("fireball") == nil || theme.Sound("hit") != nil {
		t.Error("the theme should have a sound for fireball, and none for hit")
	}
	if len(theme.Problems) != 1 || theme.Problems[0].File != "base/goblin.png" {
		t.Error(theme.Problems)
	}
	if _, err := theme.Picture("dragon", 8, 8); err == nil || !strings.Contains(err.Error(), `"dragon"`) {
		t.Errorf("an unknown picture gives the error %v", err)
	}
}

func TestSomeThemesAreRefusedWhole(t *testing.T) {
	tooMany := fileTree{}
	for i := range maxThemeFiles + 1 {
		tooMany[fmt.Sprint(i)] = ""
	}
	link := zip.FileHeader{Name: "snap.png"}
	link.SetMode(fs.ModeSymlink)
	tooLarge := []zip.FileHeader{{Name: "a", UncompressedSize64: 40 << 20}, {Name: "b", UncompressedSize64: 30 << 20}}
	loopDir := fileTree{"a/theme.toml": "inherits = 'b'", "b/theme.toml": "inherits = 'A'"}.asDir(t)
	for want, name := range map[string]string{
		"inherits in a loop: a → b → A":        filepath.Join(loopDir, "a"),
		"loop: mine → mine":                    fileTree{"theme.toml": "inherits = 'mine'"}.asDir(t),
		"of format 2, from a newer Spellcast":  fileTree{"theme.toml": "sparkle = [1]\nformat = 2"}.asDir(t),
		`the path "../snap.png" leaves`:        fileTree{`a\..\..\snap.png`: ""}.asZip(t),
		`the path "/snap.png" leaves`:          fileTree{"/snap.png": ""}.asZip(t),
		`the path "C:/snap.png" leaves`:        fileTree{`C:\snap.png`: ""}.asZip(t),
		"is a link":                            fileTree{}.asZip(t, link),
		"over 64 MB when unpacked":             fileTree{}.asZip(t, tooLarge...),
		"it holds over 2000 files":             tooMany.asZip(t),
		"holds over 2000 files":                tooMany.asDir(t),
		"neither a folder nor a .zip":          "theme.go",
		"no such theme; did you mean contrast": "contrats",
	} {
		if _, err := Shelf("").Load(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestALoopIsRefusedBeforeAnyPictureIsDecoded(t *testing.T) {
	const side = 2048
	dir := fileTree{
		"theme.toml": "inherits = 'mine'",
		"snap.png":   encodePNG(image.NewGray(image.Rect(0, 0, side, side))),
	}.asDir(t)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := Shelf("").Load(dir)
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; err == nil || allocated > side*side {
		t.Errorf("got %v, after allocating %d bytes", err, allocated)
	}
}

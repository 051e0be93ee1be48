package themes

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"

	"spellcast/internal/testutil/process"
)

var red, blue = color.RGBA{R: 0xff, A: 0xff}, color.RGBA{B: 0xff, A: 0xff}

// A kit is the files of a theme, by their paths.
type kit map[string]string

func (k kit) in(t *testing.T, folder string) string {
	t.Helper()
	for name, text := range k {
		path := filepath.Join(folder, name)
		_ = os.MkdirAll(filepath.Dir(path), 0o750)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func (k kit) folder(t *testing.T) string {
	t.Helper()
	return k.in(t, filepath.Join(t.TempDir(), "mine"))
}

func (k kit) zip(t *testing.T, more ...zip.FileHeader) string {
	t.Helper()
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	for name, text := range k {
		file, _ := w.Create(name)
		_, _ = file.Write([]byte(text))
	}
	for _, header := range more {
		_, _ = w.CreateRaw(&header)
	}
	_ = w.Close()
	return filepath.Join(kit{"Mine.ZIP": data.String()}.in(t, t.TempDir()), "Mine.ZIP")
}

func filled[I draw.Image](img I, c color.Color) I {
	draw.Draw(img, img.Bounds(), image.NewUniform(c), image.Point{}, draw.Src)
	return img
}

func asPNG(img image.Image) string {
	var data bytes.Buffer
	_ = png.Encode(&data, img)
	return data.String()
}

func square(c color.Color) string { return asPNG(filled(image.NewRGBA(image.Rect(0, 0, 9, 9)), c)) }

func file(path string) string {
	data, _ := os.ReadFile(path)
	return string(data)
}

func near(a, b color.RGBA) bool {
	return difference([]byte{a.R, a.G, a.B, a.A}, []byte{b.R, b.G, b.B, b.A}, 1) < 0.04
}

func is(t *testing.T, theme *Theme, name string, c color.RGBA) bool {
	t.Helper()
	return near(drawn(t, theme, name, 40).RGBAAt(20, 20), c)
}

func inherits(t *testing.T, theme *Theme, name, parent string) bool {
	t.Helper()
	return bytes.Equal(drawn(t, theme, name, 40).Pix, drawn(t, load(t, "", parent), name, 40).Pix)
}

func TestThemesAsPeopleSaveThem(t *testing.T) {
	bounds := image.Rect(0, 0, 30, 30)
	var photo bytes.Buffer
	_ = jpeg.Encode(&photo, filled(image.NewRGBA(bounds), red), nil)
	for name, where := range map[string]string{
		"one file":          kit{"snap.png": square(red)}.folder(t),
		"another case":      kit{"Snap.PNG": square(red), "README.txt": "Hello", "snap.xcf": "", "Thumbs.db": ""}.folder(t),
		"a hidden ending":   kit{"snap.png.png": square(red)}.folder(t),
		"paletted":          kit{"snap.png": asPNG(image.NewPaletted(bounds, color.Palette{red}))}.folder(t),
		"16 bits":           kit{"snap.png": asPNG(filled(image.NewNRGBA64(bounds), red))}.folder(t),
		"large":             kit{"snap.png": asPNG(filled(image.NewRGBA(image.Rect(0, 0, 4096, 1301)), red))}.folder(t),
		"a misnamed JPEG":   kit{"snap.png": photo.String()}.folder(t),
		"lossless WebP":     kit{"snap.webp": file("testdata/lossless.webp")}.folder(t),
		"lossy WebP":        kit{"snap.webp": file("testdata/lossy.webp")}.folder(t),
		"SVG":               kit{"snap.svg": "\ufeff<svg viewBox='0 0 2 2'>\r\n<circle cx='1' cy='1' r='1' fill='red'/></svg>"}.folder(t),
		"a zip":             kit{"snap.png": square(red)}.zip(t),
		"a zip from macOS":  kit{"My theme/snap.png": square(red), "My theme/.DS_Store": "", "__MACOSX/My theme/._snap.png": "x", ".DS_Store": ""}.zip(t),
		"a zip from Window": kit{`Mine\snap.png`: square(red), `Mine\sounds\hit.wav`: file("../internal/media/pcm/testdata/u8-8000-mono.wav"), "LICENCE": ""}.zip(t),
		"unzipped twice":    kit{"mine/mine/snap.png": square(red)}.folder(t),
	} {
		if theme := load(t, "", where); !is(t, theme, "snap", red) || !is(t, theme, "snap-left", red) || !inherits(t, theme, "wave", defaultID) || theme.Problems != nil {
			t.Errorf("%s: %v, %v", name, drawn(t, theme, "snap", 40).At(20, 20), theme.Problems)
		}
	}
}

func TestAManifestAsPeopleSaveIt(t *testing.T) {
	clean := "format = 1\nname = \"Zoë's\"\ninherits = \"parchment\"\nletter-badge = false\nfont = \"Mono.ttf\"\n[colours]\naccent = \"#ffffff\"\nwizard-2 = \"#0000ff\"\n"
	for name, text := range map[string]string{
		"clean":            clean,
		"a mark and CRLF":  "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"accents apart":    strings.Replace(clean, "ë", "e\u0308", 1),
		"Latin-1":          strings.Replace(clean, "ë", "\xeb", 1),
		"other spellings":  "Name = \"Zoë's\"\nInherits = 'Parchment'\nletter_badge = 'False'\nFONT = './mono.TTF'\n[Colors]\nAccent = '#FFF'\nWizard_2 = 'Blue'",
		"an inline table":  "name = \"Zoë's\"\ninherits = 'parchment'\nfont = 'Mono.ttf'\ncolours = { accent = 'FFFFFFFF', wizard-2 = '#00f' }\nletter-badge = false",
		"keys added later": "colours.accent = 'white'\n[colors]\nwizard-2 = '#00f'\nname = \"Zoë's\"\ninherits = 'parchment'\nletter-badge = false\nfont = 'Mono.ttf'",
	} {
		theme := load(t, "", kit{"Theme.TOML": text, "Mono.ttf": string(gomono.TTF)}.folder(t))
		want := load(t, "", "parchment").Palette
		want.Accent, want.Wizards[1] = color.NRGBA{0xff, 0xff, 0xff, 0xff}, color.NRGBA(blue)
		if theme.Name != "Zoë's" || theme.LetterBadge || !theme.ColouredTile || theme.Palette != want || !bytes.Equal(theme.Fonts[2], gomono.TTF) ||
			!inherits(t, theme, "ogre", "parchment") || theme.Problems != nil {
			t.Errorf("%s: %q, %v", name, theme.Name, theme.Problems)
		}
	}
}

func TestWhatAThemeLacksComesFromTheNearestParent(t *testing.T) {
	shelf := Shelf(kit{
		"base/snap.png": square(blue), "base/snap-left.png": square(blue), "base/palm-left.png": square(blue), "base/goblin.png": "broken",
		"base/theme.toml": "inherits = 'High contrast'", "base/sounds/Fireball.ogg": file("../internal/media/pcm/testdata/22050-mono.ogg"),
		"child/snap.png": square(red), "child/theme.toml": "inherits = 'base'",
	}.in(t, t.TempDir()))
	theme := load(t, shelf, "Child")
	if !is(t, theme, "snap-left", red) || !is(t, theme, "palm-left", blue) || !inherits(t, theme, "palm", "contrast") || !inherits(t, theme, "goblin", "contrast") {
		t.Error("a picture comes from the wrong theme")
	}
	if theme.Sound("fireball") == nil || theme.Sound("hit") != nil || len(theme.Problems) != 1 || theme.Problems[0].File != "base/goblin.png" {
		t.Error(theme.Problems)
	}
	if _, err := theme.Picture("dragon", 8, 8); err == nil || !strings.Contains(err.Error(), `"dragon"`) {
		t.Error(err)
	}
}

// halves is twice as wide as it is high: red on the left and blue on the right.
func halves(height int) *image.RGBA {
	img := filled(image.NewRGBA(image.Rect(0, 0, 2*height, height)), blue)
	filled(img.SubImage(image.Rect(0, 0, height, height)).(*image.RGBA), red)
	return img
}

func TestPicturesKeepTheirShapeAndAreSharp(t *testing.T) {
	var photo bytes.Buffer
	_ = jpeg.Encode(&photo, halves(32), nil)
	const turnedRight = "\xff\xd8\xff\xe1\x00\x22Exif\x00\x00MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00"
	wide := asPNG(halves(700))
	smooth := load(t, "", kit{"snap.png": wide, "ogre.png": wide, "arena.png": wide, "palm.jpg": turnedRight + photo.String()[2:], "wave.png": asPNG(halves(1))}.folder(t))
	pixels := load(t, "", kit{"wave.png": asPNG(halves(1)), "theme.toml": "pixel-art = true"}.folder(t))
	for _, c := range []struct {
		theme *Theme
		name  string
		x, y  int
		want  color.RGBA
	}{
		{smooth, "snap", 18, 20, red}, {smooth, "snap", 21, 20, blue}, {smooth, "snap", 5, 8, color.RGBA{}}, {smooth, "snap", 5, 32, color.RGBA{}},
		{smooth, "ogre", 5, 39, red}, {smooth, "ogre", 5, 18, color.RGBA{}},
		{smooth, "arena", 0, 0, red}, {smooth, "arena", 39, 39, blue},
		{smooth, "palm", 20, 5, red}, {smooth, "palm", 20, 35, blue}, {smooth, "palm", 5, 20, color.RGBA{}},
		{smooth, "wave", 19, 20, color.RGBA{R: 0x87, B: 0x78, A: 0xff}}, {pixels, "wave", 19, 20, red}, {pixels, "wave", 20, 20, blue},
	} {
		if got := drawn(t, c.theme, c.name, 40).RGBAAt(c.x, c.y); !near(got, c.want) {
			t.Errorf("%s at %d,%d is %v, not %v", c.name, c.x, c.y, got, c.want)
		}
	}
}

// claimedPNG has the header of a picture of that size, and no pixels.
func claimedPNG(side uint32) string {
	header, _ := binary.Append([]byte("IHDR"), binary.BigEndian, []uint32{side, side})
	header = append(header, 8, 2, 0, 0, 0)
	return "\x89PNG\r\n\x1a\n\x00\x00\x00\x0d" + string(binary.BigEndian.AppendUint32(header, crc32.ChecksumIEEE(header)))
}

func TestEachFaultIsNamedWithItsRemedyAndCostsNothingElse(t *testing.T) {
	for want, k := range map[string]kit{
		"snpa.png: nothing has that name. Did you mean snap.png?":                {"snpa.png": ""},
		"Did you mean unseen.svg?":                                               {"fog.svg": ""},
		"Did you mean wizard-3.png?":                                             {"Wizard3.png": ""},
		"Did you mean snap-left.png?":                                            {"left_snap.png": ""},
		"Did you mean sounds/fireball.ogg?":                                      {"sounds/firebal.ogg": ""},
		"hit.wav: it is in the wrong folder. Did you mean sounds/hit.wav?":       {"hit.wav": ""},
		"Did you mean theme.toml?":                                               {"them.toml": ""},
		"snap.gif: its format cannot be read":                                    {"snap.gif": ""},
		"snap.png: it is empty":                                                  {"snap.png": ""},
		"snap.png: it is damaged":                                                {"snap.png": square(red)[:60]},
		"snap.png: it is 4097×4097 pixels, which is over 4096×4096. Scale it":    {"snap.png": claimedPNG(4097)},
		"snap.svg: it uses text":                                                 {"snap.svg": "<svg viewBox='0 0 9 9'><text y='8'>S</text></svg>"},
		"sounds/hit.wav: it is not a WAV":                                        {"sounds/hit.wav": "Hello"},
		`line 2: there is no key "acent". Did you mean accent?`:                  {"theme.toml": "[colours]\nacent = '#fff'"},
		"Did you mean inherits?":                                                 {"theme.toml": "parent = 'contrast'"},
		"Did you mean [colours]?":                                                {"theme.toml": "[colour]\ntext = '#fff'"},
		`line 1: text = "#ff" is not a colour`:                                   {"theme.toml": "text = '#ff'"},
		"is see-through":                                                         {"theme.toml": "text = '#fff8'"},
		`line 1, "text = #fff", cannot be read`:                                  {"theme.toml": "text = #fff"},
		`pixel-art is "7". Write true or false.`:                                 {"theme.toml": "pixel-art = 7"},
		`there is no such theme. Did you mean parchment?`:                        {"theme.toml": "inherits = 'parchement'"},
		`inherits = "../other" is a path`:                                        {"theme.toml": "inherits = '../other'", "../other/snap.png": square(blue)},
		`the font "../a.ttf" leaves the theme`:                                   {"theme.toml": "font = '../a.ttf'", "../a.ttf": string(gomono.TTF)},
		`the font "a.ttf" cannot be read`:                                        {"theme.toml": "font = 'a.ttf'", "a.ttf": "Hello"},
		"theme.toml: it is over 64 KiB":                                          {"theme.toml": strings.Repeat("#\n", 40000)},
		"sn[2Jap.png: it is not used, since nothing has that name. docs/themes.": {"sn\x1b[2Jap.png": "", "digit.png": ""},
	} {
		k["goblin.png"] = square(red)
		theme := load(t, "", k.folder(t))
		if got := fmt.Sprint(theme.Problems); !strings.Contains(got, want) || len(theme.Faults()) != 1 || theme.Faults()[0].Remedy == "" {
			t.Errorf("got %s, want %s", got, want)
		}
		if !is(t, theme, "goblin", red) || !inherits(t, theme, "snap", defaultID) || theme.Palette != Default().Palette {
			t.Errorf("%s costs more than itself", want)
		}
	}
}

func TestALinkMayNotLeaveItsTheme(t *testing.T) {
	folder := kit{"art/mine.png": square(red), "../secret.png": square(blue)}.folder(t)
	for link, target := range map[string]string{"wave.png": "art/mine.png", "snap.png": "../secret.png", "sounds": t.TempDir()} {
		if err := os.Symlink(target, filepath.Join(folder, link)); err != nil {
			t.Skip("this system makes no links: ", err)
		}
	}
	theme := load(t, "", folder)
	if !is(t, theme, "wave", red) || !inherits(t, theme, "snap", defaultID) || strings.Count(fmt.Sprint(theme.Faults()), "leads out of the theme") != 2 {
		t.Error(theme.Problems)
	}
	shelf := ShelfIn(t.TempDir())
	if _, err := shelf.Install(folder); err == nil || !strings.Contains(err.Error(), `"snap.png": it is a link that leads out`) || shelf.entries() != nil {
		t.Errorf("%v, and the shelf holds %v", err, shelf.entries())
	}
}

func TestALargeSpareFileCostsAnInstalledThemeNothing(t *testing.T) {
	shelf, folder := ShelfIn(t.TempDir()), kit{"art.psd": "", "snap.png": square(red)}.folder(t)
	if err := os.Truncate(filepath.Join(folder, "art.psd"), maxBytes-1); err != nil {
		t.Fatal(err)
	}
	if id, err := shelf.Install(folder); err != nil || !is(t, load(t, shelf, id), "snap", red) {
		t.Errorf("its picture is lost: %v", err)
	}
}

func TestSomeThemesAreRefusedWhole(t *testing.T) {
	many, link := kit{}, zip.FileHeader{Name: "snap.png"}
	for i := range maxFiles + 1 {
		many[fmt.Sprint(i)] = ""
	}
	link.SetMode(fs.ModeSymlink)
	for want, where := range map[string]string{
		"inherits in a loop: a → b → A":        filepath.Join(kit{"a/theme.toml": "inherits = 'b'", "b/theme.toml": "inherits = 'A'"}.folder(t), "a"),
		"loop: mine → mine":                    kit{"theme.toml": "inherits = 'mine'"}.folder(t),
		"of format 2, from a newer Spellcast":  kit{"theme.toml": "sparkle = [1]\nformat = 2"}.folder(t),
		`the path "../snap.png" leaves`:        kit{`a\..\..\snap.png`: ""}.zip(t),
		`the path "/snap.png" leaves`:          kit{"/snap.png": ""}.zip(t),
		`the path "C:/snap.png" leaves`:        kit{`C:\snap.png`: ""}.zip(t),
		"is a link":                            kit{}.zip(t, link),
		"over 64 MB when unpacked":             kit{}.zip(t, zip.FileHeader{Name: "a", UncompressedSize64: 40 << 20}, zip.FileHeader{Name: "b", UncompressedSize64: 30 << 20}),
		"it holds over 2000 files":             many.zip(t),
		"holds over 2000 files":                many.folder(t),
		"neither a folder nor a .zip":          "theme.go",
		"no such theme; did you mean contrast": "contrats",
	} {
		if _, err := Shelf("").Load(where); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestALoopIsRefusedBeforeAnyPictureIsDecoded(t *testing.T) {
	where := kit{"theme.toml": "inherits = 'mine'", "snap.png": asPNG(image.NewGray(image.Rect(0, 0, 2048, 2048)))}.folder(t)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := Shelf("").Load(where)
	if runtime.ReadMemStats(&after); err == nil || after.TotalAlloc-before.TotalAlloc > 2048*2048 {
		t.Errorf("%v, after taking %d bytes", err, after.TotalAlloc-before.TotalAlloc)
	}
}

func TestInstallingCopiesAndReplacesNothing(t *testing.T) {
	shelf := ShelfIn(t.TempDir())
	zipped, folder := kit{"Mine/snap.png": square(red), "Mine/LICENCE": "Free"}.zip(t), kit{"snap.png": square(blue)}.folder(t)
	for _, from := range []string{zipped, folder, filepath.Join(string(shelf), "Mine"), kit{"default/snap.png": square(red)}.folder(t) + "/default"} {
		if _, err := shelf.Install(from); err != nil {
			t.Fatal(err)
		}
	}
	_, _ = os.RemoveAll(zipped), os.RemoveAll(folder)
	if got := shelf.IDs()[3:]; !slices.Equal(got, []string{"Mine", "default-2", "mine-2"}) || !is(t, load(t, shelf, "mine"), "snap", red) ||
		!is(t, load(t, shelf, "mine-2"), "snap", blue) || file(filepath.Join(string(shelf), "Mine", "LICENCE")) != "Free" {
		t.Errorf("the shelf holds %v", got)
	}
	if _, err := shelf.Install(kit{"holiday.jpg": ""}.folder(t)); err == nil || !strings.Contains(err.Error(), "is not a theme") {
		t.Error(err)
	}
}

func TestAStarterLoadsAndEachOfItsLinesCanBeSwitchedOn(t *testing.T) {
	shelf := ShelfIn(t.TempDir())
	where, err := shelf.New("Zoë's own")
	if err != nil {
		t.Fatal(err)
	}
	if theme := load(t, shelf, "zoë's own"); theme.Problems != nil || theme.Name != "Zoë's own" || len(theme.layers[0].colours) != 0 {
		t.Error(theme.Problems)
	}
	var lines []string
	for line := range strings.Lines(file(filepath.Join(where, manifest))) {
		if strings.Contains(line, " = ") {
			line = strings.TrimPrefix(line, "# ")
		}
		lines = append(lines, line)
	}
	kit{manifest: strings.Join(lines, ""), "MyFont.ttf": string(gomono.TTF), "snap.png": square(red)}.in(t, where)
	if theme := load(t, shelf, where); len(theme.Faults()) > 0 || len(theme.layers[0].colours) != len(new(Palette).swatches()) || !is(t, theme, "snap", red) {
		t.Error(theme.Problems)
	}
	for _, name := range []string{"ZOË'S OWN", "parchment", "", ".hidden", "a:b", where} {
		if _, err := shelf.New(name); err == nil {
			t.Errorf("%q was written", name)
		}
	}
}

func TestChangesAreSeenHoweverTheyAreSaved(t *testing.T) {
	replace := func(from, to string) { _, _ = os.RemoveAll(to), os.Rename(from, to) }
	for name, change := range map[string]func(shelf string){
		"in place":           func(shelf string) { kit{"mine/snap.png": square(blue)}.in(t, shelf) },
		"by rename":          func(shelf string) { _ = os.Rename(kit{"a": ""}.folder(t)+"/a", shelf+"/mine/snap.png") },
		"a new sound":        func(shelf string) { kit{"mine/sounds/hit.wav": ""}.in(t, shelf) },
		"a deletion":         func(shelf string) { _ = os.Remove(shelf + "/mine/snap.png") },
		"the whole folder":   func(shelf string) { replace(kit{"a": ""}.folder(t), shelf+"/mine") },
		"its parent, zipped": func(shelf string) { replace(kit{"a": ""}.zip(t), shelf+"/base.zip") },
	} {
		shelf := kit{"mine/snap.png": square(red), "mine/theme.toml": "inherits = 'base'", "mine/sounds/.keep": "", "base.zip": file(kit{"palm.png": square(red)}.zip(t))}.in(t, t.TempDir())
		changed, err := load(t, Shelf(shelf), "mine").Watch(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		change(shelf)
		process.Eventually(t, name, func() bool { return len(changed) > 0 })
	}
}

package themes

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"
)

// pngHeader returns the start of a PNG file that declares a square of the given size, but has no pixels.
func pngHeader(side uint32) string {
	const signature, chunkLength = "\x89PNG\r\n\x1a\n", "\x00\x00\x00\x0d"
	chunk, _ := binary.Append([]byte("IHDR"), binary.BigEndian, []uint32{side, side})
	chunk = append(chunk, 8, 2, 0, 0, 0) // 8-bit RGB
	return signature + chunkLength + string(binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk)))
}

func TestEachFaultIsNamedWithItsRemedyAndCostsNothingElse(t *testing.T) {
	for _, test := range []struct {
		want  string
		files fileTree
	}{
		{want: "snpa.png: nothing has that name. Did you mean snap.png?", files: fileTree{"snpa.png": ""}},
		{want: "Did you mean unseen.svg?", files: fileTree{"fog.svg": ""}},
		{want: "Did you mean wizard-3.png?", files: fileTree{"Wizard3.png": ""}},
		{want: "Did you mean snap-left.png?", files: fileTree{"left_snap.png": ""}},
		{want: "Did you mean sounds/fireball.ogg?", files: fileTree{"sounds/firebal.ogg": ""}},
		{want: "hit.wav: it is in the wrong folder. Did you mean sounds/hit.wav?", files: fileTree{"hit.wav": ""}},
		{want: "Did you mean theme.toml?", files: fileTree{"them.toml": ""}},
		{want: "snap.gif: its format cannot be read", files: fileTree{"snap.gif": ""}},
		{want: "snap.png: it is empty", files: fileTree{"snap.png": ""}},
		{want: "snap.png: it is damaged", files: fileTree{"snap.png": squarePNG(red)[:60]}},
		{
			want:  "snap.png: it is 4097×4097 pixels, which is over 4096×4096. Scale it",
			files: fileTree{"snap.png": pngHeader(4097)},
		},
		{
			want:  "snap.svg: it uses text",
			files: fileTree{"snap.svg": "<svg viewBox='0 0 9 9'><text y='8'>S</text></svg>"},
		},
		{
			want:  "snap.webp: it is an animated WebP, which is not supported. Export one frame",
			files: fileTree{"snap.webp": readFile(t, "testdata/animated-lossless.webp")},
		},
		{want: "an animated WebP", files: fileTree{"snap.webp": readFile(t, "testdata/animated-lossy.webp")}},
		{
			want:  "snap.jpg: it is an arithmetic-coded JPEG, which is not supported. Export it as PNG",
			files: fileTree{"snap.jpg": readFile(t, "testdata/arithmetic.jpg")},
		},
		{want: "a lossless JPEG", files: fileTree{"snap.jpg": readFile(t, "testdata/lossless.jpg")}},
		{want: "chroma subsampling, which", files: fileTree{"snap.jpg": readFile(t, "testdata/subsampled-3x1.jpg")}},
		{want: "snap.jpg: it is damaged", files: fileTree{"snap.jpg": "\xff\xd8\xff\xc8\x00\x02"}},
		{want: "snap.png: it is not a PNG", files: fileTree{"snap.png": "\x00\x00\x00\x1cftypavif<"}},
		{
			want:  "it is an RF64 WAV file, which is not supported. Export it as an ordinary WAV",
			files: fileTree{"sounds/hit.wav": readFile(t, soundTestData+"unsupported/rf64.wav")},
		},
		{want: "sounds/hit.aac: its format cannot be read", files: fileTree{"sounds/hit.aac": ""}},
		{want: "sounds/hit.wav: it is not a WAV", files: fileTree{"sounds/hit.wav": "Hello"}},
		{
			want:  `line 2: there is no key "acent". Did you mean accent?`,
			files: fileTree{"theme.toml": "[colours]\nacent = '#fff'"},
		},
		{want: "Did you mean inherits?", files: fileTree{"theme.toml": "parent = 'contrast'"}},
		{want: "Did you mean [colours]?", files: fileTree{"theme.toml": "[colour]\ntext = '#fff'"}},
		{want: `line 1: text = "#ff" is not a colour`, files: fileTree{"theme.toml": "text = '#ff'"}},
		{want: "is see-through", files: fileTree{"theme.toml": "text = '#fff8'"}},
		{want: `line 1, "text = #fff", cannot be read`, files: fileTree{"theme.toml": "text = #fff"}},
		{want: `pixel-art is "7". Write true or false.`, files: fileTree{"theme.toml": "pixel-art = 7"}},
		{
			want:  `there is no such theme. Did you mean parchment?`,
			files: fileTree{"theme.toml": "inherits = 'parchement'"},
		},
		{
			want:  `inherits = "../other" is a path`,
			files: fileTree{"theme.toml": "inherits = '../other'", "../other/snap.png": squarePNG(blue)},
		},
		{
			want:  `the font "../a.ttf" leaves the theme`,
			files: fileTree{"theme.toml": "font = '../a.ttf'", "../a.ttf": string(gomono.TTF)},
		},
		{want: `the font "a.ttf" cannot be read`, files: fileTree{"theme.toml": "font = 'a.ttf'", "a.ttf": "Hello"}},
		{want: "theme.toml: it is over 64 KiB", files: fileTree{"theme.toml": strings.Repeat("#\n", 40000)}},
		{
			want:  "sn[2Jap.png: it is not used, since nothing has that name. docs/themes.",
			files: fileTree{"sn\x1b[2Jap.png": "", "digit.png": ""},
		},
	} {
		test.files["goblin.png"] = squarePNG(red)
		theme := mustLoad(t, "", test.files.asDir(t))
		got, faults := fmt.Sprint(theme.Problems), theme.Faults()
		if !strings.Contains(got, test.want) || len(faults) != 1 || faults[0].Remedy == "" {
			t.Errorf("got %s, want %s", got, test.want)
		}
		keepsOwnPicture := hasCentreColour(t, theme, "goblin", red)
		inheritsTheRest := inheritsPicture(t, theme, "snap", defaultID) && theme.Palette == Default().Palette
		if !keepsOwnPicture || !inheritsTheRest {
			t.Errorf("the fault %q affects other parts of the theme", test.want)
		}
	}
}

func TestAPictureWithAWarningIsStillUsed(t *testing.T) {
	discWith := func(attrs string) string {
		return `<svg viewBox="0 0 2 2" fill="red"><circle cx="1" cy="1" r="1" ` + attrs + `/></svg>`
	}
	for want, files := range map[string]fileTree{
		`snap.svg: line 1: the fill "null" is ignored`:         {"snap.svg": discWith(`fill="null"`)},
		"snap.svg: it uses a shadow filter, which is left out": {"snap.svg": discWith(`filter="drop-shadow(1 1)"`)},
		"snap.png: it is animated, and only one frame is shown": {
			"snap.png":  readFile(t, "testdata/animated.png"),
			"snap.apng": "a spare copy",
		},
	} {
		theme := mustLoad(t, "", files.asDir(t))
		checkOnlyWarning(t, theme, want)
		if !hasCentreColour(t, theme, "snap", red) {
			t.Errorf("the picture with the warning %q is not used", want)
		}
	}
}

// wavOf returns an 8-bit WAV file of 8 kHz, whose frames are a pattern of samples that is repeated.
func wavOf(channels uint16, pattern string) string {
	samples := strings.Repeat(pattern, 400)
	header := []byte("RIFF\xff\xff\xff\xffWAVEfmt \x10\x00\x00\x00")
	header, _ = binary.Append(header, binary.LittleEndian, []uint16{1, channels, 8000, 0, 0, 0, channels, 8})
	return string(binary.LittleEndian.AppendUint32(append(header, "data"...), uint32(len(samples)))) + samples
}

func TestASoundThatCannotAllBeHeardIsUsedWithAWarning(t *testing.T) {
	for _, test := range []struct{ wav, want string }{
		{wav: wavOf(1, "\x80"), want: "sounds/hit.wav: it is silent"},
		{wav: wavOf(2, "\x00\xff"), want: "it is silent"}, // Each channel has a constant level.
		{wav: wavOf(1, ""), want: "it is silent"},
		{wav: wavOf(3, "\x80\x70\x80\x80\x90\x80"), want: "it has 3 channels, and only the first two are played"},
	} {
		theme := mustLoad(t, "", fileTree{"sounds/hit.wav": test.wav}.asDir(t))
		checkOnlyWarning(t, theme, test.want)
		if theme.Sound("hit") == nil {
			t.Errorf("the sound with the warning %q is not used", test.want)
		}
	}
}

func TestALinkMayNotLeaveItsTheme(t *testing.T) {
	dir := fileTree{"art/mine.png": squarePNG(red), "../secret.png": squarePNG(blue)}.asDir(t)
	links := map[string]string{"wave.png": "art/mine.png", "snap.png": "../secret.png", "sounds": t.TempDir()}
	for link, target := range links {
		if err := os.Symlink(target, filepath.Join(dir, link)); err != nil {
			t.Skip("this system cannot make symbolic links: ", err)
		}
	}
	theme := mustLoad(t, "", dir)
	if !hasCentreColour(t, theme, "wave", red) {
		t.Error("the link inside the theme was not followed")
	}
	if !inheritsPicture(t, theme, "snap", defaultID) {
		t.Error("the link out of the theme was followed")
	}
	if strings.Count(fmt.Sprint(theme.Faults()), "leads out of the theme") != 2 {
		t.Error(theme.Problems)
	}

	shelf := ShelfIn(t.TempDir())
	_, err := shelf.Install(dir)
	if err == nil || !strings.Contains(err.Error(), `"snap.png": it is a link that leads out`) {
		t.Errorf("installing the theme gives the error %v", err)
	}
	if names := shelf.fileNames(); names != nil {
		t.Errorf("the shelf holds %v", names)
	}
}

package fonts

import (
	"bytes"
	"encoding/binary"
	"image"
	"math"
	"testing"

	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"

	"spellcast/internal/testutil/process"
	"spellcast/ui/internal/scene"
)

func TestASystemFontIsLoadedOnlyWhenANameNeedsIt(t *testing.T) {
	l, err := New(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	font := scene.Bold.At(16)
	if l.Width("Zoë Владимир Αθηνά − ∞ … ← ·", font); l.system.queue != nil {
		t.Fatalf("a font is sought for %q", l.system.queue)
	}

	l.Width("魔法", font)
	process.Eventually(t, "the search ending", func() bool { return !l.Poll() && l.system.results == nil })
	if len(l.extra) == 0 {
		t.Skip("this machine has no font for Chinese or Japanese")
	}
	for _, glyph := range text.AppendLazyGlyphs(nil, "A魔法", l.Face(font), nil) {
		if glyph.GID == 0 || len(l.extra) != 1 {
			t.Errorf("glyph %+v, from %d fonts", glyph, len(l.extra))
		}
	}
}

// tall returns Go Regular with letters of twice the size that advance half as far.
func tall() []byte {
	data := bytes.Clone(goregular.TTF)
	table := func(tag string) []byte {
		_, entry, _ := bytes.Cut(data, []byte(tag)) // a checksum, an offset and a length follow
		return data[binary.BigEndian.Uint32(entry[4:]):][:binary.BigEndian.Uint32(entry[8:])]
	}
	divide := func(field []byte, by uint16) { binary.BigEndian.PutUint16(field, binary.BigEndian.Uint16(field)/by) }
	divide(table("head")[18:], 2) // the units to an em
	for advances := table("hmtx"); len(advances) >= 4; advances = advances[4:] {
		divide(advances, 4)
	}
	return data
}

func TestAThemesFontKeepsToTheRoomOfTheGamesOwn(t *testing.T) {
	l, err := New(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	font := scene.Regular.At(100)
	usual := l.Width(sample, font)
	if l.SetThemeFonts([3][]byte{gomono.TTF}); math.Abs(l.Width(sample, font)/usual-1) > 0.03 || l.Width("i", font) != l.Width("m", font) {
		t.Errorf("a wide font takes %.0f, not %.0f", l.Width(sample, font), usual)
	}

	l.SetThemeFonts([3][]byte{tall()})
	var ink image.Rectangle
	for _, glyph := range text.AppendLazyGlyphs(nil, "Shield", l.Face(font), nil) {
		ink = ink.Union(glyph.ImageBounds)
	}
	if ink.Dy() < 90 || ink.Dy() > 100 {
		t.Errorf("a tall font is %d high", ink.Dy())
	}
}

func TestALineIsDrawnAsWideAsItIsMeasuredAtAnySize(t *testing.T) {
	l, err := New(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range [][]byte{nil, gomono.TTF} {
		l.SetThemeFonts([3][]byte{file})
		for _, size := range []float64{11.1, 13, 16.25, 17.55} {
			font := scene.Regular.At(size)
			glyphs := l.Glyphs(sample, font)
			if end := glyphs[len(glyphs)-1].ImageBounds.Max.X; math.Abs(float64(end)-l.Width(sample, font)) > 3 {
				t.Errorf("at %v it ends at %d, not %.0f", size, end, l.Width(sample, font))
			}
		}
	}
}

package fonts

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"testing"

	typesetting "github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"

	"spellcast/internal/testutil/process"
	"spellcast/ui/internal/scene"
)

func newLibrary(t *testing.T) *Library {
	t.Helper()
	library, err := New(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return library
}

func TestASystemFontIsLoadedOnlyWhenANameNeedsIt(t *testing.T) {
	library := newLibrary(t)
	font := scene.Bold.At(16)
	library.Width("Zoë Владимир Αθηνά − ∞ … ← ·", font)
	if library.finder.queue != nil {
		t.Fatalf("a font is sought for %q", library.finder.queue)
	}

	library.Width("魔法", font)
	process.Eventually(t, "the search ending", func() bool {
		addedFont := library.Poll()
		return !addedFont && library.finder.result == nil
	})
	if len(library.system) == 0 {
		t.Skip("this machine has no font for Chinese or Japanese")
	}
	for _, glyph := range text.AppendLazyGlyphs(nil, "A魔法", library.Face(font), nil) {
		if glyph.GID == 0 || len(library.system) != 1 {
			t.Errorf("glyph %+v, from %d fonts", glyph, len(library.system))
		}
	}
}

// tallFont returns Go Regular, altered so that its letters are twice the size but advance half as far.
func tallFont() []byte {
	file := bytes.Clone(goregular.TTF)
	table := func(tag string) []byte {
		// In the table directory, each tag is followed by a checksum, an offset and a length.
		_, record, _ := bytes.Cut(file, []byte(tag))
		offset, length := binary.BigEndian.Uint32(record[4:]), binary.BigEndian.Uint32(record[8:])
		return file[offset : offset+length]
	}
	divide := func(field []byte, divisor uint16) {
		binary.BigEndian.PutUint16(field, binary.BigEndian.Uint16(field)/divisor)
	}
	unitsPerEm := table("head")[18:]
	divide(unitsPerEm, 2)
	for advances := table("hmtx"); len(advances) >= 4; advances = advances[4:] {
		divide(advances, 4)
	}
	return file
}

func TestAThemesFontIsScaledToFitTheLayout(t *testing.T) {
	library := newLibrary(t)
	font := scene.Regular.At(100)
	builtInWidth := library.Width(sampleText, font)

	library.SetThemeFonts([faceCount][]byte{scene.Regular: gomono.TTF})
	if width := library.Width(sampleText, font); math.Abs(width/builtInWidth-1) > 0.03 {
		t.Errorf("a wide font takes %.0f, not %.0f", width, builtInWidth)
	}
	if library.Width("i", font) != library.Width("m", font) {
		t.Error("the theme's monospaced font is not in use")
	}

	library.SetThemeFonts([faceCount][]byte{scene.Regular: tallFont()})
	if height := glyphBounds("Shield", library.Face(font)).Dy(); height < 90 || height > 100 {
		t.Errorf("a tall font is %d high", height)
	}
}

func TestALineIsDrawnAsWideAsItIsMeasuredAtAnySize(t *testing.T) {
	library := newLibrary(t)
	for _, file := range [][]byte{nil, gomono.TTF} {
		library.SetThemeFonts([faceCount][]byte{scene.Regular: file})
		for _, size := range []float64{11.1, 13, 16.25, 17.55} {
			font := scene.Regular.At(size)
			glyphs := library.Glyphs(sampleText, font, false)
			drawn := glyphs[len(glyphs)-1].ImageBounds.Max.X
			if measured := library.Width(sampleText, font); math.Abs(float64(drawn)-measured) > 3 {
				t.Errorf("at size %v the line ends at %d, not %.0f", size, drawn, measured)
			}
		}
	}
}

// The letters come from a system font and the space from the built-in one, so each is shaped by itself.
func TestTheFirstWordOfARightToLeftLineIsOnTheRight(t *testing.T) {
	library := newLibrary(t)
	font := scene.Regular.At(16.25)
	for _, line := range []string{"כן בהצלחה", "لا المبارزات"} {
		library.Width(line, font)
		process.Eventually(t, "the search ending", func() bool {
			addedFont := library.Poll()
			return !addedFont && library.finder.result == nil
		})
		glyphs := library.Glyphs(line, font, true)
		glyphs = slices.DeleteFunc(glyphs, func(glyph text.LazyGlyph) bool { return glyph.ImageBounds.Empty() })
		slices.SortFunc(glyphs, func(a, b text.LazyGlyph) int { return a.StartIndexInBytes - b.StartIndexInBytes })
		right := int(library.Width(line, font))
		for _, glyph := range glyphs {
			middle := (glyph.ImageBounds.Min.X + glyph.ImageBounds.Max.X) / 2
			if middle > right || middle < 0 {
				t.Errorf("in %q, byte %d is at %d, not from 0 to %d", line, glyph.StartIndexInBytes, middle, right)
			}
			right = middle
		}
	}
}

// A slashed zero has three contours, like an eight.
func TestAZeroHasOneHoleInEveryFace(t *testing.T) {
	library := newLibrary(t)
	for face, source := range library.builtIn {
		glyph := library.Glyphs("0", scene.Face(face).At(16), false)[0]
		outline := source.UnsafeInternal().(*typesetting.Face).GlyphData(typesetting.GID(glyph.GID))
		contours := 0
		for _, segment := range outline.(typesetting.GlyphOutline).Segments {
			if segment.Op == opentype.SegmentOpMoveTo {
				contours++
			}
		}
		if contours != 2 {
			t.Errorf("the zero of face %d has %d contours", face, contours)
		}
	}
}

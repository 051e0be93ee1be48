package fonts

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"spellcast/internal/dueltest/process"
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

// Package fonts measures and supplies the window's type: the Go fonts, and a
// font of the system's for any character that they lack.
package fonts

import (
	"bytes"
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/gofont/gosmallcaps"
	"golang.org/x/image/font/sfnt"

	"spellcast/ui/internal/scene"
)

// maxWidths bounds the cache of measurements, which would otherwise grow with the log.
const maxWidths = 4096

// wholeSize is the size at which text is measured. It is not hinted, so one measurement serves every size.
const wholeSize = 64

// A Library holds the fonts. It belongs to the window's goroutine.
type Library struct {
	// sources are the Go fonts, and worn a theme's, which come before them. Any of those may be nil.
	sources, worn [3]*text.GoTextFaceSource
	// shrink is the share of its size at which each worn font is drawn.
	shrink [3]float64
	// coverage tells which characters the Go fonts have.
	coverage *sfnt.Font
	system   finder
	extra    []*text.GoTextFaceSource

	faces  map[scene.Font]text.Face
	widths map[phrase]float64
}

type phrase struct {
	text string
	face scene.Face
}

// New returns a library. It keeps its index of the system's fonts, if it ever needs one, in cacheDir.
func New(cacheDir string) (*Library, error) {
	l := &Library{system: newFinder(cacheDir), faces: map[scene.Font]text.Face{}, widths: map[phrase]float64{}}
	var err error
	for face, data := range map[scene.Face][]byte{scene.Regular: goregular.TTF, scene.Bold: gobold.TTF, scene.Caps: gosmallcaps.TTF} {
		if l.sources[face], err = text.NewGoTextFaceSource(bytes.NewReader(data)); err != nil {
			return nil, err
		}
	}
	l.coverage, err = sfnt.Parse(goregular.TTF)
	return l, err
}

// SetThemeFonts takes a theme's files for each face. Text must then be measured and drawn afresh.
func (l *Library) SetThemeFonts(files [3][]byte) {
	for face, data := range files {
		if l.worn[face] = nil; data != nil {
			l.worn[face], _ = text.NewGoTextFaceSource(bytes.NewReader(data)) // the theme has checked it
		}
		if l.worn[face] != nil {
			l.shrink[face] = fit(l.worn[face], l.sources[face])
		}
	}
	clear(l.faces)
	clear(l.widths)
}

// Face returns a font ready for drawing, at a size in pixels.
func (l *Library) Face(font scene.Font) text.Face {
	face, ok := l.faces[font]
	if !ok {
		var chain []text.Face
		if worn := l.worn[font.Face]; worn != nil {
			chain = append(chain, &text.GoTextFace{Source: worn, Size: font.Size * l.shrink[font.Face]})
		}
		for _, source := range append([]*text.GoTextFaceSource{l.sources[font.Face]}, l.extra...) {
			chain = append(chain, &text.GoTextFace{Source: source, Size: font.Size})
		}
		if face = chain[0]; len(chain) > 1 {
			face, _ = text.NewMultiFace(chain...) // it fails only for faces of different directions
		}
		if len(l.faces) > 256 {
			clear(l.faces)
		}
		l.faces[font] = face
	}
	return face
}

// Width returns how wide a text is. If the text needs a font that is not yet
// loaded, that is sought in the background, and Poll tells when it has come.
func (l *Library) Width(s string, font scene.Font) float64 {
	width, ok := l.widths[phrase{s, font.Face}]
	if !ok {
		for _, r := range s {
			if glyph, _ := l.coverage.GlyphIndex(nil, r); r >= 0x80 && glyph == 0 {
				l.system.seek(r)
			}
		}
		if len(l.widths) >= maxWidths {
			clear(l.widths)
		}
		width = text.AdvanceAt(s, len(s), l.Face(font.Face.At(wholeSize))) / wholeSize
		l.widths[phrase{s, font.Face}] = width
	}
	return width * font.Size
}

// Glyphs lays out a line in a font whose size is in pixels, as wide as Width says. The shaper
// spaces letters as if for the next whole size up, so each is moved back to its place.
func (l *Library) Glyphs(s string, font scene.Font) []text.LazyGlyph {
	const noise = 0.005
	face := l.Face(font)
	glyphs := text.AppendLazyGlyphs(nil, s, face, nil)
	if shaped, wanted := text.AdvanceAt(s, len(s), face), l.Width(s, font); shaped > wanted*(1+noise) {
		for i := range glyphs {
			g := &glyphs[i]
			g.ImageBounds = g.ImageBounds.Sub(image.Pt(int(math.Round(g.OriginX*(1-wanted/shaped))), 0))
		}
	}
	return glyphs
}

// Poll takes in any font that has been found, and reports whether text must be measured and drawn afresh.
func (l *Library) Poll() bool {
	source := l.system.poll()
	if source != nil {
		l.extra = append(l.extra, source)
		clear(l.faces)
		clear(l.widths)
	}
	return source != nil
}

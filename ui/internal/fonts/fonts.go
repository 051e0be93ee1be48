// Package fonts loads the window's fonts, and measures and shapes text. A character comes from the theme's font if
// that has it, or else from the built-in Go fonts, or else from a font that is installed on the system.
package fonts

import (
	"bytes"
	"image"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/gofont/gosmallcaps"
	"golang.org/x/image/font/sfnt"

	"spellcast/ui/internal/scene"
)

const (
	// faceCount is the number of [scene.Face] values.
	faceCount = 3
	// measuringSize is the font size at which all text is measured. Text is not hinted, so its width is proportional
	// to its size, and one measurement serves for every size.
	measuringSize = 64
	// maxCachedWidths bounds the cache of measurements, which would otherwise grow with the duel's log.
	maxCachedWidths = 4096
	// maxCachedFaces bounds the cache of faces, which gains an entry for each font size.
	maxCachedFaces = 256
)

// A Library holds the fonts and caches measurements. It must be used only from the window's goroutine.
type Library struct {
	// builtIn has the Go font for each face.
	builtIn [faceCount]*text.GoTextFaceSource
	// builtInGlyphs is used to find out which characters the Go fonts have.
	builtInGlyphs *sfnt.Font
	// theme has the theme's font for each face.
	theme [faceCount]themeFont
	// system holds the system fonts that have been loaded so far. They serve for every face.
	system []*text.GoTextFaceSource
	finder systemFontFinder

	faces map[faceKey]text.Face
	// widths holds the width of each text at a font size of 1.
	widths map[widthKey]float64
}

// A themeFont is a theme's replacement for one of the built-in fonts.
type themeFont struct {
	// source is nil if the theme has no font for this face.
	source *text.GoTextFaceSource
	// scale multiplies the font size, so that the text fits the layout.
	scale float64
}

// A faceKey is a key in the cache of faces.
type faceKey struct {
	font      scene.Font
	direction text.Direction
}

// A widthKey is a key in the cache of measurements.
type widthKey struct {
	line string
	face scene.Face
}

// New returns a library with the built-in fonts. If the library ever needs an index of the system's fonts, it keeps
// the index in cacheDir.
func New(cacheDir string) (*Library, error) {
	l := &Library{
		finder: newSystemFontFinder(cacheDir),
		faces:  map[faceKey]text.Face{},
		widths: map[widthKey]float64{},
	}
	glyphs, err := sfnt.Parse(goregular.TTF)
	if err != nil {
		return nil, err
	}
	l.builtInGlyphs = glyphs
	files := [faceCount][]byte{scene.Regular: goregular.TTF, scene.Bold: gobold.TTF, scene.Caps: gosmallcaps.TTF}
	for face, file := range files {
		source, err := text.NewGoTextFaceSource(bytes.NewReader(file))
		if err != nil {
			return nil, err
		}
		if err := usePlainZero(source, glyphs.NumGlyphs()); err != nil {
			return nil, err
		}
		l.builtIn[face] = source
	}
	return l, nil
}

// SetThemeFonts replaces the theme's fonts. It takes the contents of a font file for each [scene.Face], or nil to use
// the built-in font. All text must then be measured and drawn again.
func (l *Library) SetThemeFonts(files [faceCount][]byte) {
	for face, file := range files {
		l.theme[face] = themeFont{}
		if file == nil {
			continue
		}
		// Package themes has validated the file. Should it fail here even so, the built-in font is used.
		if source, err := text.NewGoTextFaceSource(bytes.NewReader(file)); err == nil {
			l.theme[face] = themeFont{source: source, scale: scaleToFit(source, l.builtIn[face])}
		}
	}
	l.clearCaches()
}

// Poll adds any system font that the background search has loaded, and starts the next search. It reports whether a
// font was added, in which case all text must be measured and drawn again.
func (l *Library) Poll() bool {
	source := l.finder.poll()
	if source == nil {
		return false
	}
	l.system = append(l.system, source)
	l.clearCaches()
	return true
}

func (l *Library) clearCaches() {
	clear(l.faces)
	clear(l.widths)
}

// Face returns the left-to-right Ebitengine face for a font whose size is in pixels.
func (l *Library) Face(font scene.Font) text.Face { return l.face(font, text.DirectionLeftToRight) }

func (l *Library) face(font scene.Font, direction text.Direction) text.Face {
	key := faceKey{font: font, direction: direction}
	if face, ok := l.faces[key]; ok {
		return face
	}
	var chain []text.Face
	add := func(source *text.GoTextFaceSource, size float64) {
		chain = append(chain, &text.GoTextFace{Source: source, Size: size, Direction: direction})
	}
	if theme := l.theme[font.Face]; theme.source != nil {
		add(theme.source, font.Size*theme.scale)
	}
	add(l.builtIn[font.Face], font.Size)
	for _, source := range l.system {
		add(source, font.Size)
	}
	face := withFallbacks(chain...)
	if len(l.faces) > maxCachedFaces {
		clear(l.faces)
	}
	l.faces[key] = face
	return face
}

// withFallbacks returns a face that takes each character from the first of the given faces that has it.
func withFallbacks(faces ...text.Face) text.Face {
	if len(faces) == 1 {
		return faces[0]
	}
	face, _ := text.NewMultiFace(faces...) // This fails only for faces of different directions.
	return face
}

// Width returns the width of a line of text. If the line has a character that the built-in fonts lack, Width
// requests a search for a system font, and [Library.Poll] reports when that font has been loaded.
func (l *Library) Width(line string, font scene.Font) float64 {
	key := widthKey{line: line, face: font.Face}
	unitWidth, ok := l.widths[key]
	if !ok {
		unitWidth = l.measure(line, font.Face.At(measuringSize)) / measuringSize
		if len(l.widths) >= maxCachedWidths {
			clear(l.widths)
		}
		l.widths[key] = unitWidth
	}
	return unitWidth * font.Size
}

// measure returns the width of a line, and requests a system font for each character that the built-in fonts lack.
func (l *Library) measure(line string, font scene.Font) float64 {
	if width, ok := l.systemLineWidth(line, font); ok {
		return width
	}
	for _, char := range line {
		if l.lacks(char) {
			l.finder.request(char)
		}
	}
	return advance(line, l.Face(font))
}

// lacks reports whether the built-in fonts lack a character.
func (l *Library) lacks(char rune) bool {
	const missingGlyph = 0
	if char < utf8.RuneSelf {
		return false // ASCII, including the control characters, never needs a system font.
	}
	glyph, _ := l.builtInGlyphs.GlyphIndex(nil, char)
	return glyph == missingGlyph
}

// Glyphs shapes a line of one direction, in a font whose size is in pixels. The glyphs are listed from left to right,
// and are as wide as [Library.Width] says. Only their ImageBounds say where they go.
func (l *Library) Glyphs(line string, font scene.Font, rightToLeft bool) []text.LazyGlyph {
	const tolerance = 0.005
	var glyphs []text.LazyGlyph
	if rightToLeft {
		glyphs = l.shapeRightToLeft(line, font)
	} else {
		glyphs = text.AppendLazyGlyphs(nil, line, l.Face(font), nil)
	}
	// The shaper spaces the glyphs as if for the next whole size up, so they may have to move closer together.
	spacing := 1.0
	shapedWidth, wantedWidth := advance(line, l.Face(font)), l.Width(line, font)
	if shapedWidth > wantedWidth*(1+tolerance) {
		spacing = wantedWidth / shapedWidth
	}
	x := 0.0
	for i := range glyphs {
		glyph := &glyphs[i]
		shift := int(math.Round(x*spacing - glyph.OriginX))
		glyph.ImageBounds = glyph.ImageBounds.Add(image.Pt(shift, 0))
		x += glyph.AdvanceX
	}
	return glyphs
}

// shapeRightToLeft returns the glyphs of a right-to-left line, from left to right. Ebitengine reverses only the glyphs
// that come from one font, and a space between two Hebrew words comes from another, so they are sorted here.
func (l *Library) shapeRightToLeft(line string, font scene.Font) []text.LazyGlyph {
	leftEdgeAtZero := &text.LayoutOptions{PrimaryAlign: text.AlignEnd}
	glyphs := text.AppendLazyGlyphs(nil, line, l.face(font, text.DirectionRightToLeft), leftEdgeAtZero)
	slices.SortStableFunc(glyphs, func(a, b text.LazyGlyph) int { return b.StartIndexInBytes - a.StartIndexInBytes })
	return glyphs
}

// advance returns the width of a whole line, as the shaper lays it out.
func advance(line string, face text.Face) float64 { return text.AdvanceAt(line, len(line), face) }

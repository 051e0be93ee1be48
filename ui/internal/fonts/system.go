//go:build !js

package fonts

import (
	"bytes"
	"image"
	"io"
	"log"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"spellcast/ui/internal/scene"
)

// maxSystemFonts limits how many system fonts are loaded, since a font for Chinese takes tens of megabytes.
const maxSystemFonts = 4

// A systemFontFinder searches the system's fonts for characters that the built-in fonts lack. It searches for one
// character at a time, in a background goroutine.
type systemFontFinder struct {
	// requested holds every character that has ever been queued, so that none is searched for twice.
	requested map[rune]bool
	// queue holds the characters whose search has not begun.
	queue []rune
	// result delivers the outcome of the running search. It is nil while no search runs.
	result chan *text.GoTextFaceSource
	// index is used only by the goroutine of the running search, and so needs no mutex.
	index *systemFontIndex
}

func newSystemFontFinder(cacheDir string) systemFontFinder {
	return systemFontFinder{requested: map[rune]bool{}, index: &systemFontIndex{cacheDir: cacheDir}}
}

// request queues a search for a font that has the character, unless one was requested before.
func (f *systemFontFinder) request(char rune) {
	if !f.requested[char] {
		f.requested[char] = true
		f.queue = append(f.queue, char)
	}
}

// poll returns the font that a search has just loaded, or nil. If no search is running, it starts the next one.
func (f *systemFontFinder) poll() *text.GoTextFaceSource {
	var loaded *text.GoTextFaceSource
	select {
	case loaded = <-f.result:
		f.result = nil
	default:
	}
	if f.result == nil && len(f.queue) > 0 {
		char := f.queue[0]
		f.queue = f.queue[1:]
		result := make(chan *text.GoTextFaceSource, 1)
		f.result = result
		go func() { result <- f.index.loadFontFor(char) }()
	}
	return loaded
}

// A systemFontIndex lists the fonts that are installed on the system.
type systemFontIndex struct {
	cacheDir string
	// installed has the most suitable fonts first. It is nil until the first search.
	installed []fontscan.Footprint
	// loaded holds the fonts that loadFontFor has returned.
	loaded []fontscan.Footprint
}

// loadFontFor loads the most suitable font that has the character. It returns nil if a font that has it is already
// loaded. It also returns nil if there is no such font or maxSystemFonts are loaded, and the character is then drawn
// as a box.
func (x *systemFontIndex) loadFontFor(char rune) *text.GoTextFaceSource {
	hasChar := func(footprint fontscan.Footprint) bool { return footprint.Runes.Contains(char) }
	if len(x.loaded) == maxSystemFonts || slices.ContainsFunc(x.loaded, hasChar) {
		return nil
	}
	if x.installed == nil {
		x.installed = scanSystemFonts(x.cacheDir)
	}
	for _, footprint := range x.installed {
		if !hasChar(footprint) {
			continue
		}
		if source := loadFontFile(footprint.Location); source != nil {
			x.loaded = append(x.loaded, footprint)
			return source
		}
	}
	return nil
}

// scanSystemFonts lists the installed fonts, the most suitable first. A failure only leaves the list short.
func scanSystemFonts(cacheDir string) []fontscan.Footprint {
	installed, _ := fontscan.SystemFonts(log.New(io.Discard, "", 0), cacheDir)
	return slices.SortedStableFunc(slices.Values(installed), func(a, b fontscan.Footprint) int {
		return styleDistance(a) - styleDistance(b)
	})
}

// loadFontFile loads one font from a file, which may hold a collection of fonts. It returns nil on any failure.
func loadFontFile(location fontscan.Location) *text.GoTextFaceSource {
	data, err := os.ReadFile(location.File)
	if err != nil {
		return nil
	}
	sources, err := text.NewGoTextFaceSourcesFromCollection(bytes.NewReader(data))
	if err != nil || int(location.Index) >= len(sources) {
		return nil
	}
	return sources[location.Index]
}

// styleDistance measures how unlike Go Regular a font looks. It is 0 for an upright, proportional sans-serif font of
// normal weight.
func styleDistance(footprint fontscan.Footprint) int {
	const (
		italicPenalty = 1000
		familyPenalty = 50
	)
	distance := int(math.Abs(float64(footprint.Aspect.Weight - font.WeightNormal)))
	if footprint.Aspect.Style != font.StyleNormal {
		distance += italicPenalty
	}
	if !strings.Contains(footprint.Family, "sans") || strings.Contains(footprint.Family, "mono") {
		distance += familyPenalty
	}
	return distance
}

// systemLineWidth reports false, because the system's fonts are loaded here, and are then shaped like any others.
func (*Library) systemLineWidth(string, scene.Font) (width float64, ok bool) { return 0, false }

// SystemLine returns nil, because the system's fonts are loaded here, and [Library.Glyphs] then shapes every line.
func (*Library) SystemLine(string, scene.Font, bool) *image.RGBA { return nil }

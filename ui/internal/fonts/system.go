package fonts

import (
	"bytes"
	"io"
	"log"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
)

// maxExtra is the most system fonts that are loaded, since one for Chinese costs tens of megabytes.
const maxExtra = 4

// A finder looks for system fonts, one character at a time, off the window's goroutine.
type finder struct {
	sought map[rune]bool
	queue  []rune
	// results is not nil while a search runs, and the search alone touches the catalogue.
	results   chan *text.GoTextFaceSource
	catalogue *catalogue
}

type catalogue struct {
	cacheDir          string
	installed, loaded []fontscan.Footprint
}

func newFinder(cacheDir string) finder {
	return finder{sought: map[rune]bool{}, catalogue: &catalogue{cacheDir: cacheDir}}
}

func (f *finder) seek(r rune) {
	if !f.sought[r] {
		f.sought[r], f.queue = true, append(f.queue, r)
	}
}

// poll returns a font that has just been loaded, or nil, and starts the next search.
func (f *finder) poll() (found *text.GoTextFaceSource) {
	select {
	case found = <-f.results:
		f.results = nil
	default:
	}
	if f.results == nil && len(f.queue) > 0 {
		r, results := f.queue[0], make(chan *text.GoTextFaceSource, 1)
		f.queue, f.results = f.queue[1:], results
		go func() { results <- f.catalogue.load(r) }()
	}
	return found
}

// load returns a font with that character. It returns nil if one is already
// loaded, or if there is none, in which case the character is drawn as a box.
func (c *catalogue) load(r rune) *text.GoTextFaceSource {
	has := func(f fontscan.Footprint) bool { return f.Runes.Contains(r) }
	if len(c.loaded) == maxExtra || slices.ContainsFunc(c.loaded, has) {
		return nil
	}
	if c.installed == nil {
		c.installed, _ = fontscan.SystemFonts(log.New(io.Discard, "", 0), c.cacheDir)
		c.installed = slices.SortedStableFunc(slices.Values(c.installed), func(a, b fontscan.Footprint) int { return oddness(a) - oddness(b) })
	}
	for _, f := range c.installed {
		if !has(f) {
			continue
		}
		data, err := os.ReadFile(f.Location.File)
		if err != nil {
			continue
		}
		if sources, _ := text.NewGoTextFaceSourcesFromCollection(bytes.NewReader(data)); int(f.Location.Index) < len(sources) {
			c.loaded = append(c.loaded, f)
			return sources[f.Location.Index]
		}
	}
	return nil
}

// oddness is lowest for the fonts that sit best beside Go Regular.
func oddness(f fontscan.Footprint) int {
	odd := int(math.Abs(float64(f.Aspect.Weight - font.WeightNormal)))
	if f.Aspect.Style != font.StyleNormal {
		odd += 1000
	}
	if !strings.Contains(f.Family, "sans") || strings.Contains(f.Family, "mono") {
		odd += 50
	}
	return odd
}

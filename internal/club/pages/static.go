package pages

// This file serves the style sheet, the typefaces and the pictures. The colours and the pictures come from the default
// theme, and each file is made when it is first asked for.

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"time"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/gofont/gosmallcaps"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/media/art"
	"spellcast/themes"
)

const (
	styleName = "style.css"
	// These sizes are in pixels, and are about twice those at which the pictures are shown.
	portraitWidth = 256
	logoWidth     = 320
	gestureWidth  = 96

	stageWidth   = 1600
	stageHeight  = 500
	stageQuality = 80
)

//go:embed style.css
var styleRules []byte

// A staticFile is a file that is the same for every club.
type staticFile struct {
	contentType string
	data        []byte
	// version is a short digest of the data.
	version string
}

// staticFiles maps the name of each file to a function that returns the file.
var staticFiles = sync.OnceValue(func() map[string]func() staticFile {
	files := map[string]func() staticFile{}
	add := func(name, contentType string, makeData func() []byte) {
		files[name] = sync.OnceValue(func() staticFile {
			data := makeData()
			digest := sha256.Sum256(data)
			return staticFile{contentType: contentType, data: data, version: fmt.Sprintf("%x", digest[:8])}
		})
	}
	theme := themes.Default()
	add(styleName, "text/css; charset=utf-8", func() []byte { return styleSheet(theme.Palette) })
	add("regular.ttf", "font/ttf", func() []byte { return goregular.TTF })
	add("bold.ttf", "font/ttf", func() []byte { return gobold.TTF })
	add("smallcaps.ttf", "font/ttf", func() []byte { return gosmallcaps.TTF })
	add("logo.png", "image/png", func() []byte { return spritePNG(theme.Art().Logo, logoWidth) })
	for _, figure := range theme.Art().Named {
		add(portraitFile(figure), "image/png", func() []byte { return spritePNG(figure.Portrait, portraitWidth) })
	}
	for _, stage := range theme.Art().Stages {
		add("stage-"+stage.Name+".jpg", "image/jpeg", func() []byte { return stageJPEG(stage) })
	}
	for gesture := duel.Nothing; gesture <= duel.Unseen; gesture++ {
		name := narrate.GesturePicture(gesture, duel.Right)
		add("gesture-"+name+".png", "image/png", func() []byte {
			picture, _ := theme.Picture(name, gestureWidth, gestureWidth) // The default theme has every picture.
			return encodePNG(picture)
		})
	}
	return files
})

func (s *Site) serveStatic(w http.ResponseWriter, r *http.Request) error {
	load, exists := staticFiles()[r.PathValue("file")]
	if !exists {
		return errNoPage
	}
	file := load()
	w.Header().Set("Content-Type", file.contentType)
	w.Header().Set("Cache-Control", "public, max-age=604800")
	w.Header().Set("ETag", strconv.Quote(file.version))
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(file.data))
	return nil
}

// styleSheet returns the style rules, after a custom property for each colour that they use.
func styleSheet(p themes.Palette) []byte {
	colours := map[string]color.NRGBA{
		"background": p.Background, "panel": p.Panel, "field": p.Field, "highlight": p.Highlight, "edge": p.Edge,
		"outline": p.Outline, "text": p.Text, "quiet": p.Quiet, "accent": p.Accent, "good": p.Good, "danger": p.Danger,
		"on-accent": p.OnAccent, "fingers": p.Fingers, "palm": p.Palm, "snap": p.Snap, "wave": p.Wave, "digit": p.Digit,
		"clap": p.Clap, "stab": p.Stab, "badge": p.Badge, "on-badge": p.OnBadge,
		"wizard-1": p.Wizards[0], "wizard-2": p.Wizards[1],
	}
	sheet := []byte(":root {\n")
	for _, name := range slices.Sorted(maps.Keys(colours)) {
		c := colours[name]
		sheet = fmt.Appendf(sheet, "  --%s: #%02x%02x%02x;\n", name, c.R, c.G, c.B)
	}
	return slices.Concat(sheet, []byte("}\n"), styleRules)
}

func portraitFile(figure *art.Figure) string { return "portrait-" + figure.Name + ".png" }

// portraitURLs returns the address of a portrait for each seat, given the figures that its players have picked. A seat
// whose figure is unknown gets the one that the game would give it.
func portraitURLs(root string, picked ...string) []string {
	figures := themes.Default().Art().SeatFigures(picked)
	urls := make([]string, len(picked))
	for i := range urls {
		urls[i] = root + "static/" + portraitFile(figures[i])
	}
	return urls
}

func spritePNG(sprite *art.Sprite, width float64) []byte {
	picture, _ := sprite.Rasterise(width / sprite.Size.X)
	return encodePNG(picture)
}

func encodePNG(picture image.Image) []byte {
	var data bytes.Buffer
	_ = png.Encode(&data, picture) // A picture that is not empty can always be written to memory.
	return data.Bytes()
}

func stageJPEG(stage *art.Backdrop) []byte {
	picture := image.NewRGBA(image.Rect(0, 0, stageWidth, stageHeight))
	stage.Draw(picture)
	var data bytes.Buffer
	_ = jpeg.Encode(&data, picture, &jpeg.Options{Quality: stageQuality}) // This size can always be written to memory.
	return data.Bytes()
}

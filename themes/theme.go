// Package themes gives the window its pictures and colours.
package themes

import (
	"bytes"
	"fmt"
	"image"
	"io/fs"
	"math"

	"github.com/srwiley/oksvg"
	"github.com/srwiley/rasterx"

	"spellcast/assets"
)

// A Theme is one look for the game. Its methods are safe for concurrent use.
type Theme struct {
	Palette Palette
	files   fs.FS
	folder  string
}

// Default returns the built-in theme.
func Default() *Theme {
	return &Theme{Palette: defaultPalette(), files: assets.Themes, folder: "themes/default/"}
}

// Picture draws the picture with that name, such as "snap", "goblin" or
// "wizard-3", sharp at the size asked for. It keeps the picture's shape, fills
// the whole size, and cuts off evenly what does not fit.
func (t *Theme) Picture(name string, width, height int) (image.Image, error) {
	data, err := fs.ReadFile(t.files, t.folder+name+".svg")
	if err != nil {
		return nil, fmt.Errorf("the theme has no picture named %q", name)
	}
	icon, err := oksvg.ReadIconStream(bytes.NewReader(data), oksvg.StrictErrorMode)
	if err != nil {
		return nil, fmt.Errorf("%s.svg: %w", name, err)
	}
	box := icon.ViewBox
	scale := math.Max(float64(width)/box.W, float64(height)/box.H)
	icon.Transform = rasterx.Identity.
		Translate((float64(width)-box.W*scale)/2, (float64(height)-box.H*scale)/2).
		Scale(scale, scale).Translate(-box.X, -box.Y)
	for i := range icon.SVGPaths {
		icon.SVGPaths[i].LineWidth *= scale // oksvg leaves strokes unscaled
	}
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	icon.Draw(rasterx.NewDasher(width, height, rasterx.NewScannerGV(width, height, picture, picture.Bounds())), 1)
	return picture, nil
}

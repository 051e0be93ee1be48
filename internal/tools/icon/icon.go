// Package icon draws the game's icon, for the archives and for the page of the browser build.
package icon

import (
	"bytes"
	_ "embed"
	"image"
	"image/png"

	"spellcast/internal/media/svg"
	"spellcast/themes"
)

var (
	//go:embed tile.svg
	largeTile []byte
	//go:embed tile-small.svg
	smallTile []byte
)

const (
	// DefaultMargin is the share of each side that is left clear around the tile, everywhere but on macOS.
	DefaultMargin = 1.0 / 32
	// maxSmallSize is the size, in pixels, up to which an icon has the small tile, which has no room for the sky.
	maxSmallSize = 32
)

// Draw draws the game's icon, size pixels square: the first wizard's portrait, as in the window, on a tile.
// Margin is the share of each side that is left clear around the tile.
func Draw(size int, margin float64) (*image.RGBA, error) {
	inset := int(margin * float64(size))
	tileSize := size - 2*inset
	tileSVG := largeTile
	wizardSize := tileSize * 88 / 100
	if size <= maxSmallSize {
		tileSVG = smallTile
		wizardSize = tileSize
	}
	if (tileSize-wizardSize)%2 != 0 { // The wizard can be centred only if the difference is even.
		wizardSize++
	}

	tile, err := svg.Parse(tileSVG)
	if err != nil {
		return nil, err
	}
	icon := image.NewRGBA(image.Rect(0, 0, size, size))
	tile.Draw(icon, float64(inset), float64(inset), float64(tileSize), float64(tileSize))
	themes.Default().Art().Figures[0].Portrait.Draw(icon, icon.Rect.Inset((size-wizardSize)/2))
	return icon, nil
}

// PNG returns the picture that Draw draws, as a PNG file.
func PNG(size int, margin float64) ([]byte, error) {
	icon, err := Draw(size, margin)
	if err != nil {
		return nil, err
	}
	var data bytes.Buffer
	err = png.Encode(&data, icon)
	return data.Bytes(), err
}

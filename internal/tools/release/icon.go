package main

import (
	"bytes"
	_ "embed"
	"image"
	"image/png"

	"spellcast/internal/media/svg"
	"spellcast/themes"
)

var (
	//go:embed parts/tile.svg
	largeTile []byte
	//go:embed parts/tile-small.svg
	smallTile []byte
)

const (
	// defaultIconMargin is the share of each side that is left clear around the tile, on Linux and Windows.
	defaultIconMargin = 1.0 / 32
	// maxSmallIconSize is the size, in pixels, up to which an icon has the small tile, which has no room for the sky.
	maxSmallIconSize = 32
)

// drawIcon draws the game's icon, size pixels square: the first wizard's portrait, as in the window, on a tile.
// Margin is the share of each side that is left clear around the tile.
func drawIcon(size int, margin float64) (*image.RGBA, error) {
	inset := int(margin * float64(size))
	tileSize := size - 2*inset
	tileSVG := largeTile
	wizardSize := tileSize * 88 / 100
	if size <= maxSmallIconSize {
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

// iconPNG returns the picture that drawIcon draws, as a PNG file.
func iconPNG(size int, margin float64) ([]byte, error) {
	icon, err := drawIcon(size, margin)
	if err != nil {
		return nil, err
	}
	var data bytes.Buffer
	err = png.Encode(&data, icon)
	return data.Bytes(), err
}

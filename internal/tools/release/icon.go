package main

import (
	"bytes"
	_ "embed"
	"image"
	"image/draw"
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

// drawIcon draws the first wizard, who is also the window's icon, on a tile. Margin is the share of each side that is left clear.
func drawIcon(size int, margin float64) (*image.RGBA, error) {
	inset := int(margin * float64(size))
	side := size - 2*inset
	// His shoulders run off the tile. A small icon has no room for the sky.
	art, height, top := largeTile, side*98/100, side*6/100
	if size <= 32 {
		art, height, top = smallTile, side, side/16
	}
	height += (side - height) & 1 // so that he is in the middle

	tile, err := svg.Parse(art)
	if err != nil {
		return nil, err
	}
	ground := image.NewRGBA(image.Rect(0, 0, size, size))
	tile.Draw(ground, float64(inset), float64(inset), float64(side), float64(side))
	wizard, err := themes.Default().Picture("wizard-1", height, height)
	if err != nil {
		return nil, err
	}
	icon := image.NewRGBA(ground.Rect)
	copy(icon.Pix, ground.Pix)
	place := wizard.Rect.Add(image.Pt((size-height)/2, inset+top))
	draw.DrawMask(icon, place, wizard, image.Point{}, ground, place.Min, draw.Over)
	return icon, nil
}

func iconPNG(size int, margin float64) ([]byte, error) {
	icon, err := drawIcon(size, margin)
	if err != nil {
		return nil, err
	}
	var data bytes.Buffer
	err = png.Encode(&data, icon)
	return data.Bytes(), err
}

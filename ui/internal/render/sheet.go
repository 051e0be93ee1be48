package render

import (
	"image"
	"image/draw"
	"slices"

	"spellcast/internal/media/art"
	"spellcast/ui/internal/scene"
)

const (
	// sheetPadding is the transparent border round each sprite of a sheet, in pixels. Half of it is drawn with the
	// sprite, to smooth its edges, and the other half keeps filtering from reaching the sprite's neighbours.
	sheetPadding = 2
	// maxSheetSide is the side of the largest texture that every graphics card supports.
	maxSheetSide = 4096
)

// A packedSprite says where one sprite lies in its sheet's texture.
type packedSprite struct {
	// source is the part of the texture to draw.
	source image.Rectangle
	// canvas is the part of the sprite's canvas that source shows, in canvas units.
	canvas scene.Rect
}

// A croppedSprite is a sprite as [art.Sprite.Rasterise] returns it.
type croppedSprite struct {
	sprite *art.Sprite
	pixels *image.RGBA
	scale  art.Point
}

// packSheet rasterises all the sprites of a sheet into one image, at so many pixels to a canvas unit. It lowers the
// resolution if the image would be too large for a texture.
func packSheet(sheet *art.Sheet, resolution float64) (*image.RGBA, map[*art.Sprite]packedSprite) {
	var sprites []croppedSprite
	for _, sprite := range sheet.Sprites() {
		pixels, scale := sprite.Rasterise(resolution)
		if !pixels.Rect.Empty() {
			sprites = append(sprites, croppedSprite{sprite: sprite, pixels: pixels, scale: scale})
		}
	}
	slices.SortStableFunc(sprites, func(a, b croppedSprite) int { return b.pixels.Rect.Dy() - a.pixels.Rect.Dy() })

	for width := 64; width <= maxSheetSide; width *= 2 {
		places, height, fits := packRows(sprites, width)
		if fits && height <= width {
			return drawSheet(sprites, places, image.Pt(width, height))
		}
	}
	return packSheet(sheet, resolution*0.7)
}

// packRows lays sprites out in rows of the given width. It returns the place of each, without its padding, and the
// height of all the rows. It returns false if a sprite is too wide.
func packRows(sprites []croppedSprite, width int) (places []image.Rectangle, height int, fits bool) {
	var cursor image.Point
	height = 1
	for _, s := range sprites {
		padded := s.pixels.Rect.Inset(-sheetPadding).Size()
		if padded.X > width {
			return nil, 0, false
		}
		if cursor.X+padded.X > width {
			cursor = image.Pt(0, height)
		}
		places = append(places, image.Rectangle{Min: cursor, Max: cursor.Add(padded)}.Inset(sheetPadding))
		cursor.X += padded.X
		height = max(height, cursor.Y+padded.Y)
	}
	return places, height, true
}

// drawSheet copies each sprite to its place in a new image.
func drawSheet(
	sprites []croppedSprite, places []image.Rectangle, size image.Point,
) (*image.RGBA, map[*art.Sprite]packedSprite) {
	const border = sheetPadding / 2
	pixels := image.NewRGBA(image.Rectangle{Max: size})
	packed := make(map[*art.Sprite]packedSprite, len(sprites))
	for i, s := range sprites {
		draw.Draw(pixels, places[i], s.pixels, s.pixels.Rect.Min, draw.Src)
		shown := s.pixels.Rect.Inset(-border)
		packed[s.sprite] = packedSprite{
			source: places[i].Inset(-border),
			canvas: scene.Rect{
				X: float64(shown.Min.X) / s.scale.X,
				Y: float64(shown.Min.Y) / s.scale.Y,
				W: float64(shown.Dx()) / s.scale.X,
				H: float64(shown.Dy()) / s.scale.Y,
			},
		}
	}
	return pixels, packed
}

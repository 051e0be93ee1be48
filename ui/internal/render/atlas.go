package render

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
)

// A sprite is a rectangular part of a texture.
type sprite struct {
	texture *ebiten.Image
	rect    image.Rectangle
}

const (
	// pageSide is the width and the height of a page of the atlas, in pixels.
	pageSide = 1024
	// A sprite that is wider or higher than these limits would waste most of a row, so it gets its own texture.
	maxPackedWidth  = pageSide / 2
	maxPackedHeight = pageSide / 12
	// spritePadding is the transparent border round each sprite, which keeps linear filtering from sampling the
	// sprite's neighbours.
	spritePadding = 1
)

// An atlas is a texture atlas. It packs sprites row by row onto a few large textures, called pages, so that a frame
// takes a few draw calls instead of one for each letter and box. The zero value is an empty atlas.
type atlas struct {
	// textures holds the pages, and the textures of the sprites that are too large for a page.
	textures []*ebiten.Image
	// pixelCount is the total area of the textures.
	pixelCount int
	// page is the page that is being filled, or nil.
	page *ebiten.Image
	// cursor is the next free position on the page.
	cursor image.Point
	// rowBottom is the bottom edge of the highest sprite in the current row, and so the top of the next row.
	rowBottom int
}

// allocate returns a new, transparent sprite of the given size.
func (a *atlas) allocate(size image.Point) sprite {
	padding := image.Pt(spritePadding, spritePadding)
	rect := image.Rectangle{Max: size}.Add(padding)
	padded := rect.Max.Add(padding)
	if padded.X > maxPackedWidth || padded.Y > maxPackedHeight {
		return sprite{texture: a.newTexture(padded), rect: rect}
	}
	if a.cursor.X+padded.X > pageSide {
		a.cursor = image.Pt(0, a.rowBottom)
	}
	if a.page == nil || a.cursor.Y+padded.Y > pageSide {
		a.page = a.newTexture(image.Pt(pageSide, pageSide))
		a.cursor = image.Point{}
		a.rowBottom = 0
	}
	rect = rect.Add(a.cursor)
	a.cursor.X += padded.X
	a.rowBottom = max(a.rowBottom, a.cursor.Y+padded.Y)
	return sprite{texture: a.page, rect: rect}
}

// newTexture returns a transparent texture that the atlas owns. It is kept off Ebitengine's own atlases.
func (a *atlas) newTexture(size image.Point) *ebiten.Image {
	texture := ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
	a.textures = append(a.textures, texture)
	a.pixelCount += size.X * size.Y
	return texture
}

// addPixels copies an image from main memory into a new sprite.
func (a *atlas) addPixels(img *image.RGBA) sprite {
	s := a.allocate(img.Rect.Size())
	target, _ := s.texture.SubImage(s.rect).(*ebiten.Image)
	target.WritePixels(img.Pix)
	return s
}

// addTexture copies an Ebitengine image into a new sprite.
func (a *atlas) addTexture(img *ebiten.Image) sprite {
	s := a.allocate(img.Bounds().Size())
	var options ebiten.DrawImageOptions
	options.GeoM.Translate(float64(s.rect.Min.X), float64(s.rect.Min.Y))
	s.texture.DrawImage(img, &options)
	return s
}

// clear frees every texture. No sprite from before the call may be used after it.
func (a *atlas) clear() {
	for _, texture := range a.textures {
		texture.Deallocate()
	}
	*a = atlas{}
}

package render

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
)

// A sprite is a part of an image.
type sprite struct {
	page *ebiten.Image
	rect image.Rectangle
}

const (
	pageSide = 1024
	// mostPixels is how large the atlas may grow before it is begun afresh.
	mostPixels = 6 * pageSide * pageSide
)

// An atlas packs sprites onto a few pages, so that a frame takes a few calls
// of Ebitengine, and not one for each letter and box.
type atlas struct {
	images []*ebiten.Image
	pixels int
	// page is being filled row by row: at is its next free place, and rowBottom the lowest so far in that row.
	page      *ebiten.Image
	at        image.Point
	rowBottom int
}

// reserve returns a clear sprite, with a clear pixel all round it for smoothing to run into.
func (a *atlas) reserve(size image.Point) sprite {
	padded := size.Add(image.Pt(2, 2))
	if padded.X > pageSide/2 || padded.Y > pageSide/12 { // it would waste most of a row
		return sprite{a.newImage(padded), image.Rectangle{Max: size}.Add(image.Pt(1, 1))}
	}
	if a.at.X+padded.X > pageSide {
		a.at = image.Pt(0, a.rowBottom)
	}
	if a.page == nil || a.at.Y+padded.Y > pageSide {
		a.page, a.at, a.rowBottom = a.newImage(image.Pt(pageSide, pageSide)), image.Point{}, 0
	}
	s := sprite{a.page, image.Rectangle{Max: size}.Add(a.at.Add(image.Pt(1, 1)))}
	a.at.X, a.rowBottom = a.at.X+padded.X, max(a.rowBottom, a.at.Y+padded.Y)
	return s
}

func (a *atlas) newImage(size image.Point) *ebiten.Image {
	img := ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
	a.images, a.pixels = append(a.images, img), a.pixels+size.X*size.Y
	return img
}

// add makes a sprite of a picture.
func (a *atlas) add(picture *image.RGBA) sprite {
	s := a.reserve(picture.Rect.Size())
	part, _ := s.page.SubImage(s.rect).(*ebiten.Image)
	part.WritePixels(picture.Pix)
	return s
}

// copy makes a sprite of an image.
func (a *atlas) copy(img *ebiten.Image) sprite {
	s := a.reserve(img.Bounds().Size())
	var options ebiten.DrawImageOptions
	options.GeoM.Translate(float64(s.rect.Min.X), float64(s.rect.Min.Y))
	s.page.DrawImage(img, &options)
	return s
}

// clear frees every sprite.
func (a *atlas) clear() {
	for _, img := range a.images {
		img.Deallocate()
	}
	*a = atlas{}
}

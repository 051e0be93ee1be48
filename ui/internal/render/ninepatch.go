package render

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"spellcast/ui/internal/scene"
)

// These are the numbers of patches that a nine-patch may draw. Leaving out blank patches saves time without a GPU.
const (
	cornerPatches = 4
	borderPatches = 8
	allPatches    = 9
)

// ninePatchIndices lists the triangles of a grid of 3×3 patches, whose 4×4 vertices are numbered row by row. The
// corners come first, then the sides, and then the centre.
var ninePatchIndices = func() []uint32 {
	var indices []uint32
	for _, topLeft := range []uint32{0, 2, 8, 10, 1, 4, 6, 9, 5} {
		topRight, bottomLeft := topLeft+1, topLeft+4
		bottomRight := bottomLeft + 1
		indices = append(indices, topLeft, topRight, bottomLeft, topRight, bottomRight, bottomLeft)
	}
	return indices
}()

// A ninePatch is a sprite that can fill a rectangle of any size. Its corners keep their size, and the rest stretches.
type ninePatch struct {
	sprite sprite
	// corner is the size of each corner, in pixels.
	corner image.Point
	// patches is cornerPatches, borderPatches or allPatches.
	patches int
}

// addNinePatch fills a rectangle of pixels in the colours of a mark. If the rectangle is too small for the corners,
// only their outer parts are drawn.
func (b *batch) addNinePatch(patch ninePatch, rect image.Rectangle, mark *scene.Mark) {
	b.addTriangles(patch.sprite.texture, ebiten.FilterNearest, ninePatchIndices[:patch.patches*len(quadIndices)])
	corner := image.Pt(min(patch.corner.X, rect.Dx()/2), min(patch.corner.Y, rect.Dy()/2))
	targets, sources := gridLines(rect, corner), gridLines(patch.sprite.rect, corner)
	for row := range 4 {
		down := float64(targets[row].Y-rect.Min.Y) / float64(rect.Dy())
		for column := range 4 {
			across := float64(targets[column].X-rect.Min.X) / float64(rect.Dx())
			source := image.Pt(sources[column].X, sources[row].Y)
			b.addVertex(float64(targets[column].X), float64(targets[row].Y), source, mark.ColourAt(across, down))
		}
	}
}

// gridLines returns the four points on a rectangle's diagonal through which the lines of a nine-patch's grid pass.
func gridLines(r image.Rectangle, corner image.Point) [4]image.Point {
	return [4]image.Point{r.Min, r.Min.Add(corner), r.Max.Sub(corner), r.Max}
}

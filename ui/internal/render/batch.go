package render

import (
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"spellcast/ui/internal/scene"
)

// A batch collects consecutive triangles that have the same texture and filter, to draw them in one call.
type batch struct {
	// target is the image to draw on. Call flush before changing it.
	target  *ebiten.Image
	texture *ebiten.Image
	filter  ebiten.Filter
	// shader takes the place of the filter, unless it is nil.
	shader   *ebiten.Shader
	vertices []ebiten.Vertex
	indices  []uint32
}

// flush draws the collected triangles, and empties the batch.
func (b *batch) flush() {
	switch {
	case len(b.indices) == 0 || b.target.Bounds().Empty():
	case b.shader != nil:
		options := &ebiten.DrawTrianglesShaderOptions{Images: [4]*ebiten.Image{b.texture}}
		b.target.DrawTrianglesShader32(b.vertices, b.indices, b.shader, options)
	default:
		options := &ebiten.DrawTrianglesOptions{Filter: b.filter, DisableMipmaps: true}
		b.target.DrawTriangles32(b.vertices, b.indices, b.texture, options)
	}
	b.vertices = b.vertices[:0]
	b.indices = b.indices[:0]
}

// addTriangles adds triangles whose vertices the caller must add next. Index 0 refers to the first of those vertices.
func (b *batch) addTriangles(texture *ebiten.Image, filter ebiten.Filter, indices []uint32) {
	b.addShadedTriangles(texture, filter, nil, indices)
}

// addShadedTriangles is like addTriangles, but draws with a shader unless that is nil.
func (b *batch) addShadedTriangles(
	texture *ebiten.Image, filter ebiten.Filter, shader *ebiten.Shader, indices []uint32,
) {
	if texture != b.texture || filter != b.filter || shader != b.shader {
		b.flush()
		b.texture = texture
		b.filter = filter
		b.shader = shader
	}
	firstVertex := uint32(len(b.vertices))
	for _, index := range indices {
		b.indices = append(b.indices, firstVertex+index)
	}
}

// addVertex adds a vertex that maps the point source in the texture to the pixel position x, y in the target.
func (b *batch) addVertex(x, y float64, source image.Point, tint color.NRGBA) {
	const colourUnit = 1.0 / 0xff
	b.vertices = append(b.vertices, ebiten.Vertex{
		DstX:   float32(x),
		DstY:   float32(y),
		SrcX:   float32(source.X),
		SrcY:   float32(source.Y),
		ColorR: float32(tint.R) * colourUnit,
		ColorG: float32(tint.G) * colourUnit,
		ColorB: float32(tint.B) * colourUnit,
		ColorA: float32(tint.A) * colourUnit,
	})
}

// quadIndices lists the two triangles of a rectangle whose corners are numbered as in corner.
var quadIndices = []uint32{0, 1, 2, 1, 3, 2}

// corner returns corner i of a rectangle. From 0 to 3, they are the top left, top right, bottom left and bottom right.
func corner(r image.Rectangle, i int) image.Point {
	return r.Min.Add(image.Pt(r.Dx()*(i%2), r.Dy()*(i/2)))
}

// addSprite draws a sprite pixel for pixel, with its top left corner at the given pixel.
func (b *batch) addSprite(s sprite, topLeft image.Point, tint color.NRGBA) {
	b.addTriangles(s.texture, ebiten.FilterNearest, quadIndices)
	for i := range 4 {
		source := corner(s.rect, i)
		target := source.Sub(s.rect.Min).Add(topLeft)
		b.addVertex(float64(target.X), float64(target.Y), source, tint)
	}
}

// addStretchedSprite draws a sprite with linear filtering, stretched over a rectangle and rotated by an angle about
// its centre. The rectangle is in points, and scale is the number of pixels to a point.
func (b *batch) addStretchedSprite(s sprite, rect scene.Rect, scale, angle float64, tint color.NRGBA) {
	b.addFilteredSprite(s, ebiten.FilterLinear, rect, scale, angle, tint)
}

// addFilteredSprite is like addStretchedSprite, with a choice of filter.
func (b *batch) addFilteredSprite(
	s sprite, filter ebiten.Filter, rect scene.Rect, scale, angle float64, tint color.NRGBA,
) {
	b.addTriangles(s.texture, filter, quadIndices)
	sin, cos := math.Sincos(angle)
	centre := rect.Centre()
	for i := range 4 {
		// dx and dy lead from the centre to corner i, before the rotation.
		dx := rect.W * (float64(i%2) - 0.5)
		dy := rect.H * (float64(i/2) - 0.5)
		b.addVertex((centre.X+dx*cos-dy*sin)*scale, (centre.Y+dx*sin+dy*cos)*scale, corner(s.rect, i), tint)
	}
}

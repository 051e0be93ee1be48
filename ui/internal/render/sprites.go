package render

import (
	_ "embed" // for the shader
	"image"
	"math"
	"slices"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"spellcast/internal/media/art"
	"spellcast/ui/internal/scene"
)

const (
	// resolutionsPerOctave is how many resolutions a sheet can have between one size and twice that size. There are
	// few, so that a small change of layout does not have every sheet rasterised again.
	resolutionsPerOctave = 3
	// oversampling makes up for the sharpness that linear filtering loses.
	oversampling = 1.15
)

//go:embed sprite.kage
var spriteShaderSource []byte

// spriteShader returns the shader that draws Sprite marks.
var spriteShader = sync.OnceValue(func() *ebiten.Shader {
	shader, err := ebiten.NewShader(spriteShaderSource)
	if err != nil {
		panic(err) // The source is embedded, and every test that opens the window compiles it.
	}
	return shader
})

// sheetKey returns the key of the sheet that a Sprite or a Preload mark needs.
func (r *Renderer) sheetKey(mark *scene.Mark) artKey {
	step := math.Ceil(math.Log2(mark.Size*r.scale*oversampling) * resolutionsPerOctave)
	return artKey{sheet: mark.Sprite.Sheet, resolution: math.Exp2(step / resolutionsPerOctave)}
}

// backdropKey returns the key of the picture that a Backdrop mark needs. It stays the same while the mark moves.
func (r *Renderer) backdropKey(mark *scene.Mark) artKey {
	size := image.Pt(max(1, r.toPixels(mark.Rect.W)), max(1, r.toPixels(mark.Rect.H)))
	return artKey{backdrop: mark.Backdrop, size: size}
}

// requestArt asks the cache for all the art of a frame, with what is only preloaded last. It also shrinks the
// rectangle of each Sprite mark to the visible part of its canvas, so that less is repainted when the sprite moves.
func (r *Renderer) requestArt(marks []scene.Mark) {
	r.art.beginFrame()
	var preloads []artKey
	for i := range marks {
		switch mark := &marks[i]; mark.Kind {
		case scene.Backdrop:
			r.art.request(r.backdropKey(mark))
		case scene.Preload:
			preloads = append(preloads, r.sheetKey(mark))
		case scene.Sprite:
			mark.Rect = scene.Rect{}
			if sheet := r.art.request(r.sheetKey(mark)); sheet != nil {
				mark.Rect = sheet.sprites[mark.Sprite].canvas.Transformed(mark.Transform)
			}
		default:
		}
	}
	for _, key := range preloads {
		r.art.request(key)
	}
}

// firstVisibleMark returns the index of the last backdrop that hides all of a rectangle of pixels, or else 0. The marks
// before it need not be drawn.
func (r *Renderer) firstVisibleMark(marks []scene.Mark, pixels image.Rectangle) int {
	for i := range slices.Backward(marks) {
		mark := &marks[i]
		if mark.Kind != scene.Backdrop || mark.Colour.A < 0xff {
			continue
		}
		covered := r.toPixelRect(mark.Rect).Inset(1).Intersect(r.toPixelRect(mark.Clip))
		if backdrop := r.art.find(r.backdropKey(mark)); backdrop != nil && backdrop.isOpaque && pixels.In(covered) {
			return i
		}
	}
	return 0
}

// drawBackdrop draws a Backdrop mark. Until its picture is ready, the same picture at another size stands in for it.
func (r *Renderer) drawBackdrop(mark *scene.Mark) {
	key := r.backdropKey(mark)
	backdrop := r.art.find(key)
	if backdrop == nil {
		return
	}
	whole := sprite{texture: backdrop.texture, rect: backdrop.texture.Bounds()}
	if backdrop.key == key {
		r.batch.addSprite(whole, r.toPixelRect(mark.Rect).Min, mark.Colour)
	} else {
		r.batch.addStretchedSprite(whole, mark.Rect, r.scale, 0, mark.Colour)
	}
}

// drawSprite draws a Sprite mark, if its sheet is ready.
func (r *Renderer) drawSprite(mark *scene.Mark) {
	sheet := r.art.find(r.sheetKey(mark))
	if sheet == nil {
		return
	}
	packed, isVisible := sheet.sprites[mark.Sprite]
	if !isVisible {
		return
	}
	r.batch.addShadedTriangles(sheet.texture, ebiten.FilterLinear, spriteShader(), quadIndices)
	vertex := shadedVertex(mark)
	for i := range 4 {
		source := corner(packed.source, i)
		onCanvas := art.Point{
			X: packed.canvas.X + packed.canvas.W*float64(i%2),
			Y: packed.canvas.Y + packed.canvas.H*float64(i/2),
		}
		target := mark.Transform.Apply(onCanvas)
		vertex.SrcX, vertex.SrcY = float32(source.X), float32(source.Y)
		vertex.DstX, vertex.DstY = float32(target.X*r.scale), float32(target.Y*r.scale)
		r.batch.vertices = append(r.batch.vertices, vertex)
	}
}

// shadedVertex returns a vertex with no position, which passes a mark's tint and shading to sprite.kage.
func shadedVertex(mark *scene.Mark) ebiten.Vertex {
	unit := func(channel uint8) float32 { return float32(channel) / 0xff }
	tint, wash := mark.Colour, mark.Shading.Wash
	opacity := unit(tint.A)
	washed := opacity * unit(wash.A)
	unwashed := opacity - washed
	return ebiten.Vertex{
		ColorR:  unit(tint.R) * unwashed,
		ColorG:  unit(tint.G) * unwashed,
		ColorB:  unit(tint.B) * unwashed,
		ColorA:  opacity * (1 - mark.Shading.Additive),
		Custom0: unit(wash.R) * washed,
		Custom1: unit(wash.G) * washed,
		Custom2: unit(wash.B) * washed,
		Custom3: mark.Shading.Grey,
	}
}

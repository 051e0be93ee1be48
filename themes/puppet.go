package themes

import (
	"image"
	"math"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"spellcast/internal/media/art"
)

// portraitSide is the side of a portrait's own canvas, in canvas units.
const portraitSide = 200

// A faceFrame is the square of a puppet that a portrait shows, in canvas units.
type faceFrame struct {
	side float64
	// centre is measured from the puppet's eyes.
	centre art.Point
}

// These frame the face alone, and the whole head with its hat.
var (
	portraitFrame = faceFrame{side: 284, centre: art.Point{X: -12, Y: -14}}
	bustFrame     = faceFrame{side: 440, centre: art.Point{X: -34, Y: -58}}
)

// Parts blur as they are turned. So a picture of under smallPuppetSide pixels is composed at twice its size.
const smallPuppetSide = 160

// newPortrait returns a portrait in a sheet of its own. It shows what drawContent draws, clipped to a disc.
func newPortrait(name string, drawContent art.DrawFunc) *art.Sprite {
	c := centredCanvas(portraitSide, portraitSide)
	return new(art.Sheet).Add(name, c.size, c.anchor, func(dst *image.RGBA, r image.Rectangle) {
		content := image.NewRGBA(r)
		drawContent(content, r)
		draw.DrawMask(dst, r, content, r.Min, discMask(r), r.Min, draw.Over)
	})
}

// discMask returns an anti-aliased mask of the largest disc that fits in the middle of a rectangle.
func discMask(r image.Rectangle) *image.Alpha {
	mask := image.NewAlpha(r)
	centreX, centreY := float64(r.Dx())/2, float64(r.Dy())/2
	radius := min(centreX, centreY)
	for y := range r.Dy() {
		for x := range r.Dx() {
			distance := math.Hypot(float64(x)+0.5-centreX, float64(y)+0.5-centreY)
			mask.Pix[y*mask.Stride+x] = uint8(0xff * max(0, min(radius-distance+0.5, 1)))
		}
	}
	return mask
}

// drawFace returns a function that draws the square around a puppet's face, in the idle pose.
func drawFace(figure *art.Figure, frame faceFrame) art.DrawFunc {
	return func(dst *image.RGBA, r image.Rectangle) {
		pose := figure.Rig.Pose(art.PoseIdle)
		landmark := figure.Rig.Landmark(art.LandmarkEyes)
		eyes := figure.Rig.Transforms(pose)[landmark.Part].Apply(landmark.At)
		side := composedSide(r.Dx())
		scale := float64(side) / frame.side
		face := image.NewRGBA(image.Rect(0, 0, side, side))
		origin := art.Point{
			X: (frame.side/2 - frame.centre.X - eyes.X) * scale,
			Y: (frame.side/2 - frame.centre.Y - eyes.Y) * scale,
		}
		newPuppetPainter(figure, scale).paint(face, pose, origin)
		draw.ApproxBiLinear.Scale(dst, r, face, face.Rect, draw.Over, nil)
	}
}

// composedSide returns the size in pixels at which to compose a puppet that will be shown at the given size.
func composedSide(shownSide int) int {
	if shownSide < smallPuppetSide {
		return 2 * shownSide
	}
	return shownSide
}

// scaledCanvas returns the pixels that a canvas covers at a scale, in pixels to a unit.
func scaledCanvas(size art.Point, scale float64) image.Rectangle {
	return image.Rect(0, 0, max(1, int(math.Round(size.X*scale))), max(1, int(math.Round(size.Y*scale))))
}

// A puppetPainter draws poses of one puppet at one scale. It rasterises each part only once.
type puppetPainter struct {
	figure *art.Figure
	// scale is in pixels to a canvas unit.
	scale float64
	// canvas is the image on which each part is rasterised, before it is cropped and kept in parts.
	canvas *image.RGBA
	parts  map[*art.Sprite]*image.RGBA
}

func newPuppetPainter(figure *art.Figure, scale float64) *puppetPainter {
	canvas := image.NewRGBA(scaledCanvas(figure.Rig.Canvas, scale))
	return &puppetPainter{figure: figure, scale: scale, canvas: canvas, parts: map[*art.Sprite]*image.RGBA{}}
}

// part returns the visible pixels of a part, with a transparent margin that keeps its edges smooth as it is turned.
func (p *puppetPainter) part(sprite *art.Sprite) *image.RGBA {
	if p.parts[sprite] == nil {
		clear(p.canvas.Pix)
		sprite.Draw(p.canvas, p.canvas.Rect)
		p.parts[sprite] = art.Crop(p.canvas, art.VisibleBounds(p.canvas).Inset(-1))
	}
	return p.parts[sprite]
}

// paint draws the puppet in a pose, with its feet at a point of dst.
func (p *puppetPainter) paint(dst *image.RGBA, pose art.Pose, feet art.Point) {
	rig := p.figure.Rig
	pixelWidth, pixelHeight := rig.Canvas.X/float64(p.canvas.Rect.Dx()), rig.Canvas.Y/float64(p.canvas.Rect.Dy())
	view := art.Translation(feet.X, feet.Y).Scale(p.scale, p.scale)
	transforms := rig.Transforms(pose)
	for _, i := range rig.DrawOrder {
		if sprite := p.figure.Parts.Sprite(pose[i].Picture); sprite != nil {
			part := p.part(sprite)
			m := view.Times(transforms[i]).Scale(pixelWidth, pixelHeight)
			draw.ApproxBiLinear.Transform(dst, f64.Aff3{m.A, m.C, m.X, m.B, m.D, m.Y}, part, part.Rect, draw.Over, nil)
		}
	}
}

// paintWhole returns an image of a pose, with a margin around the canvas for the parts that turn beyond it.
func (p *puppetPainter) paintWhole(pose art.Pose) *image.RGBA {
	margin := max(p.canvas.Rect.Dx(), p.canvas.Rect.Dy()) / 4
	img := image.NewRGBA(p.canvas.Rect.Inset(-margin))
	feet := p.figure.Rig.Feet
	p.paint(img, pose, art.Point{X: feet.X * p.scale, Y: feet.Y * p.scale})
	return img
}

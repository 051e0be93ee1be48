package themes

import (
	"image"
	"math"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"spellcast/internal/media/art"
)

// These frame a portrait, in canvas units.
const (
	// portraitSide is the side of a portrait's own canvas.
	portraitSide = 200
	// faceFrameSide is the side of the square of a puppet that a portrait shows.
	faceFrameSide = 270
	// faceFrameX and faceFrameY give the centre of that square, from the puppet's eyes.
	faceFrameX, faceFrameY = -16, -14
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
func drawFace(figure *art.Figure) art.DrawFunc {
	return func(dst *image.RGBA, r image.Rectangle) {
		pose := figure.Rig.Pose(art.PoseIdle)
		landmark := figure.Rig.Landmark(art.LandmarkEyes)
		eyes := figure.Rig.Transforms(pose)[landmark.Part].Apply(landmark.At)
		side := composedSide(r.Dx())
		scale := float64(side) / faceFrameSide
		face := image.NewRGBA(image.Rect(0, 0, side, side))
		origin := art.Point{
			X: (faceFrameSide/2 - faceFrameX - eyes.X) * scale,
			Y: (faceFrameSide/2 - faceFrameY - eyes.Y) * scale,
		}
		drawPuppet(face, figure, pose, origin, scale)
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

// drawPuppet draws a puppet in a pose, with its feet at a point of dst. The scale is in pixels to a canvas unit.
func drawPuppet(dst *image.RGBA, figure *art.Figure, pose art.Pose, feet art.Point, scale float64) {
	rig := figure.Rig
	canvasRect := image.Rect(0, 0, int(math.Ceil(rig.Canvas.X*scale)), int(math.Ceil(rig.Canvas.Y*scale)))
	flat := image.NewRGBA(canvasRect)
	unitsPerPixel := art.Point{X: rig.Canvas.X / float64(canvasRect.Dx()), Y: rig.Canvas.Y / float64(canvasRect.Dy())}
	view := art.Translation(feet.X, feet.Y).Scale(scale, scale)
	transforms := rig.Transforms(pose)
	for _, i := range rig.DrawOrder {
		sprite := figure.Parts.Sprite(pose[i].Picture)
		if sprite == nil {
			continue
		}
		clear(flat.Pix)
		sprite.Draw(flat, canvasRect)
		m := view.Times(transforms[i]).Scale(unitsPerPixel.X, unitsPerPixel.Y)
		// The transparent margin keeps the part's edges smooth.
		visible := art.VisibleBounds(flat).Inset(-1).Intersect(canvasRect)
		draw.ApproxBiLinear.Transform(dst, f64.Aff3{m.A, m.C, m.X, m.B, m.D, m.Y}, flat, visible, draw.Over, nil)
	}
}

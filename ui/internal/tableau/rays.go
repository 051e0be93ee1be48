package tableau

import (
	"image"
	"image/color"
	"math"

	"spellcast/internal/media/art"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// raysSide is the side of the canvas of raysSprite.
const raysSide = 512

// raysSprite is a white sunburst that fades towards its edge.
var raysSprite = new(art.Sheet).Add(
	"rays", art.Point{X: raysSide, Y: raysSide}, art.Point{X: raysSide / 2, Y: raysSide / 2}, rasteriseRays)

func rasteriseRays(dst *image.RGBA, r image.Rectangle) {
	const rayCount = 14
	radius := float64(r.Dx()) / 2
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			dx, dy := float64(x-r.Min.X)+0.5-radius, float64(y-r.Min.Y)+0.5-radius
			distance := math.Hypot(dx, dy)
			// depth is about how many pixels the point lies inside a ray, which smooths the ray's edges.
			depth := (math.Sin(rayCount*math.Atan2(dy, dx)) - 0.15) * distance / rayCount
			alpha := uint8(0xff * max(0, min(1, 0.5+depth)) * max(0, 1-distance/radius))
			dst.SetRGBA(x, y, color.RGBA{R: alpha, G: alpha, B: alpha, A: alpha})
		}
	}
}

// DrawRays draws rays of light that spread from a point.
func DrawRays(gui *widget.GUI, centre scene.Point, radius float64, colour color.NRGBA) {
	scale := 2 * radius / raysSide
	gui.Sprite(raysSprite, scene.At(centre).Scale(scale, scale), scene.Paint{Resolution: 1, Tint: colour})
}

package render

import (
	"image"
	"math"

	"spellcast/ui/internal/scene"
)

// A coverageFunc describes a shape. It returns the fraction of a pixel that the shape covers, given the offset of
// the pixel's centre from the centre of the image. A result outside the range from 0 to 1 is clamped.
type coverageFunc func(x, y float64) float64

// rasteriseMask returns a white image in which the alpha of each pixel is its coverage. The renderer tints it.
func rasteriseMask(width, height int, coverage coverageFunc) *image.RGBA {
	pixels := make([]byte, 0, 4*width*height)
	for y := range height {
		for x := range width {
			alpha := uint8(0xff * clamp01(coverage(offsetFromCentre(x, width), offsetFromCentre(y, height))))
			pixels = append(pixels, alpha, alpha, alpha, alpha) // The colour is premultiplied.
		}
	}
	return &image.RGBA{Pix: pixels, Stride: 4 * width, Rect: image.Rect(0, 0, width, height)}
}

// offsetFromCentre returns how far the centre of pixel i lies from the centre of a row or column of n pixels.
func offsetFromCentre(i, n int) float64 { return float64(i) + 0.5 - float64(n)/2 }

func clamp01(v float64) float64 { return max(0, min(1, v)) }

// roundedRectCoverage returns the fraction of the pixel at x, y that lies inside a rounded rectangle centred on the
// origin. It is computed from the rectangle's signed distance function.
func roundedRectCoverage(x, y, halfWidth, halfHeight, radius float64) float64 {
	// By symmetry, measure from the centre of the circle that forms the nearest corner.
	dx := math.Abs(x) - halfWidth + radius
	dy := math.Abs(y) - halfHeight + radius
	return clamp01(radius + 0.5 - math.Hypot(max(dx, 0), max(dy, 0)) - min(max(dx, dy), 0))
}

// rasteriseBox returns the mask of a rounded rectangle, which is filled if outlineWidth is 0.
func rasteriseBox(size image.Point, cornerRadius, outlineWidth int) *image.RGBA {
	halfWidth, halfHeight := float64(size.X)/2, float64(size.Y)/2
	radius := float64(cornerRadius)
	inset := float64(outlineWidth)
	return rasteriseMask(size.X, size.Y, func(x, y float64) float64 {
		coverage := roundedRectCoverage(x, y, halfWidth, halfHeight, radius)
		if outlineWidth > 0 {
			coverage -= roundedRectCoverage(x, y, halfWidth-inset, halfHeight-inset, max(0, radius-inset))
		}
		return coverage
	})
}

// rasteriseShape returns the square mask of a Glow, Disc, Ring or Spark.
func rasteriseShape(kind scene.Kind, side int) *image.RGBA {
	radius := float64(side)/2 - 0.5
	return rasteriseMask(side, side, func(x, y float64) float64 {
		distance := math.Hypot(x, y)
		switch kind {
		case scene.Glow:
			return math.Pow(clamp01(1-distance/radius), 2)
		case scene.Ring:
			thickness := max(2.5, radius/36)
			return min(radius-distance, distance-radius+thickness) + 0.5
		case scene.Spark:
			// The curve √|x| + √|y| = constant is a star with four points.
			return (1 - math.Sqrt(math.Abs(x)/radius) - math.Sqrt(math.Abs(y)/radius) + 0.15) * radius / 2
		default: // a Disc
			return radius - distance + 0.5
		}
	})
}

// rasteriseStrip returns the mask of a piece of horizontal line with anti-aliased edges. The line's width is given in
// half pixels.
func rasteriseStrip(halfPixels int) *image.RGBA {
	const length, margin = 64, 2
	halfWidth := float64(halfPixels) / 4
	return rasteriseMask(length, halfPixels/2+2*margin, func(_, y float64) float64 {
		return halfWidth - math.Abs(y) + 0.5
	})
}

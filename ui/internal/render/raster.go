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

// boxDistance returns the signed distance from the point x, y to the edge of a box that is centred on the origin. It
// is negative inside the box.
func boxDistance(x, y, halfWidth, halfHeight float64, corners scene.Corners, size float64) float64 {
	dx, dy := math.Abs(x)-halfWidth, math.Abs(y)-halfHeight
	switch corners {
	case scene.CutCorners:
		return max(dx, dy, (dx+dy+size)/math.Sqrt2)
	case scene.PointedCorners:
		slope := size / halfHeight
		return max(dy, (dx+slope*math.Abs(y))/math.Hypot(1, slope))
	case scene.SlantedCorners, scene.HatchedCorners:
		slope := size / (2 * halfHeight)
		return max(dy, (math.Abs(x+slope*y)-halfWidth+size/2)/math.Hypot(1, slope))
	default:
		// By symmetry, measure from the centre of the circle that forms the nearest corner.
		dx += size
		dy += size
		return math.Hypot(max(dx, 0), max(dy, 0)) + min(max(dx, dy), 0) - size
	}
}

// rasteriseBox returns the mask of a box, which is filled if outlineWidth is 0.
func rasteriseBox(size image.Point, corners scene.Corners, cornerSize, outlineWidth int) *image.RGBA {
	halfWidth, halfHeight := float64(size.X)/2, float64(size.Y)/2
	stripePeriod := max(5, halfHeight*0.8)
	return rasteriseMask(size.X, size.Y, func(x, y float64) float64 {
		distance := boxDistance(x, y, halfWidth, halfHeight, corners, float64(cornerSize))
		coverage := clamp01(0.5 - distance)
		if outlineWidth > 0 {
			coverage -= clamp01(0.5 - distance - float64(outlineWidth))
		}
		if corners == scene.HatchedCorners {
			coverage *= clamp01(0.5 + stripePeriod/4 - math.Abs(math.Remainder(x-y, stripePeriod)))
		}
		return coverage
	})
}

// rasteriseOffcuts returns the mask of what a square lacks when so many pixels are cut off each side at each corner.
func rasteriseOffcuts(cut int) *image.RGBA {
	side := 2*cut + 1
	half := float64(side) / 2
	return rasteriseMask(side, side, func(x, y float64) float64 {
		return 0.5 + boxDistance(x, y, half, half, scene.CutCorners, float64(cut))
	})
}

// rasteriseShape returns the square mask of a plain shape, such as a Disc or a Star.
func rasteriseShape(kind scene.Kind, side int) *image.RGBA {
	radius := float64(side)/2 - 0.5
	return rasteriseMask(side, side, func(x, y float64) float64 {
		distance := math.Hypot(x, y)
		switch kind {
		case scene.Glow:
			nearness := clamp01(1 - distance/radius)
			return nearness * nearness
		case scene.Ring:
			thickness := max(2.5, radius/36)
			return min(radius-distance, distance-radius+thickness) + 0.5
		case scene.Spark:
			// The curve √|x| + √|y| = constant is a star with four points.
			return (1 - math.Sqrt(math.Abs(x)/radius) - math.Sqrt(math.Abs(y)/radius) + 0.15) * radius / 2
		case scene.Burst:
			const spikeAngle, spikeLength = math.Pi / 4, 0.24
			fromSpike := math.Abs(math.Remainder(math.Atan2(y, x), spikeAngle)) / (spikeAngle / 2)
			return radius*(1-spikeLength*fromSpike) - distance + 0.5
		case scene.Triangle:
			return min(radius-y, (y+radius-2*math.Abs(x))/math.Sqrt(5)) + 0.5
		case scene.Star:
			coverage, _ := starCoverage(x, y, radius)
			return coverage
		case scene.StarFacets:
			coverage, fromAxis := starCoverage(x, y, radius)
			return min(coverage, fromAxis+0.5)
		default: // a Disc
			return radius - distance + 0.5
		}
	})
}

// starCoverage is the coverageFunc of a star with five points, one of them upwards. It also returns the signed distance
// from the axis of the nearest point.
func starCoverage(x, y, radius float64) (coverage, fromAxis float64) {
	const pointAngle, notchShare = 2 * math.Pi / 5, 0.52
	// By symmetry, turn the star so that the nearest point lies along the first axis.
	sin, cos := math.Sincos(math.Remainder(math.Atan2(x, -y), pointAngle))
	along, fromAxis := math.Hypot(x, y)*cos, math.Hypot(x, y)*sin
	notchSin, notchCos := math.Sincos(pointAngle / 2)
	edgeAlong, edgeAcross := radius*(1-notchShare*notchCos), radius*notchShare*notchSin
	inside := ((radius-along)*edgeAcross - math.Abs(fromAxis)*edgeAlong) / math.Hypot(edgeAlong, edgeAcross)
	return inside + 0.5, fromAxis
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

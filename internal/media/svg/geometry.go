package svg

import (
	"image"
	"math"

	"github.com/srwiley/rasterx"
)

// A point is a position or a vector. The y axis points down.
type point struct{ x, y float64 }

func pt(x, y float64) point { return point{x: x, y: y} }

func (p point) add(q point) point     { return point{x: p.x + q.x, y: p.y + q.y} }
func (p point) sub(q point) point     { return point{x: p.x - q.x, y: p.y - q.y} }
func (p point) mul(k float64) point   { return point{x: p.x * k, y: p.y * k} }
func (p point) dot(q point) float64   { return p.x*q.x + p.y*q.y }
func (p point) cross(q point) float64 { return p.x*q.y - p.y*q.x }
func (p point) length() float64       { return math.Sqrt(p.dot(p)) }

// leftNormal returns the vector turned a quarter turn anticlockwise, as seen on the screen.
func (p point) leftNormal() point { return point{x: p.y, y: -p.x} }

// lerp interpolates linearly from p, at t = 0, to q, at t = 1.
func (p point) lerp(q point, t float64) point { return p.add(q.sub(p).mul(t)) }

func (p point) transformed(m matrix) point {
	p.x, p.y = m.Transform(p.x, p.y)
	return p
}

// A matrix is an affine transformation.
type matrix = rasterx.Matrix2D

// maxScale returns the largest factor by which a matrix lengthens any vector, which is its larger singular value.
func maxScale(m matrix) float64 {
	return (math.Hypot(m.A+m.D, m.B-m.C) + math.Hypot(m.A-m.D, m.B+m.C)) / 2
}

// isSingular reports whether a matrix flattens every shape, leaving no area to draw.
func isSingular(m matrix) bool { return math.Abs(m.A*m.D-m.B*m.C) < 1e-100 }

// A box is an axis-aligned rectangle.
type box struct{ min, max point }

// emptyBox is the box that adds nothing to a union.
var emptyBox = box{min: pt(math.Inf(1), math.Inf(1)), max: pt(math.Inf(-1), math.Inf(-1))}

func rectangle(x, y, width, height float64) box {
	return box{min: pt(x, y), max: pt(x+width, y+height)}
}

func boxOf(r image.Rectangle) box {
	return rectangle(float64(r.Min.X), float64(r.Min.Y), float64(r.Dx()), float64(r.Dy()))
}

func (b box) width() float64  { return b.max.x - b.min.x }
func (b box) height() float64 { return b.max.y - b.min.y }
func (b box) size() point     { return b.max.sub(b.min) }

// isEmpty reports whether the box has no area. The test is negated so that a box that holds a NaN is empty too.
func (b box) isEmpty() bool { return !(b.width() > 0 && b.height() > 0) }

// isWithin reports whether the box reaches no further than the limit from the origin, along either axis.
func (b box) isWithin(limit float64) bool {
	return max(-b.min.x, -b.min.y, b.max.x, b.max.y) <= limit
}

func (b box) contains(c box) bool { return b.union(c) == b }

// including returns the smallest box that holds both the box and a point.
func (b box) including(p point) box { return b.union(box{min: p, max: p}) }

func (b box) union(c box) box {
	return box{
		min: point{x: min(b.min.x, c.min.x), y: min(b.min.y, c.min.y)},
		max: point{x: max(b.max.x, c.max.x), y: max(b.max.y, c.max.y)},
	}
}

// intersect returns the overlap of two boxes, or emptyBox if the overlap has no area.
func (b box) intersect(c box) box {
	overlap := box{
		min: point{x: max(b.min.x, c.min.x), y: max(b.min.y, c.min.y)},
		max: point{x: min(b.max.x, c.max.x), y: min(b.max.y, c.max.y)},
	}
	if overlap.isEmpty() {
		return emptyBox
	}
	return overlap
}

// outset returns the box enlarged by a margin on every side.
func (b box) outset(margin float64) box {
	return box{min: b.min.sub(pt(margin, margin)), max: b.max.add(pt(margin, margin))}
}

// corners returns the corners clockwise from the top left.
func (b box) corners() [4]point {
	return [4]point{b.min, pt(b.max.x, b.min.y), b.max, pt(b.min.x, b.max.y)}
}

// transformed returns the smallest box around the transformed corners.
func (b box) transformed(m matrix) box {
	result := emptyBox
	for _, corner := range b.corners() {
		result = result.including(corner.transformed(m))
	}
	return result
}

// fromUnitSquare returns the matrix that maps the unit square to the box.
func (b box) fromUnitSquare() matrix {
	return matrix{A: b.width(), D: b.height(), E: b.min.x, F: b.min.y}
}

// pixels returns the pixels inside limit that the box covers, wholly or in part.
func (b box) pixels(limit image.Rectangle) image.Rectangle {
	b = b.intersect(boxOf(limit))
	if b.isEmpty() {
		return image.Rectangle{}
	}
	left, top := math.Floor(b.min.x), math.Floor(b.min.y)
	right, bottom := math.Ceil(b.max.x), math.Ceil(b.max.y)
	return image.Rect(int(left), int(top), int(right), int(bottom))
}

// clamp limits v to the range from low to high. It returns low for NaN, so that the result is always safe as an index.
func clamp(v, low, high float64) float64 {
	if v > high {
		return high
	}
	if v > low {
		return v
	}
	return low
}

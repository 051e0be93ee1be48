package svg

import (
	"image"
	"math"

	"github.com/srwiley/rasterx"
)

type point struct{ x, y float64 }

func (p point) plus(q point) point    { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point   { return point{p.x - q.x, p.y - q.y} }
func (p point) times(k float64) point { return point{p.x * k, p.y * k} }
func (p point) dot(q point) float64   { return p.x*q.x + p.y*q.y }
func (p point) cross(q point) float64 { return p.x*q.y - p.y*q.x }
func (p point) length() float64       { return math.Sqrt(p.dot(p)) }

// left turns a direction a quarter turn anticlockwise, as seen on the screen.
func (p point) left() point { return point{p.y, -p.x} }

func (p point) towards(q point, t float64) point { return p.plus(q.minus(p).times(t)) }

func (p point) transformed(m matrix) point {
	p.x, p.y = m.Transform(p.x, p.y)
	return p
}

type matrix = rasterx.Matrix2D

// stretch returns the most that a matrix lengthens anything.
func stretch(m matrix) float64 {
	return (math.Hypot(m.A+m.D, m.B-m.C) + math.Hypot(m.A-m.D, m.B+m.C)) / 2
}

// collapses reports whether a matrix leaves no area to draw.
func collapses(m matrix) bool { return math.Abs(m.A*m.D-m.B*m.C) < 1e-100 }

type box struct{ min, max point }

// nowhere is the box that adds nothing to a union.
var nowhere = box{point{math.Inf(1), math.Inf(1)}, point{math.Inf(-1), math.Inf(-1)}}

func rectangle(x, y, width, height float64) box {
	return box{point{x, y}, point{x + width, y + height}}
}

func (b box) width() float64  { return b.max.x - b.min.x }
func (b box) height() float64 { return b.max.y - b.min.y }
func (b box) size() point     { return b.max.minus(b.min) }

// empty is also true of a box that holds a NaN.
func (b box) empty() bool { return !(b.width() > 0 && b.height() > 0) }

func (b box) within(reach float64) bool {
	return max(-b.min.x, -b.min.y, b.max.x, b.max.y) <= reach
}

func (b box) contains(c box) bool { return b.union(c) == b }

func (b box) with(p point) box { return b.union(box{p, p}) }

func (b box) union(c box) box {
	return box{point{min(b.min.x, c.min.x), min(b.min.y, c.min.y)}, point{max(b.max.x, c.max.x), max(b.max.y, c.max.y)}}
}

func (b box) intersect(c box) box {
	b = box{point{max(b.min.x, c.min.x), max(b.min.y, c.min.y)}, point{min(b.max.x, c.max.x), min(b.max.y, c.max.y)}}
	if b.empty() {
		return nowhere
	}
	return b
}

func (b box) grown(margin float64) box {
	return box{b.min.minus(point{margin, margin}), b.max.plus(point{margin, margin})}
}

func (b box) corners() [4]point {
	return [4]point{b.min, {b.max.x, b.min.y}, b.max, {b.min.x, b.max.y}}
}

func (b box) transformed(m matrix) box {
	result := nowhere
	for _, corner := range b.corners() {
		result = result.with(corner.transformed(m))
	}
	return result
}

// units returns the matrix that takes the unit square to the box.
func (b box) units() matrix {
	return matrix{A: b.width(), D: b.height(), E: b.min.x, F: b.min.y}
}

// pixels returns those within the limit that the box touches.
func (b box) pixels(limit image.Rectangle) image.Rectangle {
	if b = b.intersect(boxOf(limit)); b.empty() {
		return image.Rectangle{}
	}
	return image.Rect(int(math.Floor(b.min.x)), int(math.Floor(b.min.y)), int(math.Ceil(b.max.x)), int(math.Ceil(b.max.y)))
}

func boxOf(r image.Rectangle) box {
	return rectangle(float64(r.Min.X), float64(r.Min.Y), float64(r.Dx()), float64(r.Dy()))
}

// clamp takes NaN to low, so that its result is always safe to index with.
func clamp(v, low, high float64) float64 {
	if v > high {
		return high
	}
	if v > low {
		return v
	}
	return low
}

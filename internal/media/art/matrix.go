package art

import "math"

// A Matrix is an affine transform, which maps x, y to A×x + C×y + X, B×x + D×y + Y. Its methods return a transform that
// does their own step first and the receiver's after it, as nested groups do in SVG.
type Matrix struct{ A, B, C, D, X, Y float64 }

// Translation returns the transform that moves the origin to x, y.
func Translation(x, y float64) Matrix { return Matrix{A: 1, D: 1, X: x, Y: y} }

// Apply returns the point to which the transform maps p.
func (m Matrix) Apply(p Point) Point {
	return Point{X: m.A*p.X + m.C*p.Y + m.X, Y: m.B*p.X + m.D*p.Y + m.Y}
}

// Times returns the transform that applies inner, and then m.
func (m Matrix) Times(inner Matrix) Matrix {
	origin := m.Apply(Point{X: inner.X, Y: inner.Y})
	return Matrix{
		A: m.A*inner.A + m.C*inner.B,
		B: m.B*inner.A + m.D*inner.B,
		C: m.A*inner.C + m.C*inner.D,
		D: m.B*inner.C + m.D*inner.D,
		X: origin.X,
		Y: origin.Y,
	}
}

// Translate adds a move by x and y.
func (m Matrix) Translate(x, y float64) Matrix { return m.Times(Translation(x, y)) }

// Scale adds a stretch along each axis. A negative factor mirrors.
func (m Matrix) Scale(x, y float64) Matrix { return m.Times(Matrix{A: x, D: y}) }

// Rotate adds a clockwise turn, in degrees.
func (m Matrix) Rotate(degrees float64) Matrix {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return m.Times(Matrix{A: cos, B: sin, C: -sin, D: cos})
}

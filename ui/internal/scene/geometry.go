package scene

import "math"

// A Point is a position in the window, with Y increasing downwards. It is measured in points, the unit of layout,
// which is one pixel at a scale of 100%.
type Point struct{ X, Y float64 }

// Add returns p moved by dx and dy.
func (p Point) Add(dx, dy float64) Point { return Point{X: p.X + dx, Y: p.Y + dy} }

// Towards interpolates linearly from p, at t = 0, to q, at t = 1.
func (p Point) Towards(q Point, t float64) Point { return p.Add((q.X-p.X)*t, (q.Y-p.Y)*t) }

// Polar returns the point at a distance from p, in a direction that is given in radians clockwise from the right.
func (p Point) Polar(distance, angle float64) Point {
	return p.Add(distance*math.Cos(angle), distance*math.Sin(angle))
}

// Square returns the square with the given side whose centre is p.
func (p Point) Square(side float64) Rect { return p.Around(side, side) }

// Around returns the rectangle of width w and height h whose centre is p.
func (p Point) Around(w, h float64) Rect { return Rect{X: p.X - w/2, Y: p.Y - h/2, W: w, H: h} }

// Arc is like [Point.Towards], but follows a parabola whose middle lies lift above the straight line.
func (p Point) Arc(q Point, lift, t float64) Point { return p.Towards(q, t).Add(0, -4*lift*t*(1-t)) }

// A Rect is a rectangle, given by its top left corner and its size, in points. Screens are laid out by cutting
// strips off a Rect, with [Rect.CutTop] and its like.
type Rect struct{ X, Y, W, H float64 }

// Right returns the X coordinate of the right edge.
func (r Rect) Right() float64 { return r.X + r.W }

// Bottom returns the Y coordinate of the bottom edge.
func (r Rect) Bottom() float64 { return r.Y + r.H }

// Centre returns the point in the middle of r.
func (r Rect) Centre() Point { return Point{X: r.X + r.W/2, Y: r.Y + r.H/2} }

// Empty reports whether r has no area.
func (r Rect) Empty() bool { return r.W <= 0 || r.H <= 0 }

// Contains reports whether p is in r, which includes its top and left edges but not the other two.
func (r Rect) Contains(p Point) bool {
	return p.X >= r.X && p.X < r.Right() && p.Y >= r.Y && p.Y < r.Bottom()
}

// Inset returns r shrunk by dx on the left and the right, and by dy at the top and the bottom. Negative values
// enlarge it.
func (r Rect) Inset(dx, dy float64) Rect {
	return Rect{X: r.X + dx, Y: r.Y + dy, W: r.W - 2*dx, H: r.H - 2*dy}
}

// Add returns r moved by dx and dy.
func (r Rect) Add(dx, dy float64) Rect { return Rect{X: r.X + dx, Y: r.Y + dy, W: r.W, H: r.H} }

// Towards interpolates the position and the size linearly from r, at t = 0, to s, at t = 1.
func (r Rect) Towards(s Rect, t float64) Rect {
	return r.Centre().Towards(s.Centre(), t).Around(r.W+(s.W-r.W)*t, r.H+(s.H-r.H)*t)
}

// Intersect returns the part that r and s have in common, which may be empty.
func (r Rect) Intersect(s Rect) Rect {
	x, y := max(r.X, s.X), max(r.Y, s.Y)
	return Rect{X: x, Y: y, W: min(r.Right(), s.Right()) - x, H: min(r.Bottom(), s.Bottom()) - y}
}

// Union returns the smallest rectangle that contains r and s. An empty rectangle is ignored.
func (r Rect) Union(s Rect) Rect {
	if r.Empty() {
		return s
	}
	if s.Empty() {
		return r
	}
	x, y := min(r.X, s.X), min(r.Y, s.Y)
	return Rect{X: x, Y: y, W: max(r.Right(), s.Right()) - x, H: max(r.Bottom(), s.Bottom()) - y}
}

// Within returns r moved by as little as will put it inside bounds. If r is too large, its top left corner is kept
// inside.
func (r Rect) Within(bounds Rect) Rect {
	r.X = max(bounds.X, min(r.X, bounds.Right()-r.W))
	r.Y = max(bounds.Y, min(r.Y, bounds.Bottom()-r.H))
	return r
}

// CutLeft removes a strip of width w from the left of r, and returns the strip.
func (r *Rect) CutLeft(w float64) Rect {
	r.X += w
	r.W -= w
	return Rect{X: r.X - w, Y: r.Y, W: w, H: r.H}
}

// CutRight removes a strip of width w from the right of r, and returns the strip.
func (r *Rect) CutRight(w float64) Rect {
	r.W -= w
	return Rect{X: r.Right(), Y: r.Y, W: w, H: r.H}
}

// CutTop removes a strip of height h from the top of r, and returns the strip.
func (r *Rect) CutTop(h float64) Rect {
	r.Y += h
	r.H -= h
	return Rect{X: r.X, Y: r.Y - h, W: r.W, H: h}
}

// CutBottom removes a strip of height h from the bottom of r, and returns the strip.
func (r *Rect) CutBottom(h float64) Rect {
	r.H -= h
	return Rect{X: r.X, Y: r.Bottom(), W: r.W, H: h}
}

// Column divides r into n equal columns with a gap between neighbours, and returns column i, counted from 0.
func (r Rect) Column(i, n int, gap float64) Rect {
	w := (r.W - gap*float64(n-1)) / float64(n)
	return Rect{X: r.X + float64(i)*(w+gap), Y: r.Y, W: w, H: r.H}
}

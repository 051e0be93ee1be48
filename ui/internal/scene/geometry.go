package scene

import "math"

// A Point is a place in the window, in points: the unit of layout, which is a pixel at 100%.
type Point struct{ X, Y float64 }

// Add returns the point moved by that much.
func (p Point) Add(dx, dy float64) Point { return Point{p.X + dx, p.Y + dy} }

// Towards returns the point that lies a share t of the way to q.
func (p Point) Towards(q Point, t float64) Point { return p.Add((q.X-p.X)*t, (q.Y-p.Y)*t) }

// Polar returns the point at that distance and angle from p.
func (p Point) Polar(distance, angle float64) Point {
	return p.Add(distance*math.Cos(angle), distance*math.Sin(angle))
}

// Square returns the square of that side whose centre is p.
func (p Point) Square(side float64) Rect { return p.Around(side, side) }

// Around returns the rectangle of that size whose centre is p.
func (p Point) Around(w, h float64) Rect { return Rect{p.X - w/2, p.Y - h/2, w, h} }

// Arc returns the point a share t along a curve from p to q that rises by lift in the middle.
func (p Point) Arc(q Point, lift, t float64) Point { return p.Towards(q, t).Add(0, -4*lift*t*(1-t)) }

// A Rect is a rectangle, in points.
type Rect struct{ X, Y, W, H float64 }

// Right returns the right edge.
func (r Rect) Right() float64 { return r.X + r.W }

// Bottom returns the bottom edge.
func (r Rect) Bottom() float64 { return r.Y + r.H }

// Centre returns the middle.
func (r Rect) Centre() Point { return Point{r.X + r.W/2, r.Y + r.H/2} }

// Empty reports whether the rectangle has no area.
func (r Rect) Empty() bool { return r.W <= 0 || r.H <= 0 }

// Contains reports whether a point is inside.
func (r Rect) Contains(p Point) bool {
	return p.X >= r.X && p.X < r.Right() && p.Y >= r.Y && p.Y < r.Bottom()
}

// Inset returns the rectangle shrunk by that much at each side, and at top and bottom.
func (r Rect) Inset(dx, dy float64) Rect { return Rect{r.X + dx, r.Y + dy, r.W - 2*dx, r.H - 2*dy} }

// Add returns the rectangle moved by that much.
func (r Rect) Add(dx, dy float64) Rect { return Rect{r.X + dx, r.Y + dy, r.W, r.H} }

// Towards returns the rectangle that lies a share t of the way to s.
func (r Rect) Towards(s Rect, t float64) Rect {
	return r.Centre().Towards(s.Centre(), t).Around(r.W+(s.W-r.W)*t, r.H+(s.H-r.H)*t)
}

// Intersect returns the part that two rectangles share, which may be empty.
func (r Rect) Intersect(s Rect) Rect {
	x, y := max(r.X, s.X), max(r.Y, s.Y)
	return Rect{x, y, min(r.Right(), s.Right()) - x, min(r.Bottom(), s.Bottom()) - y}
}

// Union returns the least rectangle that holds both. An empty one counts for nothing.
func (r Rect) Union(s Rect) Rect {
	if r.Empty() {
		return s
	} else if s.Empty() {
		return r
	}
	x, y := min(r.X, s.X), min(r.Y, s.Y)
	return Rect{x, y, max(r.Right(), s.Right()) - x, max(r.Bottom(), s.Bottom()) - y}
}

// Within returns the rectangle moved as little as will put it inside bounds.
func (r Rect) Within(bounds Rect) Rect {
	r.X = max(bounds.X, min(r.X, bounds.Right()-r.W))
	r.Y = max(bounds.Y, min(r.Y, bounds.Bottom()-r.H))
	return r
}

// CutLeft takes a strip off the left, and returns it.
func (r *Rect) CutLeft(w float64) Rect {
	r.X, r.W = r.X+w, r.W-w
	return Rect{r.X - w, r.Y, w, r.H}
}

// CutRight takes a strip off the right, and returns it.
func (r *Rect) CutRight(w float64) Rect {
	r.W -= w
	return Rect{r.Right(), r.Y, w, r.H}
}

// CutTop takes a strip off the top, and returns it.
func (r *Rect) CutTop(h float64) Rect {
	r.Y, r.H = r.Y+h, r.H-h
	return Rect{r.X, r.Y - h, r.W, h}
}

// CutBottom takes a strip off the bottom, and returns it.
func (r *Rect) CutBottom(h float64) Rect {
	r.H -= h
	return Rect{r.X, r.Bottom(), r.W, h}
}

// Column returns the i-th of n equal columns with a gap between them.
func (r Rect) Column(i, n int, gap float64) Rect {
	w := (r.W - gap*float64(n-1)) / float64(n)
	return Rect{r.X + float64(i)*(w+gap), r.Y, w, r.H}
}

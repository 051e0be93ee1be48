package svg

import "math"

type stop struct {
	offset float64
	colour colour
}

// A gradient goes from start to start+run. A radial one is a circle that makes
// that journey, while its radius grows.
type gradient struct {
	radial         bool
	start, run     point
	radius, growth float64
	stops          []stop // two or more, in order
	spread         string
	matrix         matrix // from the gradient's space to the picture
}

// at returns the colour at a point in the gradient's space.
func (g *gradient) at(p point) colour {
	p = p.minus(g.start)
	var t float64
	if !g.radial {
		t = p.dot(g.run) / g.run.dot(g.run)
	} else if t = g.circleThrough(p); math.IsNaN(t) {
		return colour{}
	}
	switch g.spread {
	case "repeat":
		t -= math.Floor(t)
	case "reflect":
		t = math.Abs(t - 2*math.Floor(t/2+0.5))
	}
	return g.blend(t)
}

// circleThrough returns how far along its journey the circle last passes
// through p. That is NaN outside the cone made by a focus beyond the rim.
func (g *gradient) circleThrough(p point) float64 {
	a := g.run.dot(g.run) - g.growth*g.growth
	b := p.dot(g.run) + g.radius*g.growth
	c := p.dot(p) - g.radius*g.radius
	var t float64
	if math.Abs(a) < 1e-12*g.growth*g.growth {
		t = c / (2 * b)
	} else {
		root := math.Copysign(math.Sqrt(b*b-a*c), a)
		if t = (b + root) / a; g.radius+t*g.growth < 0 {
			t = (b - root) / a
		}
	}
	if g.radius+t*g.growth < 0 {
		return math.NaN()
	}
	return t
}

func (g *gradient) blend(t float64) colour {
	low, high := 0, len(g.stops)-1
	if t >= g.stops[high].offset {
		return g.stops[high].colour
	}
	if t < g.stops[low].offset || math.IsNaN(t) {
		return g.stops[low].colour
	}
	for high-low > 1 {
		if middle := (low + high) / 2; g.stops[middle].offset <= t {
			low = middle
		} else {
			high = middle
		}
	}
	t = (t - g.stops[low].offset) / (g.stops[high].offset - g.stops[low].offset)
	p, q := &g.stops[low].colour, &g.stops[high].colour
	return colour{p.r + (q.r-p.r)*t, p.g + (q.g-p.g)*t, p.b + (q.b-p.b)*t, p.a + (q.a-p.a)*t}
}

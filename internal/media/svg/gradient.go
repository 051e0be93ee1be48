package svg

import (
	"math"
	"slices"
)

// A stop is the colour that a gradient has at an offset from 0 to 1.
type stop struct {
	offset float64
	colour colour
}

// A gradient is a linear or radial gradient, with its geometry in its own coordinate space.
//
// As the offset t runs from 0 to 1, a linear gradient moves from start to start+vector. A radial gradient is a circle
// whose centre moves in the same way, and whose radius is startRadius + t*radiusGrowth.
type gradient struct {
	radial                    bool
	start, vector             point
	startRadius, radiusGrowth float64
	stops                     []stop // two or more, in order of offset
	spreadMethod              string // "pad", "reflect" or "repeat"
	matrix                    matrix // from the gradient's space to canvas space
	usesCurrentColour         bool   // true if the colour of any stop is chosen when the picture is drawn
}

// resolved returns the gradient with the colour current in each stop that stands for that colour.
func (g *gradient) resolved(current colour) *gradient {
	if !g.usesCurrentColour {
		return g
	}
	result := *g
	result.stops = slices.Clone(g.stops)
	for i, s := range g.stops {
		result.stops[i].colour = s.colour.resolved(current)
	}
	return &result
}

// colourAt returns the colour at a point in the gradient's space.
func (g *gradient) colourAt(p point) colour {
	p = p.sub(g.start)
	var t float64
	if g.radial {
		t = g.radialOffset(p)
		if math.IsNaN(t) {
			return colour{}
		}
	} else {
		t = p.dot(g.vector) / g.vector.dot(g.vector)
	}
	switch g.spreadMethod {
	case "repeat":
		t -= math.Floor(t)
	case "reflect":
		t = math.Abs(t - 2*math.Floor(t/2+0.5))
	}
	return g.interpolate(t)
}

// radialOffset returns the largest offset at which the circle of a radial gradient passes through p, which is relative
// to start. A focus outside the end circle makes the gradient a cone, and outside that cone the result is NaN.
func (g *gradient) radialOffset(p point) float64 {
	// The offset t solves the quadratic equation a*t*t - 2*b*t + c = 0.
	a := g.vector.dot(g.vector) - g.radiusGrowth*g.radiusGrowth
	b := p.dot(g.vector) + g.startRadius*g.radiusGrowth
	c := p.dot(p) - g.startRadius*g.startRadius
	var t float64
	if isLinear := math.Abs(a) < 1e-12*g.radiusGrowth*g.radiusGrowth; isLinear {
		t = c / (2 * b)
	} else {
		root := math.Copysign(math.Sqrt(b*b-a*c), a)
		t = (b + root) / a
		if g.radiusAt(t) < 0 {
			t = (b - root) / a
		}
	}
	if g.radiusAt(t) < 0 {
		return math.NaN()
	}
	return t
}

func (g *gradient) radiusAt(t float64) float64 { return g.startRadius + t*g.radiusGrowth }

// interpolate returns the colour at offset t, between the two stops around it, which it finds by binary search.
func (g *gradient) interpolate(t float64) colour {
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
	weight := (t - g.stops[low].offset) / (g.stops[high].offset - g.stops[low].offset)
	from, to := &g.stops[low].colour, &g.stops[high].colour
	return colour{
		r: from.r + (to.r-from.r)*weight,
		g: from.g + (to.g-from.g)*weight,
		b: from.b + (to.b-from.b)*weight,
		a: from.a + (to.a-from.a)*weight,
	}
}

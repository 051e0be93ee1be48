package svg

import (
	"math"

	"github.com/srwiley/rasterx"
)

type verb uint8

const (
	move verb = iota
	line
	cubic
	closing
)

type segment struct {
	verb       verb
	c1, c2, to point
}

// A path starts each subpath with a move.
type path []segment

func (p *path) moveTo(to point)          { *p = append(*p, segment{verb: move, to: to}) }
func (p *path) lineTo(to point)          { *p = append(*p, segment{verb: line, to: to}) }
func (p *path) closeTo(start point)      { *p = append(*p, segment{verb: closing, to: start}) }
func (p *path) cubicTo(c1, c2, to point) { *p = append(*p, segment{cubic, c1, c2, to}) }

func (p path) end() point { return p[len(p)-1].to }

func (p *path) quadraticTo(control, to point) {
	p.cubicTo(p.end().towards(control, 2.0/3), to.towards(control, 2.0/3), to)
}

// arcTo adds an elliptical arc, with radii enlarged if they cannot reach.
func (p *path) arcTo(radii point, rotation float64, large, clockwise bool, to point) {
	from := p.end()
	if from == to {
		return
	}
	// The work is done in the space where the ellipse is a unit circle.
	ellipse := rasterx.Identity.Rotate(rotation).Scale(math.Abs(radii.x), math.Abs(radii.y))
	half := to.minus(from).times(0.5).transformed(ellipse.Invert())
	reach := half.length()
	if collapses(ellipse) || reach < 1e-12 || reach > 1e100 {
		p.lineTo(to)
		return
	}
	if reach > 1 {
		ellipse, half, reach = ellipse.Scale(reach, reach), half.times(1/reach), 1
	}
	centre := half.left().times(math.Sqrt(1-reach*reach) / reach)
	if large != clockwise {
		centre = centre.times(-1)
	}
	sweep := 2 * math.Asin(reach)
	if large {
		sweep = 2*math.Pi - sweep
	}
	pieces := math.Ceil(sweep / (math.Pi / 2.9))
	if !clockwise {
		sweep = -sweep
	}
	middle := from.towards(to, 0.5)
	place := func(q point) point { return middle.plus(centre.plus(q).transformed(ellipse)) }
	turn, handle := rasterx.Identity.Rotate(sweep/pieces), 4.0/3*math.Tan(sweep/pieces/4)
	spoke := half.plus(centre).times(-1)
	for range int(pieces) {
		next := spoke.transformed(turn)
		p.cubicTo(place(spoke.minus(spoke.left().times(handle))), place(next.plus(next.left().times(handle))), place(next))
		spoke = next
	}
	(*p)[len(*p)-1].to = to
}

// at returns a point along a cubic segment.
func (s segment) at(from point, t float64) point {
	u := 1 - t
	return from.times(u * u * u).plus(s.c1.times(3 * u * u * t)).plus(s.c2.times(3 * u * t * t)).plus(s.to.times(t * t * t))
}

// bounds returns the tightest box around the transformed path.
func (p path) bounds(m matrix) box {
	bounds, from := nowhere, point{}
	for _, s := range p {
		s = segment{s.verb, s.c1.transformed(m), s.c2.transformed(m), s.to.transformed(m)}
		if s.verb != move {
			bounds = bounds.with(from).with(s.to)
		}
		if s.verb == cubic {
			t1, t2 := turningPoints(from.x, s.c1.x, s.c2.x, s.to.x)
			t3, t4 := turningPoints(from.y, s.c1.y, s.c2.y, s.to.y)
			for _, t := range [...]float64{t1, t2, t3, t4} {
				bounds = bounds.with(s.at(from, clamp(t, 0, 1)))
			}
		}
		from = s.to
	}
	return bounds
}

// turningPoints returns where a cubic's slope is zero. A missing one is NaN or infinite.
func turningPoints(p0, p1, p2, p3 float64) (t1, t2 float64) {
	a, b, c := p3-p0+3*(p1-p2), 2*(p0-2*p1+p2), p1-p0
	q := -(b + math.Copysign(math.Sqrt(b*b-4*a*c), b)) / 2
	return q / a, c / q
}

func polygon(corners [4]point) (p path) {
	p.moveTo(corners[0])
	for _, corner := range corners[1:] {
		p.lineTo(corner)
	}
	p.closeTo(corners[0])
	return p
}

// isBox reports whether the transformed path is one upright rectangle.
func (p path) isBox(m matrix) bool {
	if len(p) != 5 && len(p) != 6 || p.end() != p[0].to || p[4].to != p[0].to {
		return false
	}
	var sides [4]point
	for i := range sides {
		if verb := p[i+1].verb; verb == cubic || verb == move {
			return false
		}
		sides[i] = p[i+1].to.transformed(m).minus(p[i].to.transformed(m))
	}
	return sides[0].x == 0 && sides[1].y == 0 && sides[2].x == 0 && sides[3].y == 0 ||
		sides[0].y == 0 && sides[1].x == 0 && sides[2].y == 0 && sides[3].x == 0
}

package svg

import (
	"math"

	"github.com/srwiley/rasterx"
)

// A verb is the kind of a path segment. Quadratic curves and arcs are stored as cubic curves.
type verb uint8

const (
	verbMove verb = iota
	verbLine
	verbCubic
	verbClose
)

// A segment is one step of a path, which begins where the segment before it ends.
type segment struct {
	verb   verb
	c1, c2 point // the control points of a cubic Bézier curve
	to     point // the end point
}

// A path is a list of segments in which each subpath begins with a move.
type path []segment

func (p *path) moveTo(to point) { *p = append(*p, segment{verb: verbMove, to: to}) }

func (p *path) lineTo(to point) { *p = append(*p, segment{verb: verbLine, to: to}) }

// closeTo closes the current subpath, given the point at which that subpath started.
func (p *path) closeTo(start point) { *p = append(*p, segment{verb: verbClose, to: start}) }

func (p *path) cubicTo(c1, c2, to point) {
	*p = append(*p, segment{verb: verbCubic, c1: c1, c2: c2, to: to})
}

func (p *path) quadraticTo(control, to point) {
	p.cubicTo(p.end().lerp(control, 2.0/3), to.lerp(control, 2.0/3), to)
}

// end returns the current point of a path, which must not be empty.
func (p path) end() point { return p[len(p)-1].to }

// An arc holds the parameters of SVG's elliptical arc command, apart from its end point.
type arc struct {
	radii     point
	rotation  float64 // of the ellipse's x axis, in radians
	large     bool    // SVG's large-arc flag
	clockwise bool    // SVG's sweep flag
}

// maxArcPiece is the largest angle that one cubic curve approximates. It is a little over 60°, so that rounding cannot
// add a piece to a semicircle.
const maxArcPiece = math.Pi / 2.9

// arcTo adds an elliptical arc as cubic curves. It enlarges the radii if they are too small to reach the end point, and
// adds a line instead if the ellipse is degenerate.
func (p *path) arcTo(a arc, to point) {
	from := p.end()
	if from == to {
		return
	}
	// Work in the space where the ellipse is a unit circle, with the origin at the middle of the chord.
	toUser := rasterx.Identity.Rotate(a.rotation).Scale(math.Abs(a.radii.x), math.Abs(a.radii.y))
	halfChord := to.sub(from).mul(0.5).transformed(toUser.Invert())
	halfLength := halfChord.length()
	if isSingular(toUser) || halfLength < 1e-12 || halfLength > 1e100 {
		p.lineTo(to)
		return
	}
	if halfLength > 1 {
		toUser = toUser.Scale(halfLength, halfLength)
		halfChord = halfChord.mul(1 / halfLength)
		halfLength = 1
	}
	centre := halfChord.leftNormal().mul(math.Sqrt(1-halfLength*halfLength) / halfLength)
	if a.large != a.clockwise {
		centre = centre.mul(-1)
	}
	sweep := 2 * math.Asin(halfLength)
	if a.large {
		sweep = 2*math.Pi - sweep
	}
	pieces := math.Ceil(sweep / maxArcPiece)
	if !a.clockwise {
		sweep = -sweep
	}

	middle := from.lerp(to, 0.5)
	userPoint := func(fromCentre point) point { return middle.add(centre.add(fromCentre).transformed(toUser)) }
	rotateOnePiece := rasterx.Identity.Rotate(sweep / pieces)
	handleLength := 4.0 / 3 * math.Tan(sweep/pieces/4)
	start := halfChord.add(centre).mul(-1)
	for range int(pieces) {
		end := start.transformed(rotateOnePiece)
		c1 := start.sub(start.leftNormal().mul(handleLength))
		c2 := end.add(end.leftNormal().mul(handleLength))
		p.cubicTo(userPoint(c1), userPoint(c2), userPoint(end))
		start = end
	}
	(*p)[len(*p)-1].to = to // discard the rounding errors
}

// pointAt evaluates a cubic segment, which begins at from, for a parameter t between 0 and 1.
func (s segment) pointAt(from point, t float64) point {
	u := 1 - t
	return from.mul(u * u * u).add(s.c1.mul(3 * u * u * t)).add(s.c2.mul(3 * u * t * t)).add(s.to.mul(t * t * t))
}

// bounds returns the tightest box around the transformed path.
func (p path) bounds(m matrix) box {
	bounds := emptyBox
	var from point
	for _, s := range p {
		s = segment{verb: s.verb, c1: s.c1.transformed(m), c2: s.c2.transformed(m), to: s.to.transformed(m)}
		if s.verb != verbMove {
			bounds = bounds.including(from).including(s.to)
		}
		if s.verb == verbCubic {
			t1, t2 := cubicExtrema(from.x, s.c1.x, s.c2.x, s.to.x)
			t3, t4 := cubicExtrema(from.y, s.c1.y, s.c2.y, s.to.y)
			for _, t := range [...]float64{t1, t2, t3, t4} {
				bounds = bounds.including(s.pointAt(from, clamp(t, 0, 1)))
			}
		}
		from = s.to
	}
	return bounds
}

// cubicExtrema returns the parameters at which one coordinate of a cubic Bézier curve has a derivative of zero. A root
// that does not exist is NaN or infinite.
func cubicExtrema(p0, p1, p2, p3 float64) (t1, t2 float64) {
	a := p3 - p0 + 3*(p1-p2)
	b := 2 * (p0 - 2*p1 + p2)
	c := p1 - p0
	q := -(b + math.Copysign(math.Sqrt(b*b-4*a*c), b)) / 2
	return q / a, c / q
}

// isAxisAlignedRectangle reports whether the transformed path is one rectangle whose sides follow the axes.
func (p path) isAxisAlignedRectangle(m matrix) bool {
	// A rectangle is a move and four sides that return to the start, and may have a redundant close after them.
	if (len(p) != 5 && len(p) != 6) || p.end() != p[0].to || p[4].to != p[0].to {
		return false
	}
	var sides [4]point
	for i := range sides {
		if verb := p[i+1].verb; verb == verbCubic || verb == verbMove {
			return false
		}
		sides[i] = p[i+1].to.transformed(m).sub(p[i].to.transformed(m))
	}
	startsVertically := sides[0].x == 0 && sides[1].y == 0 && sides[2].x == 0 && sides[3].y == 0
	startsHorizontally := sides[0].y == 0 && sides[1].x == 0 && sides[2].y == 0 && sides[3].x == 0
	return startsVertically || startsHorizontally
}

package svg

import "math"

// A pen holds the properties that give a stroke its shape. Its lengths are in user space.
type pen struct {
	radius     float64 // half of the stroke's width
	lineCap    string  // "butt", "round" or "square"
	lineJoin   string  // "miter", "round" or "bevel"
	miterLimit float64
	dashes     []float64 // the lengths of dashes and gaps in turn, or nil for a solid line
	dashOffset float64
	pathLength float64 // if positive, the dashes are scaled as though the path had this length
}

// defaultDirection is the direction of a line that has no length.
var defaultDirection = pt(1, 0)

// A chord is the straight line between two neighbouring vertices.
type chord struct {
	direction point // a unit vector
	length    float64
}

func chordBetween(from, to vertex) chord {
	gap := to.sub(from.point)
	length := gap.length()
	if length == 0 {
		return chord{direction: defaultDirection}
	}
	return chord{direction: gap.mul(1 / length), length: length}
}

// stroke adds the outline of a stroked polyline, by going along its left side and back along its right. Every part
// winds in the same direction, so the non-zero rule fills their union. A polyline of one vertex is a dot, whose caps
// face along dotDirection.
func (o *outliner) stroke(line polyline, p *pen, dotDirection point) {
	if o.isOverLimit() {
		return
	}
	if len(line.vertices) > 1 {
		o.addSide(line, p, false)
		o.addSide(line, p, true)
	} else if p.lineCap != "butt" {
		o.addCap(line.vertices[0].point, dotDirection, p)
		o.addCap(line.vertices[0].point, dotDirection.mul(-1), p)
	}
	o.closePolygon()
}

// addSide follows the left side of a polyline, forwards or in reverse. Each side of a closed polyline is a polygon of
// its own. A side of an open polyline ends with a cap, which leads to the other side.
func (o *outliner) addSide(line polyline, p *pen, reverse bool) {
	count := len(line.vertices)
	vertexAt := func(i int) vertex {
		i %= count
		if reverse {
			i = count - 1 - i
		}
		return line.vertices[i]
	}
	joins := count - 2
	if line.closed {
		joins = count
	}
	in := chordBetween(vertexAt(0), vertexAt(1))
	for i := 1; i <= joins && !o.isOverLimit(); i++ {
		v := vertexAt(i)
		out := chordBetween(v, vertexAt(i+1))
		o.addJoin(v, in, out, p)
		in = out
	}
	if line.closed {
		o.closePolygon()
	} else {
		o.addCap(vertexAt(count-1).point, in.direction, p)
	}
}

// addJoin takes the left side of a stroke around the vertex between two chords.
func (o *outliner) addJoin(v vertex, in, out chord, p *pen) {
	offsetIn := in.direction.leftNormal().mul(p.radius)
	offsetOut := out.direction.leftNormal().mul(p.radius)
	sin, cos := in.direction.cross(out.direction), in.direction.dot(out.direction) // of the angle of the turn
	isInner := sin < 0

	// The miter point is where the sides of the two chords meet. It alone often makes the whole join.
	var useMiterPoint bool
	if isInner {
		isHairpin := cos <= -0.99
		chordsReachPoint := 2*p.radius*-sin <= min(in.length, out.length)*(1+cos)
		useMiterPoint = !isHairpin && chordsReachPoint
	} else {
		isAlmostStraight := p.radius*(1-cos) < 2*o.tolerance*cos
		useMiterPoint = isAlmostStraight || (!v.smooth && p.lineJoin == "miter" && p.allowsMiter(cos))
	}
	if useMiterPoint {
		o.addCorner(v.add(offsetIn.add(offsetOut).mul(1 / (1 + cos))))
		return
	}

	o.addCorner(v.add(offsetIn))
	if isInner {
		// The chords are too short for their sides to meet. Going through the vertex leaves no hole.
		o.addCorner(v.point)
	} else if v.smooth || p.lineJoin == "round" {
		o.addArc(v.point, offsetIn, math.Atan2(math.Abs(sin), cos), p)
	}
	o.addCorner(v.add(offsetOut))
}

// allowsMiter reports whether a turn, given the cosine of its angle, makes a miter that is within the miter limit.
func (p *pen) allowsMiter(cos float64) bool { return p.miterLimit*p.miterLimit*(1+cos) >= 2 }

// addCap takes the outline around the end of a stroke, from its left side to its right.
func (o *outliner) addCap(end, direction point, p *pen) {
	left := direction.leftNormal().mul(p.radius)
	if p.lineCap == "square" {
		end = end.add(direction.mul(p.radius))
	}
	o.addCorner(end.add(left))
	if p.lineCap == "round" {
		o.addArc(end, left, math.Pi, p)
	}
	o.addCorner(end.sub(left))
}

// addArc adds the corners that lie between the ends of a clockwise arc, which starts at centre+offset.
func (o *outliner) addArc(centre, offset point, angle float64, p *pen) {
	steps := clamp(math.Ceil(angle*math.Sqrt(p.radius/(8*o.tolerance))), 2, maxCurveSteps)
	sin, cos := math.Sincos(angle / steps)
	for range int(steps) - 1 {
		offset = offset.mul(cos).sub(offset.leftNormal().mul(sin))
		o.addCorner(centre.add(offset))
	}
}

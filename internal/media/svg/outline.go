package svg

import "math"

const (
	// flatness is how far, in pixels, a straight edge may stray from the curve that it approximates.
	flatness = 0.04
	// maxCurveSteps limits how many straight edges one curve or arc is divided into.
	maxCurveSteps = 256
)

// An edge is one straight side of a polygon.
type edge struct{ from, to point }

// A vertex is a point of a polyline.
type vertex struct {
	point
	// smooth is true for a vertex inside a curve, where the stroke's line join does not apply.
	smooth bool
}

// A polyline is a flattened subpath. It has at least one vertex, and no vertex repeats the one before it.
type polyline struct {
	vertices []vertex
	closed   bool
}

// An outliner converts a shape into the edges of the polygons that the rasteriser fills. It flattens curves, and
// expands strokes and dashes. It works in user space and transforms the result, so that a stroke is stretched with its
// path. It reuses its buffers from one shape to the next.
type outliner struct {
	matrix     matrix  // from user space to the space of the edges
	tolerance  float64 // flatness, converted to user space
	pointCount int     // the points generated for the current shape, as a measure of its cost

	vertices  []vertex   // the storage behind polylines
	polylines []polyline // the flattened path
	dash      []vertex   // the dash that is being collected
	edges     []edge     // the result

	inPolygon   bool  // whether a polygon has been started and not yet closed
	first, last point // the first and the latest corner of that polygon
}

// isOverLimit reports whether the shape has far more points than Parse accepts, in which case the work is cut short.
func (o *outliner) isOverLimit() bool { return o.pointCount > 2*maxOutlinePoints }

// outline returns the edges of a shape, transformed by m. Curves are flattened finely enough for a canvas that is
// scaled by zoom. The result is valid until the next call.
func (o *outliner) outline(s *shape, m matrix, zoom float64) []edge {
	o.matrix = m
	o.tolerance = flatness / (zoom * maxScale(s.matrix))
	o.pointCount = 0
	o.edges = o.edges[:0]
	o.flatten(s.path, s.pen)
	switch {
	case s.pen == nil:
		for _, line := range o.polylines {
			for _, v := range line.vertices {
				o.addCorner(v.point)
			}
			o.closePolygon()
		}
	case s.pen.dashes != nil:
		o.strokeDashed(s.pen)
	default:
		for _, line := range o.polylines {
			o.stroke(line, s.pen, defaultDirection)
		}
	}
	return o.edges
}

// flatten sets o.polylines to the subpaths of p. The pen is nil if the path is to be filled.
func (o *outliner) flatten(p path, stroke *pen) {
	o.vertices = o.vertices[:0]
	o.polylines = o.polylines[:0]
	for len(p) > 0 && !o.isOverLimit() {
		used := o.flattenSubpath(p, stroke)
		p = p[used:]
	}
}

// flattenSubpath adds a polyline for the first subpath of p, and returns how many segments of p it has used.
func (o *outliner) flattenSubpath(p path, stroke *pen) (used int) {
	start := len(o.vertices)
	o.vertices = append(o.vertices, vertex{point: p[0].to})
	for used = 1; used < len(p) && p[used].verb != verbMove && !o.isOverLimit(); used++ {
		if p[used].verb == verbCubic {
			o.flattenCubic(p[used-1].to, p[used], stroke)
		}
		o.vertices = o.appendVertex(o.vertices, vertex{point: p[used].to})
	}
	if used == 1 { // a move alone draws nothing
		return used
	}
	line := polyline{vertices: o.vertices[start:], closed: p[used-1].verb == verbClose}
	if last := len(line.vertices) - 1; line.closed && last > 0 {
		line.vertices = line.vertices[:last] // the last vertex repeats the first
	}
	o.polylines = append(o.polylines, line)
	return used
}

// flattenCubic adds the vertices that lie between the ends of a cubic segment.
func (o *outliner) flattenCubic(from point, s segment, stroke *pen) {
	// The number of steps comes from Wang's formula, which uses the larger second difference of the control points.
	secondDifference := max(from.add(s.c2).sub(s.c1.mul(2)).length(), s.c1.add(s.to).sub(s.c2.mul(2)).length())
	// Caps and joins that are not round show the direction of the line. For them, a very short edge at each end of the
	// curve follows its tangent, and a dashed curve is divided more finely, because a dash can end anywhere.
	needsTangents := stroke != nil && (stroke.lineCap != "round" || stroke.lineJoin != "round")
	if needsTangents && stroke.dashes != nil {
		secondDifference *= 8
	}
	steps := clamp(math.Ceil(math.Sqrt(0.75*secondDifference/o.tolerance)), 1, maxCurveSteps)
	addVertexAt := func(step float64) {
		o.vertices = o.appendVertex(o.vertices, vertex{point: s.pointAt(from, step/steps), smooth: true})
	}
	const tangentStep = 1.0 / 16
	if needsTangents {
		addVertexAt(tangentStep)
	}
	for step := 1.0; step < steps; step++ {
		addVertexAt(step)
	}
	if needsTangents {
		addVertexAt(steps - tangentStep)
	}
}

// appendVertex appends v to a list that is not empty. If v is so near the last vertex that the direction between them
// would be meaningless, it merges v into that vertex instead.
func (o *outliner) appendVertex(vertices []vertex, v vertex) []vertex {
	o.pointCount++
	last := &vertices[len(vertices)-1]
	gap := v.sub(last.point)
	minGap := o.tolerance / 1000
	if gap.dot(gap) > minGap*minGap {
		return append(vertices, v)
	}
	last.smooth = last.smooth && v.smooth
	return vertices
}

// addCorner adds a corner, given in user space, to the current polygon. It starts a polygon if none is open.
func (o *outliner) addCorner(p point) {
	o.pointCount++
	if o.isOverLimit() {
		return
	}
	p = p.transformed(o.matrix)
	if o.inPolygon {
		o.edges = append(o.edges, edge{from: o.last, to: p})
	} else {
		o.first = p
		o.inPolygon = true
	}
	o.last = p
}

// closePolygon closes the current polygon, if one is open, so that the next corner starts another.
func (o *outliner) closePolygon() {
	if o.inPolygon {
		o.edges = append(o.edges, edge{from: o.last, to: o.first})
	}
	o.inPolygon = false
}

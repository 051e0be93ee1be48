package svg

import "math"

const (
	// flatness is how far, in pixels, a straight edge may stray from its curve.
	flatness = 0.04
	maxSteps = 256 // for one curve
)

type edge struct{ from, to point }

// A vertex is smooth if it is inside a curve, where the pen's join does not apply.
type vertex struct {
	point
	smooth bool
}

// A run is a flattened subpath, in which no vertex repeats the one before.
type run struct {
	vertices []vertex
	closed   bool
}

// A tracer turns shapes into straight edges. It works in user space and
// transforms the result, so that a stroke is stretched with its path.
type tracer struct {
	matrix      matrix
	tolerance   float64 // flatness, in user space
	work        int
	vertices    []vertex
	runs        []run
	dash        []vertex
	edges       []edge
	first, last point
	started     bool
}

// exhausted cuts short a shape that Parse is going to refuse.
func (t *tracer) exhausted() bool { return t.work > 2*maxTracing }

// trace returns a shape's outline under m, fine enough for a picture at that
// zoom. The result is good until the next call.
func (t *tracer) trace(s *shape, m matrix, zoom float64) []edge {
	t.matrix, t.tolerance = m, flatness/(zoom*stretch(s.matrix))
	t.work, t.edges = 0, t.edges[:0]
	t.flatten(s.path, s.pen)
	switch {
	case s.pen == nil:
		for _, r := range t.runs {
			for _, v := range r.vertices {
				t.emit(v.point)
			}
			t.finish()
		}
	case s.pen.dashes != nil:
		t.strokeDashed(s.pen)
	default:
		for _, r := range t.runs {
			t.stroke(r, s.pen, point{1, 0})
		}
	}
	return t.edges
}

func (t *tracer) flatten(p path, nib *pen) {
	t.vertices, t.runs = t.vertices[:0], t.runs[:0]
	for len(p) > 0 && !t.exhausted() {
		start, count := len(t.vertices), 1
		t.vertices = append(t.vertices, vertex{point: p[0].to})
		for ; count < len(p) && p[count].verb != move && !t.exhausted(); count++ {
			if p[count].verb == cubic {
				t.flattenCubic(p[count-1].to, p[count], nib)
			}
			t.vertices = t.extend(t.vertices, vertex{point: p[count].to})
		}
		r := run{t.vertices[start:], p[count-1].verb == closing}
		if last := len(r.vertices) - 1; r.closed && last > 0 {
			r.vertices = r.vertices[:last]
		}
		if count > 1 { // a move alone draws nothing
			t.runs = append(t.runs, r)
		}
		p = p[count:]
	}
}

// flattenCubic adds the points between a curve's ends.
func (t *tracer) flattenCubic(from point, s segment, nib *pen) {
	bend := max(from.plus(s.c2).minus(s.c1.times(2)).length(), s.c1.plus(s.to).minus(s.c2.times(2)).length())
	// Only round caps and joins look the same whichever way the line is heading.
	aimed := nib != nil && (nib.cap != "round" || nib.join != "round")
	if aimed && nib.dashes != nil {
		bend *= 8
	}
	steps := clamp(math.Ceil(math.Sqrt(0.75*bend/t.tolerance)), 1, maxSteps)
	add := func(step float64) { t.vertices = t.extend(t.vertices, vertex{s.at(from, step/steps), true}) }
	if aimed {
		add(1.0 / 16)
	}
	for step := 1.0; step < steps; step++ {
		add(step)
	}
	if aimed {
		add(steps - 1.0/16)
	}
}

// extend adds a vertex, unless it is too near the last for their direction to mean anything.
func (t *tracer) extend(vertices []vertex, v vertex) []vertex {
	t.work++
	last := &vertices[len(vertices)-1]
	if gap, least := v.minus(last.point), t.tolerance/1000; gap.dot(gap) > least*least {
		return append(vertices, v)
	}
	last.smooth = last.smooth && v.smooth
	return vertices
}

// emit adds a corner to the outline.
func (t *tracer) emit(p point) {
	if t.work++; t.exhausted() {
		return
	}
	p = p.transformed(t.matrix)
	if t.started {
		t.edges = append(t.edges, edge{t.last, p})
	} else {
		t.first, t.started = p, true
	}
	t.last = p
}

// finish closes the outline, so that the next corner starts another.
func (t *tracer) finish() {
	if t.started {
		t.edges = append(t.edges, edge{t.last, t.first})
	}
	t.started = false
}

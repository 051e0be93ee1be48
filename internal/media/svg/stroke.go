package svg

import "math"

type pen struct {
	radius     float64
	cap, join  string
	miterLimit float64
	dashes     []float64
	dashOffset float64
	pathLength float64 // the length that the dashes take the path to have, if positive
}

// A leg is the straight part between two vertices.
type leg struct {
	heading point // of unit length
	length  float64
}

func legBetween(from, to vertex) leg {
	gap := to.minus(from.point)
	length := gap.length()
	if length == 0 {
		return leg{point{1, 0}, 0}
	}
	return leg{gap.times(1 / length), length}
}

// stroke outlines a run by going along its left side and back along its right.
// Every part winds the same way, so the non-zero rule fills their union. A run
// of one vertex is a dot, whose caps face along the heading.
func (t *tracer) stroke(r run, p *pen, heading point) {
	if t.exhausted() {
		return
	}
	if len(r.vertices) > 1 {
		t.side(r, p, false)
		t.side(r, p, true)
	} else if p.cap != "butt" {
		t.cap(r.vertices[0].point, heading, p)
		t.cap(r.vertices[0].point, heading.times(-1), p)
	}
	t.finish()
}

func (t *tracer) side(r run, p *pen, back bool) {
	count := len(r.vertices)
	at := func(i int) vertex {
		if i %= count; back {
			i = count - 1 - i
		}
		return r.vertices[i]
	}
	joins := count - 2
	if r.closed {
		joins = count
	}
	in := legBetween(at(0), at(1))
	for i := 1; i <= joins && !t.exhausted(); i++ {
		v := at(i)
		out := legBetween(v, at(i+1))
		t.join(v, in, out, p)
		in = out
	}
	if r.closed {
		t.finish()
	} else {
		t.cap(at(count-1).point, in.heading, p)
	}
}

// join takes the left side of the stroke around a vertex.
func (t *tracer) join(v vertex, in, out leg, p *pen) {
	before, after := in.heading.left().times(p.radius), out.heading.left().times(p.radius)
	sin, cos := in.heading.cross(out.heading), in.heading.dot(out.heading)
	tip := v.plus(before.plus(after).times(1 / (1 + cos))) // where the two sides meet
	inside := sin < 0
	switch {
	case inside && cos > -0.99 && 2*p.radius*-sin <= min(in.length, out.length)*(1+cos),
		!inside && p.radius*(1-cos) < 2*t.tolerance*cos,
		!inside && !v.smooth && p.join == "miter" && p.miterLimit*p.miterLimit*(1+cos) >= 2:
		t.emit(tip)
		return
	}
	t.emit(v.plus(before))
	if inside {
		// The legs are too short to meet, and going through the vertex leaves no hole.
		t.emit(v.point)
	} else if v.smooth || p.join == "round" {
		t.arc(v.point, before, math.Atan2(math.Abs(sin), cos), p)
	}
	t.emit(v.plus(after))
}

// cap takes the outline around the end of the stroke, from left to right.
func (t *tracer) cap(end, heading point, p *pen) {
	left := heading.left().times(p.radius)
	if p.cap == "square" {
		end = end.plus(heading.times(p.radius))
	}
	t.emit(end.plus(left))
	if p.cap == "round" {
		t.arc(end, left, math.Pi, p)
	}
	t.emit(end.minus(left))
}

// arc emits the points between the ends of a clockwise arc.
func (t *tracer) arc(centre, spoke point, angle float64, p *pen) {
	steps := clamp(math.Ceil(angle*math.Sqrt(p.radius/(8*t.tolerance))), 2, maxSteps)
	sin, cos := math.Sincos(angle / steps)
	for range int(steps) - 1 {
		spoke = spoke.times(cos).minus(spoke.left().times(sin))
		t.emit(centre.plus(spoke))
	}
}

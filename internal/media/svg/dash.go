package svg

import (
	"math"
	"slices"
)

// A dashPlace is a place in a dash pattern, whose even entries are the dashes.
type dashPlace struct {
	lengths []float64
	scale   float64
	index   int
	left    float64
}

func (d *dashPlace) on() bool { return d.index%2 == 0 }

func (d *dashPlace) next() {
	d.index = (d.index + 1) % len(d.lengths)
	d.left = d.lengths[d.index] * d.scale
}

// dashStart returns where in the pattern each subpath starts.
func dashStart(p *pen, scale float64) dashPlace {
	period := 0.0
	for _, length := range p.dashes {
		period += length
	}
	offset := math.Mod(p.dashOffset, period)
	if offset < 0 {
		offset += period
	}
	index := 0
	for index < len(p.dashes)-1 && offset > 0 && offset >= p.dashes[index] {
		offset -= p.dashes[index]
		index++
	}
	return dashPlace{p.dashes, scale, index, max(0, p.dashes[index]-offset) * scale}
}

func (r run) legs() int {
	if r.closed {
		return len(r.vertices)
	}
	return len(r.vertices) - 1
}

func (r run) ends(leg int) (from, to vertex) {
	return r.vertices[leg], r.vertices[(leg+1)%len(r.vertices)]
}

func (t *tracer) strokeDashed(p *pen) {
	scale := 1.0
	if p.pathLength > 0 {
		scale = 0
		for _, r := range t.runs {
			for i := range r.legs() {
				scale += legBetween(r.ends(i)).length / p.pathLength
			}
		}
	}
	start := dashStart(p, scale)
	for _, r := range t.runs {
		t.dashRun(r, p, start)
	}
}

func (t *tracer) dashRun(r run, p *pen, place dashPlace) {
	// The first dash of a closed run is held back, since the last may join it.
	var held []vertex
	hold := r.closed && place.on()
	heading := point{1, 0}
	t.dash = append(t.dash[:0], r.vertices[0])
	for i := range r.legs() {
		from, to := r.ends(i)
		l, done := legBetween(from, to), 0.0
		heading = l.heading
		for place.left < l.length-done && !t.exhausted() {
			done += place.left
			cut := vertex{point: from.plus(heading.times(done))}
			t.dash = t.extend(t.dash, cut)
			if hold {
				held, hold = slices.Clone(t.dash), false
			} else if place.on() {
				t.stroke(run{vertices: t.dash}, p, heading)
			}
			t.dash = append(t.dash[:0], cut)
			place.next()
		}
		place.left -= l.length - done
		t.dash = t.extend(t.dash, to)
	}
	switch {
	case hold: // one dash goes all the way round
		t.stroke(r, p, heading)
	case place.on():
		for _, v := range held {
			t.dash = t.extend(t.dash, v)
		}
		t.stroke(run{vertices: t.dash}, p, heading)
	case held != nil:
		t.stroke(run{vertices: held}, p, legBetween(r.ends(0)).heading)
	}
}

package svg

import (
	"math"
	"slices"
)

// A dashCursor is a position in a dash pattern.
type dashCursor struct {
	pattern   []float64 // the even indexes are dashes, and the odd indexes are gaps
	scale     float64   // converts the pattern's lengths to user units
	index     int       // of the current dash or gap
	remaining float64   // the length that is left of the current dash or gap, in user units
}

// newDashCursor returns the position in the pen's dash pattern at which each subpath starts.
func newDashCursor(p *pen, scale float64) dashCursor {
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
	remaining := max(0, p.dashes[index]-offset) * scale
	return dashCursor{pattern: p.dashes, scale: scale, index: index, remaining: remaining}
}

func (c *dashCursor) isInDash() bool { return c.index%2 == 0 }

// advance moves to the start of the next dash or gap.
func (c *dashCursor) advance() {
	c.index = (c.index + 1) % len(c.pattern)
	c.remaining = c.pattern[c.index] * c.scale
}

func (l polyline) chordCount() int {
	if l.closed {
		return len(l.vertices)
	}
	return len(l.vertices) - 1
}

func (l polyline) chordEnds(i int) (from, to vertex) {
	return l.vertices[i], l.vertices[(i+1)%len(l.vertices)]
}

// strokeDashed adds the outlines of the dashes along all of o.polylines.
func (o *outliner) strokeDashed(p *pen) {
	start := newDashCursor(p, o.dashScale(p))
	for _, line := range o.polylines {
		o.strokeDashedPolyline(line, p, start)
	}
}

// dashScale returns the ratio of the path's real length to the length that its pathLength attribute gives, or else 1.
func (o *outliner) dashScale(p *pen) float64 {
	if p.pathLength <= 0 {
		return 1
	}
	scale := 0.0
	for _, line := range o.polylines {
		for i := range line.chordCount() {
			scale += chordBetween(line.chordEnds(i)).length / p.pathLength
		}
	}
	return scale
}

// strokeDashedPolyline cuts a polyline into dashes and gaps, starting from the cursor, and strokes the dashes.
func (o *outliner) strokeDashedPolyline(line polyline, p *pen, cursor dashCursor) {
	// The first dash of a closed polyline is stroked last, because the last dash may run into it.
	var firstDash []vertex
	inFirstDash := line.closed && cursor.isInDash()

	direction := defaultDirection
	o.dash = append(o.dash[:0], line.vertices[0])
	for i := range line.chordCount() {
		from, to := line.chordEnds(i)
		current := chordBetween(from, to)
		direction = current.direction
		travelled := 0.0
		for cursor.remaining < current.length-travelled && !o.isOverLimit() {
			travelled += cursor.remaining
			boundary := vertex{point: from.add(direction.mul(travelled))}
			o.dash = o.appendVertex(o.dash, boundary)
			if inFirstDash {
				firstDash = slices.Clone(o.dash)
				inFirstDash = false
			} else if cursor.isInDash() {
				o.stroke(polyline{vertices: o.dash}, p, direction)
			}
			o.dash = append(o.dash[:0], boundary)
			cursor.advance()
		}
		cursor.remaining -= current.length - travelled
		o.dash = o.appendVertex(o.dash, to)
	}

	switch {
	case inFirstDash: // one dash goes all the way round
		o.stroke(line, p, direction)
	case cursor.isInDash():
		for _, v := range firstDash {
			o.dash = o.appendVertex(o.dash, v)
		}
		o.stroke(polyline{vertices: o.dash}, p, direction)
	case firstDash != nil:
		o.stroke(polyline{vertices: firstDash}, p, chordBetween(line.chordEnds(0)).direction)
	}
}

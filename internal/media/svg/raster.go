package svg

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// Each row of pixels is sampled along several lines. The fill rule is applied
// on each line, and the spans it gives are measured in fractions of a pixel.
const (
	linesPerRow  = 16
	fractions    = 256
	fullCoverage = linesPerRow * fractions
)

// A crossing is an edge as it meets the sample lines, from top until bottom.
type crossing struct {
	x, slope             float64 // in fractions, from the left of the area
	top, bottom, winding int32
}

// A rasteriser finds how much of each pixel an outline covers.
type rasteriser struct {
	waiting, active []crossing
	changes         []int32 // in coverage from each pixel to the next; all zero between rows
	left, right     float64 // the clip, in fractions
	low, high       int     // the changes that the row has touched
}

// A spanPainter paints the pixels from x0 up to x1, all covered by the same amount.
type spanPainter interface {
	paintSpan(x0, x1, y int, coverage int32)
}

// fill paints the inside of an outline, within the area and the clip.
func (r *rasteriser) fill(edges []edge, evenOdd bool, area image.Rectangle, clip box, painter spanPainter) {
	origin := boxOf(area).min
	if clip = clip.intersect(boxOf(area)); clip.empty() {
		return
	}
	r.left, r.right = (clip.min.x-origin.x)*fractions, (clip.max.x-origin.x)*fractions
	r.load(edges, origin, clip)
	if need := area.Dx() + 2; len(r.changes) < need {
		r.changes = make([]int32, need)
	}
	insideBits := int32(-1)
	if evenOdd {
		insideBits = 1
	}
	waiting := r.waiting
	r.active = r.active[:0]
	for row := int32(0); len(waiting) > 0 || len(r.active) > 0; row++ {
		if len(r.active) == 0 {
			row = waiting[0].top / linesPerRow
		}
		r.low, r.high = len(r.changes), -1
		for line := row * linesPerRow; line < (row+1)*linesPerRow; line++ {
			for len(waiting) > 0 && waiting[0].top == line {
				r.active, waiting = append(r.active, waiting[0]), waiting[1:]
			}
			r.sortActive()
			r.sample(line, insideBits)
		}
		r.paintRow(area, area.Min.Y+int(row), painter)
	}
}

func (r *rasteriser) load(edges []edge, origin point, clip box) {
	r.waiting = r.waiting[:0]
	firstLineBelow := func(y float64) int32 {
		return int32(math.Ceil((clamp(y, clip.min.y, clip.max.y)-origin.y)*linesPerRow - 0.5))
	}
	for _, e := range edges {
		c := crossing{winding: 1}
		if e.from.y > e.to.y {
			e.from, e.to, c.winding = e.to, e.from, -1
		}
		if c.top, c.bottom = firstLineBelow(e.from.y), firstLineBelow(e.to.y); c.top >= c.bottom {
			continue
		}
		slope := (e.to.x - e.from.x) / (e.to.y - e.from.y)
		y := origin.y + (float64(c.top)+0.5)/linesPerRow
		c.x, c.slope = (e.from.x+(y-e.from.y)*slope-origin.x)*fractions, slope*fractions/linesPerRow
		r.waiting = append(r.waiting, c)
	}
	slices.SortFunc(r.waiting, func(a, b crossing) int { return int(a.top - b.top) })
}

// sortActive sorts by insertion, as the order seldom changes from one line to
// the next. It gives way to a general sort before that can take quadratic time.
func (r *rasteriser) sortActive() {
	active := r.active
	moves := 8 * len(active)
	for i := 1; i < len(active); i++ {
		for j := i; j > 0 && active[j].x < active[j-1].x; j-- {
			active[j], active[j-1] = active[j-1], active[j]
			moves--
		}
		if moves < 0 {
			slices.SortFunc(active, func(a, b crossing) int { return cmp.Compare(a.x, b.x) })
			return
		}
	}
}

// sample adds the spans on one line, and moves the crossings to the next.
func (r *rasteriser) sample(line, insideBits int32) {
	var winding, inside int32
	kept := 0
	for i := range r.active {
		c := &r.active[i]
		winding += c.winding
		now := int32(0)
		if winding&insideBits != 0 {
			now = 1
		}
		if step := now - inside; step != 0 {
			x := uint(clamp(c.x, r.left, r.right) + 0.5)
			pixel, part := int(x/fractions), int32(x%fractions)
			r.changes[pixel] += step * (fractions - part)
			r.changes[pixel+1] += step * part
			r.low, r.high, inside = min(r.low, pixel), max(r.high, pixel+1), now
		}
		if c.bottom > line+1 {
			if c.x += c.slope; kept != i {
				r.active[kept] = *c
			}
			kept++
		}
	}
	r.active = r.active[:kept]
}

func (r *rasteriser) paintRow(area image.Rectangle, y int, painter spanPainter) {
	var coverage int32
	start := 0
	for x := r.low; x <= r.high; x++ {
		change := r.changes[x]
		if change == 0 {
			continue
		}
		if end := min(x, area.Dx()); coverage > 0 && start < end {
			painter.paintSpan(area.Min.X+start, area.Min.X+end, y, min(coverage, fullCoverage))
		}
		coverage, start, r.changes[x] = coverage+change, x, 0
	}
}

package svg

import (
	"cmp"
	"image"
	"math"
	"slices"

	"spellcast/internal/sys/yield"
)

// For anti-aliasing, each row of pixels is sampled along several scanlines. The fill rule is applied on each scanline,
// and the ends of the resulting spans are measured in subpixels.
const (
	scanlinesPerRow   = 16
	subpixelsPerPixel = 256
	// fullCoverage is the coverage of a pixel that is wholly inside a shape.
	fullCoverage = scanlinesPerRow * subpixelsPerPixel
)

// A point is inside a shape if its winding number has any bit in common with the mask for the shape's fill rule.
const (
	nonZeroMask int32 = -1
	evenOddMask int32 = 1
)

// A scanEdge is an edge that has been prepared for scan conversion.
type scanEdge struct {
	x           float64 // where the edge crosses the current scanline, in subpixels from the left of the area
	slope       float64 // the change in x from one scanline to the next
	top, bottom int32   // the edge crosses the scanlines from top up to, but not including, bottom
	winding     int32   // 1 if the edge leads downwards, and -1 if it leads upwards
}

// A rasteriser computes how much of each pixel a set of polygons covers, by scan conversion with an active edge table.
// It reuses its buffers from one shape to the next.
type rasteriser struct {
	edgeTable []scanEdge // all edges, sorted by their top
	active    []scanEdge // the edges that cross the current scanline

	// coverageDeltas holds, for each pixel of the current row, its coverage minus that of the pixel to its left. It is
	// all zero between rows.
	coverageDeltas []int32
	// firstDelta and lastDelta bound the indexes of coverageDeltas that the current row has changed.
	firstDelta, lastDelta int

	// clipLeft and clipRight limit the spans, in subpixels from the left of the area.
	clipLeft, clipRight float64
}

// A spanPainter receives the output of a rasteriser.
type spanPainter interface {
	// paintSpan paints the pixels of row y from x0 up to, but not including, x1. They all have the same coverage.
	paintSpan(x0, x1, y int, coverage int32)
}

// fill paints the inside of the polygons that the edges form. It paints only what is in both the area and the clip.
func (r *rasteriser) fill(edges []edge, evenOdd bool, area image.Rectangle, clip box, painter spanPainter) {
	clip = clip.intersect(boxOf(area))
	if clip.isEmpty() {
		return
	}
	origin := boxOf(area).min
	r.clipLeft = (clip.min.x - origin.x) * subpixelsPerPixel
	r.clipRight = (clip.max.x - origin.x) * subpixelsPerPixel
	r.buildEdgeTable(edges, origin, clip)
	// A span that ends at the right of the area changes the two deltas after the last pixel.
	if needed := area.Dx() + 2; len(r.coverageDeltas) < needed {
		r.coverageDeltas = make([]int32, needed)
	}
	windingMask := nonZeroMask
	if evenOdd {
		windingMask = evenOddMask
	}

	pending := r.edgeTable
	r.active = r.active[:0]
	for row := int32(0); len(pending) > 0 || len(r.active) > 0; row++ {
		yield.Point()
		if len(r.active) == 0 {
			row = pending[0].top / scanlinesPerRow // skip the empty rows
		}
		r.firstDelta, r.lastDelta = len(r.coverageDeltas), -1
		for scanline := row * scanlinesPerRow; scanline < (row+1)*scanlinesPerRow; scanline++ {
			for len(pending) > 0 && pending[0].top == scanline {
				r.active = append(r.active, pending[0])
				pending = pending[1:]
			}
			r.sortActiveEdges()
			r.accumulateScanline(scanline, windingMask)
		}
		r.paintRow(area, area.Min.Y+int(row), painter)
	}
}

// buildEdgeTable prepares the edges that cross at least one scanline inside the clip. Scanlines and subpixels are
// counted from the origin.
func (r *rasteriser) buildEdgeTable(edges []edge, origin point, clip box) {
	r.edgeTable = r.edgeTable[:0]
	firstScanlineBelow := func(y float64) int32 {
		return int32(math.Ceil((clamp(y, clip.min.y, clip.max.y)-origin.y)*scanlinesPerRow - 0.5))
	}
	for _, e := range edges {
		winding := int32(1)
		if e.from.y > e.to.y {
			e.from, e.to = e.to, e.from
			winding = -1
		}
		top, bottom := firstScanlineBelow(e.from.y), firstScanlineBelow(e.to.y)
		if top >= bottom {
			continue
		}
		slope := (e.to.x - e.from.x) / (e.to.y - e.from.y)
		topY := origin.y + (float64(top)+0.5)/scanlinesPerRow
		r.edgeTable = append(r.edgeTable, scanEdge{
			x:       (e.from.x + (topY-e.from.y)*slope - origin.x) * subpixelsPerPixel,
			slope:   slope * subpixelsPerPixel / scanlinesPerRow,
			top:     top,
			bottom:  bottom,
			winding: winding,
		})
	}
	slices.SortFunc(r.edgeTable, func(a, b scanEdge) int { return int(a.top - b.top) })
}

// sortActiveEdges sorts the active edges from left to right. It uses insertion sort, because the order seldom changes
// from one scanline to the next, and switches to a general sort before that can take quadratic time.
func (r *rasteriser) sortActiveEdges() {
	const maxSwapsPerEdge = 8
	active := r.active
	swapsLeft := maxSwapsPerEdge * len(active)
	for i := 1; i < len(active); i++ {
		for j := i; j > 0 && active[j].x < active[j-1].x; j-- {
			active[j], active[j-1] = active[j-1], active[j]
			swapsLeft--
		}
		if swapsLeft < 0 {
			slices.SortFunc(active, func(a, b scanEdge) int { return cmp.Compare(a.x, b.x) })
			return
		}
	}
}

// accumulateScanline adds the spans on one scanline to the coverage of the row. In the same pass it moves the active
// edges on to the next scanline, and removes those that end.
func (r *rasteriser) accumulateScanline(scanline, windingMask int32) {
	var winding int32
	var wasInside int32 // 1 inside the shape, and 0 outside it
	kept := 0
	for i := range r.active {
		e := &r.active[i]
		winding += e.winding
		var isInside int32
		if winding&windingMask != 0 {
			isInside = 1
		}
		if sign := isInside - wasInside; sign != 0 { // a span starts or ends at this edge
			x := uint(clamp(e.x, r.clipLeft, r.clipRight) + 0.5)
			column, subpixel := int(x/subpixelsPerPixel), int32(x%subpixelsPerPixel)
			r.coverageDeltas[column] += sign * (subpixelsPerPixel - subpixel)
			r.coverageDeltas[column+1] += sign * subpixel
			r.firstDelta = min(r.firstDelta, column)
			r.lastDelta = max(r.lastDelta, column+1)
			wasInside = isInside
		}
		if e.bottom > scanline+1 {
			e.x += e.slope
			if kept != i {
				r.active[kept] = *e
			}
			kept++
		}
	}
	r.active = r.active[:kept]
}

// paintRow sums the coverage deltas into spans of equal coverage, paints the spans in row y, and clears the deltas.
func (r *rasteriser) paintRow(area image.Rectangle, y int, painter spanPainter) {
	var coverage int32
	start := 0
	for x := r.firstDelta; x <= r.lastDelta; x++ {
		delta := r.coverageDeltas[x]
		if delta == 0 {
			continue
		}
		if end := min(x, area.Dx()); coverage > 0 && start < end {
			painter.paintSpan(area.Min.X+start, area.Min.X+end, y, min(coverage, fullCoverage))
		}
		coverage += delta
		start = x
		r.coverageDeltas[x] = 0
	}
}

package svg

import (
	"math"
	"slices"
	"strings"
)

// A shapeBuilder builds the nodes for path elements and basic shapes.
type shapeBuilder struct {
	*parseState
	paints  *paintResolver
	checker *featureChecker
	// outliner flattens each shape once, to measure its bounds and its cost.
	outliner outliner
}

// build returns a group that holds the fill and the stroke of a shape element. It never returns nil, because the
// geometry of a shape counts towards bounding boxes even if nothing is painted.
func (b *shapeBuilder) build(e *element, gs graphicsState) *node {
	geometry := b.geometry(e, gs)
	n := newGroup()
	n.geometry = geometry
	n.matrix = gs.matrix
	if !b.limits.segments.spend(e, float64(len(geometry))) || len(geometry) == 0 || !gs.isVisible() {
		return n
	}
	if gs.inClipPath {
		evenOdd := b.isEvenOdd(gs.style["clip-rule"])
		n.add(b.newShapeNode(e, &shape{path: geometry, matrix: gs.matrix, evenOdd: evenOdd, paint: opaquePaint}))
		return n
	}
	b.checker.checkMarkers(e, gs)
	n.add(b.buildFill(e, gs, geometry))
	n.add(b.buildStroke(e, gs, geometry))
	if paintsStrokeFirst(b.values.text(gs.style["paint-order"])) {
		slices.Reverse(n.children)
	}
	return n
}

// paintsStrokeFirst reports whether a paint-order puts the stroke beneath the fill.
func paintsStrokeFirst(order string) bool {
	stroke, fill := strings.Index(order, "stroke"), strings.Index(order, "fill")
	return stroke >= 0 && (fill < 0 || stroke < fill)
}

// isEvenOdd parses a fill-rule or a clip-rule.
func (b *shapeBuilder) isEvenOdd(v value) bool {
	return b.values.keyword(v, "nonzero", "evenodd") == "evenodd"
}

// buildFill returns the node for the fill of a shape element, or nil if the fill cannot be seen.
func (b *shapeBuilder) buildFill(e *element, gs graphicsState, geometry path) *node {
	fill, isVisible := b.paints.resolve(gs.style["fill"].orDefault("black"), gs.style["fill-opacity"], gs, geometry)
	if !isVisible {
		return nil
	}
	evenOdd := b.isEvenOdd(gs.style["fill-rule"])
	return b.newShapeNode(e, &shape{path: geometry, matrix: gs.matrix, evenOdd: evenOdd, paint: fill})
}

// buildStroke returns the node for the stroke of a shape element, or nil if the stroke cannot be seen.
func (b *shapeBuilder) buildStroke(e *element, gs graphicsState, geometry path) *node {
	v := gs.style["stroke"].orDefault("none")
	if v.text == "none" {
		return nil
	}
	width := b.values.length(gs.style["stroke-width"].orDefault("1"), gs, gs.diagonal())
	if width <= 0 {
		return nil
	}
	stroke, isVisible := b.paints.resolve(v, gs.style["stroke-opacity"], gs, geometry)
	if !isVisible {
		return nil
	}
	if !isNeutral(e.prop("vector-effect").text) {
		b.diag.reportUnsupported(nonScalingStrokeFeature)
	}
	return b.newShapeNode(e, &shape{path: geometry, matrix: gs.matrix, pen: b.newPen(e, gs, width), paint: stroke})
}

// newPen parses the properties that give a stroke of the given width its caps, joins and dashes.
func (b *shapeBuilder) newPen(e *element, gs graphicsState, width float64) *pen {
	p := &pen{
		radius:     width / 2,
		lineCap:    b.values.keyword(gs.style["stroke-linecap"], "butt", "round", "square"),
		lineJoin:   b.values.keyword(gs.style["stroke-linejoin"], "miter", "round", "bevel", "miter-clip", "arcs"),
		miterLimit: max(1, b.values.length(gs.style["stroke-miterlimit"].orDefault("4"), gs, math.NaN())),
	}
	if p.lineJoin == "miter-clip" || p.lineJoin == "arcs" {
		b.diag.reportUnsupported(lineJoinFeature)
	}
	p.dashes = b.dashArray(gs)
	if p.dashes != nil {
		p.dashOffset = b.values.length(gs.style["stroke-dashoffset"], gs, gs.diagonal())
		p.pathLength = b.values.length(e.attr("pathLength"), gs, math.NaN())
	}
	return p
}

// dashArray parses stroke-dasharray into an even number of lengths. It returns nil for a solid line.
func (b *shapeBuilder) dashArray(gs graphicsState) []float64 {
	v := gs.style["stroke-dasharray"]
	if isNeutral(v.text) {
		return nil
	}
	var lengths []float64
	for field := range strings.FieldsFuncSeq(b.values.text(v), isSeparator) {
		if !b.limits.outlining.spend(v.source, 1) {
			return nil
		}
		item := value{name: v.name, text: field, source: v.source}
		lengths = append(lengths, b.values.length(item, gs, gs.diagonal()))
	}
	if len(lengths) == 0 || slices.Min(lengths) < 0 || slices.Max(lengths) == 0 {
		return nil
	}
	if len(lengths)%2 == 1 {
		return slices.Repeat(lengths, 2)
	}
	return lengths
}

// newShapeNode measures a shape, charges its costs to the element e, and returns its node. It returns nil if the shape
// is off the canvas.
func (b *shapeBuilder) newShapeNode(e *element, s *shape) *node {
	if b.diag.hasFailed() {
		return nil
	}
	size := b.canvas.size()
	bounds := emptyBox
	descent := 0.0 // the total height, on the canvas, of the edges that lead downwards
	for _, edge := range b.outliner.outline(s, s.matrix, maxZoom(size)) {
		bounds = bounds.including(edge.from)
		descent += max(0, clamp(edge.to.y, 0, size.y)-clamp(edge.from.y, 0, size.y))
	}
	if !bounds.isWithin(maxShapeExtent * max(size.x, size.y)) {
		b.diag.fail(e, "a shape reaches absurdly far outside the picture")
	}
	if !b.limits.outlining.spend(e, float64(b.outliner.pointCount)) || !b.isOnCanvas(bounds) {
		return nil
	}
	b.limits.edgeHeight.spend(e, 2*descent/size.y) // a closed outline goes up as far as it goes down
	if s.paint.gradient != nil {
		b.spendArea(e, bounds, slowAreaWeight)
	} else {
		b.spendArea(e, bounds, 1)
	}
	return &node{shape: s, bounds: bounds, opacity: 1}
}

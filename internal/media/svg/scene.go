package svg

// A node is a part of the picture with everything resolved. It is either a
// shape or a group, and never changes once Parse has returned.
type node struct {
	shape    *shape
	children []*node
	bounds   box // of all that it paints, in the picture's space
	opacity  float64

	// A mask shows the children where it is opaque, or else where it is light.
	// A clip path is a mask of opaque shapes.
	mask      *node
	luminance bool

	// A shape element's geometry counts towards bounding boxes, painted or not.
	geometry path
	matrix   matrix
}

// A shape is one fill or one stroke.
type shape struct {
	path    path
	matrix  matrix // from user space to the picture
	pen     *pen   // nil for a fill
	evenOdd bool
	paint   paint
}

// A paint is a colour, or a gradient for which only the colour's alpha counts.
type paint struct {
	colour   colour
	gradient *gradient
}

func group(children ...*node) *node {
	n := &node{bounds: nowhere, opacity: 1}
	for _, child := range children {
		n.add(child)
	}
	return n
}

func (n *node) add(child *node) {
	if child != nil {
		n.children = append(n.children, child)
		n.bounds = n.bounds.union(child.bounds)
	}
}

// onlyShape returns the shape of a node that is nothing more than that, or nil.
func (n *node) onlyShape() *shape {
	for n.mask == nil && len(n.children) == 1 {
		n = n.children[0]
	}
	return n.shape
}

// objectBox returns the box around a node's geometry, in the space that the
// matrix takes the picture to.
func (b *builder) objectBox(e *element, n *node, m matrix) box {
	if !b.spend(e, &b.budgets.reading, float64(1+8*len(n.geometry))) {
		return nowhere
	}
	bounds := n.geometry.bounds(m.Mult(n.matrix))
	for _, child := range n.children {
		bounds = bounds.union(b.objectBox(e, child, m))
	}
	return bounds
}

// place counts the cost of a shape and returns its node, or nil if it is off the page.
func (b *builder) place(e *element, s *shape) *node {
	if b.err != nil {
		return nil
	}
	edges := b.tracer.trace(s, s.matrix, finestZoom(b.size))
	bounds, travel := nowhere, 0.0
	for _, edge := range edges {
		bounds = bounds.with(edge.from)
		travel += max(0, clamp(edge.to.y, 0, b.size.y)-clamp(edge.from.y, 0, b.size.y))
	}
	if !bounds.within(maxReach * max(b.size.x, b.size.y)) {
		b.fail(e, "a shape reaches absurdly far outside the picture")
	}
	if !b.spend(e, &b.budgets.tracing, float64(b.tracer.work)) || bounds.intersect(b.page()).empty() {
		return nil
	}
	b.spend(e, &b.budgets.travel, 2*travel/b.size.y) // an outline goes up as far as it goes down
	if s.paint.gradient != nil {
		b.spendArea(e, bounds, slowArea)
	} else {
		b.spendArea(e, bounds, 1)
	}
	return &node{shape: s, bounds: bounds, opacity: 1}
}

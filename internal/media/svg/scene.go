package svg

// A node is a part of the scene graph, with every style and reference resolved. It is either a shape or a group of
// children, and never changes once Parse has returned.
type node struct {
	shape    *shape // nil for a group
	children []*node
	bounds   box // around all that the node paints, in canvas space
	opacity  float64

	// mask, unless it is nil, controls where the children show. A clip path is an alpha mask of opaque shapes.
	mask     *node
	maskType maskType

	// geometry is set on the group for a shape element. It counts towards bounding boxes even if nothing is painted.
	geometry path
	// matrix maps the geometry to canvas space.
	matrix matrix
}

// A maskType says which property of a mask's pixels lets the masked content show.
type maskType uint8

const (
	alphaMask     maskType = iota // the content shows where the mask is opaque
	luminanceMask                 // the content shows where the mask is light
)

// A shape is one fill or one stroke of a path.
type shape struct {
	path    path
	matrix  matrix // from user space to canvas space
	pen     *pen   // nil for a fill
	evenOdd bool   // true for the even-odd fill rule, and false for the non-zero rule
	paint   paint
}

// A paint is a solid colour or a gradient.
type paint struct {
	colour   colour // with a gradient, only the alpha is used, as the gradient's opacity
	gradient *gradient
}

// resolved returns the paint with the colour current wherever the paint stands for that colour.
func (p paint) resolved(current colour) paint {
	p.colour = p.colour.resolved(current)
	if p.gradient != nil {
		p.gradient = p.gradient.resolved(current)
	}
	return p
}

// opaquePaint is the paint of the shapes in a clip path.
var opaquePaint = paint{colour: black}

// newGroup returns an opaque group of those children that are not nil.
func newGroup(children ...*node) *node {
	n := &node{bounds: emptyBox, opacity: 1}
	for _, child := range children {
		n.add(child)
	}
	return n
}

// add appends a child to a group and extends the group's bounds. It ignores a nil child.
func (n *node) add(child *node) {
	if child != nil {
		n.children = append(n.children, child)
		n.bounds = n.bounds.union(child.bounds)
	}
}

// soleShape returns the shape of a node that consists of one shape and no masks. Otherwise it returns nil.
func (n *node) soleShape() *shape {
	for n.mask == nil && len(n.children) == 1 {
		n = n.children[0]
	}
	return n.shape
}

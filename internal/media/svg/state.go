package svg

import (
	"net/url"
	"strings"
)

// A parseState holds what the stages of Parse share while they turn one document into a scene graph.
//
// The stages do not return errors. They record the first error in diag, after which every budget refuses to be spent,
// so that the stages finish quickly with results that Parse discards.
type parseState struct {
	doc    *document
	diag   *diagnostics
	limits *limiter
	values *valueParser
	styles styleCache
	// canvas is the picture's own rectangle, with its corner at the origin. It is set once the root has been sized.
	canvas box
}

func newParseState(doc *document) *parseState {
	diag := new(diagnostics)
	limits := newLimiter(diag)
	return &parseState{
		doc:    doc,
		diag:   diag,
		limits: limits,
		values: &valueParser{diag: diag, reading: limits.reading},
		styles: styleCache{},
	}
}

// resolveLink returns the element that a link such as "#eye" names, or nil. A link to another file is reported as
// unsupported. A dangling link is not an error, because editors leave them behind and SVG defines what each one means.
func (s *parseState) resolveLink(link string) *element {
	id, isFragment := strings.CutPrefix(link, "#")
	if !isFragment {
		if link != "" {
			s.diag.reportUnsupported(externalFileFeature)
		}
		return nil
	}
	if unescaped, err := url.PathUnescape(id); err == nil && s.doc.byID[id] == nil {
		id = unescaped
	}
	return s.doc.byID[id]
}

// isOnCanvas reports whether any part of a box, in canvas space, lies inside the picture.
func (s *parseState) isOnCanvas(b box) bool { return !b.intersect(s.canvas).isEmpty() }

// spendArea charges the area budget for the part of bounds that is on the canvas, multiplied by weight.
func (s *parseState) spendArea(e *element, bounds box, weight float64) {
	if visible := bounds.intersect(s.canvas); !visible.isEmpty() {
		s.limits.area.spend(e, weight*visible.width()/s.canvas.width()*visible.height()/s.canvas.height())
	}
}

// boundingBox returns SVG's object bounding box of a node: the box around its geometry, ignoring strokes, clips and
// masks. The matrix toUser maps canvas space to the space of the result. The work is charged to the element e.
func (s *parseState) boundingBox(e *element, n *node, toUser matrix) box {
	if !s.limits.reading.spend(e, float64(1+boundsSegmentCost*len(n.geometry))) {
		return emptyBox
	}
	bounds := n.geometry.bounds(toUser.Mult(n.matrix))
	for _, child := range n.children {
		bounds = bounds.union(s.boundingBox(e, child, toUser))
	}
	return bounds
}

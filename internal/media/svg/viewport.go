package svg

import (
	"errors"
	"strings"

	"github.com/srwiley/rasterx"
)

// root settles the picture's size and builds the scene.
func (b *builder) root() *node {
	e, c := b.doc.elements[0], newContext()
	view, hasView := b.viewBox(e)
	c.viewport = view.size()
	b.size = b.rootSize(e, b.inherit(e, c), hasView)
	if b.err == nil && (min(b.size.x, b.size.y) < minSize || !b.page().within(maxNumber) || hasView && view.empty()) {
		b.err = errors.New("it has no size: give it a viewBox")
	}
	if !harmless(e.attrs["transform"]) {
		b.cannotDraw(feature{"a transform on the outermost svg element", "move the transform to a group"})
	}
	c.viewport = b.size
	if hasView {
		c.matrix, c.viewport = b.fit(e, view, b.page()), view.size()
	}
	return group(b.styled(e, c, b.children))
}

// rootSize takes from the viewBox whatever width and height leave open.
func (b *builder) rootSize(e *element, c context, hasView bool) point {
	read := func(name string) (float64, bool) {
		if v := e.attr(name); !harmless(v.text) && !strings.HasSuffix(v.text, "%") {
			return b.length(v, c, 0), true
		}
		return 0, false
	}
	width, hasWidth := read("width")
	height, hasHeight := read("height")
	switch {
	case hasWidth && hasHeight || !hasView:
		return point{width, height}
	case hasWidth:
		return c.viewport.times(width / c.viewport.x)
	case hasHeight:
		return c.viewport.times(height / c.viewport.y)
	}
	return c.viewport
}

func (b *builder) viewBox(e *element) (box, bool) {
	v := e.attr("viewBox")
	if v.text == "" {
		return box{}, false
	}
	n := parseNumbers(v.text)
	if len(n) != 4 {
		b.reject(v, "four numbers")
		return box{}, false
	}
	return rectangle(n[0], n[1], n[2], n[3]), true
}

// viewport builds a nested svg or a symbol. The use element that shows it, if
// there is one, may override its size.
func (b *builder) viewport(e, user *element, c context) *node {
	size := func(name string, whole float64) float64 {
		for _, from := range []*element{user, e} {
			if !harmless(from.attrs[name]) {
				return b.length(from.attr(name), c, whole)
			}
		}
		return whole
	}
	corner := b.position(e, c, "x", "y")
	port := rectangle(corner.x, corner.y, size("width", c.viewport.x), size("height", c.viewport.y))
	view, hasView := b.viewBox(e)
	if !hasView {
		view = box{max: port.size()}
	}
	if port.empty() || view.empty() {
		return nil
	}
	inner := c
	inner.matrix, inner.viewport = c.matrix.Mult(b.fit(e, view, port)), view.size()
	n := b.children(e, inner)
	if overflow := e.prop("overflow").text; overflow == "visible" || overflow == "auto" {
		return n
	}
	return b.clipToBox(e, n, port, c.matrix)
}

var alignments = map[string]float64{"Min": 0, "Mid": 0.5, "Max": 1}

// fit returns the matrix that puts a viewBox in a viewport, as preserveAspectRatio asks.
func (b *builder) fit(e *element, view, port box) matrix {
	v := e.attr("preserveAspectRatio").or("xMidYMid")
	align, mode, _ := strings.Cut(strings.TrimPrefix(v.text, "defer "), " ")
	mode = strings.TrimSpace(mode)
	scale := point{port.width() / view.width(), port.height() / view.height()}
	corner := port.min
	if align != "none" {
		across, down, _ := strings.Cut(strings.TrimPrefix(align, "x"), "Y")
		x, knownX := alignments[across]
		y, knownY := alignments[down]
		if !knownX || !knownY || mode != "" && mode != "meet" && mode != "slice" {
			b.reject(v, "an alignment")
		}
		uniform := min(scale.x, scale.y)
		if mode == "slice" {
			uniform = max(scale.x, scale.y)
		}
		spare := port.size().minus(view.size().times(uniform))
		scale, corner = point{uniform, uniform}, corner.plus(point{spare.x * x, spare.y * y})
	}
	return rasterx.Identity.Translate(corner.x, corner.y).Scale(scale.x, scale.y).Translate(-view.min.x, -view.min.y)
}

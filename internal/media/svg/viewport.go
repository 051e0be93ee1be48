package svg

import (
	"strings"

	"github.com/srwiley/rasterx"
)

// buildRoot sets the canvas from the outermost svg element, and builds the whole scene graph.
func (b *sceneBuilder) buildRoot() *node {
	root := b.doc.elements[0]
	gs := initialGraphicsState()
	viewBox, hasViewBox := b.values.viewBox(root)
	gs.viewport = viewBox.size()

	size := b.intrinsicSize(root, gs.withStyleOf(root), hasViewBox)
	b.canvas = box{max: size}
	if min(size.x, size.y) < minCanvasSide || !b.canvas.isWithin(maxNumber) || (hasViewBox && viewBox.isEmpty()) {
		b.diag.fail(nil, "it has no size: give it a viewBox")
	}
	if !isNeutral(root.attrs["transform"]) {
		b.diag.reportUnsupported(rootTransformFeature)
	}
	if hasViewBox {
		gs.matrix = b.values.viewBoxTransform(root, viewBox, b.canvas)
	} else {
		gs.viewport = size
	}
	return newGroup(b.buildStyled(root, gs, b.buildChildren))
}

// intrinsicSize returns the size of the picture from the root's width and height. If either is missing or is a
// percentage, it is derived from the viewBox, whose size must be in gs.viewport.
func (b *sceneBuilder) intrinsicSize(root *element, gs graphicsState, hasViewBox bool) point {
	absoluteLength := func(name string) (float64, bool) {
		v := root.attr(name)
		if strings.HasSuffix(v.text, "%") {
			return 0, false
		}
		return b.values.optionalLength(v, gs, 0)
	}
	width, hasWidth := absoluteLength("width")
	height, hasHeight := absoluteLength("height")
	switch {
	case (hasWidth && hasHeight) || !hasViewBox:
		return pt(width, height)
	case hasWidth:
		return gs.viewport.mul(width / gs.viewport.x)
	case hasHeight:
		return gs.viewport.mul(height / gs.viewport.y)
	}
	return gs.viewport
}

// buildViewport builds the content of a nested svg element or a symbol. The referrer is the use element that shows e,
// whose width and height override those of e, or else is e itself.
func (b *sceneBuilder) buildViewport(e, referrer *element, gs graphicsState) *node {
	side := func(name string, parentSide float64) float64 {
		for _, source := range []*element{referrer, e} {
			if length, ok := b.values.optionalLength(source.attr(name), gs, parentSide); ok {
				return length
			}
		}
		return parentSide
	}
	corner := b.values.point(e.attr("x"), e.attr("y"), gs)
	viewport := rectangle(corner.x, corner.y, side("width", gs.viewport.x), side("height", gs.viewport.y))
	viewBox, hasViewBox := b.values.viewBox(e)
	if !hasViewBox {
		viewBox = box{max: viewport.size()}
	}
	if viewport.isEmpty() || viewBox.isEmpty() {
		return nil
	}
	inner := gs
	inner.matrix = gs.matrix.Mult(b.values.viewBoxTransform(e, viewBox, viewport))
	inner.viewport = viewBox.size()
	content := b.buildChildren(e, inner)
	if overflow := e.prop("overflow").text; overflow == "visible" || overflow == "auto" {
		return content
	}
	return b.masks.clipToBox(e, content, viewport, gs.matrix)
}

// viewBox parses an element's viewBox attribute. It returns false if the attribute is missing or invalid.
func (p *valueParser) viewBox(e *element) (box, bool) {
	v := e.attr("viewBox")
	if v.text == "" {
		return box{}, false
	}
	numbers := parseNumbers(v.text)
	if len(numbers) != 4 {
		p.reject(v, "four numbers")
		return box{}, false
	}
	return rectangle(numbers[0], numbers[1], numbers[2], numbers[3]), true
}

// alignments gives, for each alignment in preserveAspectRatio, the share of the spare room that precedes the content.
var alignments = map[string]float64{"Min": 0, "Mid": 0.5, "Max": 1}

// viewBoxTransform returns the matrix that fits a viewBox into a viewport, as the preserveAspectRatio of e asks.
func (p *valueParser) viewBoxTransform(e *element, viewBox, viewport box) matrix {
	v := e.attr("preserveAspectRatio").orDefault("xMidYMid")
	align, mode, _ := strings.Cut(strings.TrimPrefix(v.text, "defer "), " ")
	mode = strings.TrimSpace(mode)
	scale := pt(viewport.width()/viewBox.width(), viewport.height()/viewBox.height())
	corner := viewport.min
	if align != "none" {
		nameX, nameY, _ := strings.Cut(strings.TrimPrefix(align, "x"), "Y")
		alignX, isKnownX := alignments[nameX]
		alignY, isKnownY := alignments[nameY]
		isKnownMode := mode == "" || mode == "meet" || mode == "slice"
		if !isKnownX || !isKnownY || !isKnownMode {
			p.reject(v, "an alignment")
			alignX, alignY, mode = alignments["Mid"], alignments["Mid"], "meet"
		}
		uniform := min(scale.x, scale.y)
		if mode == "slice" {
			uniform = max(scale.x, scale.y)
		}
		scale = pt(uniform, uniform)
		spare := viewport.size().sub(viewBox.size().mul(uniform))
		corner = corner.add(pt(spare.x*alignX, spare.y*alignY))
	}
	m := rasterx.Identity.Translate(corner.x, corner.y).Scale(scale.x, scale.y)
	return m.Translate(-viewBox.min.x, -viewBox.min.y)
}

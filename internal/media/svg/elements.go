package svg

import "strings"

// A content builds what is inside an element, in the element's own context.
type content func(e *element, c context) *node

// build returns the node for an element, or nil if it draws nothing.
func (b *builder) build(e *element, c context) *node {
	switch e.name {
	case "g", "a":
		return b.styled(e, c, b.children)
	case "switch":
		return b.styled(e, c, b.firstChoice)
	case "svg":
		return b.styled(e, c, func(e *element, c context) *node { return b.viewport(e, e, c) })
	case "use":
		return b.styled(e, c, b.use)
	case "path", "rect", "circle", "ellipse", "line", "polyline", "polygon":
		return b.styled(e, c, b.shapeElement)
	case "text", "flowRoot", "image", "foreignObject":
		return b.styled(e, c, b.undrawn)
	}
	return nil
}

// styled builds an element with its style, transform, clip, mask and opacity.
func (b *builder) styled(e *element, c context, inside content) *node {
	if e.prop("display").text == "none" || !b.enter(e) {
		return nil
	}
	defer b.leave(e)
	if !applies(e) {
		return nil
	}
	c = b.inherit(e, c)
	c.matrix = c.matrix.Mult(b.transform(e.attr("transform")))
	if e.name == "use" {
		offset := b.position(e, c, "x", "y")
		c.matrix = c.matrix.Translate(offset.x, offset.y)
	}
	if collapses(c.matrix) {
		return nil
	}
	opacity := 1.0
	if !c.clipping {
		opacity = b.fraction(e.prop("opacity"), 1)
	}
	c.unseen = c.unseen || opacity == 0
	n := inside(e, c)
	if n == nil || c.unseen {
		return n
	}
	if c.visible() || !n.bounds.empty() {
		b.checkEffects(e, c, n)
	}
	if n.bounds.empty() {
		return n
	}
	n = group(b.masked(e, c, b.clipped(e, c, n)))
	if n.opacity = opacity; opacity < 1 && n.onlyShape() == nil {
		b.spendArea(e, n.bounds, slowArea)
	}
	return n
}

// applies tests an element's conditions, for a reader of English with no extensions.
func applies(e *element) bool {
	languages, chooses := e.attrs["systemLanguage"]
	for language := range strings.FieldsFuncSeq(languages, isSeparator) {
		if language == "en" || strings.HasPrefix(language, "en-") {
			chooses = false
		}
	}
	return !chooses && e.attrs["requiredExtensions"] == ""
}

func (b *builder) children(e *element, c context) *node {
	n := group()
	for _, child := range e.children {
		n.add(b.build(child, c))
	}
	return n
}

func (b *builder) firstChoice(e *element, c context) *node {
	for _, child := range e.children {
		if !b.spend(child, &b.budgets.reading, float64(child.weight)) {
			break
		}
		if child.name != "title" && child.name != "desc" && child.name != "metadata" && applies(child) {
			return b.build(child, c)
		}
	}
	return nil
}

func (b *builder) use(e *element, c context) *node {
	target := b.follow(e.attrs["href"])
	switch {
	case target == nil:
		return nil
	case target.name == "symbol" || target.name == "svg":
		return b.styled(target, c, func(target *element, c context) *node { return b.viewport(target, e, c) })
	}
	return b.build(target, c)
}

func (b *builder) undrawn(e *element, c context) *node {
	switch e.name {
	case "image":
		b.checkEmbedded(e, c, imageFeature)
	case "foreignObject":
		b.checkEmbedded(e, c, foreignFeature)
	default:
		b.checkText(e, c)
	}
	return nil
}

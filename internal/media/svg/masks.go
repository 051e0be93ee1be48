package svg

const (
	userSpace   = "userSpaceOnUse"
	objectSpace = "objectBoundingBox"
)

// target returns the element of that kind that a clip-path or mask names, or nil.
func (b *builder) target(v value, kind string) *element {
	if harmless(v.text) {
		return nil
	}
	link, rest, ok := cutURL(b.read(v))
	if !ok || rest != "" {
		b.cannotDraw(feature{"a CSS shape or image as " + v.name, "use a clipPath or mask element"})
		return nil
	}
	if found := b.follow(link); found != nil && found.name == kind {
		return found
	}
	return nil
}

// clipped applies an element's clip-path to its node.
func (b *builder) clipped(e *element, c context, n *node) *node {
	clip := b.target(e.prop("clip-path"), "clipPath")
	if clip == nil || !b.enter(clip) {
		return n
	}
	defer b.leave(clip)
	inner := b.inheritInPlace(clip, c)
	inner.clipping = true
	inner.matrix = c.matrix.Mult(b.transform(clip.attr("transform")))
	if b.keyword(clip.attr("clipPathUnits"), userSpace, objectSpace) == objectSpace {
		object := b.objectBox(e, n, c.matrix.Invert())
		if object.empty() {
			return b.through(e, n, group(), false)
		}
		inner.matrix = inner.matrix.Mult(object.units())
	}
	// A clip path may have a clip-path of its own.
	return b.clip(e, b.clipped(clip, c, n), b.children(clip, inner))
}

func (b *builder) clipToBox(e *element, n *node, region box, m matrix) *node {
	if region.empty() {
		return b.through(e, n, group(), false)
	}
	return b.clip(e, n, group(b.place(e, &shape{path: polygon(region.corners()), matrix: m, paint: paint{colour: black}})))
}

// clip needs no layer for a rectangle that cuts nothing off, such as the one
// that Figma puts around each frame.
func (b *builder) clip(e *element, n, outline *node) *node {
	if s := outline.onlyShape(); s != nil && s.path.isBox(s.matrix) {
		rounding := min(b.size.x, b.size.y) * 1e-6
		if outline.bounds.grown(rounding).contains(n.bounds.intersect(b.page())) {
			return n
		}
	}
	return b.through(e, n, outline, false)
}

// masked applies an element's mask to its node.
func (b *builder) masked(e *element, c context, n *node) *node {
	if c.clipping {
		return n
	}
	mask := b.target(e.prop("mask"), "mask")
	if mask == nil || !b.enter(mask) {
		return n
	}
	defer b.leave(mask)
	inner := b.inheritInPlace(mask, c)
	outer := inner
	object := b.objectBox(e, n, c.matrix.Invert())
	if b.keyword(mask.attr("maskUnits"), objectSpace, userSpace) == objectSpace {
		outer.matrix, outer.viewport = c.matrix.Mult(object.units()), point{1, 1}
	}
	if b.keyword(mask.attr("maskContentUnits"), userSpace, objectSpace) == objectSpace {
		inner.matrix = c.matrix.Mult(object.units())
	}
	if object == nowhere || collapses(outer.matrix) {
		return b.through(e, n, group(), false)
	}
	luminance := b.keyword(mask.prop("mask-type"), "luminance", "alpha") == "luminance"
	if luminance && inner.style["color-interpolation"].text == "linearrgb" {
		b.cannotDraw(linearFeature)
	}
	shown := b.clipToBox(e, b.children(mask, inner), b.region(mask, outer, "-10%", "120%"), outer.matrix)
	return b.through(e, b.masked(mask, c, b.clipped(mask, c, n)), shown, luminance)
}

// through returns a node that shows n through a mask.
func (b *builder) through(e *element, n, mask *node, luminance bool) *node {
	n = group(n)
	n.mask, n.luminance, n.bounds = mask, luminance, n.bounds.intersect(mask.bounds)
	b.spendArea(e, n.bounds, slowArea)
	return n
}

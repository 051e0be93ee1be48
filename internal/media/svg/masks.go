package svg

// A maskBuilder applies clip paths and masks to nodes. The scene graph represents both as masks.
//
// Each method takes the element e whose content is being clipped or masked, to which costs and errors are attributed.
type maskBuilder struct {
	*parseState
	shapes  *shapeBuilder
	checker *featureChecker
	// buildChildren builds the content of a clipPath or mask element.
	buildChildren contentFunc
}

// resolveTarget returns the element that a clip-path or mask property refers to, if that element has the given name.
// Otherwise it returns nil.
func (b *maskBuilder) resolveTarget(v value, name string) *element {
	if isNeutral(v.text) {
		return nil
	}
	link, rest, isURL := cutURL(b.values.text(v))
	if !isURL || rest != "" {
		b.diag.reportUnsupported(cssShapeFeature(v.name))
		return nil
	}
	target := b.resolveLink(link)
	if target == nil || target.name != name {
		return nil
	}
	return target
}

// applyClipPath returns the content, clipped by the clip-path property of e if it has one.
func (b *maskBuilder) applyClipPath(e *element, gs graphicsState, content *node) *node {
	clipPath := b.resolveTarget(e.prop("clip-path"), "clipPath")
	if clipPath == nil || !b.limits.enter(clipPath) {
		return content
	}
	defer b.limits.leave(clipPath)
	b.checker.checkClipPath(clipPath)
	inner := b.styles.referencedState(clipPath, gs)
	inner.inClipPath = true
	inner.matrix = gs.matrix.Mult(b.values.elementTransform(clipPath, inner))
	if b.values.keyword(clipPath.attr("clipPathUnits"), userSpaceOnUse, objectBoundingBox) == objectBoundingBox {
		bounds := b.boundingBox(e, content, gs.matrix.Invert())
		if bounds.isEmpty() {
			return b.hide(e, content)
		}
		inner.matrix = inner.matrix.Mult(bounds.fromUnitSquare())
	}
	content = b.applyClipPath(clipPath, gs, content) // a clip path may have a clip-path of its own
	return b.clipToShapes(e, content, b.buildChildren(clipPath, inner))
}

// clipToBox returns the content, clipped to a rectangle that the matrix m maps to canvas space.
func (b *maskBuilder) clipToBox(e *element, content *node, region box, m matrix) *node {
	if region.isEmpty() {
		return b.hide(e, content)
	}
	outline := &shape{path: quadrilateral(region.corners()), matrix: m, paint: opaquePaint}
	return b.clipToShapes(e, content, newGroup(b.shapes.newShapeNode(e, outline)))
}

// clipToShapes returns the content, clipped to a group of opaque shapes. To save a layer, it returns the content
// unchanged if the clip is one rectangle that cuts nothing off, such as the one that Figma puts around each frame.
func (b *maskBuilder) clipToShapes(e *element, content, clip *node) *node {
	if s := clip.soleShape(); s != nil && s.path.isAxisAlignedRectangle(s.matrix) {
		roundingError := min(b.canvas.width(), b.canvas.height()) * 1e-6
		if clip.bounds.outset(roundingError).contains(content.bounds.intersect(b.canvas)) {
			return content
		}
	}
	return b.newMaskedNode(e, content, clip, alphaMask)
}

// applyMask returns the content, masked by the mask property of e if it has one. Inside a clip path, masks are ignored.
func (b *maskBuilder) applyMask(e *element, gs graphicsState, content *node) *node {
	if gs.inClipPath {
		return content
	}
	mask := b.resolveTarget(e.prop("mask"), "mask")
	if mask == nil || !b.limits.enter(mask) {
		return content
	}
	defer b.limits.leave(mask)

	// The mask's region and its children each have their own coordinate system.
	childState := b.styles.referencedState(mask, gs)
	childState.inMask = true
	regionState := childState
	bounds := b.boundingBox(e, content, gs.matrix.Invert())
	if b.values.keyword(mask.attr("maskUnits"), objectBoundingBox, userSpaceOnUse) == objectBoundingBox {
		regionState = regionState.withBoundingBoxUnits(bounds)
	}
	if b.values.keyword(mask.attr("maskContentUnits"), userSpaceOnUse, objectBoundingBox) == objectBoundingBox {
		childState.matrix = gs.matrix.Mult(bounds.fromUnitSquare())
	}
	if bounds == emptyBox || isSingular(regionState.matrix) {
		return b.hide(e, content)
	}

	kind := alphaMask
	if b.values.keyword(mask.prop("mask-type"), "luminance", "alpha") == "luminance" {
		kind = luminanceMask
		if childState.usesLinearRGB() {
			b.diag.reportUnsupported(linearRGBFeature)
		}
	}
	maskContent := b.buildChildren(mask, childState)
	maskContent = b.clipToBox(e, maskContent, b.values.effectRegion(mask, regionState), regionState.matrix)

	// A mask may have a clip-path and a mask of its own.
	content = b.applyClipPath(mask, gs, content)
	content = b.applyMask(mask, gs, content)
	return b.newMaskedNode(e, content, maskContent, kind)
}

// hide returns a node that paints nothing, but whose geometry still counts towards bounding boxes.
func (b *maskBuilder) hide(e *element, content *node) *node {
	return b.newMaskedNode(e, content, newGroup(), alphaMask)
}

// newMaskedNode returns a node that shows the content through a mask, and charges for the layers that this needs.
func (b *maskBuilder) newMaskedNode(e *element, content, mask *node, kind maskType) *node {
	n := newGroup(content)
	n.mask = mask
	n.maskType = kind
	n.bounds = n.bounds.intersect(mask.bounds)
	b.spendArea(e, n.bounds, slowAreaWeight)
	return n
}

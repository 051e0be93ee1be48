package svg

import (
	"slices"
	"strings"
)

// A sceneBuilder walks the structure of a document (its groups, viewports and use elements) and builds the scene graph.
// It delegates shapes, clips and masks, and the search for unsupported features.
type sceneBuilder struct {
	*parseState
	shapes  *shapeBuilder
	masks   *maskBuilder
	checker *featureChecker
}

func newSceneBuilder(state *parseState) *sceneBuilder {
	checker := &featureChecker{parseState: state}
	shapes := &shapeBuilder{parseState: state, paints: newPaintResolver(state), checker: checker}
	b := &sceneBuilder{parseState: state, shapes: shapes, checker: checker}
	b.masks = &maskBuilder{parseState: state, shapes: shapes, checker: checker, buildChildren: b.buildChildren}
	return b
}

// A contentFunc builds the content of an element, given the state inside that element. It may return nil.
type contentFunc func(e *element, gs graphicsState) *node

// buildElement returns the node for an element, or nil if the element is not rendered.
func (b *sceneBuilder) buildElement(e *element, gs graphicsState) *node {
	if gs.inClipPath && slices.Contains(forbiddenInClipPath, e.name) {
		b.ignoreInClipPath(e)
		return nil
	}
	switch e.name {
	case "g", "a":
		return b.buildStyled(e, gs, b.buildChildren)
	case "switch":
		return b.buildStyled(e, gs, b.buildSwitch)
	case "svg":
		return b.buildStyled(e, gs, func(e *element, gs graphicsState) *node { return b.buildViewport(e, e, gs) })
	case "use":
		return b.buildStyled(e, gs, b.buildUse)
	case "path", "rect", "circle", "ellipse", "line", "polyline", "polygon":
		return b.buildStyled(e, gs, b.shapes.build)
	case "text", "flowRoot", "image", "foreignObject":
		return b.buildStyled(e, gs, func(e *element, gs graphicsState) *node {
			b.checker.checkUnsupportedElement(e, gs)
			return nil
		})
	}
	return nil
}

// forbiddenInClipPath lists the rendered elements that add nothing to a clip path, whether they are its children or
// are used by its children.
var forbiddenInClipPath = []string{"a", "foreignObject", "g", "image", "svg", "switch", "symbol"}

// ignoreInClipPath warns that an element is no part of a clip path. Some editors show it as if it were.
func (b *sceneBuilder) ignoreInClipPath(e *element) {
	if b.limits.elements.spend(e, 1) {
		what := "the " + e.name + " element in a clip path is ignored, as it is in browsers"
		b.diag.warn(e, what, "Ungroup the clip path, so that it holds only shapes.")
	}
}

// buildStyled does what is common to all rendered elements. It applies the element's style and transform, calls
// buildContent, and then applies the element's clip path, mask and opacity to the result.
func (b *sceneBuilder) buildStyled(e *element, gs graphicsState, buildContent contentFunc) *node {
	if e.prop("display").text == "none" || !b.limits.enter(e) {
		return nil
	}
	defer b.limits.leave(e)
	if !passesConditions(e) {
		return nil
	}
	gs = gs.withStyleOf(e)
	gs.matrix = gs.matrix.Mult(b.values.elementTransform(e, gs))
	if e.name == "use" {
		offset := b.values.point(e.attr("x"), e.attr("y"), gs)
		gs.matrix = gs.matrix.Translate(offset.x, offset.y)
	}
	if isSingular(gs.matrix) {
		return nil
	}
	opacity := 1.0
	if !gs.inClipPath {
		opacity = b.values.fraction(e.prop("opacity"), 1)
	}
	if opacity == 0 {
		gs.transparent = true
		if isAnimated(e) { // The element may be meant to fade in.
			b.diag.reportOmitted(animationFeature)
		}
	}
	content := buildContent(e, gs)
	if content == nil || gs.transparent {
		return content
	}
	return b.applyEffects(e, gs, content, opacity)
}

// applyEffects applies an element's clip path, mask and opacity to its content, and reports its unsupported effects.
func (b *sceneBuilder) applyEffects(e *element, gs graphicsState, content *node, opacity float64) *node {
	if gs.isVisible() || !content.bounds.isEmpty() {
		b.checker.checkEffects(e, gs, content)
	}
	if content.bounds.isEmpty() {
		return content
	}
	clipped := b.masks.applyClipPath(e, gs, content)
	n := newGroup(b.masks.applyMask(e, gs, clipped))
	n.opacity = opacity
	if needsLayer := opacity < 1 && n.soleShape() == nil; needsLayer {
		b.spendArea(e, n.bounds, slowAreaWeight)
	}
	return n
}

// passesConditions evaluates an element's conditional processing attributes, for a viewer whose language is English
// and which supports no extensions.
func passesConditions(e *element) bool {
	if e.attrs["requiredExtensions"] != "" {
		return false
	}
	languages, ok := e.attrs["systemLanguage"]
	if !ok {
		return true
	}
	return slices.ContainsFunc(strings.FieldsFunc(languages, isSeparator), func(language string) bool {
		return language == "en" || strings.HasPrefix(language, "en-")
	})
}

// buildChildren returns a group of all the children of an element. It never returns nil.
func (b *sceneBuilder) buildChildren(e *element, gs graphicsState) *node {
	n := newGroup()
	for _, child := range e.children {
		n.add(b.buildElement(child, gs))
	}
	return n
}

// buildSwitch builds the first child of a switch element whose conditions hold.
func (b *sceneBuilder) buildSwitch(e *element, gs graphicsState) *node {
	for _, child := range e.children {
		if !b.limits.reading.spend(child, float64(child.readCost)) {
			break
		}
		isDescriptive := child.name == "title" || child.name == "desc" || child.name == "metadata"
		if !isDescriptive && passesConditions(child) {
			return b.buildElement(child, gs)
		}
	}
	return nil
}

// buildUse builds the element that a use element refers to.
func (b *sceneBuilder) buildUse(use *element, gs graphicsState) *node {
	target := b.resolveLink(use.attrs["href"])
	if target == nil {
		return nil
	}
	if (target.name == "symbol" || target.name == "svg") && !gs.inClipPath {
		return b.buildStyled(target, gs, func(e *element, gs graphicsState) *node {
			return b.buildViewport(e, use, gs)
		})
	}
	return b.buildElement(target, gs)
}

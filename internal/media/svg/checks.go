package svg

import "strings"

// A featureChecker reports the unsupported features of elements, where they could be seen in the picture.
type featureChecker struct {
	*parseState
}

// checkEffects reports the unsupported effects on an element, whose content has been built. Most effects are reported
// even if the content is off the canvas, because they could move it into view.
func (c *featureChecker) checkEffects(e *element, gs graphicsState, content *node) {
	c.checkFilters(e, gs, content)
	if mode := e.props["mix-blend-mode"]; !isNeutral(mode) && mode != "passthrough" && !content.bounds.isEmpty() {
		c.diag.reportUnsupported(blendModeFeature)
	}
	if e.props["shape-rendering"] == "crispedges" && !content.bounds.isEmpty() {
		c.diag.reportOmitted(crispEdgesFeature)
	}
	c.checkProperties(e)
	if isAnimated(e) {
		c.diag.reportUnsupported(animationFeature)
	}
	if hasTransformBox(e) {
		c.diag.reportUnsupported(cssFeature("property transform-box"))
	}
}

// checkProperties reports each of the unsupportedProperties and omittedProperties that has an effect on an element.
func (c *featureChecker) checkProperties(e *element) {
	for _, name := range unsupportedProperties {
		// The root's CSS width and height only give the picture's size on a web page.
		isRootSize := e.parent == nil && (name == "width" || name == "height")
		if !isNeutral(e.props[name]) && !isRootSize {
			c.diag.reportUnsupported(cssFeature("property " + name))
		}
	}
	for _, name := range omittedProperties {
		if !isNeutral(e.props[name]) && e.props[name] != "0" {
			c.diag.reportOmitted(cssFeature("property " + name))
		}
	}
}

// checkClipPath warns of the CSS properties that would move a clipPath element.
func (c *featureChecker) checkClipPath(e *element) {
	for _, name := range []string{"rotate", "scale", "transform", "translate"} {
		if !isNeutral(e.props[name]) {
			c.diag.reportOmitted(cssFeature("property " + name + " on a clip path"))
		}
	}
	if hasTransformBox(e) {
		c.diag.reportOmitted(cssFeature("property transform-box on a clip path"))
	}
	if isAnimated(e) {
		c.diag.reportOmitted(animationFeature)
	}
}

// hasTransformBox reports whether an element has a transform whose origin is relative to anything but the viewport.
func hasTransformBox(e *element) bool {
	reference := e.props["transform-box"]
	return e.attrs["transform"] != "" && !isNeutral(reference) && reference != "view-box"
}

// isAnimated reports whether an element has a CSS animation.
func isAnimated(e *element) bool {
	return !isNeutral(e.props["animation"]) || !isNeutral(e.props["animation-name"])
}

// checkMarkers reports the markers on a shape element. Rectangles, circles and ellipses have none.
func (c *featureChecker) checkMarkers(e *element, gs graphicsState) {
	if e.name == "rect" || e.name == "circle" || e.name == "ellipse" {
		return
	}
	for _, name := range markerProperties {
		link, _, isURL := cutURL(c.values.text(gs.style[name]))
		if isURL && c.resolveLink(link) != nil {
			c.diag.reportUnsupported(markerFeature)
		}
	}
}

// checkUnsupportedElement reports a text, flowRoot, image or foreignObject element that would be visible.
func (c *featureChecker) checkUnsupportedElement(e *element, gs graphicsState) {
	switch e.name {
	case "image":
		c.checkEmbeddedContent(e, gs, imageFeature)
	case "foreignObject":
		c.checkEmbeddedContent(e, gs, foreignObjectFeature)
	default:
		c.checkText(e, gs)
	}
}

// checkText reports visible text in an element or its descendants. It ignores the empty text boxes that Inkscape
// leaves behind.
func (c *featureChecker) checkText(e *element, gs graphicsState) {
	if e.text != "" && gs.isVisible() {
		c.diag.reportUnsupported(textFeature)
	}
	for _, child := range e.children {
		if child.name == "title" || child.name == "desc" || child.props["display"] == "none" {
			continue
		}
		if c.limits.enter(child) {
			c.checkText(child, gs.withStyleOf(child))
			c.limits.leave(child)
		}
	}
}

// checkEmbeddedContent reports an image or a foreign object as the feature f, unless it is hidden or off the canvas.
func (c *featureChecker) checkEmbeddedContent(e *element, gs graphicsState, f feature) {
	if !gs.isVisible() {
		return
	}
	if hasSize := !isNeutral(e.attrs["width"]) && !isNeutral(e.attrs["height"]); hasSize {
		area := c.values.rectangle(e, gs)
		if area.isEmpty() || !c.isOnCanvas(area.transformed(gs.matrix)) {
			return
		}
	}
	if link := e.attrs["href"]; link != "" && !strings.HasPrefix(link, "data:") {
		f = externalFileFeature
	}
	c.diag.reportUnsupported(f)
}

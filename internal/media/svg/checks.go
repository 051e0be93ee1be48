package svg

import "strings"

// A featureChecker reports the unsupported features of elements, where they could be seen in the picture.
type featureChecker struct {
	*parseState
}

// checkEffects reports the unsupported effects on an element, whose content has been built. Most effects are reported
// even if the content is off the canvas, because they could move it into view.
func (c *featureChecker) checkEffects(e *element, gs graphicsState, content *node) {
	if !isNeutral(e.prop("filter").text) {
		c.checkFilter(e, gs, content)
	}
	if mode := e.props["mix-blend-mode"]; !isNeutral(mode) && mode != "passthrough" && !content.bounds.isEmpty() {
		c.diag.reportUnsupported(blendModeFeature)
	}
	c.checkProperties(e)
	if e.attrs["transform"] != "" {
		c.checkTransformOrigin(e)
	}
}

// checkProperties reports each of the unsupportedProperties that has an effect on an element.
func (c *featureChecker) checkProperties(e *element) {
	for _, name := range unsupportedProperties {
		// The root's CSS width and height only give the picture's size on a web page.
		isRootSize := e.parent == nil && (name == "width" || name == "height")
		if isNeutral(e.props[name]) || isRootSize {
			continue
		}
		if strings.HasPrefix(name, "animation") {
			c.diag.reportUnsupported(animationFeature)
		} else {
			c.diag.reportUnsupported(cssFeature("property " + name))
		}
	}
}

// checkTransformOrigin reports the properties that move the origin of an element's transform from its default.
func (c *featureChecker) checkTransformOrigin(e *element) {
	if isZero := strings.Trim(e.props["transform-origin"], "0px% ") == ""; !isZero {
		c.diag.reportUnsupported(cssFeature("property transform-origin"))
	}
	if reference := e.props["transform-box"]; !isNeutral(reference) && reference != "view-box" {
		c.diag.reportUnsupported(cssFeature("property transform-box"))
	}
}

// checkFilter reports an element's filter, unless its link dangles or it can paint nothing on the canvas.
func (c *featureChecker) checkFilter(e *element, gs graphicsState, content *node) {
	text := c.values.text(e.prop("filter"))
	link, rest, isURL := cutURL(text)
	if !isURL || rest != "" { // CSS filter functions, or a list of filters
		if strings.HasPrefix(text, "blur") {
			c.diag.reportUnsupported(blurFeature)
		} else {
			c.diag.reportUnsupported(filterFeature)
		}
		return
	}
	filter := c.resolveLink(link)
	if filter == nil || !c.limits.reading.spend(e, float64(filter.readCost)) {
		return
	}
	if !content.bounds.isEmpty() || c.isFilterRegionOnCanvas(filter, gs, content) {
		c.diag.reportUnsupported(featureOfFilter(filter))
	}
}

// featureOfFilter names a filter element as an artist would: a shadow, a blur, or just a filter.
func featureOfFilter(filter *element) feature {
	switch {
	case filter.hasChild("feOffset") || filter.hasChild("feDropShadow"):
		return shadowFeature
	case filter.hasChild("feGaussianBlur"):
		return blurFeature
	default:
		return filterFeature
	}
}

// isFilterRegionOnCanvas reports whether any of the region that a filter may paint is inside the picture.
func (c *featureChecker) isFilterRegionOnCanvas(filter *element, gs graphicsState, content *node) bool {
	if filter.attrs["filterUnits"] != userSpaceOnUse {
		bounds := c.boundingBox(filter, content, gs.matrix.Invert())
		if bounds.isEmpty() {
			return false
		}
		gs = gs.withBoundingBoxUnits(bounds)
	}
	return c.isOnCanvas(c.values.effectRegion(filter, gs).transformed(gs.matrix))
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

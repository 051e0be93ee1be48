package svg

import (
	"regexp"
	"slices"
	"strings"
)

// shadowPrimitives are the filter primitives from which editors build shadows, glows and blurs.
var shadowPrimitives = []string{
	"feBlend", "feColorMatrix", "feComponentTransfer", "feComposite", "feDropShadow", "feFlood", "feGaussianBlur",
	"feMerge", "feMorphology", "feOffset",
}

// filterFunctionPattern matches one function in a filter property, with its name and its arguments as groups. The
// arguments may hold functions of their own, such as rgba().
var filterFunctionPattern = regexp.MustCompile(`([\w-]+)\(((?:[^()]|\([^()]*\))*)\)`)

// checkFilters reports each filter in an element's filter property. No filter is ever drawn. A picture is still
// recognisable without its shadows and blurs, so those only cause a warning.
func (c *featureChecker) checkFilters(e *element, gs graphicsState, content *node) {
	text := c.values.text(e.prop("filter"))
	if isNeutral(text) {
		return
	}
	functions := filterFunctionPattern.FindAllStringSubmatch(text, maxFilters+1)
	if len(functions) == 0 || len(functions) > maxFilters {
		c.diag.reportUnsupported(filterFeature)
		return
	}
	for _, function := range functions {
		switch strings.ToLower(function[1]) {
		case "url":
			link, _, _ := cutURL(function[0])
			c.checkFilterElement(c.resolveLink(link), gs, content)
		case "drop-shadow":
			c.diag.reportOmitted(shadowFeature)
		case "blur":
			c.diag.reportOmitted(blurFeature)
		default:
			c.diag.reportUnsupported(filterFeature)
		}
	}
}

// checkFilterElement reports a filter element as an artist would name it: a shadow, a blur, or just a filter. It
// reports nothing if the filter is nil, as for a dangling link, or can paint nothing on the canvas.
func (c *featureChecker) checkFilterElement(filter *element, gs graphicsState, content *node) {
	if filter == nil || !c.limits.reading.spend(filter, float64(filter.readCost)) {
		return
	}
	if content.bounds.isEmpty() && !c.isFilterRegionOnCanvas(filter, gs, content) {
		return
	}
	hasOtherEffect := slices.ContainsFunc(filter.children, func(child *element) bool {
		return strings.HasPrefix(child.name, "fe") && !slices.Contains(shadowPrimitives, child.name)
	})
	switch {
	case hasOtherEffect:
		c.diag.reportUnsupported(filterFeature)
	case filter.hasChild("feOffset") || filter.hasChild("feDropShadow"):
		c.diag.reportOmitted(shadowFeature)
	case filter.hasChild("feGaussianBlur"):
		c.diag.reportOmitted(blurFeature)
	default:
		c.diag.reportUnsupported(filterFeature)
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

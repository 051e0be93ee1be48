package svg

import "slices"

// These lists hold every property that the cascade keeps. Other properties cannot change a picture of shapes.
var (
	// markerProperties are the properties that the shorthand "marker" sets.
	markerProperties = []string{"marker-start", "marker-mid", "marker-end"}

	// inheritedProperties pass from an element to its children.
	inheritedProperties = append([]string{
		"clip-rule", "color", "color-interpolation", "fill", "fill-opacity", "fill-rule", "paint-order",
		"stroke", "stroke-dasharray", "stroke-dashoffset", "stroke-linecap", "stroke-linejoin",
		"stroke-miterlimit", "stroke-opacity", "stroke-width", "visibility",
	}, markerProperties...)

	// uninheritedProperties apply only to the element that sets them. The exceptions are font-size, which is
	// inherited as a computed length in graphicsState.fontSizes, and shape-rendering, which is only reported.
	uninheritedProperties = []string{
		"clip-path", "display", "filter", "font-size", "mask", "mask-type", "opacity", "overflow",
		"shape-rendering", "stop-color", "stop-opacity", "transform-origin", "vector-effect",
	}

	// verbatimProperties are compared with keywords as they are written, so they cannot be set from a CSS variable.
	verbatimProperties = []string{"color-interpolation", "display", "overflow", "paint-order", "visibility"}

	// cssOnlyProperties cannot be written as attributes.
	cssOnlyProperties = []string{"animation", "animation-name", "mix-blend-mode", "transform-box"}

	// unsupportedProperties would change the picture, in a way that cannot be drawn, unless their value is neutral.
	unsupportedProperties = []string{
		"backdrop-filter", "background", "background-color", "clip",
		"cx", "cy", "d", "height", "mask-image", "mask-mode", "offset-path", "r", "rotate", "rx", "ry",
		"scale", "transform", "translate", "width", "x", "y",
	}

	// omittedProperties are like unsupportedProperties, but the picture is drawn without them.
	omittedProperties = []string{
		"-webkit-animation", "-webkit-clip-path", "-webkit-filter", "-webkit-mask", "-webkit-mask-image",
		"-webkit-transform", "all", "background-image", "border", "border-radius", "box-shadow", "offset", "outline",
	}
)

func isInherited(name string) bool { return slices.Contains(inheritedProperties, name) }

// isPresentationAttribute reports whether an attribute sets the property of the same name.
func isPresentationAttribute(name string) bool {
	return isInherited(name) || slices.Contains(uninheritedProperties, name)
}

// isRelevantProperty reports whether a CSS property can change a picture of shapes.
func isRelevantProperty(name string) bool {
	return isPresentationAttribute(name) ||
		slices.Contains(cssOnlyProperties, name) ||
		slices.Contains(unsupportedProperties, name) ||
		slices.Contains(omittedProperties, name)
}

// isNeutral reports whether the text of an attribute or a property is empty, or is a keyword that asks for no effect.
func isNeutral(text string) bool {
	return slices.Contains([]string{"", "none", "normal", "auto", "transparent", "inherit"}, text)
}

package svg

import (
	"slices"
	"strings"
)

// An UnsupportedError says that a picture shows something that cannot be drawn.
type UnsupportedError struct {
	Features []string // such as "text" and "a blur filter", each named once
	Remedy   string   // one sentence on what the artist can do
}

func (e *UnsupportedError) Error() string {
	return "it uses " + list(e.Features) + ", which cannot be drawn"
}

// A feature is something that cannot be drawn, and how to do without it.
type feature struct{ name, remedy string }

const (
	removeFilter = "remove the filter effects"
	inlineStyles = "export it with presentation attributes instead of CSS"
	strokeToPath = "convert the strokes to paths"
	plainPaint   = "use plain colours or gradients"
)

var (
	textFeature      = feature{"text", "convert the text to paths"}
	imageFeature     = feature{"an embedded image", "trace the image as paths"}
	foreignFeature   = feature{"a foreign object", "remove the foreign object"}
	externalFeature  = feature{"a reference to another file", "copy what it refers to into this file"}
	animationFeature = feature{"animation", "remove the animation"}
	blurFeature      = feature{"a blur filter", removeFilter}
	shadowFeature    = feature{"a shadow filter", removeFilter}
	filterFeature    = feature{"a filter", removeFilter}
	blendFeature     = feature{"a blend mode", "set the blend mode to normal"}
	markerFeature    = feature{"markers", strokeToPath}
	vectorFeature    = feature{"a non-scaling stroke", strokeToPath}
	joinFeature      = feature{"an SVG 2 line join", strokeToPath}
	patternFeature   = feature{"a pattern", plainPaint}
	meshFeature      = feature{"a mesh gradient", plainPaint}
	linearFeature    = feature{"linear RGB interpolation", "use sRGB colours"}
	spaceFeature     = feature{"a colour outside sRGB", "use sRGB colours"}
	selectorFeature  = feature{"a complex CSS selector", inlineStyles}
	variableFeature  = feature{"CSS variables", inlineStyles}
)

func cssFeature(name string) feature { return feature{"the CSS " + name, inlineStyles} }

// maxFeatures keeps the message readable, whatever the file holds.
const maxFeatures = 12

func (b *builder) cannotDraw(f feature) {
	if len(b.unsupported) < maxFeatures && !slices.Contains(b.unsupported, f) {
		b.unsupported = append(b.unsupported, f)
	}
}

func newUnsupportedError(features []feature) *UnsupportedError {
	var names, remedies []string
	for _, f := range features {
		names = append(names, f.name)
		if !slices.Contains(remedies, f.remedy) {
			remedies = append(remedies, f.remedy)
		}
	}
	remedy := list(remedies) + ", or export the picture as PNG."
	return &UnsupportedError{Features: names, Remedy: strings.ToUpper(remedy[:1]) + remedy[1:]}
}

func list(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " and " + items[last]
}

// undrawnProperties would change the picture unless they have a harmless value.
var undrawnProperties = []string{
	"animation", "animation-name", "backdrop-filter", "background", "background-color", "clip",
	"cx", "cy", "d", "height", "mask-image", "mask-mode", "offset-path", "r", "rotate", "rx", "ry",
	"scale", "transform", "translate", "width", "x", "y",
}

// checkEffects names the effects on a visible element that cannot be drawn.
func (b *builder) checkEffects(e *element) {
	if filter := e.props["filter"]; !harmless(filter) {
		b.checkFilter(filter)
	}
	if mode := e.props["mix-blend-mode"]; !harmless(mode) && mode != "passthrough" {
		b.cannotDraw(blendFeature)
	}
	for _, name := range undrawnProperties {
		switch {
		case harmless(e.props[name]):
		case e.parent == nil && (name == "width" || name == "height"): // the size on a web page
		case strings.HasPrefix(name, "animation"):
			b.cannotDraw(animationFeature)
		default:
			b.cannotDraw(cssFeature("property " + name))
		}
	}
	if e.attrs["transform"] != "" {
		if strings.Trim(e.props["transform-origin"], "0px% ") != "" {
			b.cannotDraw(cssFeature("property transform-origin"))
		}
		if origin := e.props["transform-box"]; !harmless(origin) && origin != "view-box" {
			b.cannotDraw(cssFeature("property transform-box"))
		}
	}
}

func harmless(value string) bool {
	return slices.Contains([]string{"", "none", "normal", "auto", "transparent", "inherit"}, value)
}

func (b *builder) checkFilter(value string) {
	found := filterFeature
	if link, _, ok := cutURL(value); ok {
		filter := b.follow(link)
		if filter == nil {
			return
		}
		if filter.has("feOffset") || filter.has("feDropShadow") {
			found = shadowFeature
		} else if filter.has("feGaussianBlur") {
			found = blurFeature
		}
	} else if strings.HasPrefix(value, "blur") {
		found = blurFeature
	}
	b.cannotDraw(found)
}

func (b *builder) checkMarkers(e *element, c context) {
	if e.name == "rect" || e.name == "circle" || e.name == "ellipse" {
		return
	}
	for _, name := range markerProperties {
		if link, _, ok := cutURL(c.style[name].text); ok && b.follow(link) != nil {
			b.cannotDraw(markerFeature)
		}
	}
}

// checkText names text, but not the empty text boxes that Inkscape leaves behind.
func (b *builder) checkText(e *element, c context) {
	if e.text != "" && c.visible() {
		b.cannotDraw(textFeature)
	}
	for _, child := range e.children {
		if child.name != "title" && child.name != "desc" && child.props["display"] != "none" && b.enter(child) {
			b.checkText(child, b.inherit(child, c))
			b.leave(child)
		}
	}
}

// checkEmbedded names an image or the like, unless it lies off the page.
func (b *builder) checkEmbedded(e *element, c context, f feature) {
	if !c.visible() {
		return
	}
	if !harmless(e.attrs["width"]) && !harmless(e.attrs["height"]) {
		place := b.region(e, c, "0", "0")
		if place.empty() || place.transformed(c.matrix).intersect(b.page()).empty() {
			return
		}
	}
	if link := e.attrs["href"]; link != "" && !strings.HasPrefix(link, "data:") {
		f = externalFeature
	}
	b.cannotDraw(f)
}

package svg

import (
	"slices"
	"strings"
)

// undrawnProperties would change the picture unless they have a harmless value.
var undrawnProperties = []string{
	"animation", "animation-name", "backdrop-filter", "background", "background-color", "clip",
	"cx", "cy", "d", "height", "mask-image", "mask-mode", "offset-path", "r", "rotate", "rx", "ry",
	"scale", "transform", "translate", "width", "x", "y",
}

// checkEffects names the effects on an element that cannot be drawn. Most count
// even if the element is off the page, since they could move it on.
func (b *builder) checkEffects(e *element, c context, n *node) {
	if !harmless(e.prop("filter").text) {
		b.checkFilter(e, c, n)
	}
	if mode := e.props["mix-blend-mode"]; !harmless(mode) && mode != "passthrough" && !n.bounds.empty() {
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

func (b *builder) checkFilter(e *element, c context, n *node) {
	found, text := filterFeature, b.read(e.prop("filter"))
	if link, rest, ok := cutURL(text); ok && rest == "" {
		filter := b.follow(link)
		if filter == nil || !b.spend(e, &b.budgets.reading, float64(filter.weight)) ||
			n.bounds.empty() && !b.reachesPage(filter, c, n) {
			return
		}
		if filter.has("feOffset") || filter.has("feDropShadow") {
			found = shadowFeature
		} else if filter.has("feGaussianBlur") {
			found = blurFeature
		}
	} else if strings.HasPrefix(text, "blur") {
		found = blurFeature
	}
	b.cannotDraw(found)
}

// reachesPage reports whether any of the region that a filter may paint is in the picture.
func (b *builder) reachesPage(filter *element, c context, n *node) bool {
	if filter.attrs["filterUnits"] != userSpace {
		object := b.objectBox(filter, n, c.matrix.Invert())
		if object.empty() {
			return false
		}
		c.matrix, c.viewport = c.matrix.Mult(object.units()), point{1, 1}
	}
	return !b.region(filter, c, "-10%", "120%").transformed(c.matrix).intersect(b.page()).empty()
}

func (b *builder) checkMarkers(e *element, c context) {
	if e.name == "rect" || e.name == "circle" || e.name == "ellipse" {
		return
	}
	for _, name := range markerProperties {
		if link, _, ok := cutURL(b.read(c.style[name])); ok && b.follow(link) != nil {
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

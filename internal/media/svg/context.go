package svg

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/srwiley/rasterx"
)

// A value is the text of an attribute or a property, with where it was written.
// It is parsed only when something visible needs it.
type value struct {
	name, text string
	from       *element
}

func (e *element) attr(name string) value { return value{name, e.attrs[name], e} }

// prop returns a property that is not inherited unless it asks to be.
func (e *element) prop(name string) value {
	for ; e.props[name] == "inherit"; e = e.parent {
		if e.parent == nil {
			return value{name, "", e}
		}
	}
	return value{name, e.props[name], e}
}

func (v value) or(text string) value {
	if v.text == "" {
		v.text = text
	}
	return v
}

// A context is what an element gets from those around it.
type context struct {
	style    map[string]value // shared, so copied before it is changed
	matrix   matrix           // from user space to the picture
	viewport point            // what percentages are of
	fontSize float64          // NaN if it is unknown, which matters only to em and ex
	clipping bool             // inside a clipPath, where only geometry counts
	unseen   bool             // inside something wholly transparent
}

func newContext() context {
	return context{style: map[string]value{}, matrix: rasterx.Identity, fontSize: 16}
}

func (c context) visible() bool {
	visibility := c.style["visibility"].text
	return !c.unseen && visibility != "hidden" && visibility != "collapse"
}

// diagonal is what a percentage is of when it has no direction.
func (c context) diagonal() float64 { return c.viewport.length() / math.Sqrt2 }

// inherit lays an element's own properties over those of its surroundings.
func (b *builder) inherit(e *element, c context) context {
	copied := false
	for name, text := range e.props {
		if text == "inherit" || name == "color" && text == "currentcolor" || !slices.Contains(inheritedProperties, name) {
			continue
		}
		if !copied {
			c.style, copied = maps.Clone(c.style), true
		}
		c.style[name] = value{name, text, e}
	}
	if text := e.props["font-size"]; text != "" && text != "inherit" && text != "medium" {
		size, ok := parseLength(text, c.fontSize, c.fontSize)
		if c.fontSize = size; !ok {
			c.fontSize = math.NaN()
		}
	}
	return c
}

// inheritInPlace styles a gradient, clip path or mask, which inherits from where
// it is written and not from the element that uses it.
func (b *builder) inheritInPlace(e *element, user context) context {
	own := b.contextOf(e)
	user.style, user.fontSize = own.style, own.fontSize
	return user
}

func (b *builder) contextOf(e *element) context {
	if e == nil {
		return newContext()
	}
	c, ok := b.contexts[e]
	if !ok {
		c = b.inherit(e, b.contextOf(e.parent))
		b.contexts[e] = c
	}
	return c
}

// read returns the text of a value that is about to be parsed.
func (b *builder) read(v value) string {
	if !b.spend(v.from, &b.budgets.reading, float64(len(v.text))) {
		return ""
	}
	// With no variables declared, each var() stands for its fallback.
	if inner, ok := strings.CutPrefix(v.text, "var("); ok {
		_, fallback, ok := strings.Cut(strings.TrimSuffix(inner, ")"), ",")
		if ok && !b.hasVariables {
			return strings.TrimSpace(fallback)
		}
	}
	return v.text
}

// reject refuses a value that cannot be parsed as the kind of thing it should be.
func (b *builder) reject(v value, kind string) {
	switch {
	case b.err != nil:
	case strings.Contains(v.text, "var("):
		b.cannotDraw(variableFeature)
	case strings.Contains(v.text, "calc("):
		b.cannotDraw(cssFeature("function calc"))
	case isWideGamut(v.text):
		b.cannotDraw(spaceFeature)
	default:
		b.fail(v.from, fmt.Sprintf("the %s %q is not %s", v.name, shorten(v.text), kind))
	}
}

// keyword returns one of the choices, of which the first is the default.
func (b *builder) keyword(v value, choices ...string) string {
	if text := b.read(v.or(choices[0])); slices.Contains(choices, text) {
		return text
	}
	b.reject(v, "one of "+list(choices))
	return choices[0]
}

// length returns a value in user units, or zero if there is none.
func (b *builder) length(v value, c context, whole float64) float64 {
	if v.text == "" {
		return 0
	}
	length, ok := parseLength(b.read(v), whole, c.fontSize)
	if !ok {
		b.reject(v, "a usable length")
	}
	return length
}

// fraction returns an opacity or an offset, held between 0 and 1.
func (b *builder) fraction(v value, fallback float64) float64 {
	if v.text == "" {
		return fallback
	}
	fraction, ok := parseLength(b.read(v), 1, math.NaN())
	if !ok {
		b.reject(v, "a number")
		return fallback
	}
	return clamp(fraction, 0, 1)
}

func (b *builder) position(e *element, c context, x, y string) point {
	return point{b.length(e.attr(x), c, c.viewport.x), b.length(e.attr(y), c, c.viewport.y)}
}

// region reads x, y, width and height, given their defaults.
func (b *builder) region(e *element, c context, corner, size string) box {
	return rectangle(
		b.length(e.attr("x").or(corner), c, c.viewport.x), b.length(e.attr("y").or(corner), c, c.viewport.y),
		b.length(e.attr("width").or(size), c, c.viewport.x), b.length(e.attr("height").or(size), c, c.viewport.y))
}

func shorten(text string) string {
	count := 0
	for i := range text {
		if count++; count > 30 {
			return text[:i] + "..."
		}
	}
	return text
}

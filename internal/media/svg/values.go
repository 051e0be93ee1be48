package svg

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// A value is the unparsed text of an attribute or a property. It is parsed only when something visible needs it, so a
// bad value on a hidden element is not an error.
type value struct {
	name   string
	text   string   // empty if the attribute or property is not set
	source *element // where the value was written, for error messages
}

// attr returns the value of an attribute.
func (e *element) attr(name string) value { return value{name: name, text: e.attrs[name], source: e} }

// prop returns the value of a property that is not inherited. It takes the parent's value only for "inherit".
func (e *element) prop(name string) value {
	for e.props[name] == "inherit" {
		if e.parent == nil {
			return value{name: name, source: e}
		}
		e = e.parent
	}
	return value{name: name, text: e.props[name], source: e}
}

// orDefault returns the value, with the given text if it has none.
func (v value) orDefault(text string) value {
	if v.text == "" {
		v.text = text
	}
	return v
}

// A valueParser parses values into SVG's data types. When a value is invalid, the parser records the problem and
// returns a placeholder, so its callers have no errors to check.
type valueParser struct {
	diag    *diagnostics
	reading *budget
	// hasVariables is true if the document declares any CSS custom property.
	hasVariables bool
}

// text charges the reading budget for a value and returns its text. It returns "" once parsing has failed.
func (p *valueParser) text(v value) string {
	if !p.reading.spend(v.source, float64(len(v.text))) {
		return ""
	}
	// If no variables are declared, each var() stands for its fallback.
	if arguments, isVariable := strings.CutPrefix(v.text, "var("); isVariable && !p.hasVariables {
		if _, fallback, ok := strings.Cut(strings.TrimSuffix(arguments, ")"), ","); ok {
			return strings.TrimSpace(fallback)
		}
	}
	return v.text
}

// reject records that a value is not the expected kind of thing, such as "a colour". A value that uses CSS which this
// package does not support is reported as that feature instead of as an error.
func (p *valueParser) reject(v value, expected string) {
	if p.diag.hasFailed() {
		return
	}
	switch {
	case strings.Contains(v.text, "var("):
		p.diag.reportUnsupported(variableFeature)
	case strings.Contains(v.text, "calc("):
		p.diag.reportUnsupported(cssFeature("function calc"))
	case isWideGamut(v.text):
		p.diag.reportUnsupported(wideGamutFeature)
	default:
		p.diag.fail(v.source, fmt.Sprintf("the %s %q is not %s", v.name, truncate(v.text), expected))
	}
}

// keyword parses a value that must be one of the choices. The first choice is the default.
func (p *valueParser) keyword(v value, choices ...string) string {
	text := p.text(v.orDefault(choices[0]))
	if !slices.Contains(choices, text) {
		p.reject(v, "one of "+joinWithAnd(choices))
		return choices[0]
	}
	return text
}

// length parses a length into user units. A percentage is of percentBase, and an unset value is zero.
func (p *valueParser) length(v value, gs graphicsState, percentBase float64) float64 {
	if v.text == "" {
		return 0
	}
	length, ok := parseLength(p.text(v), percentBase, gs.fontSize)
	if !ok {
		p.reject(v, "a usable length")
	}
	return length
}

// fraction parses an opacity or a stop's offset, and clamps it between 0 and 1. An unset value gives the fallback.
func (p *valueParser) fraction(v value, fallback float64) float64 {
	if v.text == "" {
		return fallback
	}
	fraction, ok := parseLength(p.text(v), 1, math.NaN())
	if !ok {
		p.reject(v, "a number")
		return fallback
	}
	return clamp(fraction, 0, 1)
}

// point parses a horizontal and a vertical length.
func (p *valueParser) point(x, y value, gs graphicsState) point {
	return pt(p.length(x, gs, gs.viewport.x), p.length(y, gs, gs.viewport.y))
}

// rectangle parses an element's x, y, width and height attributes, which default to zero.
func (p *valueParser) rectangle(e *element, gs graphicsState) box {
	return p.rectangleWithDefaults(e, gs, "0", "0")
}

// effectRegion parses the region of a filter or a mask, which by default has a margin of 10% on each side.
func (p *valueParser) effectRegion(e *element, gs graphicsState) box {
	return p.rectangleWithDefaults(e, gs, "-10%", "120%")
}

func (p *valueParser) rectangleWithDefaults(e *element, gs graphicsState, defaultCorner, defaultSize string) box {
	corner := p.point(e.attr("x").orDefault(defaultCorner), e.attr("y").orDefault(defaultCorner), gs)
	size := p.point(e.attr("width").orDefault(defaultSize), e.attr("height").orDefault(defaultSize), gs)
	return rectangle(corner.x, corner.y, size.x, size.y)
}

package svg

import (
	"slices"
	"strings"
)

// A value is the unparsed text of an attribute or a property. It is parsed only when something visible needs it, so an
// unsupported value on a hidden element is not an error.
type value struct {
	name   string
	text   string   // empty if the attribute or property is not set
	source *element // where the value was written, for messages
	// defaultText stands in for the text if that is invalid.
	defaultText string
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

// orDefault returns the value, with the given text as its default.
func (v value) orDefault(text string) value {
	v.defaultText = text
	if v.text == "" {
		v.text = text
	}
	return v
}

// A valueParser parses values into SVG's data types. When a value is invalid, the parser records the problem and
// returns the default, so its callers have no errors to check.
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

// reject records that a value is not the expected kind of thing, such as "a colour", and so is ignored. A value that
// uses CSS which this package does not support is reported as that feature instead.
func (p *valueParser) reject(v value, expected string) {
	if p.diag.hasFailed() {
		return
	}
	if f, ok := unsupportedCSSIn(v.text); ok {
		p.diag.reportUnsupported(f)
		return
	}
	p.diag.reportInvalid(v, expected)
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

// length parses a length into user units. A percentage is of percentBase. A value that is unset or invalid gives its
// default, or else zero.
func (p *valueParser) length(v value, gs graphicsState, percentBase float64) float64 {
	length, ok := p.optionalLength(v, gs, percentBase)
	if !ok && v.defaultText != "" {
		length, _ = parseLength(v.defaultText, percentBase, gs.fontSizes)
	}
	return length
}

// optionalLength is like length, but returns false for a value that is unset, "auto" or invalid.
func (p *valueParser) optionalLength(v value, gs graphicsState, percentBase float64) (float64, bool) {
	if v.text == "" || v.text == "auto" {
		return 0, false
	}
	text := p.text(v)
	length, ok := parseLength(text, percentBase, gs.fontSizes)
	if ok {
		return length, true
	}
	if _, needsOnlyFontSize := parseLength(text, percentBase, defaultFontSizes); needsOnlyFontSize {
		p.diag.reportUnsupported(fontSizeFeature)
	} else {
		p.reject(v, "a usable length")
	}
	return 0, false
}

// fraction parses an opacity or a stop's offset, and clamps it between 0 and 1. An unset value gives the fallback.
func (p *valueParser) fraction(v value, fallback float64) float64 {
	if v.text == "" {
		return fallback
	}
	fraction, ok := parseLength(p.text(v), 1, unknownFontSizes)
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

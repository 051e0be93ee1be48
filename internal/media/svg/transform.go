package svg

import (
	"cmp"
	"math"
	"strings"

	"github.com/srwiley/rasterx"
)

const radiansPerDegree = math.Pi / 180

// transform parses a transform list, such as "translate(4 2) rotate(90)". A value that is unset or invalid is
// the identity.
func (p *valueParser) transform(v value) matrix {
	m := rasterx.Identity
	if v.text == "none" {
		return m
	}
	s := scanner{rest: p.text(v)}
	for s.more() {
		call, rest, isClosed := strings.Cut(s.rest, ")")
		name, arguments, _ := strings.Cut(call, "(")
		step, ok := transformFunction(strings.TrimSpace(name), parseNumbers(arguments))
		if !ok || !isClosed {
			p.reject(v, "a transform")
			return rasterx.Identity
		}
		m = m.Mult(step)
		s.rest = rest
	}
	return m
}

// elementTransform returns the matrix of an element's transform attribute, applied about its transform-origin.
func (p *valueParser) elementTransform(e *element, gs graphicsState) matrix {
	if e.attrs["transform"] == "" {
		return rasterx.Identity
	}
	origin := p.transformOrigin(e.prop("transform-origin"), gs)
	m := rasterx.Identity.Translate(origin.x, origin.y).Mult(p.transform(e.attr("transform")))
	return m.Translate(-origin.x, -origin.y)
}

// These give the percentages that the keywords of transform-origin stand for, along each axis.
var (
	horizontalOrigins = map[string]string{"left": "0%", "center": "50%", "right": "100%"}
	verticalOrigins   = map[string]string{"top": "0%", "center": "50%", "bottom": "100%"}
)

// transformOrigin parses a transform-origin, whose percentages refer to the viewport. A missing coordinate is the
// centre, and a third coordinate is ignored because it has no effect in two dimensions.
func (p *valueParser) transformOrigin(v value, gs graphicsState) point {
	fields := strings.Fields(p.text(v))
	if len(fields) == 0 {
		return point{}
	}
	fields = append(fields, "center")
	x, y := fields[0], fields[1]
	if x == "top" || x == "bottom" || y == "left" || y == "right" { // keywords may come in either order
		x, y = y, x
	}
	originX, isValidX := parseLength(cmp.Or(horizontalOrigins[x], x), gs.viewport.x, gs.fontSizes)
	originY, isValidY := parseLength(cmp.Or(verticalOrigins[y], y), gs.viewport.y, gs.fontSizes)
	if !isValidX || !isValidY {
		p.reject(v, "a position")
		return point{}
	}
	return pt(originX, originY)
}

// isDefaultOrigin reports whether the text of a transform-origin is empty, or is zero along both axes.
func isDefaultOrigin(text string) bool {
	return text == "" || (len(strings.Fields(text)) > 1 && strings.Trim(text, "0px% ") == "")
}

// transformFunction returns the matrix for one function in a transform list. It returns false for an unknown name or
// the wrong number of arguments.
func transformFunction(name string, args []float64) (matrix, bool) {
	identity := rasterx.Identity
	switch count := len(args); {
	case name == "matrix" && count == 6:
		return matrix{A: args[0], B: args[1], C: args[2], D: args[3], E: args[4], F: args[5]}, true
	case name == "translate" && count == 1:
		return identity.Translate(args[0], 0), true
	case name == "translate" && count == 2:
		return identity.Translate(args[0], args[1]), true
	case name == "scale" && count == 1:
		return identity.Scale(args[0], args[0]), true
	case name == "scale" && count == 2:
		return identity.Scale(args[0], args[1]), true
	case name == "rotate" && count == 1:
		return identity.Rotate(args[0] * radiansPerDegree), true
	case name == "rotate" && count == 3:
		x, y := args[1], args[2]
		return identity.Translate(x, y).Rotate(args[0]*radiansPerDegree).Translate(-x, -y), true
	case name == "skewX" && count == 1:
		return matrix{A: 1, C: math.Tan(args[0] * radiansPerDegree), D: 1}, true
	case name == "skewY" && count == 1:
		return matrix{A: 1, B: math.Tan(args[0] * radiansPerDegree), D: 1}, true
	}
	return identity, false
}

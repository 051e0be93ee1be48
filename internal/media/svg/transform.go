package svg

import (
	"math"
	"strings"

	"github.com/srwiley/rasterx"
)

const radiansPerDegree = math.Pi / 180

// transform parses a transform list, such as "translate(4 2) rotate(90)". An unset value is the identity.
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
			break
		}
		m = m.Mult(step)
		s.rest = rest
	}
	return m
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

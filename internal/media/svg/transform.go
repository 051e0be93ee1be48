package svg

import (
	"math"
	"strings"

	"github.com/srwiley/rasterx"
)

const degree = math.Pi / 180

func (b *builder) transform(v value) matrix {
	m := rasterx.Identity
	if v.text == "none" {
		return m
	}
	for s := (scanner{rest: b.read(v)}); s.more(); {
		call, rest, closed := strings.Cut(s.rest, ")")
		name, arguments, _ := strings.Cut(call, "(")
		step, ok := transformStep(strings.TrimSpace(name), parseNumbers(arguments))
		if !ok || !closed {
			b.reject(v, "a transform")
			break
		}
		m, s.rest = m.Mult(step), rest
	}
	return m
}

func transformStep(name string, n []float64) (matrix, bool) {
	m := rasterx.Identity
	switch count := len(n); {
	case name == "matrix" && count == 6:
		return matrix{A: n[0], B: n[1], C: n[2], D: n[3], E: n[4], F: n[5]}, true
	case name == "translate" && count == 1:
		return m.Translate(n[0], 0), true
	case name == "translate" && count == 2:
		return m.Translate(n[0], n[1]), true
	case name == "scale" && (count == 1 || count == 2):
		return m.Scale(n[0], n[count-1]), true
	case name == "rotate" && count == 1:
		return m.Rotate(n[0] * degree), true
	case name == "rotate" && count == 3:
		return m.Translate(n[1], n[2]).Rotate(n[0]*degree).Translate(-n[1], -n[2]), true
	case name == "skewX" && count == 1:
		return matrix{A: 1, C: math.Tan(n[0] * degree), D: 1}, true
	case name == "skewY" && count == 1:
		return matrix{A: 1, B: math.Tan(n[0] * degree), D: 1}, true
	}
	return m, false
}

package svg

import (
	"fmt"
	"slices"

	"github.com/srwiley/rasterx"
)

// A lineage is a gradient element followed by those that it links to, from
// which it takes whatever it does not say itself.
type lineage []*element

func (b *builder) lineage(e *element) (l lineage) {
	for e != nil && (e.name == "linearGradient" || e.name == "radialGradient") {
		if slices.Contains(l, e) {
			b.fail(e, fmt.Sprintf("the %s element refers to itself", e.name))
		} else if len(l) >= maxDepth {
			b.fail(e, fmt.Sprintf("more than %d gradients are linked in a row", maxDepth))
		}
		if l = append(l, e); !b.spend(e, &b.budgets.reading, float64(32+e.weight)) {
			break
		}
		e = b.follow(e.attrs["href"])
	}
	return l
}

func (l lineage) attr(name string) value {
	for _, e := range l {
		if e.attrs[name] != "" {
			return e.attr(name)
		}
	}
	return l[0].attr(name)
}

// gradient resolves a gradient for one path. It reports false if the path's
// fallback paint is to be used instead.
func (b *builder) gradient(e *element, c context, p path) (paint, bool) {
	l := b.lineage(e)
	owner := slices.IndexFunc(l, func(e *element) bool { return e.has("stop") })
	if owner < 0 || b.err != nil {
		return paint{}, true
	}
	g := &gradient{
		radial: e.name == "radialGradient",
		stops:  b.stopsOf(l[owner]),
		spread: b.keyword(l.attr("spreadMethod"), "pad", "reflect", "repeat"),
	}
	last := paint{colour: g.stops[len(g.stops)-1].colour}
	if len(g.stops) == 1 { // an Inkscape swatch
		return last, true
	}
	c = b.inheritInPlace(e, c)
	if c.style["color-interpolation"].text == "linearrgb" {
		b.cannotDraw(linearFeature)
	}
	if !harmless(e.props["transform"]) {
		b.cannotDraw(cssFeature("property transform"))
	}
	if b.keyword(l.attr("gradientUnits"), objectSpace, userSpace) == objectSpace {
		object := p.bounds(rasterx.Identity)
		if object.empty() {
			return paint{}, false
		}
		c.matrix, c.viewport = c.matrix.Mult(object.units()), point{1, 1}
	}
	g.matrix = c.matrix.Mult(b.transform(l.attr("gradientTransform")))
	if !b.layOut(g, l, c) || collapses(g.matrix) {
		return last, true
	}
	return paint{colour: black, gradient: g}, true
}

// layOut reads where a gradient starts and ends, and reports whether they differ.
func (b *builder) layOut(g *gradient, l lineage, c context) bool {
	at := func(x, y value) point { return point{b.length(x, c, c.viewport.x), b.length(y, c, c.viewport.y)} }
	if !g.radial {
		g.start = at(l.attr("x1"), l.attr("y1"))
		g.run = at(l.attr("x2").or("100%"), l.attr("y2")).minus(g.start)
		return g.run.length() > 0
	}
	cx, cy := l.attr("cx").or("50%"), l.attr("cy").or("50%")
	g.start = at(l.attr("fx").or(cx.text), l.attr("fy").or(cy.text))
	g.run = at(cx, cy).minus(g.start)
	radius := b.length(l.attr("r").or("50%"), c, c.diagonal())
	g.radius = max(0, b.length(l.attr("fr"), c, c.diagonal()))
	g.growth = radius - g.radius
	return radius > 0
}

func (b *builder) stopsOf(e *element) []stop {
	if stops, ok := b.stops[e]; ok {
		return stops
	}
	var stops []stop
	offset := 0.0
	for _, child := range e.children {
		if child.name == "stop" {
			offset = max(offset, b.fraction(child.attr("offset"), 0))
			c := b.colour(child.prop("stop-color").or("black"), b.contextOf(child))
			c.a *= b.fraction(child.prop("stop-opacity"), 1)
			stops = append(stops, stop{offset, c})
		}
	}
	b.stops[e] = stops
	return stops
}

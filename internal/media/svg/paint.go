package svg

import (
	"math"
	"slices"
	"strings"
)

// shapeElement builds the fill and the stroke of a path or a basic shape.
func (b *builder) shapeElement(e *element, c context) *node {
	n := group()
	n.geometry, n.matrix = b.geometry(e, c), c.matrix
	if !b.spend(e, &b.budgets.segments, float64(len(n.geometry))) || len(n.geometry) == 0 || !c.visible() {
		return n
	}
	if c.clipping {
		n.add(b.place(e, &shape{n.geometry, c.matrix, nil, b.evenOdd(c.style["clip-rule"]), paint{colour: black}}))
		return n
	}
	b.checkMarkers(e, c)
	n.add(b.fill(e, c, n.geometry))
	n.add(b.stroke(e, c, n.geometry))
	if strokeFirst(b.read(c.style["paint-order"])) {
		slices.Reverse(n.children)
	}
	return n
}

func strokeFirst(order string) bool {
	stroke, fill := strings.Index(order, "stroke"), strings.Index(order, "fill")
	return stroke >= 0 && (fill < 0 || stroke < fill)
}

func (b *builder) evenOdd(rule value) bool { return b.keyword(rule, "nonzero", "evenodd") == "evenodd" }

func (b *builder) fill(e *element, c context, p path) *node {
	ink, ok := b.paint(c.style["fill"].or("black"), c.style["fill-opacity"], c, p)
	if !ok {
		return nil
	}
	return b.place(e, &shape{p, c.matrix, nil, b.evenOdd(c.style["fill-rule"]), ink})
}

func (b *builder) stroke(e *element, c context, p path) *node {
	v := c.style["stroke"].or("none")
	if v.text == "none" {
		return nil
	}
	width := b.length(c.style["stroke-width"].or("1"), c, c.diagonal())
	if width <= 0 {
		return nil
	}
	ink, ok := b.paint(v, c.style["stroke-opacity"], c, p)
	if !ok {
		return nil
	}
	if !harmless(e.prop("vector-effect").text) {
		b.cannotDraw(vectorFeature)
	}
	nib := &pen{
		radius:     width / 2,
		cap:        b.keyword(c.style["stroke-linecap"], "butt", "round", "square"),
		join:       b.keyword(c.style["stroke-linejoin"], "miter", "round", "bevel", "miter-clip", "arcs"),
		miterLimit: max(1, b.length(c.style["stroke-miterlimit"].or("4"), c, math.NaN())),
	}
	if nib.join == "miter-clip" || nib.join == "arcs" {
		b.cannotDraw(joinFeature)
	}
	if nib.dashes = b.dashes(c); nib.dashes != nil {
		nib.dashOffset = b.length(c.style["stroke-dashoffset"], c, c.diagonal())
		nib.pathLength = b.length(e.attr("pathLength"), c, math.NaN())
	}
	return b.place(e, &shape{p, c.matrix, nib, false, ink})
}

// dashes returns an even number of lengths, or nil for a solid line.
func (b *builder) dashes(c context) (lengths []float64) {
	v := c.style["stroke-dasharray"]
	if harmless(v.text) {
		return nil
	}
	for v.text = range strings.FieldsFuncSeq(b.read(v), isSeparator) {
		if !b.spend(v.from, &b.budgets.tracing, 1) {
			return nil
		}
		lengths = append(lengths, b.length(v, c, c.diagonal()))
	}
	if len(lengths) == 0 || slices.Min(lengths) < 0 || slices.Max(lengths) == 0 {
		return nil
	}
	if len(lengths)%2 == 1 {
		return slices.Repeat(lengths, 2)
	}
	return lengths
}

// paint resolves a fill or a stroke, and reports whether it shows.
func (b *builder) paint(v, opacity value, c context, p path) (paint, bool) {
	alpha := b.fraction(opacity, 1)
	if alpha == 0 {
		return paint{}, false
	}
	if link, fallback, ok := cutURL(b.read(v)); ok {
		if server := b.follow(link); server != nil {
			switch server.name {
			case "linearGradient", "radialGradient":
				if ink, ok := b.gradient(server, c, p); ok {
					ink.colour.a *= alpha
					return ink, ink.colour.a > 0
				}
			case "pattern", "hatch":
				b.cannotDraw(patternFeature)
			case "meshgradient", "meshGradient", "mesh":
				b.cannotDraw(meshFeature)
			case "solidcolor", "solidColor":
				b.cannotDraw(feature{"a solidColor element", plainPaint})
			}
		}
		v.text = fallback
	}
	// Outside markers, the context paints are those of a use element.
	if strings.HasPrefix(v.text, "context-") {
		b.cannotDraw(feature{"a context paint", plainPaint})
		return paint{}, false
	}
	if v.text == "" || v.text == "none" {
		return paint{}, false
	}
	solid := b.colour(v, c)
	solid.a *= alpha
	return paint{colour: solid}, solid.a > 0
}

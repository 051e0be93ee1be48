package svg

import (
	"fmt"
	"slices"
	"strings"

	"github.com/srwiley/rasterx"
)

// A paintResolver turns fill and stroke properties into paints, following their links to paint servers. Gradients are
// the only paint servers that it supports.
type paintResolver struct {
	*parseState
	// stopsByGradient caches the parsed stops of each gradient element.
	stopsByGradient map[*element]stopList
}

// A stopList holds the stops of one gradient element.
type stopList struct {
	all []stop
	// usesCurrentColour is true if the colour of any stop is chosen when the picture is drawn.
	usesCurrentColour bool
}

func newPaintResolver(state *parseState) *paintResolver {
	return &paintResolver{parseState: state, stopsByGradient: map[*element]stopList{}}
}

// resolve returns the paint that a fill or stroke property and its opacity give to a shape with the given geometry.
func (r *paintResolver) resolve(v, opacity value, gs graphicsState, geometry path) (p paint, isVisible bool) {
	alpha := r.values.fraction(opacity, 1)
	if alpha == 0 {
		return paint{}, false
	}
	p = r.resolveBase(v, gs, geometry)
	p.colour.a *= alpha
	return p, p.colour.a > 0
}

// resolveBase returns the paint of a fill or stroke property before its opacity is applied.
// The zero paint means that nothing is painted.
func (r *paintResolver) resolveBase(v value, gs graphicsState, geometry path) paint {
	if link, fallback, isURL := cutURL(r.values.text(v)); isURL {
		if p, ok := r.resolveServer(link, gs, geometry); ok {
			return p
		}
		v.text = strings.ToLower(fallback)
	}
	// Outside markers, context-fill and context-stroke are the paints of a use element.
	if strings.HasPrefix(v.text, "context-") {
		r.diag.reportUnsupported(contextPaintFeature)
		return paint{}
	}
	if v.text == "" || v.text == "none" {
		return paint{}
	}
	return paint{colour: r.values.colour(v, gs)}
}

// resolveServer returns the paint of the paint server that a link names. It returns false if the property's fallback
// colour is to be used instead.
func (r *paintResolver) resolveServer(link string, gs graphicsState, geometry path) (paint, bool) {
	server := r.resolveLink(link)
	if server == nil {
		return paint{}, false
	}
	switch server.name {
	case "linearGradient", "radialGradient":
		return r.resolveGradient(server, gs, geometry)
	case "pattern", "hatch":
		r.diag.reportUnsupported(patternFeature)
	case "meshgradient", "meshGradient", "mesh":
		r.diag.reportUnsupported(meshFeature)
	case "solidcolor", "solidColor":
		r.diag.reportUnsupported(solidColorFeature)
	}
	return paint{}, false
}

// A templateChain is a gradient element followed by the gradients that it links to through href. The first element
// takes from the others any attribute, and any stops, that it lacks.
type templateChain []*element

// attr returns an attribute from the first element in the chain that sets it.
func (c templateChain) attr(name string) value {
	for _, e := range c {
		if e.attrs[name] != "" {
			return e.attr(name)
		}
	}
	return c[0].attr(name)
}

// followTemplates returns the chain that begins with the gradient element e.
func (r *paintResolver) followTemplates(e *element) templateChain {
	var chain templateChain
	for e != nil && (e.name == "linearGradient" || e.name == "radialGradient") {
		if slices.Contains(chain, e) {
			r.diag.failCircular(e)
		} else if len(chain) >= maxDepth {
			r.diag.fail(e, fmt.Sprintf("more than %d gradients are linked in a row", maxDepth))
		}
		chain = append(chain, e)
		if !r.limits.reading.spend(e, float64(gradientLinkCost+e.readCost)) {
			break
		}
		e = r.resolveLink(e.attrs["href"])
	}
	return chain
}

// resolveGradient returns the paint that a gradient element gives to a shape with the given geometry. A gradient with
// no stops paints nothing, and one with no extent paints the colour of its last stop. The result is false if the
// fallback colour is to be used instead, because the gradient needs a bounding box and the shape has no area.
func (r *paintResolver) resolveGradient(e *element, gs graphicsState, geometry path) (paint, bool) {
	chain := r.followTemplates(e)
	withStops := slices.IndexFunc(chain, func(e *element) bool { return e.hasChild("stop") })
	if withStops < 0 || r.diag.hasFailed() {
		return paint{}, true
	}
	stops := r.stops(chain[withStops])
	g := &gradient{
		radial:       e.name == "radialGradient",
		stops:        stops.all,
		spreadMethod: r.values.keyword(chain.attr("spreadMethod"), "pad", "reflect", "repeat"),
	}
	g.usesCurrentColour = !gs.inMask && stops.usesCurrentColour
	lastColour := paint{colour: g.stops[len(g.stops)-1].colour}
	lastColour.colour.isCurrent = lastColour.colour.isCurrent && g.usesCurrentColour
	if len(g.stops) == 1 { // Inkscape stores a swatch in this way
		return lastColour, true
	}
	if g.usesCurrentColour { // Draw copies the stops for each shape.
		r.limits.reading.spend(e, float64(stopCost*len(g.stops)))
	}
	gs = r.styles.referencedState(e, gs)
	if gs.usesLinearRGB() {
		r.diag.reportUnsupported(linearRGBFeature)
	}
	if !isNeutral(e.props["transform"]) {
		r.diag.reportUnsupported(cssFeature("property transform"))
	}
	if !isDefaultOrigin(e.props["transform-origin"]) && chain.attr("gradientTransform").text != "" {
		r.diag.reportOmitted(cssFeature("property transform-origin on a gradient"))
	}
	if r.values.keyword(chain.attr("gradientUnits"), objectBoundingBox, userSpaceOnUse) == objectBoundingBox {
		bounds := geometry.bounds(rasterx.Identity)
		if bounds.isEmpty() {
			return paint{}, false
		}
		gs = gs.withBoundingBoxUnits(bounds)
	}
	g.matrix = gs.matrix.Mult(r.values.transform(chain.attr("gradientTransform")))
	var hasExtent bool
	if g.radial {
		hasExtent = r.setRadialGeometry(g, chain, gs)
	} else {
		hasExtent = r.setLinearGeometry(g, chain, gs)
	}
	if !hasExtent || isSingular(g.matrix) {
		return lastColour, true
	}
	return paint{colour: black, gradient: g}, true
}

// setLinearGeometry parses the ends of a linear gradient into g, and reports whether they differ.
func (r *paintResolver) setLinearGeometry(g *gradient, chain templateChain, gs graphicsState) (hasExtent bool) {
	g.start = r.values.point(chain.attr("x1"), chain.attr("y1"), gs)
	end := r.values.point(chain.attr("x2").orDefault("100%"), chain.attr("y2"), gs)
	g.vector = end.sub(g.start)
	return g.vector.length() > 0
}

// setRadialGeometry parses the focal circle and the end circle of a radial gradient into g, and reports whether the
// end circle has a positive radius.
func (r *paintResolver) setRadialGeometry(g *gradient, chain templateChain, gs graphicsState) (hasExtent bool) {
	cx, cy := chain.attr("cx").orDefault("50%"), chain.attr("cy").orDefault("50%")
	g.start = r.values.point(chain.attr("fx").orDefault(cx.text), chain.attr("fy").orDefault(cy.text), gs)
	g.vector = r.values.point(cx, cy, gs).sub(g.start)
	endRadius := r.values.length(chain.attr("r").orDefault("50%"), gs, gs.diagonal())
	g.startRadius = max(0, r.values.length(chain.attr("fr"), gs, gs.diagonal()))
	g.radiusGrowth = endRadius - g.startRadius
	return endRadius > 0
}

// stops returns the stops of a gradient element. Each offset is raised, if necessary, to that of the stop before it.
func (r *paintResolver) stops(e *element) stopList {
	if stops, ok := r.stopsByGradient[e]; ok {
		return stops
	}
	var stops stopList
	offset := 0.0
	for _, child := range e.children {
		if child.name != "stop" {
			continue
		}
		offset = max(offset, r.values.fraction(child.attr("offset"), 0))
		c := r.values.colour(child.prop("stop-color").orDefault("black"), r.styles.documentStyleOf(child))
		c.a *= r.values.fraction(child.prop("stop-opacity"), 1)
		stops.all = append(stops.all, stop{offset: offset, colour: c})
		stops.usesCurrentColour = stops.usesCurrentColour || c.isCurrent
		if isAnimated(child) {
			r.diag.reportOmitted(animationFeature)
		}
	}
	r.stopsByGradient[e] = stops
	return stops
}

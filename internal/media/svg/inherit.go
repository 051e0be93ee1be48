package svg

import (
	"maps"
	"math"

	"github.com/srwiley/rasterx"
)

// defaultFontSize is CSS's "medium" font size, in pixels.
const defaultFontSize = 16

// fontSizes holds the font sizes that lengths can be relative to. A size is NaN if it is unknown, which matters only
// to a length that is relative to it.
type fontSizes struct {
	own  float64 // the element's, for em and ex
	root float64 // the outermost element's, for rem
}

var (
	defaultFontSizes = fontSizes{own: defaultFontSize, root: defaultFontSize}
	unknownFontSizes = fontSizes{own: math.NaN(), root: math.NaN()}
)

// within returns the font sizes inside an element, given those around it.
func (f fontSizes) within(e *element) fontSizes {
	switch text := e.props["font-size"]; text {
	case "", "inherit":
	case "medium":
		f.own = defaultFontSize
	default:
		size, ok := parseLength(text, f.own, f)
		if !ok {
			size = math.NaN()
		}
		f.own = size
	}
	if e.parent == nil {
		f.root = f.own
	}
	return f
}

// These are the values of attributes such as gradientUnits and clipPathUnits.
const (
	userSpaceOnUse    = "userSpaceOnUse"
	objectBoundingBox = "objectBoundingBox"
)

// A graphicsState is what an element inherits from the elements around it. It is passed by value down the tree.
type graphicsState struct {
	// style holds the inherited properties. The map is shared, so it must be copied before it is changed.
	style map[string]value
	// matrix is the current transformation matrix, from user space to canvas space.
	matrix matrix
	// viewport is the size, in user space, that percentages refer to.
	viewport  point
	fontSizes fontSizes
	// inClipPath is true inside a clipPath element, where only geometry matters.
	inClipPath bool
	// inMask is true inside a mask element.
	inMask bool
	// transparent is true inside an element whose opacity is zero.
	transparent bool
}

func initialGraphicsState() graphicsState {
	return graphicsState{style: map[string]value{}, matrix: rasterx.Identity, fontSizes: defaultFontSizes}
}

func (gs graphicsState) isVisible() bool {
	visibility := gs.style["visibility"].text
	return !gs.transparent && visibility != "hidden" && visibility != "collapse"
}

func (gs graphicsState) usesLinearRGB() bool {
	return gs.style["color-interpolation"].text == "linearrgb"
}

// diagonal returns the normalised diagonal of the viewport, which a percentage with no direction refers to.
func (gs graphicsState) diagonal() float64 { return gs.viewport.length() / math.Sqrt2 }

// withStyleOf returns the state with the inheritable properties of an element applied over it.
func (gs graphicsState) withStyleOf(e *element) graphicsState {
	isCopy := false
	for name, text := range e.props {
		keepsParentValue := text == "inherit" || (name == "color" && text == "currentcolor")
		if keepsParentValue || !isInherited(name) {
			continue
		}
		if !isCopy {
			gs.style = maps.Clone(gs.style)
			isCopy = true
		}
		gs.style[name] = value{name: name, text: text, source: e}
	}
	gs.fontSizes = gs.fontSizes.within(e)
	return gs
}

// withBoundingBoxUnits returns the state in which coordinates and percentages are fractions of a bounding box.
func (gs graphicsState) withBoundingBoxUnits(bounds box) graphicsState {
	gs.matrix = gs.matrix.Mult(bounds.fromUnitSquare())
	gs.viewport = pt(1, 1)
	return gs
}

// A styleCache caches the style that each element inherits from its ancestors in the document, and not from an element
// that refers to it.
type styleCache map[*element]graphicsState

// documentStyleOf returns the style that an element has from itself and from its ancestors in the document.
// Only the style and the font sizes of the result are meaningful.
func (c styleCache) documentStyleOf(e *element) graphicsState {
	if e == nil {
		return initialGraphicsState()
	}
	gs, ok := c[e]
	if !ok {
		gs = c.documentStyleOf(e.parent).withStyleOf(e)
		c[e] = gs
	}
	return gs
}

// referencedState returns the state inside a gradient, a clip path or a mask. Such an element takes its coordinate
// system from the element that refers to it, but inherits its style from its own ancestors.
func (c styleCache) referencedState(e *element, referrer graphicsState) graphicsState {
	own := c.documentStyleOf(e)
	referrer.style = own.style
	referrer.fontSizes = own.fontSizes
	return referrer
}

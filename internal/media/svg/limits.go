package svg

import "fmt"

// Parse refuses a file that exceeds one of these limits, so that Draw cannot fail and its work is bounded by the number
// of pixels that it is given.
const (
	maxBytes         = 8 << 20   // the size of the file after gunzipping, and also of all that its entities expand to
	maxEntities      = 64        // entity declarations
	maxElements      = 50_000    // elements in the file, and also once references are followed
	maxDepth         = 64        // levels of nesting in the file, and also once references are followed
	maxFilters       = 16        // filters on one element
	maxSegments      = 200_000   // path segments in all shapes
	maxOutlinePoints = 2_000_000 // points in the outlines of all shapes
	maxNumber        = 1e12      // the magnitude of any number or length
	maxShapeExtent   = 1e6       // how far a shape may reach from the origin, in multiples of the canvas's longer side
	minCanvasSide    = 1e-6      // the picture's width and height
)

// These limits apply to Draw.
const (
	// bandPixels is how many pixels Draw renders at a time, which bounds the memory of its layers.
	bandPixels = 1 << 19
	// maxFrameCoordinate bounds the rectangle that Draw accepts, which keeps its arithmetic finite.
	maxFrameCoordinate = 1e12
	// maxDetailPixels is the size of picture beyond which curves are not flattened any more finely.
	maxDetailPixels = 4096
)

// These costs are charged to the reading budget for work that takes time or memory however short its text is.
const (
	ruleCost          = 256 // for storing a CSS rule
	selectorByteCost  = 16  // for each byte of a selector
	declarationCost   = 32  // for storing a CSS declaration
	matchItemCost     = 8   // for each simple selector and declaration of a rule that is tried on an element
	gradientLinkCost  = 32  // for each gradient in a chain of templates
	stopCost          = 32  // for each stop of a gradient that Draw has to copy
	boundsSegmentCost = 8   // for each path segment that goes into a bounding box
)

// slowAreaWeight is how many times the area of a gradient or a layer is counted, because they are slow to draw.
const slowAreaWeight = 4

// maxZoom returns the scale beyond which the curves of a picture of the given size are not flattened any more finely.
// Parse counts the cost of each shape at this scale.
func maxZoom(size point) float64 { return maxDetailPixels / max(size.x, size.y) }

// A budget limits a cost that adds up over the whole picture.
type budget struct {
	remaining float64
	message   string // the error for exceeding the budget
	diag      *diagnostics
}

// spend takes an amount from the budget, and records an error at e if that exceeds the budget. It reports whether
// parsing may continue, which is false after an error of any kind.
func (b *budget) spend(e *element, amount float64) bool {
	b.remaining -= amount
	if b.remaining < 0 {
		b.diag.fail(e, b.message)
	}
	return !b.diag.hasFailed()
}

// A limiter bounds the work that one document can cause. It holds the budgets, and detects circular references.
type limiter struct {
	// elements counts each visit to an element.
	elements *budget
	// segments counts the path segments of all shapes.
	segments *budget
	// reading counts bytes of attributes and CSS, each time that they are read.
	reading *budget
	// outlining counts the points, dashes and edges of all shapes at maxZoom.
	outlining *budget
	// edgeHeight counts the vertical extent of all edges, in canvas heights, which bounds the rasteriser's work.
	edgeHeight *budget
	// area counts the bounds of all shapes and layers, in canvas areas.
	area *budget

	// entered holds the elements that are being built.
	entered map[*element]bool
	diag    *diagnostics
}

// newLimiter returns a limiter with full budgets, which records its errors in diag.
func newLimiter(diag *diagnostics) *limiter {
	newBudget := func(limit float64, message string) *budget {
		return &budget{remaining: limit, message: message, diag: diag}
	}
	return &limiter{
		elements:   newBudget(maxElements, "it has more than 50,000 elements once its references are followed"),
		segments:   newBudget(maxSegments, "it has more than 200,000 path segments"),
		reading:    newBudget(4*maxBytes, "it repeats too many styles and attributes"),
		outlining:  newBudget(maxOutlinePoints, "it has too many curves or dashes to draw"),
		edgeHeight: newBudget(20_000, "its outlines are too long to draw"),
		area:       newBudget(1000, "it has too many large shapes and layers to draw"),
		entered:    map[*element]bool{},
		diag:       diag,
	}
}

// enter charges for a visit to an element, and reports whether the element may be built. If it returns true, the caller
// must call leave when the element is finished.
func (l *limiter) enter(e *element) bool {
	switch {
	case l.entered[e]:
		l.diag.failCircular(e)
	case len(l.entered) >= maxDepth:
		l.diag.fail(e, fmt.Sprintf("it is nested more than %d deep once its references are followed", maxDepth))
	}
	if !l.elements.spend(e, 1) || !l.reading.spend(e, float64(e.readCost)) {
		return false
	}
	l.entered[e] = true
	return true
}

func (l *limiter) leave(e *element) { delete(l.entered, e) }

package svg

// Parse refuses a file that passes one of these limits, so that Draw cannot fail
// and its work is bounded by the number of pixels it is given.
const (
	maxBytes    = 8 << 20 // after unzipping, and again for what entities expand to
	maxEntities = 64
	maxElements = 50_000 // in the file, and again once references are followed
	maxDepth    = 64     // likewise
	maxSegments = 200_000
	maxTracing  = 2_000_000
	maxNumber   = 1e12
	maxReach    = 1e6 // how far a shape may reach, in picture sizes
	minSize     = 1e-6
)

// A budget is a limit on something that adds up over the whole picture.
type budget struct {
	left      float64
	complaint string
}

type budgets struct {
	elements, segments budget
	// reading counts bytes of attributes and CSS, each time they are looked at.
	reading budget
	// tracing counts the points, dashes and edges of all shapes at their finest.
	tracing budget
	// travel counts how far the edges go up and down, in picture heights.
	travel budget
	// area counts the bounds of all shapes and layers, in picture areas.
	area budget
}

// slowArea is how many times the area of a gradient or a layer is counted.
const slowArea = 4

func newBudgets() budgets {
	return budgets{
		elements: budget{maxElements, "it has more than 50,000 elements once its references are followed"},
		segments: budget{maxSegments, "it has more than 200,000 path segments"},
		reading:  budget{4 * maxBytes, "it repeats too many styles and attributes"},
		tracing:  budget{maxTracing, "it has too many curves or dashes to draw"},
		travel:   budget{20_000, "its outlines are too long to draw"},
		area:     budget{1000, "it has too many large shapes and layers to draw"},
	}
}

// spend takes from a budget, and reports whether building may go on.
func (b *builder) spend(e *element, from *budget, amount float64) bool {
	from.left -= amount
	if from.left < 0 {
		b.fail(e, from.complaint)
	}
	return b.err == nil
}

// spendArea counts the part of the bounds that is in the picture.
func (b *builder) spendArea(e *element, bounds box, weight float64) {
	if seen := bounds.intersect(b.page()); !seen.empty() {
		b.spend(e, &b.budgets.area, weight*seen.width()/b.size.x*seen.height()/b.size.y)
	}
}

const (
	// bandPixels is how much Draw does at a time, which bounds its layers' memory.
	bandPixels = 1 << 19
	// maxFrame keeps Draw's arithmetic finite.
	maxFrame = 1e12
)

// finestZoom is the scale beyond which curves are not divided more finely.
// Parse counts the cost of each shape at this scale.
func finestZoom(size point) float64 { return 4096 / max(size.x, size.y) }

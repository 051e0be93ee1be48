package svg

import "fmt"

// brokenShapeRemedy is the remedy for an error in the middle of a shape's coordinates.
const brokenShapeRemedy = "Correct the shape, or export the picture again."

// geometry returns the path that is equivalent to a shape element, in user space. It is empty if nothing is drawn.
func (b *shapeBuilder) geometry(e *element, gs graphicsState) path {
	pointAt := func(x, y string) point { return b.values.point(e.attr(x), e.attr(y), gs) }
	switch e.name {
	case "path":
		p, err := parsePathData(e.attrs["d"])
		if err != nil {
			b.diag.warn(e, err.Error()+", and is drawn only that far", brokenShapeRemedy)
		}
		return p
	case "rect":
		return roundedRectangle(b.values.rectangle(e, gs), b.radii(e, gs))
	case "circle":
		radius := b.values.length(e.attr("r"), gs, gs.diagonal())
		return ellipse(pointAt("cx", "cy"), pt(radius, radius))
	case "ellipse":
		return ellipse(pointAt("cx", "cy"), b.radii(e, gs))
	case "line":
		var p path
		p.moveTo(pointAt("x1", "y1"))
		p.lineTo(pointAt("x2", "y2"))
		return p
	default:
		return b.polyline(e)
	}
}

// radii parses rx and ry. If only one is given, it is used for both. If neither is given, both results are negative.
func (b *shapeBuilder) radii(e *element, gs graphicsState) point {
	radius := func(name string, percentBase float64) float64 {
		length, ok := b.values.optionalLength(e.attr(name), gs, percentBase)
		if !ok {
			return -1
		}
		return length
	}
	radii := pt(radius("rx", gs.viewport.x), radius("ry", gs.viewport.y))
	if radii.x < 0 {
		radii.x = radii.y
	}
	if radii.y < 0 {
		radii.y = radii.x
	}
	return radii
}

// polyline returns the path of a polyline or polygon element. It stops once the path is too long to be accepted.
func (b *shapeBuilder) polyline(e *element) path {
	var p path
	s := scanner{rest: e.attrs["points"]}
	for s.more() && len(p) <= maxSegments {
		p.lineTo(s.readPoint())
	}
	if s.failed {
		p = p[:len(p)-1]
		what := fmt.Sprintf("the points of the %s are broken, and it is drawn only that far", e.name)
		b.diag.warn(e, what, brokenShapeRemedy)
	}
	if len(p) == 0 {
		return nil
	}
	p[0].verb = verbMove
	if e.name == "polygon" {
		p.closeTo(p[0].to)
	}
	return p
}

// ellipse returns a path that starts on the right and goes clockwise, because SVG specifies that dashes do so.
func ellipse(centre, radii point) path {
	if radii.x <= 0 || radii.y <= 0 {
		return nil
	}
	var p path
	p.moveTo(centre.add(pt(radii.x, 0)))
	for _, offset := range []point{pt(0, radii.y), pt(-radii.x, 0), pt(0, -radii.y), pt(radii.x, 0)} {
		p.arcTo(arc{radii: radii, clockwise: true}, centre.add(offset))
	}
	p.closeTo(p[0].to)
	return p
}

// roundedRectangle returns the clockwise path of a rect element. Its corners are square unless both radii are positive.
func roundedRectangle(b box, radii point) path {
	if b.isEmpty() {
		return nil
	}
	corners := b.corners()
	if radii.x <= 0 || radii.y <= 0 {
		return quadrilateral(corners)
	}
	radii = pt(min(radii.x, b.width()/2), min(radii.y, b.height()/2))
	// along[i] is one radius in the direction of the side that follows corner i.
	along := [4]point{pt(radii.x, 0), pt(0, radii.y), pt(-radii.x, 0), pt(0, -radii.y)}
	var p path
	p.moveTo(b.min.add(along[0]))
	for side := range corners {
		next := (side + 1) % len(corners)
		p.lineTo(corners[next].sub(along[side]))
		p.arcTo(arc{radii: radii, clockwise: true}, corners[next].add(along[next]))
	}
	p.closeTo(p[0].to)
	return p
}

// quadrilateral returns the closed path through four corners.
func quadrilateral(corners [4]point) path {
	var p path
	p.moveTo(corners[0])
	for _, corner := range corners[1:] {
		p.lineTo(corner)
	}
	p.closeTo(corners[0])
	return p
}

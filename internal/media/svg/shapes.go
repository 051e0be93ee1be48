package svg

// geometry returns the path of a shape element.
func (b *builder) geometry(e *element, c context) (p path) {
	switch e.name {
	case "path":
		return b.pathData(e)
	case "rect":
		return roundedBox(b.region(e, c, "0", "0"), b.radii(e, c))
	case "circle":
		r := b.length(e.attr("r"), c, c.diagonal())
		return ellipse(b.position(e, c, "cx", "cy"), point{r, r})
	case "ellipse":
		return ellipse(b.position(e, c, "cx", "cy"), b.radii(e, c))
	case "line":
		p.moveTo(b.position(e, c, "x1", "y1"))
		p.lineTo(b.position(e, c, "x2", "y2"))
		return p
	}
	return b.polyline(e)
}

// radii reads rx and ry, either of which stands in for the other.
func (b *builder) radii(e *element, c context) point {
	read := func(name string, whole float64) float64 {
		if harmless(e.attrs[name]) {
			return -1
		}
		return b.length(e.attr(name), c, whole)
	}
	r := point{read("rx", c.viewport.x), read("ry", c.viewport.y)}
	if r.x < 0 {
		r.x = r.y
	}
	if r.y < 0 {
		r.y = r.x
	}
	return r
}

func (b *builder) polyline(e *element) (p path) {
	s := scanner{rest: e.attrs["points"]}
	for s.more() && len(p) <= maxSegments {
		p.lineTo(s.point())
	}
	if s.failed {
		b.reject(e.attr("points"), "a list of points")
	}
	if len(p) == 0 {
		return nil
	}
	p[0].verb = move
	if e.name == "polygon" {
		p.closeTo(p[0].to)
	}
	return p
}

// ellipse starts on the right and goes clockwise, which is where dashes start.
func ellipse(centre, r point) (p path) {
	if r.x <= 0 || r.y <= 0 {
		return nil
	}
	p.moveTo(centre.plus(point{r.x, 0}))
	for _, spoke := range []point{{0, r.y}, {-r.x, 0}, {0, -r.y}, {r.x, 0}} {
		p.arcTo(r, 0, false, true, centre.plus(spoke))
	}
	p.closeTo(p[0].to)
	return p
}

func roundedBox(b box, r point) (p path) {
	if b.empty() {
		return nil
	}
	corners := b.corners()
	if r.x <= 0 || r.y <= 0 {
		return polygon(corners)
	}
	r = point{min(r.x, b.width()/2), min(r.y, b.height()/2)}
	along := [4]point{{r.x, 0}, {0, r.y}, {-r.x, 0}, {0, -r.y}} // the side after each corner
	p.moveTo(b.min.plus(along[0]))
	for side := range corners {
		next := (side + 1) % 4
		p.lineTo(corners[next].minus(along[side]))
		p.arcTo(r, 0, false, true, corners[next].plus(along[next]))
	}
	p.closeTo(p[0].to)
	return p
}

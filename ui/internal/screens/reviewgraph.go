package screens

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"spellcast/internal/game/narrate"
	"spellcast/internal/solo/replay"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// A chanceGraph is a line graph of a wizard's chance of winning, turn by turn.
type chanceGraph struct {
	review *replay.Review
	// plot is the area in which the line is drawn.
	plot scene.Rect
	// The horizontal axis runs from the start of the set firstSet to the end of so many sets of gestures.
	firstSet, sets int
	// positions has the place on the screen of each of review.Points.
	positions []scene.Point
}

// buildGraph builds the graph of the review so far, with a numbered badge on each mistake.
func (d *Review) buildGraph(gui *widget.GUI, r scene.Rect) {
	title := r.CutTop(18).Add(0, -8)
	widget.DrawHeading(gui, title, "Chance of winning, by turn", 15)
	turnAxis := r.CutBottom(26)
	chanceAxis := r.CutLeft(34)

	graph := newChanceGraph(&d.Review, d.Sets, r.Inset(14, 4))
	graph.drawTurnLabels(gui, turnAxis)
	graph.drawShading(gui)
	graph.drawGrid(gui, chanceAxis)
	gui.Line(2.5, gui.Colours.Accent, graph.positions...)
	graph.drawMistakes(gui)
	if len(d.Points) > 0 {
		gui.AddZone(widget.Zone{
			ID:      widget.ID{Name: "graph"},
			Rect:    r,
			Click:   func() { d.Watch(d.Points[graph.nearestPoint(gui.Pointer())].Set, nil) },
			Tooltip: func() { graph.drawTooltip(gui) },
		})
	}
}

// newChanceGraph lays out the review of a duel that has the given number of sets of gestures.
func newChanceGraph(review *replay.Review, sets int, plot scene.Rect) *chanceGraph {
	graph := &chanceGraph{review: review, plot: plot, sets: max(1, sets)}
	if n := len(review.Points); n > 1 && review.Points[n-1].Final {
		// The duel may have gone on long after the wizard fell, so end the axis just after his last set.
		graph.sets = review.Points[n-2].Set + 1
	}
	if len(review.Points) > 0 {
		graph.firstSet = min(review.Points[0].Set, graph.sets-1)
	}
	for _, point := range review.Points {
		graph.positions = append(graph.positions, graph.position(point))
	}
	return graph
}

// position returns the place of a point on the screen.
func (g *chanceGraph) position(point replay.Point) scene.Point {
	x := g.plot.X + g.plot.W*float64(min(point.Set, g.sets)-g.firstSet)/float64(g.sets-g.firstSet)
	return scene.Point{X: x, Y: g.chanceY(point.Chance)}
}

// chanceY returns the Y coordinate of a chance from 0 to 1.
func (g *chanceGraph) chanceY(chance float64) float64 { return g.plot.Bottom() - g.plot.H*chance }

// drawTurnLabels labels the horizontal axis with the end of the duel, and with as many turns as have room.
func (g *chanceGraph) drawTurnLabels(gui *widget.GUI, axis scene.Rect) {
	const labelWidth = 30
	lastLabelX := math.Inf(-1)
	for i, point := range g.review.Points {
		x := g.positions[i].X
		hasRoom := x-lastLabelX >= labelWidth && g.plot.Right()-x >= labelWidth
		if !hasRoom && !point.Final {
			continue
		}
		label := strconv.Itoa(point.Turn.Turn)
		if point.Final {
			label = "end"
		}
		centre := scene.Point{X: x, Y: axis.Y + 13}
		gui.Text(centre.Around(labelWidth, 12), label, scene.Regular.At(11), gui.Colours.Quiet, widget.Centre)
		lastLabelX = x
	}
}

// drawShading fills the area between the line and the level of an even chance, in one colour above that level and
// another below. A scene has no polygons, so the area is drawn as narrow vertical strips.
func (g *chanceGraph) drawShading(gui *widget.GUI) {
	const stripWidth = 2
	evenY := g.chanceY(g.review.EvenChance)
	for i := 1; i < len(g.positions); i++ {
		from, to := g.positions[i-1], g.positions[i]
		for x := math.Ceil(from.X/stripWidth) * stripWidth; x < to.X; x += stripWidth {
			y := from.Towards(to, (x-from.X)/(to.X-from.X)).Y
			colour := gui.Colours.Good
			if y > evenY {
				colour = gui.Colours.Danger
			}
			strip := scene.Rect{X: x - stripWidth/2, Y: min(y, evenY), W: stripWidth + 1, H: math.Abs(y - evenY)}
			gui.Fill(strip, 0, scene.Mix(gui.Colours.Popup, colour, 0.22))
		}
	}
}

// drawGrid draws horizontal lines at 0%, 50% and 100%, and labels them on the vertical axis.
func (g *chanceGraph) drawGrid(gui *widget.GUI, axis scene.Rect) {
	for _, chance := range []float64{0, 0.5, 1} {
		y := g.chanceY(chance)
		gui.Fill(scene.Rect{X: g.plot.X, Y: math.Round(y), W: g.plot.W, H: 1}, 0, scene.Fade(gui.Colours.Outline, 0.6))
		label := scene.Rect{X: axis.X, Y: y - 6, W: axis.W, H: 12}
		gui.Text(label, formatPercent(chance), scene.Regular.At(11), gui.Colours.Quiet, widget.Right)
	}
}

// drawMistakes draws each mistake's badge on the line. A badge that would overlap an earlier one moves up or down,
// towards the middle of the graph, until it is clear.
func (g *chanceGraph) drawMistakes(gui *widget.GUI) {
	var placed []scene.Rect
	for i, mistake := range g.review.Mistakes {
		badge := g.position(mistake.Point).Square(badgeSide)
		for overlapsAny(badge, placed) {
			badge.Y += math.Copysign(4, mistake.Chance-0.5)
		}
		placed = append(placed, badge)
		drawMistakeBadge(gui, badge.Centre(), i)
	}
}

func overlapsAny(r scene.Rect, others []scene.Rect) bool {
	return slices.ContainsFunc(others, func(other scene.Rect) bool { return !r.Intersect(other).Empty() })
}

// nearestPoint returns the index of the point that is horizontally nearest to the pointer.
func (g *chanceGraph) nearestPoint(pointer scene.Point) int {
	nearest := 0
	for i, position := range g.positions {
		if math.Abs(position.X-pointer.X) < math.Abs(g.positions[nearest].X-pointer.X) {
			nearest = i
		}
	}
	return nearest
}

// drawTooltip rings the point that is nearest to the pointer, and gives its turn and its chance.
func (g *chanceGraph) drawTooltip(gui *widget.GUI) {
	i := g.nearestPoint(gui.Pointer())
	point := g.review.Points[i]
	text := "The end."
	if !point.Final {
		text = fmt.Sprintf("%s: %s.", narrate.TurnName(point.Turn), formatPercent(point.Chance))
	}
	text += gameui.ByDevice(gui, " Click to watch.", " Tap to watch.")
	gui.Shape(scene.Ring, g.positions[i].Square(26), gui.Colours.Text)
	widget.DrawTooltip(gui, g.positions[i].Square(20), widget.Plain(text))
}

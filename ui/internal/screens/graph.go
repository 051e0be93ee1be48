package screens

import (
	"fmt"
	"math"
	"strconv"

	"spellcast/internal/game/narrate"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// buildGraph draws the chance of winning, turn by turn, with the costliest marked.
func (d *Review) buildGraph(s *widget.GUI, r scene.Rect) {
	small := scene.Regular.At(11)
	s.Text(r.CutTop(18).Add(0, -8), "Chance of winning, by turn", scene.Regular.At(13), s.Colours.Quiet, widget.Left)
	axis, scale := r.CutBottom(26), r.CutLeft(34)
	plot, sets := r.Inset(14, 4), max(1, d.Sets)
	if n := len(d.Points); n > 1 && d.Points[n-1].Final { // it may have gone on long after he fell
		sets = d.Points[n-2].Set + 1
	}
	at := func(set int, chance float64) scene.Point {
		return scene.Point{X: plot.X + plot.W*float64(min(set, sets))/float64(sets), Y: plot.Bottom() - plot.H*chance}
	}

	points, labelled := make([]scene.Point, len(d.Points)), math.Inf(-1)
	for i, p := range d.Points {
		label := strconv.Itoa(p.Turn.Turn)
		if points[i] = at(p.Set, p.Chance); p.Final {
			label = "end"
		}
		if p.Final || points[i].X-labelled >= 30 && plot.Right()-points[i].X >= 30 {
			s.Text(scene.Point{X: points[i].X, Y: axis.Y + 13}.Around(30, 12), label, small, s.Colours.Quiet, widget.Centre)
			labelled = points[i].X
		}
	}
	shade(s, points, at(0, d.Even).Y)
	for _, chance := range []float64{0, 0.5, 1} {
		y := at(0, chance).Y
		s.Fill(scene.Rect{X: plot.X, Y: math.Round(y), W: plot.W, H: 1}, 0, scene.Fade(s.Colours.Outline, 0.6))
		s.Text(scene.Rect{X: scale.X, Y: y - 6, W: scale.W, H: 12}, fmt.Sprintf("%.0f%%", 100*chance), small, s.Colours.Quiet, widget.Right)
	}
	s.Line(2.5, s.Colours.Accent, points...)

	// Marks of turns that are close together stand aside, each above or below the one before.
	var marks []scene.Rect
	for i, slip := range d.Mistakes {
		mark := at(slip.Set, slip.Chance).Square(20)
		for j := 0; j < len(marks); j++ {
			if !mark.Intersect(marks[j]).Empty() {
				mark.Y, j = mark.Y+math.Copysign(4, slip.Chance-0.5), -1
			}
		}
		marks = append(marks, mark)
		numbered(s, mark.Centre(), i)
	}
	if len(points) > 0 {
		d.probe(s, r, points)
	}
}

// shade fills the room between a line and the level of an even chance, in narrow strips.
func shade(s *widget.GUI, points []scene.Point, level float64) {
	const strip = 2
	for i := 1; i < len(points); i++ {
		from, to := points[i-1], points[i]
		for x := math.Ceil(from.X/strip) * strip; x < to.X; x += strip {
			y, colour := from.Towards(to, (x-from.X)/(to.X-from.X)).Y, s.Colours.Good
			if y > level {
				colour = s.Colours.Danger
			}
			s.Fill(scene.Rect{X: x - strip/2, Y: min(y, level), W: strip + 1, H: math.Abs(y - level)}, 0, scene.Mix(s.Colours.Popup, colour, 0.22))
		}
	}
}

// probe lets the pointer read a turn off the graph, and a click watch it.
func (d *Review) probe(s *widget.GUI, r scene.Rect, points []scene.Point) {
	nearest := func() (best int) {
		for i, p := range points {
			if math.Abs(p.X-s.Pointer().X) < math.Abs(points[best].X-s.Pointer().X) {
				best = i
			}
		}
		return best
	}
	s.AddZone(widget.Zone{ID: widget.ID{Name: "graph"}, Rect: r, Click: func() { d.Watch(d.Points[nearest()].Set) }, Tooltip: func() {
		i := nearest()
		text := fmt.Sprintf("%s: %.0f%%. Click to watch.", narrate.TurnName(d.Points[i].Turn), 100*d.Points[i].Chance)
		if d.Points[i].Final {
			text = "The end. Click to watch."
		}
		s.Shape(scene.Ring, points[i].Square(26), s.Colours.Text)
		gameui.DrawPhraseTooltip(s, points[i].Square(20), narrate.Text(text))
	}})
}

package screens

// This file draws the player's rating, and its graph.

import (
	"fmt"
	"math"
	"slices"

	"spellcast/internal/bot"
	"spellcast/internal/game/narrate"
	"spellcast/internal/solo/profile"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// maxGraphedDuels is how many of the latest rated duels the graph shows.
const maxGraphedDuels = 200

// drawRating draws the rating as a heading, and under it the graph of its history.
func drawRating(gui *widget.GUI, area scene.Rect, rating *profile.Rating) {
	heading := area.CutTop(34)
	if len(rating.History) == 0 {
		widget.DrawHeading(gui, heading, "Rating", 16)
		drawCard(gui, area.Inset(0, 4))
		DrawPlaceholder(gui, area, "Finish a duel against one opponent to get a rating.")
		return
	}
	note := "after " + narrate.Count(rating.Duels, "rated duel")
	font := scene.Regular.At(13)
	gui.Text(heading.CutRight(gui.Width(note, font)+2), note, font, gui.Colours.Quiet, widget.Right)
	gui.Text(heading.CutRight(78), fmt.Sprint(rating.Value()), scene.Bold.At(24), gui.Colours.Text, widget.Centre)
	widget.DrawHeading(gui, heading, "Rating", 16)

	area = area.Inset(0, 4)
	drawCard(gui, area)
	area = area.Inset(14, 12)
	labels := area.CutRight(124)
	graph := newRatingGraph(rating, area)
	graph.drawOpponents(gui, labels)
	graph.drawLine(gui)
	gui.AddZone(widget.Zone{ID: widget.ID{Name: "rating"}, Rect: area, Tooltip: func() { graph.drawTooltip(gui) }})
}

// A ratingGraph is a line graph of a rating, duel by duel.
type ratingGraph struct {
	plot scene.Rect
	// duels holds the points. If it reaches back to the player's start, its first point has no opponent.
	duels []profile.RatedDuel
	// lowest and highest are the ratings at the bottom and at the top of the plot.
	lowest, highest int
}

func newRatingGraph(rating *profile.Rating, plot scene.Rect) *ratingGraph {
	const margin = 130 // It leaves room for an opponent above the line, and for one below.
	g := &ratingGraph{plot: plot, duels: rating.History[max(0, len(rating.History)-maxGraphedDuels):]}
	if len(g.duels) >= rating.Duels {
		g.duels = slices.Concat([]profile.RatedDuel{{Rating: profile.InitialRating}}, g.duels)
	}
	g.lowest, g.highest = rating.Value(), rating.Value()
	for _, rated := range g.duels {
		g.lowest = min(g.lowest, rated.Rating)
		g.highest = max(g.highest, rated.Rating)
	}
	g.lowest -= margin / 2
	g.highest += margin
	return g
}

func (g *ratingGraph) ratingY(rating int) float64 {
	return g.plot.Bottom() - g.plot.H*float64(rating-g.lowest)/float64(g.highest-g.lowest)
}

// step returns the horizontal distance from one point to the next.
func (g *ratingGraph) step() float64 { return g.plot.W / float64(max(1, len(g.duels)-1)) }

func (g *ratingGraph) position(i int) scene.Point {
	return scene.Point{X: g.plot.X + g.step()*float64(i), Y: g.ratingY(g.duels[i].Rating)}
}

// drawOpponents draws a level line at the rating of each opponent within the graph, and names as many as have room.
func (g *ratingGraph) drawOpponents(gui *widget.GUI, labels scene.Rect) {
	const labelHeight = 16
	previousY := math.Inf(1)
	for _, opponent := range bot.Opponents() {
		y := math.Round(g.ratingY(opponent.Rating))
		if opponent.Rating < g.lowest || opponent.Rating > g.highest || previousY-y < labelHeight {
			continue
		}
		previousY = y
		gui.Fill(scene.Rect{X: g.plot.X, Y: y, W: g.plot.W, H: 1}, 0, scene.Fade(gui.Colours.Outline, 0.45))
		label := scene.Rect{X: labels.X + 12, Y: y - labelHeight/2, W: labels.W - 4, H: labelHeight}
		text := fmt.Sprintf("%d %s", opponent.Rating, opponent.Name)
		gui.Text(label, text, scene.Regular.At(11), gui.Colours.Quiet, widget.Left)
	}
}

// drawLine draws the history, with a dot for each duel if the dots have room.
func (g *ratingGraph) drawLine(gui *widget.GUI) {
	const dotSide = 8
	var positions []scene.Point
	for i := range g.duels {
		positions = append(positions, g.position(i))
	}
	gui.Line(2.5, gui.Colours.Accent, positions...)
	if g.step() > 1.5*dotSide {
		for _, position := range positions {
			gui.Shape(scene.Disc, position.Square(dotSide), gui.Shades.AccentLight)
		}
	}
}

// drawTooltip rings the point that is nearest to the pointer, and describes its duel.
func (g *ratingGraph) drawTooltip(gui *widget.GUI) {
	i := int(math.Round((gui.Pointer().X - g.plot.X) / g.step()))
	i = max(0, min(i, len(g.duels)-1))
	gui.Shape(scene.Ring, g.position(i).Square(22), gui.Colours.Text)
	widget.DrawTooltip(gui, g.position(i).Square(20), widget.Plain(describeRatedDuel(g.duels[i])))
}

func describeRatedDuel(rated profile.RatedDuel) string {
	if rated.Opponent == "" {
		return fmt.Sprintf("Everyone starts at %d.", rated.Rating)
	}
	result := "a draw with"
	switch rated.Score {
	case 1:
		result = "a win against"
	case 0:
		result = "a loss to"
	}
	opponent := "a bot"
	if spec, err := bot.ParseLevel(rated.Opponent); err == nil {
		opponent = "the " + spec.Name
	}
	return fmt.Sprintf("%d, after %s %s on %s.", rated.Rating, result, opponent, formatDate(rated.Date))
}

func formatDate(date profile.Date) string { return date.Time().Format("2 Jan 2006") }

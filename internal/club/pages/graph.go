package pages

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"spellcast/internal/club/store"
	"spellcast/internal/game/narrate"
)

const (
	// maxGraphDuels is how many of a member's latest duels his graph shows.
	maxGraphDuels = 200
	// maxGraphDots is the most points that a graph marks with dots. A longer graph marks only its last point.
	maxGraphDots = 30
	// gridUnit is the least distance between two grid lines, in rating points.
	gridUnit = 25
	// gridBands is about how many bands the grid lines divide a graph into.
	gridBands = 3
)

// A graph shows a rating from duel to duel. Its coordinates are percentages, measured from the top left corner.
type graph struct {
	// Line holds the points in the form of an SVG polyline. It is empty if there is nothing to show.
	Line string
	Dots []graphDot
	Grid []gridLine
	// Duels counts the duels that are shown, as in "3 rated duels". From and To are when the first and the last ended.
	Duels    string
	From, To time.Time
	// First and Last are the ratings at the two ends.
	First, Last int
	// HasCorrection is true if the last step is no duel, but the points taken back from a voided one.
	HasCorrection bool
}

type graphDot struct {
	X, Y   float64
	Rating int
}

type gridLine struct {
	Y      float64
	Rating int
}

// newGraph returns the graph of a rating's history, which is given with the latest change first. The graph ends at the
// current rating, which differs from the result of the latest duel if an earlier duel has been voided since.
func newGraph(history []store.RatingPoint, current float64) graph {
	if len(history) == 0 {
		return graph{}
	}
	earliest := history[len(history)-1]
	ratings := []int{round(earliest.OldRating)}
	for _, point := range slices.Backward(history) {
		ratings = append(ratings, round(point.NewRating))
	}
	hasCorrection := ratings[len(ratings)-1] != round(current)
	if hasCorrection {
		ratings = append(ratings, round(current))
	}
	g := graph{
		Duels:         narrate.Count(len(history), "rated duel"),
		From:          earliest.Time,
		To:            history[0].Time,
		First:         ratings[0],
		Last:          round(current),
		HasCorrection: hasCorrection,
	}

	bottom, top, step := gridFor(slices.Min(ratings), slices.Max(ratings))
	for rating := bottom; rating <= top; rating += step {
		g.Grid = append(g.Grid, gridLine{Y: percentage(top-rating, top-bottom), Rating: rating})
	}
	var points []string
	for i, rating := range ratings {
		dot := graphDot{X: percentage(i, len(ratings)-1), Y: percentage(top-rating, top-bottom), Rating: rating}
		points = append(points, fmt.Sprintf("%g,%g", dot.X, dot.Y))
		if len(ratings) <= maxGraphDots || i == len(ratings)-1 {
			g.Dots = append(g.Dots, dot)
		}
	}
	g.Line = strings.Join(points, " ")
	return g
}

// gridFor returns the lowest and the highest grid line for a range of ratings, and the distance between two lines.
func gridFor(lowest, highest int) (bottom, top, step int) {
	step = gridUnit
	for step*gridBands < highest-lowest {
		step *= 2
	}
	bottom = step * int(math.Floor(float64(lowest)/float64(step)))
	top = step * int(math.Ceil(float64(highest)/float64(step)))
	return bottom, max(top, bottom+step), step
}

// percentage returns a part of a whole in percent, to one decimal place.
func percentage(part, whole int) float64 { return math.Round(1000*float64(part)/float64(whole)) / 10 }

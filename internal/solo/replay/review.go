package replay

import (
	"cmp"
	"context"
	"slices"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
)

const (
	// positionsPerSet is how many positions the search examines for each set of gestures.
	positionsPerSet = 15_000
	// maxTotalPositions limits the search over a whole duel. A long duel gets fewer positions for each set.
	maxTotalPositions = 1_500_000
	// minMistakeCost is the least cost that counts as a mistake. Anything less is within the search's margin of error.
	minMistakeCost = 0.03
	maxMistakes    = 3
)

// A Review is the archmage's analysis of one wizard's play. At each turn it uses only what that wizard knew.
type Review struct {
	// Points has a point for each set of gestures while the wizard was in the duel, and then one for the result if
	// the duel is over.
	Points []Point
	// EvenChance is the chance that the wizard's team would have among equal players: its share of all the wizards.
	EvenChance float64
	// Mistakes holds the wizard's costliest moves, the worst first.
	Mistakes []Mistake
}

// A Point gives the wizard's chance of winning at the start of a set of gestures.
type Point struct {
	// Set counts the sets of gestures before this point.
	Set  int
	Turn duel.TurnBegan
	// Chance runs from 0 to 1.
	Chance float64
	// Final marks the point that gives the result: 1 for a win, 0.5 for a draw and 0 for a loss.
	Final bool
}

// A Mistake is a move for which the search found a clearly better alternative.
type Mistake struct {
	Point
	// Cost is how much of the chance of winning the move gave away.
	Cost         float64
	Made, Better ExplainedMove
}

// A ExplainedMove is a set of gestures, with a phrase that says what they are good for.
type ExplainedMove struct {
	Gestures duel.Gestures
	Reason   narrate.Phrase
}

// Review analyses the play of a wizard, who must be one of [Duel.Viewers]. After each set of gestures it calls
// progress with the review so far, without its Mistakes, and the fraction of the work that is done.
func (d *Duel) Review(ctx context.Context, wizard duel.ID, progress func(Review, float64)) (Review, error) {
	return d.review(ctx, wizard, positionsPerSet, progress)
}

// review is Review with a search of at most that many positions for each set of gestures.
func (d *Duel) review(
	ctx context.Context, wizard duel.ID, positions int, progress func(Review, float64),
) (Review, error) {
	frames := d.Frames(wizard)
	lastFrame := len(frames) - 1
	positions = min(positions, maxTotalPositions/len(frames))
	review := Review{EvenChance: d.teamShare(wizard)}
	view := &duel.View{}
	for set, frame := range frames {
		applyFrame(view, frame)
		if view.Over || view.Being(wizard).State != duel.Alive || set == lastFrame {
			continue
		}
		if err := review.addSet(ctx, view, set, findPlayedMove(view, frames[set+1:]), positions); err != nil {
			return Review{}, err
		}
		soFar := Review{Points: slices.Clip(review.Points), EvenChance: review.EvenChance}
		progress(soFar, float64(set+1)/float64(len(frames)))
	}
	if view.Over {
		final := Point{Set: lastFrame, Turn: view.Now(), Chance: finalChance(view), Final: true}
		review.Points = append(review.Points, final)
	}
	return review, nil
}

// teamShare returns the fraction of the duel's wizards who are on a wizard's team, counting that wizard.
func (d *Duel) teamShare(wizard duel.ID) float64 {
	seats := d.Header.Seats
	share := 0.0
	for i, seat := range seats {
		if duel.ID(i+1) == wizard || (seat.Team != 0 && seat.Team == seats[wizard-1].Team) {
			share += 1 / float64(len(seats))
		}
	}
	return share
}

// addSet searches the position in the view, and adds its point to the review. If the move that the viewer played
// there was costly, it adds that as a mistake.
func (r *Review) addSet(ctx context.Context, view *duel.View, set int, played playedMove, positions int) error {
	assessment, err := bot.Assess(ctx, view, positions, played.picked, played.cast)
	if err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	point := Point{Set: set, Turn: view.Now(), Chance: assessment.Chance}
	r.Points = append(r.Points, point)
	if played.canJudge && assessment.Cost >= minMistakeCost {
		r.addMistake(Mistake{
			Point:  point,
			Cost:   assessment.Cost,
			Made:   describeMove(view, played.picked, played.cast),
			Better: describeMove(view, assessment.Better.Gestures, assessment.Better.Spells),
		})
	}
	return nil
}

// addMistake adds a mistake, and keeps only the costliest maxMistakes.
func (r *Review) addMistake(mistake Mistake) {
	r.Mistakes = append(r.Mistakes, mistake)
	slices.SortStableFunc(r.Mistakes, func(a, b Mistake) int { return cmp.Compare(b.Cost, a.Cost) })
	r.Mistakes = r.Mistakes[:min(len(r.Mistakes), maxMistakes)]
}

// finalChance returns the result of a finished duel as the viewer's chance of winning.
func finalChance(view *duel.View) float64 {
	switch {
	case slices.Contains(view.Winners, view.You):
		return 1
	case len(view.Winners) == 0:
		return 0.5
	default:
		return 0
	}
}

// describeMove returns the move that results if the viewer picks those gestures, once any mind spell has altered them.
func describeMove(view *duel.View, picked duel.Gestures, cast []spells.AimedSpell) ExplainedMove {
	made, _ := hands.StateOf(view, view.You).Next().Apply(picked)
	return ExplainedMove{Gestures: made, Reason: narrate.Narrator{View: view}.ExplainMove(made, cast)}
}

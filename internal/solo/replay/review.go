package replay

import (
	"cmp"
	"context"
	"slices"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/bot/advice"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
)

const (
	// PositionsPerSet is how many positions the search examines for each set of gestures.
	PositionsPerSet = bot.ReviewPositions
	// maxTotalPositions limits the search over a whole duel. A long duel gets fewer positions for each set.
	maxTotalPositions = 1_500_000
	// orderSearchDivisor says how much smaller the two searches are that weigh a set's orders to monsters.
	orderSearchDivisor = 4
	maxMistakes        = 3
)

// A Review is the archmage's analysis of one wizard's play. At each turn it uses only what that wizard knew.
type Review struct {
	// Verdict says what decided the duel: the killing blow, the damage by its source, and then the turning point.
	Verdict []narrate.Phrase
	// Points has a point for each set of gestures while the wizard was in the duel, and then one for the result if
	// the duel is over or his whole team is out of it.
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

// A Mistake is a decision for which the search found a clearly better alternative.
type Mistake struct {
	Point
	// Cost is how much of the chance of winning the decision gave away.
	Cost float64
	// IsAboutOrders says that the decision was the orders to monsters, and not the gestures and spells.
	IsAboutOrders bool
	Made, Better  ExplainedMove
}

// An ExplainedMove is a decision, with sentences that say what it is good for.
type ExplainedMove struct {
	// Gestures is unset for orders.
	Gestures duel.Gestures
	Reason   narrate.Phrase
}

// Review analyses the play of a wizard, who must be one of [Duel.Viewers]. After each set of gestures it calls
// progress with the review so far, without its Mistakes or its turning point, and the fraction of the work that is
// done. It leaves out the sets that the duel inherited, which were not played in it.
func (d *Duel) Review(ctx context.Context, wizard duel.ID, progress func(Review, float64)) (Review, error) {
	return d.review(ctx, wizard, PositionsPerSet, progress)
}

// review is Review with a search of at most that many positions for each set of gestures.
func (d *Duel) review(
	ctx context.Context, wizard duel.ID, positions int, progress func(Review, float64),
) (Review, error) {
	frames := d.Frames(wizard)
	lastFrame := len(frames) - 1
	positions = min(positions, maxTotalPositions/len(frames))
	review := Review{Verdict: describeOutcome(frames), EvenChance: d.teamShare(wizard)}
	answers := d.answersOf(wizard)
	view := &duel.View{}
	for set, frame := range frames {
		applyFrame(view, frame)
		if set < d.Header.Inherited || view.Over || view.Being(wizard).State != duel.Alive || set == lastFrame {
			continue
		}
		played := playedSet{number: set, view: view, frames: frames[set+1:], answers: answers}
		if err := review.addSet(ctx, played, positions); err != nil {
			return Review{}, err
		}
		soFar := Review{Verdict: review.Verdict, Points: slices.Clip(review.Points), EvenChance: review.EvenChance}
		progress(soFar, float64(set+1)/float64(len(frames)))
	}
	if view.Over || !hasLivingAlly(view) {
		final := Point{Set: lastFrame, Turn: view.Now(), Final: true}
		if view.Over {
			final.Chance = advice.FinalChance(view)
		}
		review.Points = append(review.Points, final)
	}
	if turningPoint := describeTurningPoint(review.Points); turningPoint != nil {
		review.Verdict = append(slices.Clip(review.Verdict), turningPoint)
	}
	return review, nil
}

// hasLivingAlly reports whether the viewer or any of his team-mates is still in the duel.
func hasLivingAlly(view *duel.View) bool {
	return slices.ContainsFunc(view.Wizards(), func(wizard duel.Being) bool {
		return wizard.State == duel.Alive && spells.AreAllies(spells.RosterOf(view), view.You, wizard.ID)
	})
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

// A playedSet is one set of gestures, with all that shows what the viewer played in it.
type playedSet struct {
	// number counts the sets before this one.
	number int
	// view is at the beginning of the set.
	view *duel.View
	// frames holds the set's own frame, and then the rest of the duel.
	frames [][]duel.Event
	// answers holds all the viewer's answers in the duel.
	answers []duel.Answer
}

// move returns the viewer's move in the set.
func (s playedSet) move() playedMove {
	if rulesets.Of(s.view).TakesOrders() {
		return findOrderedMove(s.view, s.answers, s.frames[0])
	}
	return findPlayedMove(s.view, s.frames)
}

// judgeVictims weighs the victims that the viewer gave his monsters in the set, in which he played that move.
func (s playedSet) judgeVictims(ctx context.Context, played playedMove, positions int) (*advice.Mistake, error) {
	if played.hasRealOrders {
		return advice.JudgeVictims(ctx, s.view, positions, played.Move)
	}
	if rulesets.Of(s.view).TakesOrders() {
		return nil, nil // The events do not show the orders that lapsed.
	}
	atAttacks, orders := findOrders(s.view, s.frames[0])
	if len(orders) == 0 {
		return nil, nil
	}
	return advice.JudgeAttacks(ctx, atAttacks, positions, orders)
}

// addSet adds the point and any mistakes of one set of gestures.
func (r *Review) addSet(ctx context.Context, set playedSet, positions int) error {
	played := set.move()
	chance, mistake, err := advice.JudgeMove(ctx, set.view, positions, played.Move)
	if err != nil {
		return err
	}
	point := Point{Set: set.number, Turn: set.view.Now(), Chance: chance}
	r.Points = append(r.Points, point)
	if played.canJudge && mistake != nil {
		made, better := describeMove(set.view, mistake.Made), describeMove(set.view, mistake.Better)
		r.addMistake(Mistake{Point: point, Cost: mistake.Cost, Made: made, Better: better})
	}

	mistake, err = set.judgeVictims(ctx, played, max(1, positions/orderSearchDivisor))
	if err != nil {
		return err
	}
	if mistake != nil {
		if played.hasRealOrders { // The cost supposes an idle enemy, against whom the chance would be greater.
			mistake.Cost = min(mistake.Cost, chance)
		}
		made := ExplainedMove{Reason: mistake.Made.Reason.Phrase()}
		better := ExplainedMove{Reason: mistake.Better.Reason.Phrase()}
		r.addMistake(Mistake{Point: point, Cost: mistake.Cost, IsAboutOrders: true, Made: made, Better: better})
	}
	return ctx.Err()
}

// addMistake adds a mistake, and keeps only the costliest maxMistakes.
func (r *Review) addMistake(mistake Mistake) {
	r.Mistakes = append(r.Mistakes, mistake)
	slices.SortStableFunc(r.Mistakes, func(a, b Mistake) int { return cmp.Compare(b.Cost, a.Cost) })
	r.Mistakes = r.Mistakes[:min(len(r.Mistakes), maxMistakes)]
}

// describeMove returns a move with the gestures that the viewer makes, once any mind spell has altered his picks.
func describeMove(view *duel.View, move advice.ExplainedMove) ExplainedMove {
	made, _ := rulesets.HandState(view, view.You).Next().Apply(move.Gestures)
	return ExplainedMove{Gestures: made, Reason: move.Reason.Phrase()}
}

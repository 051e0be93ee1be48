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
	// Each set of gestures gets mostPositions, unless the duel is so long that they would come to over allPositions.
	mostPositions, allPositions = 15_000, 1_500_000
	// A turn that costs less than leastCost is within the search's own doubt.
	leastCost = 0.03
	mostSlips = 3
)

// A Review is what the archmage makes of one wizard's duel, knowing at each turn only what he did.
type Review struct {
	// Points has one for each set of gestures for as long as he stood, and then the result if there is one.
	Points []Point
	// Even is his team's share of the wizards, and so its chance among equals.
	Even float64
	// Mistakes are his costliest turns, the worst first.
	Mistakes []Mistake
}

// A Point is his chance of winning, from 0 to 1, as a turn began.
type Point struct {
	// Set counts the sets of gestures before it.
	Set    int
	Turn   duel.TurnBegan
	Chance float64
	// Final marks the result.
	Final bool
}

// A Mistake is a move that another would have bettered.
type Mistake struct {
	Point
	// Cost is the chance of winning that was given away.
	Cost         float64
	Made, Better Move
}

// A Move is a set of gestures, and what it is good for.
type Move struct {
	Gestures duel.Gestures
	Reason   narrate.Phrase
}

// Review goes through the duel for one of its [Duel.Viewers], and calls progress after each set with the share that is done.
func (d *Duel) Review(ctx context.Context, wizard duel.ID, progress func(Review, float64)) (Review, error) {
	return d.review(ctx, wizard, mostPositions, progress)
}

func (d *Duel) review(ctx context.Context, wizard duel.ID, positions int, progress func(Review, float64)) (review Review, err error) {
	frames := d.Frames(wizard)
	for i, seat := range d.Header.Seats {
		if duel.ID(i+1) == wizard || seat.Team != 0 && seat.Team == d.Header.Seats[wizard-1].Team {
			review.Even += 1 / float64(len(d.Header.Seats))
		}
	}
	var view duel.View
	for set, frame := range frames {
		for _, event := range frame {
			_ = view.Apply(event) // a frame's events make sense
		}
		if view.Over || view.Being(wizard).State != duel.Alive || set == len(frames)-1 {
			continue
		}
		picked, shots, judged := moveIn(&view, frames[set+1:])
		a, err := bot.Assess(ctx, &view, min(positions, allPositions/len(frames)), picked, shots)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return Review{}, err
		}
		point := Point{Set: set, Turn: view.Now(), Chance: a.Chance}
		review.Points = append(review.Points, point)
		if judged && a.Cost >= leastCost {
			review.add(Mistake{point, a.Cost, describe(&view, picked, shots), describe(&view, a.Better.Gestures, a.Better.Spells)})
		}
		progress(Review{Points: slices.Clip(review.Points), Even: review.Even}, float64(set+1)/float64(len(frames)))
	}
	if view.Over {
		review.Points = append(review.Points, Point{Set: len(frames) - 1, Turn: view.Now(), Chance: result(&view), Final: true})
	}
	return review, nil
}

func (r *Review) add(slip Mistake) {
	r.Mistakes = append(r.Mistakes, slip)
	slices.SortStableFunc(r.Mistakes, func(a, b Mistake) int { return cmp.Compare(b.Cost, a.Cost) })
	r.Mistakes = r.Mistakes[:min(len(r.Mistakes), mostSlips)]
}

func result(v *duel.View) float64 {
	switch {
	case slices.Contains(v.Winners, v.You):
		return 1
	case len(v.Winners) == 0:
		return 0.5
	default:
		return 0
	}
}

func describe(v *duel.View, picked duel.Gestures, shots []spells.AimedSpell) Move {
	made, _ := hands.StateOf(v, v.You).Next().Apply(picked)
	return Move{made, narrate.Narrator{View: v}.Reason(made, shots)}
}

// moveIn reads from the frames that follow what the viewer did in his current set of gestures. It is not to
// be judged if he had no say, if he had forfeited, or if Confusion has wiped out what he picked.
func moveIn(v *duel.View, later [][]duel.Event) (picked duel.Gestures, shots []spells.AimedSpell, judged bool) {
	binding, haste, forfeited := hands.StateOf(v, v.You).Next(), v.Now().Phase == duel.HasteTurn, false
	events := later[0]
	if haste && len(later) > 1 {
		events = slices.Concat(events, later[1]) // its spells are held until then
	}
	for i, event := range events {
		switch e := event.(type) {
		case duel.Gestured:
			if e.Wizard == v.You && i < len(later[0]) {
				picked, judged = e.Gestures, binding.Spell != duel.Confusion
			}
		case duel.Cast:
			if e.Caster == v.You && e.Held == haste && e.Released == (e.Hand == duel.NoHand) {
				shots = append(shots, spells.AimedSpell{Spell: e.Spell, Hand: e.Hand, Subject: e.Subject})
			}
		case duel.Forfeited:
			forfeited = forfeited || e.Wizard == v.You
		}
	}
	if binding.Spell == duel.CharmPerson {
		picked = picked.With(binding.Hand, duel.Nothing)
	}
	if !judged || picked.Left == duel.Unseen || picked.Right == duel.Unseen {
		return duel.Gestures{}, nil, false
	}
	return picked, shots, !forfeited
}

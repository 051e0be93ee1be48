package replay

import (
	"context"

	"spellcast/duel"
	"spellcast/internal/bot/advice"
)

// QuickReview is Review with so small a search that a test can afford many reviews.
func (d *Duel) QuickReview(ctx context.Context, wizard duel.ID) (Review, error) {
	const positions = 200
	return d.review(ctx, wizard, positions, func(Review, float64) {})
}

// PlayedMoves returns the moves that a review of a wizard judges, by the number of their sets of gestures.
func (d *Duel) PlayedMoves(wizard duel.ID) map[int]advice.Move {
	moves := map[int]advice.Move{}
	frames, view := d.Frames(wizard), &duel.View{}
	for number, frame := range frames[:len(frames)-1] {
		applyFrame(view, frame)
		set := playedSet{view: view, frames: frames[number+1:], answers: d.answersOf(wizard)}
		if played := set.move(); played.canJudge {
			moves[number] = played.Move
		}
	}
	return moves
}

// Summary sums up the whole record, where [Summarise] would skim it.
func (d *Duel) Summary(playerName string) Summary { return d.summary("", playerName) }

package app

import (
	"context"

	"spellcast/duel"
	"spellcast/internal/bot/advice"
	"spellcast/ui/internal/board"
	"spellcast/ui/internal/plan"
)

// maxSuggestions is the most moves that a hint shows.
const maxSuggestions = 4

// requestHint has the archmage answer the player's question in the background, and passes its moves to show.
// Nothing else may use the view.
func requestHint(s *services, view *duel.View, q duel.Question, show func([]board.Suggestion)) {
	s.tasks.start(func() callback {
		found, err := findSuggestions(s.tasks.ctx, view, q)
		var suggestions []board.Suggestion
		for _, suggestion := range found[:min(len(found), maxSuggestions)] {
			suggestions = append(suggestions, board.Suggestion{
				Suggested: toSuggested(suggestion.Move),
				Share:     suggestion.Share,
				Reason:    suggestion.Reason.Phrase(),
			})
		}
		return func() {
			show(suggestions)
			if err != nil {
				s.nav.toastError(err)
			}
		}
	})
}

// toSuggested converts a move of a hint to the form that a plan adopts.
func toSuggested(move advice.Move) plan.Suggested {
	return plan.Suggested{
		Gestures:  move.Gestures,
		Spells:    move.Spells,
		Charmed:   move.Charmed,
		Victims:   move.Victims,
		BoundHand: move.BoundHand,
		Orders:    move.Orders,
	}
}

// findSuggestions returns the archmage's answers to a question.
func findSuggestions(ctx context.Context, view *duel.View, q duel.Question) ([]advice.Suggestion, error) {
	if _, asksGestures := q.Ask.(duel.AskGestures); asksGestures {
		return advice.Hint(ctx, view, 0)
	}
	suggestion, err := advice.HintInMidTurn(ctx, view, q)
	if err != nil {
		return nil, err
	}
	return []advice.Suggestion{suggestion}, nil
}

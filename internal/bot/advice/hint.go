package advice

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/bot/search"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/threats"
)

const (
	// minSuggestions is how many moves a hint should have. To make up that number, it includes moves that the archmage
	// would not play.
	minSuggestions = 2
	// maxAlternativeCost is the most of the chance of winning that such a move may give away.
	maxAlternativeCost = 0.03
)

// A Suggestion is one of the moves that the archmage would make in the viewer's place.
type Suggestion struct {
	Move
	// Share is how often the archmage would make the move, from 0 to 1. It is not a chance of success.
	Share  float64
	Reason Reason
}

// Hint returns the archmage's moves for the viewer's coming set of gestures, the commonest first. Their shares add up
// to 1. It searches as [bot.Advise] does.
func Hint(ctx context.Context, view *duel.View, positions int) (suggestions []Suggestion, err error) {
	defer recoverAsError(&err)
	searched, err := bot.Advise(ctx, view, positions)
	if err != nil {
		return nil, err
	}
	x := newExplainer(view, false)
	// When an enemy nears a spell that kills, even a move that is nearly as good on average can be a fatal gamble.
	isPerilous := slices.ContainsFunc(x.pursuits, func(p pursuit) bool { return threats.Kills(p.Spell) })
	for _, rated := range searched.Moves {
		isNearlyAsGood := rated.Chance >= searched.Moves[0].Chance-maxAlternativeCost
		if rated.Share == 0 && (len(suggestions) >= minSuggestions || !isNearlyAsGood || isPerilous) {
			break
		}
		move := x.completeMove(ctx, rated)
		suggestion := Suggestion{Move: move, Share: rated.Share, Reason: x.explain(move, Move{})}
		at := slices.IndexFunc(suggestions, func(s Suggestion) bool { return x.areAlike(s, suggestion) })
		if at < 0 {
			suggestions = append(suggestions, suggestion)
		} else {
			suggestions[at].Share += rated.Share
		}
	}
	slices.SortStableFunc(suggestions, func(a, b Suggestion) int { return cmp.Compare(b.Share, a.Share) })
	return suggestions, nil
}

// recoverAsError, when deferred, turns a panic into an error. A server can describe a position that the rules never
// reach, and that must not crash the window.
func recoverAsError(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("there is no advice for this position: %v", cause)
	}
}

// completeMove adds to a move of the search the gestures of charmed hands, and the victims that the archmage would pick
// if nobody else cast anything. A move with orders has all that already.
func (x *explainer) completeMove(ctx context.Context, rated search.RatedMove) Move {
	if rated.Orders != nil {
		return searchedMove(x.view, rated)
	}
	you := x.view.You
	move := Move{Gestures: rated.Gestures, Spells: rated.Spells, Charmed: map[duel.ID]duel.Gesture{}}
	for _, ask := range charmQuestions(x.view) {
		move.Charmed[ask.Subject] = rated.CharmedGesture()
		if spells.AreAllies(spells.RosterOf(x.view), you, ask.Subject) {
			move.Charmed[ask.Subject] = quickAnswer(ctx, x.view, duel.Question{Ask: ask}).Gesture
		}
	}
	if x.view.Now().Phase == duel.HasteTurn {
		return move // Monsters are ordered in the normal turn.
	}
	soFar, question := x.lineFor(move).playUntilOrders()
	if question != nil {
		orders := ordersIn(*question, quickAnswer(ctx, soFar.view(), *question))
		// An order cannot be planned for a monster that is not the viewer's yet, or against one that has yet to appear.
		move.Victims = slices.DeleteFunc(orders, func(order duel.PlannedVictim) bool {
			monster := x.view.Being(order.Monster)
			return monster == nil || monster.Master != you || monster.State != duel.Alive ||
				x.view.Being(order.Victim) == nil
		})
	}
	return move
}

// searchedMove returns as much of a move as the search has decided.
func searchedMove(view *duel.View, rated search.RatedMove) Move {
	return Move{Gestures: rated.Gestures, Spells: rated.Spells, Orders: withOwnBindings(view, rated.Orders)}
}

// charmQuestions returns a question for each hand whose gesture the viewer picks by Charm Person in the coming set.
func charmQuestions(view *duel.View) []duel.AskCharmedGesture {
	game := quietLine(view, false).newGame()
	var asks []duel.AskCharmedGesture
	for _, prompt := range game.OpenPrompts() {
		if !prompt.IsForGestures() || prompt.Wizard != view.You {
			continue
		}
		// The referee has to guess who cast a charm, but the real charmer has been told the hand.
		ask, isCharm := game.Question(prompt).Ask.(duel.AskCharmedGesture)
		if isCharm && rulesets.HandState(view, ask.Subject).Next().Hand != duel.NoHand {
			asks = append(asks, ask)
		}
	}
	return asks
}

// quickAnswer returns the archmage's answer to a question that it settles by rule of thumb, and not by searching.
func quickAnswer(ctx context.Context, view *duel.View, q duel.Question) duel.Answer {
	player := search.Player{Options: search.Options{Positions: 1}}
	return player.Answer(ctx, view, q)
}

// ordersIn returns the orders that an answer gives, if its question is for victims.
func ordersIn(q duel.Question, answer duel.Answer) []duel.PlannedVictim {
	ask, _ := q.Ask.(duel.AskVictims)
	orders := make([]duel.PlannedVictim, len(ask.Orders))
	for i, order := range ask.Orders {
		orders[i] = duel.PlannedVictim{Monster: order.Monster, Victim: answer.Targets[i]}
	}
	return orders
}

// areAlike reports whether two suggestions are one move to a player. They are if they pick the same two gestures,
// with either hand, and either read the same or leave the same spells cast and begun.
func (x *explainer) areAlike(a, b Suggestion) bool {
	if !isSameOrMirrored(a.Gestures, b.Gestures) {
		return false
	}
	if a.Reason.Phrase().String() == b.Reason.Phrase().String() {
		return true
	}
	own, matcher := x.quiet.Secrets[x.view.You-1], rulesets.Of(x.view).Matcher()
	afterA, _ := matcher.After(own.Prefixes, a.Gestures, own.SpentLightning)
	afterB, _ := matcher.After(own.Prefixes, b.Gestures, own.SpentLightning)
	isMirrored := afterA.Left == afterB.Right && afterA.Right == afterB.Left
	return (afterA == afterB || isMirrored) &&
		maps.Equal(countCasts(a.Spells), countCasts(b.Spells)) &&
		maps.Equal(a.Charmed, b.Charmed) &&
		haveSameEffect(a.Orders, b.Orders)
}

func isSameOrMirrored(a, b duel.Gestures) bool {
	return a == b || a == duel.Gestures{Left: b.Right, Right: b.Left}
}

// countCasts counts how often each spell is cast at each subject, by whichever hand.
func countCasts(casts []spells.AimedSpell) map[spells.AimedSpell]int {
	counts := map[spells.AimedSpell]int{}
	for _, aimed := range casts {
		counts[spells.AimedSpell{Spell: aimed.Spell, Subject: aimed.Subject, SubjectHand: aimed.SubjectHand}]++
	}
	return counts
}

// Package referee plays whole duels, for the tests of packages that build on the rules.
package referee

import (
	"spellcast/duel"
	"spellcast/internal/game/rules"
)

// TB is the part of [testing.TB] that [Play] needs, so that programs other than tests can call it.
// Fatal and Fatalf must not return.
type TB interface {
	Helper()
	Fatal(args ...any)
	Fatalf(format string, args ...any)
}

// An Answerer answers one wizard's questions, given that wizard's view.
type Answerer interface {
	Answer(*duel.View, duel.Question) duel.Answer
}

// Play referees a whole duel, and returns each wizard's final view. An illegal answer is fatal.
// Unless watch is nil, it is called with each view and event just before the event is applied to the view.
func Play(tb TB, setup rules.Setup, players []Answerer, watch func(*duel.View, duel.Event)) []duel.View {
	tb.Helper()
	views, _ := play(tb, setup, players, watch)
	return views
}

// play is like [Play], but also returns all the entries of the duel.
func play(
	tb TB, setup rules.Setup, players []Answerer, watch func(*duel.View, duel.Event),
) (views []duel.View, entries []rules.Entry) {
	tb.Helper()
	game, err := rules.New(setup)
	if err != nil {
		tb.Fatal(err)
	}
	views = make([]duel.View, len(players))
	for !game.Over() || !game.BetweenSets() {
		game.Advance()
		latest := game.TakeEntries()
		entries = append(entries, latest...)
		if err := applyEntries(latest, views, watch); err != nil {
			tb.Fatalf("seed %d: %v", setup.Seed, err)
		}
		if err := answerPrompts(game, players, views); err != nil {
			tb.Fatalf("seed %d: %v", setup.Seed, err)
		}
	}
	return views, entries
}

// applyEntries applies to each wizard's view what that wizard may see of the entries.
func applyEntries(entries []rules.Entry, views []duel.View, watch func(*duel.View, duel.Event)) error {
	for _, entry := range entries {
		for i := range views {
			event := entry.SeenBy(duel.ID(i + 1))
			if event == nil {
				continue
			}
			if watch != nil {
				watch(&views[i], event)
			}
			if err := views[i].Apply(event); err != nil {
				return err
			}
		}
	}
	return nil
}

// answerPrompts has the players answer until the game has no open prompt.
func answerPrompts(game *rules.Game, players []Answerer, views []duel.View) error {
	for len(game.OpenPrompts()) > 0 {
		prompt := game.OpenPrompts()[0]
		seat := prompt.Wizard - 1
		answer := players[seat].Answer(&views[seat], game.Question(prompt))
		if err := game.Answer(prompt, answer); err != nil {
			return err
		}
	}
	return nil
}

package botkit_test

import (
	"fmt"
	"log"

	"spellcast/botkit"
	"spellcast/duel"
)

// firstTurn returns the first wizard's view as a duel begins. A bot is given its view with each question.
func firstTurn() *duel.View {
	return &duel.View{
		You:    1,
		Turns:  []duel.TurnBegan{{Turn: 1}},
		Beings: []duel.Being{{ID: 1, HP: 15}, {ID: 2, HP: 15}},
	}
}

func ExampleSpells() {
	table, err := botkit.Spells("only=counter-spell+quick-lightning")
	if err != nil {
		log.Fatal(err)
	}
	for _, spell := range table {
		fmt.Println(spell.Name, spell.Sequences, spell.Damage)
	}
	// Output:
	// Counter-spell [WPP WWS] 0
	// Quick Lightning [WDDc] 5
}

func ExampleProspects() {
	view := firstTurn()
	view.Turns = append(view.Turns, duel.TurnBegan{Turn: 2})
	view.Being(2).Moves = []duel.Move{{Gestures: duel.Gestures{Right: duel.Fingers}}}

	prospects, err := botkit.Prospects(view, 2)
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range prospects {
		fmt.Println(p.Hand, p.Spell, p.Needs)
	}
	// Output:
	// right paralysis FF
	// right summon-troll PSFW
	// right fireball SSDD
}

// The first wizard casts a Missile in two sets of gestures, and the second either shields himself or does not.
func ExampleSimulate() {
	for _, defence := range []duel.Gesture{duel.Nothing, duel.Palm} {
		outcome, err := botkit.Simulate(firstTurn(), 0,
			botkit.Moves{1: {Gestures: duel.Gestures{Left: duel.Snap}}},
			botkit.Moves{1: {Gestures: duel.Gestures{Left: duel.Digit}}, 2: {Gestures: duel.Gestures{Left: defence}}},
		)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(defence, outcome.View.Being(2).HP)
	}
	// Output:
	// - 14
	// P 15
}

// Orders aim a spell under any rules.
func ExampleSimulate_orders() {
	move := botkit.Move{Gestures: duel.Gestures{Left: duel.Palm}}
	move.Orders.Subjects.Left = &duel.Target{Being: 2}
	outcome, err := botkit.Simulate(firstTurn(), 0, botkit.Moves{1: move})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(outcome.Casts[0].Spell, outcome.Casts[0].Subject)
	// Output: shield w2
}

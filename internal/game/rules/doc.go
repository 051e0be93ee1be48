// Package rules is the referee: a pure state machine that says which questions
// are open, takes their answers and reports events. The same setup and answers
// always give the same duel, in whatever order the answers arrive.
//
//	game, err := rules.New(setup)
//	for !game.Over() {
//		game.Advance()
//		for len(game.OpenPrompts()) > 0 {
//			game.Pass(game.OpenPrompts()[0]) // or game.Answer
//		}
//	}
//
// The bots' search plays with this same referee, through [Game.CopyFrom] and [Game.PlaySet].
// With events switched off, playing a turn must not allocate.
//
// # The order of a turn
//
// The list fullTurnSteps in schedule.go is the order of a turn. Each step is a plain function in one of
// the step_*.go files, and the numbers in their comments are those of "A turn" in docs/rules.md.
// The other files hold the state that the steps work on, and the API of [Game].
//
// A [rulesets.Ruleset] gives the data of the rules, and names the variant whose steps a turn has. The file
// warlocks.go lists those of the Warlocks rules, in which each wizard gives all his [duel.Orders] at once.
//
// # Adding a spell
//
// Begin with the list in the comment of package spells. Here a spell is a cast, which stays pending until
// the first step that knows the spell settles it. So put the spell's effect in the step where it should happen:
//
//   - step_land.go, if it decides whether other spells arrive;
//   - step_summon.go or step_elements.go, if it brings or removes a monster;
//   - step_enchant.go, if it lasts for some turns (see spells.Lifetime), or step_mind.go for a mind spell;
//   - step_harm.go otherwise. That step settles every cast that is left, with the damage
//     and healing that the spell table gives it.
//
// If the spell leaves something behind on a being, rebuild that from a view in fromview.go. Then add a
// script under testdata: a test fails if any spell works in none of them.
package rules

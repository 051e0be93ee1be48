// Package botkit helps a bot to choose its move. [Spells] returns the spell table of a rule set, [Prospects] says what
// a wizard's hands can finish, and [Simulate] plays on from a [duel.View] with the game's own referee.
//
// The functions know only what their arguments hold, never change those arguments, and are safe for concurrent use.
// The package builds for GOOS=wasip1. examples/lookahead is a complete bot that uses it.
//
// Later versions may add fields, so use keyed struct literals.
package botkit

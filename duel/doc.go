// Package duel defines the vocabulary of Spellcast: gestures, spells and beings,
// the events that a referee reports, the questions that it asks, and their answers.
//
// A player knows a duel only through a [View], which is built by applying the
// events that the player was sent, in order:
//
//	var view duel.View
//	for _, event := range events {
//		if err := view.Apply(event); err != nil {
//			return err
//		}
//	}
//
// A set of gestures is one round in which wizards each make two gestures. Most
// turns have one set; Haste and Time Stop add more under the same turn number.
//
// A duel is played by the classic rules unless [View.Rules] names others.
//
// Later versions may add events, questions, causes and fields, so a program
// should ignore those that it does not know, and use keyed struct literals.
package duel

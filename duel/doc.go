// Package duel holds the words of Spellcast: gestures, spells and beings, the
// events that a referee reports, the questions that it asks, and their answers.
//
// A player knows a duel only through a [View], which is the fold of the events
// that he was sent:
//
//	var view duel.View
//	for _, event := range events {
//		if err := view.Apply(event); err != nil {
//			return err
//		}
//	}
//
// Later versions may add events, questions, causes and fields, so a program
// should pass over what it does not know, and name the fields that it sets.
package duel

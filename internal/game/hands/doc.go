// Package hands matches a wizard's gestures against the spells: which spells his hands have
// completed, which they can still finish, and how mind spells interfere.
//
// A [Matcher] knows the spells of one rule set.
// A [History] holds the latest gestures as one viewer saw them, and may include unseen ones.
// A [State] adds the mind spells that lie ahead, and lists each hand's [Prospect] of finishing a spell.
// [Prefixes] is a finite automaton that does the matching faster, for the referee and the search,
// which know every gesture. A [Binding] is what one mind spell does to one set of gestures.
package hands

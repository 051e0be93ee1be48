// Package spells holds the spell table, and the rules about spells that more than the referee must
// know: whom a spell may be aimed at, which mind spells clash, what a wizard is asked once his gestures
// are made (see [Choice]), and the usual answers. The referee, the window, the bots and the hackfest
// dialect all use this one copy.
//
// # Adding a spell
//
//  1. Add a constant and an id in duel/spell.go. The existing numbers are public and travel in the hackfest
//     dialect, so a new spell goes after duel.Stab.
//  2. Add a row to spellTable in table.go, with the spell's name, gestures and possible subjects. Put the
//     spell in the classes that it belongs to in classes.go, and give it a [Weight] there.
//  3. Update hands.PrefixCount if the gestures begin in a new way. The bots' neural network has inputs
//     for each spell and each prefix, so it must be trained again.
//  4. Give the spell its effect in package rules, whose comment says where. A spell that only damages
//     or heals needs nothing but its row.
//  5. Describe the spell for players in package narrate, give it a picture in the built-in themes, and
//     add it to the table in docs/rules.md.
package spells

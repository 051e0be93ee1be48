// Package spells holds the spell table, and the rules about spells that more than the referee must
// know: whom a spell may be aimed at, which mind spells clash, what a wizard is asked once his gestures
// are made (see [Decider]), and the usual answers. The referee, the window, the bots and the hackfest
// dialect all use this one copy.
//
// # Adding a spell
//
//  1. Add a constant and an id in duel/spell.go. The existing numbers are public and travel in the hackfest
//     dialect, so a new spell takes the number Count. Loops up to Last take every number for a classic spell, so
//     they must then skip those of the Warlocks rules.
//  2. Add a row to spellTable in table.go, with the spell's name, its gestures (at most eight) and its possible
//     subjects. Mark a hostile spell as reflectable, or its usual subject is its caster. Give it a [Weight] in
//     classes.go, and see whether [IsStorm] or [IsExtendable] should list it.
//  3. If the spell is a summons, a mind spell or an enchantment, add it to that class in classes.go. An enchantment
//     that lasts needs a place in durationSlots and in Ruleset.lifetimes, in package rules. The inputs in
//     internal/bot/nnet/features.go still count on the order of the numbers. A summons also needs a duel.Kind, a row
//     in summonedKinds, and a place in the apprentice's summonsRank.
//  4. Give the spell its effect in package rules, whose comment says where, and a script in its testdata.
//     A spell that only damages or heals needs no code there.
//  5. Describe the spell in package narrate: its help in spellhelp.go, its picture's family in family.go, and any
//     words for its effect in words.go. Add it to the table in docs/rules.md. A new family needs a row in
//     ui/internal/stage/styles.go, and a sound in sound/internal/synth/cues.go.
//  6. A new family needs a picture, and so does a spell that words.go lists as a condition. Add the picture's name to
//     themes/names.go and docs/themes.md, and draw it in each theme under assets.
//  7. Update hands.PrefixCount if the gestures begin in a new way.
//  8. Tell the bots whom to aim it at, in internal/bot/nnet/aim.go, and add it to the lists in
//     internal/bot/apprentice.go if the apprentice should cast it. The neural network has inputs for each spell and
//     prefix, so it must always be trained again: "go run ./internal/tools/train" takes about 45 minutes.
package spells

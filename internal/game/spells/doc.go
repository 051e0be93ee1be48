// Package spells holds the spell tables, and the rules about spells that more than the referee must
// know: whom a spell may be aimed at, which mind spells clash, what a wizard is asked once his gestures
// are made (see [Decider]), and the usual answers. The referee, the window, the bots and the hackfest
// dialect all use this one copy.
//
// What is true of a spell under any rules is a function of this package, such as [Damage]. What a rule set can change
// is a method of its [Table].
//
// # Adding a spell
//
//  1. Add a constant and an id in duel/spell.go. The existing numbers are public, so a new spell takes the next one.
//  2. Add its name, its class and any damage or healing to definition.go, and give it a [Weight]. Mark a spell that
//     harms as hostile, or its usual subject is its caster. A summons also needs a duel.Kind.
//  3. Add a row to the table of each rule set that has the spell, in classic.go or warlocks.go, with its gestures (at
//     most eight) and its possible subjects. An enchantment that lasts needs a lifetime there, and a place in
//     durationSlots, in package rules.
//  4. Give the spell its effect in package rules, whose comment says where, and a script in its testdata.
//     A spell that only damages or heals needs no code there.
//  5. Describe the spell in package narrate: its help in spellhelp_classic.go or spellhelp_warlocks.go, its
//     picture's family in family.go, and any words for its effect in words.go. Add it to the table in docs/rules.md or
//     docs/warlocks.md. A new family needs a row in ui/internal/stage/styles.go, and a sound in
//     sound/internal/synth/cues.go.
//  6. A new family needs a picture, and so does a spell that words.go lists as a condition. Add the picture's name to
//     themes/names.go and docs/themes.md, and draw it in each theme under assets.
//  7. Update hands.PrefixCount if the gestures begin in a new way.
//  8. Tell the bots whom to aim it at, in internal/bot/nnet/aim.go, and add it to the lists in
//     internal/bot/apprentice.go if the apprentice should cast it. The neural network has inputs for each spell and
//     prefix, so add it to internal/bot/nnet/slots.go, and train both networks again as docs/archmage.md says.
package spells

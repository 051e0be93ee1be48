package plan

// This file holds the part of an ordersForm that concerns the spells of the player's hands, and their subjects.

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
)

// An orderedCast is a spell that the plan casts, banks or releases.
type orderedCast struct {
	spell duel.Spell
	// hand is the hand or hands that cast the spell, or NoHand if it is released from the bank.
	hand                  duel.Hand
	subject               duel.Target
	isBanked, isPermanent bool
}

// casts returns the spells of the hands, and then any that is released.
func (f ordersForm) casts() []orderedCast {
	var casts []orderedCast
	for hand := duel.Left; hand <= duel.Right; hand++ {
		if cast, ok := f.castOf(hand); ok {
			casts = append(casts, cast)
		}
	}
	if f.releases() {
		casts = append(casts, f.bankedCast())
	}
	return casts
}

// castOf returns the spell that is listed under a hand, if there is one. A two-handed spell is listed under the left.
func (f ordersForm) castOf(hand duel.Hand) (orderedCast, bool) {
	cast := orderedCast{
		spell:       f.chosen.Of(hand),
		hand:        castingHands(f.offer, f.chosen, hand),
		isBanked:    f.bankedHand() == hand,
		isPermanent: f.extendedHand() == hand,
	}
	if cast.hand == duel.NoHand {
		return orderedCast{}, false
	}
	cast.subject = f.usualSubject(cast.spell)
	if chosen := chosenAmong(f.plan.subjects, cast.key(), f.legalSubjects(cast)); chosen != nil {
		cast.subject = *chosen
	}
	return cast, true
}

func (c orderedCast) key() aimKey { return aimKey{hand: c.hand, spell: c.spell} }

// reachesHands reports whether the spell can reach a monster that appears in this set of gestures.
func (c orderedCast) reachesHands() bool { return c.isBanked || !spells.LandsBeforeMonsters(c.spell) }

func (f ordersForm) usualSubject(s duel.Spell) duel.Target {
	return duel.Target{Being: spells.UsualSubject(f.plan.player.roster(), f.plan.player.id(), s)}
}

// legalSubjects returns the targets that are offered for a hand's spell.
func (f ordersForm) legalSubjects(cast orderedCast) []duel.Target {
	if spells.IsStorm(cast.spell) {
		return []duel.Target{{}}
	}
	return slices.DeleteFunc(slices.Clone(f.targets), func(target duel.Target) bool {
		isCastingHand := target.Being == f.plan.player.id() && cast.hand.Includes(target.Hand)
		return target.Hand != duel.NoHand && (isCastingHand || !cast.reachesHands())
	})
}

// namedSubject returns the subject that the orders name for a hand, or nil if they leave it to the usual answer.
func (f ordersForm) namedSubject(hand duel.Hand) *duel.Target {
	if f.mayCastUnplanned(hand) {
		return chosenAmong(f.plan.subjects, aimKey{hand: hand}, f.targets)
	}
	if cast, ok := f.castOf(hand); ok && cast.subject != f.usualSubject(cast.spell) {
		return &cast.subject
	}
	return nil
}

// mayCastUnplanned reports whether a hand's planned gesture casts nothing, but a mind spell may give it another.
func (f ordersForm) mayCastUnplanned(hand duel.Hand) bool {
	return f.chosen.Of(hand) == duel.NoSpell && f.plan.pickedHands.Includes(hand) && f.plan.IsBoundHandUnknown()
}

// handFields returns a field for each hand.
func (f ordersForm) handFields() []Field {
	fields := gesturesForm{plan: f.plan}.fields()
	for i, hand := range []duel.Hand{duel.Left, duel.Right} {
		if cast, ok := f.castOf(hand); ok {
			fields[i] = f.castField(cast, hand)
		} else if f.mayCastUnplanned(hand) {
			fields[i] = f.withUnplannedSubject(fields[i], hand)
		}
		if f.plan.IsBoundHandUnknown() {
			fields[i].Label += ", if free"
		}
	}
	return fields
}

// castField returns the field for the spell that is listed under a hand, and for its subject.
func (f ordersForm) castField(cast orderedCast, hand duel.Hand) Field {
	field := withAim(handField(cast.hand), Aim{
		From:  duel.Target{Being: f.plan.player.id()},
		To:    cast.subject,
		Spell: cast.spell,
		Legal: f.legalSubjects(cast),
		Set:   func(target duel.Target) { f.plan.subjects[cast.key()] = target },
	}, f.plan.player.narrator())
	field.Groups[0].Title = "Aim at"
	if spells.IsStorm(cast.spell) {
		field.Groups = nil
	}
	spellChoice := spellsForm{plan: f.plan, offer: f.offer}.spellField(f.chosen, hand)
	field.Groups = append(spellChoice.Groups, field.Groups...)

	field.Value = f.describeCast(cast)
	switch {
	case cast.isBanked:
		field.Value = narrate.Format("Bank {}", field.Value)
	case cast.isPermanent:
		field.Value = narrate.Format("Permanent {}", field.Value)
	}
	return field
}

// describeCast names a spell and its subject. An elemental serves nobody, so its usual subject goes unsaid.
func (f ordersForm) describeCast(cast orderedCast) narrate.Phrase {
	subject := f.plan.TargetName(cast.subject)
	switch {
	case !spells.SummonsElemental(cast.spell):
		return describeAimedSpell(cast.spell, subject)
	case cast.subject == duel.Target{}:
		return narrate.Spell(cast.spell)
	default:
		return narrate.Format("{} at {}", narrate.Spell(cast.spell), subject)
	}
}

// withUnplannedSubject returns a hand's field with the choice of a subject for whatever a mind spell makes it cast.
func (f ordersForm) withUnplannedSubject(field Field, hand duel.Hand) Field {
	subject := f.namedSubject(hand)
	set := func(target *duel.Target) { setOrDelete(f.plan.subjects, aimKey{hand: hand}, target) }
	field = f.withOptionalTarget(field, "The spell's usual subject", subject, set)
	field.Groups[0].Title = "If it is made to cast a spell, aim at"
	if subject != nil {
		field.Value = narrate.Format("Any spell at {}", f.plan.TargetName(*subject))
	}
	return field
}

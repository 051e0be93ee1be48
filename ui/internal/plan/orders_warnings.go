package plan

// This file words the warnings and notices about the orders of an ordersForm.

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
)

// warnings describes the mistakes that the orders are about to make.
func (f ordersForm) warnings() []narrate.Phrase {
	var warnings []narrate.Phrase
	casts := f.casts()
	for _, cast := range casts {
		warnings = append(warnings, f.castWarning(cast, casts))
	}
	for _, m := range f.commandedMonsters() {
		warnings = append(warnings, f.strikeWarning(f.plan.TargetName(m.monster), f.victimOf(m)))
	}
	return withoutRepeats(warnings)
}

// notices returns what the player should know of his orders, apart from mistakes.
func (f ordersForm) notices() []narrate.Phrase {
	var notices []narrate.Phrase
	for _, m := range f.ownMonsters() {
		if f.chosenVictim(m.monster) == nil && m.proposed == (duel.Target{}) {
			notices = append(notices, narrate.Format("{} has no victim.", f.plan.TargetName(m.monster)).Capitalised())
		}
	}
	return notices
}

// withoutRepeats returns the sentences capitalised, less any that is nil or repeats an earlier one.
func withoutRepeats(sentences []narrate.Phrase) []narrate.Phrase {
	var distinct []narrate.Phrase
	isSaid := map[string]bool{"": true}
	for _, sentence := range sentences {
		if text := sentence.String(); !isSaid[text] {
			isSaid[text] = true
			distinct = append(distinct, sentence.Capitalised())
		}
	}
	return distinct
}

// castWarning describes what is wrong with one of the planned casts, or returns nil if nothing is.
func (f ordersForm) castWarning(cast orderedCast, all []orderedCast) narrate.Phrase {
	player := f.plan.player
	spell, subject := narrate.Spell(cast.spell), f.plan.TargetName(cast.subject)
	switch {
	case cast.isBanked && f.legal.CanRelease && !f.releases():
		return narrate.Format("{} will replace the {} in your bank.", spell, narrate.Spell(player.wizard().Bank))
	case f.isSpentLightning(cast):
		return narrate.Format("Only your first {} works, so the banked one will do nothing.", spell)
	case cast.spell == duel.Stab:
		return f.strikeWarning(spell, cast.subject)
	case cast.subject == duel.Target{} && (cast.spell == duel.CharmMonster || cast.hand == duel.NoHand):
		return f.untargetedWarning(cast, all)
	case cast.isBanked:
		return f.subjectWarning(cast)
	case spells.IsStorm(cast.spell):
		return f.stormWarning(cast.spell, all)
	case cast.subject == duel.Target{}, spells.SummonsElemental(cast.spell):
		return nil
	}
	switch isAtAnother := cast.subject != (duel.Target{Being: player.id()}); {
	case isAtAnother && player.feels(player.id(), duel.Blindness):
		return narrate.Format("You are blind, so {} will miss {}.", spell, subject)
	case isAtAnother && f.isInvisible(cast.subject):
		return narrate.Format("{} will miss: {} is invisible.", spell, subject)
	}
	if warning := f.mindWarning(cast, all); warning != nil {
		return warning
	}
	return f.subjectWarning(cast)
}

// untargetedWarning describes a Charm Monster or a released spell that has no subject, and needs one.
func (f ordersForm) untargetedWarning(cast orderedCast, all []orderedCast) narrate.Phrase {
	switch {
	case spells.IsStorm(cast.spell):
		return f.stormWarning(cast.spell, all)
	case spells.SummonsElemental(cast.spell), cast.spell == duel.DispelMagic:
		return nil
	}
	isWorthSuggesting := func(target duel.Target) bool {
		aimed := cast
		aimed.subject = target
		return f.isPromisingHand(target) && f.castWarning(aimed, all) == nil
	}
	if i := slices.IndexFunc(f.targets, isWorthSuggesting); i >= 0 && cast.hand != duel.NoHand {
		return narrate.Format("{} is aimed at nobody. It could be aimed at {}.",
			narrate.Spell(cast.spell), describeTarget(f.plan.player.narrator(), f.targets[i]))
	}
	return narrate.Format("{} is aimed at nobody.", narrate.Spell(cast.spell))
}

// isPromisingHand reports whether a target is an enemy's hand that may summon a monster which serves a master, even
// with the player's own orders binding that enemy.
func (f ordersForm) isPromisingHand(target duel.Target) bool {
	player := f.plan.player
	if target.Hand == duel.NoHand || !slices.Contains(player.enemies(), target.Being) {
		return false
	}
	state := rulesets.HandState(player.view, target.Being)
	state = rulesets.OrderedHandState(player.view, target.Being, state, &duel.Orders{Bindings: f.bindingOrders()})
	serves := func(kind duel.Kind) bool { return !kind.IsElemental() }
	return slices.ContainsFunc(f.plan.kindsWithinReach(state, target.Hand), serves)
}

// isSpentLightning reports whether a cast releases a Quick Lightning that is spent, or that the hands are spending.
func (f ordersForm) isSpentLightning(cast orderedCast) bool {
	isCastByHands := f.chosen.Left == duel.QuickLightning && f.bankedHand() == duel.NoHand
	isReleased := cast.spell == duel.QuickLightning && cast.hand == duel.NoHand
	return isReleased && (f.plan.player.wizard().SpentLightning || isCastByHands)
}

func (f ordersForm) isInvisible(target duel.Target) bool {
	isBeing := target.Hand == duel.NoHand && target.Being != duel.Nobody
	return isBeing && f.plan.player.feels(target.Being, duel.Invisibility)
}

// strikeWarning describes what is wrong with a stab or a monster's attack, or returns nil if nothing is. These come
// after the spells, which may end a Blindness or an Invisibility, so no miss is certain.
func (f ordersForm) strikeWarning(striker narrate.Phrase, victim duel.Target) narrate.Phrase {
	player, name := f.plan.player, f.plan.TargetName(victim)
	isStab := striker[0].Spell == duel.Stab
	switch {
	case victim == duel.Target{}:
		return nil
	case victim == duel.Target{Being: player.id()}:
		return narrate.Format("{} is aimed at you yourself.", striker)
	case isStab && player.feels(player.id(), duel.Blindness):
		return narrate.Format("You are blind, so {} is likely to miss {}.", striker, name)
	case f.isInvisible(victim):
		return narrate.Format("{} is likely to miss: {} is invisible.", striker, name)
	default:
		return nil
	}
}

// stormWarning warns that the player's own storm will hit him. It returns nil if anything that he knows of may stop it.
func (f ordersForm) stormWarning(storm duel.Spell, all []orderedCast) narrate.Phrase {
	player, resistance := f.plan.player, spells.Resistance(storm)
	mayStop := func(cast orderedCast) bool {
		isGuard := (cast.spell == resistance || cast.spell == duel.CounterSpell) && cast.subject.Being == player.id()
		isElement := spells.IsStorm(cast.spell) && cast.spell != storm || spells.SummonsElemental(cast.spell)
		return !cast.isBanked && (isGuard || isElement || cast.spell == duel.DispelMagic)
	}
	opposite := duel.IceElemental
	if storm == duel.IceStorm {
		opposite = duel.FireElemental
	}
	isOpposite := func(b duel.Being) bool { return b.Kind == opposite && b.State == duel.Alive }
	isGuarded := player.feels(player.id(), resistance) || player.wizard().Shield == duel.CounterSpell
	switch {
	case isGuarded, slices.ContainsFunc(all, mayStop), slices.ContainsFunc(player.view.Beings, isOpposite):
		return nil
	case player.isUnder(resistance):
		return narrate.Format("{} will hit you too: {} does not count in a stopped turn.",
			narrate.Spell(storm), narrate.Spell(resistance))
	default:
		return stormWarning(player, storm)
	}
}

// mindWarning says that a mind spell will meet another on its subject, or returns nil if it will not.
func (f ordersForm) mindWarning(cast orderedCast, all []orderedCast) narrate.Phrase {
	if !spells.IsMind(cast.spell) {
		return nil
	}
	spell, subject := narrate.Spell(cast.spell), f.plan.TargetName(cast.subject)
	isRival := func(other orderedCast) bool {
		return other.hand != cast.hand && spells.IsMind(other.spell) && other.subject == cast.subject && !other.isBanked
	}
	if slices.ContainsFunc(all, isRival) {
		return narrate.Format("Two mind spells on {} will cancel each other.", subject)
	}
	if cast.subject.Hand != duel.NoHand {
		return nil
	}
	being := f.plan.player.view.Being(cast.subject.Being)
	for _, effect := range being.Effects {
		switch earlier := narrate.Spell(effect.Spell); {
		case !spells.IsMind(effect.Spell):
		case effect.Permanent:
			return narrate.Format("{} will fail against the permanent {} on {}.", spell, earlier, subject)
		case isWaiting(effect, being.Kind, f.plan.player.view.Now()):
			return narrate.Format("{} and the {} on {} will cancel each other.", spell, earlier, subject)
		}
	}
	return nil
}

// isWaiting reports whether a mind spell on a kind of being has yet to bind it in a normal turn, and so cancels with
// one that lands now.
func isWaiting(effect duel.Effect, kind duel.Kind, now duel.TurnBegan) bool {
	switch {
	case kind == duel.Wizard, now.Phase == duel.StoppedTurn:
		return effect.From > now.Turn
	default:
		return now.Phase == duel.NormalTurn
	}
}

// subjectWarning says that a spell is wasted on its subject, or helps the wrong side. It returns nil if neither is so.
func (f ordersForm) subjectWarning(cast orderedCast) narrate.Phrase {
	player := f.plan.player
	kinds := f.plan.kindsOf(cast.subject)
	if len(kinds) == 0 {
		return nil
	}
	spell, subject := narrate.Spell(cast.spell), f.plan.TargetName(cast.subject)
	owner := player.ownerOf(cast.subject)
	isEnemy := slices.Contains(player.enemies(), owner)
	isAffected := func(kind duel.Kind) bool {
		isFireproof := kind == duel.FireElemental && cast.spell == duel.Fireball
		return !isFireproof && !player.rules().Spells().IsImmune(kind, cast.spell)
	}
	bringsServant := spells.SummonsServant(cast.spell)
	switch {
	case !slices.ContainsFunc(kinds, isAffected), bringsServant && owner == duel.Nobody:
		return narrate.Format("{} does nothing to {}.", spell, subject)
	case kinds[0] != duel.Wizard && isWastedOnMonsters(cast, player.view.Now().Phase):
		return narrate.Format("{} does nothing to a monster in this extra turn.", spell)
	case cast.subject == duel.Target{Being: player.id()} && spells.IsHostile(cast.spell):
		return narrate.Format("{} is aimed at you yourself.", spell)
	case isEnemy && bringsServant:
		return narrate.Format("{} gives the monster to {}, your enemy.", spell, player.narrator().Name(owner))
	case isEnemy && spells.Healing(cast.spell) > 0:
		return narrate.Format("{} will heal {}, your enemy.", spell, subject)
	default:
		return nil
	}
}

// isWastedOnMonsters reports whether a spell does nothing to a monster because it lands in an extra turn.
func isWastedOnMonsters(cast orderedCast, phase duel.Phase) bool {
	switch {
	case cast.isBanked, phase == duel.NormalTurn:
		return false
	case spells.IsMind(cast.spell):
		return phase == duel.HasteTurn && cast.spell != duel.CharmMonster && !cast.isPermanent
	default:
		return cast.spell == duel.TimeStop
	}
}

package narrate

import "spellcast/duel"

// describeStormHit says what a storm did to one being.
func (d eventDescriber) describeStormHit(e duel.StormHit) Phrase {
	if e.Failure != "" {
		return Format("{} spared the storm{}.", d.nameAndVerb(e.Victim, "are"), causeSuffix(" by {}", e.Failure))
	}
	return Format("the {} hits {}.{}", Spell(e.Storm), d.Name(e.Victim), hitPointSuffix(e.Damage, 0))
}

// describeAttacked says how a monster's attack turned out.
func (d eventDescriber) describeAttacked(e duel.Attacked) Phrase {
	monster, victims := d.Name(e.Monster), d.Possessive(e.Victim)
	// Where a master names the victim of each attack, a second attack is an attack like any other.
	isExtra := e.Again && d.rules().TakesOrders()
	switch {
	case isExtra && e.Victim == duel.Nobody:
		return nil
	case isExtra:
		monster = Format("{}, in an extra attack,", monster)
	case e.Driven != duel.NoSpell:
		monster = Format("{}, "+Condition(e.Driven)+",", monster)
	}
	if e.Victim == e.Monster {
		victims = Text("its own")
	}
	blocker := e.Failure.Spell()
	switch {
	case e.Text != "":
		return verbatim(e.Text)
	case e.Victim == duel.Nobody:
		return Format("{} attacks nobody.", monster)
	case e.Failure == "":
		return Format("{} hits {}.{}", monster, d.victimName(e.Monster, e.Victim), hitPointSuffix(e.Damage, 0))
	case blocker == duel.NoSpell:
		return Format("{} fails to hurt {}.", monster, d.Name(e.Victim))
	case blocker == duel.Invisibility:
		return Format("{} misses: {} invisible.", monster, d.nameAndVerb(e.Victim, "are"))
	case blocker == duel.ResistHeat || blocker == duel.ResistCold:
		return Format("{} does no harm: {} "+Condition(blocker)+".", monster, d.nameAndVerb(e.Victim, "are"))
	default:
		return Format("{} cannot get through {} {}.", monster, victims, Spell(blocker))
	}
}

// describeFell reports that a being has died or left the duel, or that its corpse has vanished.
func (d eventDescriber) describeFell(e duel.Fell) Phrase {
	being := d.View.Being(e.Being)
	switch {
	case being != nil && being.State == duel.Dead:
		return Format("{} corpse vanishes.", d.Possessive(e.Being))
	case e.Cause == duel.CauseUnknown:
		return nil
	case e.Cause == duel.CauseForfeit:
		return Format("{} out, by forfeit.", d.nameAndVerb(e.Being, "are"))
	case e.State == duel.Surrendered:
		return Format("{} with both palms.", d.nameAndVerb(e.Being, "surrender"))
	case e.State == duel.Dead:
		return Format("{}{}.", d.nameAndVerb(e.Being, "die"), causeSuffix(" of {}", e.Cause))
	case e.Cause == duel.CauseReplaced:
		return Format("{} gives way to the newer one.", d.Name(e.Being))
	case e.Cause == duel.CauseMerged:
		return Format("{} merges into the older one.", d.Name(e.Being))
	case e.Cause == duel.CauseOpposite:
		return Format("{} as heat meets cold.", d.nameAndVerb(e.Being, "vanish"))
	default:
		return Format("{} destroyed{}.", d.nameAndVerb(e.Being, "are"), causeSuffix(" by {}", e.Cause))
	}
}

package narrate

import "spellcast/duel"

func (t Teller) stormHit(e duel.StormHit) Phrase {
	if e.Failure != "" {
		return Say("{} spared the storm{}.", t.does(e.Victim, "are"), blame(" by {}", e.Failure))
	}
	return Say("the {} hits {}.{}", Spell(e.Storm), t.Name(e.Victim), figure(e.Damage, 0))
}

func (t Teller) attacked(e duel.Attacked) Phrase {
	monster := t.Name(e.Monster)
	if e.Driven != duel.NoSpell {
		monster = Say("{}, "+Condition(e.Driven)+",", monster)
	}
	switch by := e.Failure.Spell(); {
	case e.Text != "":
		return verbatim(e.Text)
	case e.Victim == duel.Nobody:
		return Say("{} attacks nobody.", monster)
	case e.Failure == "":
		return Say("{} hits {}.{}", monster, t.Name(e.Victim), figure(e.Damage, 0))
	case by == duel.NoSpell:
		return Say("{} fails to hurt {}.", monster, t.Name(e.Victim))
	case by == duel.Invisibility:
		return Say("{} misses: {} invisible.", monster, t.does(e.Victim, "are"))
	case by == duel.ResistHeat || by == duel.ResistCold:
		return Say("{} does no harm: {} "+Condition(by)+".", monster, t.does(e.Victim, "are"))
	default:
		return Say("{} cannot get through {} {}.", monster, t.Whose(e.Victim), Spell(by))
	}
}

func (t Teller) fell(e duel.Fell) Phrase {
	b := t.View.Being(e.Being)
	switch {
	case b != nil && b.State == duel.Dead:
		return Say("{} corpse vanishes.", t.Whose(e.Being))
	case e.Cause == duel.CauseUnknown:
		return nil
	case e.Cause == duel.CauseForfeit:
		return Say("{} out, by forfeit.", t.does(e.Being, "are"))
	case e.State == duel.Surrendered:
		return Say("{} with both palms.", t.does(e.Being, "surrender"))
	case e.State == duel.Dead:
		return Say("{}{}.", t.does(e.Being, "die"), blame(" of {}", e.Cause))
	case e.Cause == duel.CauseMerged:
		return Say("{} merges into the older one.", t.Name(e.Being))
	case e.Cause == duel.CauseOpposite:
		return Say("{} as heat meets cold.", t.does(e.Being, "vanish"))
	default:
		return Say("{} destroyed{}.", t.does(e.Being, "are"), blame(" by {}", e.Cause))
	}
}

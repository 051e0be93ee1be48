package narrate

import "spellcast/duel"

func (t Narrator) stormHit(e duel.StormHit) Phrase {
	if e.Failure != "" {
		return Format("{} spared the storm{}.", t.does(e.Victim, "are"), blame(" by {}", e.Failure))
	}
	return Format("the {} hits {}.{}", Spell(e.Storm), t.Name(e.Victim), figure(e.Damage, 0))
}

func (t Narrator) attacked(e duel.Attacked) Phrase {
	monster := t.Name(e.Monster)
	if e.Driven != duel.NoSpell {
		monster = Format("{}, "+Condition(e.Driven)+",", monster)
	}
	switch by := e.Failure.Spell(); {
	case e.Text != "":
		return verbatim(e.Text)
	case e.Victim == duel.Nobody:
		return Format("{} attacks nobody.", monster)
	case e.Failure == "":
		return Format("{} hits {}.{}", monster, t.Name(e.Victim), figure(e.Damage, 0))
	case by == duel.NoSpell:
		return Format("{} fails to hurt {}.", monster, t.Name(e.Victim))
	case by == duel.Invisibility:
		return Format("{} misses: {} invisible.", monster, t.does(e.Victim, "are"))
	case by == duel.ResistHeat || by == duel.ResistCold:
		return Format("{} does no harm: {} "+Condition(by)+".", monster, t.does(e.Victim, "are"))
	default:
		return Format("{} cannot get through {} {}.", monster, t.Possessive(e.Victim), Spell(by))
	}
}

func (t Narrator) fell(e duel.Fell) Phrase {
	b := t.View.Being(e.Being)
	switch {
	case b != nil && b.State == duel.Dead:
		return Format("{} corpse vanishes.", t.Possessive(e.Being))
	case e.Cause == duel.CauseUnknown:
		return nil
	case e.Cause == duel.CauseForfeit:
		return Format("{} out, by forfeit.", t.does(e.Being, "are"))
	case e.State == duel.Surrendered:
		return Format("{} with both palms.", t.does(e.Being, "surrender"))
	case e.State == duel.Dead:
		return Format("{}{}.", t.does(e.Being, "die"), blame(" of {}", e.Cause))
	case e.Cause == duel.CauseMerged:
		return Format("{} merges into the older one.", t.Name(e.Being))
	case e.Cause == duel.CauseOpposite:
		return Format("{} as heat meets cold.", t.does(e.Being, "vanish"))
	default:
		return Format("{} destroyed{}.", t.does(e.Being, "are"), blame(" by {}", e.Cause))
	}
}

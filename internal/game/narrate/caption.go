package narrate

import (
	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// Caption returns a few words to show while an event is acted out, or nil if the event is not one that is. Unlike
// [Narrator.Describe], it says what is attempted and never how that turns out. The event must not have been applied to
// the narrator's view yet.
func (n Narrator) Caption(event duel.Event) Phrase {
	var caption Phrase
	switch e := event.(type) {
	case duel.Cast:
		caption = n.castCaption(e)
	case duel.Banked:
		caption = Format("{} a spell", n.nameAndVerb(e.Wizard, "bank"))
		if n.rules().BanksInPublic() {
			caption = Format("{} {}", n.nameAndVerb(e.Wizard, "bank"), Spell(e.Spell))
		}
	case duel.StormHit:
		caption = Format("the {} sweeps over {}", Spell(e.Storm), n.Name(e.Victim))
	case duel.Attacked:
		caption = Format("{} attacks {}", n.Name(e.Monster), n.victimName(e.Monster, e.Victim))
	case duel.Summoned:
		caption = Text(withArticle(KindName(e.Kind)) + " appears")
	case duel.Fell:
		caption = n.nameAndVerb(e.Being, fallVerb(e))
	case duel.Rose:
		caption = Format("{} from the dead", n.nameAndVerb(e.Being, "rise"))
	}
	return caption.Capitalised()
}

func (n Narrator) castCaption(e duel.Cast) Phrase {
	if e.Caster == duel.Nobody {
		return n.unseenCastCaption(e)
	}
	casts := n.nameAndVerb(e.Caster, "cast")
	switch {
	case e.Spell == duel.Stab:
		return Format("{} at {}", n.nameAndVerb(e.Caster, "stab"), n.Name(e.Subject))
	case e.Subject == e.Caster, e.Subject == duel.Nobody, e.Failure == duel.CauseUsed:
		return Format("{} {}", casts, Spell(e.Spell))
	case spells.IsOffensive(e.Spell):
		return Format("{} {} flies at {}", n.Possessive(e.Caster), Spell(e.Spell), n.Name(e.Subject))
	default:
		return Format("{} {} on {}", casts, Spell(e.Spell), n.Name(e.Subject))
	}
}

// unseenCastCaption returns the caption of a spell whose caster the viewer does not know.
func (n Narrator) unseenCastCaption(e duel.Cast) Phrase {
	spell := indefiniteSpell(e.Spell, false)
	switch {
	case e.Subject == duel.Nobody:
		return Format("{} is cast", spell)
	case spells.IsOffensive(e.Spell):
		return Format("{} comes down on {}", spell, n.Name(e.Subject))
	default:
		return Format("{} is cast on {}", spell, n.Name(e.Subject))
	}
}

// fallVerb returns the verb for the way in which a being leaves the duel.
func fallVerb(e duel.Fell) string {
	switch {
	case e.Cause == duel.CauseForfeit:
		return "forfeit"
	case e.State == duel.Surrendered:
		return "surrender"
	case e.State == duel.Dead:
		return "fall"
	default:
		return "vanish"
	}
}

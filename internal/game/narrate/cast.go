package narrate

import (
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

func (t Teller) cast(e duel.Cast) Phrase {
	if e.Text != "" {
		return verbatim(e.Text)
	}
	spell := Spell(e.Spell)
	if e.Spell == duel.Stab {
		spell = Words("knife")
	}
	if e.Permanent {
		spell = Say("permanent {}", spell)
	}
	whose, amount := Say("{} {}", t.Whose(e.Caster), spell), figure(e.Damage, e.Healing)

	switch {
	case e.Returned && e.Failure == "":
		return Say("{} mirror turns {} back on {}.{}", t.Whose(e.Subject), whose, t.Name(e.Caster), amount)
	case e.Returned:
		return Say("{} mirror turns {} back, but it {}.", t.Whose(e.Subject), whose, t.failure(e, e.Caster))
	case e.Failure != "":
		return Say("{} {}.", whose, t.failure(e, e.Subject))
	case spells.IsSummons(e.Spell):
		return t.summons(e)
	case e.Subject == e.Caster && spells.Offensive(e.Spell):
		return Say("{} is aimed at its own maker.{}", whose, amount)
	case e.Damage > 0:
		return Say("{} hits {}.{}", whose, t.Name(e.Subject), amount)
	case e.Subject == e.Caster || e.Subject == duel.Nobody:
		return Say("{} {}.{}", t.does(e.Caster, "cast"), spell, amount)
	default:
		return Say("{} {} on {}.{}", t.does(e.Caster, "cast"), spell, t.Name(e.Subject), amount)
	}
}

func (t Teller) summons(e duel.Cast) Phrase {
	monster := Words(withArticle(strings.TrimPrefix(e.Spell.String(), "summon-")))
	if e.Subject == e.Caster {
		return Say("{} {}.", t.does(e.Caster, "summon"), monster)
	}
	return Say("{} {} for {}.", t.does(e.Caster, "summon"), monster, t.Name(e.Subject))
}

// failure says what became of a spell that did not work on the being that it reached.
func (t Teller) failure(e duel.Cast, reached duel.ID) Phrase {
	name, whose := t.Name(reached), t.Whose(reached)
	switch e.Failure {
	case duel.CauseNoSubject:
		return Words("is aimed at nobody")
	case duel.CauseGone:
		return Say("finds {} gone", name)
	case duel.CauseImmune:
		return Say("does nothing to {}", name)
	case duel.CauseClash:
		return Say("is cancelled by another mind spell on {}", name)
	case duel.CauseOpposite:
		return Words("dies away as heat meets cold")
	case duel.CauseNoMaster:
		return Words("has no wizard to name a hand")
	default:
	}

	switch by := e.Failure.Spell(); {
	case by == duel.NoSpell:
		return Words("fails")
	case e.Spell == duel.DispelMagic:
		return Say("misses {} through {}, but still dispels", name, Spell(by))
	case by == duel.Blindness:
		return Say("is aimed blind, and misses {}", name)
	case by == duel.Invisibility:
		return Say("misses: {} invisible", t.does(reached, "are"))
	case by == duel.MagicMirror:
		return Words("is lost between the two mirrors")
	case by == duel.ResistHeat:
		return Say("fails: {} heatproof", t.does(reached, "are"))
	case e.Spell == duel.Stab || e.Spell == duel.Missile && (by == duel.Shield || by == duel.Protection):
		return Say("breaks on {} {}", whose, Spell(by))
	case by == duel.DispelMagic:
		return Say("is undone by {}", Spell(by))
	case by == duel.IceStorm:
		return Say("is quenched by the {}", Spell(by))
	case by == duel.CounterSpell:
		return Say("is stopped by the {} that guards {}", Spell(by), name)
	default:
		return Say("is cancelled by {} on {}", Spell(by), name)
	}
}

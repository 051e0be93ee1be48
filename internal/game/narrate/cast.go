package narrate

import (
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

func (t Narrator) cast(e duel.Cast) Phrase {
	if e.Text != "" {
		return verbatim(e.Text)
	}
	spell := Spell(e.Spell)
	if e.Spell == duel.Stab {
		spell = Text("knife")
	}
	if e.Permanent {
		spell = Format("permanent {}", spell)
	}
	whose, amount := Format("{} {}", t.Possessive(e.Caster), spell), figure(e.Damage, e.Healing)

	switch {
	case e.Returned && e.Failure == "":
		return Format("{} mirror turns {} back on {}.{}", t.Possessive(e.Subject), whose, t.Name(e.Caster), amount)
	case e.Returned:
		return Format("{} mirror turns {} back, but it {}.", t.Possessive(e.Subject), whose, t.failure(e, e.Caster))
	case e.Failure != "":
		return Format("{} {}.", whose, t.failure(e, e.Subject))
	case spells.IsSummons(e.Spell):
		return t.summons(e)
	case e.Subject == e.Caster && spells.Offensive(e.Spell):
		return Format("{} is aimed at its own maker.{}", whose, amount)
	case e.Damage > 0:
		return Format("{} hits {}.{}", whose, t.Name(e.Subject), amount)
	case e.Subject == e.Caster || e.Subject == duel.Nobody:
		return Format("{} {}.{}", t.does(e.Caster, "cast"), spell, amount)
	default:
		return Format("{} {} on {}.{}", t.does(e.Caster, "cast"), spell, t.Name(e.Subject), amount)
	}
}

func (t Narrator) summons(e duel.Cast) Phrase {
	monster := Text(withArticle(strings.TrimPrefix(e.Spell.String(), "summon-")))
	if e.Subject == e.Caster {
		return Format("{} {}.", t.does(e.Caster, "summon"), monster)
	}
	return Format("{} {} for {}.", t.does(e.Caster, "summon"), monster, t.Name(e.Subject))
}

// failure says what became of a spell that did not work on the being that it reached.
func (t Narrator) failure(e duel.Cast, reached duel.ID) Phrase {
	name, whose := t.Name(reached), t.Possessive(reached)
	switch e.Failure {
	case duel.CauseNoSubject:
		return Text("is aimed at nobody")
	case duel.CauseGone:
		return Format("finds {} gone", name)
	case duel.CauseImmune:
		return Format("does nothing to {}", name)
	case duel.CauseClash:
		return Format("is cancelled by another mind spell on {}", name)
	case duel.CauseOpposite:
		return Text("dies away as heat meets cold")
	case duel.CauseNoMaster:
		return Text("has no wizard to name a hand")
	default:
	}

	switch by := e.Failure.Spell(); {
	case by == duel.NoSpell:
		return Text("fails")
	case e.Spell == duel.DispelMagic:
		return Format("misses {} through {}, but still dispels", name, Spell(by))
	case by == duel.Blindness:
		return Format("is aimed blind, and misses {}", name)
	case by == duel.Invisibility:
		return Format("misses: {} invisible", t.does(reached, "are"))
	case by == duel.MagicMirror:
		return Text("is lost between the two mirrors")
	case by == duel.ResistHeat:
		return Format("fails: {} heatproof", t.does(reached, "are"))
	case e.Spell == duel.Stab || e.Spell == duel.Missile && (by == duel.Shield || by == duel.Protection):
		return Format("breaks on {} {}", whose, Spell(by))
	case by == duel.DispelMagic:
		return Format("is undone by {}", Spell(by))
	case by == duel.IceStorm:
		return Format("is quenched by the {}", Spell(by))
	case by == duel.CounterSpell:
		return Format("is stopped by the {} that guards {}", Spell(by), name)
	default:
		return Format("is cancelled by {} on {}", Spell(by), name)
	}
}

package narrate

import (
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// describeCast says how a spell or a stab turned out.
func (d eventDescriber) describeCast(e duel.Cast) Phrase {
	if e.Text != "" {
		return verbatim(e.Text)
	}
	if e.Caster == duel.Nobody {
		return d.describeUnseenCast(e)
	}
	spell := Spell(e.Spell)
	if e.Spell == duel.Stab {
		spell = Text("knife")
	}
	if e.Permanent {
		spell = Format("permanent {}", spell)
	}
	castersSpell := Format("{} {}", d.Possessive(e.Caster), spell)
	hitPoints := castSuffix(e)

	switch {
	case e.Returned && e.Failure == "" && spells.SummonsServant(e.Spell):
		return Format("{} mirror turns {} back, so the "+KindName(spells.SummonedKind(e.Spell))+" serves {}.",
			d.Possessive(e.Subject), castersSpell, d.Name(e.Caster))
	case e.Returned && e.Failure == "":
		return Format("{} mirror turns {} back on {}.{}",
			d.Possessive(e.Subject), castersSpell, d.Name(e.Caster), hitPoints)
	case e.Returned:
		return Format("{} mirror turns {} back, but it {}.",
			d.Possessive(e.Subject), castersSpell, d.describeFailure(e, e.Caster))
	case e.Failure != "":
		return Format("{} {}.", castersSpell, d.describeFailure(e, e.Subject))
	case spells.IsSummons(e.Spell):
		return d.describeSummons(e)
	case e.Subject == e.Caster && spells.IsOffensive(e.Spell):
		return Format("{} is aimed at its own maker.{}", castersSpell, hitPoints)
	case e.Damage > 0:
		return Format("{} hits {}.{}", castersSpell, d.Name(e.Subject), hitPoints)
	case e.Subject == e.Caster || e.Subject == duel.Nobody:
		return Format("{} {}.{}", d.nameAndVerb(e.Caster, "cast"), spell, hitPoints)
	default:
		return Format("{} {} on {}.{}", d.nameAndVerb(e.Caster, "cast"), spell, d.Name(e.Subject), hitPoints)
	}
}

// castSuffix returns what follows the sentence about a spell that worked: its damage or healing, or else that a cure
// found no room to heal.
func castSuffix(e duel.Cast) Phrase {
	if isCure := e.Spell == duel.CureLightWounds || e.Spell == duel.CureHeavyWounds; isCure && e.Healing == 0 {
		return Text(" Hit points can go no higher.")
	}
	return hitPointSuffix(e.Damage, e.Healing)
}

// describeUnseenCast says how a spell turned out, for a viewer who does not know its caster.
func (d eventDescriber) describeUnseenCast(e duel.Cast) Phrase {
	spell, hitPoints := indefiniteSpell(e.Spell, e.Permanent), castSuffix(e)
	switch {
	case e.Failure != "":
		return Format("{} {}.", spell, d.describeFailure(e, e.Subject))
	case spells.IsSummons(e.Spell):
		return d.describeSummons(e)
	case e.Subject == duel.Nobody:
		return Format("{} breaks out.", spell)
	case e.Damage > 0:
		return Format("{} hits {}.{}", spell, d.Name(e.Subject), hitPoints)
	default:
		return Format("{} is cast on {}.{}", spell, d.Name(e.Subject), hitPoints)
	}
}

// countableSpells holds the spells whose names take an article.
var countableSpells = spells.SetOf(
	duel.Shield, duel.MagicMirror, duel.CounterSpell, duel.Missile, duel.FingerOfDeath, duel.LightningBolt,
	duel.Fireball, duel.FireStorm, duel.IceStorm, duel.AntiSpell,
)

// indefiniteSpell names a spell that is nobody's, as in "a Missile", "Paralysis" or "permanent Paralysis".
func indefiniteSpell(s duel.Spell, isPermanent bool) Phrase {
	switch {
	case isPermanent:
		return Format("permanent {}", Spell(s))
	case countableSpells.Has(s):
		return Format(articleFor(spells.Name(s))+" {}", Spell(s))
	default:
		return Spell(s)
	}
}

// describeSummons reports a summons that worked.
func (d eventDescriber) describeSummons(e duel.Cast) Phrase {
	monster := Text(withArticle(strings.ToLower(strings.TrimPrefix(spells.Name(e.Spell), "Summon "))))
	clause := Format("{} is summoned", monster)
	if e.Caster != duel.Nobody {
		clause = Format("{} {}", d.nameAndVerb(e.Caster, "summon"), monster)
	}
	switch {
	case e.Subject == e.Caster, e.Subject == duel.Nobody, spells.SummonedKind(e.Spell).IsElemental():
		return Format("{}.", clause)
	case e.Subject.IsWizard():
		return Format("{} for {}.", clause, d.Name(e.Subject))
	default:
		master := d.View.Being(e.Subject).Master
		return Format("{} beside {}, to serve {}.", clause, d.Name(e.Subject), d.Name(master))
	}
}

// describeFailure returns a verb phrase for a spell that failed, such as "is aimed at nobody".
// The target is the being that the spell reached: its subject, or its caster if a mirror returned it.
func (d eventDescriber) describeFailure(e duel.Cast, target duel.ID) Phrase {
	switch e.Failure {
	case duel.CauseNoSubject:
		if e.Spell == duel.DispelMagic {
			return Text("is aimed at nobody, but still dispels")
		}
		return Text("is aimed at nobody")
	case duel.CauseGone:
		return Format("finds {} gone", d.Name(target))
	case duel.CauseImmune:
		return Format("does nothing to {}", d.Name(target))
	case duel.CauseClash:
		return Format("is cancelled by another mind spell on {}", d.Name(target))
	case duel.CauseOpposite:
		return Text("dies away as heat meets cold")
	case duel.CauseUsed:
		return Text("was spent before, and does nothing")
	case duel.CauseNoMaster:
		return Text("has no wizard to name a hand")
	default:
	}
	if blocker := e.Failure.Spell(); blocker != duel.NoSpell {
		return d.describeBlocked(e.Spell, blocker, target)
	}
	return Text("fails")
}

// describeBlocked returns a verb phrase for a spell that another spell, the blocker, kept from its target.
func (d eventDescriber) describeBlocked(spell, blocker duel.Spell, target duel.ID) Phrase {
	blockerIsShield := blocker == duel.Shield || blocker == duel.Protection
	switch {
	case spell == duel.DispelMagic:
		return Format("misses {} through {}, but still dispels", d.Name(target), Spell(blocker))
	case blocker == duel.Blindness && target == duel.Nobody: // The spell was aimed at a hand.
		return Text("is aimed blind, and misses")
	case blocker == duel.Blindness:
		return Format("is aimed blind, and misses {}", d.Name(target))
	case blocker == duel.Invisibility:
		return Format("misses: {} invisible", d.nameAndVerb(target, "are"))
	case blocker == duel.MagicMirror:
		return Text("is lost between the two mirrors")
	case blocker == duel.ResistHeat:
		return Format("fails: {} heatproof", d.nameAndVerb(target, "are"))
	case spell == duel.Stab, spell == duel.Missile && blockerIsShield:
		return Format("breaks on {} {}", d.Possessive(target), Spell(blocker))
	case blocker == duel.DispelMagic:
		return Format("is undone by {}", Spell(blocker))
	case blocker == duel.IceStorm:
		return Format("is quenched by the {}", Spell(blocker))
	case blocker == duel.CounterSpell:
		return Format("is stopped by the {} that guards {}", Spell(blocker), d.Name(target))
	default:
		return Format("is cancelled by {} on {}", Spell(blocker), d.Name(target))
	}
}

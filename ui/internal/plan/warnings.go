package plan

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/reading"
	"spellcast/internal/telling"
)

// Warnings returns the classic mistakes that the plan is about to make, the gravest first.
func (p *Plan) Warnings() (warnings []telling.Phrase) {
	if p.Gesturing() {
		warnings = p.gestureWarnings()
	}
	var aims []Aim
	for _, f := range p.Fields() {
		if f.Aim != nil {
			aims = append(aims, *f.Aim)
		}
	}
	for i, aim := range aims {
		if w := p.aimWarning(aim, aims[:i]); w != nil {
			warnings = append(warnings, w.Capital())
		}
	}
	return warnings
}

func (p *Plan) gestureWarnings() (warnings []telling.Phrase) {
	warn := func(when bool, text string) {
		if when {
			warnings = append(warnings, telling.Words(text))
		}
	}
	made, binding := p.Expected(), p.Binding()
	halfClap := (made.Left == duel.Clap) != (made.Right == duel.Clap) && made.Left != duel.Unseen && made.Right != duel.Unseen
	bolt := reading.HandsOf(p.view, p.view.You).History.After(made).Completed(false).Both.Has(duel.QuickLightning)

	warn(p.Surrenders(), "Both palms at once is surrender.")
	warn(!p.Surrenders() && binding.MightSurrender(p.picked),
		reading.Name(binding.Spell)+" may make your other hand a palm too, and that is surrender.")
	warn(halfClap, "Half a clap counts for nothing: it takes both hands.")
	warn(p.picked.Left == duel.Knife && p.picked.Right == duel.Knife, "You have only one knife, so the right hand will do nothing.")
	warn(bolt && p.me().SpentLightning, "Your Quick Lightning is spent, so this casts nothing.")
	warn(binding.Spell == duel.Fear && (reading.Feared(p.picked.Left) || reading.Feared(p.picked.Right)),
		"Fear turns C, D, F and S into nothing.")
	return warnings
}

// aimWarning says what is wrong with one aim, given those before it.
func (p *Plan) aimWarning(aim Aim, earlier []Aim) telling.Phrase {
	spell, what, turn := aim.Spell, telling.Spell(aim.Spell), p.view.Now().Turn
	if reading.IsStorm(spell) {
		if !p.under(reading.Resistance(spell)) {
			return telling.Say("{} will hit you too, since you have no {}.", what, telling.Spell(reading.Resistance(spell)))
		}
		return nil
	}
	subject := p.view.Being(aim.To)
	if subject == nil {
		return nil
	}
	if spell == duel.NoSpell {
		what = p.teller().Name(aim.From)
	}
	name, self := p.teller().Name(aim.To), aim.To == p.view.You
	enemy := slices.Contains(reading.Enemies(reading.RosterOf(p.view), p.view.You), aim.To)

	switch {
	case self && (spell == duel.NoSpell || spell == duel.Stab || reading.Hostile(spell)):
		return telling.Say("{} is aimed at you yourself.", what)
	case !self && spell != duel.NoSpell && p.under(duel.Blindness):
		return telling.Say("You are blind, so {} will miss {}.", what, name)
	case !self && subject.Under(duel.Invisibility, turn):
		return telling.Say("{} will miss: {} is invisible.", what, name)
	case enemy && reading.IsSummons(spell) && spell != duel.SummonElemental:
		return telling.Say("{} gives the monster to {}, your enemy.", what, name)
	case enemy && reading.Healing(spell) > 0:
		return telling.Say("{} will heal {}, your enemy.", what, name)
	case slices.ContainsFunc(earlier, func(other Aim) bool { return other.To == aim.To && clash(spell, other.Spell, subject, turn) }):
		return telling.Say("Two mind spells on {} will cancel each other.", name)
	default:
		return nil
	}
}

// clash reports whether two spells that land on one subject cancel each other.
func clash(a, b duel.Spell, subject *duel.Being, turn int) bool {
	twoHolds := a == duel.Paralysis && subject.Kind == duel.Wizard && !subject.Under(duel.Paralysis, turn)
	return reading.IsMind(a) && reading.IsMind(b) && (a != b || a == duel.CharmPerson || a == duel.CharmMonster || twoHolds)
}

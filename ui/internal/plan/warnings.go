package plan

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
)

// Warnings returns the classic mistakes that the plan is about to make, the gravest first.
func (p *Plan) Warnings() (warnings []narrate.Phrase) {
	if p.AwaitsGestures() {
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
			warnings = append(warnings, w.Capitalised())
		}
	}
	return warnings
}

func (p *Plan) gestureWarnings() (warnings []narrate.Phrase) {
	warn := func(when bool, text string) {
		if when {
			warnings = append(warnings, narrate.Text(text))
		}
	}
	made, binding := p.Expected(), p.Binding()
	halfClap := (made.Left == duel.Clap) != (made.Right == duel.Clap) && made.Left != duel.Unseen && made.Right != duel.Unseen
	bolt := hands.StateOf(p.view, p.view.You).History.After(made).Completed(false).Both.Has(duel.QuickLightning)

	warn(p.Surrenders(), "Both palms at once is surrender.")
	warn(!p.Surrenders() && binding.MightSurrender(p.picked),
		spells.Name(binding.Spell)+" may make your other hand a palm too, and that is surrender.")
	warn(halfClap, "Half a clap counts for nothing: it takes both hands.")
	warn(p.picked.Left == duel.Knife && p.picked.Right == duel.Knife, "You have only one knife, so the right hand will do nothing.")
	warn(bolt && p.me().SpentLightning, "Your Quick Lightning is spent, so this casts nothing.")
	warn(binding.Spell == duel.Fear && (hands.BlockedByFear(p.picked.Left) || hands.BlockedByFear(p.picked.Right)),
		"Fear turns C, D, F and S into nothing.")
	return warnings
}

// aimWarning says what is wrong with one aim, given those before it.
func (p *Plan) aimWarning(aim Aim, earlier []Aim) narrate.Phrase {
	spell, what, turn := aim.Spell, narrate.Spell(aim.Spell), p.view.Now().Turn
	if spells.IsStorm(spell) {
		if !p.under(spells.Resistance(spell)) {
			return narrate.Format("{} will hit you too, since you have no {}.", what, narrate.Spell(spells.Resistance(spell)))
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
	enemy := slices.Contains(spells.Enemies(spells.RosterOf(p.view), p.view.You), aim.To)

	switch {
	case self && (spell == duel.NoSpell || spell == duel.Stab || spells.Hostile(spell)):
		return narrate.Format("{} is aimed at you yourself.", what)
	case !self && spell != duel.NoSpell && p.under(duel.Blindness):
		return narrate.Format("You are blind, so {} will miss {}.", what, name)
	case !self && subject.Under(duel.Invisibility, turn):
		return narrate.Format("{} will miss: {} is invisible.", what, name)
	case enemy && spells.IsSummons(spell) && spell != duel.SummonElemental:
		return narrate.Format("{} gives the monster to {}, your enemy.", what, name)
	case enemy && spells.Healing(spell) > 0:
		return narrate.Format("{} will heal {}, your enemy.", what, name)
	case slices.ContainsFunc(earlier, func(other Aim) bool { return other.To == aim.To && clash(spell, other.Spell, subject, turn) }):
		return narrate.Format("Two mind spells on {} will cancel each other.", name)
	default:
		return nil
	}
}

// clash reports whether two spells that land on one subject cancel each other.
func clash(a, b duel.Spell, subject *duel.Being, turn int) bool {
	twoHolds := a == duel.Paralysis && subject.Kind == duel.Wizard && !subject.Under(duel.Paralysis, turn)
	return spells.IsMind(a) && spells.IsMind(b) && (a != b || a == duel.CharmPerson || a == duel.CharmMonster || twoHolds)
}

package plan

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
)

// Warnings describes the common mistakes that the plan is about to make, the most serious first.
func (p *Plan) Warnings() []narrate.Phrase {
	var warnings []narrate.Phrase
	if p.AwaitsGestures() {
		for _, text := range gestureWarnings(p) {
			warnings = append(warnings, narrate.Text(text))
		}
	}
	var earlier []Aim
	for _, field := range p.Fields() {
		if field.Aim == nil {
			continue
		}
		if warning := aimWarning(p.player, *field.Aim, earlier); warning != nil {
			warnings = append(warnings, warning.Capitalised())
		}
		earlier = append(earlier, *field.Aim)
	}
	return warnings
}

// gestureWarnings describes what is wrong with the gestures that the player has picked.
func gestureWarnings(p *Plan) []string {
	var warnings []string
	picked, made := p.Picked(), p.Expected()
	binding := p.Binding()
	if warning := narrate.SurrenderWarning(binding, picked); warning != nil {
		warnings = append(warnings, warning.String())
	}
	if isHalfClap(made) {
		warnings = append(warnings, "Half a clap counts for nothing: it takes both hands.")
	}
	if picked.Right == duel.Knife && made.Left == duel.Knife && made.Right == duel.Nothing {
		warnings = append(warnings, "You have only one knife, so the right hand will do nothing.")
	}
	if completesSpentLightning(p.player.handState(), made) {
		warnings = append(warnings, "Your Quick Lightning is spent, so this casts nothing.")
	}
	if binding.Spell == duel.Fear && (hands.IsBlockedByFear(picked.Left) || hands.IsBlockedByFear(picked.Right)) {
		warnings = append(warnings, "Fear turns C, D, F and S into nothing.")
	}
	return warnings
}

// isHalfClap reports whether one hand claps, and the other is known not to.
func isHalfClap(made duel.Gestures) bool {
	if made.Left == duel.Unseen || made.Right == duel.Unseen {
		return false
	}
	return (made.Left == duel.Clap) != (made.Right == duel.Clap)
}

// completesSpentLightning reports whether the gestures would complete Quick Lightning, had the wizard not spent it.
func completesSpentLightning(state hands.State, made duel.Gestures) bool {
	return state.SpentLightning && state.Matcher.Completed(state.History.After(made), false).Both.Has(duel.QuickLightning)
}

// aimWarning describes what is wrong with one aim, given the aims before it in the plan. It returns nil if nothing is.
func aimWarning(player player, aim Aim, earlier []Aim) narrate.Phrase {
	if spells.IsStorm(aim.Spell) {
		return stormWarning(player, aim.Spell)
	}
	subject := player.view.Being(aim.To.Being)
	if subject == nil {
		return nil
	}
	isAttack := aim.Spell == duel.NoSpell
	atSelf := aim.To.Being == player.id()
	atEnemy := slices.Contains(player.enemies(), aim.To.Being)
	turn := player.view.Now().Turn

	subjectName := player.narrator().Name(aim.To.Being)
	what := narrate.Spell(aim.Spell)
	if isAttack {
		what = player.narrator().Name(aim.From.Being)
	}

	switch {
	case atSelf && (isAttack || aim.Spell == duel.Stab || spells.IsHostile(aim.Spell)):
		return narrate.Format("{} is aimed at you yourself.", what)
	case !atSelf && !isAttack && player.isUnder(duel.Blindness):
		return narrate.Format("You are blind, so {} will miss {}.", what, subjectName)
	case !atSelf && subject.Under(duel.Invisibility, turn):
		return narrate.Format("{} will miss: {} is invisible.", what, subjectName)
	case atEnemy && spells.IsSummons(aim.Spell) && aim.Spell != duel.SummonElemental:
		return narrate.Format("{} gives the monster to {}, your enemy.", what, subjectName)
	case atEnemy && spells.Healing(aim.Spell) > 0:
		return narrate.Format("{} will heal {}, your enemy.", what, subjectName)
	case clashesWithAny(aim.Spell, subject, turn, earlier):
		return narrate.Format("Two mind spells on {} will cancel each other.", subjectName)
	default:
		return nil
	}
}

// stormWarning warns that the player's own storm will hit him. It returns nil if he is resistant.
func stormWarning(player player, storm duel.Spell) narrate.Phrase {
	resistance := spells.Resistance(storm)
	if player.isUnder(resistance) {
		return nil
	}
	return narrate.Format("{} will hit you too, since you have no {}.", narrate.Spell(storm), narrate.Spell(resistance))
}

// clashesWithAny reports whether a spell at a subject and the spell of one of the other aims would cancel each other.
func clashesWithAny(s duel.Spell, subject *duel.Being, turn int, others []Aim) bool {
	target := spells.MindSubject{Kind: subject.Kind, Paralysed: subject.Under(duel.Paralysis, turn)}
	return slices.ContainsFunc(others, func(other Aim) bool {
		// An elemental ignores every mind spell, and any being ignores two copies of a spell to which it is immune.
		isIgnored := target.IsImmuneTo(s) && (s == other.Spell || subject.Kind.IsElemental())
		return other.To.Being == subject.ID && target.Clash(s, other.Spell) && !isIgnored
	})
}

package plan

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
)

// Warnings describes the common mistakes that the plan is about to make: those in its gestures, which are the more
// serious, and those in the rest of it.
func (p *Plan) Warnings() (ofGestures, ofRest []narrate.Phrase) {
	if p.AwaitsGestures() {
		ofGestures = gestureWarnings(p)
	}
	if orders, ok := p.ordersForm(); ok {
		return ofGestures, orders.warnings()
	}
	var earlier []Aim
	for _, field := range p.Fields() {
		if field.Aim == nil {
			continue
		}
		if warning := aimWarning(p.player, *field.Aim, earlier); warning != nil {
			ofRest = append(ofRest, warning.Capitalised())
		}
		earlier = append(earlier, *field.Aim)
	}
	return ofGestures, ofRest
}

// Notices returns what a player who gives all his orders at once should know before he does, apart from his mistakes.
func (p *Plan) Notices() []narrate.Phrase {
	orders, ok := p.ordersForm()
	if !ok {
		return nil
	}
	if notice := bindingNotice(p); notice != nil {
		return append([]narrate.Phrase{notice}, orders.notices()...)
	}
	return orders.notices()
}

// gestureWarnings describes what is wrong with the gestures that the player has picked.
func gestureWarnings(p *Plan) []narrate.Phrase {
	var warnings []narrate.Phrase
	picked, made := p.Picked(), p.Expected()
	if warning := surrenderWarning(p); warning != nil {
		warnings = append(warnings, warning)
	}
	if wastesClap(p) {
		warnings = append(warnings, narrate.Text("Half a clap counts for nothing: it takes both hands."))
	}
	if picked.Right == duel.Knife && made.Left == duel.Knife && made.Right == duel.Nothing {
		warnings = append(warnings, narrate.Text("You have only one knife, so the right hand will do nothing."))
	}
	if made.Left == duel.Knife && made.Right == duel.Knife {
		warnings = append(warnings, narrate.Text("You have only one knife, so only the right hand stabs."))
	}
	if completesOnlySpentLightning(p.player.handState(), made) {
		warnings = append(warnings, narrate.Text("Your Quick Lightning is spent, so this casts nothing."))
	}
	if p.Binding().Spell == duel.Fear && (hands.IsBlockedByFear(picked.Left) || hands.IsBlockedByFear(picked.Right)) {
		warnings = append(warnings, narrate.Text("Fear turns C, D, F and S into nothing."))
	}
	return warnings
}

// wastesClap reports whether one hand claps alone, however a mind spell moves the hands. A clap that Paralysis makes of
// an F is no mistake of the player's, and so does not count.
func wastesClap(p *Plan) bool {
	binding := p.Binding()
	isPicked := p.picked.Left == duel.Clap || p.picked.Right == duel.Clap
	if binding.Spell == duel.Paralysis && binding.Rules.ParaFC && !isPicked {
		return false
	}
	return !slices.ContainsFunc(p.outcomes(p.picked), func(made duel.Gestures) bool { return !isHalfClap(made) })
}

// isHalfClap reports whether one hand claps, and the other is known not to.
func isHalfClap(made duel.Gestures) bool {
	if made.Left == duel.Unseen || made.Right == duel.Unseen {
		return false
	}
	return (made.Left == duel.Clap) != (made.Right == duel.Clap)
}

// completesOnlySpentLightning reports whether the gestures complete no spell, but would complete Quick Lightning had
// the wizard not spent it.
func completesOnlySpentLightning(state hands.State, made duel.Gestures) bool {
	after := state.After(made)
	ifUnspent := state.Matcher.Completed(after.History, false)
	return after.Completed() == spells.Offer{} && ifUnspent.Both.Has(duel.QuickLightning)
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

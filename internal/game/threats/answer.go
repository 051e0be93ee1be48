package threats

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
)

// AnswersTo returns the spells of a rule set that stop a spell when they are cast on its subject in the same set of
// gestures. Any mind spells come last. It returns nil for a spell that is not an attack.
func AnswersTo(ruleset *rulesets.Ruleset, threat duel.Spell) []duel.Spell {
	table := ruleset.Spells()
	var answers []duel.Spell
	for _, guard := range guardsAgainst(threat) {
		if table.Has(guard) {
			answers = append(answers, guard)
		}
	}
	// Charm Monster is no threat to a wizard, so he gains nothing by a mind spell on himself.
	canBeCancelled := spells.IsMind(threat) && threat != duel.CharmMonster && ruleset.MindSpellsAlwaysClash()
	for spell := range table.All {
		if canBeCancelled && spells.IsMind(spell) {
			answers = append(answers, spell)
		}
	}
	return answers
}

// guardsAgainst returns the protective spells that stop a spell under every rule set that has them.
func guardsAgainst(threat duel.Spell) []duel.Spell {
	switch {
	case isPhysical(threat):
		return []duel.Spell{duel.Shield, duel.CounterSpell, duel.DispelMagic}
	case threat == duel.FingerOfDeath:
		return []duel.Spell{duel.MagicMirror, duel.DispelMagic}
	case spells.IsHostile(threat):
		return []duel.Spell{duel.CounterSpell, duel.MagicMirror, duel.DispelMagic}
	case spells.IsStorm(threat):
		return []duel.Spell{duel.CounterSpell, duel.DispelMagic}
	default:
		return nil
	}
}

// isPhysical reports whether a Shield stops a spell, or the attack of the monster that the spell summons.
func isPhysical(s duel.Spell) bool { return s == duel.Missile || s == duel.Stab || spells.IsSummons(s) }

// CanTimeAnswers reports whether the viewer is about to gesture, and [LatestAnswer] knows in which of his sets of
// gestures another wizard's spells land. Under rules that hold the spells of a haste turn, both must be about to
// gesture, and must go on doing so once a turn.
func CanTimeAnswers(view *duel.View, wizard duel.ID) bool {
	if view.You == duel.Nobody || !views.AwaitsGestures(view, view.You) {
		return false
	}
	if rulesets.Of(view).HasteTurnsFollow() {
		return view.Being(wizard).State == duel.Alive
	}
	isHaste := func(effect duel.Effect) bool { return effect.Spell == duel.Haste }
	isHasted := func(id duel.ID) bool { return slices.ContainsFunc(view.Being(id).Effects, isHaste) }
	return view.Now().Phase == duel.NormalTurn && views.AwaitsGestures(view, wizard) &&
		!isHasted(view.You) && !isHasted(wizard)
}

// A Defence says when the viewer must cast an answer to a threat, and which spells would then work.
type Defence struct {
	// Spells is empty if no spell would work.
	Spells []duel.Spell
	// IsAhead is true if the threat lands in a haste turn in which the viewer does not gesture, so that he needs a
	// shield that lasts from the normal turn before it.
	IsAhead bool
	// sets holds the viewer's sets of gestures, up to the one in which he must cast the answer.
	sets schedule
}

// DefenceAgainst returns the defence against a wizard's unfinished or banked spell, if he casts it as soon as he can.
// [CanTimeAnswers] must be true of the wizard.
func DefenceAgainst(view *duel.View, wizard duel.ID, threat hands.Prospect) Defence {
	ruleset, own := rulesets.Of(view), scheduleOf(view, view.You)
	landing := scheduleOf(view, wizard)[setsNeeded(threat)-1]
	if spells.IsSummons(threat.Spell) && !ruleset.MonstersAttackIn(landing.Phase) {
		landing, _ = own.normalTurn(landing.Turn + 1)
	}
	defence := Defence{Spells: AnswersTo(ruleset, threat.Spell), sets: own.upTo(landing)}
	last := defence.sets[len(defence.sets)-1]
	if last != landing {
		defence.IsAhead = true
		defence.Spells = slices.DeleteFunc(defence.Spells, func(s duel.Spell) bool {
			return last.Phase != duel.NormalTurn || s != duel.Shield && s != duel.CounterSpell
		})
	}
	return defence
}

// LatestAnswer returns the answer to a wizard's threat that the viewer can begin latest. It counts only answers that
// the mind spells now on him cannot spoil, and reports false if there is none. [CanTimeAnswers] must be true of the
// wizard.
func LatestAnswer(view *duel.View, wizard duel.ID, threat hands.Prospect) (Answer, bool) {
	if len(threat.Needs()) == 0 { // The spell has landed already.
		return Answer{}, false
	}
	return DefenceAgainst(view, wizard, threat).LatestAnswer(view)
}

// LatestAnswer is like the function [LatestAnswer], for a defence that is known.
func (d Defence) LatestAnswer(view *duel.View) (Answer, bool) {
	return ownHandsIn(view).latestLandingIn(d.sets, d.Spells)
}

// SpoilingSpell returns the viewer's Paralysis or Charm Person on a wizard, if he breaks off one hand's threat by
// naming that hand with his coming orders. Otherwise it returns NoSpell.
func SpoilingSpell(view *duel.View, wizard duel.ID, hand duel.Hand, threat hands.Prospect) duel.Spell {
	if !rulesets.NamesHandOf(view, wizard) || len(threat.Needs()) == 0 {
		return duel.NoSpell
	}
	binding := rulesets.HandState(view, wizard).Next()
	binding.Hand = hand
	binding.Gesture = duel.Nothing
	made, _ := binding.Apply(duel.Gestures{})
	if forced := made.Of(hand); forced == duel.Unseen || forced == threat.Needs()[0].Gesture {
		return duel.NoSpell
	}
	return binding.Spell
}

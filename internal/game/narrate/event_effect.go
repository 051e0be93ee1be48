package narrate

import (
	"slices"
	"strconv"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// describeEnchanted reports a new effect and how long it lasts.
func (d eventDescriber) describeEnchanted(e duel.Enchanted) Phrase {
	effect := e.Effect
	if effect.Until == 0 && !effect.Permanent {
		return nil // A server that gives no durations has already reported the effect in its own words.
	}
	turn := d.View.Now().Turn
	condition := Condition(effect.Spell)
	duration := durationSuffix(effect, turn)
	turnsLeft := Count(turnsAfter(effect, turn), "turn")
	switch {
	case effect.Hand != duel.NoHand:
		return Format("{} "+effect.Hand.String()+" hand is "+condition+duration+".", d.Possessive(e.Subject))
	case killsWhenItEnds(effect.Spell):
		return Format("{} "+condition+", with "+turnsLeft+" to live.", d.nameAndVerb(e.Subject, "are"))
	case effect.Permanent && (effect.Spell == duel.DelayedEffect || effect.Spell == duel.Permanency):
		return Format("{} {} waits until it is used.", d.Possessive(e.Subject), Spell(effect.Spell))
	case effect.Spell == duel.DelayedEffect:
		return Format("{} next spell within "+turnsLeft+" will be banked.", d.Possessive(e.Subject))
	case effect.Spell == duel.Permanency:
		return Format("{} "+turnsLeft+" in which to cast an enchantment for ever.", d.nameAndVerb(e.Subject, "have"))
	default:
		return Format("{} "+condition+duration+".", d.nameAndVerb(e.Subject, "are"))
	}
}

// durationSuffix says how long an effect lasts, as seen from the given turn: " next turn", for example.
func durationSuffix(effect duel.Effect, turn int) string {
	switch {
	case effect.Permanent:
		return " from now on"
	case effect.Until == turn:
		return " this turn"
	case effect.From == effect.Until:
		return " next turn"
	case effect.From > turn:
		return " for the next " + Count(turnsAfter(effect, turn), "turn")
	default:
		return " this turn and the next " + strconv.Itoa(effect.Until-turn)
	}
}

// turnsAfter counts the turns after the given turn in which an effect works.
func turnsAfter(effect duel.Effect, turn int) int {
	first := max(turn+1, effect.From)
	return effect.Until - first + 1
}

func killsWhenItEnds(spell duel.Spell) bool { return spell == duel.Disease || spell == duel.Poison }

// describeDisenchanted reports that an effect has ended, and why. An effect that expires needs no sentence if
// another casting of the same spell is still on the subject.
func (d eventDescriber) describeDisenchanted(e duel.Disenchanted) Phrase {
	spell := e.Effect.Spell
	effectName := Format("{} {}", d.Possessive(e.Subject), Spell(spell))
	if spells.IsHostile(spell) {
		effectName = Format("the {} on {}", Spell(spell), d.Name(e.Subject))
	}
	isRenewed := slices.ContainsFunc(d.View.Being(e.Subject).Effects, func(other duel.Effect) bool {
		return other.Spell == spell && other.From != e.Effect.From
	})
	switch {
	case e.Cause == duel.CauseUnknown, e.Cause == duel.CauseExpired && isRenewed:
		return nil
	case e.Cause == duel.CauseExpired && spells.IsHostile(spell):
		return Format("{} no longer "+Condition(spell)+".", d.nameAndVerb(e.Subject, "are"))
	case e.Cause == duel.CauseUsed:
		return Format("{} is used up.", effectName)
	case e.Cause == duel.CauseReplaced:
		return Format("{} gives way to a newer spell.", effectName)
	case e.Cause == duel.CauseNoMaster:
		return Format("{} lapses, since its caster is out.", effectName)
	case e.Cause.Spell() != duel.NoSpell:
		return Format("{} ends {}.", Spell(e.Cause.Spell()), effectName)
	default:
		return Format("{} ends.", effectName)
	}
}

// describeTurnsToLive says, at the end of a normal turn, how long each diseased or poisoned being has left.
// It skips the turn in which the effect began, for which describeEnchanted has given the number.
func (d eventDescriber) describeTurnsToLive() Phrase {
	now := d.View.Now()
	if now.Phase != duel.NormalTurn {
		return nil
	}
	var sentences Phrase
	for _, being := range d.View.Beings {
		for _, effect := range being.Effects {
			if !killsWhenItEnds(effect.Spell) || effect.From >= now.Turn || effect.Until <= now.Turn {
				continue
			}
			if sentences != nil {
				sentences = append(sentences, Span{Text: " "})
			}
			turnsLeft := Count(effect.Until-now.Turn, "turn")
			sentence := Format("{} leaves {} "+turnsLeft+" to live.", Spell(effect.Spell), d.Name(being.ID))
			sentences = append(sentences, sentence...)
		}
	}
	return sentences
}

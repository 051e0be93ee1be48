package narrate

import (
	"slices"
	"strconv"

	"spellcast/duel"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
)

// describeEnchanted reports a new effect and how long it lasts.
func (d eventDescriber) describeEnchanted(e duel.Enchanted) Phrase {
	effect := e.Effect
	if effect.Until == 0 && !effect.Permanent {
		return nil // A server that gives no durations has already reported the effect in its own words.
	}
	turn := d.View.Now().Turn
	condition := Condition(effect.Spell)
	duration := d.durationSuffix(effect)
	turnsLeft := Count(turnsAfter(effect, turn), "turn")
	switch {
	case effect.Hand != duel.NoHand:
		return Format("{} "+effect.Hand.String()+" hand is "+condition+duration+".", d.Possessive(e.Subject))
	case d.holdsBackMonster(e):
		return Format("{} is "+condition+", and may not attack"+duration+".", d.Name(e.Subject))
	case spells.IsSickness(effect.Spell):
		return Format("{} "+condition+", with "+turnsLeft+" to live.", d.nameAndVerb(e.Subject, "are"))
	case effect.Permanent && (effect.Spell == duel.DelayedEffect || effect.Spell == duel.Permanency):
		return Format("{} {} waits until it is used.", d.Possessive(e.Subject), Spell(effect.Spell))
	case effect.Spell == duel.DelayedEffect && d.rules().TakesOrders():
		return Format("{} "+turnsLeft+" in which to bank a spell.", d.nameAndVerb(e.Subject, "have"))
	case effect.Spell == duel.DelayedEffect:
		return Format("{} next spell within "+turnsLeft+" will be banked.", d.Possessive(e.Subject))
	case effect.Spell == duel.Permanency:
		return Format("{} "+turnsLeft+" in which to cast an enchantment for ever.", d.nameAndVerb(e.Subject, "have"))
	default:
		return Format("{} "+condition+duration+".", d.nameAndVerb(e.Subject, "are"))
	}
}

// holdsBackMonster reports whether a new effect keeps a monster from attacking its standing victim. No later event
// says so, since such a monster makes no attack.
func (d eventDescriber) holdsBackMonster(e duel.Enchanted) bool {
	spell := e.Effect.Spell
	return d.rules().TakesOrders() && !e.Subject.IsWizard() && spells.IsMind(spell) && spell != duel.Confusion
}

// durationSuffix says how long a new effect lasts: " next turn", for example.
func (d eventDescriber) durationSuffix(effect duel.Effect) string {
	now := d.View.Now()
	turn := now.Turn
	isSuspended := d.rules().SuspendsEffects(now.Phase)
	hasMissedHasteTurn := effect.Spell == duel.Haste && d.rules().HasteTurnsFollow() && views.HasHadHasteTurn(d.View)
	switch {
	case effect.Permanent && isSuspended:
		return " for good, once time moves again"
	case effect.Permanent:
		return " from now on"
	case effect.Until == turn:
		return " this turn"
	case effect.From == effect.Until:
		return " next turn"
	case effect.From > turn, d.waitsForNextSet(effect), hasMissedHasteTurn, isSuspended && effect.Spell != duel.Haste:
		return " for the next " + Count(turnsAfter(effect, turn), "turn")
	default:
		return " this turn and the next " + strconv.Itoa(effect.Until-turn)
	}
}

// waitsForNextSet reports whether an effect is a Blindness or an Invisibility that landed in this turn, under rules
// that count that turn among its turns although it begins only with the next set of gestures.
func (n Narrator) waitsForNextSet(effect duel.Effect) bool {
	affectsSight := effect.Spell == duel.Blindness || effect.Spell == duel.Invisibility
	return affectsSight && effect.From == n.View.Now().Turn && n.rules().Spells().Lifetime(effect.Spell).First == 0
}

// TurnsLeft counts the turns in which an effect that has an end is still to work, the current turn included. Where
// extra turns follow the normal turn, it counts only the normal turns, or for Haste the haste turns.
func (n Narrator) TurnsLeft(effect duel.Effect) int {
	now := n.View.Now()
	isTurnOver := n.rules().HasteTurnsFollow() && now.Phase != duel.NormalTurn
	if isTurnOver && effect.Spell == duel.Haste {
		isTurnOver = now.Phase == duel.StoppedTurn && views.HasHadHasteTurn(n.View)
	}
	if isTurnOver || n.waitsForNextSet(effect) {
		return turnsAfter(effect, now.Turn)
	}
	return turnsAfter(effect, now.Turn-1)
}

// turnsAfter counts the turns after the given turn in which an effect works.
func turnsAfter(effect duel.Effect, turn int) int {
	first := max(turn+1, effect.From)
	return effect.Until - first + 1
}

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
	case e.Cause == duel.CauseClash:
		return Format("{} is cancelled too.", effectName)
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
			if !spells.IsSickness(effect.Spell) || effect.From >= now.Turn || effect.Until <= now.Turn {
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

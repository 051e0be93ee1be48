package narrate

import (
	"slices"
	"strconv"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

func (t Narrator) enchanted(e duel.Enchanted) Phrase {
	effect, now := e.Effect, t.View.Now().Turn
	left := Count(effect.Until-max(now, effect.From-1), "turn")
	var duration string
	switch {
	case effect.Permanent:
		duration = " from now on"
	case effect.Until == 0:
	case effect.Until == now:
		duration = " this turn"
	case effect.From == effect.Until:
		duration = " next turn"
	case effect.From > now:
		duration = " for the next " + left
	default:
		duration = " this turn and the next " + strconv.Itoa(effect.Until-now)
	}

	switch {
	case effect.Until == 0 && !effect.Permanent:
		// A server that gives no durations has already told of it in its own words.
		return nil
	case effect.Hand != duel.NoHand:
		return Format("{} "+effect.Hand.String()+" hand is "+Condition(effect.Spell)+duration+".", t.Possessive(e.Subject))
	case effect.Spell == duel.Disease || effect.Spell == duel.Poison:
		return Format("{} "+Condition(effect.Spell)+", with "+left+" to live.", t.does(e.Subject, "are"))
	case effect.Spell == duel.DelayedEffect:
		return Format("{} next spell within "+left+" will be banked.", t.Possessive(e.Subject))
	case effect.Spell == duel.Permanency:
		return Format("{} "+left+" in which to cast an enchantment for ever.", t.does(e.Subject, "have"))
	default:
		return Format("{} "+Condition(effect.Spell)+duration+".", t.does(e.Subject, "are"))
	}
}

func (t Narrator) disenchanted(e duel.Disenchanted) Phrase {
	spell := e.Effect.Spell
	effect := Format("{} {}", t.Possessive(e.Subject), Spell(spell))
	if spells.Hostile(spell) {
		effect = Format("the {} on {}", Spell(spell), t.Name(e.Subject))
	}
	renewed := slices.ContainsFunc(t.View.Being(e.Subject).Effects, func(other duel.Effect) bool {
		return other.Spell == spell && other.From != e.Effect.From
	})
	switch {
	case e.Cause == duel.CauseUnknown, e.Cause == duel.CauseExpired && renewed:
		return nil
	case e.Cause == duel.CauseExpired && spells.Hostile(spell):
		return Format("{} no longer "+Condition(spell)+".", t.does(e.Subject, "are"))
	case e.Cause == duel.CauseUsed:
		return Format("{} is used up.", effect)
	case e.Cause == duel.CauseReplaced:
		return Format("{} gives way to a newer spell.", effect)
	case e.Cause == duel.CauseNoMaster:
		return Format("{} lapses, since its caster is out.", effect)
	case e.Cause.Spell() != duel.NoSpell:
		return Format("{} ends {}.", Spell(e.Cause.Spell()), effect)
	default:
		return Format("{} ends.", effect)
	}
}

// countdown says how long the diseased and the poisoned have left, once in each turn after the first.
func (t Narrator) countdown() (p Phrase) {
	now := t.View.Now()
	for _, b := range t.View.Beings {
		for _, e := range b.Effects {
			if (e.Spell == duel.Disease || e.Spell == duel.Poison) && now.Phase == duel.NormalTurn && e.From < now.Turn && e.Until > now.Turn {
				if p != nil {
					p = append(p, Span{Text: " "})
				}
				p = append(p, Format("{} leaves {} "+Count(e.Until-now.Turn, "turn")+" to live.", Spell(e.Spell), t.Name(b.ID))...)
			}
		}
	}
	return p
}

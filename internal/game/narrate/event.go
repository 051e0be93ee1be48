package narrate

import (
	"slices"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/views"
)

// Describe returns the sentence for an event, or nil if the event needs none.
// The event must not have been applied to the narrator's view yet.
func (n Narrator) Describe(event duel.Event) Phrase {
	return eventDescriber{Narrator: n}.describe(event).Capitalised()
}

// An eventDescriber writes the sentence for each type of event. Its methods leave the sentence's first letter for
// [Narrator.Describe] to capitalise, and return nil for an event that needs no sentence.
type eventDescriber struct {
	Narrator
}

// describe dispatches on the type of the event.
func (d eventDescriber) describe(event duel.Event) Phrase {
	switch e := event.(type) {
	case duel.TurnBegan:
		return d.describeTurnBegan(e)
	case duel.Gestured:
		return d.describeGestured(e)
	case duel.Cast:
		return d.describeCast(e)
	case duel.Banked:
		return d.describeBanked(e)
	case duel.BankEmptied:
		return d.describeBankEmptied(e)
	case duel.Summoned:
		return describeSummoned(e)
	case duel.Ordered:
		return d.describeOrdered(e)
	case duel.CarriedOver:
		return d.describeCarriedOver(e)
	case duel.MasterChanged:
		return Format("{} now serves {}.", d.Name(e.Monster), d.Name(e.Master))
	case duel.Allied:
		return Format("{} on {} team.", d.nameAndVerb(e.Wizard, "are"), d.Possessive(e.With))
	case duel.Enchanted:
		return d.describeEnchanted(e)
	case duel.Disenchanted:
		return d.describeDisenchanted(e)
	case duel.HistoryBroken:
		return Format("{} gestures so far no longer count.", d.Possessive(e.Wizard))
	case duel.StormHit:
		return d.describeStormHit(e)
	case duel.Attacked:
		return d.describeAttacked(e)
	case duel.Fell:
		return d.describeFell(e)
	case duel.Rose:
		return Format("{} from the dead.", d.nameAndVerb(e.Being, "rise"))
	case duel.Forfeited:
		return Format("{} up, and will leave at the end of the turn.", d.nameAndVerb(e.Wizard, "give"))
	case duel.TurnEnded:
		return d.describeTurnsToLive()
	case duel.Ended:
		return d.describeEnded(e)
	case duel.Noted:
		return verbatim(e.Text)
	default:
		return nil
	}
}

// describeTurnBegan announces an extra turn from Haste or Time Stop.
func (d eventDescriber) describeTurnBegan(e duel.TurnBegan) Phrase {
	switch e.Phase {
	case duel.NormalTurn:
		return nil
	case duel.HasteTurn:
		return Format("Haste gives an extra set of gestures to {}.", d.NameList(e.Actors))
	default:
		return Format("Time stands still for all but {}.", d.NameList(e.Actors))
	}
}

// describeGestured reports the gestures that a mind spell forced.
func (d eventDescriber) describeGestured(e duel.Gestured) Phrase {
	gestureOf := func(hand duel.Hand) string { return strings.ToLower(GestureName(e.Gestures.Of(hand))) }
	isUnseen := e.Gestures.Left == duel.Unseen
	switch {
	case e.Forced == duel.NoHand:
		return nil
	case isUnseen && e.Forced == duel.BothHands:
		return Format("{} hands are forced.", d.Possessive(e.Wizard))
	case isUnseen:
		return Format("{} "+e.Forced.String()+" hand is forced.", d.Possessive(e.Wizard))
	case rulesets.MindSpellNow(d.View, d.View.Being(e.Wizard)).Spell == duel.Maladroitness:
		return Format("{} maladroit, so both hands do the same: "+gestureOf(duel.Right)+".",
			d.nameAndVerb(e.Wizard, "are"))
	case e.Forced == duel.BothHands:
		both := gestureOf(duel.Left) + " and " + gestureOf(duel.Right)
		return Format("{} hands are forced: "+both+".", d.Possessive(e.Wizard))
	default:
		return Format("{} "+e.Forced.String()+" hand is forced: "+gestureOf(e.Forced)+".", d.Possessive(e.Wizard))
	}
}

// describeBanked reports that Delayed Effect has banked a spell, and names the spell and its subject if the viewer may
// know them.
func (d eventDescriber) describeBanked(e duel.Banked) Phrase {
	spell := Text("a spell")
	if e.Spell != duel.NoSpell {
		spell = Spell(e.Spell)
	}
	sentence := Format("{} {}", d.nameAndVerb(e.Wizard, "bank"), spell)
	if d.View.Being(e.Wizard).HasBank {
		sentence = Format("{} in place of the last", sentence)
	}
	if e.Subject != duel.Nobody {
		sentence = Format("{}, aimed at {}", sentence, d.Name(e.Subject))
	}
	return Format("{}.", sentence)
}

// describeBankEmptied reports that a banked spell was released or lost.
func (d eventDescriber) describeBankEmptied(e duel.BankEmptied) Phrase {
	spell := Text("spell")
	if d.rules().BanksInPublic() {
		spell = Spell(d.View.Being(e.Wizard).Bank)
	}
	if e.Cause == duel.CauseUsed {
		return Format("{} the banked {}.", d.nameAndVerb(e.Wizard, "release"), spell)
	}
	return Format("{} banked {} is lost{}.", d.Possessive(e.Wizard), spell, causeSuffix(" to {}", e.Cause))
}

// describeOrdered reports that a monster has a new standing victim.
func (d eventDescriber) describeOrdered(e duel.Ordered) Phrase {
	return Format("{} is ordered to attack {}.", d.Name(e.Monster), d.victimName(e.Monster, e.Victim))
}

// describeCarriedOver reports the shield and the paralysed hand that hold over from an earlier set of gestures.
func (d eventDescriber) describeCarriedOver(e duel.CarriedOver) Phrase {
	var sentences []Phrase
	if e.Shield != duel.NoSpell {
		sentences = append(sentences, Format("{} still guards {}.", Spell(e.Shield), d.Name(e.Being)))
	}
	if e.HeldHand != duel.NoHand {
		template := "{} keeps its hold on {} " + e.HeldHand.String() + " hand."
		sentences = append(sentences, Format(template, Spell(duel.Paralysis), d.Possessive(e.Being)))
	}
	return Join(sentences, " ")
}

// describeSummoned announces an elemental. For other monsters, the sentence about the summons has said enough.
func describeSummoned(e duel.Summoned) Phrase {
	if !e.Kind.IsElemental() {
		return nil
	}
	return Text(withArticle(KindName(e.Kind)) + " appears, and serves nobody.")
}

// describeEnded gives the result. A draw in which a wizard is still alive can only come from the turn limit.
func (d eventDescriber) describeEnded(e duel.Ended) Phrase {
	hasSurvivor := slices.ContainsFunc(d.View.Wizards(), func(w duel.Being) bool { return w.State == duel.Alive })
	if len(e.Winners) == 0 && hasSurvivor && d.View.Limit > 0 {
		return Text("The turn limit is reached, so the duel is a draw.")
	}
	return d.Result(e.Winners)
}

// causeSuffix fills a template such as " by {}" with the name of the spell that caused something.
// It returns nil if the cause is not a spell.
func causeSuffix(template string, cause duel.Cause) Phrase {
	if spell := cause.Spell(); spell != duel.NoSpell {
		return Format(template, Spell(spell))
	}
	return nil
}

// QuietSet returns the sentence for the current set of gestures, if none of its events has needed one.
func (n Narrator) QuietSet() Phrase {
	hasUnseenMove := slices.ContainsFunc(n.View.Wizards(), func(wizard duel.Being) bool {
		move := views.CurrentMove(n.View, wizard.ID)
		return move != nil && move.Gestures.Left == duel.Unseen
	})
	if hasUnseenMove && n.rules().HidesUnseenCasters() {
		return Text("No spell is seen.")
	}
	return Text("No spell is cast.")
}

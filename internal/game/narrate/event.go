package narrate

import (
	"slices"
	"strings"

	"spellcast/duel"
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
	switch e.Forced {
	case duel.NoHand:
		return nil
	case duel.BothHands:
		both := gestureOf(duel.Left) + " and " + gestureOf(duel.Right)
		return Format("{} hands are forced: "+both+".", d.Possessive(e.Wizard))
	default:
		return Format("{} "+e.Forced.String()+" hand is forced: "+gestureOf(e.Forced)+".", d.Possessive(e.Wizard))
	}
}

// describeBanked reports that Delayed Effect has banked a spell, and names the spell if the viewer may know it.
func (d eventDescriber) describeBanked(e duel.Banked) Phrase {
	spell := Text("a spell")
	if e.Spell != duel.NoSpell {
		spell = Spell(e.Spell)
	}
	if d.View.Being(e.Wizard).HasBank {
		return Format("{} {} in place of the last.", d.nameAndVerb(e.Wizard, "bank"), spell)
	}
	return Format("{} {}.", d.nameAndVerb(e.Wizard, "bank"), spell)
}

// describeBankEmptied reports that a banked spell was released or lost.
func (d eventDescriber) describeBankEmptied(e duel.BankEmptied) Phrase {
	if e.Cause == duel.CauseUsed {
		return Format("{} the banked spell.", d.nameAndVerb(e.Wizard, "release"))
	}
	return Format("{} banked spell is lost{}.", d.Possessive(e.Wizard), causeSuffix(" to {}", e.Cause))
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

package plan

import (
	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
)

// A bankForm is the form for which hand's spell Delayed Effect takes.
type bankForm struct {
	plan  *Plan
	ask   duel.AskBank
	usual duel.Answer
}

func (bankForm) instruction() narrate.Phrase { return narrate.Text("Choose what Delayed Effect takes") }

// answer returns the player's choice if he has made one and it is still legal, and otherwise the usual answer.
func (f bankForm) answer() duel.Answer {
	if f.plan.bankedHand == nil {
		return f.usual
	}
	chosen := duel.Answer{Hand: *f.plan.bankedHand}
	if f.ask.Check(chosen) != nil {
		return f.usual
	}
	return chosen
}

func (f bankForm) addTo(plan *duel.Plan) { plan.Bank = new(f.answer().Hand) }

// fields offers the two hands' spells, or else the only spell and leaving that spell to Permanency.
func (f bankForm) fields() []Field {
	options := []duel.Hand{duel.Left, duel.Right}
	if f.ask.OrExtend {
		options = []duel.Hand{f.usual.Hand, duel.NoHand}
	}
	field := picker[duel.Hand]{
		values:   options,
		current:  f.answer().Hand,
		describe: f.describe,
		set:      func(hand duel.Hand) { f.plan.bankedHand = &hand },
	}.fill(Field{Key: "bank", Label: "Delayed Effect banks"})
	return []Field{field}
}

func (f bankForm) describe(hand duel.Hand) narrate.Phrase {
	if hand == duel.NoHand {
		return narrate.Format("Nothing: use {}", narrate.Spell(duel.Permanency))
	}
	return describeHandSpell(f.ask.Spells, hand)
}

// describeHandSpell names a hand's spell. It names the hand too if each hand casts that same spell.
func describeHandSpell(chosen spells.Pair, hand duel.Hand) narrate.Phrase {
	if chosen.Left == chosen.Right && !spells.IsTwoHanded(chosen.Left) {
		return narrate.Format("The "+hand.String()+" {}", narrate.Spell(chosen.Of(hand)))
	}
	return narrate.Spell(chosen.Of(hand))
}

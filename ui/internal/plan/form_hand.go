package plan

import (
	"fmt"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
)

// A handForm is the form for which of the subject's hands the player's Paralysis or Charm Person binds.
type handForm struct {
	plan *Plan
	ask  duel.AskHand
}

func (f handForm) instruction() narrate.Phrase {
	return narrate.Format("Name the hand that your {} binds", narrate.Spell(f.ask.Spell))
}

func (f handForm) answer() duel.Answer {
	return duel.Answer{Hand: f.plan.handToBind(f.ask.Subject)}
}

func (handForm) addTo(*duel.Plan) {}

func (f handForm) fields() []Field { return []Field{f.field()} }

func (f handForm) field() Field {
	return picker[duel.Hand]{
		values:   []duel.Hand{duel.Left, duel.Right},
		current:  f.answer().Hand,
		describe: f.describe,
		set:      func(hand duel.Hand) { f.plan.namedHands[f.ask.Subject] = hand },
	}.fill(Field{Key: fmt.Sprint("hand ", f.ask.Subject), Label: spells.Name(f.ask.Spell) + " binds"})
}

// describe names one of the subject's hands. For Paralysis it adds the gesture that the hand would be forced to make,
// if the player has seen the gesture that it made last.
func (f handForm) describe(hand duel.Hand) narrate.Phrase {
	whose := f.plan.player.narrator().Possessive(f.ask.Subject)
	name := narrate.Format("{} {}", whose, emphasised(hand.String()+" hand"))
	last := rulesets.HandState(f.plan.player.view, f.ask.Subject).Last
	if f.ask.Spell != duel.Paralysis || last.Of(hand) == duel.Unseen {
		return name
	}
	made := f.plan.player.rules().GestureRules().Paralysed(last.Of(hand))
	return narrate.Format("{}, to {}", name, emphasised(narrate.GestureName(made)))
}

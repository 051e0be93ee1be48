package plan

import (
	"fmt"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
)

type handForm struct {
	*Plan
	ask duel.AskHand
}

func (f handForm) prompt() narrate.Phrase {
	return narrate.Format("Name the hand that your {} binds", narrate.Spell(f.ask.Spell))
}

func (f handForm) answer() duel.Answer {
	return duel.Answer{Hand: max(duel.Left, f.hands[f.ask.Subject])}
}

func (handForm) settled() bool { return false }

func (f handForm) fields() []Field {
	name := func(hand duel.Hand) narrate.Phrase {
		return narrate.Format("{} {}", f.teller().Possessive(f.ask.Subject), strong(hand.String()+" hand"))
	}
	hands := []duel.Hand{duel.Left, duel.Right}
	return []Field{choice(fmt.Sprint("hand ", f.ask.Subject), spells.Name(f.ask.Spell)+" binds", hands, f.answer().Hand, name, func(hand duel.Hand) {
		f.hands[f.ask.Subject] = hand
	})}
}

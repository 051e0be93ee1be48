package advice

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
)

// orders words a claim of Banks, AimsAtHand or Extends, or claims of Sends that have the same victim.
func (w wording) orders(claims []Claim) narrate.Phrase {
	c := claims[0]
	spell, subject := narrate.Spell(c.Spell), w.target(duel.Target{Being: c.Subject, Hand: c.SubjectHand})
	switch {
	case c.Kind == Sends:
		return w.sends(claims, subject)
	case c.Kind == AimsAtHand:
		return narrate.Format("Aims {} at {}.", spell, subject)
	case c.Kind == Extends:
		return narrate.Format("Makes {} permanent.", spell)
	case w.namesSubject(c):
		return narrate.Format("Banks {}, aimed at {}.", spell, subject)
	default:
		return narrate.Format("Banks {}.", spell)
	}
}

// sends words claims of Sends, given the name of their victim.
func (w wording) sends(claims []Claim, victim narrate.Phrase) narrate.Phrase {
	var names []narrate.Phrase
	for _, c := range claims {
		name := w.target(c.Monster)
		if c.Monster.Being == w.View.You {
			name = narrate.Text("your new " + c.MonsterKind.String())
		}
		if last := len(names) - 1; last >= 0 && c.Monster.Being == w.View.You && slices.Equal(names[last], name) {
			names[last] = narrate.Format("{}s", name) // Both hands summon the same kind.
		} else {
			names = append(names, name)
		}
	}
	if len(claims) == 1 {
		return narrate.Format("{} is sent at {}.", names[0], victim)
	}
	return narrate.Format("{} are sent at {}.", narrate.List(names, "and"), victim)
}

// target names a being, or a hand as in "whatever Red's left hand summons".
func (w wording) target(target duel.Target) narrate.Phrase {
	if target.Hand == duel.NoHand {
		return w.Name(target.Being)
	}
	return narrate.Format("whatever {} "+target.Hand.String()+" hand summons", w.Possessive(target.Being))
}

package lesson

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/spells"
)

// describeFirstDecision returns the first decision of a line from a position as a verb phrase, such as "aim Missile at
// Tutor".
func describeFirstDecision(narrator narrate.Narrator, p *position, solution line) narrate.Phrase {
	answer := solution[0].answer
	switch ask := solution[0].question.Ask.(type) {
	case duel.AskCharmedGesture:
		return narrate.Text("give the charmed hand " + narrate.GestureName(answer.Gesture))
	case duel.AskSpells:
		return narrate.Format("cast {}", listSpells(answer.Spells))
	case duel.AskRelease:
		if answer.Release {
			return narrate.Format("release {}", narrate.Spell(ask.Spell))
		}
		return narrate.Format("keep {} in the bank", narrate.Spell(ask.Spell))
	case duel.AskBank:
		if answer.Hand == duel.NoHand {
			return narrate.Text("bank nothing")
		}
		return narrate.Format("bank {}", narrate.Spell(ask.Spells.Of(answer.Hand)))
	case duel.AskExtend:
		return narrate.Format("make {} permanent", narrate.Spell(ask.Spells.Of(answer.Hand)))
	case duel.AskElement:
		return narrate.Text("choose the " + narrate.KindName(answer.Element))
	case duel.AskHand:
		return narrate.Format("name {} "+answer.Hand.String()+" hand", narrator.Possessive(ask.Subject))
	case duel.AskSubjects:
		var aims []narrate.Phrase
		for i, aim := range ask.Aims {
			subject := nameOf(narrator, answer.Targets[i])
			aims = append(aims, narrate.Format("{} at {}", narrate.Spell(aim.Spell), subject))
		}
		return narrate.Format("aim {}", narrate.List(aims, "and"))
	case duel.AskVictims:
		var orders []narrate.Phrase
		for i, order := range ask.Orders {
			monster, victim := nameOf(narrator, order.Monster), nameOf(narrator, answer.Targets[i])
			orders = append(orders, narrate.Format("{} at {}", monster, victim))
		}
		return narrate.Format("send {}", narrate.List(orders, "and"))
	default:
		return describeGestures(answer.Gestures, purposesOf(p, solution))
	}
}

// listSpells names the spells that two hands cast, each once.
func listSpells(chosen spells.Pair) narrate.Phrase {
	var names []narrate.Phrase
	for _, spell := range slices.Compact([]duel.Spell{chosen.Left, chosen.Right}) {
		if spell != duel.NoSpell {
			names = append(names, narrate.Spell(spell))
		}
	}
	return narrate.List(names, "and")
}

// A purpose is the spell that a gesture is part of. The zero purpose is that of a gesture which leads to no spell.
type purpose struct {
	spell duel.Spell
	// isFinished is true if the gesture is the spell's last.
	isFinished bool
}

// purposesOf plays a line from a position, and returns what each hand's first gesture in it is for. Of several spells
// it prefers one that the goal asks for, and then the first.
func purposesOf(p *position, solution line) duel.Pair[purpose] {
	var purposes duel.Pair[purpose]
	trial := p.clone()
	observe := func(entry rules.Entry) {
		cast, isCast := entry.Event.(duel.Cast)
		if !isCast || cast.Caster != playerWizard || cast.Spell == duel.Stab {
			return
		}
		setsLater := trial.finishedSets - p.finishedSets
		if cast.Held {
			setsLater--
		}
		if setsLater < 0 || setsLater >= len(p.referee.Rules().Matcher().Sequences(cast.Spell)[0]) {
			return
		}
		for hand := duel.Left; hand <= duel.Right; hand++ {
			earlier := purposes.Of(hand).spell
			isBetter := earlier == duel.NoSpell || p.needs(cast.Spell) && !p.needs(earlier)
			if cast.Hand.Includes(hand) && isBetter {
				purposes = purposes.With(hand, purpose{spell: cast.Spell, isFinished: setsLater == 0})
			}
		}
	}
	for _, d := range solution {
		_ = trial.answer(d.answer) // The line has been played from this position before.
		trial.advanceToQuestion(observe)
	}
	return purposes
}

// describeGestures returns a verb phrase such as "make Snap with your left hand, on the way to Missile".
func describeGestures(gestures duel.Gestures, purposes duel.Pair[purpose]) narrate.Phrase {
	if movingHands(gestures) == 0 {
		return narrate.Text("make Nothing with both hands")
	}
	if gestures.Left == gestures.Right && purposes.Left == purposes.Right {
		return narrate.Format("make {}", describeGesture(gestures.Left, "both hands", purposes.Left))
	}
	var parts []narrate.Phrase
	for hand := duel.Left; hand <= duel.Right; hand++ {
		if gesture := gestures.Of(hand); gesture != duel.Nothing {
			parts = append(parts, describeGesture(gesture, "your "+hand.String()+" hand", purposes.Of(hand)))
		}
	}
	return narrate.Format("make {}", narrate.Join(parts, ", and "))
}

// describeGesture names a gesture, the hand or hands that make it, and its purpose.
func describeGesture(gesture duel.Gesture, hands string, p purpose) narrate.Phrase {
	made := narrate.Text(narrate.GestureName(gesture) + " with " + hands)
	switch {
	case p.spell == duel.NoSpell:
		return made
	case p.isFinished:
		return narrate.Format("{}, for {}", made, narrate.Spell(p.spell))
	default:
		return narrate.Format("{}, towards {}", made, narrate.Spell(p.spell))
	}
}

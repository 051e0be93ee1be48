package plan

import (
	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
)

type releaseForm struct {
	*Plan
	ask duel.AskRelease
}

func (releaseForm) prompt() narrate.Phrase {
	return narrate.Text("Release your banked spell, or keep it")
}

func (f releaseForm) answer() duel.Answer { return duel.Answer{Release: f.release} }

func (f releaseForm) settled() bool {
	return agreedTo(f.Plan, func(was duel.AskRelease) bool { return was == f.ask })
}

func (f releaseForm) fields() []Field {
	return []Field{choice(HandKey(duel.NoHand), handLabel(duel.NoHand), []bool{false, true}, f.release, func(release bool) narrate.Phrase {
		if release {
			return narrate.Format("Release {}", narrate.Spell(f.ask.Spell))
		}
		return narrate.Format("Keep {}", narrate.Spell(f.ask.Spell))
	}, func(release bool) { f.release = release })}
}

type bankForm struct {
	*Plan
	ask   duel.AskBank
	usual duel.Answer
}

func (bankForm) prompt() narrate.Phrase { return narrate.Text("Choose what Delayed Effect takes") }

func (f bankForm) answer() duel.Answer {
	if f.bank != nil && f.ask.Check(duel.Answer{Hand: *f.bank}) == nil {
		return duel.Answer{Hand: *f.bank}
	}
	return f.usual
}

func (f bankForm) settled() bool {
	return agreedTo(f.Plan, func(was duel.AskBank) bool { return was == f.ask })
}

func (f bankForm) fields() []Field {
	hands := []duel.Hand{duel.Left, duel.Right}
	if f.ask.OrExtend {
		hands = []duel.Hand{f.usual.Hand, duel.NoHand}
	}
	return []Field{choice("bank", "Delayed Effect banks", hands, f.answer().Hand, func(hand duel.Hand) narrate.Phrase {
		if hand == duel.NoHand {
			return narrate.Format("Nothing: use {}", narrate.Spell(duel.Permanency))
		}
		return spellOf(f.ask.Spells, hand)
	}, func(hand duel.Hand) { f.bank = &hand })}
}

// spellOf names a hand's spell, and the hand too if the other has the same one.
func spellOf(chosen spells.Pair, hand duel.Hand) narrate.Phrase {
	if chosen.Left == chosen.Right && !spells.TwoHanded(chosen.Left) {
		return narrate.Format("The "+hand.String()+" {}", narrate.Spell(chosen.Of(hand)))
	}
	return narrate.Spell(chosen.Of(hand))
}

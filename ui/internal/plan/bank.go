package plan

import (
	"spellcast/duel"
	"spellcast/internal/reading"
	"spellcast/internal/telling"
)

type releaseForm struct {
	*Plan
	ask duel.AskRelease
}

func (releaseForm) prompt() telling.Phrase {
	return telling.Words("Release your banked spell, or keep it")
}

func (f releaseForm) answer() duel.Answer { return duel.Answer{Release: f.release} }

func (f releaseForm) settled() bool {
	return agreedTo(f.Plan, func(was duel.AskRelease) bool { return was == f.ask })
}

func (f releaseForm) fields() []Field {
	return []Field{choice(HandKey(duel.NoHand), handLabel(duel.NoHand), []bool{false, true}, f.release, func(release bool) telling.Phrase {
		if release {
			return telling.Say("Release {}", telling.Spell(f.ask.Spell))
		}
		return telling.Say("Keep {}", telling.Spell(f.ask.Spell))
	}, func(release bool) { f.release = release })}
}

type bankForm struct {
	*Plan
	ask   duel.AskBank
	usual duel.Answer
}

func (bankForm) prompt() telling.Phrase { return telling.Words("Choose what Delayed Effect takes") }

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
	return []Field{choice("bank", "Delayed Effect banks", hands, f.answer().Hand, func(hand duel.Hand) telling.Phrase {
		if hand == duel.NoHand {
			return telling.Say("Nothing: use {}", telling.Spell(duel.Permanency))
		}
		return spellOf(f.ask.Spells, hand)
	}, func(hand duel.Hand) { f.bank = &hand })}
}

// spellOf names a hand's spell, and the hand too if the other has the same one.
func spellOf(spells reading.Spells, hand duel.Hand) telling.Phrase {
	if spells.Left == spells.Right && !reading.TwoHanded(spells.Left) {
		return telling.Say("The "+hand.String()+" {}", telling.Spell(spells.Of(hand)))
	}
	return telling.Spell(spells.Of(hand))
}

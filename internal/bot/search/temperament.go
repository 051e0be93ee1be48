package search

// This file draws a Character towards its favourite spells. It acts only on the searcher's moves at the root, where
// each move has an appeal. The appeal raises the move's prior and its payoff, but the search still values the position
// that the move leads to. So a character gives up a favourite spell when it sees that the spell costs too much.

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/bot/nnet"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/threats"
)

const (
	// appealLogit is what a move's logit gains for an appeal of 1.
	appealLogit = 6
	// appealPayoff is what a move's payoff gains in an even position, for an appeal of 1.
	appealPayoff = 0.3
	// cureKeenness is how keen a sick character is on each cure. It has no other favourites then.
	cureKeenness = 4
	// piercingKeenness is how keen a character is on each spell that gets through to a foe who always shields.
	piercingKeenness = 2
	// repeatDiscount multiplies the keenness on the favourite that was cast last, so that the others get their turn.
	repeatDiscount = 0.75
	// elementalLead is the lead in hit points that makes an elemental worth summoning, though it attacks everyone.
	elementalLead = 4
)

// A wish is a spell that a character wants to cast in the present position.
type wish struct {
	nnet.Casting
	keenness float64
}

// A temperament weighs the searcher's moves in one position.
type temperament struct {
	view      *duel.View
	self, foe *duel.Being
	own       hands.State
	// foeProspects holds the spells that either hand of the foe has begun.
	foeProspects []hands.Prospect
	wishes       []wish
	// known holds the spells that the searcher thinks of casting.
	known spells.Set
	// isOneHanded says that one of his hands makes only the shortest spells.
	isOneHanded bool
	// isExpert says that he overlooks nothing, and so may play a move that only an expert would see the point of.
	isExpert bool
	// facesShields says that he is no expert, and that his foe has been shielding in every set.
	facesShields bool
}

// newTemperament returns a character's temperament in a view that is at the start of its set of gestures.
func newTemperament(c *Character, view *duel.View, foe duel.ID, seed uint64) *temperament {
	foeHands := rulesets.HandState(view, foe)
	m := &temperament{
		view:         view,
		self:         view.Being(view.You),
		foe:          view.Being(foe),
		own:          rulesets.HandState(view, view.You),
		known:        rulesets.Of(view).Spells().Set(),
		isExpert:     c.Oversights == Oversights{},
		foeProspects: slices.Concat(foeHands.Prospects(duel.Left), foeHands.Prospects(duel.Right)),
	}
	if sickness, isSick := threats.SicknessOf(view); isSick && len(sickness.Cures) > 0 {
		for _, cure := range sickness.Cures {
			casting := nnet.Casting{Spell: cure, Aim: nnet.AtSelf}
			m.wishes = append(m.wishes, wish{Casting: casting, keenness: cureKeenness})
		}
		return m
	}
	m.isOneHanded = c.neglectsSpareHand(view, seed)
	if known := m.known &^ c.Unknown; slices.ContainsFunc(known.List(), isSeriousAttack) {
		m.known = known // Otherwise a house rule has banned his ways to win, and he must use what is left.
	}
	// An expert's search deals with a foe who always shields. A weaker character would go on with its favourites.
	m.facesShields = !m.isExpert && HasHabit(m.foe, duel.Palm)
	latest := latestFavourite(c, m.self.Moves)
	for spell := range rulesets.Of(view).Spells().All {
		keenness := c.Favourites[spell]
		if spell == latest {
			keenness *= repeatDiscount
		}
		switch {
		case m.facesShields && PiercesShield(spell) && m.known.Has(spell):
			keenness += piercingKeenness
		case m.facesShields && spells.SummonsServant(spell):
			keenness = 0
		}
		if keenness > 0 && m.isUseful(spell) {
			casting := nnet.Casting{Spell: spell, Aim: nnet.DefaultAim(spell)}
			m.wishes = append(m.wishes, wish{Casting: casting, keenness: keenness})
		}
	}
	return m
}

// isSeriousAttack reports whether a spell harms one enemy by more than a Missile does.
func isSeriousAttack(spell duel.Spell) bool {
	return spells.SummonsServant(spell) || PiercesShield(spell)
}

// latestFavourite returns the favourite spell that was cast last in some moves, or NoSpell.
func latestFavourite(c *Character, moves []duel.Move) duel.Spell {
	for _, move := range slices.Backward(moves) {
		for _, spell := range []duel.Spell{move.Spells.Left, move.Spells.Right} {
			if c.Favourites[spell] > 0 {
				return spell
			}
		}
	}
	return duel.NoSpell
}

// isUseful reports whether a spell would do the searcher any good at its usual subject.
func (m *temperament) isUseful(spell duel.Spell) bool {
	turn := m.view.Now().Turn
	switch {
	case m.harmsCaster(spell):
		return false
	case spell == duel.CharmMonster:
		return m.facesMonster() || m.foeIsWithin(nearlyDoneGestures, spells.SummonsServant)
	case spell == duel.MagicMirror:
		return m.foeIsWithin(nearlyDoneGestures, rulesets.Of(m.view).Spells().IsReflectable)
	case spell == duel.DelayedEffect:
		return !m.self.HasBank && !m.self.Under(spell, turn)
	case spells.IsSickness(spell):
		return !m.foe.Under(duel.Disease, turn) && !m.foe.Under(duel.Poison, turn)
	case spell == duel.Fireball:
		return !m.foe.Under(duel.ResistHeat, turn)
	case spells.IsStorm(spell):
		return !m.foe.Under(spells.Resistance(spell), turn)
	case spell == duel.ResistHeat, spell == duel.ResistCold, spell == duel.Protection:
		return !m.self.Under(spell, turn)
	default:
		return true
	}
}

// harmsCaster reports whether a spell is a storm or an elemental that the searcher cannot afford.
func (m *temperament) harmsCaster(spell duel.Spell) bool {
	switch {
	case spells.IsStorm(spell):
		return !m.self.Under(spells.Resistance(spell), m.view.Now().Turn)
	case spells.SummonsElemental(spell):
		return m.self.HP < m.foe.HP+elementalLead
	default:
		return false
	}
}

// facesMonster reports whether the searcher has an enemy monster that can be charmed.
func (m *temperament) facesMonster() bool {
	return slices.ContainsFunc(spells.Enemies(spells.RosterOf(m.view), m.view.You), func(id duel.ID) bool {
		kind := m.view.Being(id).Kind
		return kind != duel.Wizard && !kind.IsElemental()
	})
}

// foeIsWithin reports whether the foe is at least half way through a spell of some sort, and needs at most that many
// gestures to finish it.
func (m *temperament) foeIsWithin(gestures int, isOfSort func(duel.Spell) bool) bool {
	return slices.ContainsFunc(m.foeProspects, func(p hands.Prospect) bool {
		needed := len(p.Needs())
		return isOfSort(p.Spell) && needed <= gestures && p.Made >= needed
	})
}

// appeal returns how much the searcher likes a move: his keenness on the wish that it serves best, times the part of
// that spell which is then done.
func (m *temperament) appeal(move nnet.Move) float64 {
	after := m.own.After(move.Gestures)
	var best float64
	for _, w := range m.wishes {
		if w.Casting == move.Left || w.Casting == move.Right || w.Casting == move.Release {
			best = max(best, w.keenness)
			continue
		}
		for hand := duel.Left; hand <= duel.Right; hand++ {
			if p, canFinish := after.Progress(hand, w.Spell); canFinish && p.Made > 0 {
				best = max(best, w.keenness*float64(p.Made+1)/float64(len(p.Steps)+1))
			}
		}
	}
	return best
}

// reweigh drops the candidates that are out of character, and adds its appeal to the logit of each that remains.
// It never drops them all.
func (m *temperament) reweigh(candidates []nnet.Candidate) []nnet.Candidate {
	tests := []func(nnet.Candidate) bool{m.castsSenselessly, m.hasAimlessHand, m.plansWithBothHands, m.ignoresStab}
	for _, isUnfit := range tests {
		if fit := slices.DeleteFunc(slices.Clone(candidates), isUnfit); len(fit) > 0 {
			candidates = fit
		}
	}
	for i := range candidates {
		candidates[i].Logit += float32(appealLogit * m.appeal(candidates[i].Move))
	}
	return candidates
}

// ignoresStab reports whether the searcher expects a stab, and yet a move neither shields him nor wounds the foe.
func (m *temperament) ignoresStab(c nnet.Candidate) bool {
	isAnswer := func(cast nnet.Casting) bool {
		return cast == nnet.Casting{Spell: duel.Shield, Aim: nnet.AtSelf} || PiercesShield(cast.Spell)
	}
	return m.facesShields && HasHabit(m.foe, duel.Knife) && !isAnswer(c.Left) && !isAnswer(c.Right)
}

// hasAimlessHand reports whether a free hand neither casts nor works towards a spell that the searcher knows.
func (m *temperament) hasAimlessHand(c nnet.Candidate) bool {
	if spells.TakesBothHands(c.Left.Spell, c.Gestures) {
		return !m.known.Has(c.Left.Spell)
	}
	isAimless := func(hand duel.Hand) bool {
		if spell := c.CastingOf(hand).Spell; spell != duel.NoSpell {
			return !m.known.Has(spell)
		}
		for spell := range m.known.All {
			if prefix := c.Prefixes.Of(hand); prefix.Len() > 0 && m.own.Matcher.Begins(prefix, spell) {
				return false
			}
		}
		return true
	}
	bound := m.own.Next().Hand
	return bound != duel.Left && isAimless(duel.Left) || bound != duel.Right && isAimless(duel.Right)
}

// plansWithBothHands reports whether the searcher neglects a hand, and yet a move gives both hands long spells.
// A clap is exempt, since it can only serve a spell together with the other hand.
func (m *temperament) plansWithBothHands(c nnet.Candidate) bool {
	isSpare := func(hand duel.Hand) bool {
		gesture := c.Gestures.Of(hand)
		return gesture == duel.Snap || gesture == duel.Clap || shortestSpells.Has(c.CastingOf(hand).Spell)
	}
	return m.isOneHanded && !isSpare(duel.Left) && !isSpare(duel.Right)
}

// shortestSpells are those that a neglected hand still makes. It may also snap, which begins a Missile.
var shortestSpells = spells.SetOf(duel.Shield, duel.Missile, duel.Stab)

// castsSenselessly reports whether any spell of a move is pointless, or harms the searcher. A short search would now
// and then pick such a move.
func (m *temperament) castsSenselessly(c nnet.Candidate) bool {
	return !m.isExpert && slices.ContainsFunc([]nnet.Casting{c.Left, c.Right, c.Release}, m.isSenseless)
}

// isSenseless reports whether a casting is pointless, or harms the searcher.
func (m *temperament) isSenseless(c nnet.Casting) bool {
	switch {
	case spells.IsStorm(c.Spell) && m.foe.HP <= spells.Damage(c.Spell) && m.self.HP > spells.Damage(c.Spell):
		return false // The storm wins the duel.
	case spells.IsMind(c.Spell) && c.Aim == nnet.AtSelf:
		return true // To cancel an enemy's mind spell in this way looks like a blunder whenever he casts none.
	case c.Spell == duel.CharmMonster:
		return c.Aim == nnet.AtFoe
	default:
		return m.harmsCaster(c.Spell)
	}
}

// payoffBonuses returns what its appeal adds to the payoff of each move, in a position with that value. The bonuses
// shrink as the result becomes sure, as the differences between the moves' values do.
func (m *temperament) payoffBonuses(moves []nnet.Move, value float32) []float32 {
	if m.facesShields {
		value = 0 // However well the searcher stands, he gets nowhere without the spells that he wishes for.
	}
	bonuses := make([]float32, len(moves))
	for i, move := range moves {
		bonuses[i] = float32(appealPayoff*m.appeal(move)) * (1 - value*value)
	}
	return bonuses
}

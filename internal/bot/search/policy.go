package search

import (
	"cmp"

	"spellcast/duel"
	"spellcast/internal/bot/nnet"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/spells"
)

// confusionRolls returns the number of ways in which Confusion can fall: either hand, with any of its gestures.
func confusionRolls(g *rules.Game) int { return 2 * len(g.Rules().ConfusedGestures()) }

// A policy answers every question of one set of gestures. It carries out each wizard's move, and settles by rule of
// thumb what a move leaves open. The same code implements [rules.Players] within a search and answers the questions of
// the real duel, so the search foresees what the bot will really do. Its choice of targets is in targets.go,
// and orders.go makes orders of it.
type policy struct {
	network *nnet.Network
	game    *rules.Game
	// foes holds the result of foeOf for each wizard.
	foes [duel.MaxWizards + 1]duel.ID
	// moves holds the move of each wizard.
	moves [duel.MaxWizards + 1]nnet.Move
	// confusionRoll is how Confusion falls next. It is less than confusionRolls.
	confusionRoll int
	// attacks holds those that have been aimed in this set, so that two are not spent on a being that one kills.
	attacks []attack
	// orders holds the memory of each wizard's orders, under rules that take them at once.
	orders [duel.MaxWizards + 1]orderBuffer
}

// beginSet readies the policy for a set of gestures in a game. The caller sets the moves.
func (p *policy) beginSet(g *rules.Game, foes *[duel.MaxWizards + 1]duel.ID) {
	p.game = g
	p.foes = *foes
	p.attacks = p.attacks[:0]
}

// Gestures returns the gestures of a wizard's move.
func (p *policy) Gestures(wizard duel.ID) duel.Gestures { return p.moves[wizard].Gestures }

// Confusion returns the hand and the gesture that confusionRoll stands for.
func (p *policy) Confusion(duel.ID) (duel.Hand, duel.Gesture) {
	roll := p.confusionRoll
	p.confusionRoll = (roll*roll/2 + 7) % confusionRolls(p.game) // Another wizard may be confused too.
	return duel.Left + duel.Hand(roll%2), p.game.Rules().ConfusedGestures()[roll/2]
}

// CharmedGesture returns the gesture that the charmer's move gives to a charmed hand.
func (p *policy) CharmedGesture(charmer duel.ID) duel.Gesture {
	return p.moves[charmer].CharmedGesture()
}

// Spells returns the spells of a wizard's move, as far as they are on offer.
func (p *policy) Spells(wizard duel.ID, offer spells.Offer) spells.Pair {
	move := &p.moves[wizard]
	return offer.Fill(spells.Pair{Left: move.Left.Spell, Right: move.Right.Spell})
}

// Release reports whether a wizard's move releases his banked spell.
func (p *policy) Release(wizard duel.ID) bool { return p.moves[wizard].Release.Spell != duel.NoSpell }

// Claim gives the weightier spell to Delayed Effect or Permanency. It declines to bank a spell that can be made
// permanent instead.
func (*policy) Claim(claim spells.Claim) duel.Hand {
	if claim.OrExtend {
		return duel.NoHand
	}
	return claim.StrongerHand()
}

// Element picks the kind of a wizard's new elemental. If an elemental that favours his foe is present, it picks the
// opposite kind, since the two destroy each other. Otherwise it picks the kind that favours the wizard more.
func (p *policy) Element(wizard duel.ID) duel.Kind {
	for monster := range p.game.Monsters {
		kind := monster.Kind()
		if monster.State() == duel.Alive && kind.IsElemental() && p.elementalAdvantage(wizard, kind) < 0 {
			return oppositeElemental(kind)
		}
	}
	if p.elementalAdvantage(wizard, duel.IceElemental) > p.elementalAdvantage(wizard, duel.FireElemental) {
		return duel.IceElemental
	}
	return duel.FireElemental
}

func oppositeElemental(kind duel.Kind) duel.Kind {
	if kind == duel.FireElemental {
		return duel.IceElemental
	}
	return duel.FireElemental
}

// elementalAdvantage says how much longer a wizard than his foe can bear an elemental of that kind, in hit points.
func (p *policy) elementalAdvantage(wizard duel.ID, kind duel.Kind) int {
	const resistanceBonus = 20 // This outweighs any difference in hit points.
	resistance := duel.ResistHeat
	if kind == duel.IceElemental {
		resistance = duel.ResistCold
	}
	own := p.game.Being(wizard)
	foe := p.game.Being(cmp.Or(p.foes[wizard], wizard))
	advantage := own.HP() - foe.HP()
	if own.IsUnder(resistance) {
		advantage += resistanceBonus
	}
	if foe.IsUnder(resistance) {
		advantage -= resistanceBonus
	}
	return advantage
}

// Hand picks which of the subject's hands a mind spell binds, by asking the network about both. It binds the hand that
// costs an enemy more, or the hand that costs an ally less.
func (p *policy) Hand(caster duel.ID, spell duel.Spell, subject duel.ID) duel.Hand {
	isAlly := p.game.AreAllies(caster, subject)
	opponentID := caster
	if isAlly && p.foes[subject] != duel.Nobody {
		opponentID = p.foes[subject]
	}
	var bound, opponent nnet.Features
	bound.Read(p.game, subject)
	opponent.Read(p.game, opponentID)
	opponent.Binding = hands.Binding{}
	costOfBinding := func(hand duel.Hand) float64 {
		bound.Binding = hands.Binding{Spell: spell, Hand: hand}
		return p.network.Advantage(&opponent, &bound)
	}
	costlier := duel.Left
	if costOfBinding(duel.Right) > costOfBinding(duel.Left) {
		costlier = duel.Right
	}
	if isAlly {
		return costlier.Other()
	}
	return costlier
}

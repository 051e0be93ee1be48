package advice

// This file finds the claims that only a move with Orders has.

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
)

// supposingBoundHand returns the explainer for a move with orders. If the caster of a Paralysis on the viewer has yet
// to name its hand, every line of the new explainer supposes that he names the hand which the move can better spare.
func (x *explainer) supposingBoundHand(move Move) *explainer {
	if move.Orders == nil || !spells.BindsHand(x.binding.Spell) || x.binding.Hand != duel.NoHand {
		return x
	}
	supposing := *x
	if order, isOwnSpell := spells.BindingOrderFor(move.Orders, x.view.You); isOwnSpell {
		supposing.binding.Hand, supposing.binding.Gesture = order.Hand, order.Gesture
		return &supposing
	}
	supposing.doubt.MindSpell = x.binding.Spell
	if x.binding.Spell == duel.Paralysis {
		hand := x.handToSpare(move)
		supposing.binding.Hand, supposing.doubt.SupposedHand = hand, hand
		supposing.quiet.Secrets = slices.Clone(x.quiet.Secrets)
		supposing.quiet.Secrets[x.view.You-1].BoundHand = hand
	}
	return &supposing
}

// handToSpare returns the viewer's hand that Paralysis would not change in a move, or else the one with the lesser
// spell.
func (x *explainer) handToSpare(move Move) duel.Hand {
	for hand := duel.Left; hand <= duel.Right; hand++ {
		if x.binding.Rules.Paralysed(x.binding.Last.Of(hand)) == move.Gestures.Of(hand) {
			return hand
		}
	}
	if cast := move.pair(); spells.Weight(cast.Left) < spells.Weight(cast.Right) {
		return duel.Left
	}
	return duel.Right
}

// withUnplannedSpells returns a move with orders whose Spells also lists whatever else the viewer casts in its quiet
// line, as a paralysed hand may.
func (x *explainer) withUnplannedSpells(move Move, quiet outcome) Move {
	if move.Orders == nil {
		return move
	}
	move.Spells = slices.Clip(move.Spells)
	for cast := range eventsOf[duel.Cast](quiet) {
		isPlanned := func(aimed spells.AimedSpell) bool { return aimed.Spell == cast.Spell && aimed.Hand == cast.Hand }
		if cast.Caster == x.view.You && !slices.ContainsFunc(move.Spells, isPlanned) {
			move.Spells = append(move.Spells, aimByOrders(x.view, move.Orders, cast.Spell, cast.Hand))
		}
	}
	return move
}

// lineSummoning returns a copy of a line in which a target summons a monster, if the target is an enemy's hand that can
// do so now. Otherwise it returns the line.
func (x *explainer) lineSummoning(line Line, target duel.Target) Line {
	for _, p := range x.pursuits {
		isTarget := target.Hand != duel.NoHand && p.wizard == target.Being && p.hand == target.Hand
		if !isTarget || !p.landsNow || !spells.IsSummons(p.Spell) {
			continue
		}
		if summoning := p.addTo(line, p.hostileSubject(x.view)); summoning.play().resolve(target) != duel.Nobody {
			return summoning
		}
	}
	return line
}

// handClaim returns the claim that a spell which is aimed at a hand reaches that hand's new monster, and reports
// whether it can.
func (x *explainer) handClaim(aimed spells.AimedSpell, quiet outcome) (Claim, bool) {
	if aimed.SubjectHand == duel.NoHand {
		return Claim{}, false
	}
	played := x.lineSummoning(quiet.line, targetOf(aimed)).play()
	cast, _ := played.ownCast(aimed)
	claim := Claim{Kind: AimsAtHand, Line: played.line, Spell: aimed.Spell, Hand: aimed.Hand}
	claim.Subject, claim.SubjectHand = aimed.Subject, aimed.SubjectHand
	return claim, cast.Subject != duel.Nobody && cast.Subject == played.resolve(targetOf(aimed))
}

// permanencyClaims returns a claim for a spell that a move with orders makes permanent.
func (x *explainer) permanencyClaims(move Move, quiet outcome) []Claim {
	cast, isPermanent := findEvent(quiet, func(c duel.Cast) bool { return c.Caster == x.view.You && c.Permanent })
	if move.Orders == nil || !isPermanent || !quiet.hasWorked(cast) {
		return nil
	}
	return []Claim{{Kind: Extends, Line: quiet.line, Spell: cast.Spell}}
}

// namedHandClaims says what a move's orders do with each hand that they name.
func (x *explainer) namedHandClaims(orders *duel.Orders, quiet outcome) []Claim {
	var claims []Claim
	for _, order := range orders.Bindings {
		binding := rulesets.HandState(x.view, order.Subject).Next()
		claim := bindingClaim(quiet, order.Subject, order.Hand)
		if binding.Spell == duel.Paralysis && binding.Last.Of(order.Hand) == duel.Unseen {
			claim.Gesture = duel.Unseen // The hand repeats a gesture that the viewer did not see.
		}
		claims = append(claims, claim)
		if order.Gesture == duel.Palm {
			claims = append(claims, x.trapClaims(quiet, order.Subject, order.Hand)...)
		}
	}
	return claims
}

// standingVictimClaims says whom the viewer's monsters attack after a move's orders, those that the move summons or
// charms included.
func (x *explainer) standingVictimClaims(orders *duel.Orders, quiet outcome) []Claim {
	var attacks []duel.PlannedVictim
	var sends []Claim
	for _, order := range x.withStandingVictims(orders.Victims, quiet) {
		hasNoHand := order.Monster.Hand == duel.NoHand && order.Victim.Hand == duel.NoHand
		if hasNoHand && !x.isNotEnemy(order.Victim) && quiet.attacksOnce(order) {
			attacks = append(attacks, duel.PlannedVictim{Monster: order.Monster.Being, Victim: order.Victim.Being})
		} else if claim, counts := x.sendClaim(order, quiet); counts {
			sends = append(sends, claim)
		}
	}
	return slices.Concat(x.attackClaims(attacks, quiet), sends)
}

// withStandingVictims returns the orders that matter in a quiet line. It leaves out those for monsters of the view that
// are not the viewer's by then, and adds the standing victim of each of his monsters that has no order.
func (x *explainer) withStandingVictims(given []duel.VictimOrder, quiet outcome) []duel.VictimOrder {
	if x.view.Now().Phase != duel.NormalTurn {
		return nil
	}
	after := quiet.view()
	var orders []duel.VictimOrder
	for _, monster := range x.view.Beings {
		if monster.State != duel.Alive || after.Being(monster.ID).Master != x.view.You {
			continue
		}
		order := duel.VictimOrder{Monster: duel.Target{Being: monster.ID}}
		if at := slices.IndexFunc(given, func(o duel.VictimOrder) bool { return o.Monster == order.Monster }); at >= 0 {
			order = given[at]
		} else if victim := x.view.Being(monster.StandingVictim); victim != nil && victim.State == duel.Alive {
			order.Victim.Being = victim.ID
		}
		orders = append(orders, order)
	}
	for _, order := range given {
		if order.Monster.Hand != duel.NoHand {
			orders = append(orders, order)
		}
	}
	return orders
}

// sendClaim returns the claim that an order gives a monster its standing victim, and reports whether it can.
func (x *explainer) sendClaim(order duel.VictimOrder, quiet outcome) (Claim, bool) {
	played := x.lineSummoning(x.lineSummoning(quiet.line, order.Monster), order.Victim).play()
	monster, victim := played.view().Being(played.resolve(order.Monster)), played.resolve(order.Victim)
	if monster == nil || victim == duel.Nobody && order.Victim.Hand != duel.NoHand {
		return Claim{}, false
	}
	claim := Claim{Kind: Sends, Line: played.line, Monster: order.Monster, MonsterKind: monster.Kind}
	claim.Subject, claim.SubjectHand = order.Victim.Being, order.Victim.Hand
	return claim, monster.State == duel.Alive && monster.Master == x.view.You && monster.StandingVictim == victim
}

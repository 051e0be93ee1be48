package advice

import (
	"cmp"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/threats"
	"spellcast/internal/game/views"
)

// spellClaims says how each of a move's spells turned out in the move's quiet line.
func (x *explainer) spellClaims(move Move, quiet outcome) []Claim {
	var claims []Claim
	for _, aimed := range move.Spells {
		if claim, reaches := x.handClaim(aimed, quiet); reaches {
			claims = append(claims, claim)
		} else if cast, wasCast := quiet.ownCast(aimed); wasCast {
			claims = append(claims, x.castClaim(aimed, cast, quiet))
		}
	}
	// The spells that attack come first, so that a claim of defence follows the spell that provides it.
	slices.SortStableFunc(claims, func(a, b Claim) int { return cmp.Compare(b.Kind, a.Kind) })
	for banked := range eventsOf[duel.Banked](quiet) {
		claim := Claim{Kind: Banks, Line: quiet.line, Spell: banked.Spell}
		if x.view.Being(banked.Subject) != nil { // A monster that appears only now has no name yet.
			claim.Subject = banked.Subject
		}
		if banked.Wizard == x.view.You {
			claims = append(claims, claim)
		}
	}
	return append(claims, x.permanencyClaims(move, quiet)...)
}

// castClaim returns the claim for one of the viewer's spells, given its event in a quiet line.
func (x *explainer) castClaim(aimed spells.AimedSpell, cast duel.Cast, quiet outcome) Claim {
	claim := Claim{Kind: Casts, Line: quiet.line, Spell: cast.Spell, Subject: cast.Subject, Hand: cast.Hand}
	switch {
	case cast.Failure != "" && cast.Spell != duel.DispelMagic, cast.Returned: // Dispel Magic works even if it misses.
		claim.Kind = Wastes
	case spells.IsStorm(cast.Spell):
		claim.Amount = quiet.stormDamage()
	case cast.Subject == x.view.You:
		claim.Amount = cast.Damage
	case spells.IsOffensive(cast.Spell):
		claim.Kind = Hits
		claim.Amount = cast.Damage
		x.addExceptions(&claim, func(o outcome) bool {
			again, wasCast := o.ownCast(aimed)
			return wasCast && o.hasWorked(again) && again.Damage == cast.Damage
		})
	}
	return claim
}

// restraintClaims returns a claim if the viewer could finish a grave spell now, the move does not, and the spell's
// usual subject can finish an answer to it.
func (x *explainer) restraintClaims(move Move) []Claim {
	you := x.view.You
	state := rulesets.HandState(x.view, you)
	for hand := duel.Left; hand <= duel.Right; hand++ {
		for _, ready := range state.Prospects(hand) {
			isCast := func(aimed spells.AimedSpell) bool { return aimed.Spell == ready.Spell }
			isReady := len(ready.Needs()) == 1 && !ready.Uncertain
			if !isReady || !threats.IsGrave(ready.Spell) || slices.ContainsFunc(move.Spells, isCast) {
				continue
			}
			subject := spells.UsualSubject(spells.RosterOf(x.view), you, ready.Spell)
			attack := movesFor(ready.Spell, ready.Needs(), hand, subject)[0]
			for _, hit := range x.spellClaims(attack, x.lineFor(attack).play()) {
				for _, e := range hit.Exceptions {
					if slices.Contains(threats.AnswersTo(rulesets.Of(x.view), ready.Spell), e.Spell) {
						claim := Claim{Kind: HoldsBack, Line: e.Line, Spell: ready.Spell}
						claim.Wizard, claim.Answer = e.Wizard, e.Spell
						return []Claim{claim}
					}
				}
			}
		}
	}
	return nil
}

// victimClaims says whom the viewer's monsters attack in a move's quiet line, and whom the move kills.
func (x *explainer) victimClaims(move Move, quiet outcome) []Claim {
	if move.Orders != nil {
		return slices.Concat(x.standingVictimClaims(move.Orders, quiet), x.killClaims(quiet))
	}
	return slices.Concat(x.attackClaims(move.Victims, quiet), x.killClaims(quiet))
}

// attackClaims returns a claim for each victim of some orders, about all the monsters that are sent at it.
func (x *explainer) attackClaims(orders []duel.PlannedVictim, quiet outcome) []Claim {
	var claims []Claim
	for _, order := range orders {
		at := slices.IndexFunc(claims, func(c Claim) bool { return c.Subject == order.Victim })
		if at < 0 {
			at = len(claims)
			claims = append(claims, Claim{Kind: Attacks, Line: quiet.line, Subject: order.Victim})
		}
		if !slices.Contains(claims[at].Monsters, order.Monster) {
			claims[at].Monsters = append(claims[at].Monsters, order.Monster)
		}
	}
	for i := range claims {
		claim := &claims[i]
		claim.Amount = quiet.damageBy(claim.Monsters, claim.Subject)
		if claim.Amount > 0 && !quiet.line.InMidSet {
			x.addExceptions(claim, func(o outcome) bool {
				return o.damageBy(claim.Monsters, claim.Subject) >= claim.Amount
			})
		}
	}
	return claims
}

// killClaims returns a claim for each enemy that dies of the viewer's doing in a quiet line.
func (x *explainer) killClaims(quiet outcome) []Claim {
	idle := x.lineFor(Move{Victims: ordersToRest(x.view)}).play()
	var claims []Claim
	for _, enemy := range spells.Enemies(spells.RosterOf(x.view), x.view.You) {
		fell, _ := quiet.fall(enemy)
		_, fallsAnyway := idle.fall(enemy)
		if !fallsAnyway && (fell.Cause == duel.CauseWounds || fell.Cause.Spell() == duel.FingerOfDeath) {
			claims = append(claims, Claim{Kind: Kills, Line: quiet.line, Subject: enemy})
		}
	}
	return claims
}

// ordersToRest sends each of the viewer's monsters at nobody.
func ordersToRest(view *duel.View) []duel.PlannedVictim {
	return ordersToAttack(view, view.You, duel.Nobody)
}

// ordersToAttack sends each of a master's monsters at a victim, twice in case the monster is hasted.
func ordersToAttack(view *duel.View, master, victim duel.ID) []duel.PlannedVictim {
	var orders []duel.PlannedVictim
	for _, being := range view.Beings {
		if being.Master == master {
			order := duel.PlannedVictim{Monster: being.ID, Victim: victim}
			orders = append(orders, order, order)
		}
	}
	return orders
}

// addExceptions tries every spell that an enemy can land now, and gives a claim those after which it no longer holds.
// Each spell is tried at the claim's subject, and at the claim's monsters.
func (x *explainer) addExceptions(claim *Claim, holds func(outcome) bool) {
	for _, p := range x.pursuits {
		isListed := func(e Exception) bool { return e.Wizard == p.wizard && e.Spell == p.Spell }
		for _, subject := range append([]duel.ID{claim.Subject}, claim.Monsters...) {
			if !p.landsNow || slices.ContainsFunc(claim.Exceptions, isListed) {
				break
			}
			line := p.addTo(claim.Line, subject)
			played := line.play()
			// The viewer's own orders may keep the hand from casting the spell.
			if _, wasCast := played.castBy(p.wizard, p.Spell); wasCast && !holds(played) {
				claim.Exceptions = append(claim.Exceptions, Exception{Wizard: p.wizard, Spell: p.Spell, Line: line})
			}
		}
	}
	claim.MayHaveHiddenException = slices.ContainsFunc(enemyWizards(x.view), x.mayHaveUnlistedSpell)
}

// mayHaveUnlistedSpell reports whether a wizard may land a spell now in a way that no pursuit covers. He may if he
// has banked a spell in secret or is holding one, if Delayed Effect must take one of two spells, or if a mind spell
// repeats gestures that the viewer did not see, or may not bind him after all.
func (x *explainer) mayHaveUnlistedSpell(id duel.ID) bool {
	ruleset, wizard, turns := rulesets.Of(x.view), x.view.Being(id), x.view.Turns
	mustBank := wizard.Under(duel.DelayedEffect, x.view.Now().Turn) && !ruleset.TakesOrders()
	if wizard.HasBank && wizard.Bank == duel.NoSpell || mustBank {
		return true
	}
	if len(wizard.Moves) == 0 {
		return false
	}
	last := wizard.Moves[len(wizard.Moves)-1]
	isHolding := last.Set == len(turns)-2 && ruleset.HoldsSpellsIn(turns[last.Set].Phase)
	binding := rulesets.HandState(x.view, id).Next()
	isBoundUnseen := last.Gestures.Left == duel.Unseen && binding.Spell != duel.NoSpell
	mayBeFree := views.AwaitsGestures(x.view, id) && rulesets.FreestHandState(x.view, id).Next().Spell != binding.Spell
	return isHolding || isBoundUnseen || mayBeFree
}

package threats

import (
	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
)

// A Blow is the damage that one monster or one hand can do to the viewer in the coming set of gestures.
type Blow struct {
	// Spell is NoSpell for the attack of a monster that is already there, and Monster is then its kind.
	Spell   duel.Spell
	Monster duel.Kind
	Damage  int
	// IsStoppedByShield is true if a Shield on the viewer would stop the blow, and the rules allow that spell.
	IsStoppedByShield bool
}

// BlowsCosting explains a forecast that the viewer can lose so many hit points. It returns the hardest blow of each
// enemy monster and hand, or else the hardest that pass a Shield, if those add up to the loss. It returns nil if
// neither list does, as when a mirror or a banked spell is involved. The viewer's orders may be nil.
func BlowsCosting(view *duel.View, orders *duel.Orders, loss int) []Blow {
	if loss == 0 {
		return nil
	}
	for _, isShielded := range []bool{false, true} {
		blows, total := hardestBlows(view, orders, isShielded), 0
		for _, blow := range blows {
			total += blow.Damage
		}
		if min(total, view.Being(view.You).HP) != loss {
			continue
		}
		for i := range blows {
			blows[i].IsStoppedByShield = blows[i].IsStoppedByShield && rulesets.Of(view).Spells().Has(duel.Shield)
		}
		return blows
	}
	return nil
}

// hardestBlows returns the blows of the enemy's monsters, and then those of the enemy's hands.
func hardestBlows(view *duel.View, orders *duel.Orders, isShielded bool) []Blow {
	var ofMonsters, ofHands []Blow
	ruleset, roster, now := rulesets.Of(view), spells.RosterOf(view), view.Now()
	for i := range view.Beings {
		being := &view.Beings[i]
		switch {
		case !views.Acts(view, being.ID):
		case being.Kind == duel.Wizard:
			if !spells.AreAllies(roster, being.ID, view.You) {
				state := rulesets.OrderedHandState(view, being.ID, rulesets.FreestHandState(view, being.ID), orders)
				ofHands = append(ofHands, blowsOfHands(view, state, isShielded)...)
			}
		case !isShielded && IsAgainstViewer(view, being):
			if _, attacks := IntentOf(view, being); !attacks && ruleset.HasStandingVictims() {
				continue
			}
			// A monster does as much damage as it has hit points when it is unhurt.
			damage := being.Kind.MaxHP() * spells.AttackCount(now.Phase, being.Under(duel.Haste, now.Turn))
			ofMonsters = append(ofMonsters, Blow{Monster: being.Kind, Damage: damage, IsStoppedByShield: true})
		}
	}
	return append(ofMonsters, ofHands...)
}

// blowsOfHands returns the hardest blow of each of a wizard's hands. One hand that has no spell to finish can stab.
func blowsOfHands(view *duel.View, state hands.State, isShielded bool) []Blow {
	var blows []Blow
	ruleset := rulesets.Of(view)
	canStab := !isShielded && ruleset.Spells().Has(duel.Stab)
	for hand := duel.Left; hand <= duel.Right; hand++ {
		var hardest Blow
		for _, prospect := range state.Prospects(hand) {
			blow := blowOf(prospect.Spell)
			isBlocked := isShielded && blow.IsStoppedByShield
			isIdle := spells.IsSummons(blow.Spell) && !ruleset.MonstersAttackIn(view.Now().Phase)
			if len(prospect.Needs()) == 1 && !isIdle && !isBlocked && blow.Damage > hardest.Damage {
				hardest = blow
			}
		}
		if spells.IsTwoHanded(hardest.Spell) {
			return []Blow{hardest}
		}
		if hardest.Damage == 0 && canStab {
			hardest = blowOf(duel.Stab)
			canStab = false
		}
		if hardest.Damage > 0 {
			blows = append(blows, hardest)
		}
	}
	return blows
}

func blowOf(spell duel.Spell) Blow {
	return Blow{Spell: spell, Damage: Damage(spell), IsStoppedByShield: isPhysical(spell)}
}

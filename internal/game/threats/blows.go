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
	// IsStoppedByShield is true if a Shield on the viewer would stop the blow.
	IsStoppedByShield bool
}

// BlowsCosting explains a forecast that the viewer can lose so many hit points. It returns the hardest blow of each
// enemy monster and hand, or else the hardest that pass a Shield, if those add up to the loss. It returns nil if
// neither list does, as when a mirror or a banked spell is involved.
func BlowsCosting(view *duel.View, loss int) []Blow {
	if loss == 0 {
		return nil
	}
	for _, isShielded := range []bool{false, true} {
		blows, total := hardestBlows(view, isShielded), 0
		for _, blow := range blows {
			total += blow.Damage
		}
		if min(total, view.Being(view.You).HP) == loss {
			return blows
		}
	}
	return nil
}

// hardestBlows returns the blows of the enemy's monsters, and then those of the enemy's hands.
func hardestBlows(view *duel.View, isShielded bool) []Blow {
	var ofMonsters, ofHands []Blow
	roster, now := spells.RosterOf(view), view.Now()
	for i := range view.Beings {
		being := &view.Beings[i]
		switch {
		case !views.Acts(view, being.ID):
		case being.Kind == duel.Wizard:
			if !spells.AreAllies(roster, being.ID, view.You) {
				ofHands = append(ofHands, blowsOfHands(rulesets.HandState(view, being.ID), isShielded)...)
			}
		case !isShielded && (!being.Master.IsWizard() || !spells.AreAllies(roster, being.Master, view.You)):
			// A monster does as much damage as it has hit points when it is unhurt.
			damage := being.Kind.MaxHP() * spells.AttackCount(now.Phase, being.Under(duel.Haste, now.Turn))
			ofMonsters = append(ofMonsters, Blow{Monster: being.Kind, Damage: damage, IsStoppedByShield: true})
		}
	}
	return append(ofMonsters, ofHands...)
}

// blowsOfHands returns the hardest blow of each of a wizard's hands. One hand that has no spell to finish can stab.
func blowsOfHands(state hands.State, isShielded bool) []Blow {
	var blows []Blow
	canStab := !isShielded
	for hand := duel.Left; hand <= duel.Right; hand++ {
		var hardest Blow
		for _, prospect := range state.Prospects(hand) {
			blow := blowOf(prospect.Spell)
			if len(prospect.Needs()) == 1 && blow.Damage > hardest.Damage && (!isShielded || !blow.IsStoppedByShield) {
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
	isPhysical := spell == duel.Missile || spell == duel.Stab || spells.IsSummons(spell)
	return Blow{Spell: spell, Damage: Damage(spell), IsStoppedByShield: isPhysical}
}

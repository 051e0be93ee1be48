package rules

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"spellcast/duel"
)

// Dice lets a script or a record dictate or observe the rolls for Confusion, which is the only
// chance in the game. Each method is given what the seed rolled, and returns the roll that counts.
type Dice interface {
	// Gesture returns the hand that a confused wizard loses control of, and the gesture that it makes.
	Gesture(wizard duel.ID, hand duel.Hand, gesture duel.Gesture) (duel.Hand, duel.Gesture)
	// Victim returns which of the legal victims a confused monster attacks.
	Victim(monster duel.ID, legal []duel.ID, victim duel.ID) duel.ID
}

// SetDice lets dice overrule the rolls from now on, as [Setup.Dice] does from the start.
func (g *Game) SetDice(dice Dice) { g.roller.override = dice }

// A roller makes the random rolls of a duel.
type roller struct {
	rng rand.PCG
	// override, if not nil, has the last word on every roll.
	override Dice
}

// pcgSeed2 is the fixed second half of the generator's seed. Changing it would change every recorded duel.
const pcgSeed2 = 0x5be11ca57

func newRoller(seed uint64, override Dice) roller {
	return roller{rng: *rand.NewPCG(seed, pcgSeed2), override: override}
}

// intN returns a random number in [0, n). It does its own scaling, and does not use
// rand.Rand, so that a seed gives the same duel with every version of Go.
func (r *roller) intN(n int) int {
	scaled, _ := bits.Mul64(r.rng.Uint64(), uint64(n))
	return int(scaled)
}

// confusedGesture rolls the hand and the gesture that Confusion forces on a wizard.
func (r *roller) confusedGesture(wizard duel.ID, gestures []duel.Gesture) (duel.Hand, duel.Gesture) {
	hand := duel.Left + duel.Hand(r.intN(2))
	gesture := gestures[r.intN(len(gestures))]
	if r.override != nil {
		return r.override.Gesture(wizard, hand, gesture)
	}
	return hand, gesture
}

// confusedVictim rolls the victim of a confused monster from among the other living beings.
// There is always at least one, since nothing dies before the reckoning.
func (r *roller) confusedVictim(monster duel.ID, beings *roster) duel.ID {
	others := make([]duel.ID, 0, 32) // A constant capacity keeps the slice on the stack in all but huge duels.
	for b := range beings.living {
		if b.id != monster {
			others = append(others, b.id)
		}
	}
	victim := others[r.intN(len(others))]
	if r.override != nil {
		return r.override.Victim(monster, slices.Clone(others), victim)
	}
	return victim
}

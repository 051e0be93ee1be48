// Package threats reads an enemy's hands for the viewer: what each hand can finish, how dangerous that is in the
// current position, and how the viewer can still answer it.
package threats

import (
	"cmp"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
)

// minGraveDamage is the least damage that makes a spell grave.
const minGraveDamage = 3

// A Threat is a spell that another wizard's hand has begun, as it concerns the viewer.
type Threat struct {
	hands.Prospect
	// Lethal is true if the spell, by itself and unanswered, would kill the viewer as he is now.
	Lethal bool
	// Harmless is true if the spell would make almost no difference in this position.
	Harmless bool
	// Surrenders is true if the spell's last gesture is certain to be its caster's surrender.
	Surrenders bool
	// IsBanked is true if the spell is in its caster's bank. It then has no steps.
	IsBanked bool
	// Sets is how soon the spell can land, in sets of gestures. It is the number of gestures that are still needed,
	// unless haste turns follow the normal turn and the viewer makes fewer sets than that meanwhile.
	Sets int
	// danger grows with what the spell would do in this position, and with how soon it can be finished.
	danger float64
	// outdone is true for a summons, if the same gestures would summon a stronger monster.
	outdone bool
}

// Of returns the threats of one of a wizard's hands, the most important first.
//
// A spell that would kill the viewer with its next gesture comes first. Then come the grave spells that the hand has
// continued, the furthest advanced first. So a grave spell that is near the top stays there for as long as the hand
// goes on with it. The other spells follow in order of danger.
func Of(view *duel.View, wizard duel.ID, hand duel.Hand) []Threat {
	state, bound := rulesets.ThreatHandState(view, wizard), rulesets.HandState(view, wizard).UntilSurrender()
	prospects := state.Prospects(hand)
	p := newPosition(view, wizard)
	threats := make([]Threat, len(prospects))
	for i, prospect := range prospects {
		if rulesets.Of(view).TakesOrders() && !bound.CanFinish(hand, prospect) {
			prospect.Uncertain = true // The spell needs a binding to lapse.
		}
		weight := p.weigh(prospect)
		surrenders := !hands.IsSurrender(state.Last) && !state.WithoutSurrender().CanFinish(hand, prospect)
		if surrenders && Damage(prospect.Spell) == 0 && views.IsLastPair(view) {
			weight = harmlessWeight // The duel ends, and its caster loses unless he kills.
		}
		outdoes := func(other hands.Prospect) bool {
			isStronger := spells.IsSummons(other.Spell) && Damage(other.Spell) > Damage(prospect.Spell)
			return isStronger && slices.Equal(other.Needs(), prospect.Needs())
		}
		threats[i] = Threat{
			Prospect:   prospect,
			Lethal:     p.isLethal(prospect),
			Harmless:   weight <= harmlessWeight,
			Surrenders: surrenders,
			Sets:       p.setsUntil(prospect),
			danger:     prospect.Discount(weight),
			outdone:    spells.IsSummons(prospect.Spell) && slices.ContainsFunc(prospects, outdoes),
		}
	}
	slices.SortStableFunc(threats, byImportance)
	return threats
}

func byImportance(a, b Threat) int {
	return cmp.Or(cmp.Compare(b.priority(), a.priority()), cmp.Compare(b.danger, a.danger))
}

// WithBank returns some of a wizard's threats, which are in the order that [Of] gives, with his banked spell in its
// place among them if that spell is public and is an attack.
func WithBank(view *duel.View, wizard duel.ID, threats []Threat) []Threat {
	p := newPosition(view, wizard)
	banked := hands.Prospect{Spell: p.caster.Bank}
	isSpent := banked.Spell == duel.QuickLightning && p.caster.SpentLightning
	if !p.ruleset.BanksInPublic() || guardsAgainst(banked.Spell) == nil || isSpent {
		return threats
	}
	weight := p.weigh(banked)
	threats = append(slices.Clone(threats), Threat{
		Prospect: banked,
		Lethal:   p.isLethal(banked),
		Harmless: weight <= harmlessWeight,
		IsBanked: true,
		Sets:     p.setsUntil(banked),
		danger:   weight,
	})
	slices.SortStableFunc(threats, byImportance)
	return threats
}

// setsNeeded returns how many sets of gestures a prospect's caster needs to cast it. He releases a banked spell, which
// has no steps, with his next set.
func setsNeeded(prospect hands.Prospect) int { return max(1, len(prospect.Needs())) }

// priority puts a threat in a class, which counts for more than its danger does.
func (t Threat) priority() int {
	const killsNow = 100 // This is more than any spell has gestures.
	switch {
	case t.outdone:
		return -1
	case t.KillsNow():
		return killsNow
	case IsGrave(t.Spell) && t.Made > 1 && !t.Uncertain:
		return t.Made
	default:
		return 0
	}
}

// KillsNow reports whether the threat is lethal, and can land before the viewer makes another set of gestures
// after his coming one.
func (t Threat) KillsNow() bool { return t.Lethal && t.Sets == 1 && !spells.IsSickness(t.Spell) }

// Split divides threats, which are in the order that [Of] gives, into at most n to show and the rest.
// A summons that a stronger one outdoes is never among those to show.
func Split(threats []Threat, n int) (shown, rest []Threat) {
	n = max(0, min(n, len(threats)))
	for n > 0 && threats[n-1].outdone {
		n--
	}
	return threats[:n:n], threats[n:]
}

// IsGrave reports whether a spell can kill, or do at least 3 damage at once.
func IsGrave(s duel.Spell) bool { return Kills(s) || Damage(s) >= minGraveDamage }

// Kills reports whether a spell kills whatever hit points its subject has, at once or after some turns.
func Kills(s duel.Spell) bool { return s == duel.FingerOfDeath || spells.IsSickness(s) }

// Damage returns the damage that a spell does in the turn in which it lands, if nothing stops it.
// For a summons, that is the new monster's first attack.
func Damage(s duel.Spell) int {
	if spells.IsSummons(s) {
		return spells.SummonedStrength(s)
	}
	return spells.Damage(s)
}

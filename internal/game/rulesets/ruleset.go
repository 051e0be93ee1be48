// Package rulesets defines the rule sets that a duel can be played by: the classic rules, the Warlocks rules with their
// options, and house rules on top of either. [Of] returns the [Ruleset] of a view, and [Parse] that of a name.
//
// The package holds no referee, so code that may know only what a player knows can use it.
package rulesets

import (
	"cmp"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/spells"
)

// A Ruleset holds everything in which one duel's rules can differ from another's: the spell table, the way that hands
// move, hit points, and the [Variant] whose steps make a turn. It never changes once it is made. Compare rule sets by
// their names.
type Ruleset struct {
	traits
	name    duel.Rules
	options Options
	spells  *spells.Table
	matcher *hands.Matcher
}

// A Variant is a form of the game, apart from its options and house rules. The referee has a list of steps for each.
type Variant uint8

// The variants.
const (
	ClassicVariant Variant = iota
	WarlocksVariant
)

// traits holds what a variant changes apart from its spells.
type traits struct {
	variant Variant
	// bindingsAhead returns the bindings of a wizard's coming sets of gestures, as far as a view shows them.
	bindingsAhead func(*duel.View, *duel.Being) []hands.Binding
	gestureRules  hands.GestureRules
	// extraHP is how far a being can be healed beyond the hit points that it starts with.
	extraHP int
	// takesOrders says that each wizard gives all his orders with his gestures.
	takesOrders bool
	// stoppedTimeSuspendsEffects says that no lasting effect counts in a stopped turn.
	stoppedTimeSuspendsEffects bool
	// hasteTurnsFollow, hidesUnseenCasters, banksInPublic and sicknessKillsMonsters are as their methods say.
	hasteTurnsFollow, hidesUnseenCasters, banksInPublic, sicknessKillsMonsters bool
	// hasStandingVictims and mindSpellsAlwaysClash are as their methods say.
	hasStandingVictims, mindSpellsAlwaysClash bool
}

func warlocksTraits(options spells.WarlocksOptions) traits {
	return traits{
		variant:       WarlocksVariant,
		bindingsAhead: warlocksBindingsAhead,
		gestureRules: hands.GestureRules{
			ParaFC: options.ParaFC, AllowsTwoKnives: true, ConfusesAnyGesture: true, AntiSpellErasesLast: true,
		},
		extraHP:                    1,
		takesOrders:                true,
		stoppedTimeSuspendsEffects: true,
		hasteTurnsFollow:           true,
		hidesUnseenCasters:         true,
		banksInPublic:              true,
		sicknessKillsMonsters:      true,
		hasStandingVictims:         true,
		mindSpellsAlwaysClash:      true,
	}
}

// Classic is the classic rules, with no house rules.
var Classic = newRuleset(Options{})

func newRuleset(options Options) *Ruleset {
	r := &Ruleset{traits: traits{bindingsAhead: classicBindingsAhead}, name: options.Name(), options: options}
	if options.Warlocks {
		r.traits = warlocksTraits(options.WarlocksOptions)
	}
	r.spells = options.Spells().Without(options.Banned)
	r.matcher = hands.NewMatcher(r.spells, r.gestureRules)
	return r
}

// Name returns the name that events, tables and records give the rule set. It is empty for [Classic].
func (r *Ruleset) Name() duel.Rules { return r.name }

// String returns the words that name the rule set, joined by spaces as in a script.
func (r *Ruleset) String() string {
	return cmp.Or(strings.ReplaceAll(string(r.name), ",", " "), wordClassic)
}

// Variant returns the form of the game that the rules are based on.
func (r *Ruleset) Variant() Variant { return r.variant }

// Options returns the variant, its options and the house rules.
func (r *Ruleset) Options() Options { return r.options }

// Spells returns the table of the spells that can be cast.
func (r *Ruleset) Spells() *spells.Table { return r.spells }

// Matcher returns the matcher of gestures against those spells.
func (r *Ruleset) Matcher() *hands.Matcher { return r.matcher }

// GestureRules returns the rules by which mind spells move a wizard's hands.
func (r *Ruleset) GestureRules() hands.GestureRules { return r.gestureRules }

// TakesOrders reports whether each wizard gives all his [duel.Orders] with his gestures, instead of answering questions
// one by one.
func (r *Ruleset) TakesOrders() bool { return r.takesOrders }

// SuspendsEffects reports whether no lasting effect counts in a kind of set of gestures.
func (r *Ruleset) SuspendsEffects(phase duel.Phase) bool {
	return r.stoppedTimeSuspendsEffects && phase == duel.StoppedTurn
}

// Suspends reports whether one spell's lasting effect does nothing in a kind of set of gestures.
func (r *Ruleset) Suspends(effect duel.Spell, phase duel.Phase) bool {
	switch effect {
	case duel.Disease, duel.Poison, duel.Haste, duel.DelayedEffect, duel.Permanency:
		return false
	default:
		return r.SuspendsEffects(phase)
	}
}

// HasteTurnsFollow reports whether a haste turn comes after its normal turn, as a whole turn whose spells land at once.
// Otherwise it comes first, and its spells are held until the normal turn.
func (r *Ruleset) HasteTurnsFollow() bool { return r.hasteTurnsFollow }

// HoldsSpellsIn reports whether the spells of a kind of set of gestures are held, to land in the next set.
func (r *Ruleset) HoldsSpellsIn(phase duel.Phase) bool {
	return phase == duel.HasteTurn && !r.hasteTurnsFollow
}

// HidesUnseenCasters reports whether a viewer who does not see a wizard's gestures learns only what his spells do, and
// not that he cast them.
func (r *Ruleset) HidesUnseenCasters() bool { return r.hidesUnseenCasters }

// BanksInPublic reports whether everyone is told which spell a wizard banks.
func (r *Ruleset) BanksInPublic() bool { return r.banksInPublic }

// SicknessKillsMonsters reports whether Disease and Poison kill a monster in the set of gestures in which they land.
func (r *Ruleset) SicknessKillsMonsters() bool { return r.sicknessKillsMonsters }

// HasStandingVictims reports whether a monster goes on attacking one victim until it gets another order, even when its
// master is out. Otherwise its master is asked in every turn.
func (r *Ruleset) HasStandingVictims() bool { return r.hasStandingVictims }

// MonstersAttackIn reports whether any monster can attack in a kind of set of gestures.
func (r *Ruleset) MonstersAttackIn(phase duel.Phase) bool {
	return phase == duel.NormalTurn || phase == duel.StoppedTurn && !r.hasStandingVictims
}

// MindSpellsAlwaysClash reports whether any two mind spells that land on a subject together fail, even two of one kind.
func (r *Ruleset) MindSpellsAlwaysClash() bool { return r.mindSpellsAlwaysClash }

// ConfusedGestures returns the gestures that Confusion can force on a hand. The caller must not change the result.
func (r *Ruleset) ConfusedGestures() []duel.Gesture { return r.gestureRules.ConfusedGestures() }

// StartingHP returns the hit points with which a kind of being enters the duel.
func (r *Ruleset) StartingHP(kind duel.Kind) int {
	if kind == duel.Wizard && r.options.HP != 0 {
		return r.options.HP
	}
	return kind.MaxHP()
}

// MaxHP returns the most hit points that a kind of being can be healed to.
func (r *Ruleset) MaxHP(kind duel.Kind) int { return r.StartingHP(kind) + r.extraHP }

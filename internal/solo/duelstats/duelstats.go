// Package duelstats sums up what one wizard did and suffered in a finished duel. The campaign's goals and the
// achievements are judged by these figures.
package duelstats

import (
	"slices"

	"spellcast/duel"
)

// A Kind is a kind of thing that can be counted in a duel.
type Kind uint8

// The kinds. "The wizard" is the one whose Stats these are.
const (
	// Cast is a spell of the wizard's, whether or not it worked. A stab is not a spell.
	Cast Kind = iota
	// Worked is a spell of the wizard's that took effect on the subject that he meant it for.
	Worked
	// Landed is a spell of the wizard's that took effect on an enemy wizard. A storm has to hurt that enemy.
	Landed
	// Suffered is an enemy's spell that took effect on the wizard, or any storm that hurt him.
	Suffered
	// Stopped is an enemy's spell at the wizard that failed. The Spell of the fact is the spell that stopped it.
	Stopped
	// Returned is an enemy's spell that the wizard's mirror sent back.
	Returned
	// Released is a spell from the wizard's bank that took effect.
	Released
	// MadePermanent is a spell of the wizard's that Permanency took.
	MadePermanent
	// Cured is a Disease or a Poison that the wizard got rid of.
	Cured
	// Sheltered is a storm of the wizard's that hurt an enemy wizard, and did not hurt him.
	Sheltered
	// MonsterDamage is one point of damage that a monster of the wizard's did to an enemy wizard.
	MonsterDamage
	// MonsterDestroyed is the end of a monster that served an enemy.
	MonsterDestroyed
	// MonsterCharmed is a monster that left an enemy to serve the wizard.
	MonsterCharmed
	// ForcedSurrender is an enemy's surrender with a palm that a mind spell forced.
	ForcedSurrender
)

// A Fact is one thing that happened.
type Fact struct {
	Kind Kind
	// Spell is NoSpell if the fact is not about a spell.
	Spell duel.Spell
	Turn  int
}

// Stats holds the figures of one wizard in one finished duel.
type Stats struct {
	Won, Drawn bool
	// Turns is the number of the last turn.
	Turns int
	// HP is the wizard's hit points at the end, and StartingHP those at the start.
	HP, StartingHP int
	// DamageTaken is all the damage that the wizard took, whatever he healed.
	DamageTaken int
	// MaxDamageInSet is the most damage that the wizard and his monsters did to one enemy wizard in one set.
	MaxDamageInSet int
	// MaxMonsters is the most monsters that served the wizard at the end of any set of gestures.
	MaxMonsters int
	// Allies and Enemies count the other wizards.
	Allies, Enemies int
	// Facts is in the order in which they happened.
	Facts []Fact
}

// Find returns the facts of one kind that are about any of those spells. With no spells, it returns all of that kind.
func (s *Stats) Find(kind Kind, spells ...duel.Spell) []Fact {
	var found []Fact
	for _, fact := range s.Facts {
		if fact.Kind == kind && (len(spells) == 0 || slices.Contains(spells, fact.Spell)) {
			found = append(found, fact)
		}
	}
	return found
}

// Count returns how many facts [Stats.Find] finds.
func (s *Stats) Count(kind Kind, spells ...duel.Spell) int { return len(s.Find(kind, spells...)) }

// Score returns 1 for a win, 0.5 for a draw and 0 for a loss.
func (s *Stats) Score() float64 {
	switch {
	case s.Won:
		return 1
	case s.Drawn:
		return 0.5
	default:
		return 0
	}
}

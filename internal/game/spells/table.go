package spells

import (
	"math"
	"slices"
	"strings"

	"spellcast/duel"
)

// A Table holds the spells of one rule set, with the properties in which rule sets differ. It never changes once it is
// made.
type Table struct {
	// order lists the spells that can be cast, as the manual does.
	order []duel.Spell
	// spells is the set of the spells in order.
	spells Set
	rows   [Count]row
	// prefersTwoHanded makes a two-handed spell the usual choice, even if a one-handed spell is longer.
	prefersTwoHanded bool
}

// A row holds the properties of one spell in a Table.
type row struct {
	spell duel.Spell
	// sequences holds the runs of gestures that make the spell, separated by spaces. A lower-case letter needs both
	// hands.
	sequences string
	aim       targeting
	// reflectable says that a mirror returns the spell.
	reflectable bool
	// extendable says that Permanency can take the spell.
	extendable bool
	// immune holds the kinds of being on which an enchantment or a mind spell does nothing.
	immune   kindSet
	lifetime Lifetime
}

// A kindSet has one bit for each kind of being.
type kindSet uint8

const (
	wizards    kindSet = 1 << duel.Wizard
	elementals kindSet = 1<<duel.FireElemental | 1<<duel.IceElemental
	monsters           = ^wizards
)

// A Lifetime says in which turns an enchantment works, counted from the turn in which it lands.
type Lifetime struct{ First, Last int32 }

// Forever is the lifetime of an enchantment that never expires.
var Forever = Lifetime{Last: math.MaxInt32}

func newTable(rows []row) *Table {
	t := &Table{}
	for _, r := range rows {
		t.order = append(t.order, r.spell)
		t.spells |= SetOf(r.spell)
		t.rows[r.spell] = r
	}
	return t
}

// Without returns the table less some spells, which then have no sequences.
func (t *Table) Without(banned Set) *Table {
	rest := *t
	rest.order = slices.DeleteFunc(slices.Clone(t.order), banned.Has)
	rest.spells &^= banned
	for s := range banned.All {
		rest.rows[s].sequences = ""
	}
	return &rest
}

// All yields the table's spells in the order of the manual, with the stab last.
func (t *Table) All(yield func(duel.Spell) bool) { slices.Values(t.order)(yield) }

// Set returns the table's spells.
func (t *Table) Set() Set { return t.spells }

// Has reports whether a spell can be cast.
func (t *Table) Has(s duel.Spell) bool { return t.spells.Has(s) }

// Sequences returns the runs of gestures that make a spell, of which there are none if the table lacks the spell. A
// lower-case letter needs both hands. The runs may differ in their length, and in the hands that they end with.
func (t *Table) Sequences(s duel.Spell) []string { return strings.Fields(t.rows[s].sequences) }

// Length returns how many gestures a spell's first sequence has.
func (t *Table) Length(s duel.Spell) int { return len(t.firstSequence(s)) }

func (t *Table) firstSequence(s duel.Spell) string {
	first, _, _ := strings.Cut(t.rows[s].sequences, " ")
	return first
}

// IsReflectable reports whether a mirror returns the spell, if another being casts it at the mirror's subject.
func (t *Table) IsReflectable(s duel.Spell) bool { return t.rows[s].reflectable }

// IsExtendable reports whether Permanency can take the spell.
func (t *Table) IsExtendable(s duel.Spell) bool { return t.rows[s].extendable }

// IsImmune reports whether an enchantment or a mind spell does nothing to a kind of being.
func (t *Table) IsImmune(kind duel.Kind, s duel.Spell) bool { return t.rows[s].immune&(1<<kind) != 0 }

// Lifetime returns how long an enchantment lasts. It is zero for a spell that does not last for a number of turns.
func (t *Table) Lifetime(s duel.Spell) Lifetime { return t.rows[s].lifetime }

// PrefersTwoHanded reports whether a two-handed spell is the usual choice, even if a one-handed spell is longer.
func (t *Table) PrefersTwoHanded() bool { return t.prefersTwoHanded }

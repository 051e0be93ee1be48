package spells

import "spellcast/duel"

// WarlocksOptions are the options of the Warlocks rules. Any of them may be combined.
type WarlocksOptions struct {
	// ParaFC makes a paralysed F a C, and leaves a paralysed C as it is.
	ParaFC bool
	// Maladroit puts Maladroitness in the place of Confusion.
	Maladroit bool
	// ParaFDF spells Paralysis FDF, and changes Disease to match.
	ParaFDF bool
}

// Warlocks returns the spell table of the Warlocks rules, which it makes by changing the classic table.
func Warlocks(options WarlocksOptions) *Table {
	t := newTable(warlocksRows(options))
	t.prefersTwoHanded = true
	for s := range t.All {
		if !IsStorm(s) {
			t.rows[s].aim = anyBeing
			t.rows[s].reflectable = !neverReflected.Has(s)
		}
	}
	for _, s := range []duel.Spell{
		duel.DelayedEffect, duel.Permanency, duel.CharmMonster, duel.ResistHeat, duel.ResistCold,
	} {
		t.rows[s].extendable = true
	}

	t.rows[duel.AntiSpell].sequences = "SPFP"
	t.rows[duel.Blindness].sequences = "DWFFd DFWFd"
	t.rows[duel.TimeStop].sequences = "SPPc SPPFD"
	if options.ParaFDF {
		t.rows[duel.Paralysis].sequences = "FDF FDFD"
		t.rows[duel.Disease].sequences = "DSFDFc"
	}

	t.rows[duel.Protection].lifetime = Lifetime{Last: 2}
	t.rows[duel.Haste].lifetime = Lifetime{Last: 2}
	t.rows[duel.Disease].lifetime = Lifetime{Last: 6}
	t.rows[duel.Poison].lifetime = Lifetime{Last: 6}
	// These two cover the extra turns that follow the set of gestures in which they land.
	t.rows[duel.Blindness].lifetime = Lifetime{Last: 3}
	t.rows[duel.Invisibility].lifetime = Lifetime{Last: 3}

	t.rows[duel.Amnesia].immune = 0
	t.rows[duel.Paralysis].immune = 0
	t.rows[duel.Fear].immune = elementals
	t.rows[duel.Haste].immune = elementals
	t.rows[duel.AntiSpell].immune = monsters
	t.rows[duel.DelayedEffect].immune = monsters
	t.rows[duel.Permanency].immune = monsters
	return t
}

// neverReflected holds what no mirror returns under the Warlocks rules, apart from the storms.
var neverReflected = SetOf(duel.CounterSpell, duel.DispelMagic, duel.MagicMirror, duel.Stab)

// warlocksRows returns the classic rows, with the spells added and removed that the Warlocks rules add and remove.
func warlocksRows(options WarlocksOptions) []row {
	var rows []row
	for _, r := range classicRows {
		switch {
		case r.spell == duel.RaiseDead:
		case r.spell == duel.SummonElemental:
			rows = append(rows,
				row{spell: duel.SummonFireElemental, sequences: "cWSSW"},
				row{spell: duel.SummonIceElemental, sequences: "cSWWS"},
			)
		case r.spell == duel.Confusion && options.Maladroit:
			r.spell = duel.Maladroitness
			rows = append(rows, r)
		default:
			rows = append(rows, r)
		}
	}
	return rows
}

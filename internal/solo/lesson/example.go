package lesson

import (
	"slices"
	"sync"

	"spellcast/assets"
	"spellcast/duel"
	"spellcast/internal/game/spells"
	"spellcast/internal/solo/campaign"
)

// Example returns the short playable example of a classic spell. Its ID is "spell-" followed by the spell's id, and
// its title is the spell's name. Example returns nil for the stab, and for a spell that the classic rules lack.
func Example(spell duel.Spell) *Lesson {
	examples.Lock()
	defer examples.Unlock()
	if examples.bySpell[spell] == nil {
		examples.bySpell[spell] = loadExample(spell)
	}
	return examples.bySpell[spell]
}

// examples holds the examples that have been loaded so far.
var examples struct {
	sync.Mutex
	bySpell [spells.Count]*Lesson
}

// loadExample parses a spell's example, or returns nil if no stop of the campaign teaches the spell. The example has
// that stop's opponent, and only the spells that are known there.
func loadExample(spell duel.Spell) *Lesson {
	stops := campaign.Stops()
	i := slices.IndexFunc(stops, func(stop *campaign.Stop) bool { return stop.Known.Has(spell) })
	if i < 0 || spell == duel.Stab {
		return nil
	}
	l, err := load(assets.Solo, "examples/"+spell.String()+".duel", stops[i])
	if err != nil {
		panic(err) // The examples are embedded in the program, and the tests load them.
	}
	l.ID = "spell-" + spell.String()
	l.Title = spells.Name(spell)
	l.Spell = spell
	return l
}

// IsExample reports whether the lesson is a spell's example, rather than a part of the tutorial.
func (l *Lesson) IsExample() bool { return l.Spell != duel.NoSpell }

// Package bot holds the computer players. Each knows only its own View.
package bot

import (
	"fmt"
	"strings"

	"spellcast/duel"
)

// A Bot plays one duel. Its answer depends on nothing but its seed, the view and
// the question, so that a duel which is continued goes on as it would have.
type Bot interface {
	// Answer returns a legal answer to a question put to the view's owner.
	Answer(view *duel.View, q duel.Question) duel.Answer
}

// A Level is one of the built-in players.
type Level struct {
	// Name is also the name of its wizard.
	Name string
	// New returns a player for one duel. The seed settles all its choices.
	New func(seed uint64) Bot
}

// Apprentice is the first opponent.
var Apprentice = Level{"Apprentice", newApprentice}

// Levels lists them all, the weakest first.
var Levels = []Level{Apprentice}

// ID returns the level as commands and tables name it.
func (l Level) ID() string { return strings.ToLower(l.Name) }

// ParseLevel returns the level with that name, in any letter case.
func ParseLevel(name string) (Level, error) {
	var known []string
	for _, level := range Levels {
		if known = append(known, level.ID()); strings.EqualFold(strings.TrimSpace(name), level.Name) {
			return level, nil
		}
	}
	return Level{}, fmt.Errorf("there is no bot level %.40q, only %s", name, strings.Join(known, ", "))
}

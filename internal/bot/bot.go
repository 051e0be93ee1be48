// Package bot holds the computer players. Each knows only its own View.
package bot

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"spellcast/duel"
)

// A Bot plays one duel.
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
var Apprentice = Level{"Apprentice", func(seed uint64) Bot {
	return &apprentice{rng: rand.New(rand.NewPCG(seed, 0xa99e71ce))}
}}

// ParseLevel returns the level with that name, in any letter case.
func ParseLevel(name string) (Level, error) {
	if !strings.EqualFold(strings.TrimSpace(name), Apprentice.Name) {
		return Level{}, fmt.Errorf("there is no bot level %.40q; the only one is apprentice", name)
	}
	return Apprentice, nil
}

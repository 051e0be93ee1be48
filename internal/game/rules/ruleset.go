package rules

import (
	"errors"
	"fmt"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/spells"
)

// A Ruleset holds everything in which the classic rules and their variants differ: some data, and the steps of a turn.
// It never changes once it is made.
type Ruleset struct {
	// name is as [ParseRuleset] reads it.
	name string
	// steps holds the order of each kind of set of gestures.
	steps [duel.StoppedTurn + 1][]step
	// chooseNextSet moves Game.now on to the next set of gestures.
	chooseNextSet func(*Game)
	// lifetimes says how long each enchantment that has a duration lasts.
	lifetimes [spells.Count]lifetime
	// extraHP is how far a being can be healed beyond the hit points that it starts with.
	extraHP int
	// confusedGestures lists the gestures that Confusion can force on a hand.
	confusedGestures []duel.Gesture

	// matcher finds the spells that a wizard has completed. It is nil for the classic rules, whose spells
	// hands.Prefixes knows.
	matcher *hands.Matcher
	// paralysed gives the gesture that a paralysed hand makes after each gesture. The classic rules use hands.Binding.
	paralysed [duel.Unseen]duel.Gesture
}

// A lifetime says in which turns an enchantment works, counted from the turn in which it lands.
type lifetime struct{ first, last int32 }

// lastsForever is the lifetime of an enchantment that never expires.
var lastsForever = lifetime{last: forever}

// startingIn returns the duration of an enchantment that lands in a turn.
func (l lifetime) startingIn(turn int) duration {
	if l == lastsForever {
		return duration{from: int32(turn), until: forever}
	}
	return duration{from: int32(turn) + l.first, until: int32(turn) + l.last}
}

// Classic is the rules of docs/rules.md.
var Classic = &Ruleset{
	name: classicName,
	steps: [...][]step{
		duel.NormalTurn:  fullTurnSteps,
		duel.HasteTurn:   hasteTurnSteps,
		duel.StoppedTurn: fullTurnSteps,
	},
	chooseNextSet: chooseClassicSet,
	lifetimes: [spells.Count]lifetime{
		duel.Protection:    {last: 3},
		duel.ResistHeat:    lastsForever,
		duel.ResistCold:    lastsForever,
		duel.Disease:       {last: 5},
		duel.Poison:        {last: 5},
		duel.Blindness:     {first: 1, last: 3},
		duel.Invisibility:  {first: 1, last: 3},
		duel.Haste:         {first: 1, last: 3},
		duel.DelayedEffect: {last: 3},
		duel.Permanency:    {last: 3},
	},
	confusedGestures: hands.ConfusedGestures[:],
}

const (
	classicName  = "classic"
	warlocksName = "warlocks"
)

// ParseRuleset returns the rules that some words name, in any letter case: "classic", or "warlocks" followed by any of
// "parafc", "maladroit" and "parafdf".
func ParseRuleset(words []string) (*Ruleset, error) {
	switch {
	case len(words) == 1 && strings.EqualFold(words[0], classicName):
		return Classic, nil
	case len(words) == 0 || !strings.EqualFold(words[0], warlocksName):
		return nil, errors.New(`the rules must be "classic", or "warlocks" followed by any of its options`)
	}
	var options spells.WarlocksOptions
	for _, word := range words[1:] {
		switch strings.ToLower(word) {
		case "parafc":
			options.ParaFC = true
		case "maladroit":
			options.Maladroit = true
		case "parafdf":
			options.ParaFDF = true
		default:
			return nil, fmt.Errorf("%.40q is not an option: use parafc, maladroit or parafdf", word)
		}
	}
	return newWarlocks(strings.ToLower(strings.Join(words, " ")), options), nil
}

// String returns the words that name the rules, joined by spaces.
func (r *Ruleset) String() string { return r.name }

// TakesOrders reports whether each wizard gives all his [Orders] at once, instead of answering questions one by one.
func (r *Ruleset) TakesOrders() bool { return r.matcher != nil }

// ConfusedGestures returns the gestures that Confusion can force on a hand. The caller must not change the result.
func (r *Ruleset) ConfusedGestures() []duel.Gesture { return r.confusedGestures }

// maxHP returns the most hit points that a kind of being can have.
func (r *Ruleset) maxHP(kind duel.Kind) int { return kind.MaxHP() + r.extraHP }

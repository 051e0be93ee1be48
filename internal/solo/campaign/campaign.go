// Package campaign is the climb up the tower: a stop for each opponent, with new spells, three goals and a challenge.
// The stops are data, in assets/campaign.toml. docs/campaign.md describes them.
package campaign

import (
	"fmt"
	"slices"
	"sync"

	"spellcast/assets"
	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
)

// GoalsPerStop is how many goals, and so how many stars, each stop has. The first goal is always to win.
const GoalsPerStop = 3

// A Stop is one step of the campaign. It is immutable.
type Stop struct {
	// Index is the stop's place in [Stops].
	Index    int
	Opponent bot.Spec
	// Tip is advice for a player who has failed to beat the opponent.
	Tip string
	// NewSpells are the spells that the stop adds, in the order in which they are taught.
	NewSpells []NewSpell
	// Known holds the stab, and the new spells of this stop and of all before it. Nobody can cast any other here.
	Known     spells.Set
	Goals     [GoalsPerStop]Goal
	Challenge Challenge
}

// A NewSpell is a spell that a stop adds.
type NewSpell struct {
	Spell duel.Spell `toml:"id"`
	// Summary says in a few words what the spell does.
	Summary string `toml:"summary"`
	// Lesson is the ID of the tutorial's lesson that teaches the spell, if there is one.
	Lesson string `toml:"lesson"`
}

// Stops returns the stops in order. The caller must not modify the slice.
func Stops() []*Stop { return builtIn() }

var builtIn = sync.OnceValue(func() []*Stop {
	stops, err := load(assets.Solo)
	if err != nil {
		panic(err) // The campaign is embedded in the program, and the tests load it.
	}
	return stops
})

// Find returns the stop with that ID, or nil.
func Find(id string) *Stop {
	i := slices.IndexFunc(Stops(), func(s *Stop) bool { return s.ID() == id })
	if i < 0 {
		return nil
	}
	return Stops()[i]
}

// DescribeRules returns a text such as "Campaign, stop 2" if a stop's duel or challenge has those rules, and otherwise
// "". It also returns "" for the last stop, whose rules are those of any classic duel.
func DescribeRules(rules duel.Rules) string { return descriptionsByRules()[rules] }

var descriptionsByRules = sync.OnceValue(func() map[duel.Rules]string {
	descriptions := map[duel.Rules]string{}
	for _, stop := range Stops()[:len(Stops())-1] {
		description := fmt.Sprintf("Campaign, stop %d", stop.Index+1)
		descriptions[stop.ChallengeTerms().Rules] = description + ": " + stop.Challenge.Title
		descriptions[stop.Terms().Rules] = description // Most challenges have these rules too.
	}
	return descriptions
})

// ID returns the name under which a profile records the stop, which is its opponent's ID.
func (s *Stop) ID() string { return s.Opponent.Level }

// Next returns the following stop, or nil for the last one.
func (s *Stop) Next() *Stop {
	if s.Index+1 == len(Stops()) {
		return nil
	}
	return Stops()[s.Index+1]
}

// Terms returns the terms of the stop's duel, in which the player has the first seat.
func (s *Stop) Terms() duel.Terms {
	return duel.Terms{Seats: []duel.Place{{}, {Bot: s.ID()}}, Rules: s.rulesOptions().Name()}
}

// Rules returns the rules of the stop's duel: the classic rules, with only the known spells.
func (s *Stop) Rules() *rulesets.Ruleset { return rulesets.NamedOrClassic(s.rulesOptions().Name()) }

func (s *Stop) rulesOptions() rulesets.Options {
	return rulesets.Options{Banned: spells.Classic.Set() &^ s.Known}
}

package referee

import (
	"math/rand/v2"

	"spellcast/duel"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/testutil/dueltest"
)

// trickeries holds the spells that hide gestures or bring extra turns, which random players seldom finish, and some
// spells to follow them with.
var trickeries = spells.SetOf(
	duel.Invisibility, duel.Blindness, duel.Haste, duel.TimeStop, duel.DelayedEffect,
	duel.Missile, duel.QuickLightning, duel.FireStorm, duel.SummonGoblin, duel.Paralysis, duel.Protection,
)

// RandomEvents plays a duel of at most so many turns among random players, and returns the events that each viewer is
// told, by his ID. The spectator's come first. An even seed plays the classic rules, and the odd seeds go through
// [dueltest.RuleNames]. For half of those, every second player attempts only trickeries.
func RandomEvents(tb TB, seed uint64, limit int) [][]duel.Event {
	tb.Helper()
	rng := rand.New(rand.NewPCG(seed, 4))
	setup := rules.Setup{Seats: dueltest.Seats(rng), Seed: seed, Limit: limit, Rules: rulesets.Classic}
	if seed%2 == 1 {
		setup.Rules = RulesFor(tb, seed/2)
	}
	var players []Answerer
	for seat := range setup.Seats {
		repertoire := setup.Rules.Spells()
		if seed%4 == 3 && seat%2 == 1 {
			repertoire = repertoire.Without(spells.Every &^ trickeries)
		}
		players = append(players, dueltest.NewPlayerOf(repertoire, rng.Uint64()))
	}
	_, entries := play(tb, setup, players, nil)
	told := make([][]duel.Event, len(players)+1)
	for _, entry := range entries {
		for viewer := range told {
			if event := entry.SeenBy(duel.ID(viewer)); event != nil {
				told[viewer] = append(told[viewer], event)
			}
		}
	}
	return told
}

// Watch applies one viewer's events to a new view, which it returns. It calls watch just before it applies each.
func Watch(tb TB, events []duel.Event, watch func(*duel.View, duel.Event)) *duel.View {
	tb.Helper()
	view := &duel.View{}
	for _, event := range events {
		watch(view, event)
		if err := view.Apply(event); err != nil {
			tb.Fatal(err)
		}
	}
	return view
}

package search_test

import (
	"testing"

	"spellcast/duel"
	"spellcast/internal/bot/search"
	"spellcast/internal/testutil/fixture"
)

// In each position Ann has one sure way to survive the turn, and takes it unless she overlooks the danger.
func TestEachOversightHidesItsDanger(t *testing.T) {
	const (
		// Bob's Lightning Bolt needs one gesture, and so does Ann's Counter-spell.
		lightning = "wizards Ann Bob\nrules hp=5\n-- | D-\n-- | F-\nW- | F-\nW- | D-\n"
		// Ann's Fireball needs two gestures as well.
		absorbed = "wizards Ann Bob\nrules hp=5\n-- | D-\n-F | F-\nWS | F-\nWS | D-\n"
		// Bob's troll has brought Ann down to 3 hit points.
		troll = "wizards Ann Bob\nrules hp=6\n-- | F-\n-- | P-\n-- | S-\n-- | F-\n-- | W-\n"
	)
	for name, test := range map[string]struct {
		script     string
		oversights search.Oversights
		defence    duel.Spell
	}{
		"hand":          {script: lightning, oversights: search.Oversights{Hand: 1}, defence: duel.CounterSpell},
		"long spells":   {script: lightning, oversights: search.Oversights{LongSpells: 1}, defence: duel.CounterSpell},
		"tunnel vision": {script: absorbed, oversights: search.Oversights{TunnelVision: 1}, defence: duel.CounterSpell},
		"monsters":      {script: troll, oversights: search.Oversights{Monsters: 1}, defence: duel.Shield},
	} {
		view := fixture.ViewAfter(t, test.script)
		if err := view.Apply(duel.TurnBegan{Turn: view.Now().Turn + 1}); err != nil {
			t.Fatal(err)
		}
		shareDefended := func(oversights search.Oversights) float64 {
			const seeds = 10
			favourites := map[duel.Spell]float64{duel.Fireball: 1}
			character := &search.Character{Favourites: favourites, Oversights: oversights}
			var total float64
			for seed := range uint64(seeds) {
				options := search.Options{Seed: seed, Positions: 300, Character: character}
				for _, move := range search.Advise(t.Context(), view, options).Moves {
					for _, cast := range move.Spells {
						if cast.Spell == test.defence {
							total += move.Share
						}
					}
				}
			}
			return total / seeds
		}
		attentive, careless := shareDefended(search.Oversights{}), shareDefended(test.oversights)
		if attentive < 0.8 || careless > attentive-0.2 {
			t.Errorf("%s: Ann defends %.2f of the time, and %.2f with the oversight", name, attentive, careless)
		}
	}
}

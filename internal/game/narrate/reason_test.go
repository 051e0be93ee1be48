package narrate_test

import (
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
	"spellcast/internal/testutil/dueltest"
)

func TestAMoveIsGivenAReason(t *testing.T) {
	const giant = duel.FirstMonster
	summons := duel.Summoned{Monster: giant, Kind: duel.Giant, Master: 2}
	shot := func(s duel.Spell, subject duel.ID) []spells.AimedSpell {
		return []spells.AimedSpell{{Spell: s, Hand: duel.Left, Subject: subject}}
	}
	for want, c := range map[string]struct {
		red, made string
		shots     []spells.AimedSpell
		then      duel.Event
	}{
		"Stops Red's giant, and heads for Missile": {"", "PS", shot(duel.Shield, 1), summons},
		"Stops Red's Missile":                      {"S-", "P-", shot(duel.Shield, 1), nil},
		"Counters Red's Lightning Bolt":            {"D- F- F- D-", "K-", shot(duel.CounterSpell, 1), nil},
		"Counters Red's Summon Ogre":               {"P- S- F-", "K-", shot(duel.CounterSpell, 2), nil},
		"Returns Red's Fireball":                   {"F- S- S- D-", "K-", shot(duel.MagicMirror, 1), nil},
		"Cancels Red's Paralysis":                  {"F- F-", "K-", shot(duel.Amnesia, 1), nil},
		"Upsets Finger of Death with Amnesia":      {"P- W- P- F- S-", "K-", shot(duel.Amnesia, 2), nil},
		"Can kill Red's giant with Fireball":       {"", "K-", shot(duel.Fireball, giant), summons},
		"Takes over Red's giant":                   {"", "K-", shot(duel.CharmMonster, giant), summons},
		"Stabs Red":                                {"", "K-", shot(duel.Stab, 2), nil},
		"Hits Red with Missile":                    {"", "K-", shot(duel.Missile, 2), nil},
		"Can kill Red with Missile":                {"", "K-", shot(duel.Missile, 2), duel.HealthChanged{Being: 2, HP: 1}},
		"Heads for Summon Ogre and Missile":        {"", "PS", shot(duel.Shield, 1), nil},
		"Casts Protection and Summon Goblin":       {"", "PW", append(shot(duel.Protection, 1), shot(duel.SummonGoblin, 1)...), nil},
		"Hits you with your own Missile":           {"", "K-", shot(duel.Missile, 1), nil},
		"Wastes Fireball":                          {"", "K-", shot(duel.Fireball, duel.Nobody), nil},
		"Surrenders":                               {"", "PP", nil, nil},
		"Does nothing":                             {"", "--", nil, nil},
	} {
		events := []duel.Event{duel.Started{You: 1, Seats: []duel.Seat{{Name: "Blue"}, {Name: "Red"}}}}
		for i, letters := range strings.Fields(c.red) {
			events = append(events, duel.TurnBegan{Turn: i + 1}, duel.Gestured{Wizard: 2, Gestures: dueltest.Gestures(letters)})
		}
		var view duel.View
		for _, e := range append(events, duel.TurnBegan{Turn: 9}, c.then) {
			if e != nil && view.Apply(e) != nil {
				t.Fatalf("%+v makes no sense", e)
			}
		}
		if got := (narrate.Narrator{View: &view}).Reason(dueltest.Gestures(c.made), c.shots).String(); got != want {
			t.Errorf("%q, not %q", got, want)
		}
	}
}

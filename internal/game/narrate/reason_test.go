package narrate_test

import (
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
	"spellcast/internal/testutil/dueltest"
)

// The viewer is Blue, and the opponent is Red.
const (
	blue duel.ID = 1
	red  duel.ID = 2
)

// viewAfter returns Blue's view at the start of a turn, after Red has made some sets of gestures, such as "D- F-".
// If lastEvent is not nil, it is applied too.
func viewAfter(t *testing.T, redGestures string, lastEvent duel.Event) *duel.View {
	t.Helper()
	events := []duel.Event{duel.Started{You: blue, Seats: []duel.Seat{{Name: "Blue"}, {Name: "Red"}}}}
	for i, letters := range strings.Fields(redGestures) {
		events = append(events,
			duel.TurnBegan{Turn: i + 1},
			duel.Gestured{Wizard: red, Gestures: dueltest.Gestures(letters)})
	}
	events = append(events, duel.TurnBegan{Turn: 9})
	if lastEvent != nil {
		events = append(events, lastEvent)
	}
	view := &duel.View{}
	for _, event := range events {
		if err := view.Apply(event); err != nil {
			t.Fatalf("%+v: %v", event, err)
		}
	}
	return view
}

// castAt returns a list of one spell, which the left hand casts.
func castAt(spell duel.Spell, subject duel.ID) []spells.AimedSpell {
	return []spells.AimedSpell{{Spell: spell, Hand: duel.Left, Subject: subject}}
}

func TestAMoveIsGivenAReason(t *testing.T) {
	const giant = duel.FirstMonster
	giantAppears := duel.Summoned{Monster: giant, Kind: duel.Giant, Master: red}
	redNearlyDies := duel.HealthChanged{Being: red, HP: 1}
	for want, test := range map[string]struct {
		// red and event set the scene, as for viewAfter.
		red   string
		event duel.Event
		// made and cast are Blue's move.
		made string
		cast []spells.AimedSpell
	}{
		"Stops Red's giant, and heads for Missile": {event: giantAppears, made: "PS", cast: castAt(duel.Shield, blue)},

		"Stops Red's Missile":                 {red: "S-", made: "P-", cast: castAt(duel.Shield, blue)},
		"Counters Red's Lightning Bolt":       {red: "D- F- F- D-", made: "K-", cast: castAt(duel.CounterSpell, blue)},
		"Counters Red's Summon Ogre":          {red: "P- S- F-", made: "K-", cast: castAt(duel.CounterSpell, red)},
		"Returns Red's Fireball":              {red: "F- S- S- D-", made: "K-", cast: castAt(duel.MagicMirror, blue)},
		"Cancels Red's Paralysis":             {red: "F- F-", made: "K-", cast: castAt(duel.Amnesia, blue)},
		"Upsets Finger of Death with Amnesia": {red: "P- W- P- F- S-", made: "K-", cast: castAt(duel.Amnesia, red)},

		"Can kill Red's giant with Fireball": {event: giantAppears, made: "K-", cast: castAt(duel.Fireball, giant)},
		"Takes over Red's giant":             {event: giantAppears, made: "K-", cast: castAt(duel.CharmMonster, giant)},
		"Stabs Red":                          {made: "K-", cast: castAt(duel.Stab, red)},
		"Hits Red with Missile":              {made: "K-", cast: castAt(duel.Missile, red)},
		"Can kill Red with Missile":          {event: redNearlyDies, made: "K-", cast: castAt(duel.Missile, red)},

		"Heads for Summon Ogre and Missile": {made: "PS", cast: castAt(duel.Shield, blue)},
		"Casts Protection and Summon Goblin": {
			made: "PW",
			cast: append(castAt(duel.Protection, blue), castAt(duel.SummonGoblin, blue)...),
		},

		"Hits you with your own Missile": {made: "K-", cast: castAt(duel.Missile, blue)},
		"Wastes Fireball":                {made: "K-", cast: castAt(duel.Fireball, duel.Nobody)},
		"Surrenders":                     {made: "PP"},
		"Does nothing":                   {made: "--"},
	} {
		narrator := narrate.Narrator{View: viewAfter(t, test.red, test.event)}
		if got := narrator.ExplainMove(dueltest.Gestures(test.made), test.cast).String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

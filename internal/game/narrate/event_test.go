package narrate_test

import (
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
)

func TestTheViewerIsAddressedAsYou(t *testing.T) {
	const secondOgre = duel.FirstMonster + 1
	var view duel.View
	for _, step := range []struct {
		event duel.Event
		// want is empty for an event that needs no sentence.
		want string
	}{
		{event: duel.Started{You: 1, Seats: []duel.Seat{{Name: "Ann"}, {Name: "émile {}"}}}},
		{event: duel.TurnBegan{Turn: 1}},
		{event: duel.Cast{Caster: 1, Spell: duel.SummonOgre, Subject: 1}, want: "You summon an ogre."},
		{event: duel.Summoned{Monster: duel.FirstMonster, Kind: duel.Ogre, Master: 1}},
		{event: duel.Summoned{Monster: secondOgre, Kind: duel.Ogre, Master: 1}},
		{
			event: duel.Cast{Caster: 2, Spell: duel.Missile, Subject: 1, Failure: "protection"},
			want:  "émile {}'s Missile breaks on your Protection.",
		},
		{
			event: duel.Cast{Caster: 1, Spell: duel.Fireball, Subject: 2, Returned: true, Damage: 5},
			want:  "émile {}'s mirror turns your Fireball back on you. −5",
		},
		{event: duel.Attacked{Monster: secondOgre, Victim: 2, Damage: 2}, want: "Your ogre 2 hits émile {}. −2"},
		{
			event: duel.Enchanted{
				Subject: 1,
				Effect:  duel.Effect{Spell: duel.Paralysis, From: 2, Until: 2, Hand: duel.Left},
			},
			want: "Your left hand is paralysed next turn.",
		},
		{
			event: duel.Enchanted{Subject: 1, Effect: duel.Effect{Spell: duel.Paralysis, From: 3, Until: 3}},
			want:  "You are paralysed next turn.",
		},
		{event: duel.Disenchanted{
			Subject: 1,
			Effect:  duel.Effect{Spell: duel.Paralysis, From: 2},
			Cause:   duel.CauseExpired,
		}},
		{
			event: duel.Disenchanted{
				Subject: 1,
				Effect:  duel.Effect{Spell: duel.Paralysis, From: 3},
				Cause:   duel.CauseExpired,
			},
			want: "You are no longer paralysed.",
		},
		{event: duel.Fell{Being: 2, State: duel.Dead, Cause: "poison"}, want: "émile {} dies of Poison."},
		{event: duel.Ended{Winners: []duel.ID{1}}, want: "You win the duel."},
	} {
		narrator := narrate.Narrator{View: &view}
		if got := narrator.Describe(step.event).String(); got != step.want {
			t.Errorf("got %q, want %q", got, step.want)
		}
		if err := view.Apply(step.event); err != nil {
			t.Fatal(err)
		}
	}
}

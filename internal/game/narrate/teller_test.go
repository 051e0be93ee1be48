package narrate_test

import (
	"math/rand/v2"
	"regexp"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rules"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/referee"
)

func TestItSpeaksToYou(t *testing.T) {
	var view duel.View
	for _, step := range []struct {
		event duel.Event
		want  string
	}{
		{duel.Started{You: 1, Seats: []duel.Seat{{Name: "Ann"}, {Name: "émile {}"}}}, ""},
		{duel.TurnBegan{Turn: 1}, ""},
		{duel.Cast{Caster: 1, Spell: duel.SummonOgre, Subject: 1}, "You summon an ogre."},
		{duel.Summoned{Monster: 101, Kind: duel.Ogre, Master: 1}, ""},
		{duel.Summoned{Monster: 102, Kind: duel.Ogre, Master: 1}, ""},
		{duel.Cast{Caster: 2, Spell: duel.Missile, Subject: 1, Failure: "protection"}, "émile {}'s Missile breaks on your Protection."},
		{duel.Cast{Caster: 1, Spell: duel.Fireball, Subject: 2, Returned: true, Damage: 5}, "émile {}'s mirror turns your Fireball back on you. −5"},
		{duel.Attacked{Monster: 102, Victim: 2, Damage: 2}, "Your ogre 2 hits émile {}. −2"},
		{duel.Enchanted{Subject: 1, Effect: duel.Effect{Spell: duel.Paralysis, From: 2, Until: 2, Hand: duel.Left}}, "Your left hand is paralysed next turn."},
		{duel.Enchanted{Subject: 1, Effect: duel.Effect{Spell: duel.Paralysis, From: 3, Until: 3}}, "You are paralysed next turn."},
		{duel.Disenchanted{Subject: 1, Effect: duel.Effect{Spell: duel.Paralysis, From: 2}, Cause: duel.CauseExpired}, ""},
		{duel.Disenchanted{Subject: 1, Effect: duel.Effect{Spell: duel.Paralysis, From: 3}, Cause: duel.CauseExpired}, "You are no longer paralysed."},
		{duel.Fell{Being: 2, State: duel.Dead, Cause: "poison"}, "émile {} dies of Poison."},
		{duel.Ended{Winners: []duel.ID{1}}, "You win the duel."},
	} {
		if got := (narrate.Narrator{View: &view}).Describe(step.event).String(); got != step.want {
			t.Errorf("got %q, want %q", got, step.want)
		}
		if err := view.Apply(step.event); err != nil {
			t.Fatal(err)
		}
	}
}

func TestEverySentenceOfRandomDuelsIsWellFormed(t *testing.T) {
	sentence := regexp.MustCompile(`^[A-Z].*\.( [−+]\d)?$`)
	slip := regexp.MustCompile(`  |\{\}|\b[Yy]ou('s| is| has)|nobody's|enchanted|fails\.| 0 turns|-\d`)
	for seed := range uint64(200) {
		seats := dueltest.Seats(rand.New(rand.NewPCG(seed, 0)))
		var players []referee.Answerer
		for i := range seats {
			players = append(players, dueltest.NewPlayer(seed*8+uint64(i)))
		}
		referee.Play(t, rules.Setup{Seats: seats, Seed: seed, Limit: 60}, players, func(v *duel.View, e duel.Event) {
			if v.You > 1 {
				return
			}
			text := narrate.Narrator{View: v}.Describe(e).String()
			if _, cast := e.(duel.Cast); (cast || text != "") && (!sentence.MatchString(text) || slip.MatchString(text)) {
				t.Fatalf("seed %d: %+v is told as %q", seed, e, text)
			}
		})
	}
}

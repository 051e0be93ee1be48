package netclient

import (
	"math/rand/v2"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/spells"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/referee"
)

// A validatingPlayer checks each question as a client does, and then its own answer as if the server gave it back.
type validatingPlayer struct {
	t *testing.T
	*dueltest.Player
}

func (p validatingPlayer) Answer(view *duel.View, q duel.Question) duel.Answer {
	if err := validateQuestion(view, q); err != nil {
		p.t.Fatalf("%q: %+v: %v", view.Rules, q.Ask, err)
	}
	answer := p.Player.Answer(view, q)
	if _, ok := q.Ask.(duel.AskGestures); ok {
		if err := validateSubmitted(view, answer); err != nil {
			p.t.Fatalf("%q: %+v: %v", view.Rules, answer, err)
		}
	}
	return answer
}

func TestWhatTheRefereeSaysAlwaysFitsTheRules(t *testing.T) {
	for seed := range uint64(330) {
		rng := rand.New(rand.NewPCG(seed, 0))
		options := referee.RulesFor(t, seed).Options()
		options.Banned |= spells.Set(rng.Uint64() & rng.Uint64())
		ruleset := referee.Rules(t, options.Name())
		setup := rules.Setup{Rules: ruleset, Seats: dueltest.Seats(rng), Seed: seed, Limit: 60}
		var players []referee.Answerer
		for range setup.Seats {
			// The players go on making the gestures of the banned spells.
			player := dueltest.NewPlayerOf(options.Spells(), rng.Uint64())
			players = append(players, validatingPlayer{t: t, Player: player})
		}
		referee.Play(t, setup, players, func(view *duel.View, event duel.Event) {
			if err := checkSpellOfEvent(ruleset, event); err != nil || isSkipped(view, event) {
				t.Fatalf("%q: %#v is not accepted: %v", ruleset.Name(), event, err)
			}
		})
	}
}

package hands_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/spells"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/referee"
)

// clearings returns the histories that the fog could hide, as far as they differ for the left hand's spells.
func clearings(sets []duel.Gestures) []hands.History {
	all := []hands.History{{}}
	for _, set := range sets {
		if set.Right != set.Left {
			set.Right = duel.Nothing // lest the right hand finish a two-handed spell of its own
		}
		guesses := []duel.Gestures{set}
		if set.Left == duel.Unseen {
			guesses = nil
			for g := duel.Fingers; g <= duel.Clap; g++ {
				guesses = append(guesses, duel.Gestures{Left: g, Right: g})
			}
		}
		var next []hands.History
		for _, h := range all {
			for _, guess := range guesses {
				next = append(next, h.After(guess))
			}
		}
		all = next
	}
	return all
}

// outcomes returns every set of gestures that the referee could make of any pick, under a binding with unknowns.
func outcomes(b hands.Binding) map[duel.Gestures]bool {
	made := map[duel.Gestures]bool{}
	for hand := duel.Left; hand <= duel.Right; hand++ {
		for forced := duel.Nothing; forced <= duel.Knife; forced++ {
			rolled := slices.Contains(hands.ConfusedGestures[:], forced)
			if b.Hand == hand.Other() || b.Gesture != duel.Unseen && b.Gesture != forced || b.Spell == duel.Confusion && !rolled {
				continue
			}
			for pick := range duel.Gesture(64) {
				g, _ := hands.Binding{Spell: b.Spell, Hand: hand, Gesture: forced, Last: b.Last}.Apply(duel.Gestures{Left: pick / 8, Right: pick % 8})
				made[g] = true
			}
		}
	}
	return made
}

// search tries everything in the sets that are bound, and after those the rest of the spell with both hands.
func search(h hands.State, spell duel.Spell, rest []hands.Step) bool {
	if len(rest) == 0 {
		return h.Completed().Of(duel.Left).Has(spell)
	}
	if len(h.Ahead) == 0 {
		return search(h.After(duel.Gestures{Left: rest[0].Gesture, Right: rest[0].Gesture}), spell, rest[1:])
	}
	for made := range outcomes(h.Next()) {
		if made.Left == rest[0].Gesture && search(h.After(made), spell, rest[1:]) {
			return true
		}
	}
	return false
}

// soonest returns the fewest sets in which the left hand can finish a spell that it has begun, or 0.
func soonest(histories []hands.History, h hands.State, spell duel.Spell) int {
	for n := 1; n < spells.Length(spell); n++ {
		for _, way := range hands.Sequences(spell) {
			for _, h.History = range histories {
				free := hands.State{History: h.History, SpentLightning: h.SpentLightning}
				if rest := way[len(way)-n:]; search(free, spell, rest) && search(h, spell, rest) {
					return n
				}
			}
		}
	}
	return 0
}

func TestProspectsAgreeWithBruteForce(t *testing.T) {
	found, thwarted := map[duel.Spell]bool{}, 0
	for seed := range uint64(400) {
		rng, player := rand.New(rand.NewPCG(seed, 0)), dueltest.NewPlayer(seed)
		sets, state := make([]duel.Gestures, 1+rng.IntN(10)), hands.State{SpentLightning: rng.IntN(2) == 0}
		fogFrom, fogged := rng.IntN(12), rng.IntN(4)
		for i := range sets {
			sets[i] = player.Answer(nil, duel.Question{Ask: duel.AskGestures{}}).Gestures
			if i >= fogFrom && i < fogFrom+fogged {
				sets[i] = dueltest.Gestures("??")
			}
			state = state.After(sets[i])
		}
		if state.Last.Left != duel.Unseen {
			minds := []duel.Spell{duel.NoSpell, duel.Amnesia, duel.Confusion, duel.CharmPerson, duel.Paralysis, duel.Fear}
			for range rng.IntN(3) {
				state.Ahead = append(state.Ahead, hands.Binding{Spell: minds[rng.IntN(len(minds))], Hand: duel.Hand(rng.IntN(3)), Gesture: duel.Unseen})
			}
		}

		histories, prospects := clearings(sets), state.Prospects(duel.Left)
		for spell := duel.Shield; spell <= duel.Stab; spell++ {
			var got hands.Prospect
			if i := slices.IndexFunc(prospects, func(p hands.Prospect) bool { return p.Spell == spell }); i >= 0 {
				got, found[spell] = prospects[i], true
			}
			want := soonest(histories, state, spell)
			if len(got.Needs()) != want {
				t.Fatalf("seed %d: after %v and under %v, %v needs %d, not %d", seed, sets, state.Ahead, spell, want, len(got.Needs()))
			}
			if want != soonest(histories, hands.State{SpentLightning: state.SpentLightning}, spell) {
				thwarted++
			}
			fog := slices.Contains(sets[len(sets)-got.Made:], dueltest.Gestures("??"))
			if fog && !got.Possible || got.Possible && !fog && len(state.Ahead) == 0 {
				t.Fatalf("seed %d: after %v, %+v", seed, sets, got)
			}
		}
	}
	if len(found) != 39 || thwarted < 100 {
		t.Errorf("%d spells came up, and mind spells thwarted %d", len(found), thwarted)
	}
}

// A watched player notes what every viewer thinks that his hands can finish, and checks that against what they do.
type watched struct {
	*dueltest.Player
	t       *testing.T
	views   map[duel.ID]*duel.View
	feared  map[duel.ID][2]spells.Set
	checked *int
}

func (w watched) Answer(v *duel.View, q duel.Question) duel.Answer {
	switch ask := q.Ask.(type) {
	case duel.AskGestures:
		for viewer, view := range w.views {
			var next [2]spells.Set
			for hand := duel.Left; hand <= duel.Right; hand++ {
				for _, p := range hands.StateOf(view, v.You).Prospects(hand) {
					if len(p.Needs()) == 1 {
						next[hand-1] |= spells.SetOf(p.Spell)
					}
				}
			}
			w.feared[viewer] = next
		}
	case duel.AskSpells:
		offer, single := spells.OfferIn(ask), spells.SetOf(duel.Shield, duel.Stab)
		for viewer, next := range w.feared {
			*w.checked++
			if (offer.Left&^next[0]|offer.Right&^next[1]|offer.Both&^(next[0]|next[1]))&^single != 0 {
				w.t.Fatalf("turn %d: %v did not see %v coming from %v", v.Now().Turn, viewer, ask, v.You)
			}
		}
	}
	return w.Player.Answer(v, q)
}

func TestNoSpellOfARealDuelComesUnforeseen(t *testing.T) {
	checked := 0
	for seed := range uint64(120) {
		seats, views := dueltest.Seats(rand.New(rand.NewPCG(seed, 0))), map[duel.ID]*duel.View{}
		var players []referee.Answerer
		for i := range seats {
			players = append(players, watched{dueltest.NewPlayer(seed*8 + uint64(i)), t, views, map[duel.ID][2]spells.Set{}, &checked})
		}
		referee.Play(t, rules.Setup{Seats: seats, Seed: seed, Limit: 50}, players, func(v *duel.View, _ duel.Event) {
			if v.You == 1 || v.You == 2 {
				views[v.You] = v
			}
		})
	}
	if checked < 5000 {
		t.Errorf("only %d were checked", checked)
	}
}

package hands_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/referee"
)

// possibleHistories returns every history that the sets could be if their unseen gestures were
// revealed, as far as the difference matters to the left hand's spells.
func possibleHistories(sets []duel.Gestures) []hands.History {
	histories := []hands.History{{}}
	for _, set := range sets {
		if set.Right != set.Left {
			set.Right = duel.Nothing // The right hand must not finish a two-handed spell of its own.
		}
		guesses := []duel.Gestures{set}
		if set.Left == duel.Unseen {
			guesses = nil
			for g := duel.Fingers; g <= duel.Clap; g++ {
				guesses = append(guesses, duel.Gestures{Left: g, Right: g})
			}
		}
		var next []hands.History
		for _, history := range histories {
			for _, guess := range guesses {
				next = append(next, history.After(guess))
			}
		}
		histories = next
	}
	return histories
}

// possibleGestures returns every set of gestures that can result under a binding, for any pick
// and any value of the binding's unknown parts.
func possibleGestures(b hands.Binding) map[duel.Gestures]bool {
	possible := map[duel.Gestures]bool{}
	for hand := duel.Left; hand <= duel.Right; hand++ {
		for forced := duel.Nothing; forced <= duel.Knife; forced++ {
			contradictsBinding := b.Hand == hand.Other() || b.Gesture != duel.Unseen && b.Gesture != forced
			cannotBeRolled := b.Spell == duel.Confusion && !slices.Contains(b.Rules.ConfusedGestures(), forced)
			if contradictsBinding || cannotBeRolled {
				continue
			}
			known := hands.Binding{Spell: b.Spell, Hand: hand, Gesture: forced, Last: b.Last, Rules: b.Rules}
			for left := range duel.Unseen {
				for right := range duel.Unseen {
					made, _ := known.Apply(duel.Gestures{Left: left, Right: right})
					possible[made] = true
				}
			}
		}
	}
	return possible
}

// canFinish reports whether the left hand can complete a spell by making the remaining steps.
// It tries everything in the sets that are bound, and makes the later steps with both hands.
func canFinish(state hands.State, spell duel.Spell, remaining []hands.Step) bool {
	if len(remaining) == 0 {
		return state.Completed().Of(duel.Left).Has(spell)
	}
	needed := remaining[0].Gesture
	if len(state.Ahead) == 0 {
		return canFinish(state.After(duel.Gestures{Left: needed, Right: needed}), spell, remaining[1:])
	}
	for made := range possibleGestures(state.Next()) {
		if made.Left == needed && canFinish(state.After(made), spell, remaining[1:]) {
			return true
		}
	}
	return false
}

// fewestSets returns the fewest sets in which the left hand can finish a spell that it has begun
// in any of the histories, or 0 if it cannot.
func fewestSets(histories []hands.History, state hands.State, spell duel.Spell) int {
	for n := 1; n < spells.Classic.Length(duel.FingerOfDeath); n++ {
		for _, sequence := range state.Matcher.Sequences(spell) {
			if n >= len(sequence) {
				continue
			}
			remaining := sequence[len(sequence)-n:]
			for _, history := range histories {
				state.History = history
				unbound := hands.State{Matcher: state.Matcher, History: history, SpentLightning: state.SpentLightning}
				if canFinish(unbound, spell, remaining) && canFinish(state, spell, remaining) {
					return n
				}
			}
		}
	}
	return 0
}

// randomState returns some random sets of gestures, of which a few may be unseen,
// and the state after them, which may have mind spells ahead.
func randomState(ruleset *rulesets.Ruleset, seed uint64) ([]duel.Gestures, hands.State) {
	rng := rand.New(rand.NewPCG(seed, 0))
	player := dueltest.NewPlayerOf(ruleset.Spells(), seed)
	sets := make([]duel.Gestures, 1+rng.IntN(10))
	state := hands.State{Matcher: ruleset.Matcher(), SpentLightning: rng.IntN(2) == 0}
	firstUnseen, unseenCount := rng.IntN(12), rng.IntN(4)
	for i := range sets {
		sets[i] = nextGestures(player)
		if i >= firstUnseen && i < firstUnseen+unseenCount {
			sets[i] = dueltest.Gestures("??")
		}
		state = state.After(sets[i])
	}
	if state.Last.Left == duel.Unseen {
		return sets, state
	}
	mindSpells := []duel.Spell{
		duel.NoSpell, duel.Amnesia, duel.Confusion, duel.CharmPerson, duel.Paralysis, duel.Fear, duel.Maladroitness,
	}
	for range rng.IntN(3) {
		state.Ahead = append(state.Ahead, hands.Binding{
			Spell:   mindSpells[rng.IntN(len(mindSpells))],
			Hand:    duel.Hand(rng.IntN(3)),
			Gesture: duel.Unseen,
		})
	}
	return sets, state
}

func TestProspectsAgreeWithBruteForce(t *testing.T) {
	found := map[duel.Spell]bool{}
	thwarted := 0
	for seed := range uint64(400) {
		sets, state := randomState(referee.RulesFor(t, seed), seed)
		histories := possibleHistories(sets)
		prospects := state.Prospects(duel.Left)
		for spell := range spells.Every.All {
			var got hands.Prospect
			if i := slices.IndexFunc(prospects, func(p hands.Prospect) bool { return p.Spell == spell }); i >= 0 {
				got = prospects[i]
				found[spell] = true
			}
			want := fewestSets(histories, state, spell)
			if len(got.Needs()) != want {
				t.Fatalf("seed %d: after %v and under %v, %v needs %d, not %d",
					seed, sets, state.Ahead, spell, want, len(got.Needs()))
			}
			free := hands.State{Matcher: state.Matcher, SpentLightning: state.SpentLightning}
			if want != fewestSets(histories, free, spell) {
				thwarted++
			}
			usesUnseen := slices.Contains(sets[len(sets)-got.Made:], dueltest.Gestures("??"))
			if usesUnseen && !got.Uncertain || got.Uncertain && !usesUnseen && len(state.Ahead) == 0 {
				t.Fatalf("seed %d: after %v, %+v", seed, sets, got)
			}
		}
	}
	const spellsOfSeveralGestures = 42 // all but Shield and the stab
	if len(found) != spellsOfSeveralGestures || thwarted < 100 {
		t.Errorf("%d spells came up, and mind spells thwarted %d", len(found), thwarted)
	}
}

// A watchedPlayer plays at random. Before each set of gestures it notes which spells every viewer
// thinks that its hands can finish, and afterwards it checks that they finished no others.
type watchedPlayer struct {
	*dueltest.Player
	t     *testing.T
	views map[duel.ID]*duel.View
	// foreseen holds, for each viewer, the spells that each hand seemed to be one gesture away from.
	foreseen map[duel.ID]duel.Pair[spells.Set]
	// checked counts the comparisons that all the players have made.
	checked *int
}

func (w watchedPlayer) Answer(v *duel.View, q duel.Question) duel.Answer {
	switch ask := q.Ask.(type) {
	case duel.AskGestures:
		if ask.Orders != nil && len(w.foreseen) > 0 { // Nobody is asked about spells, so check those of the last move.
			w.checkForeseen(v, rulesets.HandState(v, v.You).Completed())
		}
		for viewer, view := range w.views {
			state := rulesets.HandState(view, v.You)
			w.foreseen[viewer] = duel.Pair[spells.Set]{
				Left:  oneGestureAway(state, duel.Left),
				Right: oneGestureAway(state, duel.Right),
			}
		}
	case duel.AskSpells:
		w.checkForeseen(v, spells.OfferIn(ask))
	}
	return w.Player.Answer(v, q)
}

// checkForeseen checks that every viewer foresaw each spell of an offer.
func (w watchedPlayer) checkForeseen(v *duel.View, offer spells.Offer) {
	singleGestureSpells := spells.SetOf(duel.Shield, duel.Stab)
	for viewer, foreseen := range w.foreseen {
		*w.checked++
		unforeseen := offer.Left&^foreseen.Left | offer.Right&^foreseen.Right |
			offer.Both&^(foreseen.Left|foreseen.Right)
		if unforeseen&^singleGestureSpells != 0 {
			w.t.Fatalf("turn %d: %v did not see %v coming from %v", v.Now().Turn, viewer, offer.Ask(), v.You)
		}
	}
}

// oneGestureAway returns the spells that a hand has begun, and can finish with its next gesture.
func oneGestureAway(state hands.State, hand duel.Hand) spells.Set {
	var imminent spells.Set
	for _, p := range state.Prospects(hand) {
		if len(p.Needs()) == 1 {
			imminent |= spells.SetOf(p.Spell)
		}
	}
	return imminent
}

func TestNoSpellOfARealDuelComesUnforeseen(t *testing.T) {
	checked := 0
	for seed := range uint64(120) {
		seats := dueltest.Seats(rand.New(rand.NewPCG(seed, 0)))
		ruleset := referee.RulesFor(t, seed)
		watchers := map[duel.ID]*duel.View{}
		var players []referee.Answerer
		for i := range seats {
			players = append(players, watchedPlayer{
				Player:   dueltest.NewPlayerOf(ruleset.Spells(), seed*8+uint64(i)),
				t:        t,
				views:    watchers,
				foreseen: map[duel.ID]duel.Pair[spells.Set]{},
				checked:  &checked,
			})
		}
		setup := rules.Setup{Seats: seats, Rules: ruleset, Seed: seed, Limit: 50}
		referee.Play(t, setup, players, func(v *duel.View, _ duel.Event) {
			if v.You == 1 || v.You == 2 {
				watchers[v.You] = v
			}
		})
	}
	if checked < 5000 {
		t.Errorf("only %d offers were checked", checked)
	}
}

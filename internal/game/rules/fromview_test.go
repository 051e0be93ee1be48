package rules

import (
	"slices"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/views"
)

// Given the true secrets, a view must be enough to play on from.
func TestAGameRebuiltFromAViewGoesOnAsTheRealOneDoes(t *testing.T) {
	compared := 0
	for seed := range uint64(trialCount / 2) {
		tr := newTrial(t, seed*10+1, false) // Nobody forfeits with these seeds.
		for !tr.game.Over() {
			tr.advance()
			if !tr.game.BetweenSets() && canBeRebuiltExactly(tr.game) {
				tr.checkRebuiltGame(seed)
				compared++
			}
			tr.playSet()
		}
	}
	if compared < 5000 {
		t.Errorf("only %d positions were compared", compared)
	}
}

// canBeRebuiltExactly reports whether a view and Secrets between them have room for all of a game's state.
func canBeRebuiltExactly(g *Game) bool {
	for b := range g.roster.living {
		hasMindSpell := b.mindSpells != [mindSlotCount]mindSpell{}
		if b.lastVictim != b.usualVictim || b.mindSpells[permanentSlot].spell != duel.NoSpell ||
			g.now.phase != duel.NormalTurn && hasMindSpell && !g.rules.TakesOrders() {
			return false
		}
	}
	// The shields that last through a haste turn are announced only when that turn begins.
	if g.rules.TakesOrders() && g.now.phase == duel.StoppedTurn {
		return false
	}
	return len(g.casts) == 0 && len(g.log.deferred) == 0
}

// withTrueCasters returns a copy of a view in which each effect that has a secret caster names him.
func withTrueCasters(g *Game, v *duel.View) *duel.View {
	v = views.Clone(v)
	for i, wizard := range v.Wizards() {
		for j, e := range wizard.Effects {
			for _, m := range g.roster.beings[i].mindSpells {
				if g.rules.TakesOrders() && m.spell == e.Spell && m.from == e.From {
					wizard.Effects[j].Caster = m.caster
				}
			}
		}
	}
	return v
}

// checkRebuiltGame plays the same four sets of gestures in a copy of the game and in
// a game rebuilt from the first wizard's view, and checks that they end alike.
func (tr *trial) checkRebuiltGame(playersSeed uint64) {
	var secrets []Secrets
	for id := range tr.game.roster.wizardIDs {
		s := tr.game.Being(id).Secrets()
		binding, _ := tr.game.Being(id).Binding()
		s.BoundHand = binding.Hand
		secrets = append(secrets, s)
	}
	copied := &Game{}
	copied.CopyFrom(tr.game)
	rebuilt := FromView(withTrueCasters(tr.game, &tr.views[1]), secrets)
	rebuilt.roller = copied.roller
	for _, g := range []*Game{rebuilt, copied} {
		players := newPresetPlayers(g.rules, playersSeed, len(secrets))
		for players.set < 4 && !g.Over() {
			players.playSet(g)
		}
	}
	isAlike := func(a, b Status) bool {
		return a == b || a.State != duel.Alive && a.RosterBeing == b.RosterBeing && a.HP == b.HP
	}
	if !slices.EqualFunc(rebuilt.Statuses(), copied.Statuses(), isAlike) || rebuilt.now.phase != copied.now.phase {
		tr.t.Fatalf("seed %d, from turn %d:\n%+v, not\n%+v",
			tr.seed, tr.game.now.turn, rebuilt.Statuses(), copied.Statuses())
	}
}

func TestAWizardKnowsWhichOfHisGesturesNoEnemySaw(t *testing.T) {
	hidden := 0
	for seed := range uint64(trialCount / 2) {
		tr := newTrial(t, seed*10+1, false)
		for tr.advance(); !tr.game.Over(); tr.advance() {
			for id := range tr.game.roster.wizardIDs {
				moves := hands.RecentMoves(tr.views[id].Being(id).Moves)
				if len(moves) == 0 || !tr.game.roster.IsAlive(id) {
					continue
				}
				want := tr.game.Being(id).Secrets().Seen.At(0) == hands.UnseenGestures
				if got := moves[len(moves)-1].Hidden; got != want {
					t.Fatalf("seed %d, turn %d: wizard %d has Hidden %v", tr.seed, tr.game.now.turn, id, got)
				}
				if want {
					hidden++
				}
			}
			tr.playSet()
		}
	}
	if hidden < 100 {
		t.Errorf("only %d moves were hidden", hidden)
	}
}

func TestAViewerIsNeverTakenForTheCasterOfASpellThatHeDidNotSeeCast(t *testing.T) {
	var view duel.View
	for _, event := range []duel.Event{
		duel.Started{You: 1, Seats: make([]duel.Seat, 2), Rules: "warlocks"},
		duel.TurnBegan{Turn: 5},
		duel.Enchanted{Subject: 2, Effect: duel.Effect{Spell: duel.Paralysis, From: 5, Until: 5}},
	} {
		if err := view.Apply(event); err != nil {
			t.Fatal(err)
		}
	}
	if _, controller := FromView(&view, make([]Secrets, 2)).Being(2).Binding(); controller != 2 {
		t.Errorf("%v is taken to name the hand", controller)
	}
}

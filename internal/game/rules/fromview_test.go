package rules

import (
	"slices"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/hands"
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
			g.now.phase != duel.NormalTurn && hasMindSpell {
			return false
		}
	}
	return len(g.casts) == 0 && len(g.log.deferred) == 0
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
	rebuilt := FromView(&tr.views[1], secrets)
	rebuilt.roller = copied.roller
	for _, g := range []*Game{rebuilt, copied} {
		players := newPresetPlayers(playersSeed, len(secrets))
		for players.set < 4 && !g.Over() {
			players.playSet(g)
		}
	}
	if !slices.Equal(rebuilt.Statuses(), copied.Statuses()) || rebuilt.now.phase != copied.now.phase {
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

package rules

import (
	"cmp"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/testutil/dueltest"
)

func TestRandomDuelsEndWithHitPointsInRange(t *testing.T) {
	worked := map[duel.Spell]bool{}
	for seed := range uint64(trialCount) {
		tr := newTrial(t, seed, false)
		tr.watch = func(_ duel.ID, e duel.Event) {
			if cast, ok := e.(duel.Cast); ok && cast.Failure == "" {
				worked[cast.Spell] = true
			}
		}
		for !tr.game.Over() {
			tr.playSet()
			for _, b := range tr.game.Statuses() {
				shouldHaveHP := b.State == duel.Alive || b.State == duel.Surrendered
				if b.HP < 0 || b.HP > b.Kind.MaxHP() || shouldHaveHP != (b.HP > 0) {
					t.Fatalf("seed %d, turn %d: %+v", seed, tr.game.now.turn, b)
				}
			}
			if tr.game.now.turn > trialTurnLimit {
				t.Fatalf("seed %d: the duel outlasts its limit", seed)
			}
		}
	}
	if len(worked) != int(duel.Stab) {
		t.Errorf("only %d of the %d spells ever worked, so these duels prove too little", len(worked), duel.Stab)
	}
}

func TestTheSameAnswersGiveTheSameDuelInAnyOrder(t *testing.T) {
	for seed := range uint64(trialCount / 3) {
		first, second := newTrial(t, seed, false), newTrial(t, seed, false)
		second.order = rand.New(rand.NewPCG(seed, 99))
		first.playToEnd()
		second.playToEnd()
		if !reflect.DeepEqual(first.told, second.told) {
			t.Fatalf("seed %d: the two duels differ", seed)
		}
	}
}

func TestSilenceAndCopyingChangeNothing(t *testing.T) {
	for seed := range uint64(trialCount / 3) {
		logged, silent := newTrial(t, seed, false), newTrial(t, seed, true)
		for !logged.game.Over() {
			// Play on in a copy, and wipe the original to show that the two share nothing.
			original := silent.game
			silent.game = &Game{}
			silent.game.CopyFrom(original)
			clear(original.roster.beings)
			clear(original.roster.wizards)
			clear(original.casts)

			logged.playSet()
			silent.playSet()
			want, got := logged.game.roster, silent.game.roster
			if !slices.Equal(got.beings, want.beings) || !slices.Equal(got.wizards, want.wizards) {
				t.Fatalf("seed %d, turn %d: the states differ", seed, logged.game.now.turn)
			}
		}
		if !silent.game.Over() || silent.told[0] != nil {
			t.Fatalf("seed %d: the silent duel went on, or reported events", seed)
		}
	}
}

func TestEveryViewAgreesWithTheReferee(t *testing.T) {
	for seed := range uint64(trialCount) {
		tr := newTrial(t, seed, false)
		for !tr.game.Over() {
			tr.playSet()
			for viewer := range tr.views {
				tr.checkView(&tr.views[viewer])
			}
		}
	}
}

// checkView checks a view against the referee's state, between two sets of gestures.
func (tr *trial) checkView(v *duel.View) {
	g := tr.game
	if now := v.Now(); now.Turn != g.now.turn || now.Phase != g.now.phase || v.Over != g.over ||
		len(v.Beings) != g.roster.Len() || !slices.Equal(v.Winners, g.Winners()) {
		tr.t.Fatalf("seed %d: %v sees %+v in turn %d", tr.seed, v.You, v, g.now.turn)
	}
	for i := range g.roster.beings {
		// What others do in a haste turn is not announced until its spells land.
		if b := &g.roster.beings[i]; g.now.phase != duel.HasteTurn || b.id == v.You {
			tr.checkBeing(v.You, v.Beings[i], b)
		}
	}
}

// checkBeing checks what a viewer knows of a being against the referee's state.
func (tr *trial) checkBeing(viewer duel.ID, seen duel.Being, b *being) {
	want := duel.Being{
		ID:      b.id,
		Kind:    b.kind,
		State:   b.state,
		HP:      b.hp,
		Master:  b.master,
		Victim:  b.usualVictim,
		Effects: effectsSeenBy(b, viewer),

		// The referee does not keep these, or they are checked separately.
		Name:           seen.Name,
		HPTurn:         seen.HPTurn,
		Moves:          seen.Moves,
		SpentLightning: seen.SpentLightning,
	}
	if b.kind == duel.Wizard {
		w := tr.game.roster.wizard(b.id)
		want.Team = w.team
		want.HasBank = w.bank != duel.NoSpell
		if b.id == viewer {
			want.Bank = w.bank
			tr.checkOwnHands(&seen, w)
		}
		if seen.SpentLightning && !w.spentLightning {
			tr.t.Fatalf("seed %d: %v's Quick Lightning is not spent", tr.seed, b.id)
		}
	}
	seen.Effects = sortedEffects(seen.Effects)
	if !reflect.DeepEqual(seen, want) {
		tr.t.Fatalf("seed %d, turn %d: %v sees\n%+v, not\n%+v", tr.seed, tr.game.now.turn, viewer, seen, want)
	}
}

// checkOwnHands checks that a wizard knows exactly what his own hands can do.
func (tr *trial) checkOwnHands(seen *duel.Being, w *wizard) {
	var prefixes hands.Prefixes
	for _, m := range hands.RecentMoves(seen.Moves) {
		prefixes, _ = prefixes.After(m.Gestures, false)
	}
	now := tr.game.now
	if prefixes != w.prefixes || now.phase != duel.HasteTurn && seen.SpentLightning != w.spentLightning {
		tr.t.Fatalf("seed %d, turn %d: %v misreads his own hands", tr.seed, now.turn, seen.ID)
	}
}

// effectsSeenBy returns the effects that a viewer ought to see on a being, sorted.
func effectsSeenBy(b *being, viewer duel.ID) []duel.Effect {
	var effects []duel.Effect
	for s := duel.Protection; s <= duel.Permanency; s++ {
		if d := b.duration(s); d != (duration{}) {
			effects = append(effects, d.effect(s))
		}
	}
	for _, m := range b.mindSpells {
		if m.spell == duel.NoSpell {
			continue
		}
		e := m.effect()
		if m.spell != duel.Confusion && viewer != duel.Nobody && (viewer == b.id || viewer == m.caster) {
			e.Hand = m.hand
		}
		effects = append(effects, e)
	}
	return sortedEffects(effects)
}

func sortedEffects(effects []duel.Effect) []duel.Effect {
	return slices.SortedFunc(slices.Values(effects), func(a, b duel.Effect) int {
		return cmp.Or(cmp.Compare(a.Spell, b.Spell), cmp.Compare(a.From, b.From))
	})
}

// This test works out who may see a set of gestures from the public effects, independently of the referee.
func TestViewersAreToldWhatTheyMaySeeAndNoMore(t *testing.T) {
	type sightLine struct{ viewer, maker duel.ID }
	hiddenSets := 0
	for seed := range uint64(trialCount) {
		tr := newTrial(t, seed, false)
		latestWasHidden := map[sightLine]bool{}
		tr.watch = func(viewer duel.ID, event duel.Event) {
			ok := true
			switch e := event.(type) {
			case duel.Gestured:
				want := duel.Gestured{Wizard: e.Wizard, Gestures: dueltest.Gestures("??")}
				hidden := areGesturesHidden(&tr.views[viewer], e.Wizard)
				latestWasHidden[sightLine{viewer: viewer, maker: e.Wizard}] = hidden
				if hidden {
					hiddenSets++
				} else {
					want.Gestures = tr.game.roster.wizard(e.Wizard).move.gestures
					want.Forced = e.Forced
				}
				ok = e == want
			case duel.Cast:
				hidden := latestWasHidden[sightLine{viewer: viewer, maker: e.Caster}]
				ok = (e.Hand == duel.NoHand) == (hidden || e.Released) && (!hidden || !e.Held)
			case duel.Banked:
				ok = (e.Spell != duel.NoSpell) == (viewer == e.Wizard)
			case duel.Disenchanted:
				ok = e.Effect.Hand == duel.NoHand
			}
			if !ok {
				t.Fatalf("seed %d, turn %d: %v is told %+v", seed, tr.game.now.turn, viewer, event)
			}
		}
		tr.playToEnd()
	}
	if hiddenSets < 1000 {
		t.Errorf("only %d sets of gestures were hidden", hiddenSets)
	}
}

// areGesturesHidden reports whether the viewer must not see the gestures that a wizard makes in the current set.
func areGesturesHidden(v *duel.View, maker duel.ID) bool {
	if maker == v.You {
		return false
	}
	now := v.Now()
	blind := slices.ContainsFunc(v.Wizards(), func(b duel.Being) bool {
		return b.ID != maker && (b.ID == v.You || v.You == duel.Nobody) && b.Under(duel.Blindness, now.Turn)
	})
	return blind || now.Phase == duel.StoppedTurn || v.Being(maker).Under(duel.Invisibility, now.Turn)
}

package rules

import (
	"cmp"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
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
			if cast, ok := e.(duel.Cast); ok && !tr.game.rules.Spells().Has(cast.Spell) {
				t.Fatalf("seed %d: the rules %v have no %v", seed, tr.game.rules, cast.Spell)
			}
		}
		for !tr.game.Over() {
			tr.playSet()
			for _, b := range tr.game.Statuses() {
				shouldHaveHP := b.State == duel.Alive || b.State == duel.Surrendered
				if b.HP < 0 || b.HP > tr.game.rules.MaxHP(b.Kind) || shouldHaveHP != (b.HP > 0) {
					t.Fatalf("seed %d, turn %d: %+v", seed, tr.game.now.turn, b)
				}
			}
			if tr.game.now.turn > trialTurnLimit {
				t.Fatalf("seed %d: the duel outlasts its limit", seed)
			}
		}
	}
	if all := len(spells.Every.List()); len(worked) != all {
		t.Errorf("only %d of the %d spells ever worked, so these duels prove too little", len(worked), all)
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
		// Under the classic rules, what others do in a haste turn is not announced until its spells land.
		if b := &g.roster.beings[i]; g.now.phase != duel.HasteTurn || b.id == v.You || g.rules.TakesOrders() {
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
		Shield:         seen.Shield,
		HeldHand:       seen.HeldHand,
	}
	if tr.game.rules.TakesOrders() {
		want.Victim = seen.Victim
		want.StandingVictim = b.standingVictim
		seen.Effects = withoutCasters(seen.Effects)
	}
	if b.kind == duel.Wizard {
		w := tr.game.roster.wizard(b.id)
		want.Team = w.team
		want.HasBank = w.bank != duel.NoSpell
		if b.id == viewer || tr.game.rules.TakesOrders() {
			want.Bank = w.bank
		}
		if b.id == viewer {
			want.BankSubject = w.bankSubject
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
		prefixes, _ = tr.game.rules.Matcher().After(prefixes, m.Gestures, false)
	}
	now := tr.game.now
	if prefixes != w.prefixes || now.phase != duel.HasteTurn && seen.SpentLightning != w.spentLightning {
		tr.t.Fatalf("seed %d, turn %d: %v misreads his own hands", tr.seed, now.turn, seen.ID)
	}
}

// effectsSeenBy returns the effects that a viewer ought to see on a being, sorted.
func effectsSeenBy(b *being, viewer duel.ID) []duel.Effect {
	var effects []duel.Effect
	for s := range spells.Every.All {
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

// withoutCasters returns a copy of some effects without their casters, which only some viewers are told.
func withoutCasters(effects []duel.Effect) []duel.Effect {
	effects = slices.Clone(effects)
	for i := range effects {
		effects[i].Caster = duel.Nobody
	}
	return effects
}

func sortedEffects(effects []duel.Effect) []duel.Effect {
	return slices.SortedFunc(slices.Values(effects), func(a, b duel.Effect) int {
		return cmp.Or(cmp.Compare(a.Spell, b.Spell), cmp.Compare(a.From, b.From))
	})
}

// This test works out who may see a set of gestures from the public effects, independently of the referee.
func TestViewersAreToldWhatTheyMaySeeAndNoMore(t *testing.T) {
	type sightLine struct{ viewer, maker duel.ID }
	hiddenSets, anonymousCasts := 0, 0
	for seed := range uint64(trialCount) {
		tr := newTrial(t, seed, false)
		latestWasHidden := map[sightLine]bool{}
		isWarlocks := tr.game.rules.Options().Warlocks
		tr.watch = func(viewer duel.ID, event duel.Event) {
			ok := true
			switch e := event.(type) {
			case duel.Gestured:
				want := duel.Gestured{Wizard: e.Wizard, Gestures: dueltest.Gestures("??")}
				hidden := areGesturesHidden(&tr.views[viewer], e.Wizard)
				latestWasHidden[sightLine{viewer: viewer, maker: e.Wizard}] = hidden
				if hidden {
					hiddenSets++
					if isWarlocks && e.Forced != duel.BothHands {
						want.Forced = e.Forced
					}
				} else {
					want.Gestures = tr.game.roster.wizard(e.Wizard).move.gestures
					want.Forced = e.Forced
				}
				ok = e == want
			case duel.Cast:
				hidden := latestWasHidden[sightLine{viewer: viewer, maker: e.Caster}]
				ok = mayBeTold(e, hidden, isWarlocks)
				if e.Caster == duel.Nobody {
					anonymousCasts++
				}
			case duel.Banked:
				isOwn := viewer == e.Wizard
				ok = (e.Spell != duel.NoSpell) == (isOwn || isWarlocks) && (isOwn || e.Subject == duel.Nobody)
			case duel.Enchanted:
				caster := e.Effect.Caster
				wasReturned := slices.ContainsFunc(tr.views[viewer].Casts, func(c duel.Cast) bool { return c.Returned })
				ok = caster == duel.Nobody || wasReturned || !latestWasHidden[sightLine{viewer: viewer, maker: caster}]
			case duel.Disenchanted:
				ok = e.Effect.Hand == duel.NoHand
			}
			if !ok {
				t.Fatalf("seed %d, turn %d: %v is told %+v", seed, tr.game.now.turn, viewer, event)
			}
		}
		tr.playToEnd()
	}
	if hiddenSets < 1000 || anonymousCasts < 100 {
		t.Errorf("only %d sets of gestures and %d casters were hidden", hiddenSets, anonymousCasts)
	}
}

// mayBeTold reports whether a viewer may be told so much of a cast, given whether its gestures were hidden from him.
func mayBeTold(e duel.Cast, hidden, isWarlocks bool) bool {
	switch {
	case e.Caster == duel.Nobody:
		return isWarlocks && e.Hand == duel.NoHand && !e.Released && e.Spell != duel.Stab
	case hidden && isWarlocks && e.Spell != duel.Stab && !e.Returned:
		return false
	default:
		return (e.Hand == duel.NoHand) == (hidden || e.Released) && (!hidden || !e.Held)
	}
}

// areGesturesHidden reports whether the viewer must not see the gestures that a wizard makes in the current set.
func areGesturesHidden(v *duel.View, maker duel.ID) bool {
	if maker == v.You {
		return false
	}
	now := v.Now()
	if now.Phase == duel.StoppedTurn {
		return !rulesets.Of(v).Options().Warlocks || !slices.Contains(now.Actors, v.You)
	}
	blind := slices.ContainsFunc(v.Wizards(), func(b duel.Being) bool {
		return b.ID != maker && (b.ID == v.You || v.You == duel.Nobody) && b.Under(duel.Blindness, now.Turn)
	})
	return blind || v.Being(maker).Under(duel.Invisibility, now.Turn)
}

func TestEveryViewerKnowsWhatBindsAWizardUnderRulesThatTakeOrders(t *testing.T) {
	held := 0
	for seed := range uint64(trialCount) {
		tr := newTrial(t, seed*10+1, false)
		for tr.advance(); tr.game.rules.TakesOrders() && !tr.game.Over(); tr.advance() {
			for b := range tr.game.roster.actingWizards {
				want, _ := tr.game.Being(b.id).Binding()
				got := rulesets.HandState(&tr.views[b.id], b.id).Next()
				m := b.bindingMindSpell(tr.game.now)
				casterMayBeUnknown := m != nil && want.Spell == duel.NoSpell && got.Spell == m.spell
				if !casterMayBeUnknown && (got.Spell != want.Spell || want.Spell != duel.NoSpell && got != want) {
					t.Fatalf("seed %d, %+v: %v expects %+v, not %+v", tr.seed, tr.game.now, b.id, got, want)
				}
				if want.Hand != duel.NoHand {
					held++
				}
			}
			tr.playSet()
		}
	}
	if held < 20 {
		t.Errorf("a paralysed hand was held only %d times", held)
	}
}

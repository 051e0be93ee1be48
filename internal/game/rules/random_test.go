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

// A trial is a random duel, with what each viewer has been told. Viewer 0 is a spectator.
type trial struct {
	t       testing.TB
	seed    uint64
	game    *Game
	players []*dueltest.Player
	views   []duel.View
	told    [][]duel.Event
	// order picks which open question is answered next.
	order *rand.Rand
	// watch, if set, sees each event before the viewer's view does.
	watch func(viewer duel.ID, e duel.Event)
}

func newTrial(tb testing.TB, seed uint64, silent bool) *trial {
	tb.Helper()
	seats := dueltest.Seats(rand.New(rand.NewPCG(seed, 0)))
	game, err := New(Setup{Seats: seats, Seed: seed, Limit: 80, Silent: silent})
	if err != nil {
		tb.Fatal(err)
	}
	tr := &trial{t: tb, seed: seed, game: game, order: rand.New(rand.NewPCG(seed, 2))}
	tr.views, tr.told = make([]duel.View, len(seats)+1), make([][]duel.Event, len(seats)+1)
	for i := range seats {
		tr.players = append(tr.players, dueltest.NewPlayer(seed*8+uint64(i)))
	}
	return tr
}

// playSet plays one set of gestures.
func (tr *trial) playSet() {
	if tr.seed%10 == 0 && tr.game.turn == 12 {
		tr.game.Forfeit(1)
	}
	for tr.advance(); !tr.game.BetweenSets(); tr.advance() {
		// Wizards answer in any order, but each takes his own questions in turn.
		open := tr.game.OpenPrompts()
		wizard := open[tr.order.IntN(len(open))].Wizard
		p := open[slices.IndexFunc(open, func(p Prompt) bool { return p.Wizard == wizard })]
		q := tr.game.Question(p)
		if err := q.Ask.Check(q.Usual); err != nil {
			tr.t.Fatalf("seed %d: the usual answer to %+v is illegal: %v", tr.seed, q.Ask, err)
		}
		if err := tr.game.Answer(p, tr.players[wizard-1].Answer(nil, q)); err != nil {
			tr.t.Fatalf("seed %d: %v", tr.seed, err)
		}
	}
}

func (tr *trial) advance() {
	tr.game.Advance()
	for _, entry := range tr.game.TakeEntries() {
		for viewer := range tr.views {
			e := entry.SeenBy(duel.ID(viewer))
			if e == nil {
				continue
			}
			if tr.watch != nil {
				tr.watch(duel.ID(viewer), e)
			}
			tr.told[viewer] = append(tr.told[viewer], e)
			if err := tr.views[viewer].Apply(e); err != nil {
				tr.t.Fatalf("seed %d: %v", tr.seed, err)
			}
		}
	}
}

func (tr *trial) playOut() *trial {
	for !tr.game.Over() {
		tr.playSet()
	}
	return tr
}

const trials = 600

func TestRandomDuelsEndWithHitPointsInRange(t *testing.T) {
	worked := map[duel.Spell]bool{}
	for seed := range uint64(trials) {
		tr := newTrial(t, seed, false)
		tr.watch = func(_ duel.ID, e duel.Event) {
			if cast, ok := e.(duel.Cast); ok && cast.Failure == "" {
				worked[cast.Spell] = true
			}
		}
		for !tr.game.Over() {
			tr.playSet()
			for _, b := range tr.game.Statuses() {
				standing := b.State == duel.Alive || b.State == duel.Surrendered
				if b.HP < 0 || b.HP > b.Kind.MaxHP() || standing != (b.HP > 0) {
					t.Fatalf("seed %d, turn %d: %+v", seed, tr.game.turn, b)
				}
			}
			if tr.game.turn > 80 {
				t.Fatalf("seed %d: the duel outlasts its limit", seed)
			}
		}
	}
	if len(worked) != int(duel.Stab) {
		t.Errorf("only %d of the 41 spells ever worked, so these duels prove too little", len(worked))
	}
}

func TestTheSameAnswersGiveTheSameDuelInAnyOrder(t *testing.T) {
	for seed := range uint64(trials / 3) {
		first, second := newTrial(t, seed, false), newTrial(t, seed, false)
		second.order = rand.New(rand.NewPCG(seed, 99))
		if !reflect.DeepEqual(first.playOut().told, second.playOut().told) {
			t.Fatalf("seed %d: the two duels differ", seed)
		}
	}
}

func TestSilenceAndCopyingChangeNothing(t *testing.T) {
	for seed := range uint64(trials / 3) {
		loud, silent := newTrial(t, seed, false), newTrial(t, seed, true)
		for !loud.game.Over() {
			// Play on in a copy, and spoil the original to show that they share nothing.
			original := silent.game
			silent.game = &Game{}
			silent.game.CopyFrom(original)
			clear(original.beings)
			clear(original.wizards)
			clear(original.casts)

			loud.playSet()
			silent.playSet()
			if !slices.Equal(loud.game.beings, silent.game.beings) || !slices.Equal(loud.game.wizards, silent.game.wizards) {
				t.Fatalf("seed %d, turn %d: the states differ", seed, loud.game.turn)
			}
		}
		if !silent.game.Over() || silent.told[0] != nil {
			t.Fatalf("seed %d: the silent duel went on, or spoke", seed)
		}
	}
}

func TestEveryViewAgreesWithTheReferee(t *testing.T) {
	for seed := range uint64(trials) {
		for tr := newTrial(t, seed, false); !tr.game.Over(); {
			tr.playSet()
			for viewer := range tr.views {
				tr.compare(&tr.views[viewer])
			}
		}
	}
}

func (tr *trial) compare(v *duel.View) {
	g := tr.game
	if now := v.Now(); now.Turn != g.turn || now.Phase != g.phase || v.Over != g.over ||
		len(v.Beings) != len(g.beings) || !slices.Equal(v.Winners, g.Winners()) {
		tr.t.Fatalf("seed %d: %v sees %+v in turn %d", tr.seed, v.You, v, g.turn)
	}
	for i := range g.beings {
		b, seen := &g.beings[i], v.Beings[i]
		// What others do in a haste turn is not announced until its spells land.
		if g.phase == duel.HasteTurn && b.id != v.You {
			continue
		}
		want := duel.Being{ID: b.id, Kind: b.kind, State: b.state, HP: b.hp, Master: b.master, Victim: b.habit, Effects: effectsSeenBy(b, v.You)}
		if b.kind == duel.Wizard {
			w := g.wizard(b.id)
			want.Team, want.HasBank = w.team, w.bank != duel.NoSpell
			if b.id == v.You {
				want.Bank = w.bank
				tr.compareOwnHands(&seen, w)
			}
			if seen.SpentLightning && !w.spentLightning {
				tr.t.Fatalf("seed %d: %v's Quick Lightning is not spent", tr.seed, b.id)
			}
		}
		seen.Name, seen.Moves, seen.SpentLightning, seen.Effects = "", nil, false, sorted(seen.Effects)
		want.HPTurn = seen.HPTurn // the referee has no need of it
		if !reflect.DeepEqual(seen, want) {
			tr.t.Fatalf("seed %d, turn %d: %v sees\n%+v, not\n%+v", tr.seed, g.turn, v.You, seen, want)
		}
	}
}

func (tr *trial) compareOwnHands(seen *duel.Being, w *wizard) {
	if stagesOf(seen) != w.hands || tr.game.phase != duel.HasteTurn && seen.SpentLightning != w.spentLightning {
		tr.t.Fatalf("seed %d, turn %d: %v misreads his own hands", tr.seed, tr.game.turn, seen.ID)
	}
}

func stagesOf(b *duel.Being) (s hands.Prefixes) {
	for _, move := range hands.RecentMoves(b.Moves) {
		s, _ = s.After(move.Gestures, false)
	}
	return s
}

func effectsSeenBy(b *being, viewer duel.ID) (effects []duel.Effect) {
	for i, sp := range b.spans {
		if sp != (span{}) {
			effects = append(effects, sp.effect(duel.Protection+duel.Spell(i)))
		}
	}
	for _, m := range b.minds {
		e := m.effect()
		if m.spell != duel.Confusion && viewer != duel.Nobody && (viewer == b.id || viewer == m.caster) {
			e.Hand = m.hand
		}
		if m.spell != duel.NoSpell {
			effects = append(effects, e)
		}
	}
	return sorted(effects)
}

func sorted(effects []duel.Effect) []duel.Effect {
	return slices.SortedFunc(slices.Values(effects), func(a, b duel.Effect) int {
		return cmp.Or(cmp.Compare(a.Spell, b.Spell), cmp.Compare(a.From, b.From))
	})
}

// The test works out who may see a set of gestures from the public effects, and not as the referee does.
func TestViewersAreToldWhatTheyMaySeeAndNoMore(t *testing.T) {
	hiddenSets := 0
	for seed := range uint64(trials) {
		tr := newTrial(t, seed, false)
		hidden := map[[2]duel.ID]bool{} // by viewer and maker, in this turn
		tr.watch = func(viewer duel.ID, event duel.Event) {
			ok := true
			switch e := event.(type) {
			case duel.Gestured:
				want := duel.Gestured{Wizard: e.Wizard, Gestures: dueltest.Gestures("??")}
				hides := isHidden(&tr.views[viewer], e.Wizard)
				if hidden[[2]duel.ID{viewer, e.Wizard}] = hides; hides {
					hiddenSets++
				} else {
					want.Gestures, want.Forced = tr.game.wizard(e.Wizard).choice.gestures, e.Forced
				}
				ok = e == want
			case duel.Cast:
				hides := hidden[[2]duel.ID{viewer, e.Caster}]
				ok = (e.Hand == duel.NoHand) == (hides || e.Released) && (!hides || !e.Held)
			case duel.Banked:
				ok = (e.Spell != duel.NoSpell) == (viewer == e.Wizard)
			case duel.Disenchanted:
				ok = e.Effect.Hand == duel.NoHand
			}
			if !ok {
				t.Fatalf("seed %d, turn %d: %v is told %+v", seed, tr.game.turn, viewer, event)
			}
		}
		tr.playOut()
	}
	if hiddenSets < 1000 {
		t.Errorf("only %d sets of gestures were hidden", hiddenSets)
	}
}

func isHidden(v *duel.View, maker duel.ID) bool {
	now := v.Now()
	blind := slices.ContainsFunc(v.Wizards(), func(b duel.Being) bool {
		return b.ID != maker && (b.ID == v.You || v.You == duel.Nobody) && b.Under(duel.Blindness, now.Turn)
	})
	return maker != v.You && (blind || now.Phase == duel.StoppedTurn || v.Being(maker).Under(duel.Invisibility, now.Turn))
}

package botkit_test

// This file holds the kit against random duels on the real referee.

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"spellcast/botkit"
	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/referee"
)

// A realSet is one set of gestures of a real duel, as the first wizard saw it.
type realSet struct {
	seed uint64
	// before and after are his views as the set began, and as the next began.
	before, after *duel.View
	// choosing is his view when he was first asked about his spells, or nil.
	choosing *duel.View
	moves    botkit.Moves
	// isInexpressible says that some wizard gave an answer that a Move has no room for.
	isInexpressible bool
}

// realSets plays a random duel for each of so many seeds, and yields every set. Half the duels are classic.
func realSets(t *testing.T, duels uint64) func(yield func(realSet) bool) {
	return func(yield func(realSet) bool) {
		for seed := range duels {
			d := newRealDuel(t, seed)
			for d.advance(); !d.game.Over(); {
				if !yield(d.playSet()) {
					return
				}
			}
		}
	}
}

type realDuel struct {
	t       *testing.T
	seed    uint64
	game    *rules.Game
	players []*dueltest.Player
	view    duel.View
}

func newRealDuel(t *testing.T, seed uint64) *realDuel {
	ruleset := rulesets.Classic
	if seed%2 == 1 {
		ruleset = referee.RulesFor(t, seed)
	}
	rng := rand.New(rand.NewPCG(seed, 0))
	seats := dueltest.Seats(rng)
	game, err := rules.New(rules.Setup{Seats: seats, Rules: ruleset, Seed: seed, Limit: 40})
	if err != nil {
		t.Fatal(err)
	}
	d := &realDuel{t: t, seed: seed, game: game}
	for range seats {
		d.players = append(d.players, dueltest.NewPlayerOf(ruleset.Spells(), rng.Uint64()))
	}
	return d
}

func (d *realDuel) advance() {
	d.game.Advance()
	for _, entry := range d.game.TakeEntries() {
		if event := entry.SeenBy(1); event != nil {
			if err := d.view.Apply(event); err != nil {
				d.t.Fatal(err)
			}
		}
	}
}

func (d *realDuel) playSet() realSet {
	set := realSet{seed: d.seed, before: views.Clone(&d.view), moves: botkit.Moves{}}
	for ; !d.game.BetweenSets(); d.advance() {
		for len(d.game.OpenPrompts()) > 0 {
			prompt := d.game.OpenPrompts()[0]
			if prompt.Wizard == 1 && prompt.IsForChoice() && set.choosing == nil {
				set.choosing = views.Clone(&d.view)
			}
			question := d.game.Question(prompt)
			answer := d.players[prompt.Wizard-1].Answer(nil, question)
			set.note(prompt.Wizard, question, answer)
			if err := d.game.Answer(prompt, answer); err != nil {
				d.t.Fatal(err)
			}
		}
	}
	for d.game.BetweenSets() && !d.game.Over() {
		d.advance()
	}
	set.after = views.Clone(&d.view)
	return set
}

// note adds an answer to its wizard's move.
func (s *realSet) note(wizard duel.ID, question duel.Question, answer duel.Answer) {
	move := s.moves[wizard]
	orders := &move.Orders
	switch ask := question.Ask.(type) {
	case duel.AskGestures:
		move.Gestures = answer.Gestures
		if answer.Orders != nil {
			move.Orders = *answer.Orders
		}
	case duel.AskCharmedGesture:
		s.noteBinding(orders, duel.BindingOrder{Subject: ask.Subject, Hand: ask.Hand, Gesture: answer.Gesture})
	case duel.AskHand:
		s.noteBinding(orders, duel.BindingOrder{Subject: ask.Subject, Hand: answer.Hand})
	case duel.AskSpells:
		orders.Spells = answer.Spells
	case duel.AskRelease:
		orders.Release = answer.Release
	case duel.AskBank:
		orders.Bank = answer.Hand
		if answer.Hand == duel.NoHand {
			orders.Extend = duel.Left
		}
	case duel.AskExtend:
		orders.Extend = answer.Hand
	case duel.AskElement:
		s.isInexpressible = s.isInexpressible || move.Element != duel.Wizard
		move.Element = answer.Element
	case duel.AskSubjects:
		for i, aim := range ask.Aims {
			orders.Subjects = orders.Subjects.With(aim.Hand, &duel.Target{Being: answer.Targets[i]})
			if aim.Hand == duel.NoHand && answer.Targets[i] != question.Usual.Targets[i] {
				s.isInexpressible = true
			}
		}
	case duel.AskVictims:
		for i, attack := range ask.Orders {
			if i > 0 && ask.Orders[i-1].Monster == attack.Monster {
				s.isInexpressible = true
				continue
			}
			monster, victim := duel.Target{Being: attack.Monster}, duel.Target{Being: answer.Targets[i]}
			orders.Victims = append(orders.Victims, duel.VictimOrder{Monster: monster, Victim: victim})
		}
	}
	s.moves[wizard] = move
}

// noteBinding adds a binding to some orders, or gives its hand to the binding that they have for that wizard.
func (s *realSet) noteBinding(orders *duel.Orders, binding duel.BindingOrder) {
	i := slices.IndexFunc(orders.Bindings, func(b duel.BindingOrder) bool { return b.Subject == binding.Subject })
	if i < 0 {
		orders.Bindings = append(orders.Bindings, binding)
	} else {
		orders.Bindings[i].Hand = binding.Hand
	}
}

// needsGuess reports whether a set depends on a roll, or on something that a view of it does not hold.
func (s *realSet) needsGuess(view *duel.View) bool {
	ruleset := rulesets.Of(view)
	if n := len(view.Turns); n > 1 && ruleset.HoldsSpellsIn(view.Turns[n-2].Phase) {
		return true
	}
	for _, b := range s.before.Beings {
		hasUnseen := hands.HistoryOf(b.Moves).HasUnseen() || hands.IsUnseen(ruleset.RepeatedGestures(&b))
		if hasUnseen || b.HasBank && b.ID != view.You {
			return true
		}
		for _, e := range b.Effects {
			isRolled := e.Spell == duel.Confusion && (b.ID != view.You || !views.HasMoved(view, b.ID))
			isKnown := e.Caster != duel.Nobody || e.Hand != duel.NoHand && b.ID != view.You ||
				e.Hand != duel.NoHand && e.Spell == duel.Paralysis
			if isRolled || spells.BindsHand(e.Spell) && b.Kind == duel.Wizard && !isKnown {
				return true
			}
		}
	}
	return false
}

// forgetWhatHoldsOver clears what a view of an earlier extra turn could not foretell, under the Warlocks rules.
func forgetWhatHoldsOver(view *duel.View) {
	for i := range view.Beings {
		view.Beings[i].Shield = duel.NoSpell
		view.Beings[i].HeldHand = duel.NoHand
	}
}

func confusesMonster(cast duel.Cast) bool {
	return cast.Spell == duel.Confusion && !cast.Subject.IsWizard()
}

func toJSON(t *testing.T, view *duel.View) []byte {
	t.Helper()
	text, err := json.Marshal(view)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestASimulationGivesTheViewThatTheRealDuelGives(t *testing.T) {
	compared := map[string]int{}
	for set := range realSets(t, 600) {
		for moment, view := range map[string]*duel.View{"before": set.before, "choosing": set.choosing} {
			if view == nil || set.isInexpressible || set.needsGuess(view) {
				continue
			}
			outcome, err := botkit.Simulate(view, 0, set.moves)
			if err != nil {
				t.Fatalf("seed %d, %+v: %v", set.seed, view.Now(), err)
			}
			if slices.ContainsFunc(outcome.Casts, confusesMonster) {
				continue
			}
			if rulesets.Of(view).TakesOrders() && view.Now().Phase != duel.NormalTurn {
				forgetWhatHoldsOver(outcome.View)
				forgetWhatHoldsOver(set.after)
			}
			if got, want := toJSON(t, outcome.View), toJSON(t, set.after); !bytes.Equal(got, want) {
				t.Fatalf("seed %d, %s %+v: %s", set.seed, moment, view.Now(), difference(got, want))
			}
			variant, _, _ := strings.Cut(rulesets.Of(view).String(), " ")
			compared[variant+" "+moment+" "+view.Now().Phase.String()]++
		}
	}
	for _, kind := range []string{
		"classic before normal", "classic before haste", "classic before stopped", "classic choosing normal",
		"warlocks before normal", "warlocks before haste", "warlocks before stopped",
	} {
		if compared[kind] < 5 {
			t.Errorf("only %d sets of the kind %q were compared", compared[kind], kind)
		}
	}
}

// difference quotes two texts around the first byte in which they differ.
func difference(got, want []byte) string {
	at := 0
	for at < min(len(got), len(want)) && got[at] == want[at] {
		at++
	}
	around := func(text []byte) string { return string(text[max(0, at-100):min(len(text), at+100)]) }
	return "got\n" + around(got) + "\nand not\n" + around(want)
}

func TestEveryRealViewCanBeSimulatedAgainAndAgain(t *testing.T) {
	for set := range realSets(t, 40) {
		original := toJSON(t, set.before)
		view := set.before
		for range 3 {
			moves := botkit.Moves{}
			for wizard, move := range set.moves {
				moves[wizard] = botkit.Move{Gestures: move.Gestures}
			}
			outcome, err := botkit.Simulate(view, set.seed, moves)
			if err != nil {
				t.Fatalf("seed %d, %+v: %v", set.seed, view.Now(), err)
			}
			view = outcome.View
			if view.Over {
				break
			}
		}
		if !bytes.Equal(original, toJSON(t, set.before)) {
			t.Fatalf("seed %d, %+v: the view has changed", set.seed, set.before.Now())
		}
	}
}

func TestEverySpellThatIsCastWasAProspect(t *testing.T) {
	checked := 0
	for set := range realSets(t, 100) {
		for _, wizard := range set.after.Wizards() {
			if len(wizard.Moves) == len(set.before.Being(wizard.ID).Moves) {
				continue
			}
			prospects, err := botkit.Prospects(set.before, wizard.ID)
			if err != nil {
				t.Fatal(err)
			}
			move := wizard.Moves[len(wizard.Moves)-1]
			for hand := duel.Left; hand <= duel.Right; hand++ {
				spell := move.Spells.Of(hand)
				isSpent := spell == duel.QuickLightning && set.before.Being(wizard.ID).SpentLightning
				if spell == duel.NoSpell || spell == duel.Shield || spell == duel.Stab || isSpent {
					continue
				}
				checked++
				if !slices.ContainsFunc(prospects, func(p botkit.Prospect) bool {
					return p.Spell == spell && len(p.Needs) == 1 && (p.Hand == hand || spells.IsTwoHanded(spell))
				}) {
					t.Fatalf("seed %d, %+v: %v cast %v, which is not in %+v",
						set.seed, set.before.Now(), wizard.ID, spell, prospects)
				}
			}
		}
	}
	if checked < 1000 {
		t.Errorf("only %d spells were checked", checked)
	}
}

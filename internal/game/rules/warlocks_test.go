package rules_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/duelscript"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/spells"
	"spellcast/internal/testutil/dueltest"
)

// everyWarlocksRuleset returns the Warlocks rules with each combination of options.
func everyWarlocksRuleset(t *testing.T) []*rules.Ruleset {
	t.Helper()
	options := []string{"parafc", "maladroit", "parafdf"}
	var all []*rules.Ruleset
	for chosen := range 1 << len(options) {
		words := []string{"Warlocks"}
		for i, option := range options {
			if chosen&(1<<i) != 0 {
				words = append(words, option)
			}
		}
		ruleset, err := rules.ParseRuleset(words)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, ruleset)
	}
	return all
}

// An orderGiver gives one wizard random legal orders, with hands that pursue random spells.
type orderGiver struct {
	rng *rand.Rand
	// sequences holds every run of gestures that makes a spell, and plans holds what is left of each hand's.
	sequences []string
	plans     [2]string
}

func newOrderGiver(seed uint64) *orderGiver {
	giver := &orderGiver{rng: rand.New(rand.NewPCG(seed, 1))}
	for _, options := range []spells.WarlocksOptions{{}, {ParaFDF: true}} {
		for _, sequences := range spells.WarlocksSequences(options) {
			giver.sequences = append(giver.sequences, sequences...)
		}
	}
	slices.Sort(giver.sequences)
	return giver
}

func (o *orderGiver) gestures() duel.Gestures {
	var letters [2]byte
	for hand := range o.plans {
		if o.plans[hand] == "" {
			o.plans[hand] = o.sequences[o.rng.IntN(len(o.sequences))]
		}
		letters[hand], o.plans[hand] = o.plans[hand][0], o.plans[hand][1:]
	}
	if letters[0] >= 'a' { // A lower-case letter takes both hands.
		letters[1] = letters[0]
	}
	if word := strings.ToUpper(string(letters[:])); word != "PP" {
		return dueltest.Gestures(word)
	}
	return dueltest.Gestures("P-")
}

func (o *orderGiver) hand() duel.Hand { return duel.Hand(o.rng.IntN(3)) }

// target returns a legal target, which is often a hand.
func (o *orderGiver) target(game *rules.Game) rules.Target {
	beings := game.Statuses()
	for {
		target := rules.Target{Being: beings[o.rng.IntN(len(beings))].ID, Hand: o.hand()}
		if game.CheckTarget(target) == nil {
			return target
		}
	}
}

func (o *orderGiver) orders(game *rules.Game) rules.Orders {
	orders := rules.Orders{Gestures: o.gestures(), Release: o.rng.IntN(3) == 0, Bank: o.hand(), Extend: o.hand()}
	if o.rng.IntN(2) == 0 {
		orders.Subjects = orders.Subjects.With(o.hand(), new(o.target(game)))
	}
	order := rules.VictimOrder{Monster: o.target(game), Victim: o.target(game)}
	if game.CheckVictimOrder(order) == nil {
		orders.Victims = append(orders.Victims, order)
	}
	subject := duel.ID(1 + o.rng.IntN(game.WizardCount()))
	binding := rules.BindingOrder{Subject: subject, Hand: o.hand(), Gesture: duel.Gesture(o.rng.IntN(int(duel.Unseen)))}
	orders.Bindings = append(orders.Bindings, binding)
	return orders
}

// playRandomOrders plays a whole duel, with its orders arriving in seat order or in reverse. It calls afterSet with
// what has happened in each set of gestures.
func playRandomOrders(t *testing.T, setup rules.Setup, isReversed bool, afterSet func(*rules.Game, []rules.Entry)) {
	t.Helper()
	game, err := rules.New(setup)
	if err != nil {
		t.Fatal(err)
	}
	givers := map[duel.ID]*orderGiver{}
	for i := range setup.Seats {
		givers[duel.ID(i+1)] = newOrderGiver(setup.Seed*8 + uint64(i))
	}
	for !game.Over() {
		game.Advance()
		prompts := slices.Clone(game.OpenPrompts())
		if isReversed {
			slices.Reverse(prompts)
		}
		for _, prompt := range prompts {
			if err := game.GiveOrders(prompt.Wizard, givers[prompt.Wizard].orders(game)); err != nil {
				t.Fatal(err)
			}
		}
		game.Advance()
		if !game.BetweenSets() {
			t.Fatalf("seed %d: a question is open after the orders", setup.Seed)
		}
		afterSet(game, game.TakeEntries())
	}
}

func randomWarlocksSetup(ruleset *rules.Ruleset, seed uint64) rules.Setup {
	return rules.Setup{Rules: ruleset, Seats: dueltest.Seats(rand.New(rand.NewPCG(seed, 0))), Seed: seed, Limit: 60}
}

func TestRandomWarlocksDuelsDoNotDependOnTheOrderOfTheOrders(t *testing.T) {
	for _, ruleset := range everyWarlocksRuleset(t) {
		for seed := range uint64(15) {
			setup := randomWarlocksSetup(ruleset, seed)
			var runs [2][]rules.Entry
			for i := range runs {
				playRandomOrders(t, setup, i == 1, func(_ *rules.Game, entries []rules.Entry) {
					runs[i] = append(runs[i], entries...)
				})
			}
			if !reflect.DeepEqual(runs[0], runs[1]) {
				t.Fatalf("%v, seed %d: the two duels differ", ruleset, seed)
			}
		}
	}
}

func TestEveryViewOfARandomWarlocksDuelAgreesWithTheReferee(t *testing.T) {
	var worked spells.Set
	for _, ruleset := range everyWarlocksRuleset(t) {
		for seed := range uint64(40) {
			setup := randomWarlocksSetup(ruleset, seed)
			views := make([]duel.View, len(setup.Seats)+1)
			playRandomOrders(t, setup, false, func(game *rules.Game, entries []rules.Entry) {
				for _, entry := range entries {
					if cast, ok := entry.Event.(duel.Cast); ok && cast.Failure == "" {
						worked |= spells.SetOf(cast.Spell)
					}
				}
				for viewer := range views {
					checkView(t, game, &views[viewer], duel.ID(viewer), entries)
				}
			})
		}
	}
	for _, options := range []spells.WarlocksOptions{{}, {Maladroit: true}} {
		for spell := range spells.WarlocksSequences(options) {
			if !worked.Has(spell) {
				t.Errorf("%s never worked", spells.Name(spell))
			}
		}
	}
}

// checkView applies what a viewer sees of some entries to his view, and compares the result with the game.
func checkView(t *testing.T, game *rules.Game, view *duel.View, viewer duel.ID, entries []rules.Entry) {
	t.Helper()
	for _, entry := range entries {
		if event := entry.SeenBy(viewer); event != nil {
			if err := view.Apply(event); err != nil {
				t.Fatalf("viewer %v cannot apply %+v: %v", viewer, event, err)
			}
		}
	}
	for _, want := range game.Statuses() {
		got := view.Being(want.ID)
		if got.HP != want.HP || got.State != want.State || got.Master != want.Master || got.HP > got.Kind.MaxHP()+1 {
			t.Fatalf("viewer %v has %+v, and the referee %+v", viewer, got, want)
		}
	}
}

// lastGesturesSeenBy plays a script, and returns the gestures of its last line as a viewer sees them.
func lastGesturesSeenBy(t *testing.T, viewer duel.ID, text string) string {
	t.Helper()
	script, err := duelscript.Read("test", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	last, err := script.Play(0, nil)
	if err != nil {
		t.Fatal(err)
	}
	var seen []string
	for _, entry := range last.Entries {
		if e, ok := entry.SeenBy(viewer).(duel.Gestured); ok && e.Wizard != viewer {
			seen = append(seen, e.Gestures.Left.String()+e.Gestures.Right.String())
		}
	}
	return strings.Join(seen, " ")
}

func TestWhoSeesGesturesInAnExtraTurnOfWarlocks(t *testing.T) {
	const header = "wizards Ann Bob Cy\nrules warlocks\n"
	const bothStopTime = header + "S- | S- | --\nP- | P- | --\nP- | P- | --\nCC | CC | --\nFW | DS | .\n"
	// Ann's Haste gives her an extra turn straight after Bob has blinded Cy.
	const blindedBeforeHaste = header + "P- | -- | --\nW- | D- | --\nP- | W- | --\nW- | F- | --\nW- | F- | --\n" +
		"CC | DD L@Cy | --\nFS | . | .\n"
	for _, c := range []struct {
		script string
		viewer duel.ID
		want   string
	}{
		{bothStopTime, 1, "DS"},
		{bothStopTime, 3, "?? ??"},
		{bothStopTime, duel.Nobody, "?? ??"},
		{blindedBeforeHaste, 2, "FS"},
		{blindedBeforeHaste, 3, "??"},
		{blindedBeforeHaste, duel.Nobody, "??"},
	} {
		if got := lastGesturesSeenBy(t, c.viewer, c.script); got != c.want {
			t.Errorf("viewer %v sees %q, not %q, in\n%s", c.viewer, got, c.want, c.script)
		}
	}
}

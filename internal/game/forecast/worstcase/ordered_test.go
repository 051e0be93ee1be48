package worstcase_test

// This file tests the forecast under rules that take all orders at once.

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/duelscript"
	"spellcast/internal/game/forecast"
	"spellcast/internal/game/forecast/worstcase"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/referee"
)

// themes are small sets of spells that matter in combination. Wizards who pursue only one set meet those combinations
// far more often than wizards who pursue every spell.
var themes = []spells.Set{
	spells.Every,
	spells.SetOf(duel.Haste, duel.TimeStop, duel.Fireball, duel.CounterSpell, duel.RemoveEnchantment, duel.Protection),
	spells.SetOf(duel.SummonGoblin, duel.SummonOgre, duel.CharmMonster, duel.Paralysis, duel.Confusion, duel.TimeStop,
		duel.Haste, duel.Missile, duel.Blindness),
	spells.SetOf(duel.DelayedEffect, duel.MagicMirror, duel.DispelMagic, duel.FireStorm, duel.IceStorm, duel.Fireball,
		duel.SummonFireElemental, duel.SummonIceElemental, duel.CharmPerson, duel.QuickLightning),
}

// randomOrderedPositions plays a random duel, unless the seed's rules take no orders. It yields each position that the
// viewer can forecast, with the answer that he goes on to give.
func randomOrderedPositions(tb testing.TB, seed uint64, seats []duel.Seat, yield func(position)) {
	tb.Helper()
	ruleset := referee.RulesFor(tb, seed)
	game, err := rules.New(rules.Setup{Seats: seats, Rules: ruleset, Seed: seed, Limit: 30})
	if err != nil {
		tb.Fatal(err)
	}
	pursued := ruleset.Spells().Without(spells.Every &^ themes[seed%uint64(len(themes))])
	var players []*dueltest.Player
	for seat := range seats {
		players = append(players, dueltest.NewPlayerOf(pursued, seed*duel.MaxWizards+uint64(seat)))
	}
	var view duel.View
	for game.Advance(); ruleset.TakesOrders() && !game.Over(); game.Advance() {
		applyEvents(game, &view)
		for len(game.OpenPrompts()) > 0 {
			prompts := slices.Clone(game.OpenPrompts())
			var answers []duel.Answer
			for _, prompt := range prompts {
				answer := players[prompt.Wizard-1].Answer(nil, game.Question(prompt))
				answers = append(answers, answer)
				if prompt.Wizard == viewer {
					yield(position{game: game, view: &view, move: forecast.OrderedMove(&view, answer.Gestures, answer.Orders)})
				}
			}
			for i, prompt := range prompts {
				if err := game.Answer(prompt, answers[i]); err != nil {
					tb.Fatal(err)
				}
			}
		}
	}
}

// scriptedPlayers implements the part of rules.Players that rules with orders use.
type scriptedPlayers struct {
	rules.Players
	answers [duel.MaxWizards + 1]duel.Answer
	rolls   [duel.MaxWizards + 1]loadedDice
}

func (s *scriptedPlayers) Gestures(wizard duel.ID) duel.Gestures { return s.answers[wizard].Gestures }

func (s *scriptedPlayers) Orders(wizard duel.ID) *duel.Orders { return s.answers[wizard].Orders }

func (s *scriptedPlayers) Confusion(wizard duel.ID) (duel.Hand, duel.Gesture) {
	return s.rolls[wizard].hand, s.rolls[wizard].gesture
}

// A menu holds what the wizards may answer in one set of gestures.
type menu struct {
	game    *rules.Game
	choices map[duel.ID]*duel.OrderChoices
}

func menuOf(game *rules.Game) menu {
	m := menu{game: game, choices: map[duel.ID]*duel.OrderChoices{}}
	for _, prompt := range game.OpenPrompts() {
		ask, _ := game.Question(prompt).Ask.(duel.AskGestures)
		m.choices[prompt.Wizard] = ask.Orders
	}
	return m
}

// offerTo returns the spells that some gestures complete for a wizard, if no mind spell changes them.
func (m menu) offerTo(wizard duel.ID, gestures duel.Gestures) spells.Offer {
	_, offer := m.game.Rules().Matcher().After(m.game.Being(wizard).Prefixes(), gestures, false)
	return offer
}

// victimOrders sends every monster that takes orders at one victim.
func victimOrders(choices *duel.OrderChoices, victim duel.ID) []duel.VictimOrder {
	var orders []duel.VictimOrder
	for _, monster := range choices.Monsters {
		orders = append(orders, duel.VictimOrder{Monster: monster, Victim: duel.Target{Being: victim}})
	}
	return orders
}

func pick[T any](rng *rand.Rand, options ...T) T { return options[rng.IntN(len(options))] }

// randomAnswer returns any legal answer for another wizard. It prefers gestures that complete spells, and an enemy
// prefers to aim at the viewer. A team-mate aims only at nobody or, with a summons, at himself.
func (m menu) randomAnswer(rng *rand.Rand, wizard duel.ID) duel.Answer {
	choices := m.choices[wizard]
	orders := &duel.Orders{Release: rng.IntN(2) == 0, Bank: duel.Hand(rng.IntN(3)), Extend: duel.Hand(rng.IntN(3))}
	answer := duel.Answer{Orders: orders}
	isFriend := m.game.AreAllies(wizard, viewer)
	for hand := duel.Left; hand <= duel.Right; hand++ {
		for range 4 {
			g := duel.Gesture(rng.IntN(int(duel.Unseen)))
			offer := m.offerTo(wizard, duel.Gestures{Left: g, Right: g})
			answer.Gestures = answer.Gestures.With(hand, g)
			if completed := offer.Of(hand) &^ spells.SetOf(duel.Shield); completed != 0 {
				spell := pick(rng, completed.List()...)
				orders.Spells = orders.Spells.With(hand, spell)
				if offer.Both.Has(spell) {
					answer.Gestures = duel.Gestures{Left: g, Right: g}
				}
				break
			}
		}
		target := pick(rng, duel.Target{Being: viewer}, duel.Target{Being: wizard}, pick(rng, choices.Targets...))
		if isFriend {
			target = duel.Target{}
		}
		orders.Subjects = orders.Subjects.With(hand, &target)
	}
	for _, bound := range choices.Bindings {
		r := randomRoll(rng)
		orders.Bindings = append(orders.Bindings, duel.BindingOrder{Subject: bound.Subject, Hand: r.hand, Gesture: r.gesture})
	}
	if isFriend {
		orders.Release = false
		return answer
	}
	orders.Victims = victimOrders(choices, viewer)
	if len(orders.Victims) > 0 && rng.IntN(4) == 0 {
		orders.Victims[rng.IntN(len(orders.Victims))].Victim = pick(rng, choices.Targets...)
	}
	return answer
}

func randomRoll(rng *rand.Rand) loadedDice {
	return loadedDice{hand: pick(rng, duel.Left, duel.Right), gesture: duel.Gesture(rng.IntN(int(duel.Unseen)))}
}

// lossIn returns what the viewer has lost in a game since the position.
func (p position) lossIn(game *rules.Game) int {
	hp := p.view.Being(viewer).HP
	if status := game.Statuses()[viewer-1]; status.State != duel.Dead {
		return max(0, hp-status.HP)
	}
	return hp
}

// sampledWorst returns the most that the viewer loses to so many random answers: in the coming set, and by the time that
// he gestures again.
func (p position) sampledWorst(rng *rand.Rand, samples int) (inSet, inAll int) {
	var game rules.Game
	first, players := menuOf(p.game), &scriptedPlayers{}
	for range samples {
		game.CopyFrom(p.game)
		game.SetDice(loadedDice{})
		for m := first; ; m = menuOf(&game) {
			for wizard := duel.ID(1); int(wizard) <= game.WizardCount(); wizard++ {
				players.rolls[wizard] = randomRoll(rng)
				if m.choices[wizard] != nil && wizard != viewer {
					players.answers[wizard] = m.randomAnswer(rng, wizard)
				}
			}
			players.answers[viewer] = duel.Answer{Gestures: p.move.Gestures, Orders: p.move.Orders}
			game.PlaySet(players)
			if m.game == p.game {
				inSet = max(inSet, p.lossIn(&game))
			}
			if _, phase := game.Turn(); game.Over() || phase == duel.NormalTurn || game.MakesGestures(viewer) {
				break
			}
		}
		inAll = max(inAll, p.lossIn(&game))
	}
	return inSet, inAll
}

// everyRoll returns each roll of Confusion, or each hand and gesture that a wizard can name for another.
func everyRoll() []loadedDice {
	var rolls []loadedDice
	for gesture := range duel.Unseen {
		rolls = append(rolls, loadedDice{duel.Left, gesture}, loadedDice{duel.Right, gesture})
	}
	return rolls
}

// everyAim returns the orders of a wizard who has made some gestures, with every choice of spells and subjects.
func (m menu) everyAim(wizard duel.ID, made duel.Gestures) []duel.Orders {
	offer, targets := m.offerTo(wizard, made), m.choices[wizard].Targets
	all := []duel.Orders{{}}
	for hand := duel.Left; hand <= duel.Right; hand++ {
		var longer []duel.Orders
		for _, orders := range all {
			for spell := range offer.Of(hand).All {
				for i := range targets {
					orders.Spells = orders.Spells.With(hand, spell)
					orders.Subjects = orders.Subjects.With(hand, &targets[i])
					longer = append(longer, orders)
				}
			}
		}
		if longer != nil {
			all = longer
		}
	}
	return all
}

// exhaustiveWorst returns the most that the viewer loses in the coming set to a single enemy with no bank, over every
// gesture, spell, subject, banking, binding and roll.
func (p position) exhaustiveWorst() int {
	const enemy duel.ID = 2
	m, players := menuOf(p.game), &scriptedPlayers{}
	players.answers[viewer] = duel.Answer{Gestures: p.move.Gestures, Orders: p.move.Orders}
	var game rules.Game
	worst := 0
	play := func() {
		game.CopyFrom(p.game)
		game.SetDice(loadedDice{})
		game.PlaySet(players)
		worst = max(worst, p.lossIn(&game))
	}
	ownRolls := everyRoll()[:1]
	if own, _ := p.game.Being(viewer).Binding(); own.Spell == duel.Confusion || spells.BindsHand(own.Spell) {
		ownRolls = everyRoll()
	}
	for _, players.rolls[viewer] = range ownRolls {
		if m.choices[enemy] == nil {
			play()
			continue
		}
		for _, answer := range p.everyAnswer(m, enemy, players.rolls[viewer]) {
			players.answers[enemy], players.rolls[enemy] = answer.Answer, answer.roll
			play()
		}
	}
	return worst
}

// A rolledAnswer is an answer, with the roll that Confusion gives the wizard.
type rolledAnswer struct {
	duel.Answer
	roll loadedDice
}

// everyAnswer returns an enemy's answers for each pair of gestures that he can end up making. If he binds the viewer,
// he names the hand and the gesture of a roll.
func (p position) everyAnswer(m menu, enemy duel.ID, atViewer loadedDice) []rolledAnswer {
	binding, controller := p.game.Being(enemy).Binding()
	rolls := []loadedDice{{binding.Hand, binding.Gesture}}
	switch {
	case controller == viewer:
		ordered := rulesets.OrderedHandState(p.view, enemy, rulesets.HandState(p.view, enemy), p.move.Orders).Next()
		rolls = []loadedDice{{ordered.Hand, ordered.Gesture}}
	case controller == enemy || binding.Spell == duel.Confusion:
		rolls = everyRoll()
	}
	banks := []duel.Hand{duel.NoHand}
	if m.choices[enemy].CanBank {
		banks = append(banks, duel.Left, duel.Right)
	}
	victims := victimOrders(m.choices[enemy], viewer)
	var answers []rolledAnswer
	isTried := map[spells.Offer]bool{}
	for _, r := range rolls {
		binding.Hand, binding.Gesture = r.hand, r.gesture
		bindings := []duel.BindingOrder{
			{Subject: viewer, Hand: atViewer.hand, Gesture: atViewer.gesture}, {Subject: enemy, Hand: r.hand, Gesture: r.gesture},
		}
		for i := range duel.Unseen * duel.Unseen {
			picked := duel.Gestures{Left: i / duel.Unseen, Right: i % duel.Unseen}
			made, _ := binding.Apply(picked)
			if isTried[m.offerTo(enemy, made)] {
				continue
			}
			isTried[m.offerTo(enemy, made)] = true
			for _, orders := range m.everyAim(enemy, made) {
				orders.Victims, orders.Bindings = victims, bindings
				for _, orders.Bank = range banks {
					answers = append(answers, rolledAnswer{duel.Answer{Gestures: picked, Orders: new(orders)}, r})
				}
			}
		}
	}
	return answers
}

func TestTheForecastIsExactForTwoWizardsUnderOrders(t *testing.T) {
	exact, harmful, all := 0, 0, 0
	for seed := range uint64(88) {
		randomOrderedPositions(t, seed, make([]duel.Seat, 2), func(p position) {
			result := worstcase.Of(p.view, p.move)
			all++
			isLightningHidden := p.game.Being(2).Secrets().SpentLightning != p.view.Being(2).SpentLightning
			if !result.Exact || isLightningHidden {
				return
			}
			if want := p.exhaustiveWorst(); result.Worst != want {
				t.Errorf("seed %d, %+v: the forecast is %+v, and the truth %d", seed, p.view.Now(), result, want)
			}
			exact++
			if result.Worst > 1 {
				harmful++
			}
		})
	}
	t.Logf("%d of %d forecasts were exact, and %d of those were of over 1 hit point", exact, all, harmful)
	if exact < all*2/3 || harmful < 200 {
		t.Error("too little was checked")
	}
}

func TestTheForecastIsNeverExceededUnderOrders(t *testing.T) {
	var all, reached, extraTurns, reachedInExtraTurn, omitted int
	for seed := range uint64(154) {
		rng := rand.New(rand.NewPCG(seed, 1))
		seats := make([]duel.Seat, 2)
		if seed%3 == 0 {
			seats = dueltest.Seats(rng)
			for i := range seats {
				seats[i].Team = (i + 1) % 3 * min(1, seats[1].Team) // The viewer is to have team-mates too.
			}
		}
		randomOrderedPositions(t, seed, seats, func(p position) {
			check := func(move forecast.Move, bound int, omitsExtraTurns bool) int {
				p.move = move
				inSet, inAll := p.sampledWorst(rng, 60)
				if inSet > bound || inAll > bound && !omitsExtraTurns {
					t.Errorf("seed %d, %+v, %+v: the forecast is %d, but %d is lost, and %d with extra turns",
						seed, p.view.Now(), move.Gestures, bound, inSet, inAll)
				}
				return inAll
			}
			f, move := worstcase.Of(p.view, p.move), p.move
			isReached := check(move, f.Worst, f.OmitsExtraTurns) == f.Worst
			if f.Safer != nil {
				check(move.With(f.Safer.Gestures, f.Safer.Spells), f.Safer.Worst, f.OmitsExtraTurns)
			}
			for count, isCounted := range map[*int]bool{
				&all: true, &reached: isReached, &omitted: f.OmitsExtraTurns,
				&extraTurns: f.CountsExtraTurn, &reachedInExtraTurn: f.CountsExtraTurn && isReached,
			} {
				if isCounted {
					*count++
				}
			}
		})
	}
	t.Logf("%d of %d forecasts were reached, and %d of the %d that counted an extra turn; %d left extra turns out",
		reached, all, reachedInExtraTurn, extraTurns, omitted)
	if reached < all/2 || reachedInExtraTurn < 20 {
		t.Error("the forecasts are too loose, or too little was checked")
	}
}

// viewAfter returns what Ann knows once the lines of a script for Ann and Bob have been played by the Warlocks rules.
func viewAfter(t *testing.T, lines string) *duel.View {
	t.Helper()
	text := "wizards Ann Bob\nrules warlocks\n" + strings.ReplaceAll(lines, "; ", "\n")
	script, err := duelscript.Read("the test", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	r, err := script.Record(1)
	if err != nil {
		t.Fatal(err)
	}
	var view duel.View
	for _, entry := range r.Entries {
		if event := entry.SeenBy(viewer); event != nil {
			_ = view.Apply(event) // The referee's own events always apply.
		}
	}
	return &view
}

func TestForecastsOfWhatOnlyTheWarlocksRulesAllow(t *testing.T) {
	const (
		hasted   = "-- | P-; -- | W-; -- | P-; -- | W-; -- | W-; W- | CC; . | -F; W- | -S; . | -S"
		timeStop = "-- | S-; -- | P-; W- | P-; W- | F-"
		ogre     = "-- | P-; F- | S-; F- | F-"
	)
	bobsLeft := &duel.Target{Being: 2, Hand: duel.Left}
	for name, c := range map[string]struct {
		lines, gestures string
		orders          duel.Orders
		want            int
		countsExtraTurn bool
	}{
		"a Fireball in the haste turn":             {lines: hasted, gestures: "--", want: 8, countsExtraTurn: true},
		"a Counter-spell lasts through that turn":  {lines: hasted, gestures: "S-", want: 0},
		"a stopped turn ignores the Counter-spell": {lines: timeStop, gestures: "S-", want: 2, countsExtraTurn: true},
		"a new ogre attacks at once":               {lines: ogre, gestures: "F-", want: 3},
		"Paralysis at its hand holds it back": {
			lines: ogre, gestures: "F-", orders: duel.Orders{Subjects: duel.Pair[*duel.Target]{Left: bobsLeft}}, want: 1,
		},
	} {
		view := viewAfter(t, c.lines)
		got := worstcase.Of(view, forecast.OrderedMove(view, dueltest.Gestures(c.gestures), &c.orders))
		if got.Worst != c.want || got.CountsExtraTurn != c.countsExtraTurn {
			t.Errorf("%s: the forecast is %+v", name, got)
		}
	}
}

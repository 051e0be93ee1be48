package worstcase_test

// This file tests the forecast under rules that take all orders at once.

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/forecast"
	"spellcast/internal/game/forecast/worstcase"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/spells"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/fixture"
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
					move := forecast.OrderedMove(&view, answer.Gestures, answer.Orders)
					yield(position{game: game, view: &view, move: move})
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
	return fixture.ViewAfter(t, "wizards Ann Bob\nrules warlocks\n"+strings.ReplaceAll(lines, "; ", "\n"))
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
			lines: ogre, gestures: "F-", want: 1,
			orders: duel.Orders{Subjects: duel.Pair[*duel.Target]{Left: bobsLeft}},
		},
	} {
		view := viewAfter(t, c.lines)
		got := worstcase.Of(view, forecast.OrderedMove(view, dueltest.Gestures(c.gestures), &c.orders))
		if got.Worst != c.want || got.CountsExtraTurn != c.countsExtraTurn {
			t.Errorf("%s: the forecast is %+v", name, got)
		}
	}
}

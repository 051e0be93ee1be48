package worstcase_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/forecast"
	"spellcast/internal/game/forecast/worstcase"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/plans"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/referee"
)

// viewer is the wizard whose losses the tests forecast.
const viewer duel.ID = 1

// loadedDice implements rules.Dice. It forces one roll on any confused wizard, and sends confused monsters at the
// viewer.
type loadedDice struct {
	hand    duel.Hand
	gesture duel.Gesture
}

func (d loadedDice) Gesture(duel.ID, duel.Hand, duel.Gesture) (duel.Hand, duel.Gesture) {
	return d.hand, d.gesture
}

func (loadedDice) Victim(duel.ID, []duel.ID, duel.ID) duel.ID { return viewer }

// A position is a real game, with all its secrets, at the start of a set of gestures.
type position struct {
	game *rules.Game
	view *duel.View
	move forecast.Move
}

// houseRules are the rules of one in five of the classic duels.
const houseRules duel.Rules = "classic,hp=22,ban=summon-goblin+finger-of-death+amnesia"

func applyEvents(game *rules.Game, view *duel.View) {
	for _, entry := range game.TakeEntries() {
		if event := entry.SeenBy(viewer); event != nil {
			_ = view.Apply(event) // The referee's own events always apply.
		}
	}
}

// randomPositions plays a random classic duel, and yields each position that the viewer can forecast, with a
// random move.
func randomPositions(tb testing.TB, seed uint64, wizards int, yield func(position)) {
	tb.Helper()
	ruleset := rulesets.Classic
	if seed%5 == 0 {
		ruleset = referee.Rules(tb, houseRules)
	}
	game, err := rules.New(rules.Setup{Seats: make([]duel.Seat, wizards), Rules: ruleset, Seed: seed, Limit: 40})
	if err != nil {
		tb.Fatal(err)
	}
	rng := rand.New(rand.NewPCG(seed, 0))
	var players []*dueltest.Player
	for range wizards {
		players = append(players, dueltest.NewPlayer(rng.Uint64()))
	}
	var view duel.View
	for !game.Over() {
		game.Advance()
		applyEvents(game, &view)
		var gestures duel.Gestures
		if game.AwaitsGestures() && forecast.IsPossible(&view) {
			gestures = players[0].Answer(nil, duel.Question{Ask: duel.AskGestures{}}).Gestures
			yield(position{game: game, view: &view, move: randomMove(rng, &view, gestures)})
		}
		for len(game.OpenPrompts()) > 0 {
			prompt := game.OpenPrompts()[0]
			q := game.Question(prompt)
			answer := duel.Answer{Gestures: gestures}
			if _, isGestures := q.Ask.(duel.AskGestures); !isGestures || prompt.Wizard != viewer {
				answer = players[prompt.Wizard-1].Answer(nil, q)
			}
			_, isAim := q.Ask.(duel.AskSubjects)
			if isAim && prompt.Wizard == viewer && view.Now().Phase == duel.HasteTurn {
				answer = q.Usual // The forecast assumes this.
			}
			if err := game.Answer(prompt, answer); err != nil {
				tb.Fatal(err)
			}
		}
	}
}

// randomMove returns a move with those gestures, which aims half of its spells at random.
func randomMove(rng *rand.Rand, view *duel.View, gestures duel.Gestures) forecast.Move {
	state := rulesets.HandState(view, viewer)
	made, _ := state.Next().Apply(gestures)
	decider := spells.Decider{Spells: state.After(made).Completed().Usual()}
	move := forecast.Move{Gestures: gestures, Plan: duel.Plan{Spells: decider.Spells}}
	roster := spells.RosterOf(view)
	for spell, hand := range decider.Casts {
		subject := spells.UsualSubject(roster, viewer, spell)
		if legal := spells.Classic.LegalSubjects(roster, spell); rng.IntN(2) == 0 {
			subject = legal[rng.IntN(len(legal))]
		}
		move.Plan.Subjects = append(move.Plan.Subjects, duel.PlannedSubject{Spell: spell, Hand: hand, Subject: subject})
	}
	return move
}

// ownAnswer returns the viewer's answer to a question, as the forecast assumes it.
func (p position) ownAnswer(q duel.Question) duel.Answer {
	switch ask := q.Ask.(type) {
	case duel.AskGestures:
		return duel.Answer{Gestures: p.move.Gestures}
	case duel.AskSpells:
		return duel.Answer{Spells: spells.OfferIn(ask).Fill(p.move.Plan.Spells)}
	case duel.AskVictims:
		return duel.Answer{Targets: make([]duel.ID, len(ask.Orders))}
	case duel.AskSubjects:
		targets := slices.Clone(q.Usual.Targets)
		for i, aim := range ask.Aims {
			one := duel.Question{Ask: duel.AskSubjects{Aims: []duel.Aim{aim}}}
			if planned, ok := plans.Answer(p.move.Plan, one); ok {
				targets[i] = planned.Targets[0]
			}
		}
		return duel.Answer{Targets: targets}
	default:
		return q.Usual
	}
}

// worstByBruteForce plays on to the end of the set with every answer that options gives for the other wizards'
// questions, and returns the most that the viewer loses.
func (p position) worstByBruteForce(game *rules.Game, options func(duel.Question) []duel.Answer) int {
	for len(game.OpenPrompts()) == 0 && !game.BetweenSets() {
		game.Advance()
	}
	hp := p.view.Being(viewer).HP
	if len(game.OpenPrompts()) == 0 {
		if status := game.Statuses()[viewer-1]; status.State != duel.Dead {
			return max(0, hp-status.HP)
		}
		return hp
	}
	prompt := game.OpenPrompts()[0]
	q := game.Question(prompt)
	_, isCharm := q.Ask.(duel.AskCharmedGesture)
	var answers []duel.Answer
	switch ask, isVictims := q.Ask.(duel.AskVictims); {
	case prompt.Wizard == viewer && !isCharm:
		answers = append(answers, p.ownAnswer(q))
	case isVictims:
		answers = append(answers, duel.Answer{Targets: slices.Repeat([]duel.ID{viewer}, len(ask.Orders))})
	default:
		answers = options(q)
	}
	worst := 0
	var next rules.Game
	for _, answer := range answers {
		next.CopyFrom(game)
		if err := next.Answer(prompt, answer); err != nil {
			panic(err)
		}
		worst = max(worst, p.worstByBruteForce(&next, options))
	}
	return worst
}

// trueWorst is worstByBruteForce over every roll that Confusion can give.
func (p position) trueWorst(options func(duel.Question) []duel.Answer) int {
	rolls := []loadedDice{{duel.Left, duel.Palm}}
	isConfused := func(wizard duel.Being) bool { return wizard.Under(duel.Confusion, p.view.Now().Turn) }
	if slices.ContainsFunc(p.view.Wizards(), isConfused) {
		rolls = nil
		for _, gesture := range rulesets.Classic.ConfusedGestures() {
			rolls = append(rolls, loadedDice{duel.Left, gesture}, loadedDice{duel.Right, gesture})
		}
	}
	worst := 0
	for _, dice := range rolls {
		var game rules.Game
		game.CopyFrom(p.game)
		game.SetDice(dice)
		worst = max(worst, p.worstByBruteForce(&game, options))
	}
	return worst
}

// hidesSomething reports whether the view leaves out anything about the coming set that the referee knows.
func (p position) hidesSomething() bool {
	turn := p.view.Now().Turn
	return slices.ContainsFunc(p.view.Beings, func(b duel.Being) bool {
		isUnseen := func(move duel.Move) bool { return move.Gestures.Left == duel.Unseen }
		mindSpell := hands.MindSpellIn(&b, turn)
		isHandHidden := b.ID != viewer && spells.BindsHand(mindSpell.Spell) && mindSpell.Hand == duel.NoHand
		// The test gives two confused wizards the same roll, and a permanent spell repeats what may not have been seen.
		isRollHidden := b.ID != viewer && mindSpell.Spell == duel.Confusion || mindSpell.Permanent
		return slices.ContainsFunc(hands.RecentMoves(b.Moves), isUnseen) || b.HasBank || b.Under(duel.Haste, turn) ||
			isHandHidden || isRollHidden
	})
}

func TestTheForecastIsExactForTwoWizards(t *testing.T) {
	everyAnswer := func(q duel.Question) []duel.Answer { return spells.LegalAnswers(q, 1000) }
	exact, harmful := 0, 0
	for seed := range uint64(120) {
		randomPositions(t, seed, 2, func(p position) {
			result := worstcase.Of(p.view, p.move)
			if !result.Exact && !p.hidesSomething() {
				t.Errorf("seed %d, %+v: nothing is hidden, but the forecast is not exact", seed, p.view.Now())
			}
			got, want := result.Worst, p.trueWorst(everyAnswer)
			if got < want || got > want && !p.hidesSomething() {
				t.Errorf("seed %d, %+v, %+v: the forecast is %d, and the truth %d",
					seed, p.view.Now(), p.move, got, want)
			}
			if !p.hidesSomething() {
				exact++
			}
			if want > 1 {
				harmful++
			}
		})
	}
	t.Logf("%d positions hid nothing, and %d could cost over 1 hit point", exact, harmful)
	if exact < 500 || harmful < 200 {
		t.Error("too little was checked")
	}
}

func TestTheForecastIsNeverExceededInACrowd(t *testing.T) {
	reached := 0
	for seed := range uint64(36) {
		rng := rand.New(rand.NewPCG(seed, 1))
		// Each sample gives one random answer to each question, and prefers those that aim at the viewer.
		oneAnswer := func(q duel.Question) []duel.Answer {
			answers := spells.LegalAnswers(q, 1)
			answer := answers[rng.IntN(len(answers))]
			atViewer := duel.Answer{Targets: slices.Repeat([]duel.ID{viewer}, len(answer.Targets))}
			if len(answer.Targets) > 0 && rng.IntN(2) == 0 && q.Ask.Check(atViewer) == nil {
				answer = atViewer
			}
			return []duel.Answer{answer}
		}
		randomPositions(t, seed, 3+int(seed%6), func(p position) {
			bound := worstcase.Of(p.view, p.move).Worst
			worst := 0
			for range 40 {
				worst = max(worst, p.trueWorst(oneAnswer))
			}
			if worst > bound {
				t.Errorf("seed %d, %+v, %+v: the forecast is %d, but %d is lost",
					seed, p.view.Now(), p.move, bound, worst)
			}
			if worst == bound && bound > 0 {
				reached++
			}
		})
	}
	if reached < 50 {
		t.Errorf("the bound was reached only %d times", reached)
	}
}

func TestASaferMoveIsAsSafeAsItSays(t *testing.T) {
	everyAnswer := func(q duel.Question) []duel.Answer { return spells.LegalAnswers(q, 1000) }
	checked := 0
	for seed := range uint64(20) {
		randomPositions(t, seed, 2, func(p position) {
			f := worstcase.Of(p.view, p.move)
			if f.Safer == nil {
				return
			}
			checked++
			p.move = forecast.Move{Gestures: f.Safer.Gestures, Plan: duel.Plan{Spells: f.Safer.Spells}}
			if loss := p.trueWorst(everyAnswer); loss > f.Safer.Worst || f.Safer.Worst >= f.Worst {
				t.Errorf("seed %d, %+v: %+v can lose %d, and the move itself %d",
					seed, p.view.Now(), f.Safer, loss, f.Worst)
			}
		})
	}
	if checked < 100 {
		t.Errorf("only %d moves were checked", checked)
	}
}

// BenchmarkForecast reports the mean and the longest time for the positions of 70 random duels of 2 to 8 wizards.
func BenchmarkForecast(b *testing.B) {
	var positions []position
	for seed := range uint64(70) {
		randomPositions(b, seed, 2+int(seed%7), func(p position) {
			positions = append(positions, position{view: views.Clone(p.view), move: p.move})
		})
	}
	timeForecasts(b, positions)
}

// BenchmarkForecastUnderOrders is like BenchmarkForecast, under the Warlocks rules.
func BenchmarkForecastUnderOrders(b *testing.B) {
	var positions []position
	for seed := range uint64(77) {
		randomOrderedPositions(b, seed, make([]duel.Seat, 2+seed%7), func(p position) {
			positions = append(positions, position{view: views.Clone(p.view), move: p.move})
		})
	}
	timeForecasts(b, positions)
}

func timeForecasts(b *testing.B, positions []position) {
	b.Helper()
	var longest time.Duration
	for b.Loop() {
		for _, p := range positions {
			began := time.Now()
			worstcase.Of(p.view, p.move)
			longest = max(longest, time.Since(began))
		}
	}
	b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*len(positions)), "mean-ms")
	b.ReportMetric(longest.Seconds()*1000, "longest-ms")
}

package threats_test

// This file tests what is said under rules that take all orders at once.

import (
	"math/rand/v2"
	"slices"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/threats"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/referee"
)

func TestAThreatInAHasteTurnIsAnsweredByAShieldThatLasts(t *testing.T) {
	// Bob's right hand makes F S S, and so can finish a Fireball in his last haste turn. Ann has made W W.
	hasted := []string{"W- | CC", ". | -F", "W- | -S", ". | -S"}
	view := viewAfter(t, slices.Concat([]string{"rules warlocks"}, bobsLeft("PWPWW"), hasted)...)
	fireball, _ := find(threats.Of(view, 2, duel.Right), duel.Fireball)
	defence := threats.DefenceAgainst(view, 2, fireball.Prospect)
	answer, _ := threats.LatestAnswer(view, 2, fireball.Prospect)
	if fireball.Sets != 1 || !defence.IsAhead || !slices.Equal(defence.Spells, []duel.Spell{duel.CounterSpell}) {
		t.Errorf("the defence against %+v is %+v", fireball, defence)
	}
	if answer.Spell != duel.CounterSpell || answer.Gestures(0) != dueltest.Gestures("S-") {
		t.Errorf("the answer is %+v", answer)
	}
}

func TestOnlyTheWarlocksRulesOfferAMindSpellAsAnAnswer(t *testing.T) {
	for name, want := range map[string]duel.Spell{"classic": duel.NoSpell, "warlocks": duel.Fear} {
		view := viewAfter(t, "rules "+name, "S- | F-", "W- | F-")
		paralysis, _ := find(threats.Of(view, 2, duel.Left), duel.Paralysis)
		if answer, _ := threats.LatestAnswer(view, 2, paralysis.Prospect); answer.Spell != want {
			t.Errorf("under the %s rules the answer is %+v", name, answer)
		}
	}
}

func TestAParalyserIsToldWhichThreatsHeCanSpoil(t *testing.T) {
	view := viewAfter(t, "rules warlocks", "F- | --", "F- | -W", "F- | SF")
	for hand, want := range map[duel.Hand]duel.Spell{duel.Left: duel.NoSpell, duel.Right: duel.Paralysis} {
		// A paralysed S becomes the D that a Missile needs.
		spell := map[duel.Hand]duel.Spell{duel.Left: duel.Missile, duel.Right: duel.CauseLightWounds}[hand]
		threat, _ := find(threats.Of(view, 2, hand), spell)
		if got := threats.SpoilingSpell(view, 2, hand, threat.Prospect); got != want {
			t.Errorf("%v is spoilt by %v", spell, got)
		}
	}
}

func TestASicknessNamesNoBannedCure(t *testing.T) {
	disease := []string{"-- | D-", "-- | S-", "-- | F- L@nobody", "-- | F-", "-- | F- L@nobody", "-- | CC"}
	view := viewAfter(t, append([]string{"rules warlocks ban=cure-heavy-wounds+dispel-magic"}, disease...)...)
	sickness, _ := threats.SicknessOf(view)
	cure, _ := sickness.LatestCure(view)
	if sickness.FatalTurn != 12 || cure.Spell != duel.RemoveEnchantment || cure.Begins.Turn != 9 {
		t.Errorf("the cure for %+v is %+v", sickness, cure)
	}
}

func TestADispelledQuickLightningIsStillAThreatEvenIfItMissed(t *testing.T) {
	view := viewAfter(t, "rules warlocks", "CC | W-", "D- | D-", "P- | D-", "W- | CC L@nobody", "-- | W-")
	if _, isListed := find(threats.Of(view, 2, duel.Left), duel.QuickLightning); !isListed {
		t.Error("Quick Lightning is taken to be spent")
	}
}

// viewer is the wizard whose view the random duels check.
const viewer duel.ID = 1

// A position is a game at the start of a set of gestures, with the viewer's view of it.
type position struct {
	game *rules.Game
	view *duel.View
}

// randomPositions yields each position of some random duels under rules that take orders. In every other duel, wizards
// pursue only a few spells, so that they are often hasted, bound or sick.
func randomPositions(t *testing.T, duels uint64, yield func(position)) {
	t.Helper()
	few := spells.SetOf(duel.Haste, duel.Paralysis, duel.CharmPerson, duel.Fireball, duel.SummonOgre, duel.Disease)
	for seed := range duels {
		ruleset, rng := referee.RulesFor(t, seed), rand.New(rand.NewPCG(seed, 0))
		if !ruleset.TakesOrders() {
			continue
		}
		game, err := rules.New(rules.Setup{Seats: make([]duel.Seat, 2+seed%3), Rules: ruleset, Seed: seed, Limit: 30})
		if err != nil {
			t.Fatal(err)
		}
		pursued := ruleset.Spells()
		if seed%2 == 0 {
			pursued = pursued.Without(spells.Every &^ few)
		}
		var players []*dueltest.Player
		for range game.WizardCount() {
			players = append(players, dueltest.NewPlayerOf(pursued, rng.Uint64()))
		}
		var view duel.View
		for game.Advance(); !game.Over(); game.Advance() {
			applyEvents(game, &view)
			if len(game.OpenPrompts()) > 0 && view.Being(viewer).State == duel.Alive {
				yield(position{game: game, view: &view})
			}
			answerAll(t, game, func(wizard duel.ID, q duel.Question) duel.Answer {
				return players[wizard-1].Answer(nil, q)
			})
		}
	}
}

func applyEvents(game *rules.Game, view *duel.View) {
	for _, entry := range game.TakeEntries() {
		if event := entry.SeenBy(viewer); event != nil {
			_ = view.Apply(event) // The referee's own events always apply.
		}
	}
}

func answerAll(t *testing.T, game *rules.Game, answer func(duel.ID, duel.Question) duel.Answer) {
	t.Helper()
	for len(game.OpenPrompts()) > 0 {
		prompt := game.OpenPrompts()[0]
		if err := game.Answer(prompt, answer(prompt.Wizard, game.Question(prompt))); err != nil {
			t.Fatal(err)
		}
	}
}

// A pursuit is the gestures that a wizard makes in his coming sets. With the last he casts a spell at the viewer, or at
// himself if it is a summons. He throws away every other spell.
type pursuit struct {
	way threats.Answer
	// made is how many sets of gestures he has made so far.
	made int
}

func (p *pursuit) isDone() bool { return p.made >= p.way.Wait+len(p.way.Steps) }

// next returns the wizard's next answer. Any hand that he binds for another wizard is boundHand.
func (p *pursuit) next(wizard duel.ID, choices *duel.OrderChoices, boundHand duel.Hand) duel.Answer {
	nobody := &duel.Target{}
	answer := duel.Answer{Orders: &duel.Orders{Subjects: duel.Pair[*duel.Target]{Left: nobody, Right: nobody}}}
	for _, monster := range choices.Monsters {
		order := duel.VictimOrder{Monster: monster}
		// The monsters that were there already attack nobody, until the pursuit has summoned its own.
		if spells.IsSummons(p.way.Spell) && (p.isDone() || monster.Hand != duel.NoHand) {
			order.Victim.Being = viewer
		}
		answer.Orders.Victims = append(answer.Orders.Victims, order)
	}
	for _, bound := range choices.Bindings {
		order := duel.BindingOrder{Subject: bound.Subject, Hand: boundHand}
		if bound.Subject == wizard && p.way.BindsOtherHand && p.made == 0 {
			order.Hand = p.way.Hand.Other()
		}
		answer.Orders.Bindings = append(answer.Orders.Bindings, order)
	}
	if p.isDone() {
		return answer
	}
	answer.Gestures = p.way.Gestures(p.made)
	p.made++
	if p.isDone() {
		subject := &duel.Target{Being: viewer}
		if spells.IsSummons(p.way.Spell) {
			subject.Being = wizard
		}
		casting := p.way.Hand
		if p.way.Steps[len(p.way.Steps)-1].Both {
			casting = duel.Left
		}
		answer.Orders.Spells = answer.Orders.Spells.With(casting, p.way.Spell)
		answer.Orders.Subjects = answer.Orders.Subjects.With(casting, subject)
	}
	return answer
}

// playOut returns a copy of the game in which the wizards have followed their pursuits to the end.
// The other wizards do nothing.
func (p position) playOut(t *testing.T, ways map[duel.ID]threats.Answer, boundHand duel.Hand) *rules.Game {
	t.Helper()
	var game rules.Game
	game.CopyFrom(p.game)
	pursuits := make([]pursuit, game.WizardCount())
	for wizard, way := range ways {
		pursuits[wizard-1].way = way
	}
	isUnfinished := func() bool {
		for wizard := range ways {
			if !pursuits[wizard-1].isDone() && game.Being(wizard).State() == duel.Alive {
				return true
			}
		}
		return false
	}
	for !game.Over() && game.Being(viewer).State() == duel.Alive && isUnfinished() {
		answerAll(t, &game, func(wizard duel.ID, q duel.Question) duel.Answer {
			ask, _ := q.Ask.(duel.AskGestures)
			return pursuits[wizard-1].next(wizard, ask.Orders, boundHand)
		})
		game.Advance()
		if isUnfinished() {
			game.Advance()
		}
	}
	return &game
}

// isCalm reports whether the viewer's hit points depend on nothing but the threat that a test plays out. Elementals,
// monsters that take no orders and confused hands can all do harm by themselves.
func isCalm(view *duel.View) bool {
	return !slices.ContainsFunc(view.Beings, func(b duel.Being) bool {
		isConfused := slices.ContainsFunc(b.Effects, func(e duel.Effect) bool { return e.Spell == duel.Confusion })
		isWild := b.Kind != duel.Wizard && !spells.RosterOf(view).IsAlive(b.Master)
		return b.State == duel.Alive && (isWild || isConfused && b.ID != viewer)
	})
}

// isStopped reports whether an answer keeps the viewer from all harm by a threat of an enemy's left hand, whichever of
// the viewer's hands is bound.
func (p position) isStopped(t *testing.T, enemy duel.ID, threat threats.Threat, answer threats.Answer) bool {
	t.Helper()
	attack := threats.Answer{Spell: threat.Spell, Hand: duel.Left, Steps: threat.Needs()}
	feint := attack
	feint.Steps = slices.Clone(attack.Steps)
	feint.Steps[len(feint.Steps)-1] = hands.Step{}
	for boundHand := duel.Left; boundHand <= duel.Right; boundHand++ {
		attacked := p.playOut(t, map[duel.ID]threats.Answer{viewer: answer, enemy: attack}, boundHand)
		spared := p.playOut(t, map[duel.ID]threats.Answer{viewer: answer, enemy: feint}, boundHand)
		got, want := attacked.Statuses()[viewer-1], spared.Statuses()[viewer-1]
		isSick := attacked.Being(viewer).IsUnder(duel.Disease) || attacked.Being(viewer).IsUnder(duel.Poison)
		isKilled := got.State == duel.Dead && want.State == duel.Alive
		if got.HP < want.HP || got.State == duel.Surrendered || isKilled || isSick {
			return false
		}
	}
	return true
}

// The enemy finishes each threat as soon as he can, and the viewer follows the answer that is named. He must fare as
// well as he does if the enemy leaves out his last gesture.
func TestANamedAnswerStopsItsThreatUnderOrders(t *testing.T) {
	var checked, hasted, bound int
	randomPositions(t, 220, func(p position) {
		const enemy duel.ID = 2
		_, isSick := threats.SicknessOf(p.view)
		state, turn := rulesets.HandState(p.view, enemy), p.view.Now().Turn
		isEnemyFree := len(state.Ahead) == 0 && !state.History.HasUnseen()
		if !threats.CanTimeAnswers(p.view, enemy) || !isCalm(p.view) || isSick || !isEnemyFree {
			return
		}
		for _, threat := range threats.Of(p.view, enemy, duel.Left) {
			answer, found := threats.LatestAnswer(p.view, enemy, threat.Prospect)
			if !found || threats.Damage(threat.Spell) == 0 && !threats.Kills(threat.Spell) {
				continue
			}
			if !p.isStopped(t, enemy, threat, answer) {
				t.Fatalf("%q, %+v: %+v does not stop %+v", p.view.Rules, p.view.Now(), answer, threat)
			}
			checked++
			if p.view.Being(enemy).Under(duel.Haste, turn) != p.view.Being(viewer).Under(duel.Haste, turn) {
				hasted++
			}
			if rulesets.HandState(p.view, viewer).Next().Spell != duel.NoSpell {
				bound++
			}
		}
	})
	t.Logf("%d answers were checked, %d with one side hasted and %d under a mind spell", checked, hasted, bound)
	if checked < 1000 || hasted < 100 || bound < 100 {
		t.Error("too little was checked")
	}
}

func TestTheLatestCureComesInTimeUnderOrders(t *testing.T) {
	checked := 0
	randomPositions(t, 440, func(p position) {
		sickness, isSick := threats.SicknessOf(p.view)
		if !isSick || !threats.CanTimeAnswers(p.view, viewer) || !isCalm(p.view) {
			return
		}
		cure, found := sickness.LatestCure(p.view)
		if !found {
			return
		}
		game := p.playOut(t, map[duel.ID]threats.Answer{viewer: cure}, duel.Left)
		own := game.Being(viewer)
		if !game.Over() && own.IsUnder(sickness.Spell) || own.State() != duel.Alive {
			t.Fatalf("%q, %+v: %+v does not cure %+v", p.view.Rules, p.view.Now(), cure, sickness)
		}
		checked++
	})
	if checked < 50 {
		t.Errorf("only %d cures were checked", checked)
	}
}

// If no wizard does anything, each monster must do just what its intent says.
func TestMonstersDoWhatTheirIntentsSayUnderOrders(t *testing.T) {
	var checked, masterless int
	for seed := range uint64(660) {
		ruleset := referee.RulesFor(t, seed)
		if !ruleset.TakesOrders() {
			continue
		}
		var players []referee.Answerer
		for i := range 2 + seed%4 {
			players = append(players, restingPlayer{dueltest.NewPlayerOf(ruleset.Spells(), seed*8+i)})
		}
		hasAttacked := map[duel.ID]bool{}
		setup := rules.Setup{Seats: make([]duel.Seat, len(players)), Rules: ruleset, Seed: seed, Limit: 40}
		referee.Play(t, setup, players, func(v *duel.View, event duel.Event) {
			if v.You != viewer || !isTurnOfRest(v) {
				return
			}
			switch e := event.(type) {
			case duel.Attacked:
				monster := v.Being(e.Monster)
				intent, attacks := threats.IntentOf(v, monster)
				isRandom := monster.Kind.IsElemental() || e.Driven == duel.Confusion
				isUnforeseen := !attacks && e.Victim != duel.Nobody || !isRandom && intent.Victim != e.Victim
				if len(v.Casts) == 0 && isUnforeseen {
					t.Fatalf("seed %d: the intent of %+v is %+v, but it made %+v", seed, monster, intent, e)
				}
				hasAttacked[e.Monster] = true
				checked++
				if attacks && !intent.TakesOrders && !isRandom {
					masterless++
				}
			case duel.TurnEnded:
				for i := range v.Beings {
					intent, attacks := threats.IntentOf(v, &v.Beings[i])
					if attacks && !hasAttacked[v.Beings[i].ID] && len(v.Casts) == 0 {
						t.Fatalf("seed %d: %+v did not act on %+v", seed, v.Beings[i], intent)
					}
				}
				clear(hasAttacked)
			}
		})
	}
	if checked < 300 || masterless < 5 {
		t.Errorf("only %d attacks were checked, and %d of monsters whose master is out", checked, masterless)
	}
}

// isTurnOfRest reports whether a restingPlayer does nothing in the current set of gestures.
func isTurnOfRest(v *duel.View) bool { return v.Now().Turn%8 == 0 }

// A restingPlayer plays at random, except that he gives the usual answer in every turn of rest.
type restingPlayer struct{ *dueltest.Player }

func (p restingPlayer) Answer(v *duel.View, q duel.Question) duel.Answer {
	if isTurnOfRest(v) {
		return q.Usual
	}
	return p.Player.Answer(v, q)
}

package plan

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/plans"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/referee"
	"spellcast/netclient"
)

// A forecast is what a plan expected of one set of gestures when the player committed.
type forecast struct {
	questions []duel.Question
	// misses is how many spells the plan warned would miss.
	misses int
}

// A planningPlayer plays at random through a Plan, and compares each forecast with what the referee then does.
type planningPlayer struct {
	t        *testing.T
	rng      *rand.Rand
	gestures *dueltest.Player
	plan     *Plan
	// sent is the plan's latest reply, and sentPlan is what it sent with the latest gestures.
	sent     netclient.Reply
	sentPlan duel.Plan
	// forecast is nil if the player did not gesture in this set, or could not know what his hands would do.
	forecast *forecast
	// asked holds the questions of this set that are of a kind that a plan foresees.
	asked []duel.Question
	// compared counts, for all players, the questions of each type that were foreseen rightly.
	compared map[reflect.Type]int
	// missesCompared counts, for all players, the misses that were foreseen rightly.
	missesCompared *int
}

func (p *planningPlayer) Answer(v *duel.View, q duel.Question) duel.Answer {
	if p.plan == nil {
		p.plan = New(v, func(reply netclient.Reply) { p.sent = reply })
	}
	p.plan.Ask(q, time.Time{}, true)
	switch q.Ask.(type) {
	case duel.AskGestures:
		p.planAtRandom(q)
		checkSnapshot(p.t, p.plan, v, q)
	case duel.AskCharmedGesture, duel.AskElement, duel.AskHand:
	default:
		p.asked = append(p.asked, q)
	}
	planned, applies := plans.Answer(p.sentPlan, q)
	p.plan.Commit()
	p.checkSentPlan(q, planned, applies)
	return p.sent.Answer
}

// checkSentPlan checks that a server would have answered a foreseen question from the plan that was sent with the
// gestures, and as the player has just done.
func (p *planningPlayer) checkSentPlan(q duel.Question, planned duel.Answer, applies bool) {
	if _, isGestures := q.Ask.(duel.AskGestures); isGestures {
		p.sentPlan = *p.sent.Plan
		return
	}
	isForeseen := func(foreseen duel.Question) bool { return reflect.DeepEqual(foreseen.Ask, q.Ask) }
	if p.forecast == nil || !slices.ContainsFunc(p.forecast.questions, isForeseen) {
		return
	}
	if !applies || !reflect.DeepEqual(planned, p.sent.Answer) {
		p.t.Fatalf("%+v answers %+v with %+v, and the player with %+v", p.sentPlan, q.Ask, planned, p.sent.Answer)
	}
}

// planAtRandom picks gestures, chooses a few random options from the fields, and notes the forecast.
func (p *planningPlayer) planAtRandom(q duel.Question) {
	p.plan.Reset()
	p.plan.Adopt(Suggested{Gestures: p.gestures.Answer(nil, q).Gestures})
	for range 3 {
		fields := p.plan.Fields()
		for _, group := range fields[p.rng.IntN(len(fields))].Groups {
			group.Options[p.rng.IntN(len(group.Options))].Choose()
		}
	}
	if s := p.plan.Binding().Spell; s == duel.Confusion || s == duel.CharmPerson {
		return
	}
	p.forecast = &forecast{questions: foresee(p.plan, q.Ask)}
	for _, field := range p.plan.Fields() {
		if field.Aim == nil || field.Aim.Spell == duel.NoSpell {
			continue
		}
		if strings.Contains(aimWarning(p.plan.player, *field.Aim, nil).String(), "will miss") {
			p.forecast.misses++
		}
	}
}

// checkSet compares the forecast with what happened in the set of gestures that is ending.
func (p *planningPlayer) checkSet(v *duel.View) {
	expected, asked := p.forecast, p.asked
	p.forecast = nil
	p.asked = nil
	if expected == nil {
		return
	}
	foreseen := expected.questions
	if len(v.Casts) > 0 { // Spells can change which monsters there are, and whom they obey.
		foreseen, asked = withoutVictims(foreseen), withoutVictims(asked)
	}
	if !reflect.DeepEqual(foreseen, asked) {
		p.t.Fatalf("%+v: the plan of %v foresaw\n%+v, but the referee asked\n%+v", v.Now(), v.You, foreseen, asked)
	}
	for _, q := range asked {
		p.compared[reflect.TypeOf(q.Ask)]++
	}

	if v.Now().Phase == duel.HasteTurn {
		return // Its spells have yet to land.
	}
	if misses := countMisses(v); misses != expected.misses {
		p.t.Fatalf("%+v: %v was warned of %d misses, but had %d", v.Now(), v.You, expected.misses, misses)
	}
	*p.missesCompared += expected.misses
}

func withoutVictims(questions []duel.Question) []duel.Question {
	var rest []duel.Question
	for _, q := range questions {
		if _, isVictims := q.Ask.(duel.AskVictims); !isVictims {
			rest = append(rest, q)
		}
	}
	return rest
}

// countMisses returns how many of the spells that the viewer cast in the current set have missed.
func countMisses(v *duel.View) int {
	misses := 0
	for _, c := range v.Casts {
		cause := c.Failure.Spell()
		if c.Caster == v.You && !c.Held && (cause == duel.Blindness || cause == duel.Invisibility) {
			misses++
		}
	}
	return misses
}

// The plan must not import the referee, and works from a view instead of from the referee's
// state. This test holds the two together where they cannot share code.
func TestThePlanForeseesTheRefereesQuestionsAndMisses(t *testing.T) {
	compared := map[reflect.Type]int{}
	missesCompared := 0
	for seed := range uint64(400) {
		rng := rand.New(rand.NewPCG(seed, 0))
		seats := dueltest.Seats(rng)
		ruleset := referee.RulesFor(t, seed)
		if ruleset.TakesOrders() { // Such rules ask no later questions.
			ruleset = rulesets.Classic
		}
		var players []*planningPlayer
		var answerers []referee.Answerer
		for range seats {
			p := &planningPlayer{
				t:              t,
				rng:            rng,
				gestures:       dueltest.NewPlayerOf(ruleset.Spells(), rng.Uint64()),
				compared:       compared,
				missesCompared: &missesCompared,
			}
			players = append(players, p)
			answerers = append(answerers, p)
		}
		setup := rules.Setup{Seats: seats, Seed: seed, Limit: 60, Rules: ruleset}
		referee.Play(t, setup, answerers, func(v *duel.View, e duel.Event) {
			if _, ended := e.(duel.TurnEnded); ended {
				players[v.You-1].checkSet(v)
			}
		})
	}
	for _, ask := range []duel.Ask{
		duel.AskSpells{}, duel.AskRelease{}, duel.AskBank{}, duel.AskExtend{}, duel.AskSubjects{}, duel.AskVictims{},
	} {
		if compared[reflect.TypeOf(ask)] == 0 {
			t.Errorf("no %T was compared", ask)
		}
	}
	if missesCompared == 0 {
		t.Error("no miss was compared")
	}
}

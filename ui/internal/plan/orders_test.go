package plan

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/referee"
	"spellcast/netclient"
)

// A promise is what a plan showed of one set of gestures when the player committed his orders.
type promise struct {
	orders    *duel.Orders
	outcomes  []duel.Gestures
	surrender Risk
	targets   []duel.Target
	// isSure says that the player knew what his hands would do. If not, casts and warnings need not hold.
	isSure bool
	casts  []orderedCast
	// warnings holds the warning about each of the casts, or the empty string.
	warnings []string
	// victims holds the victim that the fields showed for each monster.
	victims map[duel.Target]duel.Target
}

// An orderingPlayer gives random orders through a Plan's fields, and compares what it showed with what then happens.
type orderingPlayer struct {
	t        *testing.T
	rng      *rand.Rand
	gestures *dueltest.Player
	// promise is nil if the player has not gestured in the current set.
	promise *promise
	// events holds what the player has seen of the current set.
	events []duel.Event
	// checked counts, for all players, how often each kind of claim was checked.
	checked map[string]int
}

func planAsked(v *duel.View, q duel.Question, send func(netclient.Reply)) *Plan {
	p := New(v, send)
	p.Ask(q, time.Time{}, false)
	return p
}

func (o *orderingPlayer) Answer(v *duel.View, q duel.Question) duel.Answer {
	var sent netclient.Reply
	p := planAsked(v, q, func(reply netclient.Reply) { sent = reply })
	random := o.gestures.Answer(nil, q)
	suggested := Suggested{Gestures: random.Gestures}
	if o.rng.IntN(3) == 0 {
		suggested.Orders = random.Orders
	}
	p.Adopt(suggested)
	for range 3 {
		fields := p.Fields()
		for _, group := range fields[o.rng.IntN(len(fields))].Groups {
			group.Options[o.rng.IntN(len(group.Options))].Choose()
		}
	}
	checkSnapshot(o.t, p, v, q)
	o.promise = promiseOf(p)
	planned := p.Answer()
	p.Commit()
	if !reflect.DeepEqual(sent.Answer, planned) || sent.Plan != nil {
		o.t.Fatalf("the plan stood at %+v, but sent %+v", planned, sent)
	}
	o.checkRestoring(v, q, planned)
	o.checkSteps(v, q, planned)
	return planned
}

func promiseOf(p *Plan) *promise {
	form, _ := p.ordersForm()
	shown := &promise{
		orders:    p.Answer().Orders,
		outcomes:  p.outcomes(p.picked),
		surrender: p.SurrenderRisk(p.picked),
		targets:   form.targets,
		isSure:    !p.IsBoundHandUnknown(),
		casts:     form.casts(),
		victims:   map[duel.Target]duel.Target{},
	}
	for _, cast := range shown.casts {
		shown.warnings = append(shown.warnings, form.castWarning(cast, shown.casts).String())
	}
	for _, field := range p.Fields() {
		if field.Aim != nil && field.Aim.Spell == duel.NoSpell {
			shown.victims[field.Aim.From] = field.Aim.To
		}
	}
	return shown
}

// checkRestoring checks that a player who comes back, and takes his turn back, finds the same orders.
func (o *orderingPlayer) checkRestoring(v *duel.View, q duel.Question, sent duel.Answer) {
	p := New(v, nil)
	p.Restore(netclient.Submitted{Gestures: sent.Gestures, Orders: sent.Orders})
	p.Ask(q, time.Time{}, false)
	if restored := p.Answer(); !reflect.DeepEqual(restored, sent) {
		o.t.Fatalf("%+v: the orders\n%+v were restored as\n%+v", v.Now(), sent.Orders, restored.Orders)
	}
}

// checkSteps checks that a player who follows a coach's steps arrives at the orders.
func (o *orderingPlayer) checkSteps(v *duel.View, q duel.Question, wanted duel.Answer) {
	const maxSteps = 40
	p := planAsked(v, q, nil)
	p.Adopt(Suggested{Gestures: wanted.Gestures})
	for range maxSteps {
		step := p.StepTowards(&spells.PlannedTurn{Gestures: wanted.Gestures, Orders: wanted.Orders})
		if step.Key == "" {
			break
		}
		step.Option.Choose()
	}
	if reached := p.Answer(); !reflect.DeepEqual(reached, wanted) {
		o.t.Fatalf("%+v: the steps towards\n%+v led to\n%+v", v.Now(), wanted.Orders, reached.Orders)
	}
}

func (o *orderingPlayer) require(holds bool, claim string, v *duel.View) {
	o.checked[claim]++
	if !holds {
		o.t.Fatalf("%q, %+v, %v: the plan was wrong about %s\n%+v\n%+v\n%+v",
			v.Rules, v.Now(), v.You, claim, o.promise, o.promise.orders, o.events)
	}
}

// checkSet compares the promise with what has happened in the set of gestures that is ending.
func (o *orderingPlayer) checkSet(v *duel.View) {
	made := views.CurrentMove(v, v.You).Gestures
	fits := func(shown, made duel.Gesture) bool { return shown == made || shown == duel.Unseen }
	isMade := func(shown duel.Gestures) bool { return fits(shown.Left, made.Left) && fits(shown.Right, made.Right) }
	o.require(slices.ContainsFunc(o.promise.outcomes, isMade), "gestures", v)
	if o.promise.surrender != Possible {
		o.require(hands.IsSurrender(made) == (o.promise.surrender == Certain), "surrender", v)
	}
	for _, order := range o.promise.orders.Bindings {
		o.require(views.CurrentMove(v, order.Subject).Forced == order.Hand, "a bound hand", v)
	}
	o.checkVictims(v)
	if o.promise.isSure {
		o.checkCasts(v)
	}
}

func (o *orderingPlayer) checkVictims(v *duel.View) {
	for target, victim := range o.promise.victims {
		monster := v.Being(target.Being)
		if monster.Master == v.You && monster.State == duel.Alive && victim.Hand == duel.NoHand {
			o.require(monster.StandingVictim == victim.Being, "a victim", v)
		}
	}
}

// checkCasts checks that the player has cast and banked what the plan showed, and nothing else but a spent lightning.
func (o *orderingPlayer) checkCasts(v *duel.View) {
	own := slices.DeleteFunc(slices.Clone(v.Casts), func(c duel.Cast) bool { return c.Caster != v.You })
	for i, shown := range o.promise.casts {
		if shown.isBanked {
			o.require(slices.ContainsFunc(o.events, func(e duel.Event) bool {
				banked, ok := e.(duel.Banked)
				isOwn := ok && banked.Wizard == v.You
				return isOwn && banked.Spell == shown.spell && isAt(shown.subject, banked.Subject)
			}), "banking", v)
			continue
		}
		found := slices.IndexFunc(own, func(c duel.Cast) bool { return c.Spell == shown.spell && c.Hand == shown.hand })
		o.require(found >= 0, "a spell", v)
		cast := own[found]
		own = slices.Delete(own, found, found+1)
		mayHaveMissed := spells.SummonedKind(cast.Spell).IsElemental() && cast.Subject == duel.Nobody
		o.require(isAt(shown.subject, cast.Subject) || mayHaveMissed, "a subject", v)
		o.require(cast.Permanent == shown.isPermanent, "permanence", v)
		o.checkWarning(v, o.promise.warnings[i], shown, cast)
	}
	isDud := len(own) == 1 && own[0].Spell == duel.QuickLightning && own[0].Failure != ""
	o.require(len(own) == 0 || isDud, "unplanned spells", v)
}

// isAt reports whether a spell that was aimed at a target can have had that subject.
func isAt(target duel.Target, subject duel.ID) bool {
	if target.Hand != duel.NoHand {
		return !subject.IsWizard()
	}
	return subject == target.Being
}

// checkWarning checks that a spell failed if the plan said that it would, and that the plan foresaw what it could.
func (o *orderingPlayer) checkWarning(v *duel.View, warning string, shown orderedCast, cast duel.Cast) {
	if cast.Returned || cast.Spell == duel.Stab {
		return
	}
	for _, claim := range []string{"will miss", "will cancel", "will fail", "does nothing", "will do nothing"} {
		// The referee reports no failure for a Time Stop on a monster in an extra turn.
		isQuietlyWasted := cast.Spell == duel.TimeStop
		if strings.Contains(warning, claim) && !isQuietlyWasted {
			o.require(cast.Failure != "", claim, v)
		}
	}
	if strings.Contains(warning, "will hit you too") && len(v.Casts) == 1 {
		o.require(slices.ContainsFunc(o.events, func(e duel.Event) bool {
			hit, ok := e.(duel.StormHit)
			return ok && hit.Victim == v.You && hit.Damage > 0
		}), "a storm", v)
	}
	hasMissed := cast.Failure == duel.Because(duel.Blindness) || cast.Failure == duel.Because(duel.Invisibility)
	if hasMissed || cast.Failure == duel.CauseImmune && shown.subject.Hand == duel.NoHand {
		o.require(warning != "", "a foreseeable failure", v)
	}
}

// checkSummons checks that every player was offered a hand that has summoned a monster.
func checkSummons(v *duel.View, cast duel.Cast, players []*orderingPlayer) {
	if cast.Caster != v.You || !spells.IsSummons(cast.Spell) || cast.Released {
		return
	}
	hand := duel.Target{Being: v.You, Hand: cast.Hand}
	for _, player := range players {
		if player.promise != nil {
			player.require(slices.Contains(player.promise.targets, hand), "hands", v)
		}
	}
}

func TestOrdersDoWhatThePlanShows(t *testing.T) {
	const duels = 165
	checked := map[string]int{}
	for seed := range uint64(duels) {
		ruleset := referee.RulesFor(t, seed)
		if !ruleset.TakesOrders() {
			continue
		}
		rng := rand.New(rand.NewPCG(seed, 0))
		setup := rules.Setup{Seats: dueltest.Seats(rng), Seed: seed, Limit: 40, Rules: ruleset}
		var players []*orderingPlayer
		var answerers []referee.Answerer
		for range setup.Seats {
			gestures := dueltest.NewPlayerOf(ruleset.Spells(), rng.Uint64())
			player := &orderingPlayer{t: t, rng: rng, gestures: gestures, checked: checked}
			players = append(players, player)
			answerers = append(answerers, player)
		}
		referee.Play(t, setup, answerers, func(v *duel.View, e duel.Event) {
			if v.You == duel.Nobody {
				return
			}
			player := players[v.You-1]
			player.events = append(player.events, e)
			switch e := e.(type) {
			case duel.Cast:
				checkSummons(v, e, players)
			case duel.TurnEnded:
				if player.promise != nil {
					player.checkSet(v)
				}
				player.promise = nil
				player.events = nil
			}
		})
	}
	t.Log(checked)
	for _, claim := range []string{
		"a bound hand", "a victim", "banking", "hands", "will miss", "will cancel", "does nothing", "a storm",
	} {
		if checked[claim] == 0 {
			t.Errorf("no claim about %s was checked", claim)
		}
	}
}

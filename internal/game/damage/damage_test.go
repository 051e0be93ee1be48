package damage_test

import (
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/damage"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/testutil/referee"
)

// forEachViewer calls check with the events that each viewer is told in random duels under every rule set.
func forEachViewer(t *testing.T, check func(seed uint64, events []duel.Event)) {
	t.Helper()
	for seed := range uint64(220) {
		for _, events := range referee.RandomEvents(t, seed, 60) {
			check(seed, events)
		}
	}
}

func TestATallyForetellsTheReckoning(t *testing.T) {
	reckonings, overFull, shields, carriedShields := 0, 0, 0, 0
	forEachViewer(t, func(seed uint64, events []duel.Event) {
		var tally damage.Tally
		referee.Watch(t, events, func(view *duel.View, event duel.Event) {
			switch e := event.(type) {
			case duel.HealthChanged:
				being := view.Being(e.Being)
				isMerging := being.Kind.IsElemental() && e.HP == being.Kind.MaxHP()
				if hp := tally.HP(being); hp != e.HP && hp != 0 && !isMerging {
					t.Errorf("seed %d: the tally has %d hit points before %+v", seed, hp, e)
				}
				reckonings++
				if e.HP > rulesets.Of(view).StartingHP(being.Kind) {
					overFull++
				}
			case duel.TurnEnded:
				for i := range view.Beings {
					if being := &view.Beings[i]; being.State == duel.Alive && tally.HP(being) != being.HP {
						t.Errorf("seed %d: the tally has %d hit points for %+v", seed, tally.HP(being), being)
					}
				}
			case duel.Attacked:
				shield := tally.Shield(e.Victim)
				isShielded := shield != duel.NoSpell
				mayIgnoreShields := e.Again && rulesets.Of(view).TakesOrders() // It may come from Time Stop.
				if isShielded && e.Damage > 0 && !mayIgnoreShields || !isShielded && e.Failure.Spell() == duel.Shield {
					t.Errorf("seed %d: the tally has the shield %v before %+v", seed, shield, e)
				}
				if isShielded {
					shields++
				}
			case duel.Gestured:
				carried := view.Being(e.Wizard).Shield
				if shield := tally.Shield(e.Wizard); shield != carried {
					t.Errorf("seed %d: the tally has the shield %v, and the view %v", seed, shield, carried)
				}
				if carried != duel.NoSpell {
					carriedShields++
				}
			}
			tally.Add(event, view)
		})
	})
	if min(reckonings, overFull, shields, carriedShields) == 0 {
		t.Errorf("only %d reckonings, %d over full health, %d shields and %d carried shields were tested",
			reckonings, overFull, shields, carriedShields)
	}
}

func TestALedgerAccountsForEveryHitPointAndEveryDeath(t *testing.T) {
	deaths, unseenKillers := 0, 0
	forEachViewer(t, func(seed uint64, events []duel.Event) {
		var ledger damage.Ledger
		isHealed := map[duel.ID]bool{}
		end := referee.Watch(t, events, func(view *duel.View, event duel.Event) {
			ledger.Add(event, view)
			if cast, ok := event.(duel.Cast); ok && (cast.Healing > 0 || cast.Spell == duel.RaiseDead) {
				isHealed[cast.Subject] = true
				isHealed[cast.Caster] = isHealed[cast.Caster] || cast.Returned
			}
		})
		startingHP := rulesets.Of(end).StartingHP(duel.Wizard)
		for _, wizard := range end.Wizards() {
			taken := damage.Sum(ledger.Taken(wizard.ID))
			if wizard.State == duel.Alive && !isHealed[wizard.ID] && wizard.HP+taken != startingHP {
				t.Errorf("seed %d: %v has %d hit points, and took %d", seed, wizard.ID, wizard.HP, taken)
			}
		}
		dealt, taken := damage.Sum(ledger.DealtBy(duel.Nobody).Dealt), 0
		for _, wizard := range end.Wizards() {
			dealer := ledger.DealtBy(wizard.ID)
			dealt += damage.Sum(dealer.Dealt) + damage.Sum(dealer.SelfInflicted)
			taken += damage.Sum(ledger.Taken(wizard.ID))
		}
		if dealt != taken || ledger.HasGaps() {
			t.Errorf("seed %d: %d was dealt and %d taken, and HasGaps is %v", seed, dealt, taken, ledger.HasGaps())
		}
		for _, fall := range ledger.Falls() {
			state := end.Being(fall.Wizard).State
			if state == duel.Alive || (state == duel.Surrendered) != (len(fall.Blows) == 0) {
				t.Errorf("seed %d: a wizard who is %v has the fall %+v", seed, state, fall)
			}
			deaths += min(1, len(fall.Blows))
			if len(fall.Blows) > 0 && fall.Blows[0].Wizard == duel.Nobody && fall.Blows[0].Spell != duel.NoSpell {
				unseenKillers++
			}
		}
	})
	if deaths == 0 || unseenKillers == 0 {
		t.Errorf("there were %d deaths, and %d by unseen casters", deaths, unseenKillers)
	}
}

func TestAFallInAnExtraTurnDecidesTheDuelAfterOneInTheNormalTurn(t *testing.T) {
	var ledger damage.Ledger
	view := referee.Watch(t, []duel.Event{
		duel.Started{Seats: make([]duel.Seat, 3), Rules: "warlocks"},
		duel.TurnBegan{Turn: 1},
		duel.Fell{Being: 2, State: duel.Dead, Cause: duel.CauseWounds},
		duel.TurnBegan{Turn: 1, Phase: duel.HasteTurn, Actors: []duel.ID{3}},
		duel.Fell{Being: 3, State: duel.Surrendered, Cause: duel.CauseSurrender},
		duel.Ended{Winners: []duel.ID{1}},
	}, func(view *duel.View, event duel.Event) { ledger.Add(event, view) })
	if fall, _ := ledger.DecidingFall(view); fall.Wizard != 3 {
		t.Errorf("the deciding fall is %+v", fall)
	}
}

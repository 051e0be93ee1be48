package damage_test

import (
	"math/rand/v2"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/damage"
	"spellcast/internal/game/rules"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/referee"
)

// watchRandomDuel plays a seeded duel, and calls watch with the first wizard's view before each event that he sees.
func watchRandomDuel(t *testing.T, seed uint64, watch func(*duel.View, duel.Event)) *duel.View {
	t.Helper()
	rng := rand.New(rand.NewPCG(seed, 4))
	setup := rules.Setup{Seats: dueltest.Seats(rng), Seed: seed, Limit: 60}
	var players []referee.Answerer
	for range setup.Seats {
		players = append(players, dueltest.NewPlayer(rng.Uint64()))
	}
	return &referee.Play(t, setup, players, func(view *duel.View, event duel.Event) {
		if view.You == 1 {
			watch(view, event)
		}
	})[0]
}

func TestATallyForetellsTheReckoning(t *testing.T) {
	reckonings, shields := 0, 0
	for seed := range uint64(100) {
		var tally damage.Tally
		watchRandomDuel(t, seed, func(view *duel.View, event duel.Event) {
			switch e := event.(type) {
			case duel.HealthChanged:
				being := view.Being(e.Being)
				isMerging := being.Kind.IsElemental() && e.HP == being.Kind.MaxHP()
				if hp := tally.HP(being); hp != e.HP && hp != 0 && !isMerging {
					t.Errorf("seed %d: the tally has %d hit points before %+v", seed, hp, e)
				}
				reckonings++
			case duel.TurnEnded:
				for i := range view.Beings {
					if being := &view.Beings[i]; being.State == duel.Alive && tally.HP(being) != being.HP {
						t.Errorf("seed %d: the tally has %d hit points for %+v", seed, tally.HP(being), being)
					}
				}
			case duel.Attacked:
				shield := tally.Shield(e.Victim)
				isShielded := shield != duel.NoSpell
				if isShielded && e.Damage > 0 || !isShielded && e.Failure.Spell() == duel.Shield {
					t.Errorf("seed %d: the tally has the shield %v before %+v", seed, shield, e)
				}
				if shield != duel.NoSpell {
					shields++
				}
			}
			tally.Add(event, view)
		})
	}
	if reckonings == 0 || shields == 0 {
		t.Errorf("only %d reckonings and %d shields were tested", reckonings, shields)
	}
}

func TestALedgerAccountsForEveryHitPointAndEveryDeath(t *testing.T) {
	deaths := 0
	for seed := range uint64(100) {
		var ledger damage.Ledger
		isHealed := map[duel.ID]bool{}
		end := watchRandomDuel(t, seed, func(view *duel.View, event duel.Event) {
			ledger.Add(event, view)
			if cast, ok := event.(duel.Cast); ok && (cast.Healing > 0 || cast.Spell == duel.RaiseDead) {
				isHealed[cast.Subject] = true
			}
		})
		for _, wizard := range end.Wizards() {
			taken := damage.Sum(ledger.Taken(wizard.ID))
			if wizard.State == duel.Alive && !isHealed[wizard.ID] && wizard.HP+taken != duel.Wizard.MaxHP() {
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
		}
	}
	if deaths == 0 {
		t.Error("nobody died")
	}
}

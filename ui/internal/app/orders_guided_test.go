package app_test

import (
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/spells"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/fixture"
	"spellcast/netclient"
	"spellcast/ui/internal/board"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
)

// followPointer makes a turn a lesson's solution, and clicks on whatever the coach points at until it is played.
func (p *player) followPointer(solution *spells.PlannedTurn) {
	p.t.Helper()
	const maxClicks = 12
	p.Board().Overlay = &board.Overlay{Coach: &board.Coach{Solution: solution}}
	p.GUI.Invalidate()
	for range maxClicks {
		p.step()
		p.checkFit(false)
		at, text := p.coachPointer()
		p.clickAt(at)
		p.chooseSuggestedRows()
		if text == "Click, or press Enter" {
			p.Board().Overlay = nil
			p.waitForQuestion()
			return
		}
	}
	p.t.Fatalf("the pointer leads nowhere:\n%s", p.screenText())
}

func TestTheCoachPointsAtEveryKindOfOrder(t *testing.T) {
	redsRight := duel.Target{Being: 2, Hand: duel.Right}
	for _, bounds := range []scene.Rect{{W: 900, H: 480}, {W: 1120, H: 680}} {
		p := newPlayerAt(t, fixture.DuelBy(t, modernRules, "PF SF DF", "-P -S -F -W"))
		p.bounds = bounds
		p.followPointer(&spells.PlannedTurn{Gestures: dueltest.Gestures("D-"), Orders: &duel.Orders{
			Subjects: duel.Pair[*duel.Target]{Left: &redsRight},
			Victims:  []duel.VictimOrder{{Monster: redsRight}},
			Bindings: []duel.BindingOrder{{Subject: 2, Hand: duel.Left}},
		}})
		if ogre := p.view().Being(duel.FirstMonster); ogre.Master != 1 || ogre.StandingVictim != duel.Nobody {
			t.Errorf("the ogre is %+v", ogre)
		}

		p = newPlayerAt(t, fixture.DuelBy(t, modernRules, "-F -F SF", "-- -- -S"))
		p.bounds = bounds
		missile := spells.AimedSpell{Spell: duel.Missile, Hand: duel.Left, Subject: 1}
		p.followPointer(&spells.PlannedTurn{
			Gestures: dueltest.Gestures("D-"), Spells: []spells.AimedSpell{missile}, Hand: duel.Right,
		})
		p.expectGestures(2, "-D")
		p.expectHP(1, 13) // Red's paralysed hand has cast a Missile too.
	}
}

func TestAHintFillsInTheOrders(t *testing.T) {
	position := fixture.DuelBy(t, modernRules+",hp=3", "F- F- F-", "-W -P -F")
	position.Hints = true
	p := newPlayerAt(t, position)
	p.typeText("h")
	p.waitForText("%")
	p.typeText("1")
	// Unless it is paralysed, the right hand finishes a fatal Cause Heavy Wounds.
	p.expect("Red's right hand, to Clap", "!Choose a gesture")
}

// newWarlockWithRival returns a player at a real server's table with the Warlocks rules, and his rival's client.
func newWarlockWithRival(t *testing.T, turnSeconds float64) (*player, *netclient.Client) {
	t.Helper()
	addr := startServerWith(t, duel.Terms{Seats: make([]duel.Place, 2), TurnSeconds: turnSeconds, Rules: "warlocks"})
	rival, err := netclient.Dial(t.Context(), addr, netclient.Options{Name: "Red", KnownRules: []string{"warlocks"}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(rival.Close)
	<-rival.Updates()
	p := newPlayerWithoutAnimation(t, t.TempDir())
	p.Join(addr, netclient.Options{Name: "Blue"})
	p.waitForQuestion()
	return p, rival
}

func TestOrdersCanBeTakenBackEvenAfterAReturn(t *testing.T) {
	p, rival := newWarlockWithRival(t, 0)
	planMissileAtSelf(p, rival)
	p.click("Take back")
	p.waitForText("Missile at you")
	p.press(input.Enter)
	p.waitForText("Take back")
	p.click("Menu", "Back to the menu", "Leave")
	p.waitForText("Continue")
	p.click("Continue")
	p.waitForText("Take back")
	p.click("Take back")
	p.waitForText("Missile at you")
}

func TestTheClockSendsThePlannedOrders(t *testing.T) {
	p, rival := newWarlockWithRival(t, 600)
	rival.Answer(nextQuestion(rival).ID, duel.Answer{})
	p.typeText("k")
	p.click("Left hand", "You")
	p.clockOffset = 10 * time.Minute
	p.step()
	p.clockOffset = 0
	p.waitForText("Turn 2 ")
	p.expectHP(p.view().You, 14)
}

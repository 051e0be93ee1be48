package app_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/rules"
	"spellcast/internal/settings"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/fixture"
	"spellcast/internal/testutil/referee"
	"spellcast/netclient"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
)

const (
	delayedEffectGestures = "D- W- S- S- S- P- "
	permanencyGestures    = "S- P- F- P- S- D- W- "
)

func TestATurnTakesOneStep(t *testing.T) {
	p := newPlayerAt(t, fixture.Duel("S- F- WW -W SF", "-- S- F- W-"))
	p.typeText("dp")
	p.expect("Missile at Red", "Resist Heat on you", "Your goblin attacks Red")
	p.click("Right hand", "Cause Light Wounds", "Your goblin attacks", "Nobody")
	p.click("Left hand")
	p.press(input.Escape)
	p.clickAt(p.findBeing(duel.FirstMonster)) // his own, to show that any being can be aimed at
	p.click("End turn")
	p.waitForQuestion()
	p.expect("Turn 7 ", "Choose your gestures")
	p.expect("Your Missile hits your goblin.", "Your Cause Light Wounds hits Red.", "Your goblin attacks nobody.")
}

func TestEveryQuestionCanBeAnswered(t *testing.T) {
	for name, c := range map[string]struct {
		position fixture.Position
		play     func(p *player)
	}{
		"an element": {fixture.Duel("CC S- W- W-", ""), func(p *player) {
			p.playTurn("s-")
			p.press(input.Tab, input.Tab, input.Enter, input.Enter)
			p.waitForText("An ice elemental appears")
		}},
		"a new monster's victim, among several enemies": {fixture.Duel("S- F-", "", ""), func(p *player) {
			p.playTurn("w-")
			p.expect("Give your monsters their orders")
			p.clickAt(p.findBeing(3))
			p.playTurn("")
			p.playTurn("--") // it keeps to that victim unasked
			p.expect("Turn 5 ", "Your goblin attacks Green")
		}},
		"which spell to bank, and its release": {fixture.Duel(delayedEffectGestures+"-S", ""), func(p *player) {
			p.typeText("pd")
			p.expect("Shield into the bank", "Missile at Red")
			p.click("Delayed Effect banks")
			p.press(input.Down, input.Down, input.Enter)
			p.playTurn("")
			p.expect("You bank Missile.", "Keep Missile")
			p.click("From the bank", "Release ")
			p.playTurn("--")
			p.expect("Your Missile hits Red.")
		}},
		"which spell to make permanent": {fixture.Duel(permanencyGestures+"SW WW", ""), func(p *player) {
			p.typeText("dp")
			p.click("Make permanent", "Protection")
			p.playTurn("")
			p.expect("You are protected from now on.", "Red is afraid next turn.")
		}},
		"a two-handed spell, declined": {fixture.Duel("DS W- F- FS", ""), func(p *player) {
			p.typeText("dd")
			p.expect("Both hands Blindness at Red", "!Right hand")
			p.click("Both hands", "Missile")
			p.expect("Right hand Missile at Red")
			p.playTurn("")
			p.expect("Your Missile hits Red.")
		}},
		"gestures that came out otherwise": {charmedPosition("S- S- S- S-", duel.Digit), func(p *player) {
			p.expect("Its charmer decides")
			p.playTurn("--")
			p.expect("Your gestures came out otherwise", "Missile at Red")
			p.playTurn("")
			p.expect("Your Missile hits Red.", "Choose your gestures")
		}},
		"everything, if the settings say so": {fixture.Duel("S-", ""), func(p *player) {
			p.click("Menu", "Settings", "Ask everything", "Done")
			p.playTurn("d-")
			p.expect("Choose your spells")
			p.playTurn("")
			p.expect("Aim your spells")
		}},
	} {
		t.Run(name, func(t *testing.T) { c.play(newPlayerAt(t, c.position)) })
	}
}

func TestACharmedGestureIsPickedInTheSameStepAsYourOwn(t *testing.T) {
	for _, hackfest := range []bool{false, true} {
		p, rival := newPlayerWithRival(t, 0, hackfest)
		p.Prefs.Animation = settings.Off
		go func() {
			for q := nextQuestion(rival); q.Ask != nil; q = nextQuestion(rival) {
				rival.Answer(q.ID, q.Usual)
			}
		}()
		for _, letters := range []string{"p-", "s-", "d-", "f-"} {
			p.playTurn(letters)
		}
		p.expect("Name the hand that your Charm Person binds")
		p.click("Red's right hand", "Confirm")
		p.waitForText("Red's right hand makes")
		p.click("Red's right hand makes", "Wave")
		p.playTurn("--")
		if p.lastGestures(1) != "-W" || !p.shows("Choose your gestures") {
			t.Errorf("hackfest %v: Red made %s", hackfest, p.lastGestures(1))
		}
	}
}

// A charmer casts Charm Person in turn 4, and then gives the left hand his gesture.
type charmer duel.Gesture

func (c charmer) Answer(v *duel.View, q duel.Question) duel.Answer {
	if _, ok := q.Ask.(duel.AskCharmedGesture); ok {
		return duel.Answer{Gesture: duel.Gesture(c)}
	}
	return fixture.Sequence("P- S- D- F-").Answer(v, q)
}

func charmedPosition(own fixture.Sequence, g duel.Gesture) fixture.Position {
	position := fixture.Duel(own, "")
	position.Players[1] = charmer(g)
	return position
}

func TestOnlySurrenderNeedsConfirming(t *testing.T) {
	for name, c := range map[string]struct {
		position fixture.Position
		typed    string
	}{
		"both palms":       {fixture.Duel("", ""), "pp"},
		"a paralysed wave": {fixture.Duel("-- -- W-", "F- F- F-"), "sp"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPlayerAt(t, c.position)
			p.typeText(c.typed)
			button := p.findText("End turn")
			p.press(input.Enter, input.Enter)
			p.expect("Do you mean to give up?")
			p.clickAt(button)
			p.expect("End turn", "Both palms at once is surrender.")
			p.click("End turn", "Surrender")
			p.waitForText("Defeat")
		})
	}
}

func TestWarnings(t *testing.T) {
	for want, c := range map[string]struct {
		position fixture.Position
		typed    string
		aimAt    duel.ID
	}{
		"Half a clap":                          {fixture.Duel("", ""), "cs", 0},
		"only one knife":                       {fixture.Duel("", ""), "kk", 0},
		"gives the monster to Red, your enemy": {fixture.Duel("S- F-", ""), "w-", 2},
		"will heal Red, your enemy":            {fixture.Duel("D- F-", ""), "w-", 2},
		"Missile is aimed at you yourself":     {fixture.Duel("S-", ""), "d-", 1},
		"you have no Resist Heat":              {fixture.Duel("S- W- W-", ""), "c", 0},
		"mind spells on Red will cancel":       {fixture.Duel("SF WF", ""), "df", 0},
		"You are blind, so Stab will miss":     {fixture.Duel("-- -- -- -- --", "D- W- F- F- DD"), "k-", 0},
		"will miss: Red is invisible":          {fixture.Duel("-- -- -- --", "P- P- WW SS"), "k-", 0},
		"Your Quick Lightning is spent":        {fixture.Duel("W- D- D- CC W- D- D-", ""), "c", 0},
		"may make your other hand a palm too":  {charmedPosition("-- -- -- --", duel.Palm), "-p", 0},
	} {
		t.Run(want, func(t *testing.T) {
			p := newPlayerAt(t, c.position)
			p.expect("!" + want)
			p.typeText(c.typed)
			if c.aimAt != duel.Nobody {
				p.expect("!" + want)
				p.clickAt(p.findBeing(c.aimAt))
			}
			p.expect(want)
		})
	}
}

// A player who mashes the keyboard and the mouse meets every kind of turn. Nothing may
// panic or stall, and the referee behind the position fails the test at any illegal answer.
func TestRandomInputPlaysWholeDuels(t *testing.T) {
	names := append(make([]duel.Rules, 11), dueltest.RuleNames...)
	if testing.Short() {
		names = []duel.Rules{"", "", "warlocks,parafc,maladroit,hp=9"}
	}
	for i, name := range names {
		t.Run(fmt.Sprint(i, name), func(t *testing.T) {
			seed, ruleset := uint64(i), referee.Rules(t, name)
			rng := rand.New(rand.NewPCG(seed, 0))
			position := fixture.Position{
				Setup:    rules.Setup{Seats: dueltest.Seats(rng), Seed: seed, Limit: 30, Rules: ruleset},
				Handover: fixture.AtTurn(1),
			}
			for i := range position.Setup.Seats {
				position.Players = append(position.Players, dueltest.NewPlayerOf(ruleset.Spells(), seed*8+uint64(i)))
			}
			p := newPlayer(t, t.TempDir())
			chooser := dueltest.NewPlayerOf(ruleset.Spells(), seed)
			p.Join(position.Serve(t), netclient.Options{Name: "Blue", Hackfest: seed%2 == 1 && name == ""})
			p.waitForQuestion()
			for ; !p.view().Over; p.waitForQuestion() {
				if p.Board().IsPlanning() {
					g := chooser.Answer(nil, duel.Question{Ask: duel.AskGestures{}}).Gestures
					p.typeText(g.Left.String() + g.Right.String())
				}
				p.clickAtRandom(rng)
				p.press(input.Enter)
				if p.shows("Go back") {
					p.press(input.Escape)
				}
			}
		})
	}
}

// clickAtRandom points at the board and changes the plan at random.
func (p *player) clickAtRandom(rng *rand.Rand) {
	l := p.layout()
	planFields := scene.Rect{X: l.PlanBar.X, Y: l.PlanBar.Y, W: l.PlanBar.W - 200, H: l.PlanBar.H}
	for _, area := range slices.Repeat([]scene.Rect{l.Lanes[0].Rect, l.Arena, planFields}, 2) {
		p.clockOffset += 130 * time.Millisecond
		p.clickAt(scene.Point{X: area.X + area.W*rng.Float64(), Y: area.Y + area.H*rng.Float64()})
		for p.GUI.Menu() != nil { // A row may lead to a submenu.
			p.press(append(slices.Repeat([]input.Kind{input.Down}, 1+rng.IntN(6)), input.Enter)...)
		}
	}
}

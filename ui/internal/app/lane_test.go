package app_test

import (
	"slices"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/settings"
	"spellcast/internal/testutil/fixture"
	"spellcast/internal/testutil/process"
	"spellcast/netclient"
	"spellcast/ui/internal/board"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

func TestNothingCoversTheMarkOfAnAntiSpell(t *testing.T) {
	p := newPlayerAt(t, fixture.Duel("-- -- --", "S- P- F-"))
	centre := p.findPicture("disrupted")
	var top scene.Mark
	for _, mark := range p.GUI.Marks {
		if mark.Rect.Contains(centre.Add(5, 0)) {
			top = mark
		}
	}
	if top.Rect.Centre() != centre {
		t.Errorf("the mark is under %+v", top)
	}
}

func TestALaneTellsAForfeitFromASurrender(t *testing.T) {
	p := newPlayer(t, t.TempDir())
	p.Prefs.Animation = settings.Off
	p.startQuickDuel()
	p.waitForQuestion()
	p.click("Menu", "Resign…", "Resign")
	p.waitForText("You forfeited.")
	p.click("See the board")
	p.waitForText("Forfeited")
	p.expect("!Surrendered")
}

// fourWithOneDead is a position in which the second wizard has killed the third with a Finger of Death.
func fourWithOneDead() fixture.Position {
	return fixture.Duel("-- -- -- -- -- -- -- --", "P- W- P- F- S- S- S- D-", "", "")
}

// stageRect returns the rectangle that the stage's frame is drawn round.
func (p *player) stageRect() scene.Rect {
	p.t.Helper()
	i := slices.IndexFunc(p.GUI.Marks, func(m scene.Mark) bool { return m.Text == "frame-stage" })
	if i < 0 {
		p.t.Fatal("the stage has no frame")
	}
	return p.GUI.Marks[i].Rect
}

func TestADeadWizardsLaneCollapsesAndCanBeOpened(t *testing.T) {
	p := newPlayerAt(t, fourWithOneDead())
	history := widget.ID{Name: "history left", N: 3}
	for _, p.bounds = range windowSizes {
		p.step()
		p.expect("Red's Finger of Death killed Green in turn 8.")
		p.checkFit(false)
		if p.GUI.Find(history) != nil {
			t.Errorf("in %v, the collapsed lane has gestures", p.bounds)
		}
		collapsed := p.stageRect()

		p.click("Show gestures")
		p.expect("Dead", "!Show gestures")
		p.checkFit(false)
		if p.GUI.Find(history) == nil {
			t.Errorf("in %v, the expanded lane has no gestures", p.bounds)
		}
		p.click("Hide gestures")
		if p.stageRect() != collapsed {
			t.Errorf("in %v, the stage has gone from %v to %v", p.bounds, collapsed, p.stageRect())
		}
	}
}

func TestTheStageIsAsHighAsPromised(t *testing.T) {
	usual, small := scene.Rect{W: 1280, H: 800}, scene.Rect{W: 900, H: 480}
	for _, test := range []struct {
		window    scene.Rect
		wizards   int
		minHeight float64
	}{{usual, 2, 340}, {usual, 4, 340}, {usual, 8, 200}, {small, 2, 130}} {
		if arena := board.Arrange(test.window, test.wizards, 1).Arena; arena.H < test.minHeight {
			t.Errorf("%+v: the stage is %v", test, arena)
		}
	}
}

func TestEveryListedThreatHasItsDamageAmongEightWizards(t *testing.T) {
	p := newPlayerAt(t, fixture.Duel(slices.Repeat([]fixture.Sequence{"W- P-"}, duel.MaxWizards)...))
	for _, p.bounds = range windowSizes {
		p.step()
		p.checkFit(false)
		listed := 0
		for i, mark := range p.GUI.Marks {
			isEnemys := mark.Rect.Y < p.stageRect().Y
			if mark.Kind != scene.Text || !isEnemys || !strings.Contains(mark.Text, "Heavy Wounds") {
				continue
			}
			listed++
			if p.GUI.Marks[i+1].Kind != scene.Burst || p.GUI.Marks[i+2].Text != "3" {
				t.Errorf("in %v, %q has no burst", p.bounds, mark.Text)
			}
		}
		if listed != duel.MaxWizards-1 {
			t.Errorf("in %v, %d lanes list the spell", p.bounds, listed)
		}
	}
}

func TestNothingGivesAwayATurnBeforeTheStageHasPlayedIt(t *testing.T) {
	const fingerOfDeath, idle = "P- W- P- F- S- S- S- D-", "-- -- -- -- -- -- --"
	for name, test := range map[string]struct {
		position fixture.Position
		// giveaways are on the screen once the turn has played out.
		giveaways []string
	}{
		"the player dies":  {fixture.Duel(idle, fingerOfDeath), []string{"The duel is over", "Rematch", "Dead"}},
		"a lane collapses": {fixture.Duel(idle, fingerOfDeath, ""), []string{"Show gestures", "at risk", "Turn 9"}},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPlayerAt(t, test.position)
			p.Prefs.Animation = settings.Normal
			stage := p.stageRect()
			p.typeText("--")
			p.press(input.Enter)
			now := p.GUI.Now // The app's clock stands still while the turn arrives.
			process.Eventually(t, "the turn", func() bool {
				p.Step(now, p.bounds, nil)
				return p.view().Over || p.view().Now().Turn > 8
			})
			p.expect("Turn 8  ·  The spells fly", "Choose a gesture", "!You are watching")
			for _, text := range test.giveaways {
				p.expect("!" + text)
			}
			if p.stageRect() != stage {
				t.Errorf("the stage has moved from %v to %v", stage, p.stageRect())
			}

			p.Prefs.Animation = settings.Off
			if p.view().Over {
				p.waitForText("Defeat")
				p.click("See the board")
			}
			for _, text := range test.giveaways {
				p.waitForText(text)
			}
		})
	}
}

func TestTheChronicleIsADrawerAmongThreeWizardsOrMore(t *testing.T) {
	two := newPlayerAt(t, fixture.Duel("S- D-", ""))
	two.expect("Your Missile hits Red.")

	p := newPlayerAt(t, fixture.Duel("S- D-", "", ""))
	p.expect("!Your Missile hits Red.")
	stage := p.stageRect()
	if stage.W != p.layout().PlanBar.W || stage.W < p.bounds.W-24 {
		t.Errorf("the stage is %v", stage)
	}
	p.click("Chronicle")
	p.expect("Your Missile hits Red.")
	if p.stageRect() != stage {
		t.Error("the drawer moves the stage")
	}
	p.press(input.Escape)
	p.expect("!Your Missile hits Red.")
}

func TestChatBehindTheDrawerIsShownAndCounted(t *testing.T) {
	p := newPlayerAt(t, fixture.Duel("", "", ""))
	p.Board().Capabilities.Chat = true
	for _, text := range []string{"Hello", "Anybody there?"} {
		p.Board().Apply(netclient.Heard{Chat: duel.Chat{Wizard: 2, Name: "Red", Text: text}}, p.GUI.Now)
	}
	p.Refresh()
	p.step()
	p.expect("Red: Anybody there?", "Chronicle 2", "!Hello")
	p.click("Talk")
	p.expect("Red: Hello", "Enter sends", "!Chronicle 2")
}

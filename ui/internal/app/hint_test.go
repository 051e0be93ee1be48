package app_test

import (
	"regexp"
	"testing"

	"spellcast/duel"
	"spellcast/internal/settings"
	"spellcast/internal/testutil/fixture"
	"spellcast/internal/testutil/process"
	"spellcast/netclient"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/widget"
)

func TestAHintCanBeTakenByKeyOrByClick(t *testing.T) {
	p := newPlayer(t, t.TempDir())
	p.Prefs.Animation = settings.Off
	p.click("Quick duel", "Adept", "Begin")
	p.waitForQuestion()
	p.waitForText("Hint")
	if name := p.view().Being(2).Name; name != "Adept" {
		t.Errorf("the opponent is %s", name)
	}
	waysToTake := []func(){
		func() { p.typeText("2") },
		func() { p.clickAt(p.GUI.Find(suggestionID(1)).Rect.Centre()) },
	}
	secondMove := regexp.MustCompile(` 2 ([A-Z]) ([A-Z]) (\d+% of the time|Hardly ever) `)
	for turn, take := range waysToTake {
		p.typeText("h")
		p.waitForText("%")
		row := secondMove.FindStringSubmatch(p.screenText())
		if row == nil {
			t.Fatalf("there is no second move in:\n%s", p.screenText())
		}
		p.press(input.Escape)
		p.expect("!would play")
		p.click("Hint")
		take()
		p.expect("!would play")
		p.playTurn("")
		if p.view().Now().Turn != turn+2 || p.lastGestures(1) != row[1]+row[2] {
			t.Errorf("the hint was%s, and the gestures are %s", row[0], p.lastGestures(1))
		}
	}
}

func TestAHintGivesAllItsOrders(t *testing.T) {
	position := fixture.DuelBy(t, "warlocks,parafc", "FS FF FW", "-- -- SW")
	position.Hints = true
	p := newPlayerAt(t, position)
	p.typeText("h")
	p.waitForText("of the time")
	named := regexp.MustCompile(`Forces +Red's +(left|right) +hand`).FindStringSubmatch(p.screenText())
	if named == nil {
		t.Fatalf("the hint names no hand:\n%s", p.screenText())
	}
	p.typeText("1")
	p.playTurn("")
	if moves := p.view().Being(2).Moves; len(moves) != 4 || moves[3].Forced.String() != named[1] {
		t.Errorf("the hint named the %s hand, and Red's moves are %+v", named[1], moves)
	}
}

func TestAmongPeopleOnlyTheTableAllowsHints(t *testing.T) {
	wantByFlag := map[string]string{
		"--hints":       "The archmage would play",
		"--hints=false": "This table does not allow hints.",
	}
	for flag, want := range wantByFlag {
		addr, _ := process.Serve(t, flag)
		process.Start(t, process.Command(t, "bot", addr))
		p := newPlayer(t, t.TempDir())
		p.Join(addr, netclient.Options{Name: "Ann"})
		p.waitForQuestion()
		p.typeText("h")
		p.expect(want)
		if p.shows("Hint") != (flag == "--hints") {
			t.Errorf("with %s:\n%s", flag, p.screenText())
		}
	}
}

func TestAHintExplainsItsSharesAndHidesNoBeing(t *testing.T) {
	for _, wizards := range []int{2, 4, 8} {
		position := fixture.Crowd(fixture.LongNames[:wizards], 6, 37)
		position.Hints = true
		p := newPlayerAt(t, position)
		p.typeText("h")
		p.waitForText("of the time")
		for _, p.bounds = range windowSizes {
			p.step()
			p.checkFit(true)
			p.expect("not chances of success")
			row := p.GUI.Find(suggestionID(0)).Rect
			for _, wizard := range p.view().Wizards() {
				history := p.GUI.Find(widget.ID{Name: "history left", N: int(wizard.ID)})
				if history.Rect.Empty() || history.Rect.Right() > row.X {
					t.Errorf("with %d wizards in %v, the hint hides %v's gestures", wizards, p.bounds, wizard.ID)
				}
			}
			for _, being := range p.view().Beings {
				zone := p.GUI.Find(widget.ID{Name: "being", N: int(being.ID)})
				if being.State == duel.Alive && (zone == nil || zone.Rect.Right() > row.X) {
					t.Errorf("with %d wizards in %v, %v is not clear of the hint", wizards, p.bounds, being.ID)
				}
			}
		}
	}
}

func suggestionID(n int) widget.ID { return widget.ID{Name: "suggestion", N: n} }

package app_test

import (
	"regexp"
	"testing"

	"spellcast/internal/settings"
	"spellcast/internal/testutil/process"
	"spellcast/netclient"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/widget"
)

func TestAHintCanBeTakenByKeyOrByClick(t *testing.T) {
	p := open(t, t.TempDir())
	p.Prefs.Animation = settings.Off
	p.click("Set up a duel", "Adept", "Back", "Duel the adept")
	p.awaitQuestion()
	p.await("Hint")
	if name := p.view().Being(2).Name; name != "Adept" {
		t.Errorf("the opponent is %s", name)
	}
	for turn, take := range []func(){func() { p.typeText("2") }, func() { p.clickAt(p.GUI.Find(suggestion(1)).Rect.Centre()) }} {
		p.typeText("h")
		p.await("%")
		row := regexp.MustCompile(` 2 ([A-Z]) ([A-Z]) <?\d+% [A-Z]\w+ `).FindStringSubmatch(p.text())
		if row == nil {
			t.Fatalf("there is no second move in:\n%s", p.text())
		}
		p.keys(input.Escape)
		p.expect("!would play")
		p.click("Hint")
		take()
		p.expect("!would play")
		if p.turn(""); p.view().Now().Turn != turn+2 || p.made(1) != row[1]+row[2] {
			t.Errorf("the hint was%s, and the gestures are %s", row[0], p.made(1))
		}
	}
}

func TestAmongPeopleOnlyTheTableAllowsHints(t *testing.T) {
	for flag, want := range map[string]string{"--hints": "The archmage would play", "--hints=false": "This table does not allow hints."} {
		addr, _ := process.Serve(t, flag)
		process.Start(t, process.Command(t, "bot", addr))
		p := open(t, t.TempDir())
		p.Join(addr, netclient.Options{Name: "Ann"})
		p.awaitQuestion()
		p.until("the table's terms", func() bool { return p.Board().Capabilities.Resume })
		p.typeText("h")
		if p.expect(want); p.shows("Hint") != (flag == "--hints") {
			t.Errorf("with %s:\n%s", flag, p.text())
		}
	}
}

func suggestion(n int) widget.ID { return widget.ID{Name: "suggestion", N: n} }

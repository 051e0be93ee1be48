package app_test

import (
	"testing"

	"spellcast/internal/settings"
	"spellcast/internal/testutil/fixture"
	"spellcast/ui/internal/scene"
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
	p.click("Duel the apprentice")
	p.waitForQuestion()
	p.click("Menu", "Resign…", "Resign")
	p.waitForText("Forfeited")
	p.expect("!Surrendered")
}

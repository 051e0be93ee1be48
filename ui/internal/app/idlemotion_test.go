package app_test

import (
	"slices"
	"testing"
	"time"

	"spellcast/internal/settings"
	"spellcast/internal/testutil/fixture"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
)

// movesByItself reports whether a wizard moves in the next second, with no input.
func (p *player) movesByItself() bool {
	p.step()
	p.clockOffset += time.Second // Whatever had begun to move comes to rest.
	p.step()
	before := p.bodyMarks()
	p.clockOffset += time.Second
	p.step()
	return !slices.Equal(before, p.bodyMarks())
}

// bodyMarks returns the marks that draw the wizards' bodies.
func (p *player) bodyMarks() []scene.Mark {
	return slices.DeleteFunc(slices.Clone(p.GUI.Marks), func(m scene.Mark) bool {
		return m.Kind != scene.Sprite || m.Sprite.Name != "body"
	})
}

func TestIdleMotionRunsOnlyWhileSomebodyIsLooking(t *testing.T) {
	p := newPlayerAt(t, fixture.Duel("SF", "WP"))
	check := func(when string, want bool) {
		t.Helper()
		if got := p.movesByItself(); got != want {
			t.Errorf("%s, the scene moves: %v", when, got)
		}
	}
	touch := func() { p.step(input.Event{Kind: input.Move, At: scene.Point{X: 1, Y: 1}}) }
	check("with animation off", false)

	p.Prefs.Animation = settings.Normal
	touch()
	check("after input", true)
	p.clockOffset += 15 * time.Second
	check("18 seconds after input", true)
	check("21 seconds after input", false)
	touch()
	check("after more input", true)

	p.SetFocused(false)
	check("without the focus", false)
	p.SetFocused(true)
	p.typeText("?")
	check("under a dialog", false)
	p.press(input.Escape)
	check("with the dialog closed", true)

	p.Prefs.ReducedMotion = true
	check("with reduced motion", false)
}

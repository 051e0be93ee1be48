package app_test

import (
	"strings"
	"testing"
	"time"

	"spellcast/internal/settings"
	"spellcast/internal/testutil/fixture"
	"spellcast/internal/testutil/process"
	"spellcast/ui/internal/input"
)

// takeCues returns the cues that the app has asked for since the last call, with spaces between them.
func (p *player) takeCues() string {
	var cues []string
	for _, sound := range p.TakeSounds() {
		cues = append(cues, sound.Cue)
	}
	return strings.Join(cues, " ")
}

func TestCuesKeepTimeWithTheAnimation(t *testing.T) {
	// A Lightning Bolt comes back from a mirror, a Missile meets a Shield, and Blue's goblin strikes.
	p := newPlayerAt(t, fixture.Duel("S- F- W- D- F- F- DS", "-- -- -- -- -- -- CC WW", "-- -- -- -- -- -- -- K-"))
	p.Prefs.Animation = settings.Normal
	p.step()
	p.takeCues()
	p.typeText("dd")
	if p.takeCues() != "pick pick" {
		t.Error("picking is not heard")
	}
	p.press(input.Enter)
	now := p.GUI.Now
	p.Step(now, p.bounds, nil)
	process.Eventually(t, "the next turn", func() bool {
		p.Step(now, p.bounds, nil)
		return p.view().Now().Turn == 9 && p.Board().IsPlanning()
	})
	first := map[string]time.Duration{}
	for passed := time.Duration(0); passed < 5*time.Second; passed += 10 * time.Millisecond {
		p.Step(now.Add(passed), p.bounds, nil)
		for cue := range strings.FieldsSeq(p.takeCues()) {
			if _, again := first[cue]; !again {
				first[cue] = passed
			}
			if cue == "hit" && !p.shows("−") {
				t.Errorf("at %v a hit is heard but not seen", passed)
			}
		}
	}
	order := []string{"mirror", "reflection", "hit", "goblin", "your-turn"}
	for i, cue := range order[1:] {
		if first[cue] <= first[order[i]] || first[order[i]] == 0 {
			t.Fatalf("they come at %v", first)
		}
	}
}

func TestCatchingUpIsSilent(t *testing.T) {
	home := t.TempDir()
	p := newPlayerWithoutAnimation(t, home)
	p.startQuickDuel()
	p.waitForQuestion()
	for range 4 {
		p.playTurn("k-")
	}
	p.step()
	if !strings.HasPrefix(p.takeCues(), "your-turn pick pick") {
		t.Error("the duel itself is silent")
	}
	_ = p.Close()
	p = newPlayer(t, home)
	p.waitForText("Continue")
	p.press(input.Enter)
	p.waitForQuestion()
	p.clockOffset = time.Minute
	p.step()
	if cues := p.takeCues(); cues != "" {
		t.Error(cues)
	}
}

func TestALowClockChatAndTheEndAreHeardOnce(t *testing.T) {
	p, rival := newPlayerWithRival(t, 60, false)
	p.Prefs.Animation = settings.Off
	rival.Say("Hello")
	p.waitForText("Red: Hello")
	p.clockOffset = 52 * time.Second
	p.step()
	p.step()
	p.clockOffset = 0
	p.typeText("--")
	rival.Resign()
	p.waitForText("Victory")
	const rest = " clock-low pick pick victory"
	if got := p.takeCues(); got != "your-turn chat"+rest && got != "chat your-turn"+rest {
		t.Error(got)
	}
}

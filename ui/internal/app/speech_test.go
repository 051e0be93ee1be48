package app_test

import (
	"strings"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/settings"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// speechBubble returns the box of the speech bubble and its words. Both are empty if there is no bubble.
func (p *player) speechBubble() (box scene.Rect, words string) {
	var lines []string
	for _, m := range p.GUI.Marks {
		isPaper := m.Kind == scene.Box && m.Width == 0 && m.Colour == p.GUI.Colours.Text
		if isPaper && m.Rect.H > 20 && p.layout().Arena.Contains(m.Rect.Centre()) {
			box = m.Rect
		} else if m.Kind == scene.Text && !m.Rect.Intersect(box).Empty() {
			lines = append(lines, m.Text)
		}
	}
	return box, strings.Join(lines, " ")
}

func (p *player) isSpokenTo() bool {
	box, _ := p.speechBubble()
	return !box.Empty()
}

// playAgainst starts a duel against some bots, and waits for its first question.
func (p *player) playAgainst(bots ...string) {
	p.t.Helper()
	terms := duel.Terms{Seats: []duel.Place{{}}}
	for _, id := range bots {
		terms.Seats = append(terms.Seats, duel.Place{Bot: id})
	}
	p.Play("Blue", terms)
	p.waitForQuestion()
}

// checkBubble fails if the bubble leaves the stage, or covers a being.
func (p *player) checkBubble() {
	p.t.Helper()
	box, words := p.speechBubble()
	if box.Empty() {
		return
	}
	if box.Within(p.layout().Arena) != box {
		p.t.Errorf("in %v, %q leaves the stage", p.bounds, words)
	}
	for _, being := range p.view().Beings {
		zone := p.GUI.Find(widget.ID{Name: "being", N: int(being.ID)})
		if zone != nil && !box.Intersect(zone.Rect).Empty() {
			p.t.Errorf("in %v, %q covers being %d", p.bounds, words, being.ID)
		}
	}
}

func TestEveryOpponentsGreetingFitsEveryWindow(t *testing.T) {
	p := newPlayerWithoutAnimation(t, t.TempDir())
	for _, spec := range bot.Opponents() {
		p.playAgainst(spec.Level)
		for _, p.bounds = range windowSizes {
			p.step()
			if _, words := p.speechBubble(); words == "" || strings.HasPrefix(words, spec.Name+":") {
				t.Errorf("in %v, %s says %q", p.bounds, spec.Name, words)
			}
			p.checkBubble()
		}
	}
}

func TestABubbleKeepsClearOfACrowd(t *testing.T) {
	p := newPlayerWithoutAnimation(t, t.TempDir())
	p.playAgainst("druid", "apprentice", "druid")
	spoken := 0
	for range 12 {
		for _, p.bounds = range windowSizes {
			p.step()
			p.checkBubble()
		}
		if p.isSpokenTo() {
			spoken++
		}
		turn := p.view().Now().Turn
		p.playTurn("p-")
		p.waitUntil("the next turn", func() bool { return p.view().Over || p.view().Now().Turn > turn })
		if p.view().Being(1).State != duel.Alive {
			break
		}
	}
	if spoken < 2 {
		t.Errorf("%d lines are spoken", spoken)
	}
}

func TestALineGoesInTimeAndCanBeSwitchedOff(t *testing.T) {
	p := newPlayerWithoutAnimation(t, t.TempDir())
	p.Prefs.ReducedMotion = true
	p.playAgainst("apprentice")
	p.waitUntil("the greeting", p.isSpokenTo)
	p.clockOffset += 8 * time.Second
	p.step()
	if p.isSpokenTo() {
		t.Error("the greeting is still there after eight seconds")
	}

	p.Prefs.Speech = false
	p.playAgainst("apprentice")
	if p.isSpokenTo() {
		t.Error("the apprentice speaks with speech off")
	}
}

func TestALineWaitsForItsTurnToPlayOutAndIsNotSaidAgainOnContinuing(t *testing.T) {
	p := newPlayer(t, t.TempDir())
	p.Prefs.Animation = settings.Normal
	p.playAgainst("apprentice")
	_, greeting := p.speechBubble()
	for turn := 1; turn == 1 || !p.isSpokenTo(); turn++ {
		p.playTurn("w-")
		p.waitUntil("the turn to play out", func() bool {
			if _, words := p.speechBubble(); p.Board().IsAnimating() && words != "" && words != greeting {
				t.Fatalf("%q is said while turn %d plays", words, turn)
			}
			p.clockOffset += 100 * time.Millisecond
			return p.view().Now().Turn > turn && !p.Board().IsAnimating()
		})
		p.step()
	}
	p.click("Menu", "Back to the menu")
	p.waitForText("Continue")
	p.press(input.Enter)
	p.waitForQuestion()
	if _, words := p.speechBubble(); words != "" {
		t.Errorf("%q is said on continuing", words)
	}
}

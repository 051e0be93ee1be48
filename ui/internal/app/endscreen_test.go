package app_test

import (
	"regexp"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/testutil/fixture"
	"spellcast/netclient"
	"spellcast/ui/internal/input"
)

func TestTheEndScreenNamesTheKillingBlowAndTheDamageFromBeforeJoining(t *testing.T) {
	p := newPlayerAt(t, fixture.Duel(fixture.Sequence(strings.Repeat("D- F- F- D- D- ", 2)+"-D -F -F -D"), "K- K-"))
	p.typeText("-d")
	p.press(input.Enter)
	p.waitForText("Victory")
	for _, p.bounds = range windowSizes {
		p.step()
		p.expect("You beat Red in 15 turns", "The killing blow", "Your Lightning Bolt killed Red.")
		p.expect("turn 15, right hand", "You dealt 15", "Lightning Bolt, 3 times", "Red dealt", "!Spellbook")
		p.checkFit(false)
	}
	p.click("See the board")
	p.expect("Spellbook", "!The killing blow")
	p.press(input.Enter)
	p.expect("The killing blow")
}

func TestTheEndScreenAdmitsWhatAHackfestServerLeavesOut(t *testing.T) {
	position := fixture.Duel(fixture.Sequence(strings.Repeat("D- F- F- D- D- ", 2)+"-D -F -F -D"), "")
	p := newPlayerWithoutAnimation(t, t.TempDir())
	p.Join(position.Serve(t), netclient.Options{Name: "Blue", Hackfest: true})
	p.waitForQuestion()
	p.playTurn("-d")
	p.expect("Victory", "The server does not say how.", "This server does not report all damage", "!The killing blow")
	p.bounds = windowSizes[0]
	p.step()
	p.checkFit(false)
}

func TestTheEndScreenFitsACrowd(t *testing.T) {
	p := newPlayerAt(t, fixture.Crowd(fixture.LongNames, 20, 37))
	for _, winners := range [][]duel.ID{{1}, {2, 3, 4, 5, 6, 7, 8}, {}} {
		p.Board().Apply(netclient.Happened{Event: duel.Ended{Winners: winners}}, p.GUI.Now)
		p.Refresh()
		for _, p.bounds = range windowSizes {
			p.step()
			p.expect("Damage by source", "Rematch")
			p.checkFit(true)
		}
	}
}

func TestALongNameDoesNotCutOffTheCountOfSpells(t *testing.T) {
	p := newPlayerAt(t, fixture.Crowd(fixture.LongNames[:2], 0, 3))
	p.Board().Apply(netclient.Happened{Event: duel.Ended{Winners: []duel.ID{1}}}, p.GUI.Now)
	p.Refresh()
	wholeCount := regexp.MustCompile(`[Cc]ast \d+ spells?`)
	for _, p.bounds = range windowSizes {
		p.step()
		if text := p.screenText(); len(wholeCount.FindAllString(text, -1)) != 2 {
			t.Errorf("at %v the screen says %s", p.bounds, text)
		}
	}
}

func TestEveryPageOfTheSpellbookFits(t *testing.T) {
	menu, duelling := newPlayerWithoutAnimation(t, t.TempDir()), newPlayerAt(t, fixture.Duel("F- S-", ""))
	for _, p := range []*player{menu, duelling} {
		p.typeText("b")
		for _, p.bounds = range windowSizes {
			p.press(input.Home)
			for range duel.Stab {
				p.checkFit(false)
				p.press(input.Down)
			}
		}
	}
}

package main_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"spellcast/internal/game/rulesets"
	"spellcast/internal/solo/puzzle"
	"spellcast/internal/solo/puzzle/prover"
	"spellcast/internal/testutil/chromium"
)

func TestACampaignDuelOnAStaticHostOutlastsReloadsAndIsExported(t *testing.T) {
	site := staticSite(t)
	p := startWithSettings(t, site, quietSettings())
	p.Navigate(site)
	p.TapText("Campaign")
	p.TapText("Duel")
	typeTurn(p, "sw")
	p.WaitForText("Turn 2 · Choose your gestures")
	p.Type("p")

	p.Reload()
	p.WaitForText("Turn 2 · Choose your gestures")
	p.Type("p" + kb.Enter) // This is a surrender only if the first palm is still planned.
	p.TapText("Surrender")
	p.WaitForText("Stars: 0 of 3")
	p.WaitUntil("the profile", func() bool { return strings.Contains(readStoredFile(p, "profile.json"), "losses") })

	p.Reload() // The duel must not be counted again.
	p.TapText("Main menu")
	p.WaitForText("rated 740")

	runScript(p, `var downloaded;
		HTMLAnchorElement.prototype.click = function () { downloaded.name = this.download; };
		URL.createObjectURL = (blob) => { downloaded = blob; return "blob:"; }; 0`)
	p.TapText("Past duels")
	p.WaitForText("Campaign, stop 1")
	p.Type(kb.Enter)
	p.WaitForText("Play from here")
	p.TapText("Menu")
	p.TapText("Export as a script")
	p.WaitForText("goes to your downloads")
	name, script := chromium.Eval[string](p, "downloaded.name"), chromium.Eval[string](p, "downloaded.text()")
	if !strings.HasSuffix(name, ".duel") || !strings.Contains(script, "Apprentice") {
		t.Errorf("the download is %s:\n%s", name, script)
	}
	if profile := readStoredFile(p, "profile.json"); !strings.Contains(profile, `"losses": 1`) {
		t.Errorf("the profile does not count one loss:\n%s", profile)
	}
}

func TestAPuzzleOnAStaticHostIsJudgedAndStaysSolved(t *testing.T) {
	isPlainWin := func(p *puzzle.Puzzle) bool { return p.Goal == puzzle.Goal{Turns: 1} && p.Theme == puzzle.DirectHits }
	chosen := puzzle.All()[slices.IndexFunc(puzzle.All(), isPlainWin)]
	position, err := chosen.Position()
	if err != nil {
		t.Fatal(err)
	}
	proof, err := position.Prove(t.Context(), prover.New(rulesets.Classic))
	if err != nil {
		t.Fatal(err)
	}
	winning := proof.Working[len(proof.Working)-1]

	site := staticSite(t)
	p := startWithSettings(t, site, quietSettings())
	p.Navigate(site)
	for _, label := range []string{"Puzzles", "Direct hits", "Next unsolved"} {
		p.TapText(label)
	}
	typeTurn(p, strings.ToLower(winning.Left.String()+winning.Right.String()))
	p.WaitUntil("the verdict", func() bool {
		if p.Shows("Your choice") {
			p.Type(kb.Enter)
		}
		return p.Shows("Solved!")
	})
	p.WaitUntil("the profile", func() bool { return strings.Contains(readStoredFile(p, "profile.json"), chosen.ID) })

	p.Reload() // The puzzle begins again.
	p.WaitForText("Choose your gestures")
	p.TapText("Menu")
	p.TapText("All puzzles")
	p.TapText("Direct hits")
	p.WaitForText("1 of ")
}

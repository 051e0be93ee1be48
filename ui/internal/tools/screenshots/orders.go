package main

// This file holds the scenarios of the plan bar under the Warlocks rules.

import (
	"spellcast/duel"
	"spellcast/internal/testutil/fixture"
	"spellcast/ui/internal/widget"
)

const warlocksRules duel.Rules = "warlocks,parafc,maladroit"

// pictureCharmingNewMonster pictures Charm Monster being aimed at the ogre that an enemy is about to summon.
func pictureCharmingNewMonster(r *run, size windowSize) {
	position := fixture.DuelBy(r, warlocksRules, "P- SS DF", "-P -S -F -W")
	c := launch(r, size, "charm", noAnimation, "join", position.Serve(r)).keys("d w").take("unaimed")
	c.keys(tabs(3) + "Return Up").take("subjects").keys("Return").take("aimed")
}

// pictureManyOrders pictures a turn with two spells, two monsters, a charmed enemy and a Delayed Effect.
func pictureManyOrders(r *run, size windowSize) {
	position := fixture.DuelBy(r, warlocksRules, "DS WF SW S- SP PS SD FF", "S- F- W- -- -- -P -S -F")
	c := launch(r, size, "orders", noAnimation, "join", position.Serve(r)).keys("w w").take("bar")
	if layout := size.layout(2); layout.IsPortrait {
		row := layout.Pad.CutBottom(widget.TouchTarget)
		if size.height > widget.MinPortraitHeight {
			row = layout.Arena.CutBottom(widget.TouchTarget)
		}
		c.pointAt(row.Centre()).Do("click 1")
		c.pointAway().take("charm").keys("s").pointAt(row.CutRight(60).Centre()).Do("click 1")
		c.pointAway().take("more").keys("Down Return").take("submenu")
		return
	}
	bar := size.layout(2).PlanBar
	c.pointAt(bar.Centre().Add(40, bar.H/6)).Do("click 1")
	c.pointAway().take("charm").keys("s")
	c.pointAt(bar.Centre().Add(bar.W/2-min(250, bar.H*3.6), bar.H/6)).Do("click 1")
	c.pointAway().take("more").keys("Down Return").take("submenu")
}

// pictureBoundWizard pictures a wizard who does not know which of his hands is paralysed, and who risks a surrender.
func pictureBoundWizard(r *run, size windowSize) {
	position := fixture.DuelBy(r, warlocksRules, "-- -S FW", "F- F- F-")
	c := launch(r, size, "bound", noAnimation, "join", position.Serve(r)).take("notice")
	c.keys("Tab Return").take("selector").keys("p")
	c.keys("Tab Return d").take("warning").keys("Return").take("confirm")
}

package main

// This file holds the scenarios of how the board and the spellbook show a rule set.

import (
	"os"
	"path/filepath"

	"spellcast/duel"
	"spellcast/internal/testutil/fixture"
	"spellcast/ui/internal/scene"
)

// pictureWarlocksSpellbook pictures the title screen's spellbook with the Warlocks rules chosen.
func pictureWarlocksSpellbook(r *run, size windowSize) {
	c := launch(r, size, "book", noAnimation+"\nwelcome = false").keys("b").take("classic")
	c.keys("shift+Tab Return")
	if size.isPortrait() { // There the button opens a menu of the rules.
		c.take("rules").keys("Down Return")
	}
	c.keys("Down Down").take("blindness").keys("t i m e").take("time-stop")
}

// pictureHouseRules pictures a duel with many hit points and banned spells, its header's tooltip and its spellbook.
func pictureHouseRules(r *run, size windowSize) {
	const rules duel.Rules = "warlocks,parafc,maladroit,hp=50,ban=finger-of-death+amnesia+haste"
	position := fixture.DuelBy(r, rules, "DD FF WW -F -D", "DS FF WW -- -- -- --")
	c := launch(r, size, "house", noAnimation, "join", position.Serve(r))
	header := size.layout(2).Header
	c.pointAt(scene.Point{X: header.X + 175, Y: header.Centre().Y}).take("header")
	c.pointAway().keys("b").take("spellbook").keys("End").take("banned")
}

// pictureUnseenKiller pictures the end of a duel that an invisible wizard wins.
func pictureUnseenKiller(r *run, size windowSize) {
	position := fixture.DuelBy(r, "warlocks,hp=2", "-- -- -- -- -- --", "P- P- WW SS D- S- D-")
	c := launch(r, size, "unseen", noAnimation, "join", position.Serve(r)).take("duel")
	c.keys("minus minus Return sleep 0.5").take("end")
}

// hasteDuel is a script that stops in a haste turn, with a giant at 5 hit points, a banked spell and a shield that
// is carried over.
const hasteDuel = `wizards Ann Bob
rules warlocks
-- | DW
-- | WF
-- | SP R@nobody
-- | SS
-- | SF
P- | PW Bob.R@nobody
W- | SD
P- | DF bank=L
W- | -W R@m1
W- | F-
CC | F-
F- | .
-P | F-
-- | .
`

// pictureHasteTurn pictures the replay of hasteDuel just before its last set of gestures, and the giant's tooltip.
func pictureHasteTurn(r *run, size windowSize) {
	path := filepath.Join(r.TempDir(), "haste.duel")
	if err := os.WriteFile(path, []byte(hasteDuel), 0o600); err != nil {
		r.Fatal(err)
	}
	c := launch(r, size, "haste", noAnimation, "replay", path).keys("End Left").take("duel")
	arena := size.layout(2).Arena
	giant := arena.Centre().Add(arena.W/6, 0)
	if size.isPortrait() {
		giant = scene.Point{X: size.width / 2, Y: size.height / 2}
	}
	c.pointAt(giant).take("giant")
}

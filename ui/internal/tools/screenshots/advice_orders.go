package main

// This file holds the scenarios of hints and reviews under the Warlocks rules.

import "spellcast/internal/testutil/fixture"

// orderedDuel is a script in which Ann charms an ogre as it appears, and never gives it another victim.
const orderedDuel = `wizards Ann Bob
rules warlocks parafc maladroit hp=9
P- | -P
S- | -S
D- | PF
DF L@Bob.R | WW
-F | P-
-F R@Bob | W-
-- Bob.hand=R | W-
`

// pictureHintWithOrders pictures a hint for a wizard with a monster, whose paralysed enemy is about to summon.
func pictureHintWithOrders(r *run, size windowSize) {
	position := fixture.DuelBy(r, warlocksRules, "S- F- W- PF SF DF", "-- -- -- -P -S -F")
	position.Hints = true
	launch(r, size, "ordered", noAnimation, "join", position.Serve(r)).keys("h sleep 3").take("hint")
}

package main

import (
	"spellcast/duel"
	"spellcast/internal/testutil/fixture"
	"spellcast/internal/testutil/process"
	"spellcast/netclient"
)

// pictureRulesChoice chooses a rule set in the set-up dialog, and then pictures it in the dialog for hosting.
func pictureRulesChoice(r *run, size windowSize) {
	c := launch(r, size, "rules", noIdleMotion+"\nwelcome = false")
	c.keys(onTitle("Quick duel")).take("set-up-classic").keys(tabs(4) + "Return").take("classic")
	c.keys("Tab Tab space" + tabs(4) + "space")
	c.keys(tabs(6) + "Down space Right space Right Down space").take("warlocks")
	c.keys("Return").take("set-up-warlocks")
	c.keys("Escape" + onTitle("Host")).take("host")
}

// pictureRulesInLobby pictures tables of several rule sets in a lobby, and the wait at the fullest of them.
func pictureRulesInLobby(r *run, size windowSize) {
	addr, _ := process.Serve(r)
	for i, rules := range []duel.Rules{
		"", "hp=20,ban=haste", "warlocks,parafc,maladroit",
		"warlocks,parafc,maladroit,parafdf,hp=30,only=shield+missile",
	} {
		terms := &duel.Terms{Seats: make([]duel.Place, 2+2*i), Rules: rules}
		client, err := netclient.Dial(r.Context(), addr, netclient.Options{Name: fixture.LongNames[i], Make: terms})
		if err != nil {
			r.Fatal(err)
		}
		r.Cleanup(client.Close)
		<-client.Updates()
	}
	c := launch(r, size, "rules-lobby", noIdleMotion+"\nwelcome = false").keys(onTitle("Join"))
	c.Do("type " + addr)
	c.keys(tabs(5) + "Return sleep 1").take("tables").keys("Return").take("new-table")
	c.keys("Escape Tab Return sleep 1").take("waiting")
}

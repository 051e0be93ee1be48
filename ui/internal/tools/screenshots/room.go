package main

import (
	"spellcast/duel"
	"spellcast/internal/net/server"
	"spellcast/internal/testutil/fixture"
	"spellcast/internal/testutil/process"
	"spellcast/netclient"
)

// pictureRoom pictures a hosted table of two, whose host waits with a spectator.
func pictureRoom(r *run, size windowSize) {
	c, addr := hostTable(r, size, "room-2", "Ann", "2")
	c.take("alone")
	joinTable(r, addr, netclient.Options{Name: "Cy", Watch: true}).Say("Who are you playing?")
	c.keys("t").Do("type Bob")
	c.keys("Return").take("watched")
	bob := joinTable(r, addr, netclient.Options{Name: "Bob"})
	bob.Resign()
	c.Do("sleep 3")
	c.takePages("score")
	c.keys("shift+Tab Return sleep 1").take("people").keys("Escape")
	bob.Close()
	c.keys("Tab Return sleep 1").take("rematch")
}

// pictureCrowdedRoom pictures a hosted table of eight, with long names and a full chat.
func pictureCrowdedRoom(r *run, size windowSize) {
	c, addr := hostTable(r, size, "room-8", fixture.LongNames[0], "8")
	for i, name := range fixture.LongNames[1:duel.MaxWizards] {
		guest := joinTable(r, addr, netclient.Options{Name: name, Watch: i >= 5})
		guest.Say("I have been practising my Finger of Death all week.")
	}
	c.Do("sleep 3")
	c.take("full")
}

// hostTable hosts a table with that many seats, and returns its window and its address. The table listens only on the
// loopback, but claims a public URL so that its link has a QR code.
func hostTable(r *run, size windowSize, prefix, name, seats string) (*camera, string) {
	home := r.TempDir()
	c := launchIn(r, home, size, prefix, noAnimation, "host", "--name", name, "--seats", seats,
		"--listen", "127.0.0.1:0", "--web", "127.0.0.1:0", "--web-url", "https://duel.example.org/")
	store := server.TableStore(home)
	var state server.TableState
	process.Eventually(r, "the table to be saved", func() bool {
		for _, table := range store.Names() {
			state, _ = store.Read(table)
		}
		return state.Address != ""
	})
	return c, state.Address
}

// joinTable joins a server's only table, and waits until the client has been admitted.
func joinTable(r *run, addr string, options netclient.Options) *netclient.Client {
	options.Stay = true
	client, err := netclient.Dial(r.Context(), addr, options)
	if err != nil {
		r.Fatal(err)
	}
	r.Cleanup(client.Close)
	<-client.Updates()
	return client
}

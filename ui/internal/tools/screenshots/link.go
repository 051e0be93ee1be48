package main

import "spellcast/internal/testutil/process"

// pictureLink pictures a table's link, in the waiting screen and enlarged. Only the link names a machine on a network:
// the server listens on the loopback.
func pictureLink(r *run, size windowSize) {
	addr, _ := process.Serve(r, "--seats", "3", "--web", ":0", "--web-url", "http://192.168.1.20:2006/")
	c := launch(r, size, "link", noAnimation+"\n"+noIdleMotion, "join", addr, "--name", "Ann").take("waiting")
	c.keys("Tab Return").take("large")
}

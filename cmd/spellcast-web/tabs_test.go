package main_test

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"spellcast/duel"
	"spellcast/internal/net/netaddr"
	"spellcast/internal/sys/webdir"
	"spellcast/internal/testutil/chromium"
	"spellcast/internal/testutil/process"
	"spellcast/netclient"
)

// An idleHost has the first seat of a table of three on a real server, and gives the usual answer to every question.
type idleHost struct {
	*netclient.Client
	link string
	view duel.View
}

func newIdleHost(t *testing.T) *idleHost {
	t.Helper()
	t.Setenv(webdir.EnvVar, chromium.Build(t))
	addr, _ := process.Serve(t, "--web", ":0")
	options := netclient.Options{Name: "Host", Make: &duel.Terms{Seats: make([]duel.Place, 3)}}
	client, err := netclient.Dial(t.Context(), addr, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(client.Close)
	seated, _ := (<-client.Updates()).(netclient.Seated)
	return &idleHost{Client: client, link: seated.Link}
}

// gesturesInTurn plays until a turn has ended, and returns the gestures of the other two wizards in it, as in "SW FD".
func (h *idleHost) gesturesInTurn(p *chromium.Page, turn int) string {
	p.WaitUntil("the end of the turn", func() bool {
		for len(h.Updates()) > 0 {
			switch u := (<-h.Updates()).(type) {
			case netclient.Happened:
				_ = h.view.Apply(u.Event)
			case netclient.Asked:
				h.Answer(u.Question.ID, u.Question.Usual)
			}
		}
		return len(h.view.Turns) > turn
	})
	var pairs []string
	for _, wizard := range h.view.Wizards()[1:] {
		gestures := wizard.Moves[turn-1].Gestures
		pairs = append(pairs, gestures.Left.String()+gestures.Right.String())
	}
	return strings.Join(pairs, " ")
}

// setHidden hides a tab, or shows it again. In a headless Chromium, each tab has a window of its own.
func setHidden(t *testing.T, p *chromium.Page, isHidden bool) {
	t.Helper()
	window, err := chromedp.Call(p.Context(), browser.GetWindowForTarget, browser.GetWindowForTargetParams{})
	if err != nil {
		t.Fatal(err)
	}
	bounds := &browser.Bounds{WindowState: browser.WindowStateNormal}
	if isHidden {
		bounds.WindowState = browser.WindowStateMinimized
	}
	callBrowser(t, p, browser.SetWindowBounds, browser.SetWindowBoundsParams{WindowID: window.WindowID, Bounds: bounds})
	p.WaitUntil("the tab's visibility", func() bool { return chromium.Eval[bool](p, "document.hidden") == isHidden })
}

func takeSeatAs(p *chromium.Page, name string) {
	p.WaitForText("Take a seat")
	runScript(p, `document.querySelector("input").select()`)
	p.Type(name + kb.Enter)
	p.WaitUntil("the link to leave the address bar", func() bool { return chromium.Eval[bool](p, "!location.hash") })
}

func TestTwoTabsKeepTheirOwnSeatsAndAnswersThroughReloadsAndSleep(t *testing.T) {
	host := newIdleHost(t)
	link := chromium.Insecure(host.link)
	site := netaddr.WithoutSecrets(link)
	ann := startWithSettings(t, site, quietSettings())
	ann.Navigate(link)
	takeSeatAs(ann, "Ann")
	runScript(ann, `var copied;
		addEventListener("copy", (event) => copied = event.clipboardData.getData("text/plain"))`)
	ann.TapText("Copy link")
	ann.WaitForText("Copied")
	if copied := chromium.Eval[string](ann, "copied"); !strings.Contains(copied, "/#table=") {
		t.Errorf("the clipboard is given %q", copied)
	}
	setHidden(t, ann, true)
	bob := ann.NewTab()
	bob.BeforeLoad(`var socket;
		WebSocket = class extends WebSocket { constructor(...args) { super(...args); socket = this; } };`)
	bob.Navigate(site)
	bob.WaitForText("Quick duel")
	if bob.Shows("Continue") {
		t.Error("a second tab offers the seat that the first has")
	}
	runScript(bob, "location = `"+link+"`") // Only the fragment changes.
	bob.WaitForText("Another tab has a seat")
	takeSeatAs(bob, "Bob")
	typeTurn(bob, "fd")

	// Ann's answer never leaves her page, which is then reloaded.
	setHidden(t, bob, true)
	setHidden(t, ann, false)
	ann.WaitForText("Choose your gestures")
	runScript(ann, "WebSocket.prototype.send = () => {}; 0")
	typeTurn(ann, "sw")
	ann.Reload()
	if gestures := host.gesturesInTurn(ann, 1); gestures != "SW FD" {
		t.Errorf("the gestures of turn 1 are %s", gestures)
	}
	ann.WaitForText("Ann (you)")

	// Bob's tab has been hidden. It now sleeps and loses its connection, while Ann moves.
	bob.ExpectError("Page entered Back-Forward Cache") // Chromium may say so of a frozen page's WebSocket.
	// The game may send a ping before it hears that the test has closed its socket.
	bob.ExpectError("WebSocket is already in CLOSING or CLOSED state")
	runScript(bob, `document.addEventListener("freeze", () => socket.close())`)
	setLifecycle(t, bob, page.SetWebLifecycleStateStateFrozen)
	typeTurn(ann, "ww")
	ann.WaitForText("Away")
	setLifecycle(t, bob, page.SetWebLifecycleStateStateActive)
	setHidden(t, ann, true)
	setHidden(t, bob, false)
	bob.WaitForText("Turn 2")
	typeTurn(bob, "ds")
	if gestures := host.gesturesInTurn(bob, 2); gestures != "WW DS" {
		t.Errorf("the gestures of turn 2 are %s", gestures)
	}
}

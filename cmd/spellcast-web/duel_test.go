package main_test

import (
	"bufio"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/net/netaddr"
	"spellcast/internal/settings"
	"spellcast/internal/sys/webdir"
	"spellcast/internal/testutil/chromium"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/process"
	"spellcast/internal/testutil/xvfb"
	"spellcast/netclient"
)

// winningLine kills a wizard who never defends himself, in its last turn: with a goblin, a Missile, a stab, a
// Lightning Bolt and Quick Lightning.
var winningLine = strings.Fields("SD FF WF KD WD DS DD CC")

// browserSeat is the wizard that the browser plays in these tests.
const browserSeat duel.ID = 2

// A witness is a client at the browser's table, and so knows what the browser really sent.
type witness struct {
	*netclient.Client
	t    *testing.T
	view duel.View
	link string
	// question is the question that the witness has not yet answered, if it has a seat.
	question *duel.Question
}

func dialWitness(t *testing.T, addr string, options netclient.Options) *witness {
	t.Helper()
	client, err := netclient.Dial(t.Context(), addr, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(client.Close)
	seated, _ := (<-client.Updates()).(netclient.Seated)
	return &witness{Client: client, t: t, link: seated.Link}
}

// seatRival starts a server that serves the browser build, and takes the first seat of a table for two.
func seatRival(t *testing.T) *witness {
	t.Helper()
	t.Setenv(webdir.EnvVar, chromium.Build(t))
	addr, _ := process.Serve(t, "--web", "127.0.0.1:0")
	return dialWitness(t, addr, netclient.Options{Name: "Rival", Make: &duel.Terms{Seats: make([]duel.Place, 2)}})
}

// catchUp takes in the updates that have arrived, up to the end of the duel.
func (w *witness) catchUp() {
	w.t.Helper()
	for !w.view.Over {
		select {
		case update := <-w.Updates():
			switch u := update.(type) {
			case nil:
				w.t.Fatalf("the witness has lost its table: %v", w.Err())
			case netclient.Asked:
				w.question = &u.Question
			case netclient.Happened:
				if err := w.view.Apply(u.Event); err != nil {
					w.t.Fatal(err)
				}
			}
		default:
			return
		}
	}
}

// pass gives the usual answer to the open question, if there is one.
func (w *witness) pass() {
	if w.question != nil {
		w.Answer(w.question.ID, w.question.Usual)
		w.question = nil
	}
}

// finishTurn repeats the opponent's move until a turn has ended, and checks the gestures that the browser made in it.
func (w *witness) finishTurn(page *chromium.Page, turn int, letters string, moveOpponent func()) {
	w.t.Helper()
	page.WaitUntil(fmt.Sprint("the end of turn ", turn), func() bool {
		w.catchUp()
		if w.view.Over || w.view.Now().Turn > turn {
			return true
		}
		moveOpponent()
		return false
	})
	if got := w.view.Being(browserSeat).Moves[turn-1].Gestures; got != dueltest.Gestures(letters) {
		w.t.Fatalf("in turn %d the browser sent %v, not %s", turn, got, letters)
	}
}

// checkVictory checks that the browser's wizard has won under the name that was typed, and that the page says so.
func (w *witness) checkVictory(page *chromium.Page, name string) {
	w.t.Helper()
	if !slices.Equal(w.view.Winners, []duel.ID{browserSeat}) || w.view.Being(browserSeat).Name != name {
		w.t.Fatalf("the winners are %v, and the browser is %+v", w.view.Winners, w.view.Being(browserSeat))
	}
	page.WaitForText("Rematch")
}

// acceptInvitation replaces the suggested name on the screen that a link opens, and takes a seat.
func acceptInvitation(page *chromium.Page, name string) {
	page.WaitForText("Take a seat")
	page.Tap(page.FindControl("name", 0))
	page.WaitUntil("the name's input element to have the keyboard", func() bool {
		return chromium.Eval[string](page, "document.activeElement.tagName") == "INPUT"
	})
	chromium.Eval[[]byte](page, "document.activeElement.select()")
	page.Type(name)
	page.TapText("Take a seat")
}

// waitForQuestion waits until the page shows a turn, and asks for its gestures.
func waitForQuestion(page *chromium.Page, turn int) {
	page.WaitForText(fmt.Sprint("Turn ", turn))
	page.FindControl("slot left", chromium.AnyNumber)
}

func tapTile(page *chromium.Page, hand duel.Hand, gesture duel.Gesture) {
	page.Tap(page.FindControl(fmt.Sprintf("pick %s %s", hand, gesture), chromium.AnyNumber))
}

// dragFromSlot presses a hand's slot, drags to a gesture in the selector that opens, and releases there.
func dragFromSlot(page *chromium.Page, hand duel.Hand, gesture duel.Gesture) {
	page.PointerDown(page.FindControl("slot "+hand.String(), chromium.AnyNumber))
	row := page.FindText(narrate.GestureName(gesture))
	page.PointerMove(row)
	page.PointerUp(row)
}

// endTurn taps the main button, and taps it again if that only asks the player to accept a risk.
func endTurn(page *chromium.Page) {
	page.Tap(page.FindControl("commit", chromium.AnyNumber))
	if page.Shows("Risk it") {
		page.TapText("Risk it")
	}
}

// hostOnDesktop runs "spellcast host --web" in a real window, and returns its display and the link that it prints.
func hostOnDesktop(t *testing.T) (desktop *xvfb.Display, link string) {
	t.Helper()
	t.Setenv(webdir.EnvVar, chromium.Build(t))
	home := t.TempDir()
	writeQuietSettings(t, home)
	t.Cleanup(func() { killHostedServers(t) })
	cmd := process.CommandIn(t, home, "host", "--web", "127.0.0.1:0", "--name", "Ann")
	out, err := cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	desktop = xvfb.Open(t, 1000, 600)
	desktop.Launch(cmd, 900, 480)
	return desktop, readAfter(t, out, "link ")
}

// killHostedServers ends the servers that this package's build of the game has started. A server outlives its window,
// and would write to its home while the test is removing that.
func killHostedServers(t *testing.T) {
	t.Helper()
	process.Eventually(t, "the table's server to end", func() bool {
		ids := process.WithArguments(process.Binary(t), "serve", "--hosted")
		for _, id := range ids {
			if server, err := os.FindProcess(id); err == nil {
				_ = server.Kill() // It may have ended by itself.
			}
		}
		return len(ids) == 0
	})
}

// stabOnDesktop waits until the window of hostOnDesktop asks for gestures, types a stab, and waits until the window has
// sent it. The opponent must not have moved yet, since the window would then ask again at once.
func stabOnDesktop(t *testing.T, desktop *xvfb.Display) {
	t.Helper()
	isAsking := func() bool {
		ring := desktop.Pixel(image.Pt(579, 308)) // The ring round the left hand's slot is then golden.
		return ring.R > 200 && ring.B < 140
	}
	process.Eventually(t, "the desktop to ask for gestures", isAsking)
	desktop.Do("key k minus Return")
	process.Eventually(t, "the desktop to send its gestures", func() bool { return !isAsking() })
}

func writeQuietSettings(t *testing.T, home string) {
	t.Helper()
	text, err := settings.Marshal(quietSettings())
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(home, "settings.toml"), text, 0o600); err != nil {
		t.Fatal(err)
	}
}

// readAfter returns the rest of the first line of a program's output that begins with a prefix.
func readAfter(tb testing.TB, out io.Reader, prefix string) string {
	tb.Helper()
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if rest, found := strings.CutPrefix(lines.Text(), prefix); found {
			return rest
		}
	}
	tb.Fatalf("no line begins with %q", prefix)
	return ""
}

func TestAWholeDuelBetweenABrowserAndTheDesktop(t *testing.T) {
	desktop, link := hostOnDesktop(t)
	spectator := dialWitness(t, link, netclient.Options{Name: "Witness", Watch: true})
	link = chromium.Insecure(link)
	page := startWithSettings(t, netaddr.WithoutSecrets(link), quietSettings())
	page.Navigate(link)
	acceptInvitation(page, "Bob")

	for i, letters := range winningLine {
		waitForQuestion(page, i+1)
		stabOnDesktop(t, desktop)
		page.Type(strings.ToLower(letters))
		endTurn(page)
		spectator.finishTurn(page, i+1, letters, func() {})
	}
	spectator.checkVictory(page, "Bob")
	for i, move := range spectator.view.Being(1).Moves {
		if move.Gestures != dueltest.Gestures("K-") {
			t.Errorf("in turn %d the desktop sent %v", i+1, move.Gestures)
		}
	}
}

// This is a friend's first visit, so the settings are the defaults, and the link is plain http as on a local network.
func TestAWholeDuelByTouchOnAPhone(t *testing.T) {
	rival := seatRival(t)
	page := chromium.Open(t, chromium.Insecure(rival.link), chromium.Phone)
	acceptInvitation(page, "Bob")
	for i, letters := range winningLine {
		waitForQuestion(page, i+1)
		pick := tapTile
		if i%2 == 0 {
			pick = dragFromSlot
		}
		gestures := dueltest.Gestures(letters)
		pick(page, duel.Left, gestures.Left)
		if gestures.Left != duel.Clap { // Picking a clap sets both hands.
			pick(page, duel.Right, gestures.Right)
		}
		endTurn(page)
		rival.finishTurn(page, i+1, letters, rival.pass)
	}
	rival.checkVictory(page, "Bob")
}

func TestAReloadInMidTurnKeepsTheSeatThePlanAndTheAnswer(t *testing.T) {
	rival := seatRival(t)
	link := chromium.Insecure(rival.link)
	page := startWithSettings(t, netaddr.WithoutSecrets(link), quietSettings())
	page.Navigate(link)
	acceptInvitation(page, "Bob")

	// The first reload comes between the left hand's gesture and the right hand's.
	waitForQuestion(page, 1)
	dragFromSlot(page, duel.Left, duel.Snap)
	page.Reload()
	waitForQuestion(page, 1)
	dragFromSlot(page, duel.Right, duel.Wave)
	endTurn(page)
	rival.finishTurn(page, 1, "SW", rival.pass)

	// The second comes once the turn has been ended, while the rival is still thinking.
	waitForQuestion(page, 2)
	page.Type("dp" + kb.Enter)
	page.Reload()
	page.WaitForText("Turn 2")
	rival.finishTurn(page, 2, "DP", rival.pass)
	waitForQuestion(page, 3)
}

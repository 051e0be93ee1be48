package app_test

import (
	"context"
	"io"
	"net"
	"os"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/settings"
	"spellcast/netclient"
	"spellcast/ui/internal/app"
	"spellcast/ui/internal/backend"
	"spellcast/ui/internal/backend/desktop"
)

// A slowBackend is a real backend whose resumed duels give the window an update only when the test passes one on.
type slowBackend struct {
	backend.Backend
	conns chan slowConn
}

func (b slowBackend) Unfinished() []backend.UnfinishedDuel {
	duels := b.Backend.Unfinished()
	for i, d := range duels {
		duels[i] = slowDuel{UnfinishedDuel: d, conns: b.conns}
	}
	return duels
}

type slowDuel struct {
	backend.UnfinishedDuel
	conns chan slowConn
}

func (d slowDuel) Resume(ctx context.Context) (backend.TableConn, error) {
	inner, err := d.UnfinishedDuel.Resume(ctx)
	if err != nil {
		return nil, err
	}
	conn := slowConn{TableConn: inner, updates: make(chan netclient.Update, 1)}
	d.conns <- conn
	return conn, nil
}

type slowConn struct {
	backend.TableConn
	updates chan netclient.Update
}

func (c slowConn) Updates() <-chan netclient.Update { return c.updates }

// passUpdate gives the player's window the next update in a frame of its own, and returns that update.
func (c slowConn) passUpdate(p *player) netclient.Update {
	update := <-c.TableConn.Updates()
	c.updates <- update
	p.waitUntil("the update to be taken", func() bool { return len(c.updates) == 0 })
	return update
}

// continueSlowly opens a window in that home directory, and presses Continue.
func continueSlowly(t *testing.T, home string) (*player, slowConn) {
	t.Helper()
	p := newPlayer(t, home)
	_ = p.Close()
	slow := slowBackend{Backend: desktop.New(p.machine), conns: make(chan slowConn, 1)}
	p.App = app.New(slow, app.Overrides{}, p.GUI.Measurer)
	p.Prefs.Animation = settings.Off
	p.waitForText("Continue")
	p.click("Continue")
	p.waitUntil("the connection", func() bool { return len(slow.conns) > 0 })
	return p, <-slow.conns
}

// newPlayerInThirdTurn returns a player who has played two turns against a bot.
func newPlayerInThirdTurn(t *testing.T, home string) *player {
	t.Helper()
	p := newPlayerWithoutAnimation(t, home)
	p.startQuickDuel()
	p.waitForQuestion()
	p.playTurn("sw")
	p.playTurn("ws")
	return p
}

func TestContinueShowsNoBoardUntilItHasCaughtUp(t *testing.T) {
	home := t.TempDir()
	_ = newPlayerInThirdTurn(t, home).Close()
	p, conn := continueSlowly(t, home)
	for {
		if _, hasCaughtUp := conn.passUpdate(p).(netclient.CaughtUp); hasCaughtUp {
			break
		}
		p.expect("Finding your seat", "!Joining a duel", "!Waiting for", "!Chronicle")
	}
	p.expect("Turn 3", "Chronicle", "!Finding your seat")
}

func TestCancellingInTheMiddleOfThePastKeepsTheDuel(t *testing.T) {
	home := t.TempDir()
	_ = newPlayerInThirdTurn(t, home).Close()
	p, conn := continueSlowly(t, home)
	for range 3 {
		conn.passUpdate(p)
	}
	p.click("Cancel")
	p.waitForText("turn 3")
}

func TestCancellingTheReturnToAFinishedDuelLeavesNothingToContinue(t *testing.T) {
	home := t.TempDir()
	p := newPlayerInThirdTurn(t, home)
	p.click("Menu", "Resign…", "Resign")
	p.waitUntil("the end", func() bool { return p.view().Over })
	reloaded := t.TempDir() // A page that is reloaded leaves its files as they are.
	if err := os.CopyFS(reloaded, os.DirFS(home)); err != nil {
		t.Fatal(err)
	}

	p, conn := continueSlowly(t, reloaded)
	conn.passUpdate(p)
	p.click("Cancel")
	_ = p.Close()
	if left := p.machine.Unfinished(); len(left) > 0 {
		t.Errorf("the menu would offer %+v", left)
	}
}

func TestPastChatIsNotPutUnderATurn(t *testing.T) {
	addr := startServerWith(t, duel.Terms{Seats: []duel.Place{{}, {Bot: "apprentice"}}})
	p := newPlayerWithoutAnimation(t, t.TempDir())
	p.Join(addr, netclient.Options{Name: "Ann"})
	p.waitForQuestion()
	p.say("good luck")
	p.waitForText("Ann: good luck")
	p.playTurn("sw")
	p.expect("!Earlier chat")

	watcher := newPlayerWithoutAnimation(t, t.TempDir())
	watcher.Join(addr, netclient.Options{Name: "Wat", Watch: true})
	watcher.waitForText("Earlier chat Ann: good luck")
	p.say("hello")
	watcher.waitForText("good luck Turn 2 Ann: hello")
}

func TestCancellingTheReturnToADuelThatEndedOnAServerLeavesNothingToContinue(t *testing.T) {
	p, rival := newPlayerWithRival(t, 0, false)
	_ = p.Close()
	rival.Resign()
	for update := range rival.Updates() {
		if _, hasEnded := update.(netclient.Recorded); hasEnded {
			break
		}
	}

	p, conn := continueSlowly(t, p.machine.Home)
	for update := range conn.TableConn.Updates() { // The client has the end, and the window has not.
		if _, hasCaughtUp := update.(netclient.CaughtUp); hasCaughtUp {
			break
		}
	}
	p.click("Cancel")
	_ = p.Close()
	if left := p.machine.Unfinished(); len(left) > 0 {
		t.Errorf("the menu would offer %+v", left)
	}
}

// startLateRelay returns an address that leads to a server, whose first reply on each connection comes late.
func startLateRelay(t *testing.T, addr string) string {
	t.Helper()
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = l.Close() })
	relay := func(client net.Conn) {
		defer func() { _ = client.Close() }()
		server, err := net.Dial("tcp", addr)
		if err != nil {
			return
		}
		go func() {
			_, _ = io.Copy(server, client)
			_ = server.Close()
		}()
		time.Sleep(200 * time.Millisecond)
		_, _ = io.Copy(client, server)
	}
	go func() {
		for client, err := l.Accept(); err == nil; client, err = l.Accept() {
			go relay(client)
		}
	}()
	return l.Addr().String()
}

func TestCancellingBeforeTheEndOfADuelHasArrivedLeavesNothingToContinue(t *testing.T) {
	addr := startServer(t, 0)
	ann, bob := newHost(t, addr, "Ann", 2), newGuest(t, startLateRelay(t, addr))
	ann.waitForTextOnAll("Choose your gestures", bob)
	_ = bob.Close()
	ann.click("Menu", "Resign…", "Resign")
	ann.waitForText("Wins: ")

	bob, _ = continueSlowly(t, bob.machine.Home)
	bob.click("Cancel")
	bob.expectNoTicket()
}

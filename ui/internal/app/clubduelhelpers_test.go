//go:build !race

package app_test

// This file holds the helpers that put a member's window before a real club.

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"

	"spellcast/internal/local"
	"spellcast/internal/settings"
	"spellcast/internal/testutil/clubtest"
	"spellcast/netclient"
	"spellcast/ui/internal/app"
	"spellcast/ui/internal/backend"
	"spellcast/ui/internal/backend/desktop"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
)

// A watchedBackend is a real backend that keeps its notifications, has no web browser, and can delay the answers in a
// club's duel.
type watchedBackend struct {
	backend.Backend

	// mu guards the fields below.
	mu            sync.Mutex
	notifications []string
	pages         []string
	isDelaying    bool
	delayed       []func()
}

func (b *watchedBackend) Notify(sentence string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.notifications = append(b.notifications, sentence)
}

func (b *watchedBackend) notified() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.notifications)
}

func (b *watchedBackend) OpenPage(url string) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.pages = append(b.pages, url)
	return errors.New("there is no web browser")
}

func (b *watchedBackend) openedPages() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.pages)
}

// delayAnswers holds the player's answers back, as a slow network would, until the function that it returns is called.
func (b *watchedBackend) delayAnswers() (deliver func()) {
	b.isDelaying = true
	return func() {
		b.isDelaying = false
		for _, send := range b.delayed {
			send()
		}
		b.delayed = nil
	}
}

func (b *watchedBackend) JoinClubDuel(ctx context.Context, table backend.ClubTable) (backend.TableConn, error) {
	conn, err := b.Backend.JoinClubDuel(ctx, table)
	if err != nil {
		return nil, err
	}
	return delayingConn{TableConn: conn, backend: b}, nil
}

type delayingConn struct {
	backend.TableConn
	backend *watchedBackend
}

func (c delayingConn) Reply(reply netclient.Reply) {
	if c.backend.isDelaying {
		c.backend.delayed = append(c.backend.delayed, func() { c.TableConn.Reply(reply) })
	} else {
		c.TableConn.Reply(reply)
	}
}

// A memberWindow is a player whose window remembers a member's sign-in.
type memberWindow struct {
	*player
	backend *watchedBackend
}

// openMemberWindow starts a window at the title screen, which signs in with the session of a member's connection.
func openMemberWindow(t *testing.T, m *clubtest.Member) *memberWindow {
	t.Helper()
	measurer, err := fontLibrary()
	if err != nil {
		t.Fatal(err)
	}
	machine := &local.Machine{Home: t.TempDir(), Seeds: local.NewSeeds(new(uint64(1)))}
	b := &watchedBackend{Backend: desktop.New(machine)}
	if err := b.RememberClub(backend.RememberedClub{URL: m.URL(), Member: m.Name, Session: m.Session()}); err != nil {
		t.Fatal(err)
	}
	p := &player{App: app.New(b, app.Overrides{}, measurer), t: t, machine: machine, bounds: usualWindow}
	t.Cleanup(func() { _ = p.Close() })
	p.Prefs.Animation = settings.Off
	p.step()
	return &memberWindow{player: p, backend: b}
}

var usualWindow = scene.Rect{W: 1280, H: 800}

// enterHall goes from the title screen to the hall, and waits for the member's account and for the hall's first update,
// which the club sends after it.
func (w *memberWindow) enterHall() {
	w.t.Helper()
	w.click("Online")
	w.waitForText("My duels")
	w.click("Watch")
	w.waitUntil("the hall's duels", func() bool { return w.shows("Nobody else is in a duel") || w.shows(" against ") })
}

// checkEverySize checks the fit of the screen in the smallest and the usual window, and on the smallest phone.
// The texts must be on show at each size.
func (p *player) checkEverySize(name string, texts ...string) {
	p.t.Helper()
	for _, p.bounds = range []scene.Rect{{W: 900, H: 480}, usualWindow} {
		p.step()
		p.checkFit(true)
		p.expect(texts...)
	}
	p.bounds = phoneSizes[1]
	p.GUI.SetTouch(true)
	p.step()
	p.checkPhoneFit(name, nil)
	if small := p.GUI.SmallTargets(); len(small) > 0 {
		p.t.Errorf("%s: these controls are too small for a finger: %v", name, small)
	}
	p.expect(texts...)
	p.GUI.SetTouch(false)
	p.bounds = usualWindow
	p.step()
}

// move types gestures and ends the turn, once they are asked for.
func (p *player) move(letters string) {
	p.t.Helper()
	p.waitUntil("a turn to plan", func() bool { return p.Board() != nil && p.Board().IsPlanning() })
	p.typeText(letters)
	p.press(input.Enter)
}

// waitForRival waits until the board shows a duel against the wizard with that name.
func (p *player) waitForRival(name string) {
	p.t.Helper()
	p.waitUntil("the duel against "+name, func() bool {
		return p.Board() != nil && p.view().Being(3-p.view().You).Name == name
	})
}

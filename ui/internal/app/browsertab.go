package app

import (
	"encoding/json"
	"reflect"

	"spellcast/ui/internal/backend"
	"spellcast/ui/internal/plan"
)

const noStorageNotice = "This browser does not let the page store anything. You can play, but your settings, your " +
	"progress and your seat in a duel are lost when the page is closed or reloaded."

// A browserTab does what only a window in a web page has to do: it follows the links in the address bar, and brings
// the player back to his table and his plan, or to his bookmark, after a reload.
type browserTab struct {
	*App
	// planToRestore is the plan from before the reload, until reloadedSession asks the player its first question.
	planToRestore   []byte
	reloadedSession *session
	// savedBookmark is the bookmark that the tab has stored. It is nil until the first tick.
	savedBookmark *backend.Bookmark
}

// newBrowserTab adapts an app, whose settings have been loaded, to a web page.
func newBrowserTab(a *App) *browserTab {
	t := &browserTab{App: a}
	a.title.Host = nil
	a.title.Quit = nil
	a.title.Join = t.openJoinDialog
	a.prefs.leaveFullscreen() // A page may fill the screen only in answer to a tap or a key.
	if !a.browser.CanStore() {
		a.nav.notifyAtStart("Nothing is saved", noStorageNotice)
	}
	return t
}

// openJoinDialog offers the server that sent the page. On a plain file host, it asks for a link.
func (t *browserTab) openJoinDialog() {
	t.tasks.start(func() callback {
		server := t.browser.Server()
		return func() {
			switch {
			case t.nav.hasDialog() || t.nav.page != nil || t.activity.session != nil: // The player has moved on.
			case server == "":
				t.connector.openJoinDialog()
			default:
				t.OpenLink(server)
			}
		}
	})
}

// followLink opens a link from the address bar. A phone opens a new tab each time that a link is tapped, so the player
// may not know that he has a seat there already.
func (t *browserTab) followLink(link string) {
	t.OpenLink(link)
	t.tasks.start(func() callback {
		isSeated := t.browser.IsSeatedAt(link)
		return func() {
			if isSeated && t.activity.session == nil {
				t.nav.showToast("Another tab has a seat at this table. If that seat is yours, go back to that tab.")
			}
		}
	})
}

// start opens the link in the address bar, or else returns to where the player was before a reload. It reports false if
// there is nowhere to go but the menu.
func (t *browserTab) start() bool {
	if link := t.browser.TakeLink(); link != "" {
		t.followLink(link)
		return true
	}
	place := t.browser.PlaceBeforeReload()
	switch {
	case place.Duel != nil:
		t.connector.resume(place.Duel)
		t.planToRestore = place.Plan
		t.reloadedSession = t.activity.session
		t.restoreCoach(place.Bookmark)
	case place.Club != nil:
		t.clubDuels.open(*place.Club)
		t.planToRestore = place.Plan
		t.reloadedSession = t.activity.session
	case place.Address != "":
		t.connector.joinServer(place.Address, place.Options)
	default:
		return t.openBookmark(place.Bookmark)
	}
	t.activity.session.room.Muted = place.Muted
	return true
}

// update opens any new link, saves the bookmark, and restores or saves the player's plan. It runs at the end of each
// tick.
func (t *browserTab) update(hadInput bool) {
	if link := t.browser.TakeLink(); link != "" {
		t.followLink(link)
	}
	if bookmark := t.currentBookmark(); !reflect.DeepEqual(&bookmark, t.savedBookmark) {
		t.browser.SaveBookmark(bookmark)
		t.savedBookmark = &bookmark
	}
	s := t.activity.session
	switch {
	case s == nil || !s.board.IsAsked():
	case s == t.reloadedSession:
		t.reloadedSession = nil
		var snapshot plan.Snapshot
		if json.Unmarshal(t.planToRestore, &snapshot) == nil {
			s.board.RestorePlan(snapshot)
			t.Refresh()
		}
	case hadInput:
		if data, err := json.Marshal(s.board.PlanSnapshot()); err == nil {
			t.browser.SavePlan(data)
		}
	}
}

package browser

import (
	"reflect"
	"testing"

	"spellcast/duel"
	"spellcast/netclient"
	"spellcast/ui/internal/backend"
)

// A scriptedConn is a seat whose updates the test supplies. Its channel has no buffer.
type scriptedConn struct {
	backend.TableConn
	ticketID  string
	updates   chan netclient.Update
	replies   []netclient.Reply
	rematches int
}

func (c *scriptedConn) Updates() <-chan netclient.Update { return c.updates }
func (c *scriptedConn) Info() backend.ConnInfo           { return backend.ConnInfo{TicketID: c.ticketID} }
func (c *scriptedConn) Reply(reply netclient.Reply)      { c.replies = append(c.replies, reply) }
func (c *scriptedConn) Rematch()                         { c.rematches++ }
func (*scriptedConn) TakeBack()                          {}
func (*scriptedConn) Close(*duel.View, bool)             {}

// A tabStorage stands for a tab's sessionStorage.
type tabStorage struct{ text string }

// load returns the tab of a page that has just been loaded.
func (s *tabStorage) load() *tab { return newTab(s.text, func(text string) { s.text = text }) }

func takeSeat(t *tab, ticketID string) (*scriptedConn, *tabConn) {
	inner := &scriptedConn{ticketID: ticketID, updates: make(chan netclient.Update)}
	return inner, t.follow(inner, route{})
}

// deliver sends updates and ends the connection, all before the window reads any. It returns what the window then gets.
func deliver(inner *scriptedConn, conn *tabConn, updates ...netclient.Update) []netclient.Update {
	for _, update := range updates {
		inner.updates <- update
	}
	close(inner.updates)
	var shown []netclient.Update
	for update := range conn.Updates() {
		shown = append(shown, update)
	}
	return shown
}

func TestAHiddenTabGoesOnReading(t *testing.T) {
	var sent []netclient.Update
	for id := range 1000 {
		sent = append(sent, netclient.Withdrawn{ID: id})
	}
	inner, conn := takeSeat(new(tabStorage).load(), "a")
	if shown := deliver(inner, conn, sent...); !reflect.DeepEqual(shown, sent) {
		t.Errorf("the window gets %d updates, or gets them out of order", len(shown))
	}
}

func TestAReplyIsSentAgainAfterAReloadOnlyIfItStillStands(t *testing.T) {
	gestures := duel.Gestures{Left: duel.Snap, Right: duel.Wave}
	reply := netclient.Reply{ID: 7, Answer: duel.Answer{Gestures: gestures}, Plan: &duel.Plan{UsualVictims: true}}
	asked := netclient.Asked{Question: duel.Question{ID: 7, Ask: duel.AskGestures{}}}
	for name, c := range map[string]struct {
		beforeReload func(*scriptedConn, *tabConn)
		nextTicketID string
		isSentAgain  bool
	}{
		"nothing happened": {func(*scriptedConn, *tabConn) {}, "a", true},
		"another seat":     {func(*scriptedConn, *tabConn) {}, "b", false},
		"taken back":       {func(_ *scriptedConn, conn *tabConn) { conn.TakeBack() }, "a", false},
		"the player left":  {func(_ *scriptedConn, conn *tabConn) { conn.Close(nil, false) }, "a", false},
		"a rematch": {func(inner *scriptedConn, conn *tabConn) {
			deliver(inner, conn, netclient.Happened{Event: duel.Ended{}})
		}, "a", false},
	} {
		t.Run(name, func(t *testing.T) {
			var storage tabStorage
			inner, conn := takeSeat(storage.load(), "a")
			conn.Reply(reply)
			c.beforeReload(inner, conn)

			inner, conn = takeSeat(storage.load(), c.nextTicketID)
			shown := deliver(inner, conn, asked, asked) // The second is as if the table had rejected the answer.
			wantShown := []netclient.Update{asked, asked}
			var wantReplies []netclient.Reply
			if c.isSentAgain {
				wantShown[0] = netclient.Submitted{Gestures: gestures, Plan: *reply.Plan}
				wantReplies = append(wantReplies, reply)
			}
			if !reflect.DeepEqual(shown, wantShown) || !reflect.DeepEqual(inner.replies, wantReplies) {
				t.Errorf("the window gets %+v, and the table %+v", shown, inner.replies)
			}
		})
	}
}

func TestClosingAnOldSeatLeavesTheNewOneInTheTab(t *testing.T) {
	var storage tabStorage
	page := storage.load()
	_, old := takeSeat(page, "old")
	takeSeat(page, "new")
	old.Close(nil, false)
	if id := storage.load().state.TicketID; id != "new" {
		t.Errorf("a reload returns to the seat %q", id)
	}
}

func TestASpectatorReturnsToTheTableThatHeWasGiven(t *testing.T) {
	var storage tabStorage
	inner := &scriptedConn{updates: make(chan netclient.Update)}
	conn := storage.load().follow(inner, route{Watched: &watchedTable{Address: "http://example.org/", Name: "Sam"}})
	deliver(inner, conn, netclient.Seated{Table: 3})
	options := netclient.Options{Watch: true, Table: 3, Name: "Sam"}
	want := backend.Place{Address: "http://example.org/", Options: options}
	if place := storage.load().place(nil); !reflect.DeepEqual(place, want) {
		t.Errorf("a reload returns to %+v", place)
	}
}

func TestMutedNamesGoWithTheTableAndTheBookmarkStays(t *testing.T) {
	var storage tabStorage
	page := storage.load()
	conn := page.follow(&scriptedConn{}, route{Watched: &watchedTable{Address: "http://example.org/"}})
	page.SaveMuted([]string{"Ann"})
	if muted := storage.load().place(nil).Muted; !reflect.DeepEqual(muted, []string{"Ann"}) {
		t.Errorf("after a reload, %q are muted", muted)
	}

	want := backend.Place{Bookmark: backend.Bookmark{Replay: "duel", Sets: 2}}
	page.SaveBookmark(want.Bookmark)
	conn.Close(nil, false)
	if place := storage.load().place(nil); !reflect.DeepEqual(place, want) {
		t.Errorf("once the table is left, a reload returns to %+v", place)
	}
}

func TestARematchIsAskedForAgainAfterAReloadUntilItHasBegun(t *testing.T) {
	var storage tabStorage
	_, conn := takeSeat(storage.load(), "a")
	conn.Rematch()
	for i, c := range []struct {
		stage    duel.Stage
		requests int
	}{{duel.Finished, 1}, {duel.Finished, 1}, {duel.Duelling, 0}, {duel.Finished, 0}} {
		inner, conn := takeSeat(storage.load(), "a")
		standing := netclient.Standing{Table: duel.Table{Stage: c.stage}}
		deliver(inner, conn, standing, standing)
		if inner.rematches != c.requests {
			t.Errorf("after reload %d, the table gets %d requests", i+1, inner.rematches)
		}
	}
}

func TestAReloadReturnsToAClubsDuelWithItsPlanUntilItIsLeft(t *testing.T) {
	var storage tabStorage
	table := &backend.ClubTable{URL: "https://example.org/", Duel: 7, Session: "secret"}
	seat := &scriptedConn{ticketID: backend.ClubSeatID(table.URL, table.Duel)}
	page := storage.load()
	page.follow(seat, route{Club: table})
	page.SavePlan([]byte("{}"))

	page = storage.load()
	noTickets := []backend.UnfinishedDuel{}
	if place := page.place(noTickets); !reflect.DeepEqual(place, backend.Place{Club: table, Plan: []byte("{}")}) {
		t.Errorf("a reload returns to %+v", place)
	}
	page.follow(seat, route{Club: table}).Close(nil, false)
	if place := storage.load().place(noTickets); place.Club != nil {
		t.Errorf("once the table is left, a reload returns to %+v", place.Club)
	}
}

package browser

import (
	"encoding/json"
	"slices"
	"sync"

	"spellcast/netclient"
	"spellcast/ui/internal/backend"
)

// maxSavedReplies is how many of the latest replies a tab keeps. That is more than one turn ever asks for.
const maxSavedReplies = 16

// A tabState is what one tab must know after a reload, beyond what is in the files that all tabs share.
type tabState struct {
	tableState
	// Bookmark is apart from the table's state, because a table is left in the background, while a replay of its duel
	// may already be on the board.
	Bookmark backend.Bookmark `json:"bookmark,omitzero"`
}

// A tableState is the part of a tab's state that lasts only while the player is at one table.
type tableState struct {
	// TicketID names the tab's seat. It is empty for a spectator.
	TicketID string `json:"ticket,omitzero"`
	// Replies holds the player's latest replies in this duel, which may not have reached the table.
	Replies []netclient.Reply `json:"replies,omitzero"`
	// Plan is what he has planned since the last of them.
	Plan json.RawMessage `json:"plan,omitzero"`
	// WantsRematch is true from when he asks for a rematch until the table goes on to one.
	WantsRematch bool `json:"rematch,omitzero"`
	route
	// Muted holds the names that he has muted for himself.
	Muted []string `json:"muted,omitzero"`
}

// A route leads back to a table for which the player has no ticket.
type route struct {
	// Watched is nil unless he is a spectator at an ordinary server.
	Watched *watchedTable `json:"watched,omitzero"`
	// Club is nil unless the table is a club's.
	Club *backend.ClubTable `json:"club,omitzero"`
}

// A watchedTable is what a spectator needs to return to his table.
type watchedTable struct {
	Address  string `json:"address"`
	Table    int    `json:"table"`
	Name     string `json:"name"`
	Password string `json:"password,omitzero"`
}

// A tab keeps the state of the browser's tab up to date in its storage. Its methods are safe for concurrent use.
type tab struct {
	// save replaces the tab's stored text before it returns, so that no reload can come too early.
	save func(text string)

	// mu guards the fields below.
	mu    sync.Mutex
	state tabState
	// conn is the connection that state is about, or nil. A connection that is being closed may outlast its successor's
	// start, and must then change nothing.
	conn *tabConn
}

// newTab returns a tab with the state that was saved as that text. Text that cannot be read counts as no state.
func newTab(saved string, save func(text string)) *tab {
	t := &tab{save: save}
	if err := json.Unmarshal([]byte(saved), &t.state); err != nil {
		t.state = tabState{}
	}
	return t
}

// change edits the table's state and saves it, unless conn is no longer the tab's connection.
func (t *tab) change(conn *tabConn, edit func(*tableState)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if conn != t.conn {
		return
	}
	edit(&t.state.tableState)
	t.saveState()
}

// saveState writes the state to the tab's storage. The caller must hold the mutex.
func (t *tab) saveState() {
	if text, err := json.Marshal(t.state); err == nil {
		t.save(string(text))
	}
}

func (t *tab) currentConn() *tabConn {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.conn
}

// follow makes a new connection the one that a reload returns to. The route is zero for a seat with a ticket.
func (t *tab) follow(inner backend.TableConn, back route) *tabConn {
	updates := make(chan netclient.Update, readyUpdates)
	conn := &tabConn{TableConn: inner, tab: t, updates: updates, closed: make(chan struct{})}
	t.mu.Lock()
	t.conn = conn
	t.mu.Unlock()
	t.change(conn, func(state *tableState) {
		ticketID := inner.Info().TicketID
		if ticketID == "" || ticketID != state.TicketID {
			*state = tableState{TicketID: ticketID}
		}
		state.route = back
		conn.earlierReplies = slices.Clone(state.Replies)
		conn.isRematchDue = state.WantsRematch
	})
	go conn.relayUpdates()
	return conn
}

// SavePlan implements [backend.Browser].
func (t *tab) SavePlan(plan []byte) {
	t.change(t.currentConn(), func(state *tableState) { state.Plan = plan })
}

// SaveMuted implements [backend.Browser].
func (t *tab) SaveMuted(names []string) {
	t.change(t.currentConn(), func(state *tableState) { state.Muted = slices.Clone(names) })
}

// SaveBookmark implements [backend.Browser].
func (t *tab) SaveBookmark(bookmark backend.Bookmark) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.state.Bookmark = bookmark
	t.saveState()
}

// place returns where the tab's player was, given the duels that no tab has open.
func (t *tab) place(unfinished []backend.UnfinishedDuel) backend.Place {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.state.Club != nil {
		return backend.Place{Club: t.state.Club, Plan: t.state.Plan, Muted: t.state.Muted}
	}
	if w := t.state.Watched; w != nil {
		options := netclient.Options{Watch: true, Table: w.Table, Name: w.Name, Password: w.Password}
		return backend.Place{Address: w.Address, Options: options, Muted: t.state.Muted}
	}
	for _, d := range unfinished {
		if d.TicketID() == t.state.TicketID {
			return backend.Place{Duel: d, Plan: t.state.Plan, Muted: t.state.Muted, Bookmark: t.state.Bookmark}
		}
	}
	// The duel has gone, or this tab is a copy of the one that has it. By the time that the player continues it here,
	// it may be a rematch, to which the replies do not belong.
	t.state.tableState = tableState{}
	return backend.Place{Bookmark: t.state.Bookmark}
}

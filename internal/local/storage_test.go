package local

import (
	"bytes"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/record"
	"spellcast/internal/net/server"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/process"
	"spellcast/netclient"
)

var againstApprentice = duel.Terms{Seats: []duel.Place{{}, {Bot: "apprentice"}}}

// joinNewServer seats Ann against an apprentice, on a server that saves nothing.
func joinNewServer(t *testing.T, m *Machine) *TableConn {
	t.Helper()
	srv, err := server.New(server.Config{DefaultTerms: againstApprentice, Bots: BotProvider})
	if err != nil {
		t.Fatal(err)
	}
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	go srv.Serve(t.Context(), l)
	seat, err := m.Join(t.Context(), l.Addr().String(), "", netclient.Options{Name: "Ann"})
	if err != nil {
		t.Fatal(err)
	}
	return seat
}

// playAndLeave makes the same gestures until it is asked for those of a turn, or the duel has ended. It then leaves the
// table, and returns the notices that came.
func playAndLeave(t *testing.T, seat *TableConn, letters string, turn int) (notices string) {
	t.Helper()
	view := &duel.View{}
	defer seat.Close(view, false)
	timeout := time.AfterFunc(process.Timeout, seat.Client.Close)
	defer timeout.Stop()
	for update := range seat.Updates() {
		switch u := update.(type) {
		case netclient.Notice:
			notices += u.Text
		case netclient.Happened:
			_ = view.Apply(u.Event)
		case netclient.Recorded:
			return notices
		case netclient.Asked:
			if view.Now().Turn == turn {
				return notices
			}
			answer := u.Question.Usual
			if _, ok := u.Question.Ask.(duel.AskGestures); ok {
				answer = duel.Answer{Gestures: dueltest.Gestures(letters)}
			}
			seat.Answer(u.Question.ID, answer)
		}
	}
	t.Fatalf("turn %d did not come: %v", turn, seat.Err())
	return notices
}

func resumeOnlyDuel(t *testing.T, m *Machine) *TableConn {
	t.Helper()
	tickets := m.Unfinished()
	if len(tickets) != 1 {
		t.Fatalf("the tickets are %v", tickets)
	}
	seat, err := m.Resume(t.Context(), tickets[0].ID)
	if err != nil {
		t.Fatal(err)
	}
	return seat
}

// block makes every write in some directories of a home fail until unblock is called, by putting files in their places.
func block(home string, dirs ...string) (unblock func()) {
	for _, dir := range dirs {
		_ = os.WriteFile(filepath.Join(home, dir), nil, 0o600)
	}
	return func() {
		for _, dir := range dirs {
			_ = os.Remove(filepath.Join(home, dir))
		}
	}
}

func TestAnUnreadableDraftIsSetAsideWithAMessage(t *testing.T) {
	for cause, change := range map[string][2]string{
		"damaged in line": {`"turn-began"`, `"turn-began`},
		"newer Spellcast": {`"format":1`, `"format":3`},
	} {
		m := &Machine{Home: t.TempDir()}
		playAndLeave(t, joinNewServer(t, m), "W-", 3)
		path := process.Record(t, m.Home)
		whole, _ := os.ReadFile(path)
		changed := bytes.Replace(whole, []byte(change[0]), []byte(change[1]), 1)
		_ = os.WriteFile(path, changed, 0o600)

		notices := playAndLeave(t, resumeOnlyDuel(t, m), "W-", 4)
		aside := path + ".unreadable"
		if kept, _ := os.ReadFile(aside); !bytes.Equal(kept, changed) {
			t.Errorf("%s: the file was not set aside whole", cause)
		}
		if !strings.Contains(notices, cause) || !strings.Contains(notices, filepath.Base(aside)) {
			t.Errorf("%s: the player was told %q", cause, notices)
		}
		if _, err := record.Read(path); err != nil {
			t.Errorf("%s: there is no new draft: %v", cause, err)
		}
	}
}

func TestAFinalCopyIsSavedAfterTheTableHasBeenLeft(t *testing.T) {
	m := &Machine{Home: t.TempDir()}
	unblock := block(m.Home, "duels")
	if notices := playAndLeave(t, joinNewServer(t, m), "PP", 2); !strings.Contains(notices, "cannot be saved") {
		t.Errorf("the player was told %q", notices)
	}
	unblock()
	if err := m.Close(); err != nil {
		t.Fatal(err)
	}
	if r, err := record.Read(process.Record(t, m.Home)); err != nil || !r.Over() || r.Header.Witnessed {
		t.Errorf("the server's record was not saved: %v", err)
	}
}

func TestASoloDuelThatWasLeftOnAFullDiskCanBeContinued(t *testing.T) {
	m := &Machine{Home: t.TempDir(), Seeds: NewSeeds(nil)}
	unblock := block(m.Home, "duels", "tables", "tickets")
	seat, err := m.Play("Ann", againstApprentice)
	if err != nil {
		t.Fatal(err)
	}
	playAndLeave(t, seat, "W-", 3)
	unblock()
	if err := m.Close(); err != nil {
		t.Fatal(err)
	}

	playAndLeave(t, resumeOnlyDuel(t, &Machine{Home: m.Home}), "PP", 4)
	r, err := record.Read(process.Record(t, m.Home))
	if err != nil || record.CountEvents[duel.TurnEnded](r.Entries) != 3 {
		t.Errorf("the duel did not end in its third turn: %v", err)
	}
}

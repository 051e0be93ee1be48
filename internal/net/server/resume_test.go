package server_test

import (
	"bytes"
	"crypto/rand"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/record"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/process"
	"spellcast/internal/testutil/proxy"
	"spellcast/netclient"
)

func TestOnlyItsTokenTakesASeatBack(t *testing.T) {
	addr := serve(t, newConfig(2, 0))
	ann, bob := joinAnnAndBob(t, addr)
	ann.gesture("SW")
	bob.gesture("--")
	open := await[netclient.Asked](ann).Question
	ann.Close()
	bob.readUntil(func() bool { return bob.table.Seats[0].Away && bob.table.Seats[0].Seconds > 100 })

	err := dial(t, addr, netclient.Options{Name: "Ann", Table: 1}).awaitError()
	if !errors.Is(err, netclient.ErrTableFull) {
		t.Errorf("by name: %v", err)
	}
	err = dial(t, addr, netclient.Options{Token: rand.Text(), Resume: true}).awaitError()
	if !errors.Is(err, netclient.ErrNoSeat) {
		t.Errorf("by a guess: %v", err)
	}
	dial(t, addr, netclient.Options{Name: "Cy", Token: "1234"}).expectError("22 random characters")

	again := ann.resume(addr)
	asked := await[netclient.Asked](again)
	if asked.Question.ID != open.ID || summarise(&again.view) != summarise(&ann.view) {
		t.Errorf("Ann finds %+v in %s", asked, summarise(&again.view))
	}
	again.resume(addr)
	again.expectError("taken back from somewhere else")
}

func TestTheServerMakesUpATokenForAClientWithNone(t *testing.T) {
	addr := serve(t, newConfig(2, 1))
	r := dialRaw(t, addr)
	r.sendJSON(`{"type":"hello","name":"Ann"}`)
	r.readThrough(askWelcome)
	_, rest, _ := bytes.Cut(r.read().Body, []byte(`"token":"`))
	token, _, _ := bytes.Cut(rest, []byte(`"`))
	if len(token) != len(rand.Text()) {
		t.Errorf("the token is %q", token)
	}
	await[netclient.Asked](dial(t, addr, netclient.Options{Token: string(token), Resume: true}))
}

func TestASeatThatStaysEmptyForfeits(t *testing.T) {
	config := newConfig(2, 0)
	config.AwayTime = 50 * time.Millisecond
	addr := serve(t, config)
	ann, bob := joinAnnAndBob(t, addr)
	bob.Close()
	ann.gesture("--")
	ann.readUntil(func() bool { return ann.view.Over })
	if !slices.Equal(ann.view.Winners, []duel.ID{1}) {
		t.Errorf("the winners are %v", ann.view.Winners)
	}
	if again := bob.resume(addr); !again.view.Over {
		t.Error("Bob cannot see how it ended")
	}
}

func TestATablePausesWhileAllItsPeopleAreAway(t *testing.T) {
	config := newConfig(2, 1)
	config.AwayTime = time.Millisecond
	config.DefaultTerms.TurnSeconds = 0.2
	addr := serve(t, config)
	ann := join(t, addr, netclient.Options{Name: "Ann"})
	ann.Close()
	process.Eventually(t, "the pause", func() bool { return strings.Contains(describeLobby(t, addr, ""), "paused") })
	before := describeLobby(t, addr, "")
	time.Sleep(time.Second) // five times the turn time, and a thousand times the away time
	if after := describeLobby(t, addr, ""); after != before || !strings.Contains(after, "paused") {
		t.Fatalf("%q became %q", before, after)
	}
	again := ann.resume(addr)
	if asked := await[netclient.Asked](again); asked.Deadline.IsZero() {
		t.Error("the clock has not started again")
	}
}

func TestBothEndsNoticeALinkThatHasGoneSilent(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for the link to be given up")
	}
	t.Parallel()
	addr := serve(t, newConfig(2, 0))
	link := proxy.New(t, addr)
	ann := join(t, link.Addr, netclient.Options{Name: "Ann"})
	bob := join(t, addr, netclient.Options{Name: "Bob"})
	asked := await[netclient.Asked](ann)
	link.Freeze(true)
	ann.Answer(asked.Question.ID, duel.Answer{Gestures: dueltest.Gestures("SW")})
	await[netclient.Interrupted](ann)
	bob.gesture("--")
	bob.readUntil(func() bool { return bob.table.Seats[0].Away })
	if len(received[netclient.Interrupted](bob)) > 0 {
		t.Error("a link that was only idle was given up")
	}

	link.Freeze(false)
	bob.gesture("--")
	if bob.view.Being(1).Moves[0].Gestures != dueltest.Gestures("SW") {
		t.Errorf("the answer that the link lost came out as %v", bob.view.Being(1).Moves[0])
	}
}

func TestAServerReopensItsTablesAndThenClearsUp(t *testing.T) {
	config := newConfig(2, 0)
	config.Home = t.TempDir()
	addr, stop := serveOn(t, config, listen(t, anyPort))
	ann := join(t, addr, netclient.Options{Name: "../Ann", Make: &config.DefaultTerms, Password: "frogs"})
	bob := join(t, addr, netclient.Options{Name: "Bob", Table: 1, Password: "frogs"})
	ann.gesture("K-")
	if got := describeLobby(t, serve(t, config), ""); got != "" {
		t.Errorf("a second server has taken %s", got)
	}
	stop()
	await[netclient.Interrupted](ann)
	serveOn(t, config, listen(t, addr))
	err := dial(t, addr, netclient.Options{Name: "Cy", Table: 1, Watch: true}).awaitError()
	if !errors.Is(err, netclient.ErrPassword) {
		t.Error(err)
	}
	_ = filepath.WalkDir(config.Home, func(path string, _ os.DirEntry, _ error) error {
		data, _ := os.ReadFile(path)
		if bytes.Contains(data, []byte("frogs")) || bytes.Contains(data, []byte(ann.token)) {
			t.Errorf("%s holds a secret", path)
		}
		return nil
	})

	bob.gesture("PP")
	go bob.playToEnd()
	ann.playToEnd()
	if ann.Err() != nil || ann.view.Being(2).HP != 15 || !slices.Equal(ann.view.Winners, []duel.ID{1}) {
		t.Errorf("%v, %s", ann.Err(), summarise(&ann.view))
	}
	starts := 0
	for _, event := range ann.events() {
		if _, ok := event.(duel.Started); ok {
			starts++
		}
	}
	if starts != 1 {
		t.Errorf("Ann was told of %d beginnings", starts)
	}
	process.Eventually(t, "the removal of the table's file", func() bool {
		left, _ := os.ReadDir(filepath.Join(config.Home, "tables"))
		return len(left) == 0
	})
	saved, _ := os.ReadFile(process.Record(t, config.Home))
	if !bytes.Equal(saved, received[netclient.Recorded](ann)[0].Record) {
		t.Error("the record that was sent is not the one that was saved")
	}
}

// Records are not synced to disk, so a loss of power can cut off the end of one.
func TestClientsFollowAServerThatHasLostTheEndOfItsRecord(t *testing.T) {
	config := newConfig(2, 1)
	config.Home = t.TempDir()
	addr, stop := serveOn(t, config, listen(t, anyPort))
	ann := join(t, addr, netclient.Options{Name: "Ann"})
	ann.gesture("W-")
	ann.gesture("W-")
	ann.gesture("W-")
	stop()
	path := process.Record(t, config.Home)
	data, _ := os.ReadFile(path)
	data, _, _ = bytes.Cut(data, []byte(`"turn":2`))
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	await[netclient.Interrupted](ann)
	serveOn(t, config, listen(t, addr))
	await[netclient.CaughtUp](ann)
	ann.gesture("F-")
	ann.gesture("--")
	if ann.view.Now().Turn != 3 || ann.view.Being(1).Moves[1].Gestures.Left != duel.Fingers {
		t.Errorf("Ann sees %+v", ann.view.Being(1))
	}
}

func TestADamagedRecordIsReportedAndLeftAlone(t *testing.T) {
	var log bytes.Buffer
	config := newConfig(2, 1)
	config.Home = t.TempDir()
	addr, stop := serveOn(t, config, listen(t, anyPort))
	ann := join(t, addr, netclient.Options{Name: "Ann"})
	ann.gesture("W-")
	ann.gesture("W-")
	ann.Close()
	stop()
	path := process.Record(t, config.Home)
	whole, _ := os.ReadFile(path)
	damaged := bytes.Replace(whole, []byte(`"turn-began"`), []byte(`"turn-began`), 1)
	_ = os.WriteFile(path, damaged, 0o600)

	config.Log = slog.New(slog.NewTextHandler(&log, nil))
	addr, stop = serveOn(t, config, listen(t, anyPort))
	err := dial(t, addr, netclient.Options{Token: ann.token, Resume: true}).awaitError()
	stop()
	if errors.Is(err, netclient.ErrNoSeat) || !strings.Contains(log.String(), "is damaged in line 3") {
		t.Errorf("Ann is told %q, and the log says %s", err, &log)
	}
	if now, _ := os.ReadFile(path); !bytes.Equal(now, damaged) {
		t.Error("the damaged record was changed")
	}
	_ = os.WriteFile(path, whole, 0o600)
	ann.resume(serve(t, config))
}

func TestADiskThatFailsGivesAWarningAndTheDuelGoesOn(t *testing.T) {
	config := newConfig(2, 1)
	config.Home = t.TempDir()
	blocker := filepath.Join(config.Home, "duels") // a file here keeps the directory of records from being made
	if err := os.WriteFile(blocker, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	ann := join(t, serve(t, config), netclient.Options{Name: "Ann"})
	ann.gesture("W-")
	ann.gesture("W-")
	notices := received[netclient.Notice](ann)
	if len(notices) != 1 || !strings.Contains(notices[0].Text, "cannot be saved") {
		t.Errorf("Ann was told %v", notices)
	}
	_ = os.Remove(blocker)
	ann.gesture("PP")
	ann.playToEnd()
	r, err := record.Read(process.Record(t, config.Home))
	if err != nil || !r.Over() || len(received[netclient.Notice](ann)) != 2 {
		t.Errorf("the record did not catch up: %v, %v", err, received[netclient.Notice](ann))
	}
}

func TestARecordCatchesUpWhenTheServerStops(t *testing.T) {
	config := newConfig(2, 1)
	config.Home = t.TempDir()
	blocker := filepath.Join(config.Home, "duels") // a file here keeps the directory of records from being made
	_ = os.WriteFile(blocker, nil, 0o600)
	addr, stop := serveOn(t, config, listen(t, anyPort))
	ann := join(t, addr, netclient.Options{Name: "Ann"})
	ann.gesture("W-")
	ann.readUntil(func() bool { return ann.table.Turn == 2 && !ann.table.Seats[1].Pending })
	_ = os.Remove(blocker)
	stop()
	if again := ann.resume(serve(t, config)); again.view.Now().Turn != 2 {
		t.Errorf("it reopens in turn %d", again.view.Now().Turn)
	}
}

func TestAPlayerWhoWaitedAtATableNeverLandsAtAnotherWithItsNumber(t *testing.T) {
	config := newConfig(2, 0)
	terms := duel.Terms{Seats: make([]duel.Place, 3)}
	addr, stop := serveOn(t, config, listen(t, anyPort))
	link := proxy.New(t, addr)
	maker := join(t, link.Addr, netclient.Options{Name: "Ann", Make: &terms})
	guest := join(t, link.Addr, netclient.Options{Name: "Bob", Table: 1})
	link.CutAfter(0, func() int { return 0 })
	stop()
	serveOn(t, config, listen(t, addr))
	join(t, addr, netclient.Options{Name: "Stranger", Make: &terms})
	link.CutAfter(0, nil)
	if seated := await[netclient.Seated](maker); seated.Table != 2 {
		t.Errorf("the maker is at table %d", seated.Table)
	}
	guest.expectError("the table has closed")
}

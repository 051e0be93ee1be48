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
	addr := serve(t, house(2, 0))
	ann, bob := pair(t, addr)
	ann.gesture("SW")
	bob.gesture("--")
	open := await[netclient.Asked](ann).Question
	ann.Close()
	bob.until(func() bool { return bob.table.Seats[0].Away && bob.table.Seats[0].Seconds > 100 })

	if err := dial(t, addr, netclient.Options{Name: "Ann", Table: 1}).refusal(); !errors.Is(err, netclient.ErrTableFull) {
		t.Errorf("by name: %v", err)
	}
	if err := dial(t, addr, netclient.Options{Token: rand.Text(), Resume: true}).refusal(); !errors.Is(err, netclient.ErrNoSeat) {
		t.Errorf("by a guess: %v", err)
	}
	if err := dial(t, addr, netclient.Options{Name: "Cy", Token: "1234"}).refusal(); !strings.Contains(err.Error(), "22 random characters") {
		t.Errorf("with a weak token: %v", err)
	}

	again := ann.back(addr)
	if asked := await[netclient.Asked](again); asked.Question.ID != open.ID || summary(&again.view) != summary(&ann.view) {
		t.Errorf("she finds %+v in %s", asked, summary(&again.view))
	}
	if again.back(addr); !strings.Contains(again.refusal().Error(), "taken back from somewhere else") {
		t.Error(again.Err())
	}
}

func TestTheServerMakesUpATokenForAClientWithNone(t *testing.T) {
	addr := serve(t, house(2, 1))
	r := dialRaw(t, addr)
	r.text(100, `{"type":"hello","name":"Ann"}`)
	r.read()
	_, rest, _ := bytes.Cut(r.read().Body, []byte(`"token":"`))
	await[netclient.Asked](dial(t, addr, netclient.Options{Token: string(rest[:26]), Resume: true}))
}

func TestASeatThatStaysEmptyForfeits(t *testing.T) {
	config := house(2, 0)
	config.AwayTime = 50 * time.Millisecond
	addr := serve(t, config)
	ann, bob := pair(t, addr)
	bob.Close()
	ann.gesture("--")
	if ann.until(func() bool { return ann.view.Over }); !slices.Equal(ann.view.Winners, []duel.ID{1}) {
		t.Errorf("the winners are %v", ann.view.Winners)
	}
	if again := bob.back(addr); !again.view.Over {
		t.Error("he cannot see how it ended")
	}
}

func TestATablePausesWhileAllItsPeopleAreAway(t *testing.T) {
	config := house(2, 1)
	config.AwayTime, config.DefaultTerms.TurnSeconds = time.Millisecond, 0.2
	addr := serve(t, config)
	ann := sit(t, addr, netclient.Options{Name: "Ann"})
	ann.Close()
	process.Eventually(t, "the pause", func() bool { return strings.Contains(lobby(t, addr, ""), "paused") })
	before := lobby(t, addr, "")
	time.Sleep(time.Second) // five clocks and a thousand absences
	if after := lobby(t, addr, ""); after != before || !strings.Contains(after, "paused") {
		t.Fatalf("%q became %q", before, after)
	}
	again := ann.back(addr)
	if asked := await[netclient.Asked](again); asked.Deadline.IsZero() {
		t.Error("the clock has not started again")
	}
}

func TestBothEndsNoticeALinkThatHasGoneSilent(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for the link to be given up")
	}
	t.Parallel()
	addr := serve(t, house(2, 0))
	link := proxy.New(t, addr)
	ann, bob := sit(t, link.Addr, netclient.Options{Name: "Ann"}), sit(t, addr, netclient.Options{Name: "Bob"})
	asked := await[netclient.Asked](ann)
	link.Freeze(true)
	ann.Answer(asked.Question.ID, duel.Answer{Gestures: dueltest.Gestures("SW")})
	await[netclient.Interrupted](ann)
	bob.gesture("--")
	bob.until(func() bool { return bob.table.Seats[0].Away })
	if len(all[netclient.Interrupted](bob)) > 0 {
		t.Error("a link that was only idle was given up")
	}

	link.Freeze(false)
	if bob.gesture("--"); bob.view.Being(1).Moves[0].Gestures != dueltest.Gestures("SW") {
		t.Errorf("the answer that the link lost came out as %v", bob.view.Being(1).Moves[0])
	}
}

func TestAServerReopensItsTablesAndThenClearsUp(t *testing.T) {
	config := house(2, 0)
	config.Home = t.TempDir()
	addr, stop := serveAt(t, config, "127.0.0.1:0", nil)
	ann := sit(t, addr, netclient.Options{Name: "../Ann", Make: &config.DefaultTerms, Password: "frogs"})
	bob := sit(t, addr, netclient.Options{Name: "Bob", Table: 1, Password: "frogs"})
	ann.gesture("K-")
	if got := lobby(t, serve(t, config), ""); got != "" {
		t.Errorf("a second server has taken %s", got)
	}
	stop()
	await[netclient.Interrupted](ann)
	serveAt(t, config, addr, nil)
	if err := dial(t, addr, netclient.Options{Name: "Cy", Table: 1, Watch: true}).refusal(); !errors.Is(err, netclient.ErrPassword) {
		t.Error(err)
	}
	_ = filepath.WalkDir(config.Home, func(path string, _ os.DirEntry, _ error) error {
		if data, _ := os.ReadFile(path); bytes.Contains(data, []byte("frogs")) || bytes.Contains(data, []byte(ann.token)) {
			t.Errorf("%s holds a secret", path)
		}
		return nil
	})

	bob.gesture("PP")
	go bob.finish()
	if ann.finish(); ann.Err() != nil || ann.view.Being(2).HP != 15 || !slices.Equal(ann.view.Winners, []duel.ID{1}) {
		t.Errorf("%v, %s", ann.Err(), summary(&ann.view))
	}
	if starts := slices.DeleteFunc(events(ann), func(e duel.Event) bool { _, ok := e.(duel.Started); return !ok }); len(starts) != 1 {
		t.Errorf("she was told of %d beginnings", len(starts))
	}
	process.Eventually(t, "the booking going", func() bool {
		left, _ := os.ReadDir(filepath.Join(config.Home, "tables"))
		return len(left) == 0
	})
	if data, _ := os.ReadFile(process.Record(t, config.Home)); !bytes.Equal(data, all[netclient.Recorded](ann)[0].Record) {
		t.Error("the record that was sent is not the one that was saved")
	}
}

// A loss of power can take the end of a record, which is not synced.
func TestClientsFollowAServerThatHasLostTheEndOfItsRecord(t *testing.T) {
	config := house(2, 1)
	config.Home = t.TempDir()
	addr, stop := serveAt(t, config, "127.0.0.1:0", nil)
	ann := sit(t, addr, netclient.Options{Name: "Ann"})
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
	serveAt(t, config, addr, nil)
	await[netclient.CaughtUp](ann)
	ann.gesture("F-")
	if ann.gesture("--"); ann.view.Now().Turn != 3 || ann.view.Being(1).Moves[1].Gestures.Left != duel.Fingers {
		t.Errorf("she sees %+v", ann.view.Being(1))
	}
}

func TestADamagedRecordIsReportedAndLeftAlone(t *testing.T) {
	var log bytes.Buffer
	config := house(2, 1)
	config.Home = t.TempDir()
	addr, stop := serveAt(t, config, "127.0.0.1:0", nil)
	ann := sit(t, addr, netclient.Options{Name: "Ann"})
	ann.gesture("W-")
	ann.gesture("W-")
	ann.Close()
	stop()
	path := process.Record(t, config.Home)
	whole, _ := os.ReadFile(path)
	damaged := bytes.Replace(whole, []byte(`"turn-began"`), []byte(`"turn-began`), 1)
	_ = os.WriteFile(path, damaged, 0o600)

	config.Log = slog.New(slog.NewTextHandler(&log, nil))
	addr, stop = serveAt(t, config, "127.0.0.1:0", nil)
	err := dial(t, addr, netclient.Options{Token: ann.token, Resume: true}).refusal()
	stop()
	if now, _ := os.ReadFile(path); errors.Is(err, netclient.ErrNoSeat) || !bytes.Equal(now, damaged) || !strings.Contains(log.String(), "is damaged in line 3") {
		t.Errorf("she is told %q, and the log says %s", err, &log)
	}
	_ = os.WriteFile(path, whole, 0o600)
	ann.back(serve(t, config))
}

func TestADiskThatFailsGivesAWarningAndTheDuelGoesOn(t *testing.T) {
	config := house(2, 1)
	config.Home = t.TempDir()
	blocker := filepath.Join(config.Home, "duels")
	if err := os.WriteFile(blocker, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	ann := sit(t, serve(t, config), netclient.Options{Name: "Ann"})
	ann.gesture("W-")
	ann.gesture("W-")
	if notices := all[netclient.Notice](ann); len(notices) != 1 || !strings.Contains(notices[0].Text, "cannot be saved") {
		t.Errorf("she was told %v", notices)
	}
	_ = os.Remove(blocker)
	ann.gesture("PP")
	ann.finish()
	if r, err := record.Read(process.Record(t, config.Home)); err != nil || !r.Over() || len(all[netclient.Notice](ann)) != 2 {
		t.Errorf("the record did not catch up: %v, %v", err, all[netclient.Notice](ann))
	}
}

func TestARecordCatchesUpWhenTheServerStops(t *testing.T) {
	config := house(2, 1)
	config.Home = t.TempDir()
	blocker := filepath.Join(config.Home, "duels")
	_ = os.WriteFile(blocker, nil, 0o600)
	addr, stop := serveAt(t, config, "127.0.0.1:0", nil)
	ann := sit(t, addr, netclient.Options{Name: "Ann"})
	ann.gesture("W-")
	ann.until(func() bool { return ann.table.Turn == 2 && !ann.table.Seats[1].Pending })
	_ = os.Remove(blocker)
	stop()
	if again := ann.back(serve(t, config)); again.view.Now().Turn != 2 {
		t.Errorf("it reopens in turn %d", again.view.Now().Turn)
	}
}

func TestOneWhoWaitedAtATableNeverLandsAtAnotherWithItsNumber(t *testing.T) {
	config, terms := house(2, 0), duel.Terms{Seats: make([]duel.Place, 3)}
	addr, stop := serveAt(t, config, "127.0.0.1:0", nil)
	link := proxy.New(t, addr)
	maker := sit(t, link.Addr, netclient.Options{Name: "Ann", Make: &terms})
	guest := sit(t, link.Addr, netclient.Options{Name: "Bob", Table: 1})
	link.CutAfter(0, func() int { return 0 })
	stop()
	serveAt(t, config, addr, nil)
	sit(t, addr, netclient.Options{Name: "Stranger", Make: &terms})
	link.CutAfter(0, nil)
	if seated := await[netclient.Seated](maker); seated.Table != 2 || !strings.Contains(guest.refusal().Error(), "the table has closed") {
		t.Errorf("the maker is at table %d, and the guest is told %v", seated.Table, guest.Err())
	}
}

package server_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/net/server"
	"spellcast/internal/testutil/process"
	"spellcast/netclient"
)

// awaitRematchWithoutAnn plays a duel of Ann, Bob and Cy to its end. Ann then leaves, and the others ask for a rematch.
func awaitRematchWithoutAnn(t *testing.T, addr string) (bob, cy *player) {
	t.Helper()
	ann, bob := joinAnnAndBob(t, addr)
	bob.Begin("")
	if notice := await[netclient.Notice](bob); !strings.Contains(notice.Text, "not filling for a rematch") {
		t.Error(notice)
	}
	cy = join(t, addr, netclient.Options{Name: "Cy", Stay: true})
	await[netclient.Asked](ann)
	ann.Resign()
	bob.Resign()
	for _, p := range []*player{ann, bob, cy} {
		await[netclient.Recorded](p)
	}
	ann.Close()
	bob.Rematch()
	cy.Rematch()
	bob.readUntil(func() bool { return bob.table.CanBegin })
	return bob, cy
}

func TestARematchCanBeginWithABotOrWithFewerAndIsRestoredSo(t *testing.T) {
	for level, want := range map[string]string{"apprentice": "Apprentice, Bob, Cy", "": "Bob, Cy"} {
		config := newConfig(3, 0)
		config.Home = t.TempDir()
		addr, stop := serveOn(t, config, listen(t, anyPort))
		bob, cy := awaitRematchWithoutAnn(t, addr)
		bob.Begin(level)
		playTurns(bob, cy, "S-", "W-")
		cy.readUntil(func() bool { return cy.view.Now().Turn == 2 })
		bob.Close()
		cy.Close()
		stop()

		addr, _ = serveOn(t, config, listen(t, anyPort))
		cy = cy.resume(addr)
		you := cy.view.Being(cy.view.You)
		got := narrate.SeatNames(cy.table)
		if got != want || you.Name != "Cy" || you.Moves[0].Gestures.Left != duel.Wave {
			t.Errorf("with %q the table seats %s, and Cy has %+v", level, got, you)
		}
	}
}

func TestARematchCannotBeginOnTermsThatTheLobbyWouldRefuse(t *testing.T) {
	config := newConfig(3, 0)
	config.DefaultTerms.Seats[1].Team = 1
	config.DefaultTerms.Seats[2].Team = 1
	addr := serve(t, config)
	ann, bob := joinAnnAndBob(t, addr)
	cy := join(t, addr, netclient.Options{Name: "Cy", Stay: true})
	await[netclient.Asked](ann)
	ann.Resign()
	await[netclient.Recorded](ann)
	ann.Close()
	bob.Rematch()
	cy.Rematch()
	bob.readUntil(func() bool { return bob.table.CanBegin })
	for level, want := range map[string]string{"": "same team", "Mine=true": "there is no bot level"} {
		bob.Begin(level)
		if notice := await[netclient.Notice](bob); !strings.Contains(notice.Text, want) {
			t.Errorf("with %q: %s", level, notice.Text)
		}
	}
}

func TestOnlyAWindowsTokenSponsorsAJoinWithNoPassword(t *testing.T) {
	addr := serve(t, newConfig(2, 0))
	terms := duel.Terms{Seats: make([]duel.Place, 2)}
	ann := join(t, addr, netclient.Options{Name: "Ann", Make: &terms, Password: "frogs"})
	options := netclient.Options{Name: "Bob", Table: ann.table.ID, Sponsor: ann.token}
	dial(t, addr, options).expectError("a password is needed")
}

func TestTheAwayClockRunsOnlyWhileTheTableWaitsForThePlayer(t *testing.T) {
	config := newConfig(2, 0)
	config.AwayTime = 100 * time.Millisecond
	ann, bob := joinAnnAndBob(t, serve(t, config))
	ann.gesture("S-")
	ann.awaitReady(1)
	ann.Close()
	question := await[netclient.Asked](bob).Question
	bob.readUntil(func() bool { return bob.table.Seats[0].Away })
	if seconds := bob.table.Seats[0].Seconds; seconds != 0 {
		t.Errorf("Ann's clock is running, with %v seconds left", seconds)
	}
	time.Sleep(3 * config.AwayTime)

	bob.Answer(question.ID, question.Usual)
	bob.readUntil(func() bool { return bob.view.Over })
	if turn := bob.view.Now().Turn; turn != 2 || bob.view.Being(1).State != duel.Surrendered {
		t.Errorf("the duel ends in turn %d, with Ann %v", turn, bob.view.Being(1).State)
	}
}

func TestAPlayerWhoMissedTheEndGetsTheResultAndThenTheTableCloses(t *testing.T) {
	config := newConfig(2, 0)
	config.Home = t.TempDir()
	config.AwayTime = 50 * time.Millisecond
	addr, stop := serveOn(t, config, listen(t, anyPort))
	ann, bob := joinAnnAndBob(t, addr)
	bob.gesture("S-")
	bob.awaitReady(1)
	bob.Close()
	ann.Resign()
	await[netclient.Recorded](ann)
	time.Sleep(3 * config.AwayTime)
	ann.Close()
	if lobby := describeLobby(t, addr, ""); lobby != "" {
		t.Errorf("the lobby lists %s", lobby)
	}
	stop()

	addr, _ = serveOn(t, config, listen(t, anyPort))
	bob = bob.resume(addr)
	await[netclient.Recorded](bob)
	if !slices.Equal(bob.view.Winners, []duel.ID{2}) {
		t.Errorf("the winners are %v", bob.view.Winners)
	}
	bob.Close()
	process.Eventually(t, "the table to close", func() bool { return len(server.TableStore(config.Home).Names()) == 0 })
}

func TestTheAwayClockDoesNotBetrayACompletedSpell(t *testing.T) {
	ann, bob := joinAnnAndBob(t, serve(t, newConfig(2, 0)))
	ann.gesture("P-")
	ann.awaitReady(1)
	ann.Close()
	bob.gesture("P-")
	await[netclient.Asked](bob)
	bob.readUntil(func() bool { return !bob.table.Seats[1].Pending })
	if seat := bob.table.Seats[0]; !seat.Away || seat.Seconds != 0 {
		t.Errorf("while Bob chooses his spell, Ann's seat is %+v", seat)
	}
}

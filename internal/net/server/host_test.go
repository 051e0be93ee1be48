package server_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/record"
	"spellcast/internal/net/server"
	"spellcast/internal/testutil/process"
	"spellcast/netclient"
)

// makeTable has Ann make table 1, with that many seats, and so become its host.
func makeTable(t *testing.T, addr string, seats int) *player {
	t.Helper()
	terms := duel.Terms{Seats: make([]duel.Place, seats)}
	ann := join(t, addr, netclient.Options{Name: "Ann", Make: &terms, Stay: true, CanStopWaiting: true})
	ann.readUntil(func() bool { return hostOf(ann.table) == "Ann" })
	return ann
}

// sitDown seats a player at table 1.
func sitDown(t *testing.T, addr, name string) *player {
	t.Helper()
	return join(t, addr, netclient.Options{Name: name, Table: 1, Stay: true, CanStopWaiting: true})
}

// watch joins table 1 as a spectator.
func watch(t *testing.T, addr, name string) *player {
	t.Helper()
	return join(t, addr, netclient.Options{Name: name, Table: 1, Watch: true, Stay: true})
}

// hostOf returns the names of a table's hosts, of whom there should be at most one.
func hostOf(table duel.Table) string {
	var names []string
	for _, sitter := range table.Seats {
		if sitter.Host {
			names = append(names, sitter.Name)
		}
	}
	return strings.Join(names, ", ")
}

// expectNotice checks that the player's next notice contains the text.
func (p *player) expectNotice(want string) {
	p.t.Helper()
	if got := await[netclient.Notice](p).Text; !strings.Contains(got, want) {
		p.t.Errorf("got the notice %q, want %q", got, want)
	}
}

// expectEnd checks that the client ends with an error, and that it has not redialled.
func (p *player) expectEnd(want error) {
	p.t.Helper()
	if err := p.awaitError(); !errors.Is(err, want) {
		p.t.Errorf("got %v, want %v", err, want)
	}
	if interruptions := received[netclient.Interrupted](p); interruptions != nil {
		p.t.Errorf("the client has redialled: %v", interruptions)
	}
}

// A restartable is a server with a home, which a test can restart on another port.
type restartable struct {
	t      *testing.T
	config server.Config
	addr   string
	stop   func()
}

func serveRestartable(t *testing.T, config server.Config) *restartable {
	t.Helper()
	config.Home = t.TempDir()
	r := &restartable{t: t, config: config, stop: func() {}}
	r.restart()
	return r
}

func (r *restartable) restart() {
	r.t.Helper()
	r.stop()
	r.addr, r.stop = serveOn(r.t, r.config, listen(r.t, anyPort))
}

func TestNobodyButTheHostControlsATable(t *testing.T) {
	addr := serve(t, newConfig(2, 0))
	ann := makeTable(t, addr, 4)
	watch(t, addr, "Cy")
	others := map[string]string{
		"a player":             `{"type":"hello","name":"Bob","table":1}`,
		"a spectator":          `{"type":"hello","name":"Di","table":1,"watch":true}`,
		"a client at no table": `{"type":"ping"}`,
	}
	for _, greeting := range others {
		raw := dialRaw(t, addr)
		raw.sendJSON(greeting)
		for _, request := range []string{
			`{"type":"begin","bot":"apprentice"}`,
			`{"type":"seat-bot","wizard":"w4","bot":"apprentice"}`,
			`{"type":"remove","name":"Ann"}`,
			`{"type":"mute","name":"Cy","muted":true}`,
			`{"type":"close"}`,
			`{"type":"stop-waiting","name":"Ann"}`,
		} {
			raw.sendJSON(request)
			raw.expect(`"type":"notice"`)
		}
	}

	ann.Say("Still here.")
	await[netclient.Heard](ann)
	table := ann.table
	audience := []duel.Spectator{{Name: "Cy"}, {Name: "Di"}}
	isUnchanged := narrate.SeatNames(table) == "Ann, Bob" && len(table.Seats) == 4 && table.Stage == duel.Filling
	if !isUnchanged || hostOf(table) != "Ann" || !slices.Equal(table.Audience, audience) {
		t.Errorf("the table is now %+v", table)
	}
	if listed := listTables(t, addr)[0]; listed.Audience != nil || listed.Spectators != 2 {
		t.Errorf("the lobby lists %+v", listed)
	}
}

func TestATableThatTheServerMadeHasNoHost(t *testing.T) {
	ann, _ := joinAnnAndBob(t, serve(t, newConfig(3, 0)))
	ann.Remove("Bob")
	ann.expectNotice("you are not the host")
	if host := hostOf(ann.table); host != "" {
		t.Errorf("the host is %s", host)
	}
}

func TestTheHostIsToldWhyARequestDidNothing(t *testing.T) {
	addr := serve(t, newConfig(2, 0))
	ann := makeTable(t, addr, 3)
	for want, request := range map[string]func(){
		"a table has 2 to 8 seats, not 1": func() { ann.Begin("") },
		"that seat is not open":           func() { ann.SeatBot(1, "apprentice") },
		"seat is not open":                func() { ann.SeatBot(7, "apprentice") },
		"no level was named":              func() { ann.SeatBot(2, "") },
		"there is no bot level":           func() { ann.SeatBot(2, "Mine=true") },
		"cannot remove himself":           func() { ann.Remove("ann") },
		"no player has that name":         func() { ann.Remove("") },
		"no spectator has that name":      func() { ann.Mute("Ann", true) },
		"not waiting for a player":        func() { ann.StopWaiting("Ann") },
	} {
		request()
		ann.expectNotice(want)
	}
	ann.Begin("apprentice")
	await[netclient.Asked](ann)
	ann.Begin("")
	ann.expectNotice("not filling")
	ann.SeatBot(2, "adept")
	ann.expectNotice("not filling")
	ann.Remove("Apprentice")
	ann.expectNotice("only while the table fills")
}

func TestTheHostSeatsABotAndStartsWithoutTheEmptySeats(t *testing.T) {
	srv := serveRestartable(t, newConfig(2, 0))
	ann := makeTable(t, srv.addr, 5)
	ann.SeatBot(2, "adept")
	ann.SeatBot(4, "apprentice")
	ann.awaitNames("Ann, Adept, Apprentice")
	ann.Remove("Adept")
	ann.awaitNames("Ann, Apprentice")
	bob := sitDown(t, srv.addr, "Bob")
	bob.Say("Shall we?")
	await[netclient.Heard](ann)

	srv.restart()
	bob = bob.resume(srv.addr)
	ann = ann.resume(srv.addr)
	ann.Begin("")
	playTurns(ann, bob, "S-", "W-")
	bob.readUntil(func() bool { return bob.view.Now().Turn == 2 })
	if got := narrate.SeatNames(bob.table); got != "Ann, Bob, Apprentice" || len(bob.view.Wizards()) != 3 {
		t.Errorf("the duel is between %s", got)
	}
	if got := ann.chatLines(); !slices.Equal(got, []string{"Bob: Shall we?"}) {
		t.Errorf("Ann has heard %q", got)
	}
}

func TestARemovedPlayerIsToldWhyAndCannotComeBack(t *testing.T) {
	for _, stage := range []duel.Stage{duel.Filling, duel.Duelling, duel.Finished} {
		t.Run(string(stage), func(t *testing.T) {
			srv := serveRestartable(t, newConfig(2, 0))
			ann := makeTable(t, srv.addr, 3)
			bob := sitDown(t, srv.addr, "Bob")
			if stage != duel.Filling {
				ann.Begin("")
				await[netclient.Asked](ann)
				await[netclient.Asked](bob)
			}
			if stage == duel.Finished {
				ann.Resign()
				await[netclient.Recorded](ann)
			}
			ann.Remove("bob")
			bob.expectEnd(netclient.ErrRemoved)
			if got := bob.Err().Error(); got != "the host has removed you from the table" {
				t.Errorf("Bob is told %q", got)
			}
			ann.expectNotice("The host has removed Bob")
			if stage == duel.Duelling {
				await[netclient.Recorded](ann)
				if !slices.Equal(ann.view.Winners, []duel.ID{1}) {
					t.Errorf("the winners are %v", ann.view.Winners)
				}
			}
			if stage != duel.Filling {
				ann.Rematch()
			}
			ann.readUntil(func() bool { return narrate.SeatNames(ann.table) == "Ann" })

			for range 2 {
				for _, options := range []netclient.Options{
					{Token: bob.token, Resume: true},
					{Token: bob.token, Name: "Robert", Table: 1},
					{Name: "BOB", Table: 1},
				} {
					dial(t, srv.addr, options).expectEnd(netclient.ErrRemoved)
				}
				srv.restart()
			}
			elsewhere := join(t, srv.addr, netclient.Options{Token: bob.token, Name: "Bob"})
			if again := elsewhere.resume(srv.addr); again.table.ID != 2 {
				t.Errorf("Bob is at table %d", again.table.ID)
			}
			sitDown(t, srv.addr, "Cy").awaitNames("Ann, Cy")
		})
	}
}

func TestARemovedPlayerForfeitsAndTheOthersFightOn(t *testing.T) {
	addr := serve(t, newConfig(2, 0))
	ann := makeTable(t, addr, 3)
	bob := sitDown(t, addr, "Bob")
	cy := sitDown(t, addr, "Cy")
	await[netclient.Asked](cy)
	cy.Close()
	ann.Remove("Cy")
	playTurns(ann, bob, "S-", "W-")
	bob.readUntil(func() bool { return bob.table.Turn == 2 })
	if seat := bob.table.Seats[2]; !seat.Gone || bob.view.Being(3).State != duel.Surrendered || bob.view.Over {
		t.Errorf("Cy's seat is %+v, and his wizard is %v", seat, bob.view.Being(3).State)
	}
	dial(t, addr, netclient.Options{Token: cy.token, Resume: true}).expectEnd(netclient.ErrRemoved)
}

func TestAMutedSpectatorStaysMutedUntilTheHostRelents(t *testing.T) {
	srv := serveRestartable(t, newConfig(2, 0))
	ann := makeTable(t, srv.addr, 3)
	cy := watch(t, srv.addr, "Cy")
	ann.Mute("Cy", true)
	cy.readUntil(func() bool { return slices.Equal(cy.table.Audience, []duel.Spectator{{Name: "Cy", Muted: true}}) })
	cy.Say("One")
	cy.expectNotice("the host has muted you")

	srv.restart()
	ann = ann.resume(srv.addr)
	cy = watch(t, srv.addr, "cY")
	cy.Say("Two")
	cy.expectNotice("the host has muted you")
	cy.Close()
	cy = sitDown(t, srv.addr, "Cy")
	cy.Say("Three")
	cy.expectNotice("the host has muted you")

	ann.Mute("Cy", false)
	cy.readUntil(func() bool { return !cy.table.Seats[1].Muted })
	cy.Say("Four")
	await[netclient.Heard](ann)
	if got := ann.chatLines(); !slices.Equal(got, []string{"Cy: Four"}) {
		t.Errorf("Ann has heard %q", got)
	}
}

func TestClosingATableTellsEverybodyAndKeepsTheRecord(t *testing.T) {
	for _, stage := range []duel.Stage{duel.Filling, duel.Duelling, duel.Finished} {
		t.Run(string(stage), func(t *testing.T) {
			srv := serveRestartable(t, newConfig(2, 0))
			ann := makeTable(t, srv.addr, 3)
			bob, cy := sitDown(t, srv.addr, "Bob"), watch(t, srv.addr, "Cy")
			if stage != duel.Filling {
				ann.Begin("")
				playTurns(ann, bob, "S-", "W-")
				ann.readUntil(func() bool { return ann.table.Turn == 2 })
			}
			if stage == duel.Finished {
				bob.Resign()
				await[netclient.Recorded](ann)
			}
			ann.CloseTable()
			for _, p := range []*player{ann, bob, cy} {
				p.expectEnd(netclient.ErrTableClosed)
			}
			dial(t, srv.addr, netclient.Options{Token: bob.token, Resume: true}).expectEnd(netclient.ErrTableClosed)

			srv.restart()
			if names := server.TableStore(srv.config.Home).Names(); len(names) != 0 {
				t.Errorf("the tables %v are left", names)
			}
			if stage == duel.Filling {
				return
			}
			kept, err := record.Read(process.Record(t, srv.config.Home))
			if err != nil || record.CountEvents[duel.TurnEnded](kept.Entries) == 0 {
				t.Errorf("the record has no turn: %v", err)
			}
		})
	}
}

func TestTheNextPlayerBecomesTheHostWhenTheHostLeaves(t *testing.T) {
	addr := serve(t, newConfig(2, 0))
	ann := makeTable(t, addr, 4)
	bob, cy := sitDown(t, addr, "Bob"), sitDown(t, addr, "Cy")
	ann.Close()
	cy.readUntil(func() bool { return hostOf(cy.table) == "Bob" })

	// Ann has the first seat again, but Bob stays the host, even while he is away from his duel.
	ann = sitDown(t, addr, "Ann")
	bob.Begin("")
	await[netclient.Asked](bob)
	bob.Close()
	ann.readUntil(func() bool { return ann.table.Seats[1].Away })
	ann.CloseTable()
	ann.expectNotice("you are not the host")
}

func TestTheFirstWindowIsTheHostOfAHostedTable(t *testing.T) {
	s, err := server.New(server.Config{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	state := server.NewTableState(duel.Terms{Seats: make([]duel.Place, 4)}, "")
	first, second := state.Reserve(1, "Blue"), state.Reserve(2, "Red")
	if err := s.OpenTable("table", state); err != nil {
		t.Fatal(err)
	}
	connect := func(options netclient.Options) *player {
		p := &player{Client: netclient.New(s.ConnectInProcess(), options), t: t}
		t.Cleanup(p.Close)
		await[netclient.CaughtUp](p)
		return p
	}
	guest := connect(netclient.Options{Name: "Guest"})
	red := connect(netclient.Options{Token: second, Resume: true})
	blue := connect(netclient.Options{Token: first, Resume: true})
	if host := hostOf(blue.table); host != "Blue" {
		t.Errorf("the host is %s", host)
	}
	blue.Close()
	guest.readUntil(func() bool { return hostOf(guest.table) == "Red" })
	red.Close()
	guest.readUntil(func() bool { return hostOf(guest.table) == "Guest" })
}

func TestTheScoreFollowsThePlayerToAnotherSeatAndOutlastsARestart(t *testing.T) {
	config := newConfig(3, 0)
	config.DefaultTerms.Limit = 1
	srv := serveRestartable(t, config)
	bob, cy := awaitRematchWithoutAnn(t, srv.addr) // Cy has won, in the third seat.
	expectScore := func(want ...duel.Sitter) {
		t.Helper()
		var got []duel.Sitter
		for _, sitter := range bob.table.Seats {
			got = append(got, duel.Sitter{Name: sitter.Name, Wins: sitter.Wins, Draws: sitter.Draws})
		}
		if !slices.Equal(got, want) {
			t.Errorf("the score is %+v, want %+v", got, want)
		}
	}
	srv.restart()
	bob, cy = bob.resume(srv.addr), cy.resume(srv.addr)
	expectScore(duel.Sitter{}, duel.Sitter{Name: "Bob"}, duel.Sitter{Name: "Cy", Wins: 1})

	bob.Begin("")
	playTurns(bob, cy, "--", "--")
	bob.readUntil(func() bool { return bob.table.Stage == duel.Finished })
	expectScore(duel.Sitter{Name: "Bob", Draws: 1}, duel.Sitter{Name: "Cy", Wins: 1, Draws: 1})

	srv.restart()
	bob = bob.resume(srv.addr)
	expectScore(duel.Sitter{Name: "Bob", Draws: 1}, duel.Sitter{Name: "Cy", Wins: 1, Draws: 1})
}

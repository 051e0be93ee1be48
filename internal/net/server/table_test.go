package server_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/record"
	"spellcast/internal/local"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/process"
	"spellcast/netclient"
)

func lobby(t *testing.T, addr, password string) string {
	t.Helper()
	listing, err := netclient.List(t.Context(), addr, password)
	if err != nil {
		return err.Error()
	}
	var lines []string
	for _, table := range listing.Tables {
		lines = append(lines, fmt.Sprint(table.ID, " ", narrate.SeatNames(table), " ", narrate.TableFacts(table)))
	}
	return strings.Join(lines, "; ")
}

func TestTablesAreListedMadeJoinedAndWatched(t *testing.T) {
	addr := serve(t, house(2, 0))
	ann, _ := pair(t, addr)
	terms := duel.Terms{Seats: []duel.Place{{Team: 1}, {Bot: "apprentice"}, {Team: 1}}, TurnSeconds: 90, Limit: 7}
	cy := sit(t, addr, netclient.Options{Name: "Cy", Make: &terms, Password: "frogs"})
	sit(t, addr, netclient.Options{Name: "Di"}) // a stranger is not sent to a table that somebody made
	// A client hears that he is seated a moment before the lobby does.
	const listing = "3 Di [1 seat open]; 2 Cy, Apprentice [1 seat open 1:30 a turn password]; 1 Ann, Bob [turn 1]"
	process.Eventually(t, listing, func() bool { return lobby(t, addr, "") == listing })

	for want, options := range map[string]netclient.Options{
		"a password is needed":     {Table: 2},
		"that is not the password": {Table: 2, Password: "toads", Watch: true},
		"every seat":               {Table: 1},
		"under a second":           {Make: &duel.Terms{Seats: terms.Seats, TurnSeconds: 1e-9}},
		"there is no table 9":      {Table: 9},
	} {
		options.Name = "Ed"
		if err := dial(t, addr, options).refusal(); !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	sit(t, addr, netclient.Options{Name: "Ed", Table: 2, Password: "frogs"})
	if await[netclient.Asked](cy); cy.view.Limit != 7 || cy.view.TurnSeconds != 90 || cy.view.Being(3).Team != 1 {
		t.Errorf("the terms were not kept: %+v", cy.view)
	}
	watcher := sit(t, addr, netclient.Options{Name: "Flo", Watch: true})
	if await[netclient.Asked](ann); watcher.view.You != duel.Nobody || watcher.view.Being(1).Name != "Ann" || watcher.token != "" {
		t.Errorf("one who names no table watches %+v", watcher.view)
	}
}

func TestAServersPasswordGuardsEverything(t *testing.T) {
	config := house(2, 1)
	config.Password = "frogs"
	addr := serve(t, config)
	if got := lobby(t, addr, "toads"); !strings.Contains(got, "not the password") {
		t.Error(got)
	}
	if err := join(t, addr, "Ann", false).refusal(); !errors.Is(err, netclient.ErrPassword) {
		t.Error(err)
	}
	if err := join(t, addr, "Ann", true).refusal(); !strings.Contains(err.Error(), "a password is needed") {
		t.Error(err)
	}
	ann := sit(t, addr, netclient.Options{Name: "Ann", Password: "frogs"})
	await[netclient.Asked](ann.back(addr)) // a token needs none
}

func TestGesturesCanBeTakenBackUntilAllAreIn(t *testing.T) {
	config := house(2, 0)
	config.DefaultTerms.TurnSeconds = 600
	ann, bob := pair(t, serve(t, config))
	first := ann.gesture("PP")
	bob.until(func() bool { return bob.table.Stage == duel.Duelling && !bob.table.Seats[0].Pending })
	question := all[netclient.Asked](bob)[0].Question

	ann.TakeBack()
	bob.until(func() bool { return bob.table.Seats[0].Pending })
	if again := ann.gesture("SW"); again.Question.ID == first.Question.ID || again.Question.Seconds > first.Question.Seconds {
		t.Errorf("asked %+v, and then %+v", first, again)
	}
	bob.Answer(question.ID, duel.Answer{Gestures: dueltest.Gestures("P-")})
	ann.until(func() bool { return len(ann.view.Being(1).Moves) == 1 })
	ann.TakeBack()
	if notice := await[netclient.Notice](ann); !strings.Contains(notice.Text, "all the gestures are in") {
		t.Error(notice)
	}
	// Bob is now choosing his Shield, which Ann must not be able to tell.
	if got := ann.view.Being(1).Moves[0].Gestures; got != dueltest.Gestures("SW") || ann.table.Seats[1].Pending {
		t.Errorf("Ann made %v, at %+v", got, ann.table)
	}
}

func said(p *player) (lines []string) {
	for _, heard := range all[netclient.Heard](p) {
		lines = append(lines, heard.Chat.Name+": "+heard.Chat.Text)
	}
	return lines
}

func TestPlayersNeverHearWhatSpectatorsSaidDuringTheDuel(t *testing.T) {
	addr := serve(t, house(2, 0))
	ann, bob := pair(t, addr)
	cy := sit(t, addr, netclient.Options{Name: "Cy", Watch: true, Stay: true})
	cy.Say("Bob has a Fireball coming")
	await[netclient.Heard](cy)
	bob.Say("Good\u202e luck\x1b")
	await[netclient.Heard](cy)
	late := sit(t, addr, netclient.Options{Name: "Di", Watch: true})
	ann = ann.back(addr)

	bob.Resign()
	ann.gesture("--")
	cy.until(func() bool { return cy.view.Over })
	cy.Say("Well played")
	ann.until(func() bool { return len(said(ann)) == 2 })
	if want := []string{"Bob: Good luck", "Cy: Well played"}; !slices.Equal(said(ann), want) {
		t.Errorf("Ann heard %q", said(ann))
	}
	if want := []string{"Cy: Bob has a Fireball coming", "Bob: Good luck"}; !slices.Equal(said(late), want) {
		t.Errorf("a late spectator heard %q", said(late))
	}
}

func TestAHackfestClientHearsChat(t *testing.T) {
	addr := serve(t, house(2, 0))
	ann, bob := sit(t, addr, netclient.Options{Name: "Ann"}), join(t, addr, "Bob", true)
	await[netclient.Asked](ann)
	ann.Say("100%Sure")
	bob.until(func() bool {
		return slices.Contains(all[netclient.Happened](bob), netclient.Happened{Event: duel.Noted{Text: "Ann says: 100% Sure"}})
	})
}

func TestResigningAndARematch(t *testing.T) {
	addr := serve(t, house(3, 1))
	ann, bob := pair(t, addr)
	ann.Resign()
	bob.Resign()
	first, err := record.Parse(await[netclient.Recorded](ann).Record)
	if err != nil || !slices.Equal(ann.view.Winners, []duel.ID{3}) || !first.Over() {
		t.Fatalf("%v, and the winners are %v", err, ann.view.Winners)
	}

	ann.Rematch()
	bob.until(func() bool { return bob.table.Seats[0].Rematch })
	bob.Rematch()
	if ann.gesture("K-"); ann.view.Over || ann.view.Being(1).State != duel.Alive || ann.view.Now().Turn != 1 {
		t.Fatalf("the rematch begins as %+v", ann.view)
	}
	ann.Resign()
	bob.until(func() bool { return !bob.view.Over })
	bob.Resign()
	if second, _ := record.Parse(await[netclient.Recorded](ann).Record); second.Header.Seed == first.Header.Seed {
		t.Error("the rematch had the same seed")
	}

	// Bob has had enough, so his seat goes to the next comer.
	ann.Rematch()
	bob.Close()
	ann.awaitSitters("Ann, Apprentice")
	sit(t, addr, netclient.Options{Name: "Cy"})
	if await[netclient.Asked](ann); ann.view.Being(2).Name != "Cy" {
		t.Errorf("the third duel is with %s", ann.view.Being(2).Name)
	}
}

func events(p *player) (events []duel.Event) {
	for _, happened := range all[netclient.Happened](p) {
		events = append(events, happened.Event)
	}
	return events
}

// A lateGuest brings a spectator in at one turn.
type lateGuest struct {
	*dueltest.Player
	turn   int
	invite func()
}

func (g lateGuest) Answer(v *duel.View, q duel.Question) duel.Answer {
	if v.Now().Turn >= g.turn {
		g.invite()
	}
	return g.Player.Answer(v, q)
}

func TestSpectatorsSeeOnlyWhatEveryWizardSaw(t *testing.T) {
	config := house(3, 0)
	config.DefaultTerms.Limit = 40
	addr, fogs := serve(t, config), 0
	for seed := range 20 {
		early := sit(t, addr, netclient.Options{Name: "Early", Watch: true})
		var late *player
		table := all[netclient.Seated](early)[0].Table
		invite := sync.OnceFunc(func() { late = sit(t, addr, netclient.Options{Name: "Late", Watch: true, Table: table}) })
		views := make([]*duel.View, 3)
		var playing sync.WaitGroup
		for i := range views {
			p := dial(t, addr, netclient.Options{Name: fmt.Sprint("P", i), Table: table})
			playing.Go(func() {
				views[i], _ = local.RunBot(p.Client, bot.Func(lateGuest{dueltest.NewPlayer(uint64(seed*3 + i)), 1 + seed%5, invite}.Answer))
			})
		}
		early.finish()
		playing.Wait()
		if late.finish(); !early.view.Over || !reflect.DeepEqual(events(late), events(early)) {
			t.Fatalf("seed %d: the late spectator saw another duel", seed)
		}
		for _, w := range early.view.Wizards() {
			for n, move := range w.Moves {
				hidden := slices.ContainsFunc(views, func(v *duel.View) bool { return v.Being(w.ID).Moves[n].Gestures.Left == duel.Unseen })
				if hidden != (move.Gestures.Left == duel.Unseen) {
					t.Errorf("seed %d: a spectator saw %v make %v", seed, w.ID, move)
				} else if hidden {
					fogs++
				}
			}
		}
		for _, e := range events(early) {
			if banked, ok := e.(duel.Banked); ok && banked.Spell != duel.NoSpell {
				t.Errorf("seed %d: a spectator saw into the bank", seed)
			}
		}
	}
	if fogs == 0 {
		t.Error("nothing was ever hidden, so this proves nothing")
	}
}

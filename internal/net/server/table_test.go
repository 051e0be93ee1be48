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
	"spellcast/internal/game/record"
	"spellcast/internal/local"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/process"
	"spellcast/netclient"
)

func TestTablesAreListedMadeJoinedAndWatched(t *testing.T) {
	addr := serve(t, newConfig(2, 0))
	ann, _ := joinAnnAndBob(t, addr)
	terms := duel.Terms{Seats: []duel.Place{{Team: 1}, {Bot: "apprentice"}, {Team: 1}}, TurnSeconds: 90, Limit: 7}
	cy := join(t, addr, netclient.Options{Name: "Cy", Make: &terms, Password: "frogs"})
	join(t, addr, netclient.Options{Name: "Di"}) // the lobby sends nobody to a table that a client has made
	// A client hears that it is seated a moment before the lobby shows it.
	const listing = "3 Di [1 seat open]; 2 Cy, Apprentice [1 seat open 1:30 a turn password]; 1 Ann, Bob [turn 1]"
	process.Eventually(t, listing, func() bool { return describeLobby(t, addr, "") == listing })

	for want, options := range map[string]netclient.Options{
		"a password is needed":     {Table: 2},
		"that is not the password": {Table: 2, Password: "toads", Watch: true},
		"every seat":               {Table: 1},
		"under a second":           {Make: &duel.Terms{Seats: terms.Seats, TurnSeconds: 1e-9}},
		"there is no table 9":      {Table: 9},
	} {
		options.Name = "Ed"
		dial(t, addr, options).expectError(want)
	}
	join(t, addr, netclient.Options{Name: "Ed", Table: 2, Password: "frogs"})
	await[netclient.Asked](cy)
	if cy.view.Limit != 7 || cy.view.TurnSeconds != 90 || cy.view.Being(3).Team != 1 {
		t.Errorf("the terms were not kept: %+v", cy.view)
	}
	watcher := join(t, addr, netclient.Options{Name: "Flo", Watch: true})
	await[netclient.Asked](ann)
	if watcher.view.You != duel.Nobody || watcher.view.Being(1).Name != "Ann" || watcher.token != "" {
		t.Errorf("a spectator who names no table watches %+v", watcher.view)
	}
}

func TestAServersPasswordGuardsEverything(t *testing.T) {
	config := newConfig(2, 1)
	config.Password = "frogs"
	addr := serve(t, config)
	if got := describeLobby(t, addr, "toads"); !strings.Contains(got, "not the password") {
		t.Error(got)
	}
	if err := dial(t, addr, netclient.Options{Name: "Ann"}).awaitError(); !errors.Is(err, netclient.ErrPassword) {
		t.Error(err)
	}
	dial(t, addr, netclient.Options{Name: "Ann", Hackfest: true}).expectError("a password is needed")
	ann := join(t, addr, netclient.Options{Name: "Ann", Password: "frogs"})
	await[netclient.Asked](ann.resume(addr)) // a token needs none
}

func TestGesturesCanBeTakenBackUntilAllAreIn(t *testing.T) {
	config := newConfig(2, 0)
	config.DefaultTerms.TurnSeconds = 600
	ann, bob := joinAnnAndBob(t, serve(t, config))
	first := ann.gesture("PP")
	bob.readUntil(func() bool { return bob.table.Stage == duel.Duelling && !bob.table.Seats[0].Pending })
	question := received[netclient.Asked](bob)[0].Question

	ann.TakeBack()
	bob.readUntil(func() bool { return bob.table.Seats[0].Pending })
	again := ann.gesture("SW")
	if again.Question.ID == first.Question.ID || again.Question.Seconds > first.Question.Seconds {
		t.Errorf("asked %+v, and then %+v", first, again)
	}
	bob.Answer(question.ID, duel.Answer{Gestures: dueltest.Gestures("P-")})
	ann.readUntil(func() bool { return len(ann.view.Being(1).Moves) == 1 })
	ann.TakeBack()
	if notice := await[netclient.Notice](ann); !strings.Contains(notice.Text, "all the gestures are in") {
		t.Error(notice)
	}
	// Bob is now choosing his Shield, which Ann must not be able to tell.
	if got := ann.view.Being(1).Moves[0].Gestures; got != dueltest.Gestures("SW") || ann.table.Seats[1].Pending {
		t.Errorf("Ann made %v, at %+v", got, ann.table)
	}
}

func TestPlayersNeverHearWhatSpectatorsSaidDuringTheDuel(t *testing.T) {
	addr := serve(t, newConfig(2, 0))
	ann, bob := joinAnnAndBob(t, addr)
	cy := join(t, addr, netclient.Options{Name: "Cy", Watch: true, Stay: true})
	cy.Say("Bob has a Fireball coming")
	await[netclient.Heard](cy)
	bob.Say("Good\u202e luck\x1b")
	await[netclient.Heard](cy)
	late := join(t, addr, netclient.Options{Name: "Di", Watch: true})
	ann = ann.resume(addr)

	bob.Resign()
	cy.readUntil(func() bool { return cy.view.Over })
	cy.Say("Well played")
	ann.readUntil(func() bool { return len(ann.chatLines()) == 2 })
	if want := []string{"Bob: Good luck", "Cy: Well played"}; !slices.Equal(ann.chatLines(), want) {
		t.Errorf("Ann heard %q", ann.chatLines())
	}
	if want := []string{"Cy: Bob has a Fireball coming", "Bob: Good luck"}; !slices.Equal(late.chatLines(), want) {
		t.Errorf("a late spectator heard %q", late.chatLines())
	}
}

func TestAHackfestClientHearsChat(t *testing.T) {
	addr := serve(t, newConfig(2, 0))
	ann := join(t, addr, netclient.Options{Name: "Ann"})
	bob := dial(t, addr, netclient.Options{Name: "Bob", Hackfest: true})
	await[netclient.Asked](ann)
	ann.Say("100%Sure")
	var want duel.Event = duel.Noted{Text: "Ann says: 100% Sure"}
	bob.readUntil(func() bool { return slices.Contains(bob.events(), want) })
}

func TestResigningAndARematch(t *testing.T) {
	addr := serve(t, newConfig(3, 1))
	ann, bob := joinAnnAndBob(t, addr)
	ann.Resign()
	bob.Resign()
	first, err := record.Parse(await[netclient.Recorded](ann).Record)
	if err != nil || !slices.Equal(ann.view.Winners, []duel.ID{3}) || !first.Over() {
		t.Fatalf("%v, and the winners are %v", err, ann.view.Winners)
	}

	ann.Rematch()
	bob.readUntil(func() bool { return bob.table.Seats[0].Rematch })
	bob.Rematch()
	ann.gesture("K-")
	if ann.view.Over || ann.view.Being(1).State != duel.Alive || ann.view.Now().Turn != 1 {
		t.Fatalf("the rematch begins as %+v", ann.view)
	}
	ann.Resign()
	bob.readUntil(func() bool { return !bob.view.Over })
	bob.Resign()
	second, _ := record.Parse(await[netclient.Recorded](ann).Record)
	if second.Header.Seed == first.Header.Seed {
		t.Error("the rematch had the same seed")
	}

	// Bob has had enough, so his seat goes to the next player to arrive.
	ann.Rematch()
	bob.Close()
	ann.awaitNames("Ann, Apprentice")
	join(t, addr, netclient.Options{Name: "Cy"})
	await[netclient.Asked](ann)
	if ann.view.Being(2).Name != "Cy" {
		t.Errorf("the third duel is with %s", ann.view.Being(2).Name)
	}
}

// playWithSpectators plays a random duel of three. One spectator watches from the start, and another joins during it.
// It returns the spectators, who have read everything, and the players' final views.
func playWithSpectators(t *testing.T, addr string, seed int) (early, late *player, views []*duel.View) {
	t.Helper()
	early = join(t, addr, netclient.Options{Name: "Early", Watch: true})
	table := received[netclient.Seated](early)[0].Table
	lateTurn := 1 + seed%5
	joinLate := sync.OnceFunc(func() {
		late = join(t, addr, netclient.Options{Name: "Late", Watch: true, Table: table})
	})
	views = make([]*duel.View, 3)
	var playing sync.WaitGroup
	for i := range views {
		p := dial(t, addr, netclient.Options{Name: fmt.Sprint("P", i), Table: table})
		random := dueltest.NewPlayer(uint64(seed*3 + i))
		answer := func(v *duel.View, q duel.Question) duel.Answer {
			if v.Now().Turn >= lateTurn {
				joinLate()
			}
			return random.Answer(v, q)
		}
		playing.Go(func() { views[i], _ = local.RunBot(p.Client, bot.Func(answer)) })
	}
	early.playToEnd()
	playing.Wait()
	late.playToEnd()
	return early, late, views
}

func TestSpectatorsSeeOnlyWhatEveryWizardSaw(t *testing.T) {
	config := newConfig(3, 0)
	config.DefaultTerms.Limit = 40
	addr := serve(t, config)
	hiddenMoves := 0
	for seed := range 20 {
		early, late, views := playWithSpectators(t, addr, seed)
		if !early.view.Over || !reflect.DeepEqual(late.events(), early.events()) {
			t.Fatalf("seed %d: the late spectator saw another duel", seed)
		}
		for _, wizard := range early.view.Wizards() {
			for n, move := range wizard.Moves {
				hiddenFromAWizard := slices.ContainsFunc(views, func(v *duel.View) bool {
					return v.Being(wizard.ID).Moves[n].Gestures.Left == duel.Unseen
				})
				if hiddenFromAWizard != (move.Gestures.Left == duel.Unseen) {
					t.Errorf("seed %d: a spectator saw %v make %v", seed, wizard.ID, move)
				} else if hiddenFromAWizard {
					hiddenMoves++
				}
			}
		}
		for _, event := range early.events() {
			if banked, ok := event.(duel.Banked); ok && banked.Spell != duel.NoSpell {
				t.Errorf("seed %d: a spectator saw into the bank", seed)
			}
		}
	}
	if hiddenMoves == 0 {
		t.Error("nothing was ever hidden, so this proves nothing")
	}
}

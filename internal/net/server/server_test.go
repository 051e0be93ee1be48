package server_test

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"testing"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/local"
	"spellcast/internal/net/server"
	"spellcast/internal/testutil/dueltest"
	"spellcast/netclient"
)

func TestBothDialectsSeeTheSameDuelAtOneTable(t *testing.T) {
	config := newConfig(5, 1)
	config.DefaultTerms.Limit = 60
	for seat, team := range []int{1, 2, 1} {
		config.DefaultTerms.Seats[seat].Team = team
	}
	addr := serve(t, config)
	for table := range 25 {
		views := make([]*duel.View, 4)
		var playing sync.WaitGroup
		for i := range views {
			p := dial(t, addr, netclient.Options{Name: fmt.Sprint("P", i), Hackfest: i%2 == 1})
			playing.Go(func() {
				random := dueltest.NewPlayer(uint64(table*8 + i))
				view, err := local.RunBot(p.Client, bot.Func(random.Answer))
				if err != nil {
					t.Errorf("table %d, player %d: %v", table, i, err)
				}
				views[i] = view
			})
		}
		playing.Wait()
		for _, view := range views[1:] {
			if got, want := summarise(view), summarise(views[0]); got != want {
				t.Fatalf("table %d: %v sees\n%s\nnot\n%s", table, view.You, got, want)
			}
		}
	}
}

func TestAHackfestClientGetsItsMessagesInOrder(t *testing.T) {
	addr := serve(t, newConfig(2, 0))
	bob := dial(t, addr, netclient.Options{Name: "Bob"})
	bob.awaitNames("Bob")
	ann := dialRaw(t, addr)
	ann.sendHackfestHello("Ann")
	bob.Answer(await[netclient.Asked](bob).Question.ID, duel.Answer{})

	// Ann stabs Bob with her left hand.
	got := ann.readThrough(askGestures)
	ann.sendInts(gesturesUsed, int32(duel.Knife), 0)
	got = append(got, ann.readThrough(askSpells)...)
	ann.sendInts(spellsCast, int32(duel.Stab), 0)
	got = append(got, ann.readThrough(askDirections)...)
	ann.sendInts(directions, 1, 0)
	got = append(got, ann.readThrough(askGestures)...)
	want := []int32{
		askWelcome, startGame, newPlayer, newPlayer, creatureState, creatureState, creatureState,
		roundBegin, askGestures, gesturesSeen, askSpells, askDirections, gesturesSeen, gesturesSeen, spellCast,
		creatureState, creatureState, creatureState,
		roundBegin, askGestures,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
	await[netclient.Asked](bob)
	if bob.view.Being(1).HP != 14 {
		t.Errorf("Bob is %+v", bob.view.Being(1))
	}
}

func TestANameInUseIsRefusedAndCanBeRetried(t *testing.T) {
	addr := serve(t, newConfig(5, 1))
	ann := dial(t, addr, netclient.Options{Name: "Ann"})
	ann.awaitNames("Ann, Apprentice")

	for _, hackfest := range []bool{false, true} {
		for _, name := range []string{"ANN", "apprentice"} {
			p := dial(t, addr, netclient.Options{Name: name, Hackfest: hackfest})
			p.playToEnd()
			if !errors.Is(p.Err(), netclient.ErrNameInUse) {
				t.Errorf("%s, hackfest %v: %v", name, hackfest, p.Err())
			}
		}
	}

	hackfestClient, jsonClient := dialRaw(t, addr), dialRaw(t, addr)
	hackfestClient.sendHackfestHello("ann")
	hackfestClient.readThrough(nameInUse)
	hackfestClient.sendHackfestHello("Bob")
	ann.awaitNames("Ann, Bob, Apprentice")
	jsonClient.sendJSON(`{"type":"hello","name":"Bob"}`)
	jsonClient.expect(`"name-in-use"`)
	jsonClient.sendJSON(`{"type":"hello","name":" \u001b "}`)
	jsonClient.expect(`"bad-name"`)
	jsonClient.sendJSON(`{"type":"hello","name":"C\u202ey"}`)
	ann.awaitNames("Ann, Bob, Cy, Apprentice")
}

func TestLeavingBeforeTheDuelFreesTheSeatAndTheName(t *testing.T) {
	addr := serve(t, newConfig(3, 0))
	ann := dial(t, addr, netclient.Options{Name: "Ann"})
	ann.awaitNames("Ann")
	for _, hackfest := range []bool{true, false} {
		bob := dial(t, addr, netclient.Options{Name: "Bob", Hackfest: hackfest})
		ann.awaitNames("Ann, Bob")
		bob.Close()
		ann.awaitNames("Ann")
	}
}

func TestTheClockGivesTheUsualAnswers(t *testing.T) {
	for _, hackfest := range []bool{false, true} {
		config := newConfig(2, 0)
		config.DefaultTerms.TurnSeconds = 1
		config.DefaultTerms.Limit = 2
		addr := serve(t, config)
		ann := dial(t, addr, netclient.Options{Name: "Ann", Hackfest: hackfest})
		dialRaw(t, addr).sendHackfestHello("Silent")
		// Ann stabs, and then says nothing: the clock chooses and aims the stab, and makes her next gestures.
		asked := await[netclient.Asked](ann)
		ann.Answer(asked.Question.ID, duel.Answer{Gestures: dueltest.Gestures("K-")})
		withdrawn := 0
		for update := ann.next(); update != nil; update = ann.next() {
			if _, ok := update.(netclient.Withdrawn); ok {
				withdrawn++
			}
		}
		me, other := ann.view.Being(ann.view.You), ann.view.Being(3-ann.view.You)
		if asked.Deadline.IsZero() || withdrawn != 3 {
			t.Errorf("hackfest %v: deadline %v, %d withdrawn", hackfest, asked.Deadline, withdrawn)
		}
		if !ann.view.Over || other.HP != 14 || me.Moves[1].Gestures != (duel.Gestures{}) {
			t.Errorf("hackfest %v: the view is %+v", hackfest, ann.view)
		}
	}
}

func TestAnIllegalAnswerGetsItsReasonAndALateOneIsHarmless(t *testing.T) {
	addr := serve(t, newConfig(2, 1))
	ann := dialRaw(t, addr)
	ann.sendJSON(`{"type":"hello","name":"Ann"}`)
	ann.expect(`"id":1,"ask":{"type":"gestures"}`)
	for answer, reason := range map[string]string{
		`{"gestures":{"left":"X"}}`: `is not a gesture`,
		`{"gestures":{"left":"?"}}`: `not a gesture that a hand can make`,
		`{"hand":"left"}`:           `takes only \"gestures\"`,
	} {
		ann.sendJSON(`{"type":"answer","id":1,"answer":` + answer + `}`)
		ann.expect(reason)
	}
	ann.sendJSON(`{"type":"answer","id":7}`)
	ann.expect(`"rejected","id":7,"reason":"that question is not open"`)
	ann.sendJSON(`{"type":"answer","id":1,"answer":{"gestures":{"left":"W"}}}`)
	ann.expect(`"id":2,"ask":{"type":"gestures"}`)
	ann.sendJSON(`{"type":"answer","id":1,"answer":{"gestures":{"left":"P","right":"P"}}}`)
	ann.sendJSON(`{"type":"answer","id":2,"answer":{"gestures":{"left":"F"}}}`)
	ann.expect(`"wizard":"w1","gestures":{"left":"F","right":"-"}`)
}

func TestAClientThatDropsOrTalksNonsenseForfeitsAlone(t *testing.T) {
	for name, misbehave := range map[string]func(*rawClient){
		"drops": func(r *rawClient) { _ = r.conn.Close() },
		"an oversized frame": func(r *rawClient) {
			r.write([]byte{0xde, 0xad, 0xbe, 0xef, 0, 1, 0, 1})
			r.expect("length is 65537")
		},
		"a short body": func(r *rawClient) {
			r.sendInts(gesturesUsed, 1)
			r.expect("message 4 ends early")
		},
	} {
		addr := serve(t, newConfig(2, 0))
		ann := dial(t, addr, netclient.Options{Name: "Ann"})
		bob := dialRaw(t, addr)
		bob.sendHackfestHello("Bob")
		bob.readThrough(askGestures)
		misbehave(bob)
		ann.playToEnd()
		if ann.Err() != nil || !slices.Equal(ann.view.Winners, []duel.ID{ann.view.You}) {
			t.Errorf("%s: %v, winners %v", name, ann.Err(), ann.view.Winners)
		}
	}
}

func TestTheServerHangsUpAfterTheEnd(t *testing.T) {
	ann := dialRaw(t, serve(t, newConfig(2, 1)))
	ann.sendHackfestHello("Ann")
	ann.readThrough(askGestures)
	// Two palms surrender, and also complete a Shield in each hand.
	ann.sendInts(gesturesUsed, int32(duel.Palm), int32(duel.Palm))
	ann.readThrough(askSpells)
	ann.sendInts(spellsCast, int32(duel.Shield), int32(duel.Shield))
	ann.readThrough(askDirections)
	ann.sendInts(directions, 1, 1)
	ann.readThrough(endGame)
	if _, err := ann.reader.Read(); !errors.Is(err, io.EOF) {
		t.Error(err)
	}
}

func TestBadConfigurationsAreRefused(t *testing.T) {
	twoSeats := make([]duel.Place, 2)
	for want, terms := range map[string]duel.Terms{
		"not 9":            {Seats: make([]duel.Place, 9)},
		"none of the 2":    {Seats: []duel.Place{{Bot: "apprentice"}, {Bot: "apprentice"}}},
		"no bot level":     {Seats: []duel.Place{{}, {Bot: "rm -rf"}}},
		"time is negative": {Seats: twoSeats, TurnSeconds: -1},
		"over a day":       {Seats: twoSeats, TurnSeconds: 1e300},
		"at most 1000":     {Seats: twoSeats, Limit: 1001},
		"same team":        {Seats: []duel.Place{{Team: 1}, {Team: 1}}},
		"not -1":           {Seats: []duel.Place{{Team: -1}, {}}},
	} {
		_, err := server.New(server.Config{DefaultTerms: terms, Bots: local.BotProvider})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("as the default terms: got %v, want %q", err, want)
		}
		dial(t, serve(t, newConfig(2, 0)), netclient.Options{Name: "Ann", Make: &terms}).expectError(want)
	}
}

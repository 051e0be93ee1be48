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
	"spellcast/internal/game/spells"
	"spellcast/internal/local"
	"spellcast/internal/net/server"
	"spellcast/internal/testutil/dueltest"
	"spellcast/netclient"
)

// summary is what both dialects can tell of how a duel ended.
func summary(v *duel.View) string {
	text := new(strings.Builder)
	fmt.Fprintln(text, v.Winners, v.Turns)
	for _, b := range v.Beings {
		fmt.Fprintln(text, b.ID, b.Name, b.Kind, b.State, b.HP, b.Master, len(b.Moves), spells.Allies(spells.RosterOf(v), 1, b.ID))
		for _, s := range []duel.Spell{duel.Protection, duel.Blindness, duel.ResistCold, duel.Poison, duel.Haste, duel.Fear} {
			fmt.Fprintln(text, slices.ContainsFunc(b.Effects, func(e duel.Effect) bool { return e.Spell == s }))
		}
	}
	return text.String()
}

func TestBothDialectsSeeTheSameDuelAtOneTable(t *testing.T) {
	config := house(5, 1)
	config.DefaultTerms.Limit, config.DefaultTerms.Seats[0].Team, config.DefaultTerms.Seats[1].Team, config.DefaultTerms.Seats[2].Team = 60, 1, 2, 1
	addr := serve(t, config)
	for table := range 25 {
		views := make([]*duel.View, 4)
		var playing sync.WaitGroup
		for i := range views {
			p := join(t, addr, fmt.Sprint("P", i), i%2 == 1)
			playing.Go(func() {
				var err error
				if views[i], err = local.RunBot(p.Client, bot.Func(dueltest.NewPlayer(uint64(table*8+i)).Answer)); err != nil {
					t.Errorf("table %d, player %d: %v", table, i, err)
				}
			})
		}
		playing.Wait()
		for _, view := range views[1:] {
			if got, want := summary(view), summary(views[0]); got != want {
				t.Fatalf("table %d: %v sees\n%s\nnot\n%s", table, view.You, got, want)
			}
		}
	}
}

func TestAHackfestClientGetsItsMessagesInOrder(t *testing.T) {
	addr := serve(t, house(2, 0))
	bob := join(t, addr, "Bob", false)
	bob.awaitSitters("Bob")
	ann := dialRaw(t, addr)
	ann.text(2, "Ann")
	bob.Answer(await[netclient.Asked](bob).Question.ID, duel.Answer{})

	got := ann.until(3)
	ann.ints(4, 7, 0)
	got = append(got, ann.until(5)...)
	ann.ints(6, 41, 0)
	got = append(got, ann.until(8)...)
	ann.ints(9, 1, 0)
	got = append(got, ann.until(3)...)
	if want := []int32{1, 20, 13, 13, 11, 11, 11, 28, 3, 7, 5, 8, 7, 7, 10, 11, 11, 11, 28, 3}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
	if await[netclient.Asked](bob); bob.view.Being(1).HP != 14 {
		t.Errorf("Bob is %+v", bob.view.Being(1))
	}
}

func TestANameInUseIsRefusedAndCanBeRetried(t *testing.T) {
	addr := serve(t, house(5, 1))
	ann := join(t, addr, "Ann", false)
	ann.awaitSitters("Ann, Apprentice")

	for _, hackfest := range []bool{false, true} {
		for _, name := range []string{"ANN", "apprentice"} {
			p := join(t, addr, name, hackfest)
			if p.finish(); !errors.Is(p.Err(), netclient.ErrNameInUse) {
				t.Errorf("%s, hackfest %v: %v", name, hackfest, p.Err())
			}
		}
	}

	old, modern := dialRaw(t, addr), dialRaw(t, addr)
	old.text(2, "ann")
	old.until(27)
	old.text(2, "Bob")
	ann.awaitSitters("Ann, Bob, Apprentice")
	modern.text(100, `{"type":"hello","name":"Bob"}`)
	modern.expect(`"name-in-use"`)
	modern.text(100, `{"type":"hello","name":" \u001b "}`)
	modern.expect(`"bad-name"`)
	modern.text(100, `{"type":"hello","name":"C\u202ey"}`)
	ann.awaitSitters("Ann, Bob, Cy, Apprentice")
}

func TestLeavingBeforeTheDuelFreesTheSeatAndTheName(t *testing.T) {
	addr := serve(t, house(3, 0))
	ann := join(t, addr, "Ann", false)
	ann.awaitSitters("Ann")
	for _, hackfest := range []bool{true, false} {
		bob := join(t, addr, "Bob", hackfest)
		ann.awaitSitters("Ann, Bob")
		bob.Close()
		ann.awaitSitters("Ann")
	}
}

func TestTheClockGivesTheUsualAnswers(t *testing.T) {
	for _, hackfest := range []bool{false, true} {
		config := house(2, 0)
		config.DefaultTerms.TurnSeconds, config.DefaultTerms.Limit = 1, 2
		addr := serve(t, config)
		ann := join(t, addr, "Ann", hackfest)
		dialRaw(t, addr).text(2, "Silent")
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
		if asked.Deadline.IsZero() || withdrawn != 3 || !ann.view.Over || other.HP != 14 || me.Moves[1].Gestures != (duel.Gestures{}) {
			t.Errorf("hackfest %v: %d withdrawn, view %+v", hackfest, withdrawn, ann.view)
		}
	}
}

func TestAnIllegalAnswerGetsItsReasonAndALateOneIsHarmless(t *testing.T) {
	addr := serve(t, house(2, 1))
	ann := dialRaw(t, addr)
	ann.text(100, `{"type":"hello","name":"Ann"}`)
	ann.expect(`"id":1,"ask":{"type":"gestures"}`)
	for answer, reason := range map[string]string{
		`{"gestures":{"left":"X"}}`: `is not a gesture`,
		`{"gestures":{"left":"?"}}`: `not a gesture that a hand can make`,
		`{"hand":"left"}`:           `takes only \"gestures\"`,
	} {
		ann.text(100, `{"type":"answer","id":1,"answer":`+answer+`}`)
		ann.expect(reason)
	}
	ann.text(100, `{"type":"answer","id":7}`)
	ann.expect(`"rejected","id":7,"reason":"that question is not open"`)
	ann.text(100, `{"type":"answer","id":1,"answer":{"gestures":{"left":"W"}}}`)
	ann.expect(`"id":2,"ask":{"type":"gestures"}`)
	ann.text(100, `{"type":"answer","id":1,"answer":{"gestures":{"left":"P","right":"P"}}}`)
	ann.text(100, `{"type":"answer","id":2,"answer":{"gestures":{"left":"F"}}}`)
	ann.expect(`"wizard":"w1","gestures":{"left":"F","right":"-"}`)
}

func TestAClientThatDropsOrTalksNonsenseForfeitsAlone(t *testing.T) {
	for name, misbehave := range map[string]func(*raw){
		"drops":              func(r *raw) { _ = r.conn.Close() },
		"an oversized frame": func(r *raw) { r.write([]byte{0xde, 0xad, 0xbe, 0xef, 0, 1, 0, 1}); r.expect("length is 65537") },
		"a short body":       func(r *raw) { r.ints(4, 1); r.expect("message 4 ends early") },
	} {
		addr := serve(t, house(2, 0))
		ann, bob := join(t, addr, "Ann", false), dialRaw(t, addr)
		bob.text(2, "Bob")
		bob.until(3)
		misbehave(bob)
		if ann.finish(); ann.Err() != nil || !slices.Equal(ann.view.Winners, []duel.ID{ann.view.You}) {
			t.Errorf("%s: %v, winners %v", name, ann.Err(), ann.view.Winners)
		}
	}
}

func TestTheServerHangsUpAfterTheEnd(t *testing.T) {
	ann := dialRaw(t, serve(t, house(2, 1)))
	ann.text(2, "Ann")
	ann.until(3)
	ann.ints(4, 2, 2)
	ann.until(5)
	ann.ints(6, 1, 1)
	ann.until(8)
	ann.ints(9, 1, 1)
	ann.until(12)
	if _, err := ann.reader.Read(); !errors.Is(err, io.EOF) {
		t.Error(err)
	}
}

func TestBadConfigurationsAreRefused(t *testing.T) {
	two := make([]duel.Place, 2)
	for want, terms := range map[string]duel.Terms{
		"not 9":            {Seats: make([]duel.Place, 9)},
		"none of the 2":    {Seats: []duel.Place{{Bot: "apprentice"}, {Bot: "apprentice"}}},
		"no bot level":     {Seats: []duel.Place{{}, {Bot: "rm -rf"}}},
		"time is negative": {Seats: two, TurnSeconds: -1},
		"over a day":       {Seats: two, TurnSeconds: 1e300},
		"at most 1000":     {Seats: two, Limit: 1001},
		"same team":        {Seats: []duel.Place{{Team: 1}, {Team: 1}}},
		"not -1":           {Seats: []duel.Place{{Team: -1}, {}}},
	} {
		if _, err := server.New(server.Config{DefaultTerms: terms, Bots: local.Bots}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("as the house's terms: got %v, want %q", err, want)
		}
		if err := dial(t, serve(t, house(2, 0)), netclient.Options{Name: "Ann", Make: &terms}).refusal(); !strings.Contains(err.Error(), want) {
			t.Errorf("from a client: got %v, want %q", err, want)
		}
	}
}

package server_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/testutil/dueltest"
	"spellcast/netclient"
)

// missileAtSelf is a plan for the left hand's Missile, with a subject that is not the usual one.
var missileAtSelf = duel.Plan{
	Spells:   duel.Pair[duel.Spell]{Left: duel.Missile},
	Subjects: []duel.PlannedSubject{{Spell: duel.Missile, Hand: duel.Left, Subject: 1}},
}

// gestureWithPlan waits for the next question, which must ask for gestures, and answers it with a plan.
func (p *player) gestureWithPlan(letters string, plan duel.Plan) {
	p.t.Helper()
	q := await[netclient.Asked](p).Question
	if _, ok := q.Ask.(duel.AskGestures); !ok {
		p.t.Fatalf("the player is asked %+v", q.Ask)
	}
	p.Reply(netclient.Reply{ID: q.ID, Answer: duel.Answer{Gestures: dueltest.Gestures(letters)}, Plan: &plan})
}

// awaitReady reads updates until the server has the player's gestures for that turn, and not his opponent's.
func (p *player) awaitReady(turn int) {
	p.t.Helper()
	p.readUntil(func() bool { return p.table.Turn == turn && !p.table.Seats[p.view.You-1].Pending })
}

// playTurns has both players make the same number of sets of gestures, such as "S- D-".
func playTurns(ann, bob *player, annSets, bobSets string) {
	ann.t.Helper()
	for i, letters := range strings.Fields(annSets) {
		ann.gesture(letters)
		bob.gesture(strings.Fields(bobSets)[i])
	}
}

func TestAPlanIsFollowedWithoutItsPlayerAndAcrossARestart(t *testing.T) {
	config := newConfig(2, 0)
	config.Home = t.TempDir()
	addr, stop := serveOn(t, config, listen(t, anyPort))
	ann, bob := joinAnnAndBob(t, addr)
	playTurns(ann, bob, "S-", "--")
	ann.gestureWithPlan("D-", missileAtSelf)
	ann.awaitReady(2)
	ann.Close()
	bob.Close()
	stop()

	addr, _ = serveOn(t, config, listen(t, anyPort))
	ann = ann.resume(addr)
	want := []netclient.Submitted{{Gestures: dueltest.Gestures("D-"), Plan: missileAtSelf}}
	if got := received[netclient.Submitted](ann); !reflect.DeepEqual(got, want) {
		t.Errorf("Ann is reminded of %+v", got)
	}
	ann.Close()

	bob = bob.resume(addr)
	cy := join(t, addr, netclient.Options{Name: "Cy", Watch: true})
	if len(received[netclient.Submitted](bob))+len(received[netclient.Submitted](cy)) > 0 {
		t.Error("somebody else is told of Ann's plan")
	}
	bob.gesture("--")
	bob.readUntil(func() bool { return bob.view.Now().Turn == 3 })
	if annHP, bobHP := bob.view.Being(1).HP, bob.view.Being(2).HP; annHP != 14 || bobHP != 15 {
		t.Errorf("Ann has %d hit points, and Bob %d", annHP, bobHP)
	}
}

func TestAPlanIsTakenBackWithItsGestures(t *testing.T) {
	addr := serve(t, newConfig(2, 0))
	ann, bob := joinAnnAndBob(t, addr)
	playTurns(ann, bob, "S-", "--")
	ann.gestureWithPlan("D-", missileAtSelf)
	ann.awaitReady(2)
	ann.TakeBack()
	await[netclient.Asked](ann)
	ann = ann.resume(addr)
	if got := received[netclient.Submitted](ann); got != nil {
		t.Errorf("Ann is reminded of %+v", got)
	}
	playTurns(ann, bob, "D-", "--")
	if ask := await[netclient.Asked](ann).Question.Ask; reflect.TypeOf(ask) != reflect.TypeFor[duel.AskSpells]() {
		t.Errorf("Ann is next asked %T", ask)
	}
}

func TestAPlanThatDoesNotApplyLeavesTheQuestionToItsPlayer(t *testing.T) {
	ann, bob := joinAnnAndBob(t, serve(t, newConfig(2, 0)))
	playTurns(ann, bob, "S-", "--")
	plan := missileAtSelf
	plan.Subjects = []duel.PlannedSubject{{Spell: duel.Missile, Hand: duel.Left, Subject: 7}}
	ann.gestureWithPlan("D-", plan)
	bob.gesture("--")
	if ask := await[netclient.Asked](ann).Question.Ask; reflect.TypeOf(ask) != reflect.TypeFor[duel.AskSubjects]() {
		t.Errorf("Ann is next asked %T", ask)
	}
}

func TestABadPlanIsRejectedWithItsReason(t *testing.T) {
	addr := serve(t, newConfig(2, 1))
	raw := dialRaw(t, addr)
	raw.sendJSON(`{"type":"hello","name":"Ann"}`)
	raw.expect(`"type":"question"`)
	for plan, reason := range map[string]string{
		`{"spells":{"left":"juggling"}}`:               "is not a spell",
		`{"victims":[{"monster":"m1","victim":"w2"}]}`: "at most 2 victims for each monster",
		`{"subjects":[{},{},{},{}]}`:                   "at most 3 subjects",
	} {
		raw.sendJSON(`{"type":"answer","id":1,"plan":` + plan + `}`)
		raw.expect(reason)
	}
}

func TestResigningADuelOfTwoEndsItAtOnce(t *testing.T) {
	ann, bob := joinAnnAndBob(t, serve(t, newConfig(2, 0)))
	playTurns(ann, bob, "S-", "W-")
	ann.readUntil(func() bool { return ann.view.Now().Turn == 2 })
	ann.Resign()
	bob.readUntil(func() bool { return bob.view.Over })
	if !slices.Equal(bob.view.Winners, []duel.ID{2}) {
		t.Errorf("the winners are %v", bob.view.Winners)
	}
}

func TestEveryoneSeesTheClockAndHearsWhoRanOut(t *testing.T) {
	config := newConfig(2, 0)
	config.DefaultTerms.TurnSeconds = 600
	addr := serve(t, config)
	ann, bob := joinAnnAndBob(t, addr)
	cy := join(t, addr, netclient.Options{Name: "Cy", Watch: true})
	if left := cy.table.SecondsLeft; left <= 0 || left > 600 {
		t.Errorf("a spectator is told that %v seconds are left", left)
	}
	bob.Reply(netclient.Reply{ID: await[netclient.Asked](bob).Question.ID, Late: true})
	for _, listener := range []*player{ann, bob, cy} {
		if notice := await[netclient.Notice](listener); notice.Text != "Bob ran out of time in turn 1." {
			t.Error(notice)
		}
	}

	config.DefaultTerms.TurnSeconds = 0.05
	ann, _ = joinAnnAndBob(t, serve(t, config))
	if notice := await[netclient.Notice](ann); !strings.HasSuffix(notice.Text, "ran out of time in turn 1.") {
		t.Error(notice)
	}
}

func TestSpectatorsAreCountedAndCannotPassForAPlayer(t *testing.T) {
	addr := serve(t, newConfig(2, 0))
	early := join(t, addr, netclient.Options{Name: "Zed", Watch: true})
	dial(t, addr, netclient.Options{Name: "zed"}).expectError("name is in use")
	ann, _ := joinAnnAndBob(t, addr)
	early.Close()
	dial(t, addr, netclient.Options{Name: "ANN", Watch: true}).expectError("name is in use")
	cy := join(t, addr, netclient.Options{Name: "Cy", Watch: true})
	ann.readUntil(func() bool { return ann.table.Spectators == 1 })
	cy.Close()
	ann.readUntil(func() bool { return ann.table.Spectators == 0 })
}

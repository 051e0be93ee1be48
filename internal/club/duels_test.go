package club_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/club"
	"spellcast/internal/club/store"
	"spellcast/internal/game/record"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/testutil/clubtest"
	"spellcast/internal/testutil/dueltest"
	"spellcast/netclient"
)

const day = 24 * time.Hour

func TestARatedDuelChangesTheRatingsOfItsRuleSetOnly(t *testing.T) {
	t.Parallel()
	c := clubtest.Start(t)
	ann, bob := c.SignUp("Ann"), c.SignUp("Bob")
	ann.Beat(bob, clubtest.Live)
	ended := ann.Beat(bob, clubtest.RatedLive)
	if change := ended.Players[ended.Winner-1].Change; change == nil || change.Before != 1500 || change.After != 1662 {
		t.Errorf("the winner's change is %+v", change)
	}
	bob.Beat(ann, clubwire.Terms{Rules: "Warlocks", Rated: true, DaysPerTurn: 1})

	// Coming back to a finished duel, even after a restart, counts nothing again.
	c.Restart()
	back := clubtest.Connect(t, c.URL)
	back.Enter(clubwire.Resume{Session: ann.Session()})
	clubtest.Await[netclient.Recorded](back.Sit(ended.ID))
	want := []clubwire.Rating{
		{Value: 1662, Provisional: true, Duels: 1},
		{Rules: "warlocks", Value: 1338, Provisional: true, Duels: 1},
	}
	got := clubtest.Ask[clubwire.Profile](back, clubwire.LookUp{Name: "Ann"}).Person.Ratings
	if !slices.Equal(got, want) {
		t.Errorf("the ratings are %+v", got)
	}
}

func TestLateAnswersCountAsMovesOnlyIfTheyHaveGestures(t *testing.T) {
	t.Parallel()
	c := clubtest.Start(t)
	ann, bob := c.SignUp("Ann"), c.SignUp("Bob")
	for letters, wantsRating := range map[string]bool{"--": false, "W-": true} {
		id := ann.Challenge(bob, clubtest.RatedLive)
		winning, losing := ann.Sit(id), bob.Sit(id)
		winning.Move("W-")
		q := clubtest.Await[netclient.Asked](losing).Question
		losing.Reply(netclient.Reply{ID: q.ID, Answer: duel.Answer{Gestures: dueltest.Gestures(letters)}, Late: true})
		clubtest.Await[netclient.Asked](losing)
		losing.Resign()
		if isRated := ann.WaitForEnd(id).Players[0].Change != nil; isRated != wantsRating {
			t.Errorf("after a late %s, the duel is rated: %v", letters, isRated)
		}
	}
}

func TestStoredChatIsForThePlayersAlone(t *testing.T) {
	t.Parallel()
	c := clubtest.Start(t)
	ann, bob := c.SignUp("Ann"), c.SignUp("Bob")
	id := ann.Challenge(bob, clubtest.Slow)
	seat := ann.Sit(id)
	clubtest.Await[netclient.CaughtUp](seat)
	seat.Say("Between us")
	clubtest.Await[netclient.Heard](seat)
	seat.Close()
	c.Restart()

	spectator := clubtest.Join(t, c.URL, netclient.Options{Table: id, Watch: true, Name: "Cyd"})
	clubtest.Await[netclient.Seated](spectator)
	seat = bob.Sit(id)
	if heard := clubtest.Await[netclient.Heard](seat).Chat.Text; heard != "Between us" {
		t.Errorf("the opponent hears %q", heard)
	}
	seat.Say("For all")
	if heard := clubtest.Await[netclient.Heard](spectator).Chat.Text; heard != "For all" {
		t.Errorf("a spectator hears %q", heard)
	}
}

func TestOnlyUnratedDuelsHaveHints(t *testing.T) {
	t.Parallel()
	c := clubtest.Start(t)
	ann, bob := c.SignUp("Ann"), c.SignUp("Bob")
	for _, terms := range []clubwire.Terms{clubtest.RatedLive, clubtest.RatedSlow, clubtest.Slow} {
		table := clubtest.Await[netclient.Standing](ann.Sit(ann.Challenge(bob, terms))).Table
		if table.Hints == terms.Rated || table.Rated != terms.Rated || table.DaysPerTurn != terms.DaysPerTurn {
			t.Errorf("%+v gives %+v", terms, table)
		}
	}
}

// playRandomly answers a seat's questions until the duel is over, and sends its record.
func playRandomly(seat *clubtest.Seat, player *dueltest.Player, records chan<- []byte) {
	for update := range seat.Updates() {
		switch u := update.(type) {
		case netclient.Asked:
			seat.Answer(u.Question.ID, player.Answer(nil, u.Question))
		case netclient.Recorded:
			records <- u.Record
			return
		}
	}
	records <- nil
}

func TestTheStoredInputsGiveBackTheRecordOfARandomDuel(t *testing.T) {
	t.Parallel()
	c := clubtest.Start(t)
	ann, bob := c.SignUp("Ann"), c.SignUp("Bob")
	for seed, rules := range []duel.Rules{"", "", "warlocks", "warlocks,parafc,maladroit", "hp=5"} {
		id := ann.Challenge(bob, clubwire.Terms{Rules: rules, TurnSeconds: 300})
		spells := rulesets.NamedOrClassic(rules).Spells()
		records := make(chan []byte, 2)
		go playRandomly(ann.Sit(id), dueltest.NewPlayerOf(spells, uint64(seed)), records)
		go playRandomly(bob.Sit(id), dueltest.NewPlayerOf(spells, uint64(seed+100)), records)
		played := <-records
		<-records
		stored, err := bob.Record(t.Context(), id)
		if err != nil || !bytes.Equal(stored, played) {
			t.Fatalf("under %q, the table's record is\n%s\nand the store's is\n%s, %v", rules, played, stored, err)
		}
		if parsed, err := record.Parse(stored); err != nil || !parsed.Over() {
			t.Fatalf("the record is not that of a whole duel: %v", err)
		}
	}
}

func TestSlowDuelsAreListedWithYourMoveFirst(t *testing.T) {
	t.Parallel()
	c := clubtest.Start(t)
	ann, bob := c.SignUp("Ann"), c.SignUp("Bob")
	week := ann.Challenge(bob, clubwire.Terms{DaysPerTurn: 7})
	oneDay := ann.Challenge(bob, clubwire.Terms{DaysPerTurn: 1})
	threeDays := ann.Challenge(bob, clubwire.Terms{DaysPerTurn: 3})
	waitForOrder := func(toMove int, want ...int) {
		t.Helper()
		ann.WaitForAccount("the order", func(a clubwire.Account) bool {
			return slices.EqualFunc(a.Duels, want, func(d clubwire.Duel, id int) bool {
				return d.ID == id && d.YourMove == (slices.Index(want, id) < toMove)
			})
		})
	}
	waitForOrder(3, oneDay, threeDays, week)
	moveAndLeave(ann, oneDay, "W-")
	waitForOrder(2, threeDays, week, oneDay)
	moveAndLeave(bob, oneDay, "W-")
	waitForOrder(3, oneDay, threeDays, week)
}

// hoursLeft returns the time that a member's table gives for the current move of a slow duel, to the nearest hour.
func hoursLeft(m *clubtest.Member, id int) int {
	seat := m.Sit(id)
	defer seat.Close()
	return int(clubtest.Await[netclient.Standing](seat).Table.SecondsLeft/3600 + 0.5)
}

func TestADeadlineIsRenewedByANewTurnButNotByTakingBack(t *testing.T) {
	t.Parallel()
	c := clubtest.Start(t)
	ann, bob := c.SignUp("Ann"), c.SignUp("Bob")
	id := ann.Challenge(bob, clubtest.Slow)
	c.Advance(2 * day)
	seat := ann.Sit(id)
	seat.Move("W-")
	clubtest.Await[netclient.Saved](seat)
	seat.TakeBack()
	seat.Move("S-")
	clubtest.Await[netclient.Saved](seat)
	if left := hoursLeft(bob, id); left != 24 {
		t.Errorf("%d hours are left in the first turn", left)
	}
	moveAndLeave(bob, id, "W-")
	if left := hoursLeft(bob, id); left != 72 {
		t.Errorf("%d hours are left in the second turn", left)
	}
}

func TestWhoeverMissesADeadlineForfeits(t *testing.T) {
	t.Parallel()
	c := clubtest.Start(t)
	ann, bob := c.SignUp("Ann"), c.SignUp("Bob")
	oneMissed := ann.Challenge(bob, clubtest.RatedSlow)
	bothMissed := ann.Challenge(bob, clubtest.Slow)
	neverMoved := ann.Challenge(bob, clubtest.RatedSlow)
	later := ann.Challenge(bob, clubwire.Terms{DaysPerTurn: 4})
	moveAndLeave(bob, oneMissed, "W-")
	moveAndLeave(ann, oneMissed, "W-")
	moveAndLeave(ann, oneMissed, "W-")
	moveAndLeave(ann, neverMoved, "W-")
	c.Advance(3*day + time.Minute)

	for id, want := range map[int]string{oneMissed: "Ann", bothMissed: "", neverMoved: "Ann"} {
		ended := bob.WaitForEnd(id)
		isRated := ended.Players[0].Change != nil
		if ended.State != clubwire.Played || winnerOf(ended) != want || isRated != (id == oneMissed) {
			t.Errorf("duel %d ends as %+v", id, ended)
		}
	}
	bob.WaitForAccount("one duel", func(a clubwire.Account) bool { return len(a.Duels) == 1 && a.Duels[0].ID == later })
}

func TestTimeWhileTheClubIsDownCountsAgainstNobody(t *testing.T) {
	t.Parallel()
	c := clubtest.Start(t)
	ann, bob := c.SignUp("Ann"), c.SignUp("Bob")
	id := ann.Challenge(bob, clubtest.Slow)
	c.Advance(day)
	// In the last case, the system's clock has been set back while the club was down.
	for _, away := range []time.Duration{10 * day, 10 * day, -365 * day} {
		c.Stop()
		s := c.Store()
		seenAt, downtime, err := s.Downtime()
		setBack := func(q store.Queries) error { return q.SetDowntime(seenAt.Add(-away), downtime) }
		if err := errors.Join(err, s.Write(setBack)); err != nil {
			t.Fatal(err)
		}
		c.Advance(away)
		c.Restart()
		if left := hoursLeft(ann, id); left != 48 {
			t.Fatalf("%d hours are left", left)
		}
	}
}

func TestALiveDuelGoesOnAfterARestart(t *testing.T) {
	t.Parallel()
	c := clubtest.Start(t)
	ann, bob := c.SignUp("Ann"), c.SignUp("Bob")
	id := ann.Challenge(bob, clubtest.RatedLive)
	winning, losing := ann.Sit(id), bob.Sit(id)
	winning.Move("W-")
	losing.Move("F-")
	losing.Say("Good luck")
	clubtest.Await[netclient.Heard](losing)
	c.Restart()
	winning.Move("W-")
	clubtest.Await[netclient.CaughtUp](losing)
	losing.Resign()
	clubtest.Await[netclient.Recorded](winning)

	back := clubtest.Connect(t, c.URL)
	back.Enter(clubwire.Resume{Session: ann.Session()})
	if rating := classicRating(back, "Ann"); rating.Value != 1662 {
		t.Errorf("the winner has %+v", rating)
	}
	if line := clubtest.Await[netclient.Heard](back.Sit(id)).Chat; line.Name != "Bob" || line.Text != "Good luck" {
		t.Errorf("the chat has %+v", line)
	}
}

func TestALiveDuelIsLostByStayingAwayAndAbandonedIfBothDo(t *testing.T) {
	t.Parallel()
	c := clubtest.Start(t, func(config *club.Config) { config.AwayTime = 50 * time.Millisecond })
	ann, bob := c.SignUp("Ann"), c.SignUp("Bob")
	missed := ann.Challenge(bob, clubtest.RatedLive)
	ann.Sit(missed)
	if ended := bob.WaitForEnd(missed); winnerOf(ended) != "Ann" || ended.Players[0].Change != nil {
		t.Errorf("a duel that Bob never came to ends as %+v", ended)
	}

	left := ann.Challenge(bob, clubtest.RatedLive)
	wantCode(t, ann, clubwire.Seek{Terms: clubtest.Live}, clubwire.Invalid)
	c.Advance(16 * time.Minute)
	if ended := bob.WaitForEnd(left); ended.State != clubwire.Abandoned || ended.Players[0].Change != nil {
		t.Errorf("a duel that nobody came to ends as %+v", ended)
	}
	err := ann.Sit(left).AwaitEnd()
	if !errors.Is(err, netclient.ErrTableClosed) || !strings.Contains(err.Error(), "no result") {
		t.Errorf("its table gives %v", err)
	}
}

func TestASpectatorSeesNoSecretOfASlowDuel(t *testing.T) {
	t.Parallel()
	c := clubtest.Start(t)
	ann, bob := c.SignUp("Ann"), c.SignUp("Bob")
	id := ann.Challenge(bob, clubtest.Slow)
	moveAndLeave(ann, id, "SD")
	for _, options := range []netclient.Options{
		{Table: id, Watch: true, Name: "Ann"},
		{Table: id, Watch: true, Session: ann.Session()},
		{Table: id, Session: bob.Session()},
	} {
		seat := clubtest.Join(t, c.URL, options)
		for update := seat.Next(); update != (netclient.CaughtUp{}); update = seat.Next() {
			if _, isSecret := update.(netclient.Submitted); isSecret || update == nil {
				t.Fatalf("%+v is sent %+v", options, update)
			}
		}
		if options.Session == "" && seat.Table.Audience[0].Name != "Guest" {
			t.Errorf("a stranger watches as %q", seat.Table.Audience[0].Name)
		}
	}
	wantCode(t, bob, clubwire.GetRecord{Duel: id}, clubwire.NotFound)
	if got := clubtest.Await[netclient.Submitted](ann.Sit(id)).Gestures; got != dueltest.Gestures("SD") {
		t.Errorf("the player herself is reminded of %v", got)
	}
}

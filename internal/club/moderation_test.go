package club_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"spellcast/internal/net/clubwire"
	"spellcast/internal/testutil/clubtest"
	"spellcast/netclient"
)

// startWithAdmin starts a club, and signs up its admin and two members.
func startWithAdmin(t *testing.T) (c *clubtest.Club, admin, ann, bob *clubtest.Member) {
	t.Helper()
	c = clubtest.Start(t)
	admin = c.SignUp("Wren")
	c.MakeAdmin("Wren")
	return c, admin, c.SignUp("Ann"), c.SignUp("Bob")
}

// wantAudit checks the whole audit log, the oldest entry first, apart from the making of the admin.
func wantAudit(t *testing.T, admin *clubtest.Member, want ...string) {
	t.Helper()
	var got []string
	for _, e := range slices.Backward(clubtest.Ask[clubwire.Audit](admin, clubwire.ListAudit{}).Entries) {
		words := strings.Fields(fmt.Sprintln(e.Admin, e.Action, e.Subject, e.Duel, e.Detail))
		got = append(got, strings.Join(words, " "))
	}
	if want = append([]string{"grant-admin Wren 0"}, want...); !slices.Equal(got, want) {
		t.Errorf("the audit log is %q, not %q", got, want)
	}
}

func TestANewAdminLearnsOfItOnEnteringTheHall(t *testing.T) {
	t.Parallel()
	_, admin, _, _ := startWithAdmin(t)
	admin.Must(clubwire.WatchHall{On: true})
	admin.WaitForAccount("the rights", func(a clubwire.Account) bool { return a.You.Admin })
}

func TestABanSignsOutResignsAndSilences(t *testing.T) {
	t.Parallel()
	c, admin, ann, bob := startWithAdmin(t)
	id := ann.Challenge(bob, clubtest.Slow)
	seat := bob.Sit(id)
	clubtest.Await[netclient.CaughtUp](seat)
	session := bob.Session()
	bob.Must(clubwire.Say{Text: "Rude"})
	bob.Must(clubwire.Offer{Terms: clubtest.Slow})
	watchHall(ann, "his challenge", func(h clubwire.Hall) bool { return len(h.Challenges) == 1 })
	waitToHear(t, ann, "Bob: Rude")

	admin.Must(clubwire.Ban{Name: "bob", Banned: true, Reason: "rude"})
	clubtest.WaitFor(bob, "the ban", func(m clubwire.SignedOut) bool { return strings.Contains(m.Reason, "banned") })
	if err := seat.AwaitEnd(); !errors.Is(err, netclient.ErrNotSignedIn) || winnerOf(ann.WaitForEnd(id)) != "Ann" {
		t.Errorf("his duel ends with %v", err)
	}
	clubtest.WaitFor(ann, "no trace", func(h clubwire.Hall) bool { return len(h.Challenges) == 0 && h.Present == 2 })
	waitToHear(t, ann, "")
	wantCode(t, bob, clubwire.SignIn{Name: "Bob", Password: clubtest.Password}, clubwire.Banned)
	wantCode(t, clubtest.Connect(t, c.URL), clubwire.SignUp{Name: "Bob", Password: clubtest.Password}, clubwire.BadName)
	wantCode(t, ann, clubwire.Offer{Terms: clubtest.Slow, To: "Bob"}, clubwire.NotFound)
	if clubtest.Ask[clubwire.Profile](ann, clubwire.LookUp{Name: "Bob"}).Banned ||
		!clubtest.Ask[clubwire.Profile](admin, clubwire.LookUp{Name: "Bob"}).Banned {
		t.Error("the ban is not told to the admin alone")
	}

	admin.Must(clubwire.Ban{Name: "Bob"})
	wantCode(t, bob, clubwire.Resume{Session: session}, allowed)
	wantCode(t, admin, clubwire.Ban{Name: "Wren", Banned: true}, clubwire.Forbidden)
	wantAudit(t, admin, "Wren ban Bob 0 rude", "Wren unban Bob 0")
}

func TestAMutedMemberIsHeardNeitherInTheHallNorAtATable(t *testing.T) {
	t.Parallel()
	_, admin, ann, bob := startWithAdmin(t)
	id := ann.Challenge(bob, clubtest.Slow)
	listening, speaking := ann.Sit(id), bob.Sit(id)
	clubtest.Await[netclient.CaughtUp](speaking)

	admin.Must(clubwire.Mute{Name: "Bob", Muted: true})
	bob.WaitForAccount("the mute", func(a clubwire.Account) bool { return a.Muted })
	wantCode(t, bob, clubwire.Say{Text: "One"}, clubwire.Forbidden)
	speaking.Say("Two")
	if notice := clubtest.Await[netclient.Notice](speaking).Text; !strings.Contains(notice, "muted") {
		t.Errorf("he is told %q", notice)
	}
	admin.Must(clubwire.Mute{Name: "Bob"})
	speaking.Say("Three")
	if heard := clubtest.Await[netclient.Heard](listening).Chat.Text; heard != "Three" {
		t.Errorf("she hears %q", heard)
	}
	wantAudit(t, admin, "Wren mute Bob 0", "Wren unmute Bob 0")
}

func TestANewNameReachesChatRunningDuelsAndRecords(t *testing.T) {
	t.Parallel()
	_, admin, ann, bob := startWithAdmin(t)
	played := ann.Beat(bob, clubtest.Live)
	seat := ann.Sit(ann.Challenge(bob, clubtest.Slow))
	clubtest.Await[netclient.CaughtUp](seat)
	ann.Must(clubwire.WatchHall{On: true})
	bob.Must(clubwire.Say{Text: "Hi"})

	wantCode(t, admin, clubwire.Rename{Name: "Bob", NewName: "ANN"}, clubwire.BadName)
	admin.Must(clubwire.Rename{Name: "Bob", NewName: "Robert"})
	bob.WaitForAccount("the name", func(a clubwire.Account) bool { return a.You.Name == "Robert" })
	waitToHear(t, ann, "Robert: Hi")
	clubtest.Await[netclient.CaughtUp](seat)
	if opponent := seat.View.Being(3 - seat.View.You); opponent.Name != "Robert" {
		t.Errorf("the running duel has %q", opponent.Name)
	}
	if record, err := ann.Record(t.Context(), played.ID); err != nil || bytes.Contains(record, []byte("Bob")) {
		t.Errorf("the record is %s, %v", record, err)
	}
	wantAudit(t, admin, "Wren rename Robert 0 was Bob")
}

func TestVoidingTakesBackADuelsPointsOnce(t *testing.T) {
	t.Parallel()
	_, admin, ann, bob := startWithAdmin(t)
	ann.Beat(bob, clubtest.RatedLive)
	before := classicRating(ann, "Bob")
	second := ann.Beat(bob, clubtest.RatedLive)

	admin.Must(clubwire.Void{Duel: second.ID, Reason: "agreed beforehand"})
	wantCode(t, admin, clubwire.Void{Duel: second.ID}, clubwire.Invalid)
	wantCode(t, admin, clubwire.Void{Duel: 99}, clubwire.NotFound)
	if after := classicRating(ann, "Bob"); after != before {
		t.Errorf("Bob had %+v, and has %+v", before, after)
	}
	wantCode(t, ann, clubwire.GetRecord{Duel: second.ID}, clubwire.NotFound)

	running := ann.Challenge(bob, clubtest.RatedLive)
	seat := ann.Sit(running)
	seat.Move("W-")
	admin.Must(clubwire.Void{Duel: running})
	if err := seat.AwaitEnd(); !errors.Is(err, netclient.ErrTableClosed) || seat.View.Over {
		t.Errorf("the table ends with %v", err)
	}
	if ended := bob.WaitForEnd(running); ended.State != clubwire.Voided || winnerOf(ended) != "" {
		t.Errorf("the duel ends as %+v", ended)
	}
	wantAudit(t, admin, "Wren void 2 agreed beforehand", "Wren void 3")
}

func TestABlockedMemberIsNotHeardAndCannotBeMet(t *testing.T) {
	t.Parallel()
	_, cyd, ann, bob := startWithAdmin(t)
	id := ann.Challenge(bob, clubtest.Slow)
	ann.Must(clubwire.WatchHall{On: true})
	bob.Must(clubwire.Say{Text: "One"})
	bob.Must(clubwire.Offer{Terms: clubtest.Live, To: "Ann"})
	ann.Must(clubwire.Offer{Terms: clubtest.Slow})

	ann.Must(clubwire.Block{Name: "Bob", Blocked: true})
	open := ann.WaitForAccount("the block", func(a clubwire.Account) bool {
		return slices.Equal(a.Blocked, []string{"Bob"}) && len(a.Challenges) == 1
	}).Challenges[0]
	bob.Must(clubwire.Say{Text: "Two"})
	cyd.Must(clubwire.Say{Text: "Three"})
	waitToHear(t, ann, "Wren: Three")
	wantCode(t, bob, clubwire.Offer{Terms: clubtest.Live, To: "Ann"}, clubwire.Forbidden)
	wantCode(t, bob, clubwire.Accept{Challenge: open.ID}, clubwire.Forbidden)

	listening, speaking := ann.Sit(id), bob.Sit(id)
	clubtest.Await[netclient.CaughtUp](speaking)
	speaking.Say("Four")
	clubtest.Await[netclient.Heard](speaking)
	clubtest.Await[netclient.CaughtUp](listening)
	listening.Say("Five")
	if heard := clubtest.Await[netclient.Heard](listening).Chat.Text; heard != "Five" {
		t.Errorf("at the table she hears %q", heard)
	}

	ann.Must(clubwire.Seek{Terms: clubtest.Live})
	bob.Must(clubwire.Seek{Terms: clubtest.Live})
	cyd.Must(clubwire.Seek{Terms: clubtest.Live})
	clubtest.WaitFor(cyd, "a duel", func(clubwire.Began) bool { return true })
	bob.WaitForAccount("no new duel", func(a clubwire.Account) bool { return a.Seeking != nil && len(a.Duels) == 1 })

	ann.Must(clubwire.Block{Name: "Bob"})
	waitToHear(t, ann, "Bob: One|Bob: Two|Wren: Three")
}

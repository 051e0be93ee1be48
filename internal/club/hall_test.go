package club_test

import (
	"errors"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/club/glicko"
	"spellcast/internal/club/store"
	"spellcast/internal/net/clubclient"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/net/server"
	"spellcast/internal/net/web"
	"spellcast/internal/net/wire"
	"spellcast/internal/testutil/clubtest"
	"spellcast/internal/testutil/process"
)

// heardInHall returns the hall's chat as a member's window would show it.
func heardInHall(m *clubtest.Member) string {
	var lines []string
	for _, chat := range clubtest.Received[clubwire.Chat](m) {
		if chat.Replaces {
			lines = nil
		}
		for _, line := range chat.Lines {
			lines = append(lines, line.Name+": "+line.Text)
		}
	}
	return strings.Join(lines, "|")
}

func waitToHear(t *testing.T, m *clubtest.Member, want string) {
	t.Helper()
	process.Eventually(t, m.Name+" to have heard "+want, func() bool { return heardInHall(m) == want })
}

func TestPeopleInTheHallSeeAndHearEachOther(t *testing.T) {
	t.Parallel()
	c := clubtest.Start(t)
	ann, bob, guest := c.SignUp("ann"), c.SignUp("Bob"), c.Guest()
	ann.Must(clubwire.Say{Text: "Hello\n\x1b[31mthere"})
	hall := watchHall(guest, "everybody", func(h clubwire.Hall) bool { return h.Present == 3 })
	if got := hall.People; got[0].Name != "ann" || got[1].Name != "Bob" || !got[2].Guest {
		t.Errorf("the people are %+v", got)
	}
	bob.Must(clubwire.Say{Text: "Hi"})
	const chat = "ann: Hello [31mthere|Bob: Hi"
	waitToHear(t, guest, chat)
	wantCode(t, bob, clubwire.Say{Text: strings.Repeat("x", duel.MaxChat+1)}, clubwire.Invalid)

	id := ann.Challenge(bob, clubtest.Live)
	bob.Close()
	clubtest.WaitFor(guest, "the duel", func(h clubwire.Hall) bool {
		return h.Present == 2 && h.People[0].Playing && len(h.Duels) == 1 && h.Duels[0].ID == id
	})
	if halls := clubtest.Received[clubwire.Hall](ann); len(halls) > 0 {
		t.Error("the hall is sent to a member who does not watch it")
	}

	c.Restart()
	latecomer := c.Guest()
	latecomer.Must(clubwire.WatchHall{On: true})
	waitToHear(t, latecomer, chat)
}

func TestAnOpenChallengeOutlivesItsMakersWindow(t *testing.T) {
	t.Parallel()
	c := clubtest.Start(t)
	ann := c.SignUp("Ann")
	ann.Must(clubwire.Offer{Terms: clubtest.RatedSlow})
	ann.Must(clubwire.Offer{Terms: clubtest.Live})
	ann.Must(clubwire.Offer{Terms: clubtest.Live})
	ann.Close()
	c.Restart()

	bob := c.SignUp("Bob")
	challenges := watchHall(bob, "both", func(h clubwire.Hall) bool { return len(h.Challenges) == 2 }).Challenges
	slow, live := challenges[0], challenges[1]
	wantCode(t, bob, clubwire.Accept{Challenge: live.ID}, clubwire.Invalid)
	wantCode(t, c.Guest(), clubwire.Accept{Challenge: slow.ID}, clubwire.Forbidden)
	wantCode(t, bob, clubwire.Accept{Challenge: slow.ID}, allowed)

	back := clubtest.Connect(t, c.URL)
	back.Enter(clubwire.Resume{Session: ann.Session()})
	back.WaitForAccount("her move", func(a clubwire.Account) bool { return len(a.Duels) == 1 && a.Duels[0].YourMove })
	wantCode(t, back, clubwire.Accept{Challenge: live.ID}, clubwire.Invalid)
	wantCode(t, bob, clubwire.Accept{Challenge: live.ID}, allowed)
}

func TestGuestsCannotCrowdOutChallengesOrLeaveAnyBehind(t *testing.T) {
	t.Parallel()
	c := clubtest.Start(t)
	ann := c.SignUp("Ann")
	ann.Must(clubwire.Offer{Terms: clubtest.Slow})
	var guest *clubtest.Member
	for range 6 {
		guest = c.Guest()
		guest.Must(clubwire.Offer{Terms: clubwire.Terms{DaysPerTurn: 1}})
		guest.Must(clubwire.Offer{Terms: clubwire.Terms{DaysPerTurn: 2}})
	}
	wantCode(t, guest, clubwire.Offer{Terms: clubtest.Slow}, clubwire.Invalid)
	challenges := watchHall(ann, "the challenges", func(clubwire.Hall) bool { return true }).Challenges
	if len(challenges) != 11 || challenges[0].Maker.Name != "Ann" {
		t.Fatalf("the challenges are %+v", challenges)
	}

	ann.Must(clubwire.Accept{Challenge: challenges[1].ID})
	id := clubtest.WaitFor(ann, "the duel", func(clubwire.Began) bool { return true }).Duel.ID
	guest.Must(clubwire.SignOut{})
	wantCode(t, ann, clubwire.Accept{Challenge: challenges[2].ID}, clubwire.NotFound)
	if winner := winnerOf(ann.WaitForEnd(id)); winner != "Ann" {
		t.Errorf("the duel of a guest who has signed out is won by %q", winner)
	}
}

func TestAGuestWhoEntersUnderAnotherNameLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	c := clubtest.Start(t)
	ann := c.SignUp("Ann")
	for _, entry := range []clubwire.Message{
		clubwire.SignUp{Name: "Bob", Password: clubtest.Password},
		clubwire.SignIn{Name: "Bob", Password: clubtest.Password},
		clubwire.EnterAsGuest{},
	} {
		guest := c.Guest()
		id := ann.Challenge(guest, clubtest.Slow)
		guest.Must(clubwire.Offer{Terms: clubtest.Slow})
		wantCode(t, guest, clubwire.SignUp{Name: "Ann", Password: clubtest.Password}, clubwire.BadName)
		open := guest.WaitForAccount("the open challenge", func(a clubwire.Account) bool {
			return len(a.Challenges) == 1 && a.Challenges[0].To == ""
		}).Challenges[0]
		if d, err := c.Store().Duel(id); err != nil || d.State != clubwire.Running {
			t.Fatalf("after a refused sign-up the duel is %+v: %v", d, err)
		}

		guest.Enter(entry)
		wantCode(t, ann, clubwire.Accept{Challenge: open.ID}, clubwire.NotFound)
		if winner := winnerOf(ann.WaitForEnd(id)); winner != "Ann" {
			t.Errorf("after %T the guest's duel is won by %q", entry, winner)
		}
	}
}

func TestOnlyOneOfManyGetsAChallenge(t *testing.T) {
	t.Parallel()
	c := clubtest.Start(t)
	maker := c.Guest()
	maker.Must(clubwire.Offer{Terms: clubtest.Slow})
	id := maker.WaitForAccount("it", func(a clubwire.Account) bool { return len(a.Challenges) == 1 }).Challenges[0].ID
	errs := make([]error, 8)
	var accepting sync.WaitGroup
	for i := range errs {
		guest := c.Guest()
		accepting.Go(func() { errs[i] = guest.Do(t.Context(), clubwire.Accept{Challenge: id}) })
	}
	accepting.Wait()
	if accepted := slices.DeleteFunc(errs, func(err error) bool { return err != nil }); len(accepted) != 1 {
		t.Errorf("%d have accepted", len(accepted))
	}
}

func TestBadTermsAreRefused(t *testing.T) {
	t.Parallel()
	c := clubtest.Start(t)
	ann := c.SignUp("Ann")
	for _, terms := range []clubwire.Terms{
		{},
		{TurnSeconds: 9},
		{TurnSeconds: 301},
		{DaysPerTurn: 8},
		{DaysPerTurn: -1, TurnSeconds: 60},
		{DaysPerTurn: 1, TurnSeconds: 60},
		{DaysPerTurn: 1, Rules: "chess"},
		{DaysPerTurn: 1, Rules: "hp=5", Rated: true},
	} {
		wantCode(t, ann, clubwire.Offer{Terms: terms}, clubwire.Invalid)
		wantCode(t, ann, clubwire.Seek{Terms: terms}, clubwire.Invalid)
	}
	wantCode(t, ann, clubwire.Offer{Terms: clubtest.Slow, To: "ann"}, clubwire.Invalid)
	for seconds := range 10 {
		wantCode(t, ann, clubwire.Offer{Terms: clubwire.Terms{TurnSeconds: 10 + seconds, Rules: "HP=5"}}, allowed)
	}
	wantCode(t, ann, clubwire.Offer{Terms: clubtest.Slow}, clubwire.Invalid)
}

func TestARematchBeginsOnceBothHaveAsked(t *testing.T) {
	t.Parallel()
	c := clubtest.Start(t)
	ann, guest := c.SignUp("Ann"), c.Guest()
	first := ann.Beat(guest, clubtest.Live)
	guest.Must(clubwire.Rematch{Duel: first.ID})
	guest.Must(clubwire.Rematch{Duel: first.ID})
	ann.WaitForAccount("it", func(a clubwire.Account) bool { return len(a.Challenges) == 1 && len(a.Duels) == 0 })
	ann.Must(clubwire.Rematch{Duel: first.ID})
	guest.WaitForAccount("the rematch", func(a clubwire.Account) bool {
		return len(a.Challenges) == 0 && len(a.Duels) == 1 && a.Duels[0].Terms == clubtest.Live
	})
}

func TestQuickPairingPrefersANearRatingAndWidensWithTime(t *testing.T) {
	t.Parallel()
	c := clubtest.Start(t)
	s := c.Store()
	seek := func(name string, rating float64, terms clubwire.Terms) *clubtest.Member {
		m := c.SignUp(name)
		member, err := s.MemberNamed(name)
		stored := store.Rating{Member: member.ID, Rating: glicko.Rating{Value: rating, Deviation: 50}, Wins: 1}
		if err := errors.Join(err, s.Write(func(q store.Queries) error { return q.SetRating(stored) })); err != nil {
			t.Fatal(err)
		}
		m.Must(clubwire.Seek{Terms: terms})
		return m
	}
	opponentOf := func(m *clubtest.Member) string {
		players := clubtest.WaitFor(m, "a duel", func(clubwire.Began) bool { return true }).Duel.Players
		m.WaitForAccount("the seeking to end", func(a clubwire.Account) bool { return a.Seeking == nil })
		return strings.Replace(players[0].Name+players[1].Name, m.Name, "", 1)
	}
	ann := seek("Ann", 1500, clubtest.RatedLive)
	strong := seek("Strong", 9000, clubtest.RatedLive)
	unrated := seek("Casual", 1500, clubtest.Live)
	seek("Bob", 1600, clubtest.RatedLive)
	if got := opponentOf(ann); got != "Bob" {
		t.Errorf("Ann meets %s", got)
	}
	seek("Weak", 1000, clubtest.RatedLive)
	c.Advance(10 * time.Minute)
	if got := opponentOf(strong); got != "Weak" {
		t.Errorf("Strong meets %s", got)
	}
	unrated.WaitForAccount("no duel", func(a clubwire.Account) bool { return a.Seeking != nil && len(a.Duels) == 0 })
}

func TestAClubSkipsWhatItDoesNotKnowAndHangsUpOnNonsense(t *testing.T) {
	t.Parallel()
	client := dialRaw(t, clubtest.Start(t).URL, nil)
	reply := client.askEncoded(wire.Club{Body: []byte(`{"id":4,"message":{"type":"juggle"}}`)})
	if failure, _ := reply.(clubwire.Failure); failure.Code != clubwire.Invalid {
		t.Errorf("an unknown request gets %+v", reply)
	}
	client.send(wire.Club{Body: []byte(`{"id":5,"message":{"type":"say","text":7}}`)})
	if refused, _ := client.next().(wire.Refused); refused.Code != wire.BadMessage || client.next() != nil {
		t.Errorf("nonsense gets %+v", refused)
	}
}

func TestAnOrdinaryServerIsNotTakenForAClub(t *testing.T) {
	t.Parallel()
	s, err := server.New(server.Config{})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	site := httptest.NewServer(web.NewHandler(web.Options{Accept: s.Accept}))
	defer site.Close()
	if _, err := clubclient.Dial(t.Context(), site.URL); !errors.Is(err, clubclient.ErrNoClub) {
		t.Errorf("got %v", err)
	}
}

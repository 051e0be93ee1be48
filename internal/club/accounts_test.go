package club_test

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"spellcast/internal/club"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/testutil/clubtest"
	"spellcast/netclient"
)

func TestAMemberSignsInByAnyLetterCaseAndResumesAfterARestart(t *testing.T) {
	t.Parallel()
	c := clubtest.Start(t)
	first := clubtest.Connect(t, c.URL)
	first.Enter(clubwire.SignUp{Name: "  Zoë   Ash ", Password: "cafe\u0301 au lait"})
	c.Restart()

	second := clubtest.Connect(t, c.URL)
	wantCode(t, second, clubwire.SignIn{Name: "Zoë Ash", Password: "cafe au lait"}, clubwire.BadPassword)
	wantCode(t, second, clubwire.SignIn{Name: "Nobody", Password: clubtest.Password}, clubwire.NotFound)
	second.Enter(clubwire.SignIn{Name: "ZOË ASH", Password: "caf\u00e9 au lait"})
	if second.Name != "Zoë Ash" {
		t.Errorf("the name is %q", second.Name)
	}
	// The first connection has signed in again by itself if it hears of the second one's challenge.
	second.Must(clubwire.Offer{Terms: clubtest.Slow})
	first.WaitForAccount("the challenge", func(a clubwire.Account) bool { return len(a.Challenges) == 1 })
}

func TestNoSecretIsStoredInTheClear(t *testing.T) {
	t.Parallel()
	c := clubtest.Start(t)
	ann := c.SignUp("Ann")
	c.MakeAdmin("Ann")
	code := clubtest.Ask[clubwire.Secret](ann, clubwire.Invite{}).Text
	member, err := c.Store().MemberNamed("Ann")
	if err != nil || !strings.HasPrefix(member.PasswordHash, "$argon2id$v=19$m=19456,t=2,p=1$") {
		t.Errorf("the hash is %q, %v", member.PasswordHash, err)
	}
	var stored []byte
	for _, name := range []string{"club.db", "club.db-wal"} {
		data, err := os.ReadFile(filepath.Join(c.Config.Dir, name))
		if err != nil {
			t.Fatal(err)
		}
		stored = append(stored, data...)
	}
	if !bytes.Contains(stored, []byte(member.PasswordHash)) {
		t.Fatal("the files do not show what is stored")
	}
	for _, secret := range []string{clubtest.Password, ann.Session(), code, strings.ReplaceAll(code, "-", "")} {
		if bytes.Contains(stored, []byte(secret)) {
			t.Errorf("%q is stored", secret)
		}
	}
}

func TestAnInvitationAdmitsOneMember(t *testing.T) {
	t.Parallel()
	c := clubtest.Start(t)
	ann := c.SignUp("Ann")
	c.MakeAdmin("Ann")
	code := clubtest.Ask[clubwire.Secret](ann, clubwire.Invite{}).Text
	c.Config.NeedsInvitation = true
	c.Restart()

	visitor := clubtest.Connect(t, c.URL)
	if !visitor.Description().NeedsInvitation {
		t.Error("the club does not say that it takes an invitation")
	}
	signUp := func(name, code string) clubwire.SignUp {
		return clubwire.SignUp{Name: name, Password: clubtest.Password, Invitation: code}
	}
	wantCode(t, visitor, signUp("Bob", ""), clubwire.BadInvitation)
	wantCode(t, visitor, signUp("Bob", "AAAA-AAAA-AAAA-AAAA"), clubwire.BadInvitation)
	// This name's first letter is Cyrillic. Its refusal does not use the code up.
	wantCode(t, visitor, signUp("Аnn", code), clubwire.BadName)
	wantCode(t, visitor, signUp("Bob", " "+strings.ToLower(strings.ReplaceAll(code, "-", " "))), allowed)
	wantCode(t, visitor, signUp("Cyd", code), clubwire.BadInvitation)
	wantCode(t, visitor, clubwire.EnterAsGuest{}, allowed)
}

func TestPasswordsAreTakenOnlyOnAPrivateConnection(t *testing.T) {
	t.Parallel()
	viaProxy := func(scheme string) http.Header {
		return http.Header{"X-Forwarded-For": {"192.0.2.7"}, "X-Forwarded-Proto": {scheme}}
	}
	untrusting := clubtest.Start(t)
	trusting := clubtest.Start(t, func(config *club.Config) { config.TrustProxy = true })
	for i, test := range []struct {
		club   *clubtest.Club
		header http.Header
		want   clubwire.Code
	}{
		{untrusting, nil, allowed},
		{untrusting, viaProxy("https"), clubwire.Insecure},
		{untrusting, http.Header{"Forwarded": {"for=192.0.2.7"}}, clubwire.Insecure},
		{trusting, viaProxy("https"), allowed},
		{trusting, viaProxy("http"), clubwire.Insecure},
		{trusting, viaProxy("https, http"), clubwire.Insecure},
		{trusting, http.Header{"X-Forwarded-For": {"192.0.2.7"}}, clubwire.Insecure},
	} {
		client := dialRaw(t, test.club.URL, test.header)
		description, _ := client.ask(clubwire.Describe{}).(clubwire.Description)
		got := client.codeOf(clubwire.SignUp{Name: fmt.Sprint("Ann ", i+2), Password: clubtest.Password})
		if got != test.want || description.TakesPasswords != (test.want == allowed) {
			t.Errorf("with %v: %q, %+v", test.header, got, description)
		}
		if got := client.codeOf(clubwire.EnterAsGuest{}); got != allowed {
			t.Errorf("with %v, a guest gets %q", test.header, got)
		}
	}
}

func TestAttemptsAreLimitedForEachNameAndEachMachine(t *testing.T) {
	t.Parallel()
	c := clubtest.Start(t, func(config *club.Config) { config.TrustProxy = true })
	c.SignUp("Ann")
	from := func(address string) rawClient {
		return dialRaw(t, c.URL, http.Header{"X-Forwarded-For": {address}, "X-Forwarded-Proto": {"https"}})
	}
	// attemptsUntilRefused counts the attempts that are not refused as too fast. Tokens come back as time passes.
	attemptsUntilRefused := func(attempt func() clubwire.Code) int {
		i := 0
		for i < 80 && attempt() != clubwire.TooFast {
			i++
		}
		return i
	}
	stranger := from("192.0.2.1")
	guesses := attemptsUntilRefused(func() clubwire.Code {
		return stranger.codeOf(clubwire.SignIn{Name: "Ann", Password: "a wrong guess"})
	})
	if guesses < 10 || guesses >= 40 {
		t.Errorf("one machine tried %d guesses", guesses)
	}
	if got := from("192.0.2.2").codeOf(clubwire.SignIn{Name: "Ann", Password: clubtest.Password}); got != allowed {
		t.Errorf("the member herself gets %q", got)
	}
	machine := from("198.51.100.1")
	guests := attemptsUntilRefused(func() clubwire.Code { return machine.codeOf(clubwire.EnterAsGuest{}) })
	if guests < 40 || guests == 80 {
		t.Errorf("one machine entered as %d guests", guests)
	}
	if got := from("198.51.100.2").codeOf(clubwire.EnterAsGuest{}); got != allowed {
		t.Errorf("another machine gets %q", got)
	}
}

func TestRevokingASessionEndsItInTheHallAndAtTables(t *testing.T) {
	t.Parallel()
	c := clubtest.Start(t)
	admin, bob := c.SignUp("Wren"), c.SignUp("Bob")
	c.MakeAdmin("Wren")
	for name, revoke := range map[string]func(owner *clubtest.Member){
		"Ann": func(owner *clubtest.Member) { owner.Must(clubwire.SignOut{Everywhere: true}) },
		"Cyd": func(owner *clubtest.Member) {
			owner.Must(clubwire.ChangePassword{Old: clubtest.Password, New: "a better one"})
			wantCode(t, owner, clubwire.ListFinished{}, allowed)
			wantCode(t, owner, clubwire.SignIn{Name: "Cyd", Password: "a better one"}, allowed)
		},
		"Dee": func(owner *clubtest.Member) {
			password := clubtest.Ask[clubwire.Secret](admin, clubwire.ResetPassword{Name: "Dee"}).Text
			wantCode(t, owner, clubwire.SignIn{Name: "Dee", Password: clubtest.Password}, clubwire.BadPassword)
			wantCode(t, owner, clubwire.SignIn{Name: "Dee", Password: password}, allowed)
		},
	} {
		owner := c.SignUp(name)
		other := clubtest.Connect(t, c.URL)
		other.Enter(clubwire.SignIn{Name: name, Password: clubtest.Password})
		session := other.Session()
		seat := other.Sit(owner.Challenge(bob, clubtest.Slow))
		clubtest.Await[netclient.CaughtUp](seat)

		revoke(owner)
		clubtest.WaitFor(other, "signing out", func(clubwire.SignedOut) bool { return true })
		if err := seat.AwaitEnd(); !errors.Is(err, netclient.ErrNotSignedIn) {
			t.Errorf("%s's seat ends with %v", name, err)
		}
		wantCode(t, other, clubwire.Resume{Session: session}, clubwire.NotSignedIn)
	}
}

func TestASessionExpiresUnlessItIsUsed(t *testing.T) {
	t.Parallel()
	c := clubtest.Start(t)
	used, unused := c.Guest().Session(), c.Guest().Session()
	visitor := clubtest.Connect(t, c.URL)
	c.Advance(89 * 24 * time.Hour)
	wantCode(t, visitor, clubwire.Resume{Session: used}, allowed)
	c.Advance(2 * 24 * time.Hour)
	wantCode(t, visitor, clubwire.Resume{Session: unused}, clubwire.NotSignedIn)
	wantCode(t, visitor, clubwire.Resume{Session: used}, allowed)
}

func TestADeletedMemberLeavesHisDuelsButNotHisName(t *testing.T) {
	t.Parallel()
	c := clubtest.Start(t)
	leaver, bob := c.SignUp("Morgana"), c.SignUp("Bob")
	played := leaver.Beat(bob, clubtest.RatedLive)
	running := leaver.Challenge(bob, clubtest.Slow)
	leaver.Must(clubwire.Say{Text: "Farewell"})
	leaver.Must(clubwire.Offer{Terms: clubtest.Slow, To: "Bob"})

	wantCode(t, leaver, clubwire.DeleteAccount{Password: "not the password"}, clubwire.BadPassword)
	leaver.Must(clubwire.DeleteAccount{Password: clubtest.Password})

	if winner := winnerOf(bob.WaitForEnd(running)); winner != "Bob" {
		t.Errorf("the running duel is won by %q", winner)
	}
	bob.WaitForAccount("nothing left", func(a clubwire.Account) bool { return len(a.Duels)+len(a.Challenges) == 0 })
	record, err := bob.Record(t.Context(), played.ID)
	if err != nil || bytes.Contains(record, []byte("Morgana")) || !bytes.Contains(record, []byte("Former member")) {
		t.Errorf("the record is %s, %v", record, err)
	}
	bob.Must(clubwire.WatchHall{On: true})
	if chat := clubtest.WaitFor(bob, "the chat", func(clubwire.Chat) bool { return true }); len(chat.Lines) != 0 {
		t.Errorf("the chat has %v", chat.Lines)
	}
	if rating := classicRating(c.SignUp("Morgana"), "Morgana"); rating.Duels != 0 {
		t.Errorf("a new member of that name has %+v", rating)
	}
}

//go:build !race

package app_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"

	"spellcast/internal/net/clubwire"
	"spellcast/internal/net/netaddr"
	"spellcast/internal/testutil/clubtest"
	"spellcast/ui/internal/backend"
	"spellcast/ui/internal/input"
)

// waitForAccount steps the app until another connection's latest account matches, and returns that account.
func (p *player) waitForAccount(member *clubtest.Member, matches func(clubwire.Account) bool) clubwire.Account {
	p.t.Helper()
	var latest clubwire.Account
	p.waitUntil("a change to the account of "+member.Name, func() bool {
		accounts := clubtest.Received[clubwire.Account](member)
		latest = accounts[len(accounts)-1]
		return matches(latest)
	})
	return latest
}

// offer makes a challenge, and returns its ID.
func offer(member *clubtest.Member, terms clubwire.Terms, to string) int {
	member.Must(clubwire.Offer{Terms: terms, To: to})
	isOffered := func(c clubwire.Challenge) bool {
		return c.Terms == terms && c.To == to && c.Maker.Name == member.Name
	}
	account := member.WaitForAccount("the challenge", func(a clubwire.Account) bool {
		return slices.ContainsFunc(a.Challenges, isOffered)
	})
	return account.Challenges[slices.IndexFunc(account.Challenges, isOffered)].ID
}

func TestChallengesAreMadeDeclinedAndAcceptedInTheHall(t *testing.T) {
	theClub := clubtest.Start(t)
	ann, bob := theClub.SignUp("Ann"), theClub.SignUp("Bob")
	p := newPlayerInHall(t, ann)
	p.waitAndClick("person Bob", 0)
	p.click("Challenge", "Warlocks", "Slow", "7", "Offer")
	made := p.waitForAccount(bob, func(a clubwire.Account) bool { return len(a.Challenges) == 1 }).Challenges[0]
	want := clubwire.Terms{Rules: "warlocks,parafc,maladroit", Rated: true, DaysPerTurn: 7}
	figure := clubtest.Ask[clubwire.Profile](ann, clubwire.LookUp{Name: "Bob"}).Person.Figure
	if made.Terms != want || made.To != "Bob" || made.ToFigure != figure || p.Prefs.Rules != "" {
		t.Errorf("the challenge is %+v, and the player's own rules are %q", made, p.Prefs.Rules)
	}
	p.waitAndClick("Withdraw", made.ID)
	p.waitForAccount(bob, func(a clubwire.Account) bool { return len(a.Challenges) == 0 })

	bob.Must(clubwire.Withdraw{Challenge: offer(ann, clubtest.RatedSlow, "Bob")})
	p.waitForText("Bob has declined your challenge.")

	p.waitAndClick("Decline", offer(bob, clubtest.Live, "Ann"))
	p.waitForAccount(bob, func(a clubwire.Account) bool { return len(a.Challenges) == 0 })
	p.waitForNoText("Challenges to you")

	live, slow := offer(bob, clubtest.Live, ""), offer(bob, clubtest.RatedSlow, "")
	p.waitUntil("both challenges", func() bool { return p.hasControl("Accept", live) && p.hasControl("Accept", slow) })
	bob.Close()
	p.waitForText("while its maker is away")
	if p.hasControl("Accept", live) {
		t.Error("the live challenge of an absent member can be accepted")
	}
	p.waitAndClick("Accept", slow)
	p.waitForText("has begun")
	if count := strings.Count(p.screenText(), "has begun"); count != 1 {
		t.Errorf("the duel is announced %d times", count)
	}
	p.click("My duels")
	p.waitForText("Your move · 3 days left")
	p.waitUntil("the time to run down", func() bool {
		p.clockOffset += 5 * time.Hour
		return p.shows("Your move · 1 day")
	})
	p.typeText("n")
	p.waitForQuestion()
}

func TestTheHallLeadsToTheLadderUnlessItIsClosed(t *testing.T) {
	theClub := clubtest.Start(t)
	w := openMemberWindow(t, theClub.SignUp("Ann"))
	w.enterHall()
	w.click("Bots")
	w.checkEverySize("the ladder's address", "Copy the address", theClub.URL+"ladder")
	w.click("Open")
	w.waitForText("No web browser could be started.")
	if pages := w.backend.openedPages(); !slices.Equal(pages, []string{theClub.URL + "ladder"}) {
		t.Errorf("the window has opened %q", pages)
	}
	w.press(input.Escape)

	theClub.Config.IsLadderClosed = true
	theClub.Restart()
	w.waitUntil("the button to go", func() bool { return w.hasControl("Leaderboard", 0) && !w.hasControl("Bots", 0) })
}

func TestQuickPairingShowsItsWaitAndLeadsToTheBoard(t *testing.T) {
	theClub := clubtest.Start(t)
	p, rival := newPlayerInHall(t, theClub.Guest()), theClub.Guest()
	p.click("Quick pairing", "30 s", "Start looking")
	p.waitForText("Looking for a rival")
	p.waitForNoText("Start looking")
	p.click("Stop looking")
	p.waitForNoText("Looking for a rival")
	p.click("Quick pairing", "Start looking")
	rival.Must(clubwire.Seek{Terms: clubwire.Terms{TurnSeconds: 30}})
	p.waitForQuestion()
}

func TestChatBlockingAndTheFigure(t *testing.T) {
	theClub := clubtest.Start(t)
	ann, bob := theClub.SignUp("Ann"), theClub.SignUp("Böb the Red")
	bob.Must(clubwire.WatchHall{On: true})
	p := newPlayerInHall(t, ann)
	p.waitForAccount(ann, func(a clubwire.Account) bool { return a.You.Figure != "" })

	p.typeText("tanybody")
	p.press(input.Enter)
	p.typeText("now?") // The field keeps the keyboard, so that no letter is taken for a command.
	p.press(input.Enter)
	bob.Must(clubwire.Say{Text: "I am."})
	challenge := offer(bob, clubtest.Slow, "")
	for _, line := range []string{"Ann: anybody", "Ann: now?", "Böb the Red: I am."} {
		p.waitForText(line)
	}
	p.waitUntil("the challenge", func() bool { return p.hasControl("Accept", challenge) })

	p.click("Find")
	p.typeText("Nobody Much")
	p.press(input.Enter)
	p.waitForText("Nobody at this club is called")
	p.paste("name", "böb the red")
	p.press(input.Enter)
	p.waitAndClick("Public page", 0)
	p.expect(theClub.URL + "members/B%C3%B6b%20the%20Red")
	p.press(input.Escape)
	p.click("Block")
	p.waitForText("Blocked by you")
	if p.hasControl("Challenge", 0) {
		t.Error("a blocked person can be challenged")
	}
	p.press(input.Escape)
	p.expect("!I am.", "Nobody else has an open challenge")
	p.click("Account", "Blocked people", "Unblock")
	p.waitForText("You have blocked nobody.")
	p.press(input.Escape)
	p.click("Change figure")
	p.waitAndClick("figure", 3)
	p.waitForAccount(ann, func(a clubwire.Account) bool { return a.You.Figure == p.GUI.Theme.Art().Named[2].Name })
	p.press(input.Escape, input.Escape)
	p.waitForText("I am.")
}

func TestAMemberChangesHisPasswordAndDeletesHisAccount(t *testing.T) {
	theClub := clubtest.Start(t)
	ann := theClub.SignUp("Ann")
	p := newPlayerInHall(t, ann)
	const newPassword = " a new password "
	p.click("Account", "Change password")
	p.paste("old password", clubtest.Password)
	p.paste("password", newPassword)
	p.paste("password again", newPassword)
	p.press(input.Enter)
	p.waitForText("Your password has been changed.")
	p.click("Delete account")
	p.expect("This cannot be undone.")
	p.paste("password", strings.TrimSpace(newPassword))
	p.press(input.Enter)
	p.waitUntil("the refusal", func() bool { return p.hasControl("Delete for ever", 0) })
	p.paste("password", newPassword)
	p.press(input.Enter)
	p.waitForText("Your account has been deleted.")
	p.expect("New member", "!Ann")
	p.waitUntil("the account to be forgotten", func() bool { return !strings.Contains(p.storedClubs(), "Ann") })
}

// shownSecret waits for a dialog that shows a secret once, returns the secret, and closes the dialog.
func (p *player) shownSecret() string {
	p.t.Helper()
	p.waitForText("Copy")
	secret := regexp.MustCompile(`once\. (\S+)`).FindStringSubmatch(p.screenText())
	if secret == nil {
		p.t.Fatalf("there is no secret in:\n%s", p.screenText())
	}
	p.press(input.Escape)
	return secret[1]
}

func TestAnAdminModeratesFromTheWindow(t *testing.T) {
	theClub := clubtest.Start(t)
	ann, bob := theClub.SignUp("Ann"), theClub.SignUp("Bob")
	theClub.MakeAdmin("Ann")
	won := ann.Beat(bob, clubtest.RatedLive)
	p, bobsWindow := newPlayerInHall(t, ann), newPlayerInHall(t, bob)
	p.click("My duels")
	change := won.Players[won.Winner-1].Change
	p.waitForText(fmt.Sprintf("Won · Rating %d? (+%d)", change.After, change.After-change.Before))
	p.waitAndClick("Void", won.ID)
	p.typeText("arranged")
	p.press(input.Enter)
	p.waitForText("Voided by an admin")
	p.waitForNoText("Void a duel?")

	p.waitAndClick("person Bob", 0)
	p.click("Mute")
	p.press(input.Enter)
	p.waitForText("Unmute")
	bobsWindow.waitForText("An admin has muted you.")
	p.click("Rename")
	p.typeText("Ann")
	p.press(input.Enter)
	p.waitForText("That name is taken.")
	p.paste("name", "Rob")
	p.press(input.Enter)
	p.waitUntil("the new name", func() bool { return p.hasControl("Ban", 0) && p.shows("Close Rob") })
	bobsWindow.waitUntil("the new name", func() bool { return strings.Contains(bobsWindow.storedClubs(), `"Rob"`) })
	p.click("Reset password", "Reset")
	password := p.shownSecret()
	bobsWindow.waitForText("An admin has reset your password.")
	bobsWindow.expect("Rob")
	bobsWindow.paste("password", password)
	bobsWindow.press(input.Enter)
	bobsWindow.waitForHall()
	p.click("Ban")
	p.press(input.Enter)
	p.waitForText("Unban")
	p.expect("!Public page")
	bobsWindow.waitForText("banned")
	p.press(input.Escape)

	p.click("Account", "Void a duel")
	p.typeText("99")
	p.press(input.Enter)
	p.waitForText("duel 99")
	p.press(input.Escape)
	p.click("Make an invitation")
	p.shownSecret()
	p.click("Audit log")
	p.waitForText("Made an invitation code")
	p.expect("Banned Rob", "Reset the password of Rob", "Muted Rob", ": arranged")
}

func TestALongAuditLogComesAPageAtATime(t *testing.T) {
	theClub := clubtest.Start(t)
	ann := theClub.SignUp("Ann")
	theClub.MakeAdmin("Ann")
	database := theClub.Store()
	for range 50 {
		newInvitation(t, database)
	}
	p := newPlayerInHall(t, ann)
	p.click("Account", "Audit log")
	p.waitForText("Made an invitation code")
	scrollToEnd := func() { p.step(input.Event{Kind: input.Wheel, At: p.bounds.Centre(), WheelDelta: -1000}) }
	scrollToEnd()
	p.expect("!Made an admin of Ann")
	p.click("Show older")
	p.waitUntil("the oldest entry", func() bool {
		scrollToEnd()
		return p.shows("Made an admin of Ann")
	})
	p.expect("!Show older")
}

// A watchRecorder is a proxy to a club that notes the latest WatchHall request of any connection.
type watchRecorder struct {
	url       string
	isWatched atomic.Bool
}

func newWatchRecorder(t *testing.T, clubURL string) *watchRecorder {
	t.Helper()
	recorder := &watchRecorder{}
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		socket, err := websocket.Accept(w, r, nil)
		if err != nil {
			return
		}
		window := websocket.NetConn(t.Context(), socket, websocket.MessageBinary)
		defer func() { _ = window.Close() }()
		club, err := netaddr.Dial(t.Context(), clubURL)
		if err != nil {
			return
		}
		defer func() { _ = club.Close() }()
		go func() { _, _ = io.Copy(window, club) }()
		_, _ = io.Copy(io.MultiWriter(recorder, club), window)
	}))
	t.Cleanup(proxy.Close)
	recorder.url = proxy.URL + "/"
	return recorder
}

// Write is given each frame that a window sends.
func (r *watchRecorder) Write(frame []byte) (int, error) {
	if bytes.Contains(frame, []byte(`"watch-hall"`)) {
		r.isWatched.Store(bytes.Contains(frame, []byte(`"on":true`)))
	}
	return len(frame), nil
}

func TestTheHallIsWatchedOnlyWhileItIsOnShow(t *testing.T) {
	theClub := clubtest.Start(t)
	you, rival := theClub.Guest(), theClub.Guest()
	recorder := newWatchRecorder(t, theClub.URL)
	rival.Must(clubwire.Accept{Challenge: offer(you, clubtest.Slow, "")})
	home := homeRemembering(t, backend.RememberedClub{URL: recorder.url, Session: you.Session()})
	p := newPlayerWithoutAnimation(t, home)
	p.waitForText("1 slow duel waits for you")
	if recorder.isWatched.Load() {
		t.Error("the title screen watches the hall")
	}
	waitForWatching := func(want bool) {
		p.waitUntil(fmt.Sprint("watching to be ", want), func() bool { return recorder.isWatched.Load() == want })
	}
	p.click("Online")
	waitForWatching(true)
	p.click("Menu")
	waitForWatching(false)
	p.click("Online")
	waitForWatching(true)
	p.click("Play")
	p.waitForQuestion()
	waitForWatching(false)
}

func TestMembersWhoPickNoFigureLookDifferentAndANewDeviceKeepsAFigure(t *testing.T) {
	theClub := clubtest.Start(t)
	figureAfterSigningIn := func(m *clubtest.Member) string {
		m.WaitForAccount("the first account", func(clubwire.Account) bool { return true })
		p := newPlayerInHall(t, m)
		p.typeText("thello") // The window tells the club of any figure before this.
		p.press(input.Enter)
		p.waitForText(m.Name + ": hello")
		p.waitForAccount(m, func(a clubwire.Account) bool { return a.You.Figure != "" })
		return clubtest.Ask[clubwire.Profile](m, clubwire.LookUp{Name: m.Name}).Person.Figure
	}
	ann, bob := figureAfterSigningIn(theClub.SignUp("Ann")), figureAfterSigningIn(theClub.SignUp("Bob"))
	if ann == bob {
		t.Errorf("both members have the figure %q", ann)
	}
	cy := theClub.SignUp("Cy")
	cy.Must(clubwire.SetFigure{Figure: "picked-elsewhere"})
	if figure := figureAfterSigningIn(cy); figure != "picked-elsewhere" {
		t.Errorf("a new device has changed the figure to %q", figure)
	}
}

func TestARenamedMemberIsToldAndKeepsHisResults(t *testing.T) {
	theClub := clubtest.Start(t)
	ann, bob := theClub.SignUp("Ann"), theClub.SignUp("Bob")
	theClub.MakeAdmin("Ann")
	bob.Beat(ann, clubtest.RatedLive)
	p := newPlayerInHall(t, bob)
	p.click("My duels")
	p.waitForText("Won · Rating")
	ann.Must(clubwire.Rename{Name: "Bob", NewName: "Rob"})
	p.waitForText("you sign in as Rob.")
	p.waitForText("Won · Rating")
	p.expect("!Lost")
}

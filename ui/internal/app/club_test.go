//go:build !race

package app_test

// This file holds the helpers that work a club's screens, and the tests of getting into a club.

import (
	"net"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"spellcast/internal/club"
	"spellcast/internal/club/accounts"
	"spellcast/internal/club/store"
	"spellcast/internal/local"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/testutil/clubtest"
	"spellcast/ui/internal/backend"
	"spellcast/ui/internal/backend/desktop"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/widget"
)

// paste replaces the text of the field with an ID.
func (p *player) paste(field, text string) {
	p.t.Helper()
	p.waitAndClick(field, 0)
	p.step(input.Event{Kind: input.Edited, Text: text})
}

func (p *player) hasControl(name string, n int) bool {
	return p.GUI.Find(widget.ID{Name: name, N: n}) != nil
}

// waitAndClick waits for the control with an ID, and clicks on it.
func (p *player) waitAndClick(name string, n int) {
	p.t.Helper()
	p.waitUntil("the control "+name, func() bool { return p.hasControl(name, n) })
	p.clickAt(p.GUI.Find(widget.ID{Name: name, N: n}).Rect.Centre())
}

func (p *player) waitForNoText(text string) {
	p.t.Helper()
	p.waitUntil("the end of "+text, func() bool { return !p.shows(text) })
}

// callClub goes from the title screen to the sign-in of the club at an address.
func (p *player) callClub(address string) {
	p.t.Helper()
	p.click("Online")
	p.paste("club address", address)
	p.press(input.Enter)
	p.waitForText("Switch club")
}

func (p *player) waitForHall() {
	p.t.Helper()
	p.waitUntil("the hall", func() bool { return p.hasControl("Account", 0) })
}

// homeSignedInAs returns a home directory that remembers a member's session.
func homeSignedInAs(t *testing.T, member *clubtest.Member) string {
	t.Helper()
	return homeRemembering(t, backend.RememberedClub{URL: member.URL(), Member: member.Name, Session: member.Session()})
}

func homeRemembering(t *testing.T, remembered backend.RememberedClub) string {
	t.Helper()
	home := t.TempDir()
	if err := desktop.New(&local.Machine{Home: home}).RememberClub(remembered); err != nil {
		t.Fatal(err)
	}
	return home
}

// newPlayerInHall returns a window that shares a member's session, and shows the hall.
func newPlayerInHall(t *testing.T, member *clubtest.Member) *player {
	t.Helper()
	p := newPlayerWithoutAnimation(t, homeSignedInAs(t, member))
	p.click("Online")
	p.waitForText("Here now:")
	return p
}

// storedClubs returns the text of the window's file of clubs, or "" if there is none.
func (p *player) storedClubs() string {
	data, _ := os.ReadFile(filepath.Join(p.machine.Home, "clubs.json"))
	return string(data)
}

// newInvitation makes an invitation code, as the club's command line does.
func newInvitation(t *testing.T, database *store.Store) string {
	t.Helper()
	code, err := accounts.New(database, true, time.Now).Invite(store.CommandLine)
	if err != nil {
		t.Fatal(err)
	}
	return code
}

// plainProxyTo returns the URL of a proxy on the loopback, which tells the club that it was reached by plain http from
// another machine.
func plainProxyTo(t *testing.T, clubURL string) string {
	t.Helper()
	target, err := url.Parse(clubURL)
	if err != nil {
		t.Fatal(err)
	}
	proxy := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(target)
		r.Out.Header.Set("X-Forwarded-For", "192.0.2.1")
		r.Out.Header.Set("X-Forwarded-Proto", "http")
	}})
	t.Cleanup(proxy.Close)
	return proxy.URL
}

func TestANewMemberSignsUpAndIsRememberedWithoutHisPassword(t *testing.T) {
	theClub := clubtest.Start(t, func(config *club.Config) {
		config.Name = "The Moonlit Tower"
		config.NeedsInvitation = true
	})
	home := t.TempDir()
	p := newPlayerWithoutAnimation(t, home)
	p.callClub(strings.TrimPrefix(theClub.URL, "http://"))
	p.click("New member")
	p.expect("The Moonlit Tower", "only an admin can reset a password")
	p.typeText("Ann")
	p.press(input.Enter)
	p.typeText("short")
	p.press(input.Enter)
	p.typeText("shirt")
	p.press(input.Enter)
	p.typeText("WRONG")
	p.press(input.Enter)
	p.expect("A password needs at least 8 characters.", "•••••", "!short", "!shirt")
	p.typeText(clubtest.Password) // The refused password is selected, so this replaces it.
	p.press(input.Enter)
	p.expect("The two passwords differ.")
	p.typeText(clubtest.Password)
	p.press(input.Enter)
	p.waitForText("That invitation code is mistyped")
	if !p.GUI.HasFocus(widget.ID{Name: "invitation"}) {
		t.Error("the refused field does not have the keyboard")
	}
	p.paste("invitation", newInvitation(t, theClub.Store()))
	p.press(input.Enter)
	p.waitForText("Here now: 1")
	p.waitUntil("the sign-in to be stored", func() bool { return strings.Contains(p.storedClubs(), `"session"`) })
	if strings.Contains(p.storedClubs(), clubtest.Password) {
		t.Error("the password is stored")
	}
	info, err := os.Stat(filepath.Join(home, "clubs.json"))
	if err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the file of clubs has %v, %v", info, err)
	}

	second := newPlayerWithoutAnimation(t, home)
	second.click("Online")
	second.waitForHall()
	second.click("Account", "Sign out", "Sign out everywhere")
	second.waitForText("New member")
	p.waitForText("New member")
	p.waitUntil("the sign-in to be forgotten", func() bool { return !strings.Contains(p.storedClubs(), `"session"`) })
	p.expect("Ann")
	p.paste("name", "Anne")
	p.paste("password", clubtest.Password)
	p.press(input.Enter)
	p.waitForText("Nobody at this club is called")
	p.press(input.Backspace, input.Tab, input.SelectAll) // The refused name has the keyboard.
	p.typeText("not the password")
	p.press(input.Enter)
	p.waitUntil("the refusal", func() bool { return p.hasControl("Sign in", 0) })
	p.expect("!Here now")
	p.typeText(clubtest.Password)
	p.press(input.Enter)
	p.waitForText("Here now: 1")
}

func TestALinkThatIsNotPrivateOffersOnlyTheGuestsWay(t *testing.T) {
	theClub := clubtest.Start(t, func(config *club.Config) { config.TrustProxy = true })
	p := newPlayerWithoutAnimation(t, t.TempDir())
	p.callClub(plainProxyTo(t, theClub.URL))
	p.expect("This link is not private", "!New member", "!Password")
	p.press(input.Enter)
	p.waitForText("Here now: 1")
	p.expect("Only members can speak here.")
	p.click("New challenge")
	p.expect("A duel with a guest cannot be rated.")
	p.click("Offer")
	p.waitForText("Unrated · Classic · 1 minute a turn")
	p.click("Account")
	p.expect("!Change password", "!Delete account", "!As an admin", "!Become a member")
}

func TestAGuestBecomesAMemberWithoutSigningOutFirst(t *testing.T) {
	theClub := clubtest.Start(t)
	guest, bob := theClub.Guest(), theClub.SignUp("Bob")
	bob.Challenge(guest, clubtest.Slow)
	remembered := backend.RememberedClub{URL: theClub.URL, Session: guest.Session()}
	p := newPlayerWithoutAnimation(t, homeRemembering(t, remembered))
	p.waitForText("1 slow duel waits")
	p.click("Online", "Account", "Become a member")
	p.expect("This resigns your duels as a guest")
	p.click("Back")
	p.waitForText("Your move")

	p.click("Account", "Become a member")
	p.paste("name", "Ann")
	p.paste("password", clubtest.Password)
	p.paste("password again", clubtest.Password)
	p.press(input.Enter)
	p.waitAndClick("person Ann", 0)
	p.press(input.Escape)
	p.expect("No rating yet", "!Only members can speak", "!changed your name")
	p.waitUntil("the sign-in to be stored", func() bool {
		return strings.Contains(p.storedClubs(), `"Ann"`) && !strings.Contains(p.storedClubs(), remembered.Session)
	})
}

// countingListener returns the URL of a port that hangs up on every caller, and the count of those.
func countingListener(t *testing.T) (string, *atomic.Int32) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	calls := new(atomic.Int32)
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			calls.Add(1)
			_ = conn.Close()
		}
	}()
	return "http://" + listener.Addr().String() + "/", calls
}

func TestAnAddressThatIsNoClubIsCalledOnlyWhenThePlayerAsks(t *testing.T) {
	address, calls := countingListener(t)
	p := newPlayerWithoutAnimation(t, t.TempDir())
	p.click("Online")
	p.paste("club address", "my club")
	p.press(input.Enter)
	p.expect("That is no club's address")
	p.paste("club address", address)
	for attempt := range int32(2) {
		p.press(input.Enter)
		p.waitForText("Cannot reach")
		if calls.Load() != attempt+1 {
			t.Fatalf("%d attempts have made %d calls", attempt+1, calls.Load())
		}
		p.clockOffset += time.Hour
		p.step()
	}
	p.press(input.Escape)
	p.expect("Quick duel")
	if p.storedClubs() != "" {
		t.Errorf("the address is remembered: %s", p.storedClubs())
	}
}

func TestAClubThatIsDownIsCalledQuietlyUntilItsNewsCanBeShown(t *testing.T) {
	address, calls := countingListener(t)
	p := newPlayerWithoutAnimation(t, homeRemembering(t, backend.RememberedClub{URL: address, Session: "secret"}))
	title := p.screenText()
	p.waitUntil("a second call", func() bool {
		p.clockOffset += time.Second
		return calls.Load() >= 2
	})
	if p.screenText() != title {
		t.Errorf("the title screen has changed to:\n%s", p.screenText())
	}

	theClub := clubtest.Start(t)
	ann, bob := theClub.SignUp("Ann"), theClub.SignUp("Bob")
	ann.Challenge(bob, clubtest.Slow)
	ann.Challenge(bob, clubtest.RatedSlow)
	bob.Must(clubwire.Offer{Terms: clubtest.Live, To: ann.Name})
	theClub.Stop()
	p = newPlayerWithoutAnimation(t, homeSignedInAs(t, ann))
	p.click("Online")
	p.waitForText("Cannot reach")
	p.press(input.Escape)
	theClub.Restart()
	p.waitUntil("the news", func() bool {
		p.clockOffset += time.Second
		return p.shows("2 slow duels and 1 challenge wait for you")
	})
	p.expect("2 to move")
	p.press(input.Enter)
	p.waitForText("Your move")

	theClub.Stop()
	p.waitForText("Connection lost")
	theClub.Restart()
	p.waitForNoText("Connection lost")
	theClub.SignUp("Cy").Must(clubwire.Say{Text: "Welcome back"})
	p.waitForText("Cy: Welcome back")
}

func TestADamagedFileOfClubsIsNamedAndKept(t *testing.T) {
	theClub, home := clubtest.Start(t), t.TempDir()
	const damaged = `{"format":1,"clubs":[{"url"`
	if err := os.WriteFile(filepath.Join(home, "clubs.json"), []byte(damaged), 0o600); err != nil {
		t.Fatal(err)
	}
	p := newPlayerWithoutAnimation(t, home)
	p.click("Online")
	p.waitForText("it is damaged")
	p.paste("club address", theClub.URL)
	p.press(input.Enter)
	p.waitForText("Switch club")
	p.click("Guest", "Enter as a guest")
	p.waitForText("Your sign-in at the club")
	p.press(input.Enter)
	p.waitForText("Here now: 1")
	if p.storedClubs() != damaged {
		t.Errorf("the file has become %s", p.storedClubs())
	}
}

func TestSwitchingClubsKeepsBothSignIns(t *testing.T) {
	first := clubtest.Start(t, func(config *club.Config) { config.Name = "First Tower" })
	second := clubtest.Start(t, func(config *club.Config) { config.Name = "Second Tower" })
	p := newPlayerInHall(t, first.Guest())
	p.click("Account", "Switch club")
	p.press(input.Escape)
	p.expect("First Tower", "Here now")
	switchTo := func(address string) {
		p.click("Account", "Switch club")
		p.paste("club address", address)
		p.press(input.Enter)
	}
	switchTo(second.URL)
	p.waitForText("Second Tower")
	p.click("Guest", "Enter as a guest")
	p.waitForText("Here now: 1")
	switchTo(first.URL)
	p.waitForText("Here now: 1")
	p.expect("First Tower")
}

package club_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"spellcast/internal/club/accounts"
	"spellcast/internal/club/fight"
	"spellcast/internal/club/pages"
	"spellcast/internal/club/store"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/net/wire"
	"spellcast/internal/testutil/clubtest"
	"spellcast/netclient"
)

// roles names the people who try everything. None of them is the owner, whose things they try it on.
var roles = [...]string{"a stranger", "a guest", "another member", "a banned member", "an admin"}

// A scene is a club in which an owner has duels and challenges with a rival.
type scene struct {
	*clubtest.Club
	t            *testing.T
	store        *store.Store
	owner, rival *clubtest.Member
	played       int
	running      int
	// passwordHash is that of clubtest.Password.
	passwordHash string
	people       int
}

func newScene(t *testing.T) *scene {
	t.Helper()
	s := &scene{Club: clubtest.Start(t, clubtest.WithoutWorkers), t: t}
	s.store = s.Store()
	s.owner, s.rival = s.SignUp("Owner"), s.SignUp("Rival")
	s.played = s.owner.Beat(s.rival, clubtest.RatedLive).ID
	s.running = s.owner.Challenge(s.rival, clubtest.RatedSlow)
	owner, err := s.store.MemberNamed("Owner")
	s.must(err)
	s.passwordHash = owner.PasswordHash
	return s
}

func (s *scene) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// addPerson puts a new person in the store, which is quicker than signing up. His name is also his session's token.
func (s *scene) addPerson(kind store.Kind) (id store.MemberID, name string) {
	s.t.Helper()
	s.people++
	name = fmt.Sprint("Person ", s.people)
	hash := s.passwordHash
	if kind == store.Guest {
		hash = ""
	}
	s.must(s.store.Write(func(q store.Queries) (err error) {
		id, err = q.AddMember(kind, hash, "", s.Config.Now())
		return errors.Join(err, q.SetName(id, name, ""), q.AddSession(id, accounts.Digest(name), s.Config.Now()))
	}))
	return id, name
}

// connectAs returns a connection and the session of a new person in a role. The banned member is banned behind the
// back of his open connection, which is the harder case.
func (s *scene) connectAs(role string) (client rawClient, session string) {
	s.t.Helper()
	client = dialRaw(s.t, s.URL, nil)
	if role == "a stranger" {
		return client, ""
	}
	kind := store.Registered
	if role == "a guest" {
		kind = store.Guest
	}
	id, session := s.addPerson(kind)
	if code := client.codeOf(clubwire.Resume{Session: session}); code != allowed {
		s.t.Fatalf("%s cannot sign in: %s", role, code)
	}
	s.must(s.store.Write(func(q store.Queries) error {
		return errors.Join(q.SetBanned(id, role == "a banned member"), q.SetAdmin(id, role == "an admin"))
	}))
	return client, session
}

// challengeFromOwner makes a challenge to the rival, or with an empty name an open one, and returns its ID.
func (s *scene) challengeFromOwner(to string) int {
	s.t.Helper()
	s.owner.Must(clubwire.Offer{Terms: clubtest.Slow, To: to})
	owner, err := s.store.MemberNamed("Owner")
	s.must(err)
	challenges, err := s.store.ChallengesOf(owner.ID)
	s.must(err)
	isWanted := func(c store.Challenge) bool { return (c.Target == 0) == (to == "") }
	return challenges[slices.IndexFunc(challenges, isWanted)].ID
}

func (s *scene) victim() string {
	_, name := s.addPerson(store.Registered)
	return name
}

// outcomes holds what each of the roles gets.
type outcomes [len(roles)]clubwire.Code

// The outcomes that most requests have.
var (
	forAnybody  = outcomes{}
	forSignedIn = outcomes{clubwire.NotSignedIn, allowed, allowed, clubwire.Banned, allowed}
	forMembers  = outcomes{clubwire.NotSignedIn, clubwire.Forbidden, allowed, clubwire.Banned, allowed}
	forAdmins   = outcomes{clubwire.NotSignedIn, clubwire.Forbidden, clubwire.Forbidden, clubwire.Banned, allowed}
)

// forOwner returns the outcomes of a request that only the owner may make, and that gives others a code.
func forOwner(code clubwire.Code) outcomes {
	return outcomes{clubwire.NotSignedIn, code, code, clubwire.Banned, code}
}

func TestEveryRequestInEveryRole(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	const password = clubtest.Password
	type message = clubwire.Message
	always := func(m message) func(string) message { return func(string) message { return m } }
	tests := []struct {
		// request makes the request of the person with a session.
		request func(session string) message
		want    outcomes
	}{
		{always(clubwire.Describe{}), forAnybody},
		{func(string) message { return clubwire.SignUp{Name: s.victim() + " too", Password: password} }, forAnybody},
		{
			func(name string) message { return clubwire.SignIn{Name: name, Password: password} },
			outcomes{clubwire.NotFound, clubwire.BadPassword, allowed, clubwire.Banned, allowed},
		},
		{always(clubwire.EnterAsGuest{}), forAnybody},
		{func(session string) message { return clubwire.Resume{Session: session} }, forSignedIn},
		{always(clubwire.GetRecord{Duel: s.played}), forAnybody},
		{always(clubwire.GetRecord{Duel: s.running}), outcomes(slices.Repeat([]clubwire.Code{clubwire.NotFound}, 5))},

		{always(clubwire.SignOut{Everywhere: true}), forSignedIn},
		{always(clubwire.SetFigure{Figure: "witch"}), forSignedIn},
		{always(clubwire.WatchHall{On: true}), forSignedIn},
		{always(clubwire.LookUp{Name: "Owner"}), forSignedIn},
		{always(clubwire.Block{Name: "Owner", Blocked: true}), forSignedIn},
		{always(clubwire.ListFinished{}), forSignedIn},
		{always(clubwire.Offer{Terms: clubtest.Slow}), forSignedIn},
		{func(string) message { return clubwire.Accept{Challenge: s.challengeFromOwner("")} }, forSignedIn},
		{always(clubwire.Seek{Terms: clubtest.Slow}), forSignedIn},
		{always(clubwire.StopSeeking{}), forSignedIn},

		{always(clubwire.Offer{Terms: clubtest.RatedSlow}), forMembers},
		{always(clubwire.Offer{Terms: clubtest.Slow, To: "Rival"}), forMembers},
		{always(clubwire.Seek{Terms: clubtest.RatedSlow}), forMembers},
		{always(clubwire.Say{Text: "Hello"}), forMembers},
		{always(clubwire.ChangePassword{Old: password, New: "another one"}), forMembers},
		{always(clubwire.DeleteAccount{Password: password}), forMembers},

		{
			func(string) message { return clubwire.Accept{Challenge: s.challengeFromOwner("Rival")} },
			forOwner(clubwire.NotFound),
		},
		{
			func(string) message { return clubwire.Withdraw{Challenge: s.challengeFromOwner("Rival")} },
			forOwner(clubwire.NotFound),
		},
		{
			func(string) message { return clubwire.Withdraw{Challenge: s.challengeFromOwner("")} },
			forOwner(clubwire.Forbidden),
		},
		{always(clubwire.Rematch{Duel: s.played}), forOwner(clubwire.Forbidden)},

		{func(string) message { return clubwire.Ban{Name: s.victim(), Banned: true} }, forAdmins},
		{func(string) message { return clubwire.Mute{Name: s.victim(), Muted: true} }, forAdmins},
		{func(string) message { return clubwire.Rename{Name: s.victim(), NewName: "Renamed"} }, forAdmins},
		{func(string) message { return clubwire.ResetPassword{Name: s.victim()} }, forAdmins},
		{always(clubwire.Void{Duel: s.played}), forAdmins},
		{always(clubwire.Invite{}), forAdmins},
		{always(clubwire.ListAudit{}), forAdmins},
	}
	tried := map[string]bool{}
	for _, test := range tests {
		for i, role := range roles {
			client, session := s.connectAs(role)
			request := test.request(session)
			tried[fmt.Sprintf("%T", request)] = true
			if got := client.codeOf(request); got != test.want[i] {
				t.Errorf("%s sends %T%+v, and gets %q, not %q", role, request, request, got, test.want[i])
			}
		}
	}
	for name, request := range clubwire.Requests {
		if !tried[fmt.Sprintf("%T", request)] {
			t.Errorf("the request %q is not in the table", name)
		}
	}
}

// statuses holds the HTTP status that each of the roles gets.
type statuses [len(roles)]int

func forAll(status int) statuses { return statuses(slices.Repeat([]int{status}, len(roles))) }

// A routeCase is a request by a route, with a value for the route's wildcard.
type routeCase struct {
	route, value string
	body         string
	want         statuses
}

// ownersSecret is in the modules, the standard error and the crash text of the owner's bot.
const ownersSecret = "only for the owner"

// routeCases gives the owner a bot, and returns requests by every route.
func (s *scene) routeCases() []routeCase {
	owner, err := s.store.MemberNamed("Owner")
	s.must(err)
	active := s.EnterBot(owner.ID, clubtest.FakeModule(ownersSecret), fight.Conduct{Stderr: ownersSecret})
	failed := s.EnterBot(owner.ID, clubtest.FakeModule(ownersSecret+"!"), fight.Conduct{Crash: ownersSecret})
	_, guest := s.addPerson(store.Guest)
	bannedID, banned := s.addPerson(store.Registered)
	bannedBot := s.EnterBot(bannedID, clubtest.FakeModule("banned"), fight.Conduct{})
	s.must(s.store.Write(func(q store.Queries) error { return q.SetBanned(bannedID, true) }))

	const ok, onward, forbidden = http.StatusOK, http.StatusSeeOther, http.StatusForbidden
	public, missing := forAll(ok), forAll(http.StatusNotFound)
	// A stranger is led to the sign-in page, and a form that is accepted leads on too.
	page := func(members int) statuses { return statuses{onward, forbidden, members, forbidden, members} }
	api := func(members int) statuses {
		return statuses{http.StatusUnauthorized, forbidden, members, forbidden, members}
	}
	signIn := func(name string) string { return url.Values{"name": {name}, "password": {clubtest.Password}}.Encode() }
	module := string(clubtest.FakeModule("new"))
	form := "--edge\r\nContent-Disposition: form-data; name=module\r\n\r\n" + module + "\r\n--edge--\r\n"
	return []routeCase{
		{"GET /leaderboard", "", "", public},
		{"GET /members/{name}", "Owner", "", public},
		{"GET /members/{name}", guest, "", missing},
		{"GET /members/{name}", banned, "", missing},
		{"GET /members/{name}/duels.zip", "Owner", "", public},
		{"GET /members/{name}/duels.zip", guest, "", missing},
		{"GET /members/{name}/duels.zip", banned, "", missing},
		{"GET /duels", "", "", public},
		{"GET /duels/{id}", fmt.Sprint(s.played), "", public},
		{"GET /duels/{id}", fmt.Sprint(s.running), "", public},
		{"GET /duels/{id}/record", fmt.Sprint(s.played), "", public},
		{"GET /duels/{id}/record", fmt.Sprint(s.running), "", missing},
		{"GET /health", "", "", public},
		{"GET /static/{file}", "style.css", "", public},
		{"GET /static/{file}", "club.db", "", missing},

		{"GET /ladder", "", "", public},
		{"GET /ladder/bots/{id}", fmt.Sprint(active.ID), "", public},
		{"GET /ladder/bots/{id}", fmt.Sprint(failed.ID), "", public},
		{"GET /ladder/bots/{id}", fmt.Sprint(bannedBot.ID), "", missing},
		{"GET /ladder/bots/{id}/module", fmt.Sprint(active.ID), "", page(forbidden)},
		{"GET /ladder/bots/{id}/module", "1", "", page(forbidden)},
		{"GET /ladder/fights", "", "", public},
		{"GET /ladder/fights/{id}", fmt.Sprint(active.Trial), "", public},
		{"GET /ladder/fights/{id}", fmt.Sprint(failed.Trial), "", public},
		{"GET /ladder/fights/{id}/record", fmt.Sprint(failed.Trial), "", public},
		{"GET /ladder/sign-in", "", "", public},
		{"POST /ladder/sign-in", "", signIn("Rival"), forAll(onward)},
		{"POST /ladder/sign-in", "", signIn(guest), forAll(forbidden)},
		{"POST /ladder/sign-in", "", signIn(banned), forAll(forbidden)},
		{"POST /ladder/sign-out", "", "", forAll(onward)},
		{"GET /ladder/mine", "", "", page(ok)},
		{"POST /ladder/mine", "", form, page(onward)},
		{"POST /ladder/mine/remote", "", "", page(onward)},
		{"POST /ladder/mine/withdraw", "", "", page(onward)},
		{"POST /ladder/api/bots", "", module, api(ok)},
		{"GET /ladder/api/bots/{id}", fmt.Sprint(failed.ID), "", api(forbidden)},
		{"POST /ladder/fights", "", fmt.Sprint("first=1&second=", bannedBot.ID), missing},
		{"POST /ladder/fights", "", fmt.Sprint("first=1&second=", failed.ID), missing},
		// This shows that nobody has withdrawn or replaced the owner's bot.
		{"POST /ladder/fights", "", fmt.Sprint("first=1&second=", active.ID), forAll(onward)},
	}
}

func TestEveryRouteInEveryRole(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	running, err := s.store.Duel(s.running)
	s.must(err)
	secrets := []string{fmt.Sprint(uint64(running.Seed)), "argon2", ownersSecret}
	cases := s.routeCases()
	for _, route := range pages.Routes() {
		if !slices.ContainsFunc(cases, func(c routeCase) bool { return c.route == route }) {
			t.Errorf("the route %s is not in the table", route)
		}
	}
	for _, c := range cases {
		method, pattern, _ := strings.Cut(c.route, " /")
		path := strings.NewReplacer("{name}", c.value, "{id}", c.value, "{file}", c.value).Replace(pattern)
		for i, role := range roles {
			_, session := s.connectAs(role)
			for _, other := range []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodDelete} {
				if slices.Contains(pages.Routes(), other+" /"+pattern) {
					continue
				}
				if status, _ := s.fetch(other, path, "", session, "none"); status != http.StatusMethodNotAllowed {
					t.Errorf("%s gets %d from %s %s", role, status, other, path)
				}
			}
			if method == http.MethodPost {
				if status, _ := s.fetch(method, path, c.body, session, "cross-site"); status != http.StatusForbidden {
					t.Errorf("another site posts to %s as %s, and gets %d", path, role, status)
				}
			}
			status, body := s.fetch(method, path, c.body, session, "same-origin")
			isInBody := func(secret string) bool { return strings.Contains(body, secret) }
			isSecretShown := slices.ContainsFunc(secrets, isInBody)
			if status != c.want[i] || isSecretShown {
				t.Errorf("%s gets %d from %s %s, with a secret: %v", role, status, method, path, isSecretShown)
			}
		}
	}
	// The three members and three admins who were allowed to are the only ones to have entered a bot.
	usage, err := s.store.BotUsage(0)
	if want := 2 + 6; usage.Authors != want || err != nil {
		t.Errorf("%d people have a bot, not %d: %v", usage.Authors, want, err)
	}
}

// fetch sends a request that carries a session in both of the usual ways, and follows no redirect. The site is where a
// browser would say that the request comes from.
func (s *scene) fetch(method, path, body, session, site string) (status int, answer string) {
	s.t.Helper()
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.URL+path, strings.NewReader(body))
	s.must(err)
	request.Header.Set("Authorization", "Bearer "+session)
	request.AddCookie(&http.Cookie{Name: "spellcast-session", Value: session})
	request.Header.Set("Sec-Fetch-Site", site)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	if strings.HasPrefix(body, "--edge") {
		request.Header.Set("Content-Type", "multipart/form-data; boundary=edge")
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	s.must(err)
	data, err := io.ReadAll(response.Body)
	s.must(errors.Join(err, response.Body.Close()))
	return response.StatusCode, string(data)
}

// tableOutcome joins a table, sends a message if it is admitted, and says what has come of that: the code of a refusal,
// or the type of the first reply other than the table's status.
func tableOutcome(client rawClient, hello wire.Hello, message wire.Message) string {
	client.send(hello)
	isAdmitted := false
	for {
		switch m := client.next().(type) {
		case wire.Refused:
			return string(m.Code)
		case wire.CaughtUp:
			isAdmitted = true
			client.send(message)
			client.send(wire.Ping{})
		case wire.Table:
		case wire.Pong:
			if isAdmitted {
				return "nothing"
			}
		default:
			if isAdmitted || m == nil {
				return fmt.Sprintf("%T", m)
			}
		}
	}
}

func TestEveryMessageAtATableInEveryRole(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	moveAndLeave(s.owner, s.running, "W-")
	const out, full, none, notice = "not-signed-in", "table-full", "no-table", "wire.Notice"
	refusedWith := func(reply string) [len(roles)]string { return [...]string{reply, reply, reply, out, reply} }
	watch := wire.Hello{Table: s.running, Watch: true, Stay: true}
	for _, test := range []struct {
		hello   wire.Hello
		message wire.Message
		want    [len(roles)]string
	}{
		{wire.Hello{Table: s.running, Name: "Rival"}, nil, [...]string{out, full, full, out, full}},
		{wire.Hello{Table: 99, Watch: true}, nil, [...]string{none, none, none, none, none}},
		{wire.Hello{Name: "Ann"}, nil, refusedWith(out)},
		{watch, wire.Answer{ID: 1}, refusedWith("wire.Rejected")},
		{watch, wire.TakeBack{}, refusedWith(notice)},
		{watch, wire.Resign{}, refusedWith(notice)},
		{watch, wire.Begin{Bot: "adept"}, refusedWith(notice)},
		{watch, wire.SeatBot{Wizard: 1, Bot: "adept"}, refusedWith(notice)},
		{watch, wire.Remove{Name: "Owner"}, refusedWith(notice)},
		{watch, wire.Mute{Name: "Guest", Muted: true}, refusedWith(notice)},
		{watch, wire.Close{}, refusedWith(notice)},
		{watch, wire.StopWaiting{Name: "Rival"}, refusedWith(notice)},
		{watch, wire.Rematch{}, refusedWith("nothing")},
		{watch, wire.List{}, refusedWith("nothing")},
		{watch, watch, refusedWith("nothing")},
		{watch, clubwire.EncodeRequest(1, clubwire.Void{Duel: s.running}), refusedWith("nothing")},
		{watch, wire.Leave{}, refusedWith("<nil>")},
		{watch, wire.Say{Text: "Hi"}, [...]string{notice, notice, "wire.Chat", out, "wire.Chat"}},
	} {
		for i, role := range roles {
			hello := test.hello
			_, hello.Session = s.connectAs(role)
			if got := tableOutcome(dialRaw(t, s.URL, nil), hello, test.message); got != test.want[i] {
				t.Errorf("%s sends %+v and %T, and gets %s, not %s", role, test.hello, test.message, got, test.want[i])
			}
		}
	}

	seat := s.rival.Sit(s.running)
	clubtest.Await[netclient.Asked](seat)
	mine, theirs := seat.Table.Seats[seat.View.You-1], seat.Table.Seats[2-seat.View.You]
	if !mine.Pending || theirs.Pending {
		t.Errorf("the duel has been changed: %+v", seat.Table)
	}
}

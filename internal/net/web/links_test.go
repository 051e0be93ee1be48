package web_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/local"
	"spellcast/internal/net/netaddr"
	"spellcast/internal/net/server"
	"spellcast/internal/testutil/process"
	"spellcast/internal/testutil/proxy"
	"spellcast/netclient"
)

var twoSeats = duel.Terms{Seats: make([]duel.Place, 2)}

func keyOf(t *testing.T, text string) string {
	t.Helper()
	link, err := netaddr.ParseLink(text)
	if err != nil || link.Key == "" {
		t.Fatalf("%q has no key: %v", text, err)
	}
	return link.Key
}

func TestAKeyAdmitsToItsOwnTableAndNoOther(t *testing.T) {
	s := startSite(t, server.Config{Password: "frogs"}, netaddr.WebConfig{})
	seat(t, s.url+"#password=frogs", netclient.Options{Name: "Zed"})
	link := seat(t, s.url, netclient.Options{Name: "Ann", Password: "frogs", Make: &twoSeats}).Link
	key := keyOf(t, link)
	if link != s.url+"#table=2&key="+key {
		t.Fatalf("the link is %q", link)
	}

	if got := seat(t, link+"&watch", netclient.Options{Name: "Cy"}); got.Table != 2 || got.Wizard != duel.Nobody {
		t.Errorf("the spectator got %+v", got)
	}
	got := seat(t, s.url+"#table=1&key="+key, netclient.Options{Name: "Bob"})
	if got.Table != 2 || got.Wizard != 2 || got.Link != link {
		t.Errorf("with another table's number, the key got %+v", got)
	}
	for _, other := range []netclient.Options{{Name: "Di", Table: 1}, {Name: "Di", Make: &twoSeats}} {
		if err := refusal(t, link, other); !errors.Is(err, netclient.ErrPassword) {
			t.Errorf("%+v: %v", other, err)
		}
	}
	for addr, want := range map[string]int{link: 1, link + "&password=frogs": 2} {
		if lobby, err := netclient.List(t.Context(), addr, ""); err != nil || lobby.Total != want {
			t.Errorf("%s lists %+v, %v", addr, lobby, err)
		}
	}
	if log := s.log.String(); strings.Contains(log, key) || strings.Contains(log, "frogs") {
		t.Errorf("the log has a secret:\n%s", log)
	}
}

func TestAStaleLinkNeverSeatsAtTheTableWithItsNumber(t *testing.T) {
	first := startPlainSite(t)
	link := seat(t, first.url, netclient.Options{Name: "Ann", Patience: 1}).Link
	first.stop()
	second := startSite(t, server.Config{}, netaddr.WebConfig{Address: first.host})
	if got := seat(t, second.url, netclient.Options{Name: "Zed"}); got.Table != 1 {
		t.Fatalf("the new table is %d", got.Table)
	}
	if err := refusal(t, link, netclient.Options{Name: "Bob"}); !errors.Is(err, netclient.ErrTableClosed) {
		t.Errorf("joining: %v", err)
	}
	if _, err := netclient.List(t.Context(), link, ""); !errors.Is(err, netclient.ErrTableClosed) {
		t.Errorf("listing: %v", err)
	}
}

func TestAPlayerOnTheServersOwnMachineGetsThePublicLink(t *testing.T) {
	s := startSite(t, server.Config{}, netaddr.WebConfig{PublicURL: "https://games.example/spellcast"})
	link := seat(t, s.url, netclient.Options{Name: "Ann"}).Link
	if !strings.HasPrefix(link, "https://games.example/spellcast/#table=1&key=") {
		t.Errorf("the link is %q", link)
	}
}

func TestALinkAndItsPlayersSurviveARestart(t *testing.T) {
	config := server.Config{Home: t.TempDir(), Password: "frogs"}
	first := startSite(t, config, netaddr.WebConfig{})
	link := seat(t, first.url, netclient.Options{Name: "Ann", Password: "frogs"}).Link
	bob := dial(t, link, netclient.Options{Name: "Bob"})
	await[netclient.Asked](t, bob)
	first.stop()
	startSite(t, config, netaddr.WebConfig{Address: first.host})
	if got := await[netclient.Seated](t, bob); got.Link != link || got.Wizard != 2 {
		t.Errorf("Bob came back to %+v", got)
	}
	seat(t, link+"&watch", netclient.Options{Name: "Cy"})
}

func TestTheLinkAndContinueLeadBackToTheSeat(t *testing.T) {
	// The server knows nothing of this proxy, so only the client can tell the link that works.
	s := startPlainSite(t)
	pageURL := "http://" + proxy.New(t, s.host).Addr + "/"
	machine := &local.Machine{Home: t.TempDir()}
	// visit takes Ann's seat in a duel that has begun, and leaves it again.
	visit := func(conn *local.TableConn, err error, onSeated func(netclient.Seated)) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		var view duel.View
		for update := range conn.Updates() {
			switch u := update.(type) {
			case netclient.Seated:
				onSeated(u)
			case netclient.Happened:
				_ = view.Apply(u.Event)
			case netclient.Asked:
				conn.Close(&view, false)
				return
			}
		}
		t.Fatal(conn.Err())
	}
	var link string
	conn, err := machine.Join(t.Context(), pageURL, "", netclient.Options{Name: "Ann"})
	visit(conn, err, func(seated netclient.Seated) {
		if link == "" {
			link = pageURL + "#table=1&key=" + keyOf(t, seated.Link)
			seat(t, link, netclient.Options{Name: "Bob"})
		}
	})
	checkSeat := func(seated netclient.Seated) {
		if seated.Wizard != 1 || seated.Link != link {
			t.Errorf("Ann came back to %+v", seated)
		}
	}
	conn, err = machine.Join(t.Context(), link, "", netclient.Options{Name: "Ann"})
	visit(conn, err, checkSeat)
	tickets := machine.Unfinished()
	if len(tickets) != 1 || tickets[0].Description != "at "+pageURL || tickets[0].TableAt(link) != 1 {
		t.Fatalf("the tickets are %+v", tickets)
	}
	conn, err = machine.Resume(t.Context(), tickets[0].ID)
	visit(conn, err, checkSeat)
}

// startProxy runs a reverse proxy that rewrites Host and logs each request whole. It serves the site that start
// returns under /games/spellcast/, and returns the URL of that page.
func startProxy(t *testing.T, stripsPath bool, start func(pageURL string) site) (string, *process.Log) {
	t.Helper()
	mux := http.NewServeMux()
	front := httptest.NewServer(mux)
	t.Cleanup(front.Close)
	pageURL := front.URL + "/games/spellcast/"
	target, _ := url.Parse(start(pageURL).url)
	log := &process.Log{}
	var handler http.Handler = &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		dump, _ := httputil.DumpRequest(r.In, false)
		_, _ = log.Write(dump)
		r.SetURL(target)
	}}
	if stripsPath {
		handler = http.StripPrefix("/games/spellcast", handler)
	}
	mux.Handle("/games/", handler)
	return pageURL, log
}

func TestBehindAReverseProxyUnderAPath(t *testing.T) {
	useBuild(t)
	for _, stripsPath := range []bool{true, false} {
		pageURL, log := startProxy(t, stripsPath, func(pageURL string) site {
			return startSite(t, server.Config{Password: "frogs"}, netaddr.WebConfig{PublicURL: pageURL})
		})
		for name, want := range map[string]string{"": testPage, testScriptName: testScript} {
			if _, _, body := request(t, http.MethodGet, pageURL+name, nil); body != want {
				t.Errorf("%q is %q", name, body)
			}
		}
		dialRaw(t, pageURL, http.Header{"Origin": {strings.TrimSuffix(pageURL, "/games/spellcast/")}}).expect("Welcome")
		link := seat(t, pageURL+"#password=frogs", netclient.Options{Name: "Ann"}).Link
		if !strings.HasPrefix(link, pageURL+"#") {
			t.Errorf("the link is %q", link)
		}
		await[netclient.Asked](t, dial(t, link, netclient.Options{Name: "Bob"}))
		requests := log.String()
		hasSecret := strings.Contains(requests, keyOf(t, link)) || strings.Contains(requests, "frogs")
		if hasSecret || !strings.Contains(requests, "Upgrade: websocket") {
			t.Errorf("the proxy saw:\n%s", requests)
		}
		if !stripsPath {
			_, header, _ := request(t, http.MethodGet, strings.TrimSuffix(pageURL, "/"), nil)
			if got := header.Get("Location"); got != "/games/spellcast/" {
				t.Errorf("the page without its slash leads to %q", got)
			}
		}
	}
}

func TestALinkToTheWrongPlaceSaysWhatIsThere(t *testing.T) {
	answering := func(start func(http.Handler) *httptest.Server, handler http.Handler) string {
		other := start(handler)
		t.Cleanup(other.Close)
		return other.URL
	}
	status := func(code int) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) })
	}
	s := startPlainSite(t)
	secure := answering(httptest.NewTLSServer, status(http.StatusOK))
	redirecting := answering(httptest.NewServer, http.RedirectHandler(s.url+"ws", http.StatusFound))
	stopped := startPlainSite(t)
	cases := map[string]string{
		secure: "its certificate is not trusted",
		strings.Replace(secure, "https", "http", 1):                  "begin with https://",
		"https://" + s.host:                                          "begin with http://",
		s.url + "elsewhere/":                                         "no Spellcast server at that address (HTTP 404)",
		answering(httptest.NewServer, status(http.StatusOK)):         "no Spellcast server at that address (HTTP 200)",
		answering(httptest.NewServer, status(http.StatusBadGateway)): "cannot reach the game (HTTP 502)",
		redirecting: `it redirects to "` + s.url + `"`,
		stopped.url: "refused",
	}
	stopped.stop()
	for pageURL, want := range cases {
		_, err := netclient.Dial(t.Context(), pageURL+"#password=frogs", netclient.Options{Name: "Ann"})
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "frogs") {
			t.Errorf("%s: got %v, want %q", pageURL, err, want)
		}
	}
}

func TestATableClosesOnceItsWebSocketsHaveReadTheResult(t *testing.T) {
	s := startSite(t, server.Config{AwayTime: time.Hour}, netaddr.WebConfig{})
	ann := dial(t, s.url, netclient.Options{Name: "Ann"})
	bob := dial(t, s.url, netclient.Options{Name: "Bob"})
	asked := await[netclient.Asked](t, ann)
	ann.Answer(asked.Question.ID, asked.Question.Usual)
	await[netclient.Asked](t, bob)
	bob.Resign()
	await[netclient.Recorded](t, ann)
	await[netclient.Recorded](t, bob)
	process.Eventually(t, "the table to close", func() bool {
		lobby, err := netclient.List(t.Context(), s.url, "")
		return err == nil && lobby.Total == 0
	})
	// The lobby also leaves out a finished table that still keeps its seats.
	if err := refusal(t, s.url, netclient.Options{Name: "Cy", Table: 1, Watch: true}); err == nil {
		t.Error("the table is still there")
	}
}

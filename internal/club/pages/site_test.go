package pages_test

import (
	"cmp"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"spellcast/internal/club"
	"spellcast/internal/club/fight"
	"spellcast/internal/club/pages"
	"spellcast/internal/club/store"
	"spellcast/internal/net/web"
	"spellcast/internal/testutil/clubtest"
)

// examplePaths returns a path for each public GET route, without its first slash, in a club from startExampleClub.
func examplePaths() []string {
	example := strings.NewReplacer("{name}", "Member%201", "{id}", "1", "{file}", "style.css")
	var paths []string
	private := []string{"ladder/mine", "ladder/bots/{id}/module", "ladder/api/bots/{id}"}
	for _, route := range pages.Routes() {
		if pattern, isGet := strings.CutPrefix(route, "GET /"); isGet && !slices.Contains(private, pattern) {
			paths = append(paths, example.Replace(pattern))
		}
	}
	return paths
}

// startExampleClub starts a club with two members and their duel. The first has a bot, whose trial is fight 1.
func startExampleClub(t *testing.T, configure ...func(*club.Config)) *clubtest.Club {
	t.Helper()
	c := clubtest.Start(t, append(configure, clubtest.WithoutWorkers)...)
	fill(t, c, 2)
	c.EnterBot(1, clubtest.FakeModule("example"), fight.Conduct{})
	return c
}

func resolve(t *testing.T, base, link string) string {
	t.Helper()
	baseURL, err := url.Parse(base)
	must(t, err)
	target, err := baseURL.Parse(link)
	must(t, err)
	return target.String()
}

func TestEveryRouteTakesOnlyItsMethodsAndHasNoScript(t *testing.T) {
	c := startExampleClub(t)
	inline := regexp.MustCompile(`<script|<style| style=| on\w+=|ZgotmplZ`)
	for _, path := range examplePaths() {
		page := get(t, c.URL+path, http.StatusOK)
		policy := page.header.Get("Content-Security-Policy")
		if !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
			t.Errorf("%s has the policy %q", path, policy)
		}
		if strings.HasPrefix(page.header.Get("Content-Type"), "text/html") && inline.MatchString(page.body) {
			t.Errorf("%s has %q", path, inline.FindString(page.body))
		}
		for method, want := range map[string]int{"HEAD": 200, "PUT": 405, "DELETE": 405} {
			if status := send(t, method, c.URL+path).status; status != want {
				t.Errorf("%s %s has status %d", method, path, status)
			}
		}
	}
	if header := send(t, http.MethodHead, c.URL).header; header.Get("Spellcast-Club") != "1" {
		t.Errorf("the game's page has the headers %v", header)
	}
}

func TestUnknownAddressesGetAStyledPage(t *testing.T) {
	c := clubtest.Start(t)
	for _, path := range []string{
		"members", "members/Nobody", "members/%FF%00", "members/" + strings.Repeat("x", 5000), "members/a/b/c",
		"duels/0", "duels/7", "duels/-1", "duels/x", "duels/99999999999999999999", "duels/7/record", "duels//7",
		"duels%2F7", "static/none.png", "static/../club.db", "leaderboard/x",
		"ladder/x", "ladder/bots/0", "ladder/bots/x", "ladder/bots/999", "ladder/fights/7", "ladder/fights/7/record",
	} {
		wantAll(t, get(t, c.URL+path, http.StatusNotFound).body, "static/style.css", "No such", ">Play</a>")
	}
}

func TestLinksAndRedirectsWorkBehindAProxy(t *testing.T) {
	for name, removed := range map[string]string{"leaving the path": "", "removing the path": "/games/club"} {
		t.Run(name, func(t *testing.T) {
			proxy := httptest.NewUnstartedServer(nil)
			defer proxy.Close()
			base := "http://" + proxy.Listener.Addr().String() + "/games/club/"
			c := startExampleClub(t, func(config *club.Config) { config.URL = base })
			target, err := url.Parse(c.URL)
			must(t, err)
			forward := &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(target) }}
			proxy.Config.Handler = http.StripPrefix(removed, forward)
			proxy.Start()
			proxyRoot, err := url.Parse(proxy.URL + "/games/other")
			must(t, err)
			clubtest.Connect(t, base)

			visited := map[string]bool{}
			for _, path := range examplePaths() {
				redirect := get(t, base+path+"/?page=1", http.StatusMovedPermanently)
				if to := resolve(t, base+path+"/", redirect.header.Get("Location")); to != base+path+"?page=1" {
					t.Errorf("%s/ leads to %s", path, to)
				}
				for _, link := range get(t, base+path, http.StatusOK).links() {
					address := resolve(t, base+path, link)
					if !strings.HasPrefix(address, base) {
						t.Fatalf("%s links to %s", path, address)
					}
					if !visited[address] && address != base+"ladder/mine" {
						visited[address] = true
						get(t, address, http.StatusOK)
					}
				}
			}
			wantAll(t, get(t, base+"members/a%2Fb", http.StatusNotFound).body, `href="../static/style.css`)
			ann := signUp(t, c, base, "Ann")
			if jar := ann.client.Jar; len(jar.Cookies(proxyRoot)) > 0 {
				t.Errorf("the proxy's other sites get the cookies %v", jar.Cookies(proxyRoot))
			}
			ann.upload(clubtest.FakeModule("new")).want(t, http.StatusOK, "Waiting for a worker")
			ann.post("ladder/sign-out", nil).want(t, http.StatusOK, "Bot ladder")
			ann.get("ladder/mine").want(t, http.StatusOK, "Sign in with your name")
			if !visited[base] || !visited[base+"members/Member%202"] {
				t.Errorf("the pages link only to %v", visited)
			}
		})
	}
}

func TestTheStyleSheetsFilesAreServedAndCached(t *testing.T) {
	c := clubtest.Start(t)
	sheet := get(t, c.URL+"static/style.css", http.StatusOK).body
	for _, variable := range regexp.MustCompile(`var\((--[\w-]+)`).FindAllStringSubmatch(sheet, -1) {
		wantAll(t, sheet, variable[1]+":")
	}
	for _, file := range regexp.MustCompile(`url\((.*?)\)`).FindAllStringSubmatch(sheet, -1) {
		url := c.URL + "static/" + file[1]
		served := get(t, url, http.StatusOK)
		if detected := http.DetectContentType([]byte(served.body)); detected != served.header.Get("Content-Type") {
			t.Errorf("%s holds %s", file[1], detected)
		}
		wantAll(t, served.header.Get("Cache-Control"), "max-age=")
		if again := send(t, http.MethodGet, url, "If-None-Match", served.header.Get("ETag")); again.status != 304 {
			t.Errorf("%s is sent again with status %d", file[1], again.status)
		}
	}
}

// Sign-up refuses such a name, but the pages do not rely on that.
func TestTextStaysText(t *testing.T) {
	const name = `<i x="'>&?#:\`
	c := startExampleClub(t, func(config *club.Config) { config.Name = "<i>Club" })
	must(t, c.Store().Write(func(q store.Queries) error {
		return cmp.Or(q.SetName(1, name, name), q.SetFigure(1, `"><i>`))
	}))
	member := "members/" + url.PathEscape(name)
	for _, path := range []string{"leaderboard", "duels", "duels/1", member, "ladder", "ladder/fights/1"} {
		page := get(t, c.URL+path, http.StatusOK)
		wantAll(t, page.text(), name, "<i>Club")
		wantNone(t, page.body, "<i>", "<i ")
	}
	location := get(t, c.URL+member+"/", http.StatusMovedPermanently).header.Get("Location")
	wantAll(t, get(t, resolve(t, c.URL+member+"/", location), http.StatusOK).text(), name)
	for file := range unzip(t, get(t, c.URL+member+"/duels.zip", http.StatusOK)) {
		wantNone(t, file, `\`, ":", "..", "<")
	}
}

func TestEachMachineHasItsOwnRateLimit(t *testing.T) {
	c := clubtest.Start(t, func(config *club.Config) { config.TrustProxy = true })
	fill(t, c, 1)
	askAs := func(machine, path string) response {
		return send(t, http.MethodGet, c.URL+path, "X-Forwarded-For", machine)
	}
	const export = "members/Member%201/duels.zip"
	var last response
	for i := 0; i < 20 && last.status != http.StatusTooManyRequests; i++ {
		last = askAs("192.0.2.1", export)
	}
	if last.status != http.StatusTooManyRequests || last.header.Get("Retry-After") != "60" {
		t.Errorf("the last export has status %d and the headers %v", last.status, last.header)
	}
	if askAs("192.0.2.2", export).status != http.StatusOK || askAs("192.0.2.1", "leaderboard").status != http.StatusOK {
		t.Error("the limit holds back another machine, or another route")
	}
	for range 200 {
		if status := askAs("192.0.2.1", "health").status; status != http.StatusOK {
			t.Fatalf("the health check has status %d", status)
		}
	}
}

func TestHealthFollowsTheDatabase(t *testing.T) {
	s, err := store.Open(t.TempDir())
	must(t, err)
	site := httptest.NewServer(pages.New(pages.Options{
		Store: s,
		Game:  web.NewHandler(web.Options{}),
		Log:   slog.New(slog.DiscardHandler),
	}))
	defer site.Close()
	url := site.URL + "/health"

	wantAll(t, get(t, url, http.StatusOK).body, `{"status":"ok"}`)
	if s.Write(func(q store.Queries) error { return q.AddMoves(7, 0, "") }) == nil {
		t.Fatal("the database took moves for a duel that it lacks")
	}
	wantAll(t, get(t, url, http.StatusServiceUnavailable).body, `"status":"failing"`, "cannot be written")
	must(t, s.Write(func(q store.Queries) error { return q.DeleteIdleGuests() }))
	get(t, url, http.StatusOK)
	must(t, s.Close())
	wantAll(t, get(t, url, http.StatusServiceUnavailable).body, "cannot be read")
}

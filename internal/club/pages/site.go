// Package pages serves a club's pages: the leaderboard, the members, the duels, the bot ladder and the health check.
// They need no JavaScript. Only the author of a bot has to sign in.
//
// Every link and redirect is relative, so the pages work under any path that a reverse proxy gives them. To add a
// page, add a line to routes, a function that gathers its data, and a file in templates.
package pages

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"spellcast/internal/club/accounts"
	"spellcast/internal/club/duels"
	"spellcast/internal/club/ladder"
	"spellcast/internal/club/ratelimit"
	"spellcast/internal/club/store"
	"spellcast/internal/net/netaddr"
	"spellcast/internal/net/web"
)

// commonHeaders are sent with every response.
var commonHeaders = map[string]string{
	"Cache-Control": "no-cache",
	"Content-Security-Policy": "default-src 'none'; style-src 'self'; img-src 'self'; font-src 'self'; " +
		"base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
	// With no-referrer, a browser would not tell the club that a form comes from the club's own page.
	"Referrer-Policy":        "same-origin",
	"X-Content-Type-Options": "nosniff",
	"X-Frame-Options":        "DENY",
}

// A rateLimit lets one machine make burst requests at once, and then one in each interval. The zero value is no limit.
type rateLimit struct {
	interval time.Duration
	burst    int
}

// Routes that have the same limit share one allowance.
var (
	listLimit   = rateLimit{interval: 250 * time.Millisecond, burst: 120}
	replayLimit = rateLimit{interval: time.Second, burst: 60}
	exportLimit = rateLimit{interval: time.Minute, burst: 5}
	moduleLimit = rateLimit{interval: 20 * time.Second, burst: 30}
)

// A route is one method at one kind of address. A GET route also serves HEAD. If serve returns an error, it has written
// nothing.
type route struct {
	method, pattern string
	limit           rateLimit
	serve           func(*Site, http.ResponseWriter, *http.Request) error
}

var routes = []route{
	{http.MethodGet, "/leaderboard", listLimit, (*Site).serveLeaderboard},
	{http.MethodGet, "/members/{name}", listLimit, (*Site).serveMember},
	{http.MethodGet, "/members/{name}/duels.zip", exportLimit, (*Site).serveExport},
	{http.MethodGet, "/duels", listLimit, (*Site).serveDuelList},
	{http.MethodGet, "/duels/{id}", replayLimit, (*Site).serveDuel},
	{http.MethodGet, "/duels/{id}/record", replayLimit, (*Site).serveRecord},
	{http.MethodGet, "/health", rateLimit{}, (*Site).serveHealth},
	{http.MethodGet, "/static/{file}", rateLimit{}, (*Site).serveStatic},

	{http.MethodGet, "/ladder", listLimit, (*Site).serveLadder},
	{http.MethodGet, "/ladder/bots/{id}", listLimit, (*Site).serveBot},
	{http.MethodGet, "/ladder/bots/{id}/module", moduleLimit, (*Site).serveModule},
	{http.MethodGet, "/ladder/fights", listLimit, (*Site).serveFightList},
	{http.MethodPost, "/ladder/fights", listLimit, (*Site).requestFight},
	{http.MethodGet, "/ladder/fights/{id}", replayLimit, (*Site).serveFight},
	{http.MethodGet, "/ladder/fights/{id}/record", replayLimit, (*Site).serveFightRecord},
	{http.MethodGet, "/ladder/sign-in", listLimit, (*Site).serveSignIn},
	{http.MethodPost, "/ladder/sign-in", listLimit, (*Site).signIn},
	{http.MethodPost, "/ladder/sign-out", listLimit, (*Site).signOut},
	{http.MethodGet, "/ladder/mine", listLimit, (*Site).serveOwnBot},
	{http.MethodPost, "/ladder/mine", moduleLimit, (*Site).uploadByForm},
	{http.MethodPost, "/ladder/mine/remote", listLimit, (*Site).enterRemote},
	{http.MethodPost, "/ladder/mine/withdraw", listLimit, (*Site).withdraw},
	{http.MethodPost, "/ladder/api/bots", moduleLimit, (*Site).uploadByAPI},
	{http.MethodGet, "/ladder/api/bots/{id}", listLimit, (*Site).serveBotByAPI},
}

// Routes returns the method and the pattern of every route, such as "GET /duels/{id}". The wildcards are {name} for a
// member's name, {id} for the number of a duel, a bot or a fight, and {file} for a file such as style.css.
func Routes() []string {
	var patterns []string
	for _, route := range routes {
		patterns = append(patterns, route.method+" "+route.pattern)
	}
	return patterns
}

// Options holds the settings of a [Site]. Only URL may be left out.
type Options struct {
	ClubName string
	// URL is the address at which players reach the browser game, in the form of [netaddr.Link.URL].
	URL      string
	Store    *store.Store
	Duels    *duels.Service
	Accounts *accounts.Accounts
	Ladder   *ladder.Service
	// HasLadder is false if the organiser has closed the ladder, whose pages are then neither served nor linked to.
	HasLadder bool
	// Game is the handler of the browser game. It judges where a request comes from, and whether its link is private.
	Game *web.Handler
	Log  *slog.Logger
}

// A Site is the handler of a club's pages.
type Site struct {
	options Options
	// base holds the path of the browser game, which ends in a slash.
	base        url.URL
	mux         http.ServeMux
	limiters    map[rateLimit]*ratelimit.Limiter[netip.Prefix]
	crossOrigin http.CrossOriginProtection
	exports     transferLimiter[netip.Prefix]
	// transfers holds the members whose modules are being uploaded or downloaded.
	transfers transferLimiter[store.MemberID]
}

// New returns a Site with those options.
func New(options Options) *Site {
	s := &Site{
		options:   options,
		base:      url.URL{Path: "/"},
		limiters:  map[rateLimit]*ratelimit.Limiter[netip.Prefix]{},
		exports:   transferLimiter[netip.Prefix]{capacity: maxExports},
		transfers: transferLimiter[store.MemberID]{capacity: maxTransfers},
	}
	if game, err := url.Parse(options.URL); err == nil && game.Path != "" {
		s.base = *game
		// A proxy may have replaced the Host header. The origin of a URL that has been parsed is well formed.
		_ = s.crossOrigin.AddTrustedOrigin(game.Scheme + "://" + game.Host)
	}
	patterns := map[string]bool{}
	for _, route := range routes {
		patterns[route.pattern] = true
		if route.limit != (rateLimit{}) {
			s.limiters[route.limit] = ratelimit.New[netip.Prefix](route.limit.interval, route.limit.burst)
		}
	}
	for pattern := range patterns {
		s.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) { s.servePattern(pattern, w, r) })
	}
	s.mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) { s.serveError(w, r, errNoPage) })
	return s
}

// Serves reports whether a request is for the Site, because its path begins as one of the routes does.
func (s *Site) Serves(r *http.Request) bool {
	if r.URL.Path+"/" == s.base.Path {
		return false
	}
	section := firstSegment(s.localURL(r.URL).Path)
	return slices.ContainsFunc(routes, func(route route) bool { return firstSegment(route.pattern) == section })
}

func firstSegment(path string) string {
	segment, _, _ := strings.Cut(strings.TrimPrefix(path, "/"), "/")
	return segment
}

// localURL returns a request's URL within the site. A proxy may have removed the site's own path, or left it.
func (s *Site) localURL(u *url.URL) *url.URL {
	rest, hasBase := strings.CutPrefix(u.Path, s.base.Path)
	if !hasBase {
		return u
	}
	escapedRest := strings.TrimPrefix(u.EscapedPath(), s.base.EscapedPath())
	return &url.URL{Path: "/" + rest, RawPath: "/" + escapedRest, RawQuery: u.RawQuery}
}

// ServeHTTP implements [http.Handler].
func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	for name, value := range commonHeaders {
		w.Header().Set(name, value)
	}
	if r.ContentLength != 0 {
		w.Header().Set("Connection", "close") // A refusal then need not wait for the rest of the body.
	}
	local := r.Clone(r.Context())
	local.URL = s.localURL(r.URL)
	askedPath := local.URL.EscapedPath()
	cleanPath := path.Clean(askedPath)
	switch askedPath {
	case cleanPath:
		s.mux.ServeHTTP(w, local)
	case cleanPath + "/":
		// http.Redirect would make the address absolute, and so lose a path that a proxy has removed.
		query := url.URL{RawQuery: r.URL.Query().Encode()}
		w.Header().Set("Location", "../"+path.Base(cleanPath)+query.String())
		w.WriteHeader(http.StatusMovedPermanently)
	default:
		s.serveError(w, local, errNoPage)
	}
}

// servePattern serves a request by the route that has a pattern and the request's method.
func (s *Site) servePattern(pattern string, w http.ResponseWriter, r *http.Request) {
	var allowed []string
	for _, route := range routes {
		if route.pattern != pattern {
			continue
		}
		methods := []string{route.method}
		if route.method == http.MethodGet {
			methods = append(methods, http.MethodHead)
		}
		if slices.Contains(methods, r.Method) {
			s.serveRoute(route, w, r)
			return
		}
		allowed = append(allowed, methods...)
	}
	w.Header().Set("Allow", strings.Join(allowed, ", "))
	s.serveError(w, r, errMethod)
}

func (s *Site) serveRoute(route route, w http.ResponseWriter, r *http.Request) {
	err := s.admit(route, r)
	if err == nil {
		err = route.serve(s, w, r)
	}
	if err == nil || errors.Is(err, context.Canceled) {
		return
	}
	refused, isRefusal := asRefusal(err)
	if !isRefusal {
		s.options.Log.Error("cannot serve a page", "route", route.pattern, "error", err)
		refused = errInternal
	}
	s.serveError(w, r, refused)
}

// admit returns a refusal if a request's headers are enough to rule it out.
func (s *Site) admit(route route, r *http.Request) error {
	isPost := route.method == http.MethodPost
	limiter := s.limiters[route.limit]
	machine := s.machineOf(r)
	switch {
	case !s.options.HasLadder && firstSegment(route.pattern) == "ladder":
		return errNoLadder
	case !isPost && r.ContentLength != 0:
		return errBody
	case s.crossOrigin.Check(r) != nil:
		return errCrossOrigin
	case isPost && !s.options.Game.IsOwnHost(r):
		return errUnknownHost
	case limiter != nil && machine.IsValid() && !limiter.Allow(machine):
		return tooManyRequests(route.limit.interval)
	default:
		return nil
	}
}

// machineOf returns the machine that a request counts against, which is the zero Prefix for this machine.
func (s *Site) machineOf(r *http.Request) netip.Prefix {
	return netaddr.MachineOf(s.options.Game.ClientAddr(r))
}

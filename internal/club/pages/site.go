// Package pages serves a club's public pages: the leaderboard, the members, the duels and the health check. They need
// no sign-in and no JavaScript.
//
// Every link and redirect is relative, so the pages work under any path that a reverse proxy gives them. To add a
// page, add a line to routes, a function that gathers its data, and a file in templates.
package pages

import (
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"spellcast/internal/club/duels"
	"spellcast/internal/club/ratelimit"
	"spellcast/internal/club/store"
	"spellcast/internal/net/netaddr"
)

// commonHeaders are sent with every response.
var commonHeaders = map[string]string{
	"Cache-Control": "no-cache",
	"Content-Security-Policy": "default-src 'none'; style-src 'self'; img-src 'self'; font-src 'self'; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
	"Referrer-Policy":        "no-referrer",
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
)

// A route is one kind of address. If serve returns an error, it has written nothing.
type route struct {
	pattern string
	limit   rateLimit
	serve   func(*Site, http.ResponseWriter, *http.Request) error
}

var routes = []route{
	{"/leaderboard", listLimit, (*Site).serveLeaderboard},
	{"/members/{name}", listLimit, (*Site).serveMember},
	{"/members/{name}/duels.zip", exportLimit, (*Site).serveExport},
	{"/duels", listLimit, (*Site).serveDuelList},
	{"/duels/{id}", replayLimit, (*Site).serveDuel},
	{"/duels/{id}/record", replayLimit, (*Site).serveRecord},
	{"/health", rateLimit{}, (*Site).serveHealth},
	{"/static/{file}", rateLimit{}, (*Site).serveStatic},
}

// Routes returns the pattern of every route, such as "/duels/{id}". The wildcards are {name} for a member's name, {id}
// for a duel's number, and {file} for a file such as style.css.
func Routes() []string {
	var patterns []string
	for _, route := range routes {
		patterns = append(patterns, route.pattern)
	}
	return patterns
}

// Options holds the settings of a [Site]. Only URL may be left out.
type Options struct {
	ClubName string
	// URL is the address at which players reach the browser game, in the form of [netaddr.Link.URL].
	URL   string
	Store *store.Store
	Duels *duels.Service
	// ClientAddr returns the address by which a request's client is limited.
	ClientAddr func(*http.Request) net.Addr
	Log        *slog.Logger
}

// A Site is the handler of a club's public pages.
type Site struct {
	options Options
	// base holds the path of the browser game, which ends in a slash.
	base     url.URL
	mux      http.ServeMux
	limiters map[rateLimit]*ratelimit.Limiter[netip.Prefix]
	exports  exportSlots
}

// New returns a Site with those options.
func New(options Options) *Site {
	s := &Site{
		options:  options,
		base:     url.URL{Path: "/"},
		limiters: map[rateLimit]*ratelimit.Limiter[netip.Prefix]{},
	}
	if game, err := url.Parse(options.URL); err == nil && game.Path != "" {
		s.base = *game
	}
	for _, route := range routes {
		if route.limit != (rateLimit{}) {
			s.limiters[route.limit] = ratelimit.New[netip.Prefix](route.limit.interval, route.limit.burst)
		}
		s.mux.HandleFunc(route.pattern, func(w http.ResponseWriter, r *http.Request) { s.serveRoute(route, w, r) })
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
	local := r.Clone(r.Context())
	local.URL = s.localURL(r.URL)
	askedPath := local.URL.EscapedPath()
	cleanPath := path.Clean(askedPath)
	switch {
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		w.Header().Set("Allow", "GET, HEAD")
		w.Header().Set("Connection", "close")
		s.serveError(w, local, errMethod)
	case r.ContentLength != 0:
		w.Header().Set("Connection", "close")
		s.serveError(w, local, errBody)
	case askedPath == cleanPath:
		s.mux.ServeHTTP(w, local)
	case askedPath == cleanPath+"/":
		// http.Redirect would make the address absolute, and so lose a path that a proxy has removed.
		query := url.URL{RawQuery: r.URL.Query().Encode()}
		w.Header().Set("Location", "../"+path.Base(cleanPath)+query.String())
		w.WriteHeader(http.StatusMovedPermanently)
	default:
		s.serveError(w, local, errNoPage)
	}
}

func (s *Site) serveRoute(route route, w http.ResponseWriter, r *http.Request) {
	limiter := s.limiters[route.limit]
	machine := netaddr.MachineOf(s.options.ClientAddr(r))
	if limiter != nil && machine.IsValid() && !limiter.Allow(machine) {
		s.serveError(w, r, tooManyRequests(route.limit.interval))
		return
	}
	err := route.serve(s, w, r)
	if err == nil || r.Context().Err() != nil {
		return
	}
	refused, isRefusal := errors.AsType[refusal](err)
	if !isRefusal {
		s.options.Log.Error("cannot serve a page", "route", route.pattern, "error", err)
		refused = errInternal
	}
	s.serveError(w, r, refused)
}

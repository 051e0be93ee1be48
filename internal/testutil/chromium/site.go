package chromium

import (
	"context"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"sync"

	"spellcast/internal/testutil/process"
	"spellcast/internal/tools/webbuild"
)

// insecureHost is a name that the browser maps to the loopback. It has no dot, like the name of a machine on a local
// network, so a Spellcast server accepts it with no --web-url.
const insecureHost = "spellcast-lan"

// buildDir holds the browser build. It is empty until the build has begun.
var buildDir string

var buildOnce = sync.OnceValue(func() error {
	ctx := context.Background()
	program, err := webbuild.Compile(ctx, webbuild.MainPackage)
	if err != nil {
		return err
	}
	site, err := webbuild.NewSite(ctx, program, webbuild.Quickest)
	if err != nil {
		return err
	}
	buildDir, err = os.MkdirTemp("", "spellcast-test-web-")
	if err != nil {
		return err
	}
	return site.Write(buildDir)
})

// Build makes the browser build, the first time that it is called, and returns its folder. A test package that calls
// it must call [Main] from its TestMain.
func Build(tb TB) string {
	tb.Helper()
	if err := buildOnce(); err != nil {
		tb.Fatalf("%v", err)
	}
	return buildDir
}

// Main runs a package's tests, given its *testing.M, and then removes the browser build and the desktop program that
// they built.
func Main(m interface{ Run() int }) {
	process.Main(m)
	_ = os.RemoveAll(buildDir)
}

// Serve serves a handler on the loopback until the test ends, and returns its URL, which ends in a slash.
func Serve(tb TB, handler http.Handler) string {
	server := httptest.NewServer(handler)
	tb.Cleanup(server.Close)
	return server.URL + "/"
}

// ServeStatic serves a folder as a plain file host does, under a path, and returns the folder's URL.
func ServeStatic(tb TB, dir string) string {
	const path = "games/spellcast/"
	return Serve(tb, http.StripPrefix("/"+path, http.FileServer(http.Dir(dir)))) + path
}

// Insecure changes the host in a URL on the loopback to a name that leads to the same server. A browser treats the
// loopback as a secure context, but treats that name as it does an address on a local network.
func Insecure(link string) string {
	parsed, err := url.Parse(link)
	if err != nil {
		panic(err)
	}
	parsed.Host = insecureHost + ":" + parsed.Port()
	return parsed.String()
}

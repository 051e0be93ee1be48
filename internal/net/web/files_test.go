package web_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"spellcast/internal/net/netaddr"
	"spellcast/internal/net/server"
	"spellcast/internal/net/web"
	"spellcast/internal/sys/webdir"
	"spellcast/netclient"
)

const (
	testPage       = "<!doctype html><title>Test</title>"
	testScriptName = "loader-0123456789abcdef.js"
	testScript     = "start();"
)

// useBuild makes the test's servers find a small browser build, and returns its folder. Every file in or near it that
// must not be served holds the word "private".
func useBuild(t *testing.T) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "web")
	err := os.MkdirAll(filepath.Join(dir, "sub"), 0o700)
	for name, text := range map[string]string{
		"index.html": testPage, testScriptName: testScript,
		".hidden": "private", "sub/private.txt": "private", "../outside.txt": "private",
	} {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv(webdir.EnvVar, dir)
	return dir
}

func TestHashedFilesAreCachedForGoodAndThePageIsRevalidated(t *testing.T) {
	dir := useBuild(t)
	s := startPlainSite(t)
	_, header, body := request(t, http.MethodGet, s.url+testScriptName, nil)
	isScript := strings.HasPrefix(header.Get("Content-Type"), "text/javascript")
	if body != testScript || !isScript || !strings.Contains(header.Get("Cache-Control"), "immutable") {
		t.Errorf("the script is %q, with %v", body, header)
	}

	_, header, body = request(t, http.MethodGet, s.url, nil)
	if body != testPage || header.Get("Cache-Control") != "no-cache" {
		t.Errorf("the page is %q, with %v", body, header)
	}
	cached := http.Header{"If-None-Match": {header.Get("ETag")}}
	if status, _, _ := request(t, http.MethodGet, s.url, cached); status != http.StatusNotModified {
		t.Errorf("the same page gives %d", status)
	}
	if err := os.WriteFile(filepath.Join(dir, "index.html"), []byte("new"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, _, body := request(t, http.MethodGet, s.url, cached); body != "new" {
		t.Errorf("the changed page is %q", body)
	}
}

func TestNothingButTheBuildIsServed(t *testing.T) {
	dir := useBuild(t)
	// Windows lets few users make a symbolic link, and the name is then simply missing.
	_ = os.Symlink(filepath.Join(dir, "..", "outside.txt"), filepath.Join(dir, "linked.txt"))
	s := startPlainSite(t)
	for _, name := range []string{
		".hidden", "sub", "sub/", "sub/private.txt", "../outside.txt", "%2e%2e%2foutside.txt", "..%5coutside.txt",
		"linked.txt", "game-0123456789abcdef.bin", "%00",
	} {
		status, header, body := request(t, http.MethodGet, s.url+name, nil)
		if status != http.StatusNotFound || strings.Contains(body, "private") || header.Get("Cache-Control") != "" {
			t.Errorf("%s: %d, %v, %q", name, status, header, body)
		}
	}
	if status, _, _ := request(t, http.MethodPost, s.url, nil); status != http.StatusMethodNotAllowed {
		t.Errorf("POST gives %d", status)
	}
}

func TestEveryResponseHasAStrictPolicy(t *testing.T) {
	useBuild(t)
	s := startPlainSite(t)
	for _, name := range []string{"", testScriptName, "missing", "ws"} {
		_, header, _ := request(t, http.MethodHead, s.url+name, nil)
		policy := header.Get("Content-Security-Policy")
		isStrict := strings.HasPrefix(policy, "default-src 'none'") &&
			strings.Contains(policy, "frame-ancestors 'none'") &&
			!strings.Contains(policy, "'unsafe-") && !strings.Contains(policy, "*")
		if !isStrict || header.Get("X-Content-Type-Options") != "nosniff" || header.Get("Spellcast-Server") != "1" {
			t.Errorf("%q has %v", name, header)
		}
	}
}

func TestWithoutABuildThePageNamesTheCommandAndLinksStillWork(t *testing.T) {
	t.Setenv(webdir.EnvVar, t.TempDir())
	s := startPlainSite(t)
	if _, _, body := request(t, http.MethodGet, s.url, nil); !strings.Contains(body, webdir.BuildCommand) {
		t.Errorf("the page is %q", body)
	}
	seat(t, s.url, netclient.Options{Name: "Ann"})
	useBuild(t)
	if _, _, body := request(t, http.MethodGet, s.url, nil); body != testPage {
		t.Errorf("after the build, the page is %q", body)
	}
}

func TestTheHandlerCanBeMountedInAnotherSite(t *testing.T) {
	useBuild(t)
	game, err := server.New(server.Config{DefaultTerms: twoSeats})
	if err != nil {
		t.Fatal(err)
	}
	defer game.Close()
	mux := http.NewServeMux()
	mux.Handle("/play/", http.StripPrefix("/play", web.NewHandler(web.Options{Accept: game.Accept})))
	club := httptest.NewServer(mux)
	defer club.Close()
	if _, _, body := request(t, http.MethodGet, club.URL+"/play/", nil); body != testPage {
		t.Errorf("the page is %q", body)
	}
	seat(t, club.URL+"/play", netclient.Options{Name: "Ann"})
}

func TestAnAddressWithNoHostIsOnTheLoopback(t *testing.T) {
	front, err := web.Listen(t.Context(), netaddr.WebConfig{Address: ":0"}, true)
	if err != nil {
		t.Fatal(err)
	}
	defer front.Close()
	if addr := front.Config().Address; !strings.HasPrefix(addr, "127.0.0.1:") || front.URL() != "http://"+addr+"/" {
		t.Errorf("it listens on %s, as %s", addr, front.URL())
	}
}

package main_test

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"spellcast/internal/sys/webdir"
	"spellcast/internal/testutil/chromium"
	"spellcast/internal/testutil/process"
	"spellcast/internal/tools/webbuild"
)

// maxDownload is the most bytes that a visit may download, whatever the player goes on to do.
const maxDownload = 8_000_000

// buildAsShipped makes a main package into a fully compressed browser build, and returns its folder and its size.
func buildAsShipped(tb testing.TB, mainPackage string) (dir string, size int) {
	tb.Helper()
	program, err := webbuild.Compile(tb.Context(), mainPackage)
	if err != nil {
		tb.Fatal(err)
	}
	site, err := webbuild.NewSite(tb.Context(), program, webbuild.Smallest)
	if err != nil {
		tb.Fatal(err)
	}
	dir = tb.TempDir()
	if err := site.Write(dir); err != nil {
		tb.Fatal(err)
	}
	return dir, site.Size()
}

// serveWeb serves a browser build with "spellcast serve --web", and returns the page's URL.
func serveWeb(tb testing.TB, dir string) string {
	tb.Helper()
	tb.Setenv(webdir.EnvVar, dir)
	cmd := process.Command(tb, "serve", "--listen", ":0", "--web", "127.0.0.1:0")
	out, err := cmd.StdoutPipe()
	if err != nil {
		tb.Fatal(err)
	}
	process.Start(tb, cmd)
	return readAfter(tb, out, "web on ")
}

// transferredBytes returns how many bytes the page has taken from the network, with the headers.
func transferredBytes(page *chromium.Page) int {
	const total = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"
	return chromium.Eval[int](page, total)
}

func TestTheDownloadIsWithinItsLimitAndIsCached(t *testing.T) {
	dir, size := buildAsShipped(t, webbuild.MainPackage)
	t.Logf("the build has %d bytes", size)
	if size > maxDownload {
		t.Errorf("that is over %d", maxDownload)
	}

	url := chromium.Insecure(serveWeb(t, dir))
	page := chromium.Open(t, url, chromium.Tiny)
	page.WaitForText("Campaign")
	if first := transferredBytes(page); first < size*9/10 || first > maxDownload {
		t.Errorf("the first visit took %d bytes", first)
	}
	page.Reload()
	page.WaitForText("Campaign")
	if second := transferredBytes(page); second > size/100 {
		t.Errorf("the second visit took %d bytes", second)
	}
}

func TestTheBrowserBuildLeavesTheWebToTheBrowser(t *testing.T) {
	list := exec.Command("go", "list", "-deps", webbuild.MainPackage)
	list.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, large := range []string{
		"net/http", "crypto/tls", "github.com/hashicorp/mdns", "github.com/tetratelabs/wazero",
	} {
		if slices.Contains(strings.Fields(string(out)), large) {
			t.Errorf("the browser build imports %s", large)
		}
	}
}

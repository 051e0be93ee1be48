package webbuild_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"net/http"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"spellcast/internal/testutil/chromium"
	"spellcast/internal/tools/webbuild"
)

var buildTinySite = sync.OnceValues(func() (webbuild.Site, error) {
	program, err := webbuild.Compile(context.Background(), "spellcast/internal/tools/webbuild/testdata/tiny")
	if err != nil {
		return nil, err
	}
	return webbuild.NewSite(context.Background(), program, webbuild.Smallest)
})

// tinySite returns the real page, with a small program in place of the game.
func tinySite(t *testing.T) webbuild.Site {
	t.Helper()
	site, err := buildTinySite()
	if err != nil {
		t.Fatal(err)
	}
	return site
}

// A sender writes the response for one file of a site.
type sender func(w http.ResponseWriter, data []byte)

func sendAsItIs(w http.ResponseWriter, data []byte) { _, _ = w.Write(data) }

// serveTiny serves the tiny site under a path, and returns its URL. The program's data goes through send.
func serveTiny(t *testing.T, send sender) string {
	t.Helper()
	site := tinySite(t)
	dir := t.TempDir()
	if err := site.Write(dir); err != nil {
		t.Fatal(err)
	}
	data := site[slices.IndexFunc(site, func(f webbuild.File) bool { return strings.HasPrefix(f.Name, "data-") })]
	const prefix = "a/b/"
	mux := http.NewServeMux()
	mux.Handle("/", http.StripPrefix("/"+prefix, http.FileServer(http.Dir(dir))))
	mux.HandleFunc(path.Join("/", prefix, data.Name), func(w http.ResponseWriter, _ *http.Request) {
		send(w, bytes.Clone(data.Data))
	})
	return chromium.Insecure(chromium.Serve(t, mux)) + prefix
}

// waitForMessage waits until the page's visible text has every one of the phrases.
func waitForMessage(page *chromium.Page, phrases ...string) {
	page.WaitUntil(strings.Join(phrases, " and "), func() bool {
		text := page.BodyText()
		return !slices.ContainsFunc(phrases, func(phrase string) bool { return !strings.Contains(text, phrase) })
	})
}

func TestThePageLoadsFromAnyStaticHost(t *testing.T) {
	page := chromium.Start(t, chromium.Tiny)
	for _, send := range []sender{
		sendAsItIs,
		func(w http.ResponseWriter, data []byte) { // This host compresses everything, and states no length.
			w.Header().Set("Content-Encoding", "gzip")
			w.Header().Set("Content-Type", "text/plain")
			compressed := gzip.NewWriter(w)
			_, _ = compressed.Write(data)
			_ = compressed.Close()
		},
	} {
		page.Navigate(serveTiny(t, send))
		page.WaitForGame()
		if text := strings.TrimSpace(page.BodyText()); text != "" {
			t.Errorf("the page still says %q", text)
		}
	}
}

func TestProgressFollowsTheBytes(t *testing.T) {
	const withheld = 1000
	released, release := context.WithCancel(t.Context())
	defer release()
	page := chromium.Open(t, serveTiny(t, func(w http.ResponseWriter, data []byte) {
		_, _ = w.Write(data[:len(data)-withheld])
		_ = http.NewResponseController(w).Flush()
		<-released.Done()
		_, _ = w.Write(data[len(data)-withheld:])
	}), chromium.Tiny)
	page.WaitUntil("the bar to lack only the bytes withheld", func() bool {
		return chromium.Eval[float64](page, "progress.max - progress.value") == withheld
	})
	waitForMessage(page, "Downloading: ", " MB")
	release()
	page.WaitForGame()
}

func TestAFailedDownloadIsExplained(t *testing.T) {
	page := chromium.Start(t, chromium.Tiny)
	page.ExpectError("status of 404")
	for cause, send := range map[string]sender{
		"status 404":  func(w http.ResponseWriter, _ []byte) { w.WriteHeader(http.StatusNotFound) },
		"ended after": func(w http.ResponseWriter, data []byte) { sendAsItIs(w, data[:100]) },
		"longer than": func(w http.ResponseWriter, data []byte) { sendAsItIs(w, append(data, 0)) },
		"damaged": func(w http.ResponseWriter, data []byte) {
			data[len(data)/2]++
			sendAsItIs(w, data)
		},
	} {
		page.Navigate(serveTiny(t, send))
		waitForMessage(page, "The game could not be downloaded", cause, "Reload")
	}
}

func TestWhatABrowserLacksIsExplained(t *testing.T) {
	url := serveTiny(t, sendAsItIs)
	browser := chromium.Start(t, chromium.Tiny)
	for lacking, script := range map[string]string{
		"WebAssembly": "delete globalThis.WebAssembly",
		"WebGL 2":     "HTMLCanvasElement.prototype.getContext = () => null",
	} {
		page := browser.NewTab()
		page.BeforeLoad(script)
		page.Navigate(url)
		waitForMessage(page, "The game needs "+lacking)
	}

	dir := t.TempDir()
	if err := tinySite(t).Write(dir); err != nil {
		t.Fatal(err)
	}
	browser.Navigate("file://" + filepath.Join(dir, "index.html"))
	waitForMessage(browser, "The game needs a web server", "spellcast serve --web")

	noScripts := emulation.SetScriptExecutionDisabledParams{Value: true}
	if _, err := chromedp.Call(browser.Context(), emulation.SetScriptExecutionDisabled, noScripts); err != nil {
		t.Fatal(err)
	}
	browser.Navigate(url)
	waitForMessage(browser, "The game needs JavaScript")
}

func TestACrashIsShownAsTextAndReloadStartsAgain(t *testing.T) {
	page := chromium.Open(t, serveTiny(t, sendAsItIs), chromium.Tiny)
	page.WaitForGame()
	chromium.Eval[chromedp.Void](page, `crash("<b>out of newts</b>")`)
	waitForMessage(page, "The game has stopped", "panic: <b>out of newts</b>")
	if _, err := chromedp.RunResponse(page.Context(), chromedp.Click("#reload")); err != nil {
		t.Fatal(err)
	}
	page.WaitForGame()
}

func TestThePageBringsItsOwnPolicy(t *testing.T) {
	page := chromium.Open(t, serveTiny(t, sendAsItIs), chromium.Tiny)
	page.ExpectError("Content Security Policy")
	ran := chromium.Eval[bool](page, `
		document.body.append(Object.assign(document.createElement("script"), { text: "globalThis.ran = true" }));
		globalThis.ran === true`)
	if ran {
		t.Error("an inline script ran")
	}
	page.WaitUntil("the violation to be logged", func() bool {
		return strings.Contains(page.Console(), "Content Security Policy")
	})
}

// Package chromium runs the browser build in a real, headless Chromium, for tests and for the tools that picture it.
// The browser can reach only the loopback.
package chromium

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// Timeout is how long to wait for something before treating it as a hang. It allows for a busy machine on which the
// browser draws with no graphics card.
const Timeout = 3 * time.Minute

// pollInterval is the pause between two checks of a condition.
const pollInterval = 50 * time.Millisecond

// TB is the part of testing.TB that this package uses, so that a program which is not a test can supply it.
type TB interface {
	Helper()
	Cleanup(func())
	Failed() bool
	Logf(format string, args ...any)
	Fatalf(format string, args ...any)
}

// A Device is the size of a browser's window in CSS pixels, and whether it has a touch screen in place of a mouse.
type Device struct {
	Width, Height int64
	Touch         bool
}

// The devices that the game is laid out for.
var (
	Desktop = Device{Width: 1280, Height: 800}
	Phone   = Device{Width: 390, Height: 844, Touch: true}
	Tiny    = Device{Width: 360, Height: 640, Touch: true}
)

// A Page is a tab of a browser. Its methods fail the test if the browser reports an error. The test also fails, as it
// ends, if the page has logged an error, thrown an exception or broken its Content-Security-Policy.
type Page struct {
	tb     TB
	ctx    context.Context
	device Device

	mu      sync.Mutex
	console []chromedp.ConsoleMessage
	// expectedErrors match the errors in the console that do not fail the test.
	expectedErrors []*regexp.Regexp
}

// Open starts a browser with a new profile, and opens a URL in it.
func Open(tb TB, url string, device Device) *Page {
	tb.Helper()
	p := Start(tb, device)
	p.Navigate(url)
	return p
}

// shortVisitOptions save processor time in a test. Its visit is too short to repay the optimising compiler, and the
// processor composes the page sooner by itself than by imitating a graphics card. Benchmarks and tools do without them,
// so that they measure and picture what a player gets.
var shortVisitOptions = []chromedp.ExecAllocatorOption{
	chromedp.Flag("js-flags", "--liftoff-only"),
	chromedp.Flag("disable-gpu-compositing", true),
	chromedp.Flag("disable-gpu-rasterization", true),
}

// Start starts a browser with a new profile, and returns its blank page. The browser ends when the test does.
func Start(tb TB, device Device) *Page {
	tb.Helper()
	program, err := exec.LookPath("chromium")
	if err != nil {
		tb.Fatalf("%v; scripts/desktop-packages installs it", err)
	}
	// Chromium leaves a socket in its temporary folder. The path of the test's own folder is too long for a socket.
	temporary, err := os.MkdirTemp("", "spellcast-chromium-")
	if err != nil {
		tb.Fatalf("%v", err)
	}
	tb.Cleanup(func() { _ = os.RemoveAll(temporary) })
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(program),
		chromedp.Env("TMPDIR=" + temporary),
		chromedp.Flag("use-angle", "swiftshader"),
		chromedp.Flag("enable-unsafe-swiftshader", true),
		// Even when headless, Chromium would spend seconds of processor time on pages for its own address bar.
		chromedp.Flag("disable-features", "Translate,PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup"),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules",
			"MAP "+insecureHost+" 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"),
	})
	if _, isTest := tb.(*testing.T); isTest {
		options = append(options, shortVisitOptions...)
	}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	tb.Cleanup(stop)
	return newPage(allocator, tb, device)
}

// NewTab opens another blank page in the same browser, which shares this page's storage.
func (p *Page) NewTab() *Page {
	p.tb.Helper()
	return newPage(p.ctx, p.tb, p.device)
}

func newPage(parent context.Context, tb TB, device Device) *Page {
	tb.Helper()
	ctx, closeTab := chromedp.NewContext(parent)
	tb.Cleanup(closeTab)
	if err := chromedp.Do(ctx); err != nil {
		tb.Fatalf("Chromium did not start: %v", err)
	}
	p := &Page{tb: tb, ctx: ctx}
	messages := chromedp.Console(ctx)
	go func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			p.mu.Lock()
			p.console = append(p.console, message)
			p.mu.Unlock()
		}
	}()
	tb.Cleanup(p.checkConsole)
	p.BeforeLoad(frameGate)
	p.Emulate(device)
	return p
}

// Emulate gives the page the size and the kind of input of a device.
func (p *Page) Emulate(device Device) {
	p.tb.Helper()
	p.device = device
	var options []chromedp.EmulateViewportOption
	if device.Touch {
		options = append(options, chromedp.EmulateMobile, chromedp.EmulateTouch)
	}
	p.Do(chromedp.EmulateViewport(device.Width, device.Height, options...))
}

// ExpectError keeps the errors in the console that match a regular expression from failing the test.
func (p *Page) ExpectError(pattern string) {
	p.expectedErrors = append(p.expectedErrors, regexp.MustCompile(pattern))
}

// Console returns everything that the page has logged, one message to a line.
func (p *Page) Console() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	var text strings.Builder
	for _, message := range p.console {
		fmt.Fprintln(&text, message)
	}
	return text.String()
}

// checkConsole fails the test if the console has an error that was not expected. Chromium logs each violation of a
// Content-Security-Policy as an error.
func (p *Page) checkConsole() {
	p.mu.Lock()
	hasError := slices.ContainsFunc(p.console, func(message chromedp.ConsoleMessage) bool {
		matches := func(pattern *regexp.Regexp) bool { return pattern.MatchString(message.Text) }
		isError := message.Type == chromedp.ConsoleError || message.IsException()
		return isError && !slices.ContainsFunc(p.expectedErrors, matches)
	})
	p.mu.Unlock()
	if hasError {
		p.tb.Fatalf("the browser's console has errors:\n%s", p.Console())
	}
	if p.tb.Failed() {
		p.tb.Logf("the browser's console says:\n%s", p.Console())
	}
}

// Context returns the page's context, with which a test can call any command of the DevTools protocol.
func (p *Page) Context() context.Context { return p.ctx }

// Do performs chromedp's actions on the page.
func (p *Page) Do(actions ...chromedp.Action[chromedp.Void]) {
	p.tb.Helper()
	run(p, chromedp.Steps(actions...))
}

func run[T any](p *Page, action chromedp.Action[T]) T {
	p.tb.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, Timeout)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		p.tb.Fatalf("Chromium: %v", err)
	}
	return result
}

// Eval returns the value of a JavaScript expression. If that is a promise, it returns what the promise resolves to.
func Eval[T any](p *Page, expression string) T {
	p.tb.Helper()
	return run(p, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// BeforeLoad has a script run in each document that the page loads from now on, before the document's own scripts.
func (p *Page) BeforeLoad(script string) {
	p.tb.Helper()
	params := page.AddScriptToEvaluateOnNewDocumentParams{Source: script}
	if _, err := chromedp.Call(p.ctx, page.AddScriptToEvaluateOnNewDocument, params); err != nil {
		p.tb.Fatalf("Chromium: %v", err)
	}
}

// Navigate opens a URL, and returns once its document has loaded. The game starts later.
func (p *Page) Navigate(url string) {
	p.tb.Helper()
	p.Do(chromedp.Navigate(url))
}

// Reload reloads the page, and returns once its document has loaded. The game starts later.
func (p *Page) Reload() {
	p.tb.Helper()
	p.Do(chromedp.Reload())
}

// Screenshot saves a picture of the page as a PNG file.
func (p *Page) Screenshot(path string) {
	p.tb.Helper()
	if err := os.WriteFile(path, run(p, chromedp.CaptureScreenshot()), 0o644); err != nil {
		p.tb.Fatalf("%v", err)
	}
}

// WaitUntil polls a condition until it holds. If that takes longer than [Timeout], it fails the test and says what
// the page shows.
func (p *Page) WaitUntil(what string, holds func() bool) {
	p.tb.Helper()
	deadline := time.Now().Add(Timeout)
	for !holds() {
		if time.Now().After(deadline) {
			p.tb.Fatalf("timed out waiting for %s\nThe page says: %q\nThe game says: %q",
				what, p.BodyText(), p.AllText())
		}
		time.Sleep(pollInterval)
	}
}

// BodyText returns the visible text of the document, which does not include the game's canvas.
func (p *Page) BodyText() string {
	p.tb.Helper()
	return Eval[string](p, "document.body.innerText")
}

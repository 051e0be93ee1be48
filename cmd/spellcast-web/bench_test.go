package main_test

import (
	"slices"
	"testing"

	"github.com/chromedp/chromedp"

	"spellcast/internal/testutil/chromium"
	"spellcast/internal/tools/webbuild"
)

// firstFrameWatcher is a script that sets firstFrameTime once the page has drawn on its canvas, to the milliseconds
// since the page was asked for. It reads a pixel back, so as to wait for the graphics process.
const firstFrameWatcher = `(() => {
	const prototype = WebGL2RenderingContext.prototype;
	const draw = prototype.drawElements;
	prototype.drawElements = function (...args) {
		draw.apply(this, args);
		if (this.getParameter(this.FRAMEBUFFER_BINDING) === null) {
			this.readPixels(0, 0, 1, 1, this.RGBA, this.UNSIGNED_BYTE, new Uint8Array(4));
			window.firstFrameTime = performance.now();
			prototype.drawElements = draw;
		}
	};
})()`

// timeFirstFrame opens a URL in a new tab, and returns the milliseconds until its first frame. It then leaves the
// page, so that it takes no more of the processor.
func timeFirstFrame(browser *chromium.Page, url string) float64 {
	page := browser.NewTab()
	page.BeforeLoad(firstFrameWatcher)
	page.Navigate(url)
	var milliseconds float64
	page.WaitUntil("the first frame", func() bool {
		milliseconds = chromium.Eval[float64](page, "window.firstFrameTime ?? 0")
		return milliseconds > 0
	})
	page.Do(chromedp.Navigate("about:blank"))
	return milliseconds
}

// BenchmarkFirstFrame compares the game with an empty Ebitengine program that is packed, served and loaded in the same
// way. Each round has a new browser, which visits the page twice. docs/performance.md has the figures.
func BenchmarkFirstFrame(b *testing.B) {
	for _, program := range []struct{ name, mainPackage string }{
		{name: "game", mainPackage: webbuild.MainPackage},
		{name: "empty", mainPackage: "spellcast/ui/testdata/empty"},
	} {
		dir, size := buildAsShipped(b, program.mainPackage)
		url := chromium.Insecure(serveWeb(b, dir))
		b.Run(program.name, func(b *testing.B) {
			var first, second []float64
			for b.Loop() {
				browser := chromium.Start(b, chromium.Desktop)
				first = append(first, timeFirstFrame(browser, url))
				second = append(second, timeFirstFrame(browser, url))
				if err := chromedp.Cancel(browser.Context()); err != nil {
					b.Fatal(err)
				}
			}
			slices.Sort(first)
			slices.Sort(second)
			b.ReportMetric(first[len(first)/2], "first-visit-ms")
			b.ReportMetric(second[len(second)/2], "second-visit-ms")
			b.ReportMetric(float64(size), "bytes")
		})
	}
}

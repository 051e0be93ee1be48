package main_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/chromedp"

	"spellcast/internal/testutil/chromium"
)

// staticSite serves the browser build as a plain file host does, from an origin that is not a secure context.
func staticSite(tb testing.TB) string {
	tb.Helper()
	return chromium.Insecure(chromium.ServeStatic(tb, chromium.Build(tb)))
}

func TestALockKeepsTwoTabsFromLosingEachOthersUpdates(t *testing.T) {
	const countUnderLock = `var counted = (async () => {
		for (let i = 0; i < 25; i++) {
			while (!await spellcastStorage.tryLock("/count.lock"));
			await writeFile("count", String(Number(await readFile("count").catch(() => 0)) + 1));
			await spellcastStorage.unlock("/count.lock");
		}
	})(); 0`
	site := staticSite(t)
	first := chromium.Start(t, smallWindow)
	tabs := []*chromium.Page{first, first.NewTab()}
	for _, tab := range tabs {
		openStorage(t, tab, site)
	}
	for _, tab := range tabs {
		runScript(tab, countUnderLock)
	}
	for _, tab := range tabs {
		runScript(tab, "counted")
	}
	if count := readStoredFile(first, "count"); count != "50" {
		t.Errorf("50 updates have counted to %s", count)
	}
}

func TestALockOutlastsAFrozenTabButNotOneThatCrashes(t *testing.T) {
	const tryLock = `spellcastStorage.tryLock("/seat.lock")`
	site := staticSite(t)
	other := chromium.Start(t, smallWindow)
	owner := other.NewTab()
	openStorage(t, owner, site)
	if !chromium.Eval[bool](owner, tryLock) {
		t.Fatal("a free lock cannot be taken")
	}
	setLifecycle(t, owner, page.SetWebLifecycleStateStateFrozen)
	openStorage(t, other, site)
	if chromium.Eval[bool](other, tryLock) {
		t.Fatal("the lock of a frozen tab has been taken")
	}

	go func() { _, _ = chromedp.Call(owner.Context(), page.Crash, cdp.Empty{}) }() // It never replies.
	other.WaitUntil("the dead tab's lock", func() bool { return chromium.Eval[bool](other, tryLock) })
}

func TestTheGameSaysThatStorageIsDeniedAndPlaysOn(t *testing.T) {
	p := chromium.Start(t, smallWindow)
	p.BeforeLoad(`for (const name of ["indexedDB", "sessionStorage"]) {
		Object.defineProperty(window, name, { get() { throw new DOMException("denied", "SecurityError"); } });
	}`)
	p.Navigate(staticSite(t))
	p.WaitForText("does not let the page store anything")
	for _, label := range []string{"Go on", "Quick duel", "Begin"} {
		p.TapText(label)
	}
	typeTurn(p, "sw")
	p.WaitForText("Turn 2")
}

func TestTheGameSaysThatStorageIsFullAndSavesLater(t *testing.T) {
	site := staticSite(t)
	parsed, _ := url.Parse(site)
	quota := storage.OverrideQuotaForOriginParams{Origin: "http://" + parsed.Host, QuotaSize: new(1.0)}
	p := chromium.Start(t, smallWindow)
	openStorage(t, p, site)
	runScript(p, "spellcastStorage.isPersistent()")
	callBrowser(t, p, storage.OverrideQuotaForOrigin, quota)
	p.Navigate(site)
	p.TapText("Not now")
	p.WaitForText("cannot be saved")

	quota.QuotaSize = nil
	callBrowser(t, p, storage.OverrideQuotaForOrigin, quota)
	p.WaitUntil("the settings", func() bool {
		return strings.Contains(readStoredFile(p, "settings.toml"), "welcome = false")
	})
}

// setLifecycle freezes a tab, as a phone does to a page that is out of sight, or lets it run again.
func setLifecycle(tb testing.TB, p *chromium.Page, state page.SetWebLifecycleStateState) {
	tb.Helper()
	callBrowser(tb, p, page.SetWebLifecycleState, page.SetWebLifecycleStateParams{State: state})
}

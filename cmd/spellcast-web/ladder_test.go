//go:build !race

package main_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"spellcast/internal/bot/sandbox"
	"spellcast/internal/club/fight"
	"spellcast/internal/testutil/chromium"
	"spellcast/internal/testutil/clubtest"
	"spellcast/internal/testutil/wasmtest"
)

// waitForPage waits until a page that has a text has loaded, with its typefaces, so that nothing on it moves.
func waitForPage(page *chromium.Page, text string) {
	const script = `document.readyState == "complete" && document.fonts.status == "loaded" &&
		document.body.innerText.includes(%q)`
	page.WaitUntil(fmt.Sprintf("a page that says %q", text), func() bool {
		// The script fails while one page is replacing another.
		isShown, err := chromedp.Run(page.Context(), chromedp.Evaluate[bool](fmt.Sprintf(script, text)))
		return isShown && err == nil
	})
}

// pressOnPage clicks the link or the button that has a label, and waits for a page that has a text.
func pressOnPage(page *chromium.Page, label, expected string) {
	centre := chromium.Eval[chromium.Point](page, fmt.Sprintf(`(() => {
		const button = [...document.querySelectorAll("a, button")].find((b) => b.innerText == %q);
		button.scrollIntoView({block: "center"});
		const box = button.getBoundingClientRect();
		return {X: box.x + box.width / 2, Y: box.y + box.height / 2};
	})()`, label))
	page.Do(chromedp.MouseClickXY(centre.X, centre.Y))
	waitForPage(page, expected)
}

func uploadOnPage(t *testing.T, page *chromium.Page, module []byte, expected string) {
	page.Do(chromedp.SetUploadFiles(`input[type=file]`, []string{wasmtest.File(t, module)}))
	pressOnPage(page, "Upload", expected)
}

func checkPageFits(t *testing.T, page *chromium.Page) {
	t.Helper()
	if width := chromium.Eval[int64](page, "document.documentElement.scrollWidth"); width > chromium.Tiny.Width {
		t.Errorf("this page is %d pixels wide:\n%s", width, page.BodyText())
	}
}

func TestAMemberSignsInUploadsABotAndPressesFight(t *testing.T) {
	c := clubtest.Start(t)
	c.SignUp("Ann")
	page := chromium.Open(t, c.URL+"ladder", chromium.Tiny)
	page.ExpectError("status of 413")
	waitForPage(page, "Bot ladder")
	pressOnPage(page, "Enter a bot", "Sign in with your name")
	page.Do(chromedp.SendKeys(`input[name=name]`, "Ann"), chromedp.SendKeys(`input[name=password]`, clubtest.Password))
	pressOnPage(page, "Sign in", "Signed in as Ann")
	checkPageFits(t, page)

	uploadOnPage(t, page, make([]byte, 2*sandbox.MaxModuleSize), "The file is over 16 MiB")
	uploadOnPage(t, page, wasmtest.Trapper(), "Trial not passed")
	text := page.BodyText()
	if !strings.Contains(text, "the module trapped") || !strings.Contains(text, wasmtest.LastWords) {
		t.Errorf("the failed trial says:\n%s", text)
	}
	checkPageFits(t, page)
	pressOnPage(page, "Your bot", "Enter a new version")
	uploadOnPage(t, page, wasmtest.Player(), "Trial passed")
	pressOnPage(page, "Your bot", "On the ladder")

	pressOnPage(page, "Sign out", "Anybody may pick two")
	checkPageFits(t, page)
	greedy, err := c.Store().BuiltInBot("greedy")
	if err != nil {
		t.Fatal(err)
	}
	page.Do(chromedp.SetValue(`select[name=second]`, fmt.Sprint(greedy.ID)))
	pressOnPage(page, "Fight", "Chronicle")
	text = page.BodyText()
	if !strings.Contains(text, "Greedy") || !strings.Contains(text, "Ann") || strings.Contains(text, "Your bot") {
		t.Errorf("the fight's page says:\n%s", text)
	}
}

// To a plain http address on another machine, a browser says where a form comes from only by its Origin.
func TestAVisitorOnAnUnencryptedLinkPressesFightAndThePageRefreshesItself(t *testing.T) {
	c := clubtest.Start(t, clubtest.WithoutWorkers)
	page := chromium.Open(t, chromium.Insecure(c.URL)+"ladder", chromium.Desktop)
	waitForPage(page, "Bot ladder")
	pressOnPage(page, "Fight", "No worker is connected")
	c.FinishFight(1, fight.Conduct{})
	waitForPage(page, "Chronicle")
}

package main_test

import (
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"

	"spellcast/internal/testutil/chromium"
)

// hasKeyboard reports whether an input element has the focus, which is when a phone shows its keyboard.
func hasKeyboard(p *chromium.Page) bool {
	return chromium.Eval[bool](p, `document.activeElement.tagName === "INPUT"`)
}

func TestAPhoneScrollsAndTypesInTheSpellbook(t *testing.T) {
	url := chromium.ServeStatic(t, chromium.Build(t))
	p := startWithSettings(t, url, quietSettings())
	p.Emulate(chromium.Tiny)
	p.Navigate(url)
	p.TapText("Spellbook")
	search := p.FindControl("search", 0)
	p.WaitForFrame()
	if hasKeyboard(p) {
		t.Error("the keyboard covers a screen that has just opened")
	}

	listed := p.AllText()
	p.Drag(chromium.Point{X: 180, Y: 520}, chromium.Point{X: 180, Y: 280})
	if p.AllText() == listed || p.Control("search", 0) == nil {
		t.Errorf("a drag did not scroll the list, which shows %q", p.AllText())
	}

	p.Tap(search)
	if !hasKeyboard(p) {
		t.Fatal("a tap on the search field did not bring up the keyboard")
	}
	// A phone's keyboard presses no keys. It composes a word, and may then replace it with a correction.
	misspelt := input.ImeSetCompositionParams{Text: "fingre", SelectionStart: 6, SelectionEnd: 6}
	callBrowser(t, p, input.ImeSetComposition, misspelt)
	p.WaitForText("fingre")
	callBrowser(t, p, input.InsertText, input.InsertTextParams{Text: "finger of"})
	p.WaitForText("Finger of Death")
	if p.Shows("fingre") {
		t.Errorf("the corrected word is still there: %q", p.AllText())
	}

	p.Tap(chromium.Point{X: 2, Y: 2})
	p.WaitUntil("the keyboard to go", func() bool { return !hasKeyboard(p) })
	p.Emulate(chromium.Device{Width: 640, Height: 360, Touch: true})
	p.WaitForText("Hold your phone upright")
}

func TestAKeyboardTypesInAFieldAndLeavesTheBrowserItsShortcuts(t *testing.T) {
	url := chromium.ServeStatic(t, chromium.Build(t))
	p := startWithSettings(t, url, quietSettings())
	p.Navigate(url)
	p.WaitForText("Spellbook")
	p.Type("bgiantt" + kb.Backspace + " x" + kb.ArrowLeft + kb.Delete + kb.Backspace)
	p.WaitUntil("the search to read giant", func() bool {
		return chromium.Eval[string](p, `document.querySelector("input").value`) == "giant" && p.Shows("Summon Giant")
	})
	p.Type(kb.Escape + kb.Escape)
	p.WaitUntil("the title screen", func() bool { return p.Control("search", 0) == nil && !hasKeyboard(p) })

	const pressReload = `document.activeElement.dispatchEvent(
		new KeyboardEvent("keydown", {key: "F5", code: "F5", bubbles: true, cancelable: true}))`
	if isAllowed := chromium.Eval[bool](p, pressReload); !isAllowed {
		t.Error("the game keeps F5 from the browser")
	}
}

package main_test

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"spellcast/internal/settings"
	"spellcast/internal/testutil/chromium"
)

//go:embed storage.js
var storageScript string

// fileHelpers gives a page that has run storage.js some functions for whole files in the game's home directory.
const fileHelpers = `
	var callFS = (name, ...args) => new Promise((resolve, reject) => {
		fs[name](...args, (error, result) => error ? reject(error) : resolve(result));
	});
	var readFile = async (name) => {
		const file = await callFS("open", "/browser-storage/" + name, 0, 0);
		const data = new Uint8Array((await callFS("fstat", file)).size);
		await callFS("read", file, data, 0, data.length, null);
		return new TextDecoder().decode(data);
	};
	var writeFile = async (name, text) => {
		const { O_WRONLY, O_CREAT, O_TRUNC } = fs.constants;
		const file = await callFS("open", "/browser-storage/" + name, O_WRONLY | O_CREAT | O_TRUNC, 0);
		const data = new TextEncoder().encode(text);
		await callFS("write", file, data, 0, data.length, null);
	};
`

// smallWindow is the smallest window that has the desktop's layout, which is the quickest to draw.
var smallWindow = chromium.Device{Width: 900, Height: 480}

// openStorage opens a document of the game's origin that has the game's storage, but does not run the game.
func openStorage(tb testing.TB, p *chromium.Page, gameURL string) {
	tb.Helper()
	styleSheets, _ := filepath.Glob(filepath.Join(chromium.Build(tb), "*.css"))
	if len(styleSheets) == 0 {
		tb.Fatal("the build has no style sheet to open")
	}
	p.ExpectError("status of 404") // The browser asks for an icon.
	p.Navigate(gameURL + filepath.Base(styleSheets[0]))
	runScript(p, storageScript+fileHelpers)
}

// runScript runs statements in a page, and waits for the last if that is a promise.
func runScript(p *chromium.Page, script string) { chromium.Eval[[]byte](p, script) }

// quietSettings returns the settings of a player who has been welcomed, and whose window has little to draw or play.
func quietSettings() settings.Settings {
	prefs := settings.Defaults()
	prefs.Welcome = false
	prefs.Animation = settings.Off
	prefs.ReducedMotion = true
	prefs.Mute = true
	return prefs
}

// startWithSettings starts a browser whose storage for the game's origin holds settings as the desktop writes them.
func startWithSettings(tb testing.TB, gameURL string, prefs settings.Settings) *chromium.Page {
	tb.Helper()
	text, err := settings.Marshal(prefs)
	if err != nil {
		tb.Fatal(err)
	}
	quoted, _ := json.Marshal(string(text))
	p := chromium.Start(tb, smallWindow)
	openStorage(tb, p, gameURL)
	runScript(p, fmt.Sprintf(`writeFile("settings.toml", %s)`, quoted))
	return p
}

// readStoredFile returns a file in the game's home directory, or "" if there is none.
func readStoredFile(p *chromium.Page, name string) string {
	return chromium.Eval[string](p, fmt.Sprintf(`%s; readFile(%q).catch(() => "")`, fileHelpers, name))
}

// callBrowser calls a command of the DevTools protocol on a page.
func callBrowser[P, R any](tb testing.TB, p *chromium.Page, command cdp.Command[P, R], params P) {
	tb.Helper()
	if _, err := chromedp.Call(p.Context(), command, params); err != nil {
		tb.Fatalf("%s: %v", command.Method, err)
	}
}

// typeTurn waits until the player is asked for gestures, types them and ends the turn.
func typeTurn(p *chromium.Page, letters string) {
	p.WaitForText("Choose your gestures")
	p.Type(letters + kb.Enter)
}

// Command browse opens the browser build in a headless Chromium, and performs the steps on its command line. It is for
// looking at the page where there is no display, or at a phone's size.
package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/chromedp/chromedp/kb"
	"github.com/spf13/pflag"

	"spellcast/internal/sys/webdir"
	"spellcast/internal/testutil/chromium"
)

const usage = `usage: go run ./internal/tools/browse [--size SIZE] [--url URL] STEP...

Waits for the game to start, and then performs each step:

  tap:TEXT          tap or click the line that is exactly TEXT
  control:NAME,N    tap or click the control with that widget.ID; N may be -1 for any number
  at:X,Y            tap or click a point
  drag:X,Y,X,Y      drag from one point to another
  type:TEXT         type text
  key:NAME          press Enter, Escape, Tab or Backspace
  wait:TEXT         wait until the game shows TEXT
  texts             print every line of text, with its place
  eval:SCRIPT       print the value of a JavaScript expression
  reload            reload the page
  shot:FILE         save a screenshot

`

var devices = map[string]chromium.Device{"desktop": chromium.Desktop, "phone": chromium.Phone, "tiny": chromium.Tiny}

var keys = map[string]string{"Enter": kb.Enter, "Escape": kb.Escape, "Tab": kb.Tab, "Backspace": kb.Backspace}

func main() {
	size := pflag.String("size", "desktop", "desktop, or phone or tiny, which have touch screens")
	url := pflag.String("url", "", "the page to open (default the build that "+webdir.BuildCommand+" made)")
	pflag.Usage = func() { fmt.Print(usage, pflag.CommandLine.FlagUsages()) }
	pflag.Parse()

	tb := &toolTB{}
	defer tb.cleanUp()
	device, ok := devices[*size]
	if !ok {
		tb.Fatalf("%q is not a size: name desktop, phone or tiny", *size)
	}
	if *url == "" {
		dir, found := webdir.Find()
		if !found {
			tb.Fatalf("there is no browser build, so run: %s --quick", webdir.BuildCommand)
		}
		*url = chromium.Insecure(chromium.ServeStatic(tb, dir))
	}
	page := chromium.Open(tb, *url, device)
	page.WaitForGame()
	for _, step := range pflag.Args() {
		if err := perform(page, step); err != nil {
			tb.Fatalf("%s: %v", step, err)
		}
	}
	fmt.Fprint(os.Stderr, page.Console())
}

// A toolTB is a [chromium.TB] whose failure cleans up and ends the program.
type toolTB struct {
	cleanups []func()
	failed   bool
}

func (tb *toolTB) Helper()                         {}
func (tb *toolTB) Failed() bool                    { return tb.failed }
func (tb *toolTB) Cleanup(cleanup func())          { tb.cleanups = append(tb.cleanups, cleanup) }
func (tb *toolTB) Logf(format string, args ...any) { fmt.Fprintf(os.Stderr, format+"\n", args...) }

func (tb *toolTB) Fatalf(format string, args ...any) {
	tb.Logf("browse: "+format, args...)
	tb.failed = true
	tb.cleanUp()
	os.Exit(1)
}

// cleanUp runs the cleanups that have not yet begun, the latest first. A cleanup may itself call Fatalf.
func (tb *toolTB) cleanUp() {
	for len(tb.cleanups) > 0 {
		last := len(tb.cleanups) - 1
		cleanup := tb.cleanups[last]
		tb.cleanups = tb.cleanups[:last]
		cleanup()
	}
}

// perform performs one step of the command line.
func perform(page *chromium.Page, step string) error {
	verb, argument, _ := strings.Cut(step, ":")
	var from, to chromium.Point
	switch verb {
	case "tap":
		page.TapText(argument)
	case "control":
		name, number, _ := strings.Cut(argument, ",")
		var n int
		if _, err := fmt.Sscan(number, &n); err != nil {
			return err
		}
		page.Tap(page.FindControl(name, n))
	case "at":
		if _, err := fmt.Sscanf(argument, "%g,%g", &to.X, &to.Y); err != nil {
			return err
		}
		page.Tap(to)
	case "drag":
		if _, err := fmt.Sscanf(argument, "%g,%g,%g,%g", &from.X, &from.Y, &to.X, &to.Y); err != nil {
			return err
		}
		page.Drag(from, to)
	case "type":
		page.Type(argument)
	case "key":
		if keys[argument] == "" {
			return fmt.Errorf("there is no key %q", argument)
		}
		page.Type(keys[argument])
	case "wait":
		page.WaitForText(argument)
	case "texts":
		for _, text := range page.Texts() {
			centre := text.Rect.Centre()
			fmt.Printf("%.0f,%.0f %q\n", centre.X, centre.Y, text.Text)
		}
	case "eval":
		fmt.Printf("%s\n", chromium.Eval[[]byte](page, argument))
	case "reload":
		page.Reload()
		page.WaitForGame()
	case "shot":
		page.Screenshot(argument)
	default:
		return fmt.Errorf("there is no step %q; --help lists them", verb)
	}
	return nil
}

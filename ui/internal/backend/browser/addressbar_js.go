package browser

import (
	"context"
	"errors"
	"strings"
	"syscall/js"
	"time"

	"spellcast/internal/net/netaddr"
	"spellcast/internal/sys/jsutil"
)

const (
	// serverHeader is the header with which a Spellcast server sends the page.
	serverHeader = "Spellcast-Server"
	// clubHeader is the header that a club adds to it.
	clubHeader = "Spellcast-Club"
	// serverTimeout is how long the page's host has to say what it is.
	serverTimeout = 5 * time.Second
	// navigationTimeout is how long the browser has to leave the page.
	navigationTimeout = 20 * time.Second
)

var location = js.Global().Get("location")

// An addressBar reads and changes the page's URL. It needs no mutex, because there is one thread.
type addressBar struct {
	// newLink is the link that TakeLink has yet to return, or "".
	newLink string
}

func newAddressBar() *addressBar {
	bar := &addressBar{}
	readLink := func(js.Value) {
		if location.Get("hash").String() != "" {
			bar.newLink = location.Get("href").String()
		}
	}
	readLink(js.Undefined())
	jsutil.Listen(js.Global(), "hashchange", readLink)
	return bar
}

// TakeLink implements [backend.Browser].
func (bar *addressBar) TakeLink() string {
	link := bar.newLink
	bar.newLink = ""
	return link
}

// pageURL returns the page's URL without its fragment.
func pageURL() string {
	page, _, _ := strings.Cut(location.Get("href").String(), "#")
	return page
}

// clearLink takes the fragment, and so the table's secret, out of the address bar.
func (*addressBar) clearLink() { js.Global().Get("history").Call("replaceState", nil, "", pageURL()) }

// Server implements [backend.Browser].
func (*addressBar) Server() string { return pageURLIfSentWith(serverHeader) }

// pageURLIfSentWith returns the page's URL if its host sends it with a header, and otherwise "". A page cannot see the
// headers that it came with, so it asks for them again.
func pageURLIfSentWith(header string) string {
	response, err := jsutil.Await(js.Global().Call("fetch", pageURL(), map[string]any{
		"method": "HEAD",
		"cache":  "no-store",
		"signal": js.Global().Get("AbortSignal").Call("timeout", serverTimeout.Milliseconds()),
	}))
	if err != nil || !response.Get("headers").Call("has", header).Bool() {
		return ""
	}
	return netaddr.WithoutSecrets(pageURL())
}

// stayOrNavigate returns nil if the page may connect to an address. A server accepts only its own page, so for a link
// of another origin it has the browser go there, and returns only if the browser has not.
func (*addressBar) stayOrNavigate(ctx context.Context, addr string) error {
	if !netaddr.IsLink(addr) {
		return errors.New("a browser needs a link that begins with http:// or https://, so ask the host for the link")
	}
	link, err := netaddr.ParseLink(addr)
	if err != nil {
		return err
	}
	if strings.HasPrefix(link.URL, location.Get("origin").String()+"/") {
		return nil
	}
	location.Call("assign", link.String())
	select {
	case <-ctx.Done():
		js.Global().Call("stop")
		return ctx.Err()
	case <-time.After(navigationTimeout):
		return errors.New("that link leads to another page, and the browser has not opened it")
	}
}

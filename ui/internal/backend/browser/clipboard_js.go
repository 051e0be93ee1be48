package browser

import (
	"errors"
	"syscall/js"

	"spellcast/internal/sys/jsutil"
)

// A pageClipboard implements [backend.Clipboard] with the document's copy event, because a page on plain http has no
// navigator.clipboard.
type pageClipboard struct {
	// toCopy is the text for the copy event that WriteClipboard is causing, and is otherwise empty.
	toCopy string
}

func newPageClipboard() *pageClipboard {
	c := &pageClipboard{}
	jsutil.Listen(document, "copy", c.onCopy)
	return c
}

func (c *pageClipboard) onCopy(event js.Value) {
	if c.toCopy != "" {
		event.Get("clipboardData").Call("setData", "text/plain", c.toCopy)
		event.Call("preventDefault")
	}
}

// ReadClipboard always fails. The browser itself pastes into the input element that lies over a text field.
func (*pageClipboard) ReadClipboard() (string, error) {
	return "", errors.New("a page may not read the clipboard, so paste with the browser's own command")
}

// WriteClipboard works only shortly after a click, a tap or a key press.
func (c *pageClipboard) WriteClipboard(text string) error {
	c.toCopy = text
	isCopied := document.Call("execCommand", "copy").Truthy()
	c.toCopy = ""
	if !isCopied {
		return errors.New("the browser does not let this page copy text")
	}
	return nil
}

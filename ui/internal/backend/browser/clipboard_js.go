package browser

import (
	"errors"
	"syscall/js"
	"time"

	"spellcast/internal/sys/jsutil"
)

// pasteTimeout is how far apart the key that pastes and the browser's paste event may be noticed.
const pasteTimeout = 2 * time.Second

// A pageClipboard implements [backend.Clipboard] with the document's copy and paste events. A page on plain http has no
// navigator.clipboard.
type pageClipboard struct {
	// pasted holds the text of the latest paste event, until it is read.
	pasted chan pastedText
	// toCopy is the text for the copy event that WriteClipboard is causing, and is otherwise empty.
	toCopy string
}

type pastedText struct {
	text string
	at   time.Time
}

func newPageClipboard() *pageClipboard {
	c := &pageClipboard{pasted: make(chan pastedText, 1)}
	jsutil.Listen(document, "paste", c.onPaste)
	jsutil.Listen(document, "copy", c.onCopy)
	jsutil.Listen(document, "keydown", allowPasteKey)
	return c
}

// allowPasteKey keeps Ebitengine from cancelling Ctrl+V and its like, after which there would be no paste event.
func allowPasteKey(event js.Value) {
	hasCommand := event.Get("ctrlKey").Truthy() || event.Get("metaKey").Truthy()
	key := event.Get("key").String()
	isPaste := hasCommand && (key == "v" || event.Get("code").String() == "KeyV")
	if isPaste || key == "Insert" && event.Get("shiftKey").Truthy() {
		event.Set("preventDefault", js.Global().Get("Function").Get("prototype")) // That function does nothing.
	}
}

func (c *pageClipboard) onPaste(event js.Value) {
	select {
	case <-c.pasted:
	default:
	}
	c.pasted <- pastedText{text: event.Get("clipboardData").Call("getData", "text/plain").String(), at: time.Now()}
}

func (c *pageClipboard) onCopy(event js.Value) {
	if c.toCopy != "" {
		event.Get("clipboardData").Call("setData", "text/plain", c.toCopy)
		event.Call("preventDefault")
	}
}

// ReadClipboard returns the text that the player has just pasted. A page may not read the clipboard at any other time.
func (c *pageClipboard) ReadClipboard() (string, error) {
	timeout := time.After(pasteTimeout)
	for {
		select {
		case pasted := <-c.pasted:
			if time.Since(pasted.at) < pasteTimeout {
				return pasted.text, nil
			}
		case <-timeout:
			return "", errors.New("the clipboard holds no text, or the browser does not let this page read it")
		}
	}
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

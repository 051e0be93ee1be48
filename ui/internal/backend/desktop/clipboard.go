//go:build !js

package desktop

import (
	"errors"

	"github.com/atotto/clipboard"

	"spellcast/internal/local"
	"spellcast/ui/internal/backend"
)

// New returns the backend of a machine, with the system's clipboard.
func New(machine *local.Machine) backend.Backend { return NewWithClipboard(machine, systemClipboard{}) }

// systemClipboard implements [backend.Clipboard].
type systemClipboard struct{}

func (systemClipboard) ReadClipboard() (string, error) {
	text, err := readClipboard()
	if err != nil {
		return "", clipboardError()
	}
	return text, nil
}

func (systemClipboard) WriteClipboard(text string) error {
	if err := writeClipboard(text); err != nil {
		return clipboardError()
	}
	return nil
}

// clipboardError replaces the library's errors, such as "exit status 1", which would mean nothing to a player.
func clipboardError() error {
	if clipboard.Unsupported {
		return errors.New("copying and pasting need one of the programs xclip, xsel or wl-clipboard, " +
			"and none is installed")
	}
	return errors.New("the clipboard holds no text, or cannot be reached")
}

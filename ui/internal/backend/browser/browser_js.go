package browser

import (
	"syscall/js"

	"spellcast/internal/local"
	"spellcast/ui/internal/backend"
	"spellcast/ui/internal/backend/desktop"
)

// home is the game's home directory. Its name tells the player where a file is, if a message gives the file's path.
const home = "/browser-storage"

var document = js.Global().Get("document")

// New returns the backend of this page.
func New(seeds *local.Seeds) backend.Backend {
	return desktop.NewWithClipboard(&local.Machine{Home: home, Seeds: seeds}, newPageClipboard())
}

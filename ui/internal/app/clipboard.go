package app

import "spellcast/ui/internal/backend"

// clipboard uses the system's clipboard in the background, and tells the player if that fails.
type clipboard struct {
	system backend.Clipboard
	tasks  *tasks
	nav    *navigator
}

// read passes the clipboard's text to use in a later frame, unless the clipboard cannot be read.
func (c *clipboard) read(use func(text string)) {
	c.tasks.start(func() callback {
		text, err := c.system.ReadClipboard()
		if err != nil {
			return c.failure(err)
		}
		return func() { use(text) }
	})
}

// write puts text on the clipboard, and calls done in a later frame if that succeeded.
func (c *clipboard) write(text string, done callback) {
	c.tasks.start(func() callback {
		if err := c.system.WriteClipboard(text); err != nil {
			return c.failure(err)
		}
		return done
	})
}

func (c *clipboard) failure(err error) callback {
	return func() { c.nav.notifyError("The clipboard", err) }
}

package app

import (
	"github.com/atotto/clipboard"

	"spellcast/ui/internal/input"
)

// errands are what the app does on other goroutines, so that the window never waits.
type errands struct {
	// done brings what is to be done about each one that has finished.
	done chan func()
	// vital counts those that must finish before the process does.
	vital int
	// looked is closed when the latest look at the tickets is done. They are taken in order.
	looked chan struct{}
}

// send starts an errand. What that returns is called in a later Step.
func (a *App) send(errand func() (then func())) { go func() { a.post(errand()) }() }

// post lets an errand have something called in a later Step, and waits for that.
func (a *App) post(then func()) {
	select {
	case a.errands.done <- then:
	case <-a.alive.Done():
	}
}

// sendVital is send, for an errand that Close must wait for.
func (a *App) sendVital(errand func() (then func())) {
	a.errands.vital++
	a.send(func() func() {
		then := errand()
		return func() {
			a.errands.vital--
			then()
		}
	})
}

func (a *App) finishErrands() {
	for {
		select {
		case then := <-a.errands.done:
			a.stale = true
			then()
		default:
			return
		}
	}
}

// paste gives the clipboard's text to the entry that has the keyboard, and never to the duel.
func (a *App) paste() {
	if !a.Stage.Editing() {
		return
	}
	a.send(func() func() {
		text, err := clipboard.ReadAll()
		return func() {
			if err != nil {
				a.clipboardFails()
			} else if a.build(); a.Stage.Editing() {
				a.Stage.Handle(input.Event{Kind: input.Pasted, Text: text})
				a.stale = true
			}
		}
	})
}

func (a *App) copy(text string, done func()) {
	a.send(func() func() {
		if err := clipboard.WriteAll(text); err != nil {
			return a.clipboardFails
		}
		return done
	})
}

func (a *App) clipboardFails() {
	text := "The clipboard holds no text, or cannot be reached."
	if clipboard.Unsupported {
		text = "Copying and pasting need one of the programs xclip, xsel or wl-clipboard, and none is installed."
	}
	a.notify("The clipboard", text)
}

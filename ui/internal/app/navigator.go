package app

import (
	"slices"

	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/screens"
	"spellcast/ui/internal/widget"
)

// A navigator keeps the stack of dialogs and the toast that lie over the current page, and builds the scene.
type navigator struct {
	gui *widget.GUI
	// page, unless it is nil, takes the title screen's place.
	page widget.Screen
	// dialogs has the top dialog last. Only that one is drawn.
	dialogs []widget.Screen
	// startNotice is a dialog that was opened before the first frame, or nil. Only the player closes it.
	startNotice widget.Screen
	toast       screens.Toast
	// stale is true if something other than the time has changed since the scene was built.
	stale bool
}

// A toastPlacer is a page with a heading that no toast may cover, not even while a dialog is open.
type toastPlacer interface {
	// PlaceToast returns the area at whose top the toast is drawn.
	PlaceToast(gui *widget.GUI, hasDialog bool) scene.Rect
}

func newNavigator(gui *widget.GUI) *navigator { return &navigator{gui: gui, stale: true} }

// build makes the scene from a page and what lies over it. If toastArea is not nil, it gives the part of the page
// that the toast may cover.
func (n *navigator) build(page widget.Screen, toastArea func(*widget.GUI) scene.Rect) {
	if n.stale {
		n.gui.Invalidate()
	}
	area := n.gui.Bounds
	if len(n.dialogs) > 0 {
		n.gui.Build(page, n.dialogs[len(n.dialogs)-1])
	} else {
		n.gui.Build(page)
		if toastArea != nil {
			area = toastArea(n.gui)
		}
	}
	if placer, ok := page.(toastPlacer); ok {
		area = placer.PlaceToast(n.gui, len(n.dialogs) > 0)
	}
	n.toast.Build(n.gui, area)
	n.stale = false
}

// showPage shows a page in place of the title screen, until a duel begins. A nil page brings the title screen back.
func (n *navigator) showPage(page widget.Screen) {
	n.page = page
	n.stale = true
}

// open puts a dialog on top of the others.
func (n *navigator) open(dialog widget.Screen) {
	n.dialogs = append(n.dialogs, dialog)
	n.stale = true
}

// openBeneath puts a dialog under all the others, moving it there if it is open already.
func (n *navigator) openBeneath(dialog widget.Screen) {
	n.close(dialog)
	n.dialogs = slices.Insert(n.dialogs, 0, dialog)
}

func (n *navigator) isOpen(dialog widget.Screen) bool { return slices.Contains(n.dialogs, dialog) }

func (n *navigator) hasDialog() bool { return len(n.dialogs) > 0 }

func (n *navigator) closeTop() { n.dialogs = n.dialogs[:len(n.dialogs)-1] }

// close closes a dialog wherever it is in the stack. It does nothing if the dialog is not open.
func (n *navigator) close(dialog widget.Screen) {
	n.closeMatching(func(other widget.Screen) bool { return other == dialog })
}

// closeAll closes every dialog except the notice from the start.
func (n *navigator) closeAll() {
	n.closeMatching(func(dialog widget.Screen) bool { return dialog != n.startNotice })
}

func (n *navigator) closeMatching(match func(widget.Screen) bool) {
	n.dialogs = slices.DeleteFunc(n.dialogs, match)
	n.stale = true
}

// notify opens a dialog that the player can only acknowledge.
func (n *navigator) notify(title, text string) {
	n.open(&screens.Notice{Title: title, Text: text, Main: widget.Button{Label: "Go on", Click: n.closeTop}})
}

func (n *navigator) notifyError(title string, err error) { n.notify(title, screens.ErrorText(err)) }

// notifyAtStart is like notify, but the dialog stays open even if the command line starts a duel.
func (n *navigator) notifyAtStart(title, text string) {
	n.notify(title, text)
	n.startNotice = n.dialogs[len(n.dialogs)-1]
}

// showToast shows a message for a few seconds, without taking the player's input. It ignores an empty message.
func (n *navigator) showToast(text string) {
	n.stale = true
	if text != "" {
		n.toast.Show(text, n.gui.Now)
	}
}

func (n *navigator) toastError(err error) { n.showToast(screens.ErrorText(err)) }

// removeToast withdraws a message early, and leaves any others on show.
func (n *navigator) removeToast(text string) { n.toast.Remove(text) }

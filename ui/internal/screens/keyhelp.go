package screens

import (
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// KeyHelp is the dialog that lists the keyboard shortcuts of a duel or a replay.
type KeyHelp struct {
	// IsReplay selects the shortcuts of a replay.
	IsReplay bool
	Done     func()
}

// A shortcut is one row of the list.
type shortcut struct{ keys, action string }

var replayShortcuts = []shortcut{
	{keys: "Space", action: "Play or pause"},
	{keys: "← →", action: "Step back, or on"},
	{keys: "Home End", action: "Go to the start, or the end"},
	{keys: "E", action: "See it through the next pair of eyes"},
	{keys: "Tab", action: "Go to the next control; Shift goes back"},
	{keys: "Esc", action: "Cancel, close, or go to the menu"},
	{keys: "PgUp PgDn", action: "Scroll the Chronicle"},
	{keys: "B  L", action: "Spellbook; the Chronicle's drawer"},
	{keys: input.FullscreenKeys, action: "Fill the screen"},
	{keys: "?", action: "Show this list"},
}

var duelShortcuts = []shortcut{
	{keys: "F P S W D C K -", action: "Set the left hand, then the right"},
	{keys: "Backspace", action: "Take a gesture back, or an ended turn"},
	{keys: "Enter", action: "End the turn, or confirm"},
	{keys: "Tab", action: "Go to the next control; Shift goes back"},
	{keys: "Space", action: "Use that control, or skip the animation"},
	{keys: "Esc", action: "Cancel, close, or go to the menu"},
	{keys: "← →", action: "Scroll the lanes, or walk along a hand"},
	{keys: "PgUp PgDn", action: "Scroll the Chronicle"},
	{keys: "B  L  T", action: "Spellbook; the Chronicle's drawer; talk"},
	{keys: "H", action: "Ask for a hint; 1 to 4 then take one"},
	{keys: "V", action: "Hide your plan, or look at it"},
	{keys: input.FullscreenKeys, action: "Fill the screen"},
	{keys: "?", action: "Show this list"},
}

// Build implements [widget.Screen].
func (d *KeyHelp) Build(gui *widget.GUI) {
	const rowHeight = 25
	shortcuts := duelShortcuts
	if d.IsReplay {
		shortcuts = replayShortcuts
	}
	body := widget.DrawDialog(gui, "Keys", 540, 139+rowHeight*float64(len(shortcuts)))
	drawFooter(gui, &body, widget.Button{Label: "Done", Primary: true, Click: d.Done})
	for _, s := range shortcuts {
		s.draw(gui, body.CutTop(rowHeight))
	}
}

// Key implements [widget.Screen]. The question mark, which opens the dialog, also closes it.
func (d *KeyHelp) Key(_ *widget.GUI, event input.Event) bool {
	if event.Key == '?' {
		d.Done()
		return true
	}
	return handleDialogKey(event, d.Done, d.Done)
}

func (s shortcut) draw(gui *widget.GUI, r scene.Rect) {
	font := scene.Bold.At(13)
	keycap := r.CutLeft(150).Inset(0, 2)
	keycap.W = gui.Width(s.keys, font) + 18
	widget.DrawWell(gui, keycap, gui.Colours.Field)
	gui.Text(keycap, s.keys, font, gui.Colours.Accent, widget.Centre)
	gui.Text(r, s.action, scene.Regular.At(15), gui.Colours.Text, widget.Left)
}

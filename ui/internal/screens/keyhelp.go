package screens

import (
	"slices"

	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// KeyHelp is the dialog that lists the keyboard shortcuts of a duel or a replay, or on a touch screen what a finger
// can do there.
type KeyHelp struct {
	// IsReplay selects the shortcuts of a replay.
	IsReplay bool
	// IsAtClub adds the shortcut that only a club's duel has.
	IsAtClub bool
	Done     func()

	sheet widget.Sheet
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

var replayTouches = []shortcut{
	{keys: "Drag the slider", action: "Go to any turn"},
	{keys: "Press and hold", action: "Explain a gesture, a spell or a monster"},
	{keys: "Drag sideways", action: "Scroll the lanes back through the turns"},
	{keys: "Drag up or down", action: "Scroll the Chronicle, or any list"},
}

var duelTouches = []shortcut{
	{keys: "Tap a slot", action: "List the gestures, and what each leads to"},
	{keys: "Drag from a slot", action: "Lift your finger on a gesture to choose it"},
	{keys: "Press and hold", action: "Explain a gesture, a spell or a monster"},
	{keys: "Tap the stage", action: "Skip the animation"},
	{keys: "Drag sideways", action: "Scroll the lanes back through the turns"},
	{keys: "Drag up or down", action: "Scroll the Chronicle, or any list"},
}

// contents returns the title and the rows that suit the player's device.
func (d *KeyHelp) contents(gui *widget.GUI) (title string, shortcuts []shortcut) {
	switch {
	case gui.IsTouch() && d.IsReplay:
		return "Touch", replayTouches
	case gui.IsTouch() && gui.IsPortrait():
		return "Touch", append([]shortcut{{keys: "Tap a tile", action: "Set that hand's gesture"}}, duelTouches...)
	case gui.IsTouch():
		return "Touch", duelTouches
	case d.IsReplay:
		return "Keys", replayShortcuts
	case d.IsAtClub:
		next := shortcut{keys: "N", action: "From a slow duel, go to the next that waits"}
		return "Keys", slices.Insert(slices.Clone(duelShortcuts), 3, next)
	default:
		return "Keys", duelShortcuts
	}
}

// Build implements [widget.Screen].
func (d *KeyHelp) Build(gui *widget.GUI) {
	const rowHeight, portraitRowHeight = 25, 48
	title, shortcuts := d.contents(gui)
	done := widget.Button{Label: "Done", Primary: true, Click: d.Done}
	if gui.IsPortrait() {
		drawRows := func(body *scene.Rect) {
			for _, s := range shortcuts {
				s.draw(gui, body.CutTop(portraitRowHeight))
			}
		}
		d.sheet.Build(gui, widget.SheetContent{Title: title, Body: drawRows, Buttons: []widget.Button{done}})
		return
	}
	body := widget.DrawDialog(gui, title, 540, 139+rowHeight*float64(len(shortcuts)))
	DrawFooter(gui, &body, done)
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
	return HandleDialogKey(event, d.Done, d.Done)
}

func (s shortcut) draw(gui *widget.GUI, r scene.Rect) {
	font := scene.Bold.At(13)
	keysWidth := 150.0
	if gui.IsPortrait() {
		keysWidth = 138
	}
	keycap := r.CutLeft(keysWidth).Inset(0, max(2, (r.H-30)/2))
	keycap.W = gui.Width(s.keys, font) + 18
	widget.DrawWell(gui, keycap, gui.Colours.Field)
	gui.Text(keycap, s.keys, font, gui.Colours.Accent, widget.Centre)
	drawCaption(gui, r, s.action, 15, 15, gui.Colours.Text)
}

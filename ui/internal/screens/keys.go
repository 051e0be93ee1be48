package screens

import (
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// KeyHelp lists what the keyboard does in a duel, or in a replay.
type KeyHelp struct {
	Replay bool
	Done   func()
}

var replayKeys = [][2]string{
	{"Space", "Play or pause"},
	{"← →", "Step back, or on"},
	{"Home End", "Go to the start, or the end"},
	{"E", "See it through the next pair of eyes"},
	{"Tab", "Go to the next control; Shift goes back"},
	{"Esc", "Cancel, close, or go to the menu"},
	{"PgUp PgDn", "Scroll the log"},
	{"B  L", "Spellbook; log, in a small window"},
	{"F11", "Fill the screen"},
	{"?", "Show this list"},
}

var duelKeys = [][2]string{
	{"F P S W D C K -", "Set the left hand, then the right"},
	{"Backspace", "Take a gesture back, or an ended turn"},
	{"Enter", "End the turn, or confirm"},
	{"Tab", "Go to the next control; Shift goes back"},
	{"Space", "Use that control, or skip the animation"},
	{"Esc", "Cancel, close, or go to the menu"},
	{"← →", "Scroll the lanes, or walk along a hand"},
	{"PgUp PgDn", "Scroll the log"},
	{"B  L  T", "Spellbook; log, in a small window; talk"},
	{"H", "Ask for a hint; 1 to 4 then take one"},
	{"V", "Hide your plan, or look at it"},
	{"F11", "Fill the screen"},
	{"?", "Show this list"},
}

// Build implements [widget.Screen].
func (d *KeyHelp) Build(s *widget.GUI) {
	keys := duelKeys
	if d.Replay {
		keys = replayKeys
	}
	r := widget.DrawDialog(s, "Keys", 540, 139+25*float64(len(keys)))
	footer(s, &r, widget.Button{Label: "Done", Primary: true, Click: d.Done})
	for _, key := range keys {
		row, font := r.CutTop(25), scene.Bold.At(13)
		keycap := row.CutLeft(150).Inset(0, 2)
		keycap.W = s.Width(key[0], font) + 18
		s.Fill(keycap, 6, s.Colours.Panel)
		s.Text(keycap, key[0], font, s.Colours.Accent, widget.Centre)
		s.Text(row, key[1], scene.Regular.At(15), s.Colours.Text, widget.Left)
	}
}

// Key implements [widget.Screen].
func (d *KeyHelp) Key(_ *widget.GUI, e input.Event) bool {
	if e.Key == '?' {
		e.Kind = input.Escape
	}
	return enterOrEscape(e, d.Done, d.Done)
}

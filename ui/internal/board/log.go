package board

import (
	"sort"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

const (
	logSize    = 14
	logLine    = 21
	logHeading = 42
)

// A log is the duel in sentences.
type log struct {
	entries []entry
	// starts has how many there were as each set of gestures began.
	starts []int
	// turn heads the next sentence, if it is the first of its turn.
	turn *duel.TurnBegan

	// The first wrapped entries are broken into lines of that width.
	wrapped, fonts int
	width          float64
	// offset is how far down the text the top of the panel is, and height the panel's.
	offset, height float64
	// reading says that the player has scrolled back, so that new text must not move the old.
	reading bool
}

// An entry is a heading or a sentence.
type entry struct {
	heading  string
	sentence narrate.Phrase
	lines    []widget.RichText
	// bottom is how far down the text it ends.
	bottom float64
}

// add takes an event, with the view as it was just before.
func (l *log) add(event duel.Event, view *duel.View) {
	if began, ok := event.(duel.TurnBegan); ok {
		l.turn, l.starts = &began, append(l.starts, len(l.entries))
	}
	sentence := narrate.Narrator{View: view}.Describe(event)
	if _, ended := event.(duel.TurnEnded); ended && sentence == nil && l.turn != nil {
		sentence = narrate.Text("No spell is cast.")
	}
	if sentence == nil {
		return
	}
	if l.turn != nil {
		l.entries, l.turn = append(l.entries, entry{heading: narrate.TurnName(*l.turn)}), nil
	}
	l.entries = append(l.entries, entry{sentence: sentence})
}

// rewind goes back to the start of the view's current set of gestures.
func (l *log) rewind(view *duel.View) {
	l.starts = l.starts[:len(view.Turns)]
	l.entries = l.entries[:l.starts[len(l.starts)-1]]
	l.turn, l.wrapped, l.reading = new(view.Now()), min(l.wrapped, len(l.entries)), false
}

// note adds a sentence that is no part of the duel.
func (l *log) note(sentence narrate.Phrase) { l.entries = append(l.entries, entry{sentence: sentence}) }

func (l *log) length() float64 {
	if l.wrapped == 0 {
		return 0
	}
	return l.entries[l.wrapped-1].bottom
}

func (l *log) scroll(by float64) {
	end := max(0, l.length()-l.height)
	l.offset = max(0, min(l.offset+by, end))
	l.reading = l.offset < end
}

// at returns the index of the entry that lies that far down the text.
func (l *log) at(offset float64) int {
	return sort.Search(l.wrapped, func(i int) bool { return l.entries[i].bottom > offset })
}

func (l *log) wrap(s *widget.GUI, width float64) {
	// A change of width, or a font that has just arrived, moves every line. The entry at the top stays there.
	top := -1
	if width != l.width || s.FontVersion != l.fonts {
		top, l.wrapped, l.width, l.fonts = l.at(l.offset), 0, width, s.FontVersion
	}
	for ; l.wrapped < len(l.entries); l.wrapped++ {
		e := &l.entries[l.wrapped]
		if l.wrapped == top {
			l.offset = l.length()
		}
		if e.bottom = l.length() + logHeading; e.heading == "" {
			e.lines = gameui.WrapPhrase(s, e.sentence, logSize, width)
			e.bottom = max(l.length(), 8) + float64(len(e.lines))*logLine + 2
		}
	}
}

func (l *log) build(s *widget.GUI, panel scene.Rect, guided bool) {
	text := panel.Inset(16, 0)
	text.Y, text.H = text.Y+4, text.H-16
	l.wrap(s, text.W)
	if l.height = text.H; l.reading {
		l.scroll(0)
	} else {
		l.scroll(l.length())
	}
	s.AddZone(widget.Zone{
		ID: widget.ID{Name: "log"}, Rect: panel, BlocksPointer: true, TabOrder: tabLog,
		Wheel: func(turn float64) { l.scroll(-turn * 3 * logLine) },
		Key:   l.key,
	})

	if len(l.entries) == 0 && guided {
		s.Text(text, "What happens is told here.", scene.Regular.At(logSize), s.Colours.Quiet, widget.Centre)
	} else if len(l.entries) == 0 {
		l.buildWelcome(s, text)
	}
	// A line is drawn whole or not at all.
	whole := func(line scene.Rect) bool { return line.Y >= text.Y-4 && line.Bottom() <= text.Bottom()+4 }
	for _, e := range l.entries[l.at(l.offset):min(l.wrapped, l.at(l.offset+l.height)+1)] {
		r := scene.Rect{X: text.X, Y: text.Y + e.bottom - l.offset - float64(max(1, len(e.lines)))*logLine - 2, W: text.W}
		if line := (scene.Rect{X: r.X, Y: r.Y - 4, W: r.W, H: logLine}); e.heading != "" && whole(line) {
			line.CutLeft(s.Text(line, e.heading, scene.Caps.At(15), s.Colours.Accent, widget.Left) + 10)
			s.Fill(line.Centre().Around(line.W, 1), 0, s.Colours.Edge)
		}
		for _, phrase := range e.lines {
			if line := r.CutTop(logLine); whole(line) {
				widget.DrawRichText(s, line, phrase, logSize, scene.Mix(s.Colours.Text, s.Colours.Quiet, 0.3), widget.Left)
			}
		}
	}
	widget.DrawScrollbar(s, scene.Rect{X: panel.Right() - 8, Y: panel.Y + 10, W: 4, H: panel.H - 20}, l.offset, l.height, l.length())
	if l.reading {
		latest := scene.Point{X: panel.Centre().X, Y: panel.Bottom() - 24}.Around(130, 28)
		widget.DrawButton(s, latest, widget.Button{Label: "To the latest", Chosen: true, Click: func() { l.reading = false }, TabOrder: tabLog})
	}
}

func (l *log) buildWelcome(s *widget.GUI, r scene.Rect) {
	s.Text(r.CutTop(44), "How to duel", scene.Caps.At(15), s.Colours.Accent, widget.Left)
	for _, text := range []string{
		"Each turn, make one gesture with each hand. Press on a + in your lane and pick one, or type two letters. Then end the turn.",
		"A run of gestures by one hand is a spell. Snap and then Digit is a Missile. One Palm is a Shield, but two at once is surrender.",
		"Beside each hand is what it can finish. Point at any gesture to see where it leads.",
	} {
		widget.DrawParagraph(s, &r, text, logSize, s.Colours.Quiet, widget.Left)
		r.CutTop(10)
	}
}

func (l *log) key(e input.Event) bool {
	by, ok := map[input.Kind]float64{input.Up: -logLine, input.Down: logLine, input.Home: -l.length(), input.End: l.length()}[e.Kind]
	l.scroll(by)
	return ok
}

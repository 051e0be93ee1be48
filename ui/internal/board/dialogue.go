package board

import (
	"slices"
	"time"
	"unicode/utf8"

	"spellcast/duel"
	"spellcast/internal/solo/speech"
)

// dialogue is the part of the model that holds what the bots say.
type dialogue struct {
	director *speech.Director
	// view holds the events that the director has taken.
	view duel.View
	// past holds the events of a catching up. They wait for its end, since the table names its bots only then.
	past []duel.Event
	// greetingVariant chooses the greeting, and changes for each rematch.
	greetingVariant int
	hasGreeted      bool

	// line is the latest line, and lineSet the index of the set of gestures that it is about, or -1 for a greeting.
	line    speech.Line
	lineSet int
	// lineShown is when the line came into sight. It is zero until then.
	lineShown time.Time
}

// hearEvent passes an event from the table on to the dialogue.
func (m *model) hearEvent(event duel.Event, now time.Time) {
	d := &m.dialogue
	if _, isStart := event.(duel.Started); isStart {
		variant := d.greetingVariant + 1
		if d.director == nil {
			variant = int(uint16(now.UnixMilli()))
		}
		botOf := func(wizard duel.ID) string { return m.presence.sitter(wizard).Bot }
		*d = dialogue{director: speech.NewDirector(botOf), greetingVariant: variant}
	}
	switch {
	case d.director == nil:
	case m.link.catchingUp:
		d.past = append(d.past, event)
		d.line = speech.Line{}
	default:
		if line := d.take(event); line.Text != "" {
			d.say(line, len(d.view.Turns)-1)
		}
	}
}

// take gives the director an event, and returns the line that it prompts, if any.
func (d *dialogue) take(event duel.Event) speech.Line {
	line := d.director.Add(event, &d.view)
	_ = d.view.Apply(event) // It cannot fail: the sender has already applied the event to a view like this one.
	return line
}

// takePast gives the director the events of a catching up. Their lines count as used, but are not shown.
func (d *dialogue) takePast() {
	for _, event := range d.past {
		d.take(event)
	}
	d.past = nil
}

func (d *dialogue) say(line speech.Line, set int) {
	d.line = line
	d.lineSet = set
	d.lineShown = time.Time{}
}

// allowsSpeech reports whether bots may speak now. They never do in a lesson, a puzzle or a replay.
func (m *model) allowsSpeech() bool {
	return m.prefs.Speech && m.options.Overlay == nil && m.dialogue.director != nil && !m.link.catchingUp
}

// currentLine returns the line that is in sight at that time, and when it will go. A line comes once its set of
// gestures has played out.
func (m *model) currentLine(now time.Time) (line speech.Line, expires time.Time) {
	d, shown := &m.dialogue, m.shownView()
	if !m.allowsSpeech() {
		d.line = speech.Line{}
		return speech.Line{}, time.Time{}
	}
	if !d.hasGreeted && len(m.view.Turns) == 1 && len(m.presence.table.Seats) > 0 {
		d.hasGreeted = true
		d.say(d.director.Greet(&m.view, d.greetingVariant), -1)
	}
	if d.line.Text == "" || len(shown.Turns) <= d.lineSet+1 {
		return speech.Line{}, time.Time{}
	}
	if d.lineShown.IsZero() {
		d.lineShown = now
	}
	expires = d.lineShown.Add(readingTime(d.line.Text))
	if !now.Before(expires) || d.isOutdated(shown) || m.isWizardMuted(d.line.Speaker) {
		d.line = speech.Line{}
	}
	return d.line, expires
}

// isOutdated reports whether the duel has been seen to move on from the latest line. A line outlasts the extra turns of
// Haste and Time Stop, which may begin at once.
func (d *dialogue) isOutdated(shown *duel.View) bool {
	speaker := shown.Being(d.line.Speaker)
	isInLaterTurn := func(move duel.Move) bool {
		return move.Set > d.lineSet && shown.Turns[move.Set].Phase == duel.NormalTurn
	}
	return shown.Over || speaker.State != duel.Alive || slices.ContainsFunc(speaker.Moves, isInLaterTurn)
}

// readingTime returns how long a line stays in sight, which is long enough for a child to read it.
func readingTime(text string) time.Duration {
	const toNotice, perCharacter = 2500 * time.Millisecond, 75 * time.Millisecond
	return toNotice + time.Duration(utf8.RuneCountInString(text))*perCharacter
}

// partingLine returns what a wizard says of the result, or "" if he says nothing. It is the same in every frame.
func (m *model) partingLine(wizard duel.ID) string {
	if !m.allowsSpeech() || m.isWizardMuted(wizard) {
		return ""
	}
	return m.dialogue.director.Parting(&m.view, wizard)
}

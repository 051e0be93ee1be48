package overlay

import (
	"slices"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/settings"
	"spellcast/internal/solo/replay"
	"spellcast/ui/internal/board"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/lineup"
	"spellcast/ui/internal/widget"
)

// turnPause is how long a playing replay stays on a turn after its animation has ended.
const turnPause = 700 * time.Millisecond

// ReplayActions are the things that a replay asks its owner to do.
type ReplayActions struct {
	// PlayOn starts a new duel from the point that the view shows.
	PlayOn func(view *duel.View)
	// Review opens the archmage's review of a wizard's moves.
	Review func(wizard duel.ID)
	// Export saves the duel as a script.
	Export func()
	// ListDuels goes back to the list of past duels.
	ListDuels func()
}

// A Replay is a board with controls for going through a recorded duel. It implements [widget.Screen].
type Replay struct {
	recorded     *replay.Duel
	actions      ReplayActions
	boardActions board.Actions
	prefs        *settings.Settings

	// viewers lists those through whose eyes the duel may be seen.
	viewers []duel.ID
	// viewer is the one of the viewers whose view is on the board.
	viewer duel.ID
	// frames holds the events that the viewer saw. The events of frames[:n+1] lead to position n.
	frames [][]duel.Event
	board  *board.Board
	advice reviewAdvice

	// position is the number of sets of gestures that are finished.
	position int
	playing  bool
	// now is the time of the latest Tick.
	now time.Time
	// lastMotion is the latest time at which the replay advanced or was animating.
	lastMotion time.Time
}

// NewReplay returns a replay that is paused at the start of a duel.
// It shows the duel as the player saw it, if the player was in it.
func NewReplay(d *replay.Duel, actions ReplayActions, boardActions board.Actions, prefs *settings.Settings) *Replay {
	r := &Replay{recorded: d, actions: actions, boardActions: boardActions, prefs: prefs, viewers: d.Viewers()}
	viewer := d.PlayerWizard(prefs.Name)
	if !slices.Contains(r.viewers, viewer) {
		viewer = r.viewers[0]
	}
	r.SetViewer(viewer)
	return r
}

// Board returns the board that the replay is shown on. [Replay.SetViewer] replaces it.
func (r *Replay) Board() *board.Board { return r.board }

// SetViewer shows the same position through the eyes of another of the duel's viewers.
func (r *Replay) SetViewer(viewer duel.ID) {
	r.viewer = viewer
	r.frames = r.recorded.Frames(viewer)
	r.position = min(r.position, r.lastPosition())
	r.board = board.New(r.boardActions, r.prefs)
	r.board.IsSolo = true
	r.board.Lineup = lineup.Of(r.recorded.Header.Seats)
	r.board.ShowEvents(slices.Concat(r.frames[:r.position+1]...), false, r.now)
}

// cycleViewer changes to the next viewer, and from the last to the first.
func (r *Replay) cycleViewer() {
	next := (slices.Index(r.viewers, r.viewer) + 1) % len(r.viewers)
	r.SetViewer(r.viewers[next])
}

func (r *Replay) lastPosition() int { return len(r.frames) - 1 }

func (r *Replay) isAtEnd() bool { return r.position == r.lastPosition() }

// Seek pauses, and jumps to the position at which that many sets of gestures are finished, or to the nearer end.
func (r *Replay) Seek(position int) {
	position = max(0, min(position, r.lastPosition()))
	if position < r.position {
		r.board.Rewind(slices.Concat(r.frames[:position+1]...))
	} else {
		r.board.ShowEvents(slices.Concat(r.frames[r.position+1:position+1]...), false, r.now)
	}
	r.position = position
	r.pause()
}

func (r *Replay) pause() { r.playing = false }

// advance plays out the next set of gestures, if there is one, and pauses at the end of the duel.
func (r *Replay) advance() {
	if !r.isAtEnd() {
		r.position++
		r.board.ShowEvents(r.frames[r.position], true, r.now)
	}
	r.lastMotion = r.now
	if r.isAtEnd() {
		r.pause()
	}
}

// stepForward plays out one set of gestures, and stays there.
func (r *Replay) stepForward() {
	r.pause()
	r.advance()
}

func (r *Replay) stepBack() { r.Seek(r.position - 1) }

// togglePlaying pauses or plays. At the end of the duel, it plays again from the start.
func (r *Replay) togglePlaying() {
	switch {
	case r.isAtEnd():
		r.Seek(0)
		r.playing = !r.isAtEnd()
		r.lastMotion = r.now
	case r.playing:
		r.pause()
	default:
		r.playing = true
		r.advance()
	}
}

// pauseThen returns an action that first pauses the replay, which would otherwise run on behind a dialog.
func (r *Replay) pauseThen(action func()) func() {
	return func() {
		r.pause()
		action()
	}
}

// Tick lets time pass, and reports whether the screen has changed.
func (r *Replay) Tick(now time.Time) bool {
	r.now = now
	changed := r.board.Tick(now)
	if r.board.IsAnimating() {
		r.lastMotion = now
	}
	if r.playing && now.Sub(r.lastMotion) >= turnPause {
		r.advance()
		return true
	}
	return changed
}

// Build implements [widget.Screen].
func (r *Replay) Build(gui *widget.GUI) {
	status := "Replay"
	if view := r.board.View(); view.Over && !r.board.IsAnimating() {
		status = narrate.Narrator{View: view}.Result(view.Winners).String()
	}
	r.board.Overlay = &board.Overlay{
		Status: status,
		Advice: r.advice.at(r.position),
		Bar:    replayBar{replay: r}.build,
		Menu: []widget.Button{
			{Label: "Export as a script", Click: r.pauseThen(r.actions.Export)},
			{Label: "Past duels", Click: r.pauseThen(r.actions.ListDuels)},
		},
	}
	r.board.Build(gui)
}

// Key implements [widget.Screen].
func (r *Replay) Key(gui *widget.GUI, event input.Event) bool {
	switch {
	case event.Kind == input.Left:
		r.stepBack()
	case event.Kind == input.Right:
		r.stepForward()
	case event.Kind == input.Home:
		r.Seek(0)
	case event.Kind == input.End:
		r.Seek(r.lastPosition())
	case event.Key == ' ', event.Kind == input.Enter:
		r.togglePlaying()
	case event.Key == 'E':
		r.cycleViewer()
	default:
		return r.board.Key(gui, event)
	}
	return true
}

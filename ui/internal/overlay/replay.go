package overlay

import (
	"math"
	"slices"
	"strconv"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/settings"
	"spellcast/internal/solo/replay"
	"spellcast/ui/internal/board"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/screens"
	"spellcast/ui/internal/widget"
)

// restTime is how long a replay that plays stays on a turn, after any animation.
const restTime = 700 * time.Millisecond

// ReplayActions are the ways on from a replay.
type ReplayActions struct {
	// PlayOn is given the view at the point to play on from.
	PlayOn       func(view *duel.View)
	Review       func(wizard duel.ID)
	Export, List func()
}

// A Replay is the board with controls to go through a duel that is past.
type Replay struct {
	duel    *replay.Duel
	exits   ReplayActions
	actions board.Actions
	prefs   *settings.Settings

	viewers []duel.ID
	viewer  duel.ID
	board   *board.Board
	frames  [][]duel.Event
	// at counts the sets of gestures that are finished.
	at      int
	playing bool
	// now is the time of the latest Tick, and busy the last at which something moved.
	now, busy time.Time
}

// NewReplay shows the start of a duel: through the player's own eyes, if he was in it.
func NewReplay(d *replay.Duel, exits ReplayActions, actions board.Actions, prefs *settings.Settings) *Replay {
	r := &Replay{duel: d, exits: exits, actions: actions, prefs: prefs, viewers: d.Viewers()}
	r.SetViewer(r.viewers[max(0, slices.Index(r.viewers, d.PlayerWizard(prefs.Name)))])
	return r
}

// Board returns the replay's.
func (r *Replay) Board() *board.Board { return r.board }

// SetViewer shows the same turn through the eyes of one of the duel's viewers.
func (r *Replay) SetViewer(viewer duel.ID) {
	r.viewer, r.frames, r.board = viewer, r.duel.Frames(viewer), board.New(r.actions, r.prefs)
	r.board.Alone, r.at = true, min(r.at, r.end())
	r.board.Show(slices.Concat(r.frames[:r.at+1]...), false, r.now)
}

func (r *Replay) end() int { return len(r.frames) - 1 }

// Seek pauses, and goes at once to where that many sets of gestures are finished.
func (r *Replay) Seek(to int) {
	to = max(0, min(to, r.end()))
	if to < r.at {
		r.board.Rewind(slices.Concat(r.frames[:to+1]...))
	} else {
		r.board.Show(slices.Concat(r.frames[r.at+1:to+1]...), false, r.now)
	}
	r.at, r.playing = to, false
}

// advance plays out the next set of gestures.
func (r *Replay) advance() {
	if r.at < r.end() {
		r.at++
		r.board.Show(r.frames[r.at], true, r.now)
	}
	r.busy, r.playing = r.now, r.playing && r.at < r.end()
}

func (r *Replay) step() {
	r.playing = false
	r.advance()
}

func (r *Replay) playOrPause() {
	if r.at == r.end() {
		r.Seek(0)
		r.playing, r.busy = r.end() > 0, r.now
	} else if r.playing = !r.playing; r.playing {
		r.advance()
	}
}

// Tick lets time pass, and reports whether that changed anything.
func (r *Replay) Tick(now time.Time) bool {
	r.now = now
	changed := r.board.Tick(now)
	if r.board.Animating() {
		r.busy = now
	}
	if r.playing && now.Sub(r.busy) >= restTime {
		r.advance()
		return true
	}
	return changed
}

func (r *Replay) nameOf(viewer duel.ID) string {
	switch viewer {
	case replay.AllSeeing:
		return "With nothing hidden"
	case duel.Nobody:
		return "As a spectator saw it"
	default:
		return "As " + r.duel.Header.Seats[viewer-1].Name + " saw it"
	}
}

// pausing returns an action that first stops the replay, which would otherwise run on behind a dialog.
func (r *Replay) pausing(do func()) func() {
	return func() {
		r.playing = false
		do()
	}
}

// Build implements [widget.Screen].
func (r *Replay) Build(s *widget.GUI) {
	r.board.Overlay = &board.Overlay{Status: "Replay", Bar: r.buildBar, Menu: []widget.Button{
		{Label: "Export as a script", Click: r.pausing(r.exits.Export)}, {Label: "Past duels", Click: r.pausing(r.exits.List)},
	}}
	if v := r.board.View(); v.Over && !r.board.Animating() {
		r.board.Overlay.Status = narrate.Narrator{View: v}.Result(v.Winners).String()
	}
	r.board.Build(s)
}

func (r *Replay) buildBar(s *widget.GUI, bar scene.Rect) {
	bar = bar.Centre().Around(bar.W, min(bar.H, 42))
	play := widget.Button{ID: widget.ID{Name: "play"}, Label: "Play", Primary: true, Click: r.playOrPause}
	if r.playing {
		play.Label = "Pause"
	}
	for i, b := range []widget.Button{
		{Label: "←", Click: func() { r.Seek(r.at - 1) }},
		play,
		{Label: "→", Click: r.step},
	} {
		widget.DrawButton(s, bar.CutLeft([]float64{42, 80, 42}[i]), b)
		bar.CutLeft(6)
	}

	exits := bar.CutRight(400)
	r.buildSlider(s, bar.Inset(10, 0))
	var names []string
	for _, viewer := range r.viewers {
		names = append(names, r.nameOf(viewer))
	}
	widget.DrawDropdown(s, exits.CutLeft(184), widget.ID{Name: "eyes"}, "Show the duel", names, slices.Index(r.viewers, r.viewer), func(i int) { r.SetViewer(r.viewers[i]) })
	exits.CutLeft(6)
	widget.DrawButton(s, exits.CutLeft(80), r.reviewButton(s))
	exits.CutLeft(6)
	playOn := widget.Button{Label: "Play from here", Click: r.pausing(func() { r.exits.PlayOn(r.board.View()) })}
	if err := r.duel.CheckPlayable(); err != nil {
		playOn.Click = nil
		gameui.AddPhraseTooltip(s, exits, narrate.Text("This duel cannot be played on, as "+err.Error()+"."))
	} else if r.board.View().Over {
		playOn.Click = nil
		gameui.AddPhraseTooltip(s, exits, narrate.Text("The duel is over here. Go back a turn or more."))
	}
	widget.DrawButton(s, exits, playOn)
}

// reviewButton is for the wizard whose eyes these are, or else asks whose moves to review.
func (r *Replay) reviewButton(s *widget.GUI) widget.Button {
	viewers := r.viewers
	if r.viewer != replay.AllSeeing {
		viewers = []duel.ID{r.viewer}
	}
	return screens.ReviewButton(s, r.duel, viewers, func(wizard duel.ID) {
		r.playing = false
		r.exits.Review(wizard)
	})
}

func (r *Replay) buildSlider(s *widget.GUI, room scene.Rect) {
	id, sets := widget.ID{Name: "slider"}, float64(max(1, r.end()))
	count := strconv.Itoa(r.at) + " / " + strconv.Itoa(r.end())
	s.Text(room.CutRight(s.Width(strconv.Itoa(r.end()), scene.Regular.At(13))*2+20), count, scene.Regular.At(13), s.Colours.Quiet, widget.Right)
	track := room.Centre().Around(room.W-20, 6)
	s.AddZone(widget.Zone{
		ID: id, Rect: room, TabOrder: 1,
		Drag:  func(p scene.Point) { r.Seek(int(math.Round((p.X - track.X) / track.W * sets))) },
		Wheel: func(turn float64) { r.Seek(r.at - widget.Notches(turn)) },
	})
	widget.DrawProgressBar(s, track, float64(r.at)/sets)
	s.Shape(scene.Disc, scene.Point{X: track.X + track.W*float64(r.at)/sets, Y: track.Centre().Y}.Square(18), widget.HoverColour(s, id, s.Colours.Accent))
}

// Key implements [widget.Screen].
func (r *Replay) Key(s *widget.GUI, e input.Event) bool {
	switch {
	case e.Kind == input.Left:
		r.Seek(r.at - 1)
	case e.Kind == input.Right:
		r.step()
	case e.Kind == input.Home:
		r.Seek(0)
	case e.Kind == input.End:
		r.Seek(r.end())
	case e.Key == ' ', e.Kind == input.Enter:
		r.playOrPause()
	case e.Key == 'E':
		r.SetViewer(r.viewers[(slices.Index(r.viewers, r.viewer)+1)%len(r.viewers)])
	default:
		return r.board.Key(s, e)
	}
	return true
}

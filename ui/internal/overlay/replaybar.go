package overlay

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/solo/replay"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/screens"
	"spellcast/ui/internal/widget"
)

// replayBar builds a replay's controls, which take the place of the board's plan bar.
type replayBar struct {
	replay *Replay
}

// build lays out the playback buttons, the slider and then the other controls, which in a portrait layout have a row of
// their own.
func (b replayBar) build(gui *widget.GUI, bar scene.Rect) {
	const gap = 6
	r := b.replay
	var others scene.Rect
	stepWidth, playWidth, reviewWidth, playOnWidth := 42.0, 92.0, 80.0, 124.0
	if gui.IsPortrait() {
		stepWidth, playWidth, reviewWidth, playOnWidth = widget.TouchTarget, 70, 64, 104
		others = bar.CutBottom(widget.TouchTarget)
		bar = bar.CutTop(widget.TouchTarget)
	} else {
		bar = bar.Centre().Around(bar.W, min(bar.H, 42))
		others = bar.CutRight(400)
	}
	widget.DrawButton(gui, bar.CutLeft(stepWidth), widget.Button{Label: "←", Click: r.stepBack})
	bar.CutLeft(gap)
	widget.DrawButton(gui, bar.CutLeft(playWidth), b.playButton())
	bar.CutLeft(gap)
	widget.DrawButton(gui, bar.CutLeft(stepWidth), widget.Button{Label: "→", Click: r.stepForward})
	bar.CutLeft(gap)

	b.buildSlider(gui, bar.Inset(10, 0))
	b.buildViewerDropdown(gui, others.CutLeft(others.W-reviewWidth-playOnWidth-2*gap))
	others.CutLeft(gap)
	widget.DrawButton(gui, others.CutLeft(reviewWidth), b.reviewButton(gui))
	others.CutLeft(gap)
	b.buildPlayOnButton(gui, others)
}

// playButton returns the button that plays and pauses. Its ID does not change with its label, so it keeps the focus.
func (b replayBar) playButton() widget.Button {
	button := widget.Button{ID: widget.ID{Name: "play"}, Label: "Play", Primary: true, Click: b.replay.togglePlaying}
	if b.replay.playing {
		button.Label = "Pause"
	}
	return button
}

// buildSlider builds the slider that shows and sets the position, with the position in figures to its right.
func (b replayBar) buildSlider(gui *widget.GUI, area scene.Rect) {
	r := b.replay
	font := scene.Regular.At(13)
	counter := area.CutRight(gui.Width(strconv.Itoa(r.lastPosition()), font)*2 + 20)
	gui.Text(counter, fmt.Sprintf("%d / %d", r.position, r.lastPosition()), font, gui.Colours.Quiet, widget.Right)

	id := widget.ID{Name: "slider"}
	track := area.Centre().Around(area.W-20, 6)
	steps := float64(max(1, r.lastPosition()))
	gui.AddZone(widget.Zone{
		ID:           id,
		Rect:         area,
		TabOrder:     1,
		Drag:         func(pointer scene.Point) { r.Seek(int(math.Round((pointer.X - track.X) / track.W * steps))) },
		WheelNotches: func(notches int) { r.Seek(r.position - notches) },
	})
	widget.DrawProgressBar(gui, track, float64(r.position)/steps)
	knob := scene.Point{X: track.X + track.W*float64(r.position)/steps, Y: track.Centre().Y}
	widget.DrawKnob(gui, knob, id)
}

// buildViewerDropdown builds the control that chooses through whose eyes the duel is seen.
func (b replayBar) buildViewerDropdown(gui *widget.GUI, area scene.Rect) {
	r := b.replay
	labels := make([]string, len(r.viewers))
	for i, viewer := range r.viewers {
		labels[i] = b.viewerLabel(viewer)
	}
	current := slices.Index(r.viewers, r.viewer)
	choose := func(i int) { r.SetViewer(r.viewers[i]) }
	widget.DrawDropdown(gui, area, widget.ID{Name: "eyes"}, "Show the duel", labels, current, choose)
}

func (b replayBar) viewerLabel(viewer duel.ID) string {
	switch viewer {
	case replay.AllSeeing:
		return "With nothing hidden"
	case duel.Nobody:
		return "As a spectator saw it"
	default:
		return "As " + b.replay.recorded.Header.Seats[viewer-1].Name + " saw it"
	}
}

// reviewButton returns a button that reviews the current viewer's moves.
// If nothing is hidden, the button asks whose moves to review.
func (b replayBar) reviewButton(gui *widget.GUI) widget.Button {
	r := b.replay
	candidates := []duel.ID{r.viewer}
	if r.viewer == replay.AllSeeing {
		candidates = r.viewers
	}
	return screens.ReviewButton(gui, r.recorded, candidates, func(wizard duel.ID) {
		r.pause()
		r.actions.Review(wizard)
	})
}

// buildPlayOnButton builds the button that starts a new duel from this position.
// Where that is not possible, the button is disabled, and a tooltip says why.
func (b replayBar) buildPlayOnButton(gui *widget.GUI, area scene.Rect) {
	r := b.replay
	button := widget.Button{Label: "Play from here"}
	err := r.recorded.CheckPlayable()
	switch {
	case err != nil:
		gameui.AddPhraseTooltip(gui, area, narrate.Text("This duel cannot be played on, as "+err.Error()+"."))
	case r.board.View().Over:
		gameui.AddPhraseTooltip(gui, area, narrate.Text("The duel is over here. Go back a turn or more."))
	default:
		button.Click = r.pauseThen(func() { r.actions.PlayOn(r.board.View()) })
	}
	widget.DrawButton(gui, area, button)
}

package ui

import (
	"context"
	"fmt"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

// RunTimed is like Run, but prints a line for each frame: the nanoseconds that Update and Draw took, whether
// anything was drawn, the nanoseconds since the previous frame, and whether a turn was playing out.
func RunTimed(ctx context.Context, options Options) error {
	w, err := newWindow(ctx, options)
	if err != nil {
		return err
	}
	return w.run(&timedWindow{window: w})
}

type timedWindow struct {
	*window
	// updateTime is the time spent in Update since the last Draw.
	updateTime time.Duration
	lastDraw   time.Time
}

func (t *timedWindow) Update() error {
	start := time.Now()
	defer func() { t.updateTime += time.Since(start) }()
	return t.window.Update()
}

func (t *timedWindow) Draw(screen *ebiten.Image) {
	start := time.Now()
	if t.lastDraw.IsZero() {
		t.lastDraw = start
	}
	t.needsDraw = t.scale > 0 && t.app.BuildScene() || t.needsDraw
	busy := t.needsDraw
	t.window.Draw(screen)
	if t.updateTime > 0 {
		isPlaying := t.app.Board() != nil && t.app.Board().IsAnimating()
		fmt.Println(int64(t.updateTime+time.Since(start)), busy, int64(start.Sub(t.lastDraw)), isPlaying)
	}
	t.updateTime = 0
	t.lastDraw = start
}

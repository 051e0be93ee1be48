package ui

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

// RunTimed is Run, but prints for each frame the nanoseconds that Update and Draw took,
// whether anything was built, and the nanoseconds since the frame before.
func RunTimed(ctx context.Context, options Options) error {
	w, err := newWindow(ctx, options)
	if err != nil {
		return err
	}
	return w.run(&timed{window: w})
}

type timed struct {
	*window
	spent time.Duration
	last  time.Time
}

func (t *timed) Update() error {
	start := time.Now()
	defer func() { t.spent += time.Since(start) }()
	return t.window.Update()
}

func (t *timed) Draw(screen *ebiten.Image) {
	start, busy := time.Now(), t.unpainted
	t.window.Draw(screen)
	if t.spent > 0 {
		fmt.Println(int64(t.spent+time.Since(start)), busy, int64(start.Sub(cmp.Or(t.last, start))))
	}
	t.spent, t.last = 0, start
}

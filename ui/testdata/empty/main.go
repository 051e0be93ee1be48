// Command empty is the baseline for the window's benchmarks: a window with the game's size and title that
// skips unchanged frames. It changes colour at each key.
package main

import (
	"image/color"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
)

type window struct{ keys, shown uint8 }

func (w *window) Update() error {
	w.keys += uint8(len(ebiten.AppendInputChars(nil)))
	return nil
}

func (w *window) Draw(screen *ebiten.Image) {
	if w.shown != w.keys {
		w.shown = w.keys
		screen.Fill(color.NRGBA{R: w.keys, B: 0x40, A: 0xff})
	}
}

func (*window) Layout(width, height int) (int, int) { return width, height }

func main() {
	ebiten.SetWindowTitle("Spellcast")
	ebiten.SetWindowSize(1280, 800)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetScreenClearedEveryFrame(false)
	if err := ebiten.RunGame(&window{keys: 1}); err != nil {
		log.Fatal(err)
	}
}

package ui

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"spellcast/internal/media/art"
)

// windowIconSize is the side of the window's icon, in pixels.
const windowIconSize = 64

// A windowIcon keeps the window's icon showing a wizard's portrait. A portrait is slow to rasterise, so a background
// goroutine does that.
type windowIcon struct {
	// figure is that of the latest request.
	figure *art.Figure
	// ready delivers the icon for the latest request.
	ready chan image.Image
}

// request starts to rasterise a figure's portrait, unless that is what was last requested.
func (i *windowIcon) request(figure *art.Figure) {
	if figure == i.figure {
		return
	}
	ready := make(chan image.Image, 1)
	*i = windowIcon{figure: figure, ready: ready}
	go func() {
		icon := image.NewRGBA(image.Rect(0, 0, windowIconSize, windowIconSize))
		figure.Portrait.Draw(icon, icon.Rect)
		ready <- icon
	}()
}

// applyIfReady gives the window the requested icon, once that has been rasterised.
func (i *windowIcon) applyIfReady() {
	select {
	case icon := <-i.ready:
		ebiten.SetWindowIcon([]image.Image{icon})
	default:
	}
}

//go:build !js

package ui

import "github.com/hajimehoshi/ebiten/v2"

// gameFor returns the game that runs a window. Outside a browser, that is the window itself.
func gameFor(w *window) ebiten.Game { return w }

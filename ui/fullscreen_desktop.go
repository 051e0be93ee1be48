//go:build !js

package ui

import "github.com/hajimehoshi/ebiten/v2"

func isFullscreen() bool          { return ebiten.IsFullscreen() }
func setFullscreen(isWanted bool) { ebiten.SetFullscreen(isWanted) }

package ui

import (
	"syscall/js"

	"spellcast/internal/sys/jsutil"
)

func isFullscreen() bool { return document.Get("fullscreenElement").Truthy() }

// setFullscreen fills the screen with the whole page. Ebitengine would show only the canvas, without the text editor.
func setFullscreen(isWanted bool) {
	if isWanted == isFullscreen() || !document.Get("fullscreenEnabled").Truthy() {
		return
	}
	var promise js.Value
	if isWanted {
		promise = document.Get("documentElement").Call("requestFullscreen")
	} else {
		promise = document.Call("exitFullscreen")
	}
	go func() { _, _ = jsutil.Await(promise) }() // If the browser refuses, the page stays as it is.
}

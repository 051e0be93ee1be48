package ui

import "syscall/js"

var document = js.Global().Get("document")

// listen calls handle for every event of a type that is on its way to the target, before Ebitengine's listeners see
// it. The handler must not block.
func listen(target js.Value, eventType string, handle func(event js.Value)) {
	listener := js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	})
	const inCapturePhase = true
	target.Call("addEventListener", eventType, listener, inCapturePhase)
}

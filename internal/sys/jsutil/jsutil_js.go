package jsutil

import (
	"errors"
	"syscall/js"
)

// Await waits for a promise, and returns its value or the reason why it was rejected. It must not be called from an
// event listener, because a promise cannot be settled while a listener runs.
func Await(promise js.Value) (js.Value, error) {
	var value js.Value
	settled := make(chan error, 1)
	onFulfilled := js.FuncOf(func(_ js.Value, args []js.Value) any {
		value = args[0]
		settled <- nil
		return nil
	})
	defer onFulfilled.Release()
	onRejected := js.FuncOf(func(_ js.Value, args []js.Value) any {
		settled <- errors.New(js.Global().Call("String", args[0]).String())
		return nil
	})
	defer onRejected.Release()
	promise.Call("then", onFulfilled, onRejected)
	err := <-settled
	return value, err
}

// Listen calls handle with each event of that name that reaches the target, for as long as the page lives. The whole
// page waits for handle, so it must not block.
func Listen(target js.Value, name string, handle func(event js.Value)) {
	const inCapturePhase = true // No other listener can then keep the event from this one.
	listener := js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	})
	target.Call("addEventListener", name, listener, inCapturePhase)
}

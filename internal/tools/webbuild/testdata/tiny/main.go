// Command tiny stands in for the game in the tests of the page. It reports a first frame, and panics when the page
// calls crash.
package main

import "syscall/js"

func main() {
	crashed := make(chan string)
	js.Global().Set("crash", js.FuncOf(func(_ js.Value, args []js.Value) any {
		crashed <- args[0].String()
		return nil
	}))
	js.Global().Call("dispatchEvent", js.Global().Get("Event").New("spellcast-first-frame"))
	panic(<-crashed)
}

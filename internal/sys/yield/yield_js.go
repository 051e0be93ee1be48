package yield

import (
	"syscall/js"
	"time"
)

const (
	// sliceLength is how long computations keep the thread. It leaves half of a 60 Hz frame for drawing.
	sliceLength = 8 * time.Millisecond
	// iterationsPerPoint is how often Iteration looks at the clock.
	iterationsPerPoint = 512
)

// These variables need no mutex, because there is one thread.
var (
	// port sends the message that ends a slice. The message arrives once the page's event loop has had its turn.
	// Unlike a timer, it is neither delayed by 4 ms nor throttled in a hidden tab.
	port js.Value
	// sliceStart is when the current slice began. It is zero if no message is on its way.
	sliceStart time.Time
	// waiting holds a channel for each goroutine that wants a slice, in the order of their turns.
	waiting []chan struct{}
)

func init() {
	channel := js.Global().Get("MessageChannel").New()
	port = channel.Get("port1")
	channel.Get("port2").Set("onmessage", js.FuncOf(func(js.Value, []js.Value) any {
		endSlice()
		return nil
	}))
}

// Point lets the page run, if computations have had its thread for a few milliseconds.
func Point() {
	if sliceStart.IsZero() {
		beginSlice()
	} else if time.Since(sliceStart) >= sliceLength {
		turn := make(chan struct{})
		waiting = append(waiting, turn)
		<-turn
	}
}

// Iteration is [Point] for a loop whose iterations are too short for a look at the clock in each. It takes the count of
// the iterations so far.
func Iteration(count int) {
	if count%iterationsPerPoint == 0 {
		Point()
	}
}

func beginSlice() {
	sliceStart = time.Now()
	port.Call("postMessage", nil)
}

// endSlice gives the next slice to the goroutine that has waited longest, if any is waiting.
func endSlice() {
	sliceStart = time.Time{}
	if len(waiting) > 0 {
		beginSlice()
		close(waiting[0])
		waiting = waiting[1:]
	}
}

package app

import "context"

// A callback runs on the app's goroutine, where it may use any of the app's state.
type callback func()

// A task runs on a goroutine of its own, where it may wait but must not use the app's state. It returns the
// callback that applies its result.
type task func() callback

// tasks runs slow work in the background, so that the window never waits.
type tasks struct {
	// ctx ends when the app is closed.
	ctx    context.Context
	cancel context.CancelFunc

	callbacks chan callback
	// required counts the running tasks that close must wait for.
	required int
}

func newTasks() *tasks {
	ctx, cancel := context.WithCancel(context.Background())
	return &tasks{ctx: ctx, cancel: cancel, callbacks: make(chan callback)}
}

// start starts a task. Its callback runs in a later frame, or never if the app is closed first.
func (t *tasks) start(work task) {
	go func() { t.post(work()) }()
}

// startRequired starts a task that must finish before the process exits, such as one that writes a file.
func (t *tasks) startRequired(work task) {
	t.required++
	t.start(func() callback {
		apply := work()
		return func() {
			t.required--
			apply()
		}
	})
}

// post lets a running task report progress. It waits until the app's goroutine has taken the callback, or until
// the app is closed.
func (t *tasks) post(apply callback) {
	select {
	case t.callbacks <- apply:
	case <-t.ctx.Done():
	}
}

// runCallbacks runs every callback that is ready, and calls beforeEach ahead of each of them.
func (t *tasks) runCallbacks(beforeEach func()) {
	for {
		select {
		case apply := <-t.callbacks:
			beforeEach()
			apply()
		default:
			return
		}
	}
}

// close runs callbacks until every required task has finished, and then abandons the other tasks.
func (t *tasks) close() {
	for t.required > 0 && t.ctx.Err() == nil {
		apply := <-t.callbacks
		apply()
	}
	t.cancel()
}

package main_test

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/tracing"
	"github.com/chromedp/chromedp"

	"spellcast/internal/testutil/chromium"
)

// duelWithArchmage starts a duel against the archmage. The function that it returns plays one turn, waits until the
// archmage has thought about the next, and returns the [taskTimes] of all that.
func duelWithArchmage(tb testing.TB) (playTurn func() (frames, others []float64)) {
	tb.Helper()
	prefs := quietSettings()
	prefs.Level = "archmage"
	prefs.Speech = false
	site := staticSite(tb)
	p := startWithSettings(tb, site, prefs)
	p.Navigate(site)
	p.TapText("Quick duel")
	p.TapText("Begin")
	turn := 1
	waitForArchmage := func() {
		p.WaitForText(fmt.Sprintf("Turn %d · Choose your gestures", turn))
		p.WaitForText("Opponent · ready")
	}
	waitForArchmage()
	return func() (frames, others []float64) {
		return taskTimes(trace(tb, p, func() {
			typeTurn(p, "p-") // A shield in every turn makes the duel last.
			turn++
			waitForArchmage()
		}))
	}
}

func sum(times []float64) (total float64) {
	for _, time := range times {
		total += time
	}
	return total
}

// The search is about half of a turn's work. This compares shares of processor time, so the machine's speed does not
// matter.
func TestTheArchmageThinksInManyShortTasks(t *testing.T) {
	frames, others := duelWithArchmage(t)()
	tasks := slices.Concat(frames, others)
	if longest, total := slices.Max(tasks), sum(tasks); longest > total/4 {
		t.Errorf("one task takes %.0f ms of the turn's %.0f ms", longest, total)
	}
}

// BenchmarkTasksWhileTheArchmageThinks reports how much processor time the tasks of the page's thread take. The page
// can neither draw nor take input during a task.
func BenchmarkTasksWhileTheArchmageThinks(b *testing.B) {
	playTurn := duelWithArchmage(b)
	var frames, others []float64
	for b.Loop() {
		newFrames, newOthers := playTurn()
		frames = append(frames, newFrames...)
		others = append(others, newOthers...)
	}
	slices.Sort(others)
	b.ReportMetric(slices.Max(frames), "longest-frame-ms")
	b.ReportMetric(slices.Max(others), "longest-other-ms")
	b.ReportMetric(others[len(others)*99/100], "p99-other-ms")
	b.ReportMetric(sum(others)/float64(b.N), "other-ms/turn")
}

// A traceEvent is an event in Chromium's trace. Its times are in microseconds.
type traceEvent struct {
	Name          string  `json:"name"`
	Thread        int     `json:"tid"`
	Start         float64 `json:"ts"`
	Duration      float64 `json:"dur"`
	ProcessorTime float64 `json:"tdur"`
}

// trace returns Chromium's timeline of an action.
func trace(tb testing.TB, p *chromium.Page, action func()) []traceEvent {
	tb.Helper()
	var events []traceEvent
	complete := make(chan struct{})
	ctx, stopListening := context.WithCancel(p.Context())
	defer stopListening()
	err := chromedp.Listen(ctx, func(message any) {
		switch message := message.(type) {
		case *tracing.EventDataCollected:
			for _, text := range message.Value {
				var event traceEvent
				if json.Unmarshal(text, &event) == nil {
					events = append(events, event)
				}
			}
		case *tracing.EventTracingComplete:
			close(complete)
		}
	})
	if err != nil {
		tb.Fatal(err)
	}
	categories := []string{"devtools.timeline", "disabled-by-default-devtools.timeline"}
	config := &tracing.TraceConfig{IncludedCategories: categories, ExcludedCategories: []string{"*"}}
	callBrowser(tb, p, tracing.Start, tracing.StartParams{TraceConfig: config})
	action()
	callBrowser(tb, p, tracing.End, cdp.Empty{})
	<-complete
	return events
}

// taskTimes returns the processor time, in milliseconds, of each task of the page's thread that draws a frame, and of
// each of its other tasks.
func taskTimes(events []traceEvent) (frames, others []float64) {
	isNotFrame := func(event traceEvent) bool { return event.Name != "FireAnimationFrame" }
	frameEvents := slices.DeleteFunc(slices.Clone(events), isNotFrame)
	for _, task := range events {
		if task.Name != "RunTask" || task.Thread != frameEvents[0].Thread {
			continue
		}
		isInTask := func(frame traceEvent) bool {
			return frame.Start >= task.Start && frame.Start < task.Start+task.Duration
		}
		if slices.ContainsFunc(frameEvents, isInTask) {
			frames = append(frames, task.ProcessorTime/1000)
		} else {
			others = append(others, task.ProcessorTime/1000)
		}
	}
	return frames, others
}

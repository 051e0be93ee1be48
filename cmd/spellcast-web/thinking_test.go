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

// BenchmarkTasksWhileTheArchmageThinks plays turns against the archmage, and reports how much processor time the tasks
// of the page's thread take. The page can neither draw nor take input during a task.
func BenchmarkTasksWhileTheArchmageThinks(b *testing.B) {
	prefs := quietSettings()
	prefs.Level = "archmage"
	prefs.Speech = false
	site := staticSite(b)
	p := startWithSettings(b, site, prefs)
	p.Navigate(site)
	p.TapText("Quick duel")
	p.TapText("Begin")
	turn := 1
	waitForArchmage := func() {
		p.WaitForText(fmt.Sprintf("Turn %d · Choose your gestures", turn))
		p.WaitForText("Opponent · ready")
	}
	waitForArchmage()

	var frames, others []float64
	for b.Loop() {
		events := trace(b, p, func() {
			typeTurn(p, "p-") // A shield in every turn makes the duel last.
			turn++
			waitForArchmage()
		})
		newFrames, newOthers := taskTimes(events)
		frames = append(frames, newFrames...)
		others = append(others, newOthers...)
	}
	slices.Sort(others)
	var total float64
	for _, task := range others {
		total += task
	}
	b.ReportMetric(slices.Max(frames), "longest-frame-ms")
	b.ReportMetric(slices.Max(others), "longest-other-ms")
	b.ReportMetric(others[len(others)*99/100], "p99-other-ms")
	b.ReportMetric(total/float64(turn-1), "other-ms/turn")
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
func trace(b *testing.B, p *chromium.Page, action func()) []traceEvent {
	b.Helper()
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
		b.Fatal(err)
	}
	categories := []string{"devtools.timeline", "disabled-by-default-devtools.timeline"}
	config := &tracing.TraceConfig{IncludedCategories: categories, ExcludedCategories: []string{"*"}}
	callBrowser(b, p, tracing.Start, tracing.StartParams{TraceConfig: config})
	action()
	callBrowser(b, p, tracing.End, cdp.Empty{})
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

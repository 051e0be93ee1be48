package app_test

import (
	"os"
	"runtime"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"spellcast/internal/testutil/process"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/widget"
)

// BenchmarkPastDuels measures the list with the records of 5,000 different duels, each played to its end.
func BenchmarkPastDuels(b *testing.B) {
	const duels, neverGiveUp = 5000, 1000
	home := b.TempDir()
	var bytes int64
	for i := range duels {
		if info, err := os.Stat(saveDuel(b, home, historyHeader(i), neverGiveUp)); err == nil {
			bytes += info.Size()
		}
	}
	b.Logf("the records take %d MB", bytes/1e6)
	p := newPlayer(b, home)

	before := liveHeap()
	p.openPastDuels(duels)
	listBytes := liveHeap() - before
	b.Run("scroll", func(b *testing.B) {
		overList := p.GUI.Find(widget.ID{Name: "Result"}).Rect.Centre().Add(0, 200)
		for frame := 0; b.Loop(); frame++ {
			direction := float64(frame/1000%2*2 - 1)
			p.step(input.Event{Kind: input.Wheel, At: overList, WheelDelta: direction})
		}
		b.ReportMetric(listBytes/1e6, "MB-held")
	})
	b.Run("type", func(b *testing.B) {
		const search = "blue dec won"
		for frame := 0; b.Loop(); frame++ {
			if i := frame % (2 * len(search)); i < len(search) {
				p.typeText(search[i : i+1])
			} else {
				p.press(input.Backspace)
			}
		}
	})
	p.press(input.Escape)
	b.Run("open cold", func(b *testing.B) { benchmarkOpening(b, p, func() { evictRecords(b, home) }) })
	b.Run("open warm", func(b *testing.B) { benchmarkOpening(b, p, func() {}) })
}

// benchmarkOpening opens the list with 60 frames a second. It reports the times until the first rows are shown and
// until all the duels can be searched, and the longest that a frame took meanwhile.
func benchmarkOpening(b *testing.B, p *player, prepare func()) {
	var toFirstRows, toAll, longestFrame time.Duration
	for b.Loop() {
		prepare()
		start, hasRows := time.Now(), false
		p.click("Past duels")
		for !p.shows("5000 duels") {
			time.Sleep(time.Second / 60)
			frameStart := time.Now()
			p.step()
			longestFrame = max(longestFrame, time.Since(frameStart))
			if !hasRows && p.GUI.Find(widget.ID{Name: "duel"}) != nil {
				hasRows = true
				toFirstRows += time.Since(start)
			}
		}
		toAll += time.Since(start)
		p.press(input.Escape)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(toFirstRows.Seconds()*1000/float64(b.N), "ms-to-first-rows")
	b.ReportMetric(toAll.Seconds()*1000/float64(b.N), "ms-to-all")
	b.ReportMetric(longestFrame.Seconds()*1000, "ms-longest-frame")
}

// evictRecords has the system drop the contents of a home directory's records from its cache.
func evictRecords(b *testing.B, home string) {
	for _, path := range process.Records(home) {
		file, err := os.Open(path)
		if err != nil {
			b.Fatal(err)
		}
		_ = file.Sync()
		if err := unix.Fadvise(int(file.Fd()), 0, 0, unix.FADV_DONTNEED); err != nil {
			b.Fatal(err)
		}
		_ = file.Close()
	}
}

// liveHeap returns how many bytes of the heap are in use.
func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"time"

	"spellcast/duel"
	"spellcast/internal/net/server"
)

const (
	// sampleInterval is how often the server's memory and goroutines are sampled.
	sampleInterval = 200 * time.Millisecond
	// setUpAllowance is how long the clients may take, beyond their load's own times, before they are killed.
	setUpAllowance = 5 * time.Minute
)

// A report holds the results of one run.
type report struct {
	load    load
	latency latencySummary
	peak    peakUsage
	// goroutinesLeft and heapBytesLeft are the growth from before the clients came to after they had gone.
	goroutinesLeft int
	heapBytesLeft  int64
}

// peakUsage is the most that the server's process has used.
type peakUsage struct {
	// residentBytes is 0 on a system where it cannot be measured.
	residentBytes int64
	goroutines    int
}

func (p *peakUsage) sample() {
	p.residentBytes = max(p.residentBytes, residentBytes())
	p.goroutines = max(p.goroutines, runtime.NumGoroutine())
}

// String returns the report as lines of a name and a value.
func (r report) String() string {
	mode := "game"
	if r.load.Echo {
		mode = "echo"
	}
	var text strings.Builder
	line := func(name, value string) { fmt.Fprintf(&text, "%-17s%s\n", name, value) }
	line("mode", mode)
	line("duels", fmt.Sprint(r.load.Duels))
	line("turns a second", formatTurnRate(r.load, r.latency))
	line("median", formatMilliseconds(r.latency.Median))
	line("99th percentile", formatMilliseconds(r.latency.Percentile99))
	line("most memory", formatPeakMemory(r.peak.residentBytes))
	line("most goroutines", fmt.Sprint(r.peak.goroutines))
	line("goroutines left", fmt.Sprint(r.goroutinesLeft))
	line("heap left", formatMegabytes(r.heapBytesLeft))
	return text.String()
}

func formatTurnRate(l load, latency latencySummary) string {
	// Each player times every turn of its duel.
	return fmt.Sprintf("%.1f", float64(latency.Samples)/playersPerDuel/l.Duration.Seconds())
}

func formatPeakMemory(bytes int64) string {
	if bytes == 0 {
		return "not measured"
	}
	return formatMegabytes(bytes)
}

func formatMegabytes(n int64) string { return fmt.Sprintf("%.1f MB", float64(n)/1e6) }

func formatMilliseconds(d time.Duration) string { return fmt.Sprintf("%.2f ms", d.Seconds()*1000) }

// measure starts a server in this process, puts the load on it from another, and returns the results.
func measure(ctx context.Context, l load) (report, error) {
	port, stopServer, err := startServer(ctx, l.Echo)
	if err != nil {
		return report{}, err
	}
	defer stopServer()

	r := report{load: l}
	heapBefore := liveHeapBytes()
	goroutinesBefore := runtime.NumGoroutine()
	r.latency, r.peak, err = runClientProcess(ctx, clientJob{Load: l, Port: port})
	if err != nil {
		return report{}, err
	}
	select {
	case <-time.After(l.Settle):
	case <-ctx.Done():
		return report{}, context.Cause(ctx)
	}
	r.goroutinesLeft = runtime.NumGoroutine() - goroutinesBefore
	r.heapBytesLeft = liveHeapBytes() - heapBefore
	return r, nil
}

// startServer starts the game's server, or the echo server, on a free port of the loopback interface. The game's server
// writes real records to a temporary directory. The stop function ends the server and removes that directory.
func startServer(ctx context.Context, echo bool) (port uint16, stop func(), err error) {
	listener, err := net.Listen("tcp", loopbackAddress(0))
	if err != nil {
		return 0, nil, err
	}
	port = listener.Addr().(*net.TCPAddr).AddrPort().Port()
	if echo {
		go serveEcho(listener)
		return port, func() { _ = listener.Close() }, nil
	}

	home, err := os.MkdirTemp("", "spellcast-loadtest-")
	if err != nil {
		_ = listener.Close()
		return 0, nil, err
	}
	var serving sync.WaitGroup
	stop = func() {
		_ = listener.Close()
		serving.Wait()
		_ = os.RemoveAll(home)
	}
	s, err := server.New(server.Config{DefaultTerms: duelTerms(), Home: home})
	if err != nil {
		stop()
		return 0, nil, err
	}
	serving.Go(func() { s.Serve(ctx, listener) })
	return port, stop, nil
}

// duelTerms returns the terms of every duel in the load.
func duelTerms() duel.Terms { return duel.Terms{Seats: make([]duel.Place, playersPerDuel)} }

// runClientProcess runs a copy of this program as the clients, and samples this process until the copy has ended.
func runClientProcess(ctx context.Context, job clientJob) (latencySummary, peakUsage, error) {
	// The clients wait one pace before they measure, and may need another to finish.
	timeLimit := job.Load.Duration + 2*job.Load.Pace + setUpAllowance
	ctx, cancel := context.WithTimeoutCause(ctx, timeLimit, errors.New("the clients have not finished in time"))
	defer cancel()
	cmd, err := clientCommand(ctx, job)
	if err != nil {
		return latencySummary{}, peakUsage{}, err
	}
	var output bytes.Buffer
	cmd.Stdout = &output

	peak, err := sampleDuring(cmd.Run)
	if ctx.Err() != nil {
		return latencySummary{}, peakUsage{}, context.Cause(ctx)
	}
	if err != nil {
		return latencySummary{}, peakUsage{}, fmt.Errorf("the clients have failed: %w", err)
	}
	var latency latencySummary
	err = json.Unmarshal(output.Bytes(), &latency)
	return latency, peak, err
}

// clientCommand returns the command that makes a copy of this program carry out a job.
func clientCommand(ctx context.Context, job clientJob) (*exec.Cmd, error) {
	executable, err := os.Executable()
	if err != nil {
		return nil, err
	}
	encodedJob, err := json.Marshal(job)
	if err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(ctx, executable)
	cmd.Env = append(os.Environ(), clientJobVariable+"="+string(encodedJob))
	cmd.Stderr = os.Stderr
	return cmd, nil
}

// sampleDuring calls work, and returns the peak usage of this process meanwhile, with work's error.
func sampleDuring(work func() error) (peakUsage, error) {
	done := make(chan error)
	go func() { done <- work() }()
	var peak peakUsage
	ticks := time.Tick(sampleInterval)
	for {
		peak.sample()
		select {
		case err := <-done:
			return peak, err
		case <-ticks:
		}
	}
}

// liveHeapBytes collects the garbage, returns free memory to the system, and returns the size of the heap that is left.
func liveHeapBytes() int64 {
	debug.FreeOSMemory()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// clientJobVariable names the environment variable that turns this program into the clients' process.
	// It holds a clientJob as JSON.
	clientJobVariable = "SPELLCAST_LOADTEST_JOB"
	playersPerDuel    = 2
	// maxStarting is how many duels may be starting at once, so that the start is not a burst of its own.
	maxStarting = 8
	// startingGCPercent applies until the measuring, during which the clients collect garbage only at maxClientsMemory.
	startingGCPercent = 400
	maxClientsMemory  = 4 << 30
)

// A clientJob tells the clients' process what to do.
type clientJob struct {
	Load load
	// Port is the server's port on the loopback interface.
	Port uint16
}

func loopbackAddress(port uint16) string { return fmt.Sprint("127.0.0.1:", port) }

// A latencySummary is what the clients' process prints, as JSON, when it has finished.
type latencySummary struct {
	Samples              int
	Median, Percentile99 time.Duration
}

// A duelRunner keeps one duel's share of the load on the server until the measuring is over.
// It calls ready, at least once, when it is taking turns at the load's pace.
type duelRunner func(rng *rand.Rand, ready func()) error

// runClients carries out a job in the clients' process, and prints its latencySummary.
func runClients(encodedJob string, out io.Writer) error {
	var job clientJob
	if err := json.Unmarshal([]byte(encodedJob), &job); err != nil {
		return fmt.Errorf("%s: %w", clientJobVariable, err)
	}
	if err := job.Load.validate(); err != nil {
		return err
	}
	c := &clients{load: job.Load, addr: loopbackAddress(job.Port)}
	runDuel := c.playDuels
	if job.Load.Echo {
		turns, err := recordTurns()
		if err != nil {
			return err
		}
		runDuel = func(rng *rand.Rand, ready func()) error { return c.echoDuel(turns, rng, ready) }
	}

	summary, err := c.run(runDuel)
	if err != nil {
		return err
	}
	return json.NewEncoder(out).Encode(summary)
}

// clients holds what the duels of one run share.
type clients struct {
	load load
	addr string
	// measureFrom is when the measuring begins. It is nil until every duel is under way.
	measureFrom atomic.Pointer[time.Time]

	mu        sync.Mutex
	latencies []time.Duration
}

// run runs all the duels until the measuring is over. It returns at the first error, and leaves the other duels to end
// with the process.
func (c *clients) run(runDuel duelRunner) (latencySummary, error) {
	defer debug.SetGCPercent(debug.SetGCPercent(startingGCPercent))
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(maxClientsMemory))
	results := make(chan error, c.load.Duels)
	go c.start(runDuel, results)
	for range c.load.Duels {
		if err := <-results; err != nil {
			return latencySummary{}, err
		}
	}
	return c.summarise()
}

// start runs each duel on a goroutine that sends its result to results.
// Once all the duels are ready, it sets the measuring to begin one pace later.
func (c *clients) start(runDuel duelRunner, results chan<- error) {
	semaphore := make(chan struct{}, maxStarting)
	var starting sync.WaitGroup
	for i := range c.load.Duels {
		semaphore <- struct{}{}
		starting.Add(1)
		ready := sync.OnceFunc(func() {
			<-semaphore
			starting.Done()
		})
		go func() { results <- runDuel(rand.New(rand.NewPCG(uint64(i), 1)), ready) }()
	}
	starting.Wait()
	// A collection stalls thousands of clients at once, which real players on their own machines would never do.
	runtime.GC()
	debug.SetGCPercent(-1)
	c.measureFrom.Store(new(time.Now().Add(c.load.Pace)))
}

// isOver reports whether the measuring has ended.
func (c *clients) isOver() bool {
	from := c.measureFrom.Load()
	return from != nil && time.Since(*from) > c.load.Duration
}

// recordLatency notes the time since start as one sample, unless the measuring has not begun or is over.
func (c *clients) recordLatency(start time.Time) {
	latency := time.Since(start)
	if from := c.measureFrom.Load(); from == nil || time.Now().Before(*from) || c.isOver() {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.latencies = append(c.latencies, latency)
}

// summarise returns the count and the percentiles of the samples.
func (c *clients) summarise() (latencySummary, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	n := len(c.latencies)
	if n == 0 {
		return latencySummary{}, errors.New("no turn ended during the measuring: give a longer --duration")
	}
	slices.Sort(c.latencies)
	return latencySummary{Samples: n, Median: c.latencies[n/2], Percentile99: c.latencies[n*99/100]}, nil
}

// A metronome times the turns of one duel. Its ticks are one pace apart, and its random phase spreads the turns of
// different duels evenly.
type metronome struct {
	pace, phase time.Duration
}

func newMetronome(pace time.Duration, rng *rand.Rand) metronome {
	return metronome{pace: pace, phase: time.Duration(rng.Int64N(int64(pace)))}
}

// wait sleeps until the next tick.
func (m metronome) wait() {
	lastTick := time.Now().Add(-m.phase).Truncate(m.pace).Add(m.phase)
	time.Sleep(time.Until(lastTick.Add(m.pace)))
}

// waitForPlayers receives the result of each of a duel's players, and returns at the first error.
func waitForPlayers(results <-chan error) error {
	for range playersPerDuel {
		if err := <-results; err != nil {
			return err
		}
	}
	return nil
}

package server_test

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/local"
	"spellcast/internal/net/server"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/process"
	"spellcast/netclient"
)

// BenchmarkLoad is the server, and a second process is its clients. docs/performance.md has the method and the figures.

const (
	// loadOrder, in the environment, turns the test program into that second process.
	loadOrder    = "SPELLCAST_LOAD"
	pace         = 5 * time.Second
	measuredTime = 60 * time.Second
)

func TestMain(m *testing.M) {
	var c crowd
	if _, err := fmt.Sscan(os.Getenv(loadOrder), &c.kind, &c.duels, &c.addr); err != nil {
		process.Main(m)
	} else {
		c.run()
	}
}

func residentMegabytes() float64 {
	var size, pages int
	text, _ := os.ReadFile("/proc/self/statm")
	_, _ = fmt.Sscan(string(text), &size, &pages)
	return float64(pages*os.Getpagesize()) / 1e6
}

func heapMegabytes() float64 {
	var stats runtime.MemStats
	debug.FreeOSMemory()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / 1e6
}

func BenchmarkLoad(b *testing.B) {
	for _, duels := range []int{200, 2000} {
		for _, kind := range []string{"echo", "game"} {
			b.Run(fmt.Sprint(kind, "-", duels), func(b *testing.B) {
				for b.Loop() {
					load(b, kind, duels)
				}
			})
		}
	}
}

func load(b *testing.B, kind string, duels int) {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		b.Fatal(err)
	}
	defer func() { _ = l.Close() }()
	if kind == "echo" {
		go echo(l)
	} else {
		config := house(2, 0)
		config.Home, config.NextSeed = b.TempDir(), nil
		s, _ := server.New(config)
		go s.Serve(b.Context(), l)
	}
	clients := exec.Command(os.Args[0])
	var out bytes.Buffer
	clients.Env, clients.Stdout, clients.Stderr = append(os.Environ(), fmt.Sprintf("%s=%s %d %v", loadOrder, kind, duels, l.Addr())), &out, os.Stderr

	heap, goroutines := heapMegabytes(), runtime.NumGoroutine()
	ended := make(chan error)
	go func() { ended <- clients.Run() }()
	peak, peakGoroutines := 0.0, 0
	for running := true; running; {
		select {
		case err = <-ended:
			running = false
		case <-time.After(200 * time.Millisecond):
			peak, peakGoroutines = max(peak, residentMegabytes()), max(peakGoroutines, runtime.NumGoroutine())
		}
	}
	var results, p50, p99 float64
	if _, scanErr := fmt.Fscan(&out, &results, &p50, &p99); err != nil || scanErr != nil {
		b.Fatal(err, scanErr)
	}
	time.Sleep(5 * time.Second)
	b.ReportMetric(results/2/measuredTime.Seconds(), "turns/s")
	b.ReportMetric(p50, "p50-ms")
	b.ReportMetric(p99, "p99-ms")
	b.ReportMetric(peak, "peak-MB")
	b.ReportMetric(float64(peakGoroutines), "peak-goroutines")
	b.ReportMetric(float64(runtime.NumGoroutine()-goroutines), "goroutines-left")
	b.ReportMetric(heapMegabytes()-heap, "heap-MB-left")
}

func echo(l net.Listener) {
	for conn, err := l.Accept(); err == nil; conn, err = l.Accept() {
		go func() {
			// The wrappers keep Linux from splicing, which no server that reads its frames could do.
			_, _ = io.CopyBuffer(struct{ io.Writer }{conn}, struct{ io.Reader }{conn}, make([]byte, 4096))
			_ = conn.Close()
		}()
	}
}

// A crowd is the clients of so many duels.
type crowd struct {
	kind, addr string
	duels      int

	// from is when the measuring begins. warm counts the duels that are not yet ready for that.
	from  atomic.Pointer[time.Time]
	warm  sync.WaitGroup
	mu    sync.Mutex
	times []time.Duration
}

func (c *crowd) run() {
	play := c.play
	if c.kind == "echo" {
		turns := framesOfADuel()
		play = func(rng *rand.Rand, ready func()) { c.echo(rng, ready, turns) }
	}
	var running sync.WaitGroup
	starting := make(chan struct{}, 8)
	c.warm.Add(c.duels)
	for i := range c.duels {
		starting <- struct{}{}
		running.Go(func() {
			play(rand.New(rand.NewPCG(uint64(i), 1)), sync.OnceFunc(func() {
				<-starting
				c.warm.Done()
			}))
		})
	}
	c.warm.Wait()
	c.from.Store(new(time.Now().Add(pace)))
	running.Wait()
	slices.Sort(c.times)
	fmt.Println(len(c.times), c.times[len(c.times)/2].Seconds()*1000, c.times[len(c.times)*99/100].Seconds()*1000)
}

func (c *crowd) over() bool {
	from := c.from.Load()
	return from != nil && time.Since(*from) > measuredTime
}

func (c *crowd) measure(since time.Time) {
	if from := c.from.Load(); from != nil && time.Now().After(*from) && !c.over() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.times = append(c.times, time.Since(since))
	}
}

// beat sleeps until the next of the moments, one pace apart, at which a duel takes its turns.
func beat(phase time.Duration) {
	time.Sleep(time.Until(time.Now().Add(-phase).Truncate(pace).Add(pace + phase)))
}

// play keeps one duel live, beginning another when it ends. The first is hurried through some turns, so that they are of all ages.
func (c *crowd) play(rng *rand.Rand, ready func()) {
	phase, hurried := time.Duration(rng.Int64N(int64(pace))), rng.IntN(30)
	for !c.over() {
		options := netclient.Options{Name: "Ann", Make: &duel.Terms{Seats: make([]duel.Place, 2)}}
		var lastAnswer atomic.Pointer[time.Time]
		var both sync.WaitGroup
		for range 2 {
			client, err := netclient.Dial(context.Background(), c.addr, options)
			if err != nil {
				log.Fatal(err)
			}
			seated, _ := (<-client.Updates()).(netclient.Seated)
			options = netclient.Options{Name: "Bob", Table: seated.Table}
			player, turn := dueltest.NewPlayer(rng.Uint64()), 0
			both.Go(func() {
				c.follow(client, &lastAnswer, func(q duel.Question) duel.Answer {
					if _, gestures := q.Ask.(duel.AskGestures); gestures {
						if turn++; turn > hurried {
							ready()
							beat(phase)
						}
					}
					return player.Answer(nil, q)
				})
			})
		}
		both.Wait()
		hurried = 0
	}
}

func (c *crowd) follow(client *netclient.Client, lastAnswer *atomic.Pointer[time.Time], answer func(duel.Question) duel.Answer) {
	// Thinking happens apart from reading, so that a result is timed as it arrives.
	questions := make(chan duel.Question, 16)
	defer close(questions)
	go func() {
		for q := range questions {
			if a := answer(q); c.over() {
				client.Resign()
			} else {
				lastAnswer.Store(new(time.Now()))
				client.Answer(q.ID, a)
			}
		}
	}()
	for update := range client.Updates() {
		switch u := update.(type) {
		case netclient.Asked:
			questions <- u.Question
		case netclient.Happened:
			if _, ended := u.Event.(duel.TurnEnded); ended && !c.over() {
				c.measure(*lastAnswer.Load())
			}
		case netclient.Interrupted:
			log.Panic(u.Cause)
		}
	}
	if err := client.Err(); err != nil {
		log.Panic(err)
	}
}

// A tap keeps all that passes through a connection.
type tap struct {
	net.Conn
	mu   sync.Mutex
	kept []byte
}

func (t *tap) keep(data []byte) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.kept = append(t.kept, data...)
}

func (t *tap) Read(data []byte) (int, error) {
	n, err := t.Conn.Read(data)
	t.keep(data[:n])
	return n, err
}

func (t *tap) Write(data []byte) (int, error) {
	t.keep(data)
	return t.Conn.Write(data)
}

// framesOfADuel returns what passes on one player's connection in each turn of a real duel.
func framesOfADuel() [][]byte {
	s, _ := server.New(house(2, 1))
	defer s.Close()
	conn := &tap{Conn: s.ConnectInProcess()}
	client := netclient.New(conn, netclient.Options{Name: "Ann"})
	_, _ = local.RunBot(client, bot.Func(dueltest.NewPlayer(1).Answer))
	client.Close()
	turns := bytes.SplitAfter(conn.kept, []byte(`"turn-ended"`))
	return turns[1 : len(turns)-1]
}

func (c *crowd) echo(rng *rand.Rand, ready func(), turns [][]byte) {
	phase, first := time.Duration(rng.Int64N(int64(pace))), rng.IntN(len(turns))
	var both sync.WaitGroup
	for range 2 {
		conn, err := net.Dial("tcp", c.addr)
		if err != nil {
			log.Fatal(err)
		}
		both.Go(func() {
			defer func() { _ = conn.Close() }()
			in := bufio.NewReader(conn)
			for i := first; !c.over(); i++ {
				beat(phase)
				frames, start := turns[i%len(turns)], time.Now()
				_, _ = conn.Write(frames)
				if _, err := in.Discard(len(frames)); err != nil {
					log.Fatal(err)
				}
				c.measure(start)
			}
		})
	}
	ready()
	both.Wait()
}

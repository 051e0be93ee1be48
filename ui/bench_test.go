package ui_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/testutil/fixture"
	"spellcast/internal/testutil/process"
	"spellcast/internal/testutil/xvfb"
	"spellcast/sound"
	"spellcast/ui"
	"spellcast/ui/internal/board"
	"spellcast/ui/internal/scene"
)

// These benchmarks compare the game with an empty window. docs/performance.md has the method and the figures.

// timedOptionsEnv is an environment variable that holds ui.Options as JSON. If it is set, the test program runs no
// tests, but opens a window with those options and reports on its frames.
const timedOptionsEnv = "SPELLCAST_TIMED_OPTIONS"

func TestMain(m *testing.M) {
	var options ui.Options
	if json.Unmarshal([]byte(os.Getenv(timedOptionsEnv)), &options) != nil {
		process.Main(m)
	} else if slices.Contains(os.Args, sound.ProbeCommand) { // The window runs itself to probe the audio device.
		log.Fatal("a timed window has no sound")
	} else if err := ui.RunTimed(context.Background(), options); err != nil {
		log.Fatal(err)
	}
}

// A frame is how long Update and Draw took, whether they built anything, and how long it came after the last.
type frame struct {
	took, gap time.Duration
	busy      bool
	// isPlaying is true if a turn was playing out.
	isPlaying bool
}

// timeFrames plays in a window with those options, as JSON.
func timeFrames(b *testing.B, options string, play func(*xvfb.Display)) (frames []frame) {
	b.Helper()
	d, cmd := xvfb.Open(b, 1400, 900), process.Command(b)
	var lines bytes.Buffer
	cmd.Path, _ = os.Executable()
	cmd.Env = append(cmd.Env, timedOptionsEnv+"="+options)
	cmd.Stdout = &lines
	d.Launch(cmd, 1280, 800)
	play(d)
	process.Kill(cmd)
	for line := range strings.Lines(lines.String()) {
		var f frame
		if _, err := fmt.Sscan(line, &f.took, &f.busy, &f.gap, &f.isPlaying); err != nil {
			b.Fatal(err)
		}
		frames = append(frames, f)
	}
	return frames
}

// startUpTime is long enough for a window to start, catch up with a prepared duel and rasterise its art.
const startUpTime = 4 * time.Second

// afterStartUp returns the frames that came after the first startUpTime.
func afterStartUp(frames []frame) []frame {
	for elapsed := time.Duration(0); elapsed < startUpTime && len(frames) > 0; frames = frames[1:] {
		elapsed += frames[0].gap
	}
	return frames
}

// comparedPrograms returns, by name, a function that makes the command of the game or of the empty window.
func comparedPrograms(b *testing.B) map[string]func() *exec.Cmd {
	b.Helper()
	empty := filepath.Join(b.TempDir(), "empty")
	build := exec.Command("go", "build", "-o", empty, "./testdata/empty")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	return map[string]func() *exec.Cmd{
		"game":  func() *exec.Cmd { return process.Command(b, "play", "--seed", "1") },
		"empty": func() *exec.Cmd { return &exec.Cmd{Path: empty, Env: os.Environ()} },
	}
}

func percentile(times []time.Duration, p int) (milliseconds float64) {
	slices.Sort(times)
	return times[(len(times)-1)*p/100].Seconds() * 1000
}

// timeUntilPixelChanges does something, and returns how long a pixel takes to change.
func timeUntilPixelChanges(d *xvfb.Display, pixel image.Point, do func()) time.Duration {
	before, start := d.Pixel(pixel), time.Now()
	do()
	for d.Pixel(pixel) == before && time.Since(start) < process.Timeout {
		time.Sleep(200 * time.Microsecond)
	}
	return time.Since(start)
}

// processStats returns a process's time on the CPU, and its resident megabytes.
func processStats(b *testing.B, cmd *exec.Cmd) (cpu time.Duration, megabytes float64) {
	b.Helper()
	text, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", cmd.Process.Pid))
	if err != nil {
		b.Fatal(err)
	}
	const userTime, systemTime, residentPages = 14, 15, 24 // These are field numbers from proc(5).
	const clockTick = 10 * time.Millisecond
	field := func(n int) int {
		value, _ := strconv.Atoi(strings.Fields(string(text))[n-1])
		return value
	}
	cpu = time.Duration(field(userTime)+field(systemTime)) * clockTick
	return cpu, float64(field(residentPages)*os.Getpagesize()) / 1e6
}

// reportIdleCost leaves some running programs alone for a time, and reports each one's CPU and memory under its name.
func reportIdleCost(b *testing.B, running map[string]*exec.Cmd, quiet time.Duration) {
	b.Helper()
	for b.Loop() {
		spent := map[string]time.Duration{}
		for name, cmd := range running {
			spent[name], _ = processStats(b, cmd)
		}
		time.Sleep(quiet)
		for name, cmd := range running {
			cpu, megabytes := processStats(b, cmd)
			defer b.ReportMetric(100*float64(cpu-spent[name])/float64(quiet), name+"-cpu%")
			defer b.ReportMetric(megabytes, name+"-MB")
		}
	}
}

func BenchmarkFirstFrame(b *testing.B) {
	d := xvfb.Open(b, 1400, 900)
	programs := comparedPrograms(b)
	times := map[string][]time.Duration{}
	for b.Loop() {
		for range 15 {
			for name, command := range programs {
				cmd := command()
				cmd.Env = append(cmd.Env, d.Env())
				took := timeUntilPixelChanges(d, image.Pt(700, 450), func() { process.Start(b, cmd) })
				times[name] = append(times[name], took)
				process.Kill(cmd)
				time.Sleep(200 * time.Millisecond)
			}
		}
	}
	for name := range programs {
		b.ReportMetric(percentile(times[name], 50), name+"-ms")
	}
}

// BenchmarkThinking plays five turns against the apprentice, and then leaves both windows alone until idle motion has
// stopped.
func BenchmarkThinking(b *testing.B) {
	displays, running := map[string]*xvfb.Display{}, map[string]*exec.Cmd{}
	for name, command := range comparedPrograms(b) {
		displays[name], running[name] = xvfb.Open(b, 1400, 900), command()
		displays[name].Launch(running[name], 1280, 800)
		for letters := range strings.FieldsSeq("sw fw wp sd dw") {
			displays[name].Do("sleep 1.5 type " + letters)
			displays[name].Do("sleep 0.1 key Return")
		}
	}
	time.Sleep(23 * time.Second)

	reportIdleCost(b, running, 20*time.Second)
	for name, d := range displays {
		var times []time.Duration
		slot := board.Arrange(scene.Rect{W: 1280, H: 800}, 2, 1).Lanes[1].Tile(duel.Left, 0)
		pixel := toPixel(scene.Point{X: slot.Right() - 3, Y: slot.Centre().Y})
		for i := range 40 {
			// The letters go to each hand in turn, so the left slot changes at every second one.
			key := []string{"s", "w"}[i%2]
			times = append(times, timeUntilPixelChanges(d, pixel, func() { d.Do("key --delay 0 " + key) }))
			d.Do("sleep 0.1 key f sleep 0.1")
		}
		b.ReportMetric(percentile(times, 50), name+"-key-ms")
	}
}

// playToTurn plays a prepared duel up to a turn. It pauses for that long after each turn, and moves the pointer.
func playToTurn(d *xvfb.Display, reached *atomic.Int64, turn int, pause time.Duration) {
	sets := strings.Fields("sw fw wp sd df ws pw sw df fp")
	for i := 0; reached.Load() < int64(turn); i++ {
		d.Do("type " + sets[i%len(sets)])
		d.Do("sleep 0.05 key Return")
		for step := range 4 {
			d.Move(image.Pt(150+(i*97+step*131)%1000, 70+(i*53+step*171)%640))
			time.Sleep(pause / 4)
		}
	}
}

// makeEndless keeps everybody in a position alive. It also returns the latest turn that the window has answered in.
func makeEndless(position fixture.Position) (fixture.Position, *atomic.Int64) {
	reached := new(atomic.Int64)
	position.Answered = func(turn int) { reached.Store(int64(turn)) }
	// The player's own spells would soon end the duel, so the others are kept out of his reach.
	position.Harmless = true
	return position, reached
}

func BenchmarkLongDuel(b *testing.B) {
	for b.Loop() {
		position, reached := makeEndless(fixture.Crowd([]string{"Blue", "Red"}, 4, 1))
		d, cmd := xvfb.Open(b, 1400, 900), process.Command(b, "join", position.Serve(b))
		d.Launch(cmd, 1280, 800)
		for _, turn := range []int{20, 110, 200} {
			playToTurn(d, reached, turn, 600*time.Millisecond)
			_, megabytes := processStats(b, cmd)
			defer b.ReportMetric(megabytes, fmt.Sprintf("turn-%d-MB", turn))
		}
	}
}

// BenchmarkFrames times every frame of 25 turns among eight wizards and twenty monsters, animated in full. It leaves
// out the first seconds, in which the window starts and is sent the 175 turns before those.
func BenchmarkFrames(b *testing.B) {
	var all, busy []time.Duration
	for b.Loop() {
		position, reached := makeEndless(fixture.Crowd(fixture.LongNames, 20, 175))
		options := fmt.Sprintf(`{"Address": %q}`, position.Serve(b))
		frames := timeFrames(b, options, func(d *xvfb.Display) {
			time.Sleep(startUpTime)
			playToTurn(d, reached, 200, 2*time.Second)
		})
		for _, f := range afterStartUp(frames) {
			all = append(all, f.took)
			if f.busy {
				busy = append(busy, f.took)
			}
		}
	}
	b.ReportMetric(float64(len(all)), "frames")
	b.ReportMetric(float64(len(busy)), "busy-frames")
	b.ReportMetric(percentile(all, 99), "p99-ms")
	b.ReportMetric(percentile(busy, 50), "busy-p50-ms")
	b.ReportMetric(percentile(busy, 99), "busy-p99-ms")
}

// BenchmarkFrameRate counts the frames that are drawn while ten turns play out, in a usual duel and in a crowded one.
func BenchmarkFrameRate(b *testing.B) {
	const firstTurn, turns, turnTime = 30, 10, 3 * time.Second
	for name, crowd := range map[string]fixture.Position{
		"two":   fixture.Crowd([]string{"Blue", "Red"}, 4, firstTurn),
		"eight": fixture.Crowd(fixture.LongNames, 20, firstTurn),
	} {
		b.Run(name, func(b *testing.B) {
			var gaps, took []time.Duration
			var total time.Duration
			for b.Loop() {
				position, reached := makeEndless(crowd)
				options := fmt.Sprintf(`{"Address": %q}`, position.Serve(b))
				play := func(d *xvfb.Display) {
					time.Sleep(startUpTime)
					playToTurn(d, reached, firstTurn+turns, turnTime)
				}
				for _, f := range afterStartUp(timeFrames(b, options, play)) {
					if f.isPlaying {
						gaps = append(gaps, f.gap)
						took = append(took, f.took)
						total += f.gap
					}
				}
			}
			b.ReportMetric(float64(len(gaps))/total.Seconds(), "frames/s")
			b.ReportMetric(percentile(gaps, 95), "gap-p95-ms")
			b.ReportMetric(percentile(took, 50), "took-p50-ms")
			b.ReportMetric(percentile(took, 99), "took-p99-ms")
		})
	}
}

// BenchmarkStutter times the gaps between frames over eight turns, against a bot that searches and one that does not.
func BenchmarkStutter(b *testing.B) {
	for b.Loop() {
		for _, level := range []string{"apprentice", "archmage"} {
			var gaps []time.Duration
			frames := timeFrames(b, fmt.Sprintf(`{"Bots": [%q], "Seed": 1}`, level), func(d *xvfb.Display) {
				for letters := range strings.FieldsSeq("sw fw wp sd dw ww pw sp") {
					d.Do("sleep 2 type " + letters)
					d.Do("sleep 0.1 key Return sleep 0.3 key Return")
				}
			})
			for _, f := range frames[len(frames)/8:] { // The first frames are left out.
				gaps = append(gaps, f.gap)
			}
			defer b.ReportMetric(percentile(gaps, 100), level+"-longest-ms")
			defer b.ReportMetric(percentile(gaps, 99), level+"-p99-ms")
		}
	}
}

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

	"spellcast/internal/testutil/fixture"
	"spellcast/internal/testutil/process"
	"spellcast/internal/testutil/xvfb"
	"spellcast/sound"
	"spellcast/ui"
)

// These benchmarks weigh the game against an empty window. docs/performance.md has the method and the figures.

// timedOptions, in the environment, turns the test program into a window with those options that reports on its frames.
const timedOptions = "SPELLCAST_TIMED_OPTIONS"

func TestMain(m *testing.M) {
	var options ui.Options
	if json.Unmarshal([]byte(os.Getenv(timedOptions)), &options) != nil {
		process.Main(m)
	} else if slices.Contains(os.Args, sound.ProbeCommand) { // the window tries the audio device with its own program
		log.Fatal("a timed window has no sound")
	} else if err := ui.RunTimed(context.Background(), options); err != nil {
		log.Fatal(err)
	}
}

// A frame is how long Update and Draw took, whether they built anything, and how long it came after the last.
type frame struct {
	took, gap time.Duration
	busy      bool
}

// timeFrames plays in a window with those options, as JSON.
func timeFrames(b *testing.B, options string, play func(*xvfb.Display)) (frames []frame) {
	b.Helper()
	d, cmd := xvfb.Open(b, 1400, 900), process.Command(b)
	var lines bytes.Buffer
	cmd.Path, _ = os.Executable()
	cmd.Env, cmd.Stdout = append(cmd.Env, timedOptions+"="+options), &lines
	d.Launch(cmd, 1280, 800)
	play(d)
	process.Kill(cmd)
	for line := range strings.Lines(lines.String()) {
		var f frame
		if _, err := fmt.Sscan(line, &f.took, &f.busy, &f.gap); err != nil {
			b.Fatal(err)
		}
		frames = append(frames, f)
	}
	return frames
}

// contenders returns makers of the two commands that are compared.
func contenders(b *testing.B) map[string]func() *exec.Cmd {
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

// untilChange does something, and returns how long a pixel takes to change.
func untilChange(d *xvfb.Display, pixel image.Point, do func()) time.Duration {
	before, start := d.Pixel(pixel), time.Now()
	for do(); d.Pixel(pixel) == before && time.Since(start) < process.Timeout; {
		time.Sleep(200 * time.Microsecond)
	}
	return time.Since(start)
}

// stat returns a process's time on the CPU, and its resident megabytes.
func stat(b *testing.B, cmd *exec.Cmd) (cpu time.Duration, megabytes float64) {
	b.Helper()
	text, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", cmd.Process.Pid))
	if err != nil {
		b.Fatal(err)
	}
	field := func(n int) int {
		value, _ := strconv.Atoi(strings.Fields(string(text))[n-1])
		return value
	}
	return time.Duration(field(14)+field(15)) * 10 * time.Millisecond, float64(field(24)*os.Getpagesize()) / 1e6
}

func BenchmarkFirstFrame(b *testing.B) {
	d, programs, times := xvfb.Open(b, 1400, 900), contenders(b), map[string][]time.Duration{}
	for b.Loop() {
		for range 15 {
			for name, command := range programs {
				cmd := command()
				cmd.Env = append(cmd.Env, d.Env())
				times[name] = append(times[name], untilChange(d, image.Pt(700, 450), func() { process.Start(b, cmd) }))
				process.Kill(cmd)
				time.Sleep(200 * time.Millisecond)
			}
		}
	}
	for name := range programs {
		b.ReportMetric(percentile(times[name], 50), name+"-ms")
	}
}

// BenchmarkThinking plays five turns against the apprentice, and then leaves both windows alone.
func BenchmarkThinking(b *testing.B) {
	desktops, running := map[string]*xvfb.Display{}, map[string]*exec.Cmd{}
	for name, command := range contenders(b) {
		desktops[name], running[name] = xvfb.Open(b, 1400, 900), command()
		desktops[name].Launch(running[name], 1280, 800)
		for letters := range strings.FieldsSeq("sw fw wp sd dw") {
			desktops[name].Do("sleep 1.5 type " + letters)
			desktops[name].Do("sleep 0.1 key Return")
		}
	}
	time.Sleep(3 * time.Second)

	const quiet = 20 * time.Second
	for b.Loop() {
		spent := map[string]time.Duration{}
		for name, cmd := range running {
			spent[name], _ = stat(b, cmd)
		}
		time.Sleep(quiet)
		for name, cmd := range running {
			cpu, megabytes := stat(b, cmd)
			defer b.ReportMetric(100*float64(cpu-spent[name])/float64(quiet), name+"-cpu%")
			defer b.ReportMetric(megabytes, name+"-MB")
		}
	}
	for name, d := range desktops {
		var times []time.Duration
		for i := range 40 {
			// The letters go to each hand in turn, so the left slot changes at every second one.
			key := []string{"s", "w"}[i%2]
			times = append(times, untilChange(d, image.Pt(666, 575), func() { d.Do("key --delay 0 " + key) }))
			d.Do("sleep 0.1 key f sleep 0.1")
		}
		b.ReportMetric(percentile(times, 50), name+"-key-ms")
	}
}

// playTo plays a staged duel up to a turn, pausing for that long after each.
func playTo(d *xvfb.Display, reached *atomic.Int64, turn int, pause time.Duration) {
	sets := strings.Fields("sw fw wp sd df ws pw sw df fp")
	for i := 0; reached.Load() < int64(turn); i++ {
		d.Do("type " + sets[i%len(sets)])
		d.Do("sleep 0.05 key Return")
		for step := range 4 { // and point about meanwhile
			d.Move(image.Pt(150+(i*97+step*131)%1000, 70+(i*53+step*171)%640))
			time.Sleep(pause / 4)
		}
	}
}

func endless(position fixture.Position) (fixture.Position, *atomic.Int64) {
	reached := new(atomic.Int64)
	position.Answered = func(turn int) { reached.Store(int64(turn)) }
	// The player's own spells would soon end the duel, so the others are kept out of his reach.
	position.Harmless = true
	return position, reached
}

func BenchmarkLongDuel(b *testing.B) {
	for b.Loop() {
		position, reached := endless(fixture.Crowd([]string{"Blue", "Red"}, 4, 1))
		d, cmd := xvfb.Open(b, 1400, 900), process.Command(b, "join", position.Serve(b))
		d.Launch(cmd, 1280, 800)
		for _, turn := range []int{20, 110, 200} {
			playTo(d, reached, turn, 600*time.Millisecond)
			_, megabytes := stat(b, cmd)
			defer b.ReportMetric(megabytes, fmt.Sprintf("turn-%d-MB", turn))
		}
	}
}

// BenchmarkFrames times every frame of 25 turns among eight wizards and twenty monsters, animated in full.
func BenchmarkFrames(b *testing.B) {
	var all, busy []time.Duration
	for b.Loop() {
		position, reached := endless(fixture.Crowd(fixture.LongNames, 20, 175))
		options := fmt.Sprintf(`{"Address": %q}`, position.Serve(b))
		for _, f := range timeFrames(b, options, func(d *xvfb.Display) { playTo(d, reached, 200, 2*time.Second) }) {
			if all = append(all, f.took); f.busy {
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

// BenchmarkStutter gives the gaps between frames over eight turns, against bots that search and against one that does not.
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
			for _, f := range frames[len(frames)/8:] { // less those of the start
				gaps = append(gaps, f.gap)
			}
			defer b.ReportMetric(percentile(gaps, 100), level+"-longest-ms")
			defer b.ReportMetric(percentile(gaps, 99), level+"-p99-ms")
		}
	}
}

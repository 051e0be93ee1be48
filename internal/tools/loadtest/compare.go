package main

// This file measures the two real programs, "spellcast serve" and spellcast-club, one after the other.

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"spellcast/internal/tools/gocmd"
)

// logTailSize is how many bytes of a program's log are shown if its load fails.
const logTailSize = 2000

// A programReport holds the results of a load on one program.
type programReport struct {
	// start is the time from starting the program until it has answered its first request.
	start   time.Duration
	latency latencySummary
	// peakBytes is 0 on a system where it cannot be measured.
	peakBytes int64
}

// compareWithClub puts the same load on both programs, over WebSockets, and prints their results side by side.
func compareWithClub(ctx context.Context, l load, size clubSize, out io.Writer) error {
	dir, err := os.MkdirTemp("", "spellcast-loadtest-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	build := exec.CommandContext(ctx, "go", "build", "-o", dir)
	build.Args = append(build.Args, "spellcast/cmd/spellcast", "spellcast/cmd/spellcast-club")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if _, err := gocmd.Output(build); err != nil {
		return err
	}
	data := filepath.Join(dir, "club")
	if err := fillClub(data, size); err != nil {
		return err
	}

	serve := exec.CommandContext(ctx, filepath.Join(dir, "spellcast"), "serve", "--listen", loopbackAddress(0))
	serve.Env = []string{"SPELLCAST_HOME=" + filepath.Join(dir, "home")}
	served, err := measureProgram(serve, func(url string) (latencySummary, error) {
		c := &clients{load: l, addr: url}
		return c.run(c.playDuels)
	})
	if err != nil {
		return fmt.Errorf("serve: %w", err)
	}
	club := exec.CommandContext(ctx, filepath.Join(dir, "spellcast-club"), "--data", data)
	club.Env = []string{}
	clubbed, err := measureProgram(club, func(url string) (latencySummary, error) {
		return loadClub(ctx, l, size, url)
	})
	if err != nil {
		return fmt.Errorf("the club: %w", err)
	}
	if _, err := io.WriteString(out, formatComparison(l, served, clubbed)); err != nil || size.fights == 0 {
		return err
	}
	waiting, err := countWaitingFights(data)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "The club played %d of its %d fights meanwhile.\n", size.fights-waiting, size.fights)
	return err
}

// measureProgram starts a program that serves the web, calls putLoad with its URL, and then kills it.
func measureProgram(cmd *exec.Cmd, putLoad func(url string) (latencySummary, error)) (r programReport, err error) {
	cmd.Args = append(cmd.Args, "--web", loopbackAddress(0))
	output, err := cmd.StdoutPipe()
	if err != nil {
		return r, err
	}
	var log bytes.Buffer
	cmd.Stderr = &log
	began := time.Now()
	if err := cmd.Start(); err != nil {
		return r, err
	}
	defer func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		if err != nil {
			err = fmt.Errorf("%w; its log ends:\n%s", err, log.Bytes()[max(0, log.Len()-logTailSize):])
		}
	}()
	url, err := readWebURL(output)
	if err != nil {
		return r, err
	}
	response, err := http.Head(url)
	if err != nil {
		return r, err
	}
	_ = response.Body.Close()
	r.start = time.Since(began)
	r.latency, err = putLoad(url)
	r.peakBytes = peakResidentBytes(cmd.Process.Pid)
	return r, err
}

// readWebURL reads a program's output up to the line that gives its URL.
func readWebURL(output io.Reader) (string, error) {
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if url, found := strings.CutPrefix(lines.Text(), "web on "); found {
			return url, nil
		}
	}
	return "", errors.New("the program has ended without serving the web")
}

func formatComparison(l load, serve, club programReport) string {
	var text strings.Builder
	line := func(name string, value func(programReport) string) {
		fmt.Fprintf(&text, "%-17s%-14s%s\n", name, value(serve), value(club))
	}
	fmt.Fprintf(&text, "%-17s%-14s%s\n", fmt.Sprint(l.Duels, " duels"), "serve", "club")
	line("start", func(r programReport) string { return formatMilliseconds(r.start) })
	line("turns a second", func(r programReport) string { return formatTurnRate(l, r.latency) })
	line("median", func(r programReport) string { return formatMilliseconds(r.latency.Median) })
	line("99th percentile", func(r programReport) string { return formatMilliseconds(r.latency.Percentile99) })
	line("most memory", func(r programReport) string { return formatPeakMemory(r.peakBytes) })
	return text.String()
}

package main

import (
	"errors"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

// TestMain lets the test binary stand in for the program when a test starts it as the clients' process.
func TestMain(m *testing.M) {
	if os.Getenv(clientJobVariable) != "" {
		main()
		return
	}
	m.Run()
}

func TestATinyLoadIsMeasured(t *testing.T) {
	const figures = `
duels +3
turns a second +[1-9]\d*\.\d
median +\d+\.\d\d ms
99th percentile +\d+\.\d\d ms
most memory +.+
most goroutines +[1-9]\d*
goroutines left +-?\d+
heap left +-?\d+\.\d MB
$`
	for mode, flag := range map[string]string{"game": "--echo=false", "echo": "--echo"} {
		t.Run(mode, func(t *testing.T) {
			var out strings.Builder
			args := []string{flag, "--duels=3", "--pace=20ms", "--duration=1s", "--settle=0s"}
			if err := run(t.Context(), args, &out); err != nil {
				t.Fatal(err)
			}
			if !regexp.MustCompile("^mode +" + mode + figures).MatchString(out.String()) {
				t.Errorf("got:\n%s", &out)
			}
		})
	}
}

func TestATinyClubIsMeasuredBesideServe(t *testing.T) {
	const figures = `^3 duels +serve +club
start( +\d+\.\d\d ms){2}
turns a second( +\d+\.\d){2}
median( +\d+\.\d\d ms){2}
99th percentile( +\d+\.\d\d ms){2}
most memory .+
$`
	var out strings.Builder
	args := strings.Fields("--club --duels=3 --pace=100ms --duration=2s --members=10 --slow-duels=5 --watchers=2")
	if err := run(t.Context(), args, &out); err != nil || !regexp.MustCompile(figures).MatchString(out.String()) {
		t.Errorf("got %v, and:\n%s", err, &out)
	}
}

func TestALoadOutOfBoundsIsRefused(t *testing.T) {
	for arg, want := range map[string]string{
		"--duels=0":      "--duels must be",
		"--duels=2501":   "--duels must be",
		"--pace=0s":      "--pace must be",
		"--pace=2m":      "--pace must be",
		"--duration=1s":  "--duration must be",
		"--duration=11m": "--duration must be",
		"--settle=-1s":   "--settle must be",
		"--settle=2m":    "--settle must be",
		"200":            "unexpected argument",
	} {
		if err := run(t.Context(), []string{arg}, io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", arg, err, want)
		}
	}
}

func TestHelpListsTheFlags(t *testing.T) {
	var out strings.Builder
	err := run(t.Context(), []string{"--help"}, &out)
	if !errors.Is(err, pflag.ErrHelp) || !strings.Contains(out.String(), "--duels") {
		t.Errorf("got %v, and:\n%s", err, &out)
	}
}

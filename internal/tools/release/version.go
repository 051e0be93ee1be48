package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"

	"spellcast/internal/tools/gocmd"
)

// A version is what the program prints for --version. It needs no escaping in a file name, a linker flag or XML.
type version string

var (
	// versionPattern matches the whole of a valid version.
	versionPattern = regexp.MustCompile(`^[0-9A-Za-z][0-9A-Za-z.+_-]{0,63}$`)
	// numbersPattern matches the major, minor and optional patch numbers at the start of a version.
	numbersPattern = regexp.MustCompile(`^v?(\d+)\.(\d+)(?:\.(\d+))?`)
)

func parseVersion(text string) (version, error) {
	if !versionPattern.MatchString(text) {
		return "", fmt.Errorf("%q cannot be a version: "+
			"give --version up to 64 letters, digits and any of .+_-, such as v1.2.0", text)
	}
	return version(text), nil
}

// numbers returns the major, minor and patch numbers, which Windows and macOS need. They are 1, 2 and 0 for v1.2-rc1,
// and all zero for a bare commit hash.
func (v version) numbers() [3]uint16 {
	var numbers [3]uint16
	if match := numbersPattern.FindStringSubmatch(string(v)); match != nil {
		for i, digits := range match[1:] {
			// With its error, ParseUint returns 0 for no digits, and the maximum for a number that is too large.
			n, _ := strconv.ParseUint(digits, 10, 16)
			numbers[i] = uint16(n)
		}
	}
	return numbers
}

// describeCheckout names the state of a git checkout by its nearest tag, or by its commit if it has no tag. The name
// ends in "-dirty" if any file has been changed or added.
func describeCheckout(ctx context.Context, checkout string) (string, error) {
	// Without this check, git would describe any repository inside which the source had been unpacked.
	if _, err := os.Stat(filepath.Join(checkout, ".git")); err != nil {
		return "", errors.New("this is not a git checkout, so name the version with --version")
	}
	name, err := gocmd.Output(exec.CommandContext(ctx, "git", "-C", checkout, "describe", "--tags", "--always"))
	if err != nil {
		return "", fmt.Errorf("git cannot tell the version, so name it with --version: %w", err)
	}
	// A new file can change the program too, and "git describe --dirty" overlooks new files.
	changes, err := gocmd.Output(exec.CommandContext(ctx, "git", "-C", checkout,
		"--no-optional-locks", "status", "--porcelain", "--untracked-files=normal"))
	if changes != "" {
		name += "-dirty"
	}
	return name, err
}

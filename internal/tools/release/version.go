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
)

// A version is what --version prints. It can stand in a file's name, a linker's flag or XML as it is.
type version string

func parseVersion(text string) (version, error) {
	if !regexp.MustCompile(`^[0-9A-Za-z][0-9A-Za-z.+_-]{0,63}$`).MatchString(text) {
		return "", fmt.Errorf("%q cannot be a version: give --version up to 64 letters, digits and any of .+_-, such as v1.2.0", text)
	}
	return version(text), nil
}

// numbers returns the version as Windows and macOS want it: 1, 2, 0 for v1.2-rc1, and zeros for the bare name of a commit.
func (v version) numbers() (numbers [3]uint16) {
	if match := regexp.MustCompile(`^v?(\d+)\.(\d+)(?:\.(\d+))?`).FindStringSubmatch(string(v)); match != nil {
		for i, digits := range match[1:] {
			n, _ := strconv.ParseUint(digits, 10, 16) // no digits give zero, and too many the most that fits
			numbers[i] = uint16(n)
		}
	}
	return numbers
}

// describe names the state of a checkout by its nearest tag, or by its commit if it has no tag.
func describe(ctx context.Context, checkout string) (string, error) {
	// Git would otherwise describe any repository that the source has been unpacked in.
	if _, err := os.Stat(filepath.Join(checkout, ".git")); err != nil {
		return "", errors.New("this is not a git checkout, so name the version with --version")
	}
	name, err := output(exec.CommandContext(ctx, "git", "-C", checkout, "describe", "--tags", "--always"))
	if err != nil {
		return "", fmt.Errorf("git cannot tell the version, so name it with --version: %w", err)
	}
	// A new file can change the program too, and "git describe --dirty" overlooks those.
	changes, err := output(exec.CommandContext(ctx, "git", "-C", checkout, "--no-optional-locks", "status", "--porcelain", "--untracked-files=normal"))
	if changes != "" {
		name += "-dirty"
	}
	return name, err
}

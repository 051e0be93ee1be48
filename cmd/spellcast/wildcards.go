package main

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
)

// acceptWildcards makes a command expand the wildcards in its arguments, on a system whose shells do not.
func acceptWildcards(cmd *cobra.Command) {
	if shellExpandsWildcards {
		return
	}
	run := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		paths, err := expandWildcards(args)
		if err != nil {
			return err
		}
		if err := cmd.ValidateArgs(paths); err != nil {
			return fmt.Errorf("%w, but %d files match", err, len(paths))
		}
		return run(cmd, paths)
	}
}

// expandWildcards replaces each argument that has a * or a ? with the paths that match it. It fails if there are none.
func expandWildcards(args []string) ([]string, error) {
	var paths []string
	for _, arg := range args {
		// The ? in a volume name such as \\?\C: is not a wildcard.
		volume := filepath.VolumeName(arg)
		pattern := arg[len(volume):]
		if !strings.ContainsAny(pattern, "*?") {
			paths = append(paths, arg)
			continue
		}
		matches := matchingPaths(volume, pattern)
		if len(matches) == 0 {
			return nil, fmt.Errorf("no file matches %s", arg)
		}
		paths = append(paths, matches...)
	}
	return paths, nil
}

// matchingPaths returns the paths on a volume that match a pattern, as Windows reads it: a bracket is an ordinary
// character, and the letter case of a file's name makes no difference.
func matchingPaths(volume, pattern string) []string {
	dir, name := filepath.Split(strings.ReplaceAll(pattern, "[", "[[]"))
	candidates, _ := filepath.Glob(volume + dir + "*") // With no brackets of its own, a pattern cannot be malformed.
	var paths []string
	for _, path := range candidates {
		matches, _ := filepath.Match(strings.ToLower(name), strings.ToLower(filepath.Base(path)))
		if matches {
			paths = append(paths, path)
		}
	}
	return paths
}

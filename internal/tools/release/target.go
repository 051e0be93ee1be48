package main

import (
	"fmt"
	"slices"
)

// A system is an operating system, and how a program is given to its users.
type system struct {
	goos string
	// name is what its users call it.
	name   string
	format format
	// lay returns all that its archive holds but the manual.
	lay func(program []byte, v version, notices file) ([]file, error)
}

var systems = []*system{
	{"linux", "linux", tarball, layLinux},
	{"windows", "windows", zipped, layWindows},
	{"darwin", "macos", zipped, layMacOS},
}

type target struct {
	system *system
	arch   string
}

func (t target) String() string { return t.system.goos + "/" + t.arch }

func (t target) answersTo(name string) bool {
	return slices.Contains([]string{t.system.goos, t.system.name, t.String(), t.system.name + "/" + t.arch}, name)
}

// parseTargets returns each target that is named, once and in a fixed order. No names mean all.
func parseTargets(names []string) ([]target, error) {
	var targets []target
	for _, s := range systems {
		for _, arch := range []string{"amd64", "arm64"} {
			if t := (target{s, arch}); len(names) == 0 || slices.ContainsFunc(names, t.answersTo) {
				targets = append(targets, t)
			}
		}
	}
	for _, name := range names {
		if !slices.ContainsFunc(targets, func(t target) bool { return t.answersTo(name) }) {
			return nil, fmt.Errorf("%q is not a target: name linux, windows or darwin, alone or followed by /amd64 or /arm64", name)
		}
	}
	return targets, nil
}

package main

import (
	"fmt"
	"slices"

	"spellcast/internal/tools/gocmd"
)

// A system is an operating system, with the way in which the program is packaged for it.
type system struct {
	goos string
	// name is what the system's users call it, and goes in the archive's name.
	name   string
	format archiveFormat
	// files returns everything in the system's archive except the club, the manual and the browser build.
	files func(program []byte, v version, notices file) ([]file, error)
	// clubFiles returns the club's program, and what goes with it.
	clubFiles func(program []byte) []file
	// webDir is the archive's folder for the browser build. Package webdir looks for the build there.
	webDir string
}

var systems = []*system{
	{
		goos: "linux", name: "linux", format: tarGzFormat, files: linuxFiles, clubFiles: linuxClubFiles,
		webDir: "web",
	},
	{
		goos: "windows", name: "windows", format: zipFormat, files: windowsFiles, clubFiles: windowsClubFiles,
		webDir: "web",
	},
	{
		goos: "darwin", name: "macos", format: zipFormat, files: macOSFiles, clubFiles: macOSClubFiles,
		webDir: macOSBundle + "Resources/web",
	},
}

// A target is a system on one architecture. Each target gets an archive of its own.
type target struct {
	system *system
	arch   string
	// omitsClub leaves spellcast-club out of the archive.
	omitsClub bool
}

func (t target) String() string { return t.system.goos + "/" + t.arch }

func (t target) platform() gocmd.Platform { return gocmd.Platform{OS: t.system.goos, Arch: t.arch} }

// isNamed reports whether a name from the command line, such as "macos" or "darwin/arm64", includes the target.
func (t target) isNamed(name string) bool {
	return slices.Contains([]string{t.system.goos, t.system.name, t.String(), t.system.name + "/" + t.arch}, name)
}

// limitClub leaves the club out of each target but those that a name includes.
func limitClub(targets []target, name string) error {
	if !slices.ContainsFunc(targets, func(t target) bool { return t.isNamed(name) }) {
		return fmt.Errorf("--club-only-for names %q, which is none of the targets that are built", name)
	}
	for i, t := range targets {
		targets[i].omitsClub = !t.isNamed(name)
	}
	return nil
}

// parseTargets returns each target that is named, once and in a fixed order. With no names, it returns them all.
func parseTargets(names []string) ([]target, error) {
	var targets []target
	for _, s := range systems {
		for _, arch := range []string{"amd64", "arm64"} {
			t := target{system: s, arch: arch}
			if len(names) == 0 || slices.ContainsFunc(names, t.isNamed) {
				targets = append(targets, t)
			}
		}
	}
	for _, name := range names {
		if !slices.ContainsFunc(targets, func(t target) bool { return t.isNamed(name) }) {
			return nil, fmt.Errorf("%q is not a target: name linux, windows or darwin, "+
				"alone or followed by /amd64 or /arm64", name)
		}
	}
	return targets, nil
}

package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"spellcast/internal/tools/notices"
	"spellcast/internal/tools/webbuild"
)

const (
	gamePackage = "spellcast/cmd/spellcast"
	clubPackage = "spellcast/cmd/spellcast-club"
)

// An effort says how much time a build spends on making its programs small and fast.
type effort struct {
	compression webbuild.Compression
	// compilerFlags is the go command's -gcflags argument for the desktop's programs.
	compilerFlags string
}

// The linker leaves out the debugging information, so the compiler need not write it. Without inlining (-l), compiling
// takes about a third less time.
var (
	fullEffort  = effort{compression: webbuild.Smallest, compilerFlags: "-gcflags=all=-dwarf=false"}
	quickEffort = effort{compression: webbuild.Quickest, compilerFlags: "-gcflags=all=-dwarf=false -l"}
)

// writeRelease writes an archive for each target to outDir, with a SHA256SUMS file. It writes nothing until every
// archive has been built, so a build that fails leaves the files of an earlier run whole.
func writeRelease(ctx context.Context, v version, targets []target, e effort, outDir string) error {
	manual, err := collectManual(os.DirFS("."))
	if err != nil {
		return err
	}
	absDir, err := makeDir(outDir)
	if err != nil {
		return fmt.Errorf("%s cannot hold the archives: %w", outDir, err)
	}

	fmt.Println("Building for a browser")
	site, err := buildSite(ctx, e.compression)
	if err != nil {
		return err
	}

	var outputs []file
	var sums bytes.Buffer
	for _, t := range targets {
		fmt.Printf("Building %s for %s\n", v, t)
		archive, err := buildArchive(ctx, v, t, e, slices.Concat(manual, siteFiles(site, t.system.webDir)))
		if err != nil {
			return fmt.Errorf("%s: %w", t, err)
		}
		outputs = append(outputs, archive)
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive.data), archive.path)
	}
	outputs = append(outputs, regularFile("SHA256SUMS", sums.Bytes()))
	if err := ctx.Err(); err != nil {
		return err
	}
	for _, f := range outputs {
		path := filepath.Join(absDir, f.path)
		if err := os.WriteFile(path, f.data, f.mode); err != nil {
			return err
		}
		fmt.Println(path)
	}
	return nil
}

// makeDir creates a directory, if need be, and returns its absolute path.
func makeDir(dir string) (string, error) {
	abs, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	return abs, os.MkdirAll(abs, 0o755)
}

// buildArchive builds the programs for one target, and packs them with their system's files and some others.
func buildArchive(ctx context.Context, v version, t target, e effort, others []file) (file, error) {
	build := func(mainPackage string) ([]byte, error) {
		return t.platform().Build(ctx, mainPackage, e.compilerFlags, "-ldflags=-s -w -X main.release="+string(v))
	}
	program, err := build(gamePackage)
	if err != nil {
		return file{}, err
	}
	packages := []string{gamePackage}
	if !t.omitsClub {
		club, err := build(clubPackage)
		if err != nil {
			return file{}, err
		}
		packages = append(packages, clubPackage)
		others = slices.Concat(others, t.system.clubFiles(club))
	}
	licences, err := notices.Collect(ctx, t.platform(), packages...)
	if err != nil {
		return file{}, err
	}
	files, err := t.system.files(program, v, regularFile(notices.FileName, licences))
	if err != nil {
		return file{}, err
	}
	name := fmt.Sprintf("spellcast-%s-%s-%s", v, t.system.name, t.arch)
	var archive bytes.Buffer
	if err := t.system.format.write(&archive, underDir(name, slices.Concat(files, others))); err != nil {
		return file{}, err
	}
	return regularFile(name+t.system.format.extension, archive.Bytes()), nil
}

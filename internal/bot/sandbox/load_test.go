package sandbox_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/bot/external"
	"spellcast/internal/bot/sandbox"
	"spellcast/internal/testutil/wasmtest"
)

const header = "\x00asm\x01\x00\x00\x00"

func TestCheckHeaderSaysWhatAFileIs(t *testing.T) {
	largest := header + strings.Repeat("\x00", sandbox.MaxModuleSize-len(header))
	if err := sandbox.CheckHeader([]byte(largest)); err != nil {
		t.Error(err)
	}
	for file, want := range map[string]string{
		"":                        "is empty",
		largest + "\x00":          "over 16 MiB",
		"\x7fELF\x02\x01\x01\x00": "a Linux program",
		"MZ\x90\x00":              "a Windows program",
		"#!/usr/bin/env python3":  "a script",
		"package main":            "not a WebAssembly module; build it",
		"\x00asm\x01":             "cut short",
		"\x00asm\x0d\x00\x01\x00": "component",
		"\x00asm\x02\x00\x00\x00": "version 1",
	} {
		if err := sandbox.CheckHeader([]byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: %v, not %q", file, err, want)
		}
	}
}

// edited returns a module that plays, with the first occurrence of some bytes replaced.
func edited(old, replacement string) string {
	return strings.Replace(string(wasmtest.Player()), old, replacement, 1)
}

func TestAModuleThatCannotRunIsRefusedWithAdvice(t *testing.T) {
	const (
		oneType     = "\x01\x04\x01\x60\x00\x00"
		oneFunction = "\x03\x02\x01\x00"
	)
	for name, c := range map[string]struct{ module, want string }{
		"script":          {"#!/bin/sh", "a script"},
		"too large":       {header + strings.Repeat("\x00", sandbox.MaxModuleSize), "16 M"},
		"truncated":       {string(wasmtest.Player()[:200]), "cannot be compiled"},
		"ill-typed":       {string(wasmtest.Assemble("i32.add")), "cannot be compiled"},
		"library":         {edited("_start", "_begin"), "no function _start"},
		"unknown import":  {edited("fd_read", "\x1b[2Jzap"), `imports "\x1b[2Jzap" from "wasi_snapshot_preview1"`},
		"for a browser":   {header + oneType + "\x02\x0a\x01\x04gojs\x01f\x00\x00", "GOOS=js"},
		"imported memory": {header + "\x02\x0a\x01\x03env\x01m\x02\x00\x01", "imports its memory"},
		"large memory":    {header + "\x05\x04\x01\x00\x81\x20", "over limit of 4096 pages (256 Mi)"},
		"4 billion locals": {
			header + oneType + oneFunction + "\x0a\x0a\x01\x08\x01\xff\xff\xff\xff\x0f\x7f\x0b", "MiB of memory",
		},
	} {
		path := wasmtest.File(t, []byte(c.module))
		if err := external.NewModuleSpec("Ann", path).Check(); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: checking gives %v, not %q", name, err, c.want)
		}
		// A club shows a bot's author the reason for a forfeit, so that must not name the club's files.
		err := start(t, path, "").ask(t, time.Minute)
		if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), filepath.Dir(path)) {
			t.Errorf("%s: playing gives %v, not %q", name, err, c.want)
		}
	}
}

func TestAModuleMayDeclareMoreMemoryThanItCanHave(t *testing.T) {
	const upTo2GiB = "\x05\x06\x01\x01\x20\x80\x80\x02"
	module := edited("\x05\x03\x01\x00\x20", upTo2GiB)
	if !strings.Contains(module, upTo2GiB) {
		t.Fatal("the module has no such memory section")
	}
	b := start(t, wasmtest.File(t, []byte(module)), "")
	b.expectAnswer(t)
	b.expectGoodConduct(t)
}

func TestWaitingForTheCompilerEndsWithTheContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	b := start(t, wasmtest.GoBot(t), "")
	view := &duel.View{}
	_ = view.Apply(duel.Started{You: 1, Seats: []duel.Seat{{Name: "Ann"}, {Name: "Bob"}}})
	if _, err := b.Answer(ctx, view, duel.Question{ID: 1, Ask: duel.AskGestures{}}); !errors.Is(err, context.Canceled) {
		t.Errorf("the error is %v", err)
	}
}

// playOnce starts the module in a file, has it answer one question, and closes it.
func playOnce(tb testing.TB, path string) {
	tb.Helper()
	b := start(tb, path, "")
	if err := b.ask(tb, time.Minute); err != nil {
		tb.Error(err)
	}
	b.expectGoodConduct(tb)
}

// cachedCode returns the path and the details of the only file of machine code in a cache.
func cachedCode(t *testing.T, cache string) (string, os.FileInfo) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(cache, "*", "*", "*"))
	if len(paths) != 1 {
		t.Fatalf("the cache holds %v", paths)
	}
	info, err := os.Stat(paths[0])
	if err != nil {
		t.Fatal(err)
	}
	return paths[0], info
}

func TestProcessesShareOneCompiledModule(t *testing.T) {
	cache := t.TempDir()
	t.Setenv(sandbox.CacheVariable, cache)
	path := wasmtest.File(t, wasmtest.Player())
	var duels sync.WaitGroup
	for range 4 {
		duels.Go(func() { playOnce(t, path) })
	}
	duels.Wait()
	_, before := cachedCode(t, cache)
	playOnce(t, path)
	if _, after := cachedCode(t, cache); !os.SameFile(before, after) {
		t.Error("the module was compiled again")
	}
}

func TestADamagedCacheIsMended(t *testing.T) {
	cache := t.TempDir()
	t.Setenv(sandbox.CacheVariable, cache)
	path := wasmtest.File(t, wasmtest.Player())
	playOnce(t, path)
	code, good := cachedCode(t, cache)
	if err := os.WriteFile(code, bytes.Repeat([]byte("x"), 100), 0o600); err != nil {
		t.Fatal(err)
	}
	playOnce(t, path)
	playOnce(t, path)
	if _, mended := cachedCode(t, cache); mended.Size() != good.Size() {
		t.Errorf("the cached code has %d bytes, not %d", mended.Size(), good.Size())
	}
}

func TestAModulePlaysWhereNoCacheCanBeMade(t *testing.T) {
	path := wasmtest.File(t, wasmtest.Player())
	t.Setenv(sandbox.CacheVariable, filepath.Join(path, "beneath-a-file"))
	playOnce(t, path)
}

// BenchmarkStart measures a duel of one question, for a module that is in the cache.
func BenchmarkStart(b *testing.B) {
	for name, path := range map[string]string{"tiny": wasmtest.File(b, wasmtest.Player()), "go": wasmtest.GoBot(b)} {
		b.Run(name, func(b *testing.B) {
			playOnce(b, path)
			for b.Loop() {
				playOnce(b, path)
			}
		})
	}
}

// BenchmarkCompile is like BenchmarkStart, for a Go module that is not in the cache.
func BenchmarkCompile(b *testing.B) {
	path := wasmtest.GoBot(b)
	for b.Loop() {
		b.Setenv(sandbox.CacheVariable, b.TempDir())
		playOnce(b, path)
	}
}

package sound

import (
	"bytes"
	"encoding/binary"
	"flag"
	"maps"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"spellcast/internal/media/pcm"
	"spellcast/sound/internal/synth"
	"spellcast/themes"
)

var update = flag.Bool("update", false, "rewrite testdata/pick.wav from the synthesiser")

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func writeFile(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
}

// encodeWAV returns a clip as a WAV file of 32-bit floating-point samples, which loses nothing.
func encodeWAV(clip pcm.Clip) []byte {
	const floatFormat, channels, bitsPerSample = 3, 2, 32
	dataSize := uint32(len(clip) * pcm.FrameSize)
	var file bytes.Buffer
	for _, part := range []any{
		[]byte("RIFF"), 36 + dataSize, []byte("WAVE"),
		[]byte("fmt "), uint32(16), uint16(floatFormat), uint16(channels),
		uint32(pcm.Rate), uint32(pcm.Rate * pcm.FrameSize), uint16(pcm.FrameSize), uint16(bitsPerSample),
		[]byte("data"), dataSize, clip,
	} {
		_ = binary.Write(&file, binary.LittleEndian, part) // writing to a buffer cannot fail
	}
	return file.Bytes()
}

// A record or another server can report a wizard attacking as a monster does, and that cue has no sound.
func TestACueWithNoSoundIsSilent(t *testing.T) {
	w := newWorker("", "")
	for cue, wantSound := range map[string]bool{"goblin": true, "wizard": false} {
		for _, theme := range []*themes.Theme{themes.Default(), nil} {
			if clip := w.clipFor(cue, theme); (len(clip) > 0) != wantSound {
				t.Errorf("%s has %d frames", cue, len(clip))
			}
		}
	}
}

// Package themes does not export the names of its sounds, but its own tests check that docs/themes.md lists them all.
// This test gives a theme a sound file for every name in that page and every built-in cue, and sees which it accepts.
func TestThemesAcceptExactlyTheBuiltInCues(t *testing.T) {
	builtIn := synth.Cues()
	names := slices.Collect(maps.Keys(builtIn))
	manual := string(readFile(t, "../docs/themes.md"))
	for _, match := range regexp.MustCompile("`([a-z0-9-]+)`").FindAllStringSubmatch(manual, -1) {
		names = append(names, match[1])
	}
	slices.Sort(names)
	names = slices.Compact(names)

	dir := t.TempDir()
	for _, name := range names {
		writeFile(t, filepath.Join(dir, "sounds", name+".wav"), encodeWAV(make(pcm.Clip, 10)))
	}
	theme, err := themes.Shelf("").Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range names {
		isAccepted := theme.Sound(name) != nil
		_, isBuiltIn := builtIn[name]
		if isAccepted && !isBuiltIn {
			t.Errorf("a theme can have a sound for %s, but there is no built-in one", name)
		}
		if isBuiltIn && !isAccepted {
			t.Errorf("a theme cannot replace the built-in sound for %s", name)
		}
	}
}

// The tests of package ui cannot import the synthesiser, so they listen for the sound in testdata/pick.wav.
func TestPickFileMatchesTheSynthesiser(t *testing.T) {
	const path = "testdata/pick.wav"
	want := synth.Cues()["pick"]()
	if *update {
		writeFile(t, path, encodeWAV(want))
	}
	got, err := pcm.Decode(readFile(t, path))
	if err != nil {
		t.Fatal(err)
	}
	// The tolerance allows only for processors that round differently, by fusing multiplications with additions.
	isSameFrame := func(a, b [2]float32) bool {
		return math.Abs(float64(a[0]-b[0])) < 1e-6 && math.Abs(float64(a[1]-b[1])) < 1e-6
	}
	if !slices.EqualFunc(got, want, isSameFrame) {
		t.Errorf("%s differs from the built-in sound; to rewrite it, run go test ./sound -update", path)
	}
}

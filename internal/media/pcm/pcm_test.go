package pcm_test

import (
	"bytes"
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"spellcast/internal/media/pcm"
	"spellcast/internal/testutil/audiotest"
)

// Each file is a fifth of a second of 440 Hz at half strength, written by sox.
func samples(tb testing.TB) map[string][]byte {
	tb.Helper()
	paths, _ := filepath.Glob("testdata/*.*")
	all := map[string][]byte{}
	for _, path := range paths {
		all[filepath.Base(path)], _ = os.ReadFile(path)
	}
	if len(all) < 10 {
		tb.Fatal("the samples are missing")
	}
	return all
}

func TestEveryFormatAndRateGivesTheSameSound(t *testing.T) {
	for name, data := range samples(t) {
		clip, err := pcm.Decode(data)
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		// MP3 pads both ends.
		seconds, middle := float64(len(clip))/pcm.Rate, clip[len(clip)/2-2400:][:4800]
		if got := audiotest.Amplitude(middle, 440); seconds < 0.19 || seconds > 0.38 || math.Abs(got-0.5) > 0.05 || math.Abs(float64(middle[99][0]-middle[99][1])) > 0.02 {
			t.Errorf("%s: %.2f s, with 440 Hz at %.2f", name, seconds, got)
		}
		if image := audiotest.Amplitude(middle, 8000-440); image > 0.005 {
			t.Errorf("%s: resampling leaves a whistle of %.3f", name, image)
		}
	}
}

func TestBadSoundsAreNamed(t *testing.T) {
	wav := samples(t)["u8-8000-mono.wav"]
	with := func(at int, values ...byte) []byte { return slices.Concat(wav[:at], values, wav[at+len(values):]) }
	for want, data := range map[string][]byte{
		"not a WAV, Ogg or MP3": []byte("fLaC"),
		"not a whole WAV":       wav[:30],
		"compressed or unusual": with(20, 2),
		"0 channels":            with(22, 0),
		"over 10 seconds":       append(with(40, 0xff, 0xff, 0xff, 0xff), make([]byte, 80000)...),
		"Ogg Opus":              []byte("OggS and then OpusHead"),
		"as Ogg Vorbis":         []byte("OggS"),
		"of 8 kHz":              append([]byte{0xff, 0xe3, 0x28, 0xc4}, make([]byte, 200)...),
		"as MP3":                []byte("ID3"),
		"seconds long":          bytes.Repeat(samples(t)["44100-stereo.mp3"], 60),
	} {
		if _, err := pcm.Decode(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, data := range samples(f) {
		f.Add(data[:min(len(data), 5000)])
	}
	f.Fuzz(func(_ *testing.T, data []byte) { _, _ = pcm.Decode(data) })
}

func tone(hertz float64) pcm.Clip {
	clip := make(pcm.Clip, pcm.Rate/2)
	for i := range clip {
		clip[i][0] = float32(0.8 * math.Sin(2*math.Pi*hertz*float64(i)/pcm.Rate))
	}
	return clip
}

func listen(m *pcm.Mixer, frames int) pcm.Clip {
	clip := make(pcm.Clip, frames)
	_ = binary.Read(m, binary.LittleEndian, clip)
	return clip
}

func TestManyAtOnceAreTurnedDownAndNotClipped(t *testing.T) {
	var m pcm.Mixer
	m.SetVolume(1)
	for range 40 {
		m.Play(tone(400))
	}
	heard := listen(&m, pcm.Rate/2)
	if i := slices.IndexFunc(heard, func(frame [2]float32) bool { return math.Abs(float64(frame[0])) > 0.901 }); i >= 0 {
		t.Errorf("frame %d is %v", i, heard[i])
	}
	// Clipping would make a square wave, a third as strong at three times the pitch.
	if pitch, third := audiotest.Amplitude(heard, 400), audiotest.Amplitude(heard, 1200); pitch < 0.8 || third > 0.02 {
		t.Errorf("the pitch is at %.2f, and its third harmonic at %.3f", pitch, third)
	}

	listen(&m, pcm.Rate/2)
	one := tone(400)
	m.SetVolume(0.5)
	m.Play(one)
	m.Play(one)
	if got := audiotest.Amplitude(listen(&m, pcm.Rate/2), 400); math.Abs(got-0.2) > 0.005 {
		t.Errorf("afterwards, one sound begun twice at half volume is at %.3f", got)
	}
}

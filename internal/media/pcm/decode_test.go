package pcm_test

import (
	"bytes"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"spellcast/internal/media/pcm"
	"spellcast/internal/testutil/audiotest"
)

// readTestFiles returns the content of each file in testdata, by name. Each file was written by sox, and holds a fifth
// of a second of a 440 Hz sine wave with an amplitude of 0.5.
func readTestFiles(tb testing.TB) map[string][]byte {
	tb.Helper()
	paths, _ := filepath.Glob("testdata/*.*")
	if len(paths) < 10 {
		tb.Fatal("the test files are missing")
	}
	files := map[string][]byte{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		files[filepath.Base(path)] = data
	}
	return files
}

func TestEveryFormatAndRateGivesTheSameSound(t *testing.T) {
	for name, data := range readTestFiles(t) {
		t.Run(name, func(t *testing.T) {
			clip, err := pcm.Decode(data)
			if err != nil {
				t.Fatal(err)
			}
			// An MP3 is padded at both ends, so it is longer, and only the middle of each clip is measured.
			if seconds := float64(len(clip)) / pcm.Rate; seconds < 0.19 || seconds > 0.38 {
				t.Errorf("the clip lasts %.2f s", seconds)
			}
			middle := clip[len(clip)/2-2400:][:4800]
			if amplitude := audiotest.Amplitude(middle, 440); math.Abs(amplitude-0.5) > 0.05 {
				t.Errorf("440 Hz has an amplitude of %.2f", amplitude)
			}
			if frame := middle[99]; math.Abs(float64(frame[0]-frame[1])) > 0.02 {
				t.Errorf("the channels differ: %v", frame)
			}
			// Poor upsampling from 8 kHz would leave a mirror image of the tone.
			if image := audiotest.Amplitude(middle, 8000-440); image > 0.005 {
				t.Errorf("resampling leaves a whistle with an amplitude of %.3f", image)
			}
		})
	}
}

func TestDecodeSaysWhatIsWrongWithAFile(t *testing.T) {
	files := readTestFiles(t)
	wav := files["u8-8000-mono.wav"]
	patchedWAV := func(offset int, patch ...byte) []byte {
		return slices.Concat(wav[:offset], patch, wav[offset+len(patch):])
	}
	const formatTagOffset, channelsOffset, dataSizeOffset = 20, 22, 40
	for want, data := range map[string][]byte{
		"not a WAV, Ogg or MP3": []byte("Hello"),
		"not a whole WAV":       wav[:30],
		"compressed or unusual": patchedWAV(formatTagOffset, 0x99),
		"0 channels":            patchedWAV(channelsOffset, 0),
		"over 10 seconds":       append(patchedWAV(dataSizeOffset, 0xff, 0xff, 0xff, 0xff), make([]byte, 80000)...),
		"as Ogg Vorbis":         []byte("OggS"),
		"of 8 kHz":              append([]byte{0xff, 0xe3, 0x28, 0xc4}, make([]byte, 200)...),
		"as MP3":                []byte("ID3"),
		"seconds long":          bytes.Repeat(files["44100-stereo.mp3"], 60),
	} {
		if _, err := pcm.Decode(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// Each of these files holds the first 256 bytes of a file that ffmpeg wrote.
func TestUnsupportedFormsAreNamed(t *testing.T) {
	for name, want := range map[string]string{
		"rf64.wav":   "an RF64 WAV file",
		"wave64.wav": "a Wave64 file",
		"adpcm.wav":  "a WAV file compressed as IMA ADPCM",
		"mu-law.wav": "a WAV file compressed as µ-law",
		"aiff.wav":   "an AIFF file",
		"flac.wav":   "a FLAC file",
		"aac.mp3":    "an AAC file",
		"mp2.mp3":    "an MP2 file",
		"m4a.mp3":    "an MP4 or M4A file",
		"webm.mp3":   "a WebM or Matroska file",
		"opus.ogg":   "Ogg Opus",
		"flac.ogg":   "Ogg FLAC",
		"speex.ogg":  "Ogg Speex",
	} {
		data, err := os.ReadFile(filepath.Join("testdata", "unsupported", name))
		if err != nil {
			t.Fatal(err)
		}
		_, err = pcm.Decode(data)
		if got, ok := errors.AsType[*pcm.UnsupportedError](err); !ok || got.Form != want {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, data := range readTestFiles(f) {
		f.Add(data[:min(len(data), 5000)])
	}
	f.Fuzz(func(_ *testing.T, data []byte) { _, _ = pcm.Decode(data) })
}

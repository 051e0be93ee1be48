package pcm_test

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"spellcast/internal/media/pcm"
	"spellcast/internal/testutil/audiotest"
)

// readMusic returns a file from testdata/music. Each was written by sox, and its tones have an amplitude of 0.5.
func readMusic(tb testing.TB, name string) []byte {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", "music", name))
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func openLoop(t *testing.T, name string, periodSeconds float64) pcm.Stream {
	t.Helper()
	music, err := pcm.OpenMusic(readMusic(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return music.Loop(periodSeconds)
}

// readInPieces reads frames from a stream in pieces of an awkward size.
func readInPieces(stream pcm.Stream, frames int) pcm.Clip {
	clip := make(pcm.Clip, frames)
	for piece := range slices.Chunk(clip, 997) {
		stream.Read(piece)
	}
	return clip
}

func TestMusicRepeatsExactlyWithinItsPeriod(t *testing.T) {
	whole, err := pcm.Decode(readMusic(t, "sweep-3s.ogg"))
	if err != nil {
		t.Fatal(err)
	}
	for period, want := range map[float64]pcm.Clip{
		3: slices.Concat(whole, whole, whole),
		2: slices.Concat(whole[:2*pcm.Rate], whole[:2*pcm.Rate]),
		4: slices.Concat(whole, whole[:pcm.Rate], whole),
	} {
		if !slices.Equal(readInPieces(openLoop(t, "sweep-3s.ogg", period), len(want)), want) {
			t.Errorf("with a period of %v s, the stream differs from the decoded file", period)
		}
	}
}

func TestSkippingKeepsMusicInStep(t *testing.T) {
	const settling, compared = 40, 4000
	for name, period := range map[string]float64{"sweep-3s.ogg": 3, "5000hz-2s.ogg": 2, "7000hz-1s.ogg": 2} {
		want := readInPieces(openLoop(t, name, period), 7*pcm.Rate)
		skipping := openLoop(t, name, period)
		position := 0
		for _, skip := range []int{301, 20011, 1, 70001, 33333, 150007} {
			skipping.Skip(skip)
			position += skip
			got := readInPieces(skipping, compared)
			if !slices.Equal(got[settling:], want[position+settling:position+compared]) {
				t.Errorf("%s is out of step at frame %d", name, position)
			}
			position += compared
		}
	}
}

func TestResampledMusicKeepsItsPitchAndHasNoGap(t *testing.T) {
	for name, hertz := range map[string]float64{"5000hz-2s.ogg": 5000, "7000hz-1s.ogg": 7000} {
		clip := readInPieces(openLoop(t, name, 2), 5*pcm.Rate)
		for start := 240; start+480 < len(clip); start += 240 {
			if amplitude := audiotest.Amplitude(clip[start:][:480], hertz); math.Abs(amplitude-0.5) > 0.06 {
				t.Fatalf("%s has an amplitude of %.2f at frame %d", name, amplitude, start)
			}
		}
		if image := audiotest.Amplitude(clip[:24000], 22050-7000); image > 0.005 {
			t.Errorf("resampling %s leaves a whistle with an amplitude of %.3f", name, image)
		}
	}
}

func TestOpenMusicSaysWhatIsWrongWithAFile(t *testing.T) {
	good := readMusic(t, "sweep-3s.ogg")
	damaged := slices.Clone(good)
	damaged[len(damaged)-100]++
	for want, data := range map[string][]byte{
		"not an Ogg Vorbis file":  readMusic(t, "../44100-stereo.mp3"),
		"Ogg Opus":                readMusic(t, "../unsupported/opus.ogg"),
		"under 1 second":          readMusic(t, "../44100-stereo.ogg"),
		"over 10 minutes":         readMusic(t, "eleven-minutes.ogg"),
		"3 channels":              readMusic(t, "three-channels.ogg"),
		"sample rate is 4000 Hz":  readMusic(t, "rate-4000.ogg"),
		"end is missing":          good[:len(good)-1],
		"damaged":                 damaged,
		"more than one recording": slices.Concat(good, good),
		"over 16 MB":              slices.Concat(good, make([]byte, 16<<20)),
	} {
		if _, err := pcm.OpenMusic(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAFadeIsSmoothAndEndsAtItsTarget(t *testing.T) {
	source := slices.Repeat(pcm.Clip{{1, 1}}, 500)
	mix := make(pcm.Clip, pcm.Rate)
	var fader pcm.Fader
	fader.FadeTo(0.5, time.Second)
	for piece := range slices.Chunk(mix, len(source)) {
		fader.Mix(piece, source)
	}
	for i := 1; i < len(mix); i++ {
		if step := mix[i][0] - mix[i-1][0]; math.Abs(float64(step)) > 1e-4 {
			t.Fatalf("the gain jumps by %v at frame %d", step, i)
		}
	}
	if first, last := mix[0][0], mix[len(mix)-1][0]; first != 0 || last != 0.25 {
		t.Errorf("the gain runs from %v to %v", first, last)
	}
}

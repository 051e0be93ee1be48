package sound

import (
	"encoding/binary"
	"flag"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"spellcast/internal/media/pcm"
	"spellcast/internal/testutil/audiotest"
	"spellcast/themes"
)

var benchmarkTheme = flag.String("theme", "default", "the theme whose music BenchmarkMusic plays")

// The music of toneTheme is a pure tone in each layer, with an amplitude of 0.5.
const (
	calmHertz, tenseHertz = 5000, 7000
	calmFile              = "../internal/media/pcm/testdata/music/5000hz-2s.ogg"
	tenseFile             = "../internal/media/pcm/testdata/music/7000hz-1s.ogg"
)

// toneTheme returns a theme whose title music has the same pitch as its tense layer.
func toneTheme(t *testing.T) *themes.Theme {
	t.Helper()
	dir := t.TempDir()
	for name, from := range map[string]string{"title": tenseFile, "calm": calmFile, "tense": tenseFile} {
		writeFile(t, filepath.Join(dir, "music", name+".ogg"), readFile(t, from))
	}
	theme, err := themes.Shelf("").Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	return theme
}

// newMusicWorker returns a worker with no audio device, whose lock files are in lockDir.
func newMusicWorker(tb testing.TB, lockDir string) *worker {
	tb.Helper()
	w := newWorker("", lockDir)
	tb.Cleanup(w.musicLock.release)
	return w
}

// listen reads some seconds from a worker's mixer as a device would, and returns the last twentieth of a second.
func listen(w *worker, seconds float64) pcm.Clip {
	clip := make(pcm.Clip, pcm.Rate/20)
	data := make([]byte, len(clip)*pcm.FrameSize)
	for range int(math.Round(seconds * 20)) {
		_, _ = w.mixer.Read(data) // A Mixer never fails.
	}
	_, _ = binary.Decode(data, binary.LittleEndian, clip)
	return clip
}

func isSilent(clip pcm.Clip) bool { return math.IsInf(audiotest.Decibels(clip), -1) }

func checkTones(t *testing.T, when string, clip pcm.Clip, wantCalm, wantTense float64) {
	t.Helper()
	calm, tense := audiotest.Amplitude(clip, calmHertz), audiotest.Amplitude(clip, tenseHertz)
	if math.Abs(calm-wantCalm) > 0.01 || math.Abs(tense-wantTense) > 0.01 {
		t.Errorf("%s, the tones are at %.3f and %.3f, want %.3f and %.3f", when, calm, tense, wantCalm, wantTense)
	}
}

func TestMusicFollowsADuelFromTheTitleToTheResult(t *testing.T) {
	const full = 0.5 * 0.5 * 0.5 // the tone's amplitude, times the square of the volume
	w := newMusicWorker(t, t.TempDir())
	options := Options{Music: TitleMusic, MusicVolume: 0.5, Theme: toneTheme(t)}
	w.updateMusic(options)
	checkTones(t, "at first", listen(w, 0.3), 0, 0)
	checkTones(t, "at the title", listen(w, 3), 0, full)

	options.Music = DuelMusic
	w.updateMusic(options)
	checkTones(t, "during the crossfade", listen(w, 1), full/9, full/4)
	checkTones(t, "in a calm duel", listen(w, 2.5), full, 0)
	for _, danger := range []float64{1, 0.4, 0, 0.7} {
		options.Danger = danger
		w.updateMusic(options)
		checkTones(t, "as the danger changes", listen(w, 6), full, full*danger)
	}

	options.Music = ResultMusic
	w.updateMusic(options)
	if !isSilent(listen(w, 0.6)) || !isSilent(listen(w, 3)) {
		t.Error("the music does not make way for the result's cue")
	}
	checkTones(t, "after the result", listen(w, 5), 0, full)
	options.Music = TitleMusic
	w.updateMusic(options)
	checkTones(t, "back at the title", listen(w, 1), 0, full)

	options.MusicVolume = 0
	w.updateMusic(options)
	if !isSilent(listen(w, 0.4)) || len(w.music.playbacks) > 0 {
		t.Error("with no volume, the music is still being produced")
	}
}

func TestReloadingAThemeRestartsOnlyMusicThatHasChanged(t *testing.T) {
	w := newMusicWorker(t, t.TempDir())
	options := Options{Music: DuelMusic, MusicVolume: 1, Theme: toneTheme(t)}
	w.updateMusic(options)
	listen(w, 3)
	options.Theme = toneTheme(t)
	w.updateMusic(options)
	checkTones(t, "after a reload", listen(w, 1), 0.5, 0)

	options.Theme = themes.Default()
	w.updateMusic(options)
	builtIn := listen(w, 4)
	checkTones(t, "with the default theme", builtIn, 0, 0)
	if isSilent(builtIn) {
		t.Error("the built-in music does not take over")
	}
}

func TestOnlyOneWindowPlaysMusicUntilItCloses(t *testing.T) {
	lockDir := t.TempDir()
	first, second := newMusicWorker(t, lockDir), newMusicWorker(t, lockDir)
	inDuel := Options{Music: DuelMusic, MusicVolume: 1, DuelKey: "Blue\nRed"}
	first.updateMusic(Options{Music: TitleMusic, MusicVolume: 1})
	second.updateMusic(inDuel)
	if isSilent(listen(first, 1)) || !isSilent(listen(second, 1)) || second.musicRetry == nil {
		t.Error("the second window does not wait for the first")
	}
	first.updateMusic(Options{Music: TitleMusic})
	second.updateMusic(inDuel)
	if !isSilent(listen(first, 1)) || !isSilent(listen(second, 1)) {
		t.Error("turning the music off does not silence it")
	}
	first.musicLock.release()
	second.updateMusic(inDuel)
	if isSilent(listen(second, 1)) || second.musicRetry != nil {
		t.Error("the second window does not take over")
	}
}

func TestLoudMusicAndCuesTogetherDoNotClip(t *testing.T) {
	w := newMusicWorker(t, t.TempDir())
	w.updateMusic(Options{Music: DuelMusic, MusicVolume: 1, Danger: 1, Theme: toneTheme(t)})
	listen(w, 3)
	w.mixer.SetVolume(1)
	w.mixer.Play(w.clipFor("hit", nil))
	isTooLoud := func(frame [2]float32) bool { return math.Abs(float64(frame[0])) > 0.901 }
	if slices.ContainsFunc(listen(w, 0.05), isTooLoud) {
		t.Error("the stream is over the limiter's ceiling")
	}
}

func TestWithoutADeviceNoMusicIsPrepared(t *testing.T) {
	w := newMusicWorker(t, t.TempDir()) // Its probe fails, because it has no executable.
	if err := w.handle(t.Context(), request{options: Options{Music: TitleMusic}}); err != nil {
		t.Errorf("with no volume, the device was probed: %v", err)
	}
	err := w.handle(t.Context(), request{options: Options{Music: TitleMusic, MusicVolume: 1}})
	if err == nil || len(w.music.playbacks) > 0 {
		t.Errorf("got %v and %d pieces", err, len(w.music.playbacks))
	}
}

// BenchmarkMusic reports the share of one core that it takes to produce each kind of music.
func BenchmarkMusic(b *testing.B) {
	const seconds = 96
	theme, err := themes.Shelf("").Load(*benchmarkTheme)
	if err != nil {
		b.Fatal(err)
	}
	for name, options := range map[string]Options{
		"title": {Music: TitleMusic, MusicVolume: 1, Theme: theme},
		"calm":  {Music: DuelMusic, MusicVolume: 1, Theme: theme},
		"tense": {Music: DuelMusic, MusicVolume: 1, Theme: theme, Danger: 1},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				w := newWorker("", b.TempDir())
				w.updateMusic(options)
				listen(w, seconds)
				w.musicLock.release()
			}
			b.ReportMetric(100*b.Elapsed().Seconds()/float64(seconds*b.N), "cpu%")
		})
	}
}

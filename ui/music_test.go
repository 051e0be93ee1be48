package ui_test

import (
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"spellcast/internal/media/pcm"
	"spellcast/internal/testutil/audiotest"
	"spellcast/internal/testutil/process"
	"spellcast/internal/testutil/xvfb"
)

// latest returns the last part of the recording, or nil if the recording is not yet that long.
func (audio *audioRecorder) latest(frames int) pcm.Clip {
	recording := audio.recording()
	if len(recording) < frames {
		return nil
	}
	return recording[len(recording)-frames:]
}

// waitForTone waits until a pitch is heard with the amplitude of the test files, which is 0.5.
func (audio *audioRecorder) waitForTone(what string, hertz float64) {
	audio.t.Helper()
	process.Eventually(audio.t, what, func() bool {
		return math.Abs(audiotest.Amplitude(audio.latest(2400), hertz)-0.5) < 0.03
	})
}

// copyMusic gives the theme "tones" in a home directory a music file from the tests of package pcm.
func copyMusic(t *testing.T, home, name, from string) {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("../internal/media/pcm/testdata/music", from))
	if err != nil {
		t.Fatal(err)
	}
	writeFile(t, filepath.Join(home, "themes/tones/music", name), data)
}

func TestTheBuiltInMusicIsHeardQuietlyEvenWithoutCues(t *testing.T) {
	audio, home := newAudioRecorder(t), t.TempDir()
	writeFile(t, filepath.Join(home, "settings.toml"), []byte("volume = 0"))
	audio.launch(t, home, "play")
	process.Eventually(t, "the music", func() bool { return audiotest.Decibels(audio.latest(pcm.Rate)) > -46 })
	if level := audiotest.Decibels(audio.latest(pcm.Rate)); level > -35 {
		t.Errorf("it is heard at %.0f dB", level)
	}
}

func TestWithNoMusicVolumeOnlyCuesAreHeard(t *testing.T) {
	audio, home := newAudioRecorder(t), t.TempDir()
	writeFile(t, filepath.Join(home, "settings.toml"), []byte("music-volume = 0"))
	w := audio.launch(t, home, "play")
	process.Eventually(t, "a cue", func() bool {
		w.Do("type --delay 100 ww")
		return audio.maxAmplitude(660) > 0.005
	})
	process.Eventually(t, "two seconds of silence", func() bool {
		return math.IsInf(audiotest.Decibels(audio.latest(2*pcm.Rate)), -1)
	})
}

func TestOneWindowPlaysAThemesMusicAndAnotherTakesOver(t *testing.T) {
	audio, home := newAudioRecorder(t), t.TempDir()
	writeFile(t, filepath.Join(home, "settings.toml"), []byte("volume = 0\nmusic-volume = 100\ntheme = 'tones'"))
	copyMusic(t, home, "title.ogg", "7000hz-1s.ogg")
	copyMusic(t, home, "calm.ogg", "5000hz-2s.ogg")
	atTitle := process.CommandIn(t, home)
	atTitle.Env = append(atTitle.Env, audio.env)
	newWindowDriver(t).Launch(atTitle, 1280, 800)
	audio.waitForTone("the title's music", 7000)

	audio.launch(t, home, "play")
	from := len(audio.recording())
	process.Eventually(t, "three more seconds", func() bool { return len(audio.recording()) > from+3*pcm.Rate })
	if amplitude := audio.maxAmplitude(5000); amplitude > 0.05 {
		t.Errorf("the second window's music is heard too, at %.3f", amplitude)
	}

	process.Kill(atTitle)
	audio.waitForTone("the duel's music", 5000)
	copyMusic(t, home, "calm.ogg", "7000hz-1s.ogg")
	audio.waitForTone("the edited music", 7000)
}

// BenchmarkIdleMusic leaves duels alone side by side, each with an audio device of its own: one that is muted, one that
// has played a cue but has no music, and one with music.
func BenchmarkIdleMusic(b *testing.B) {
	running := map[string]*exec.Cmd{}
	for name, settings := range map[string]string{"muted": "mute = true", "cues": "music-volume = 0", "music": ""} {
		home := b.TempDir()
		if err := os.WriteFile(filepath.Join(home, "settings.toml"), []byte(settings), 0o600); err != nil {
			b.Fatal(err)
		}
		running[name] = process.CommandIn(b, home, "play", "--seed", "1")
		running[name].Env = append(running[name].Env, newAudioRecorder(b).env)
		display := xvfb.Open(b, 1400, 900)
		display.Launch(running[name], 1280, 800)
		display.Do("sleep 1.5 type sw")
	}
	time.Sleep(25 * time.Second) // The stage stops moving after 20 seconds.

	reportIdleCost(b, running, 40*time.Second)
}
